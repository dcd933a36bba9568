// The story on a table's page: new entries, earlier ones, and what happened since you left.

import { parse, update } from "./morph.js";
import { showTimes } from "./times.js";

const scroll = document.getElementById("scroll");
const entries = document.getElementById("entries");
const earlier = document.getElementById("earlier");
const PAGES_TO_CATCH_UP = 5;

const number = (entry) => Number(entry.id.slice(1));

// Someone reading further up must not have the lines move under their eyes.
function keepingPlace(change) {
  const anchor = scroll.scrollTop < -24 ? entries.lastElementChild : null;
  const top = anchor?.getBoundingClientRect().top;
  change();
  showTimes();
  if (!anchor?.isConnected) scroll.scrollTop = 0;
  else scroll.scrollTop += anchor.getBoundingClientRect().top - top;
}

function pointEarlierAt(before) {
  earlier.hidden = !before;
  earlier.search = `before=${before}`;
}

export function tell(message) {
  if (!message.entries.length) return;
  keepingPlace(() => {
    if (message.afresh) {
      entries.replaceChildren();
      pointEarlierAt(message.earlier);
    }
    for (const entry of [...parse(message.entries.join("")).children]) {
      const known = document.getElementById(entry.id);
      const last = entries.lastElementChild;
      if (known) update(known, entry);
      else if (!last || number(entry) > number(last)) entries.append(entry);
    }
  });
}

export async function loadEarlier(query) {
  const address = earlier.href + query.replace("?", "&");
  const response = await fetch(address, { headers: { accept: "application/json" } });
  if (!response.ok) return;
  const page = await response.json();
  const unknown = [...parse(page.entries.join("")).children].filter(
    (entry) => !document.getElementById(entry.id),
  );
  entries.ariaLive = "off"; // old lines are not news to a screen reader
  entries.prepend(...unknown);
  showTimes();
  pointEarlierAt(page.earlier);
  setTimeout(() => entries.removeAttribute("aria-live"), 500);
}

export async function markSince(version, query) {
  for (let page = 0; page < PAGES_TO_CATCH_UP; page++) {
    if (earlier.hidden || number(entries.firstElementChild) <= version) break;
    await loadEarlier(query);
  }
  const first = [...entries.children].find((entry) => !entry.hidden && number(entry) > version);
  if (!first) return;
  entries.querySelector(".since")?.classList.remove("since");
  first.classList.add("since");
  first.dataset.since = entries.dataset.since;
  scroll.scrollTop += first.getBoundingClientRect().top - scroll.getBoundingClientRect().top;
}

export function showLatest() {
  scroll.scrollTop = 0;
}
