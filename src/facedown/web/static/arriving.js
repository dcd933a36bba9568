// Goes to a page once it is there to be had. A browser's own error page would never try again.

const EVERY = 2000;
const PATIENCE = 7000;

export async function goWhenOpen(address) {
  const answer = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (answer?.ok || answer?.status === 404) location.replace(address);
  else setTimeout(goWhenOpen, EVERY, address);
}
