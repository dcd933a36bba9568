// Back closes whatever lies over the page, as it would in an app, and only otherwise leaves it.
//
// The first thing to open adds a spare step to the browser's history, for Back to use up. Closing
// it by hand leaves that step there, since taking it away would race with a tap on a link.

const PAGE = "page";
const SPARE = "spare";
const closers = new Set();

// `close` returns whether there was anything to close.
export function closeOnBack(close) {
  closers.add(close);
  if (history.state === SPARE) return;
  history.replaceState(PAGE, "");
  history.pushState(SPARE, "");
}

addEventListener("popstate", ({ state }) => {
  if (state !== PAGE) return;
  const closed = [...closers].filter((close) => close());
  closers.clear();
  if (!closed.length) history.back();
});
