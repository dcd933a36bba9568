// The page of someone who has asked for their seat back. It moves on when there is an answer.

import "./page.js";

const EVERY = 1500;
const PATIENCE = 7000;

async function look() {
  try {
    const { status, type } = await fetch(location.pathname, {
      headers: { accept: "application/json" },
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (status === 200 || type === "opaqueredirect") return location.replace(location.pathname);
  } catch {
    // The server may be restarting, and the request outlives that.
  }
  setTimeout(look, EVERY);
}

setTimeout(look, EVERY);
