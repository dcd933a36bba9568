// What any page has: steady controls, drafts, forms that are sent once, and a few conveniences.

import { Drafts } from "./drafts.js";
import "./enlarge.js";
import { Memory } from "./memory.js";
import "./picker.js";
import "./settling.js";

const PATIENCE = 10000; // for the next page, before a form may be sent again

// A table's page keeps its own, for each seat.
if (!document.getElementById("table")) {
  new Drafts(new Memory("sessionStorage", location.pathname + location.search));
}

// A form that leads to another page. On a slow line, this one stays and invites a second tap.
addEventListener("submit", (event) => {
  const { target: form } = event;
  if (event.defaultPrevented) return;
  if (form.querySelector("[aria-busy]")) return event.preventDefault();
  event.submitter?.setAttribute("aria-busy", "true");
  const giveUp = () => event.submitter?.removeAttribute("aria-busy");
  setTimeout(giveUp, PATIENCE);
  addEventListener("pagehide", giveUp, { once: true });
});

// Back may bring a page out of the browser's memory, and the device may have changed hands since.
if (location.pathname.includes("/t/")) {
  addEventListener("pagehide", ({ persisted }) => {
    if (persisted) document.body.style.visibility = "hidden";
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.hasAttribute("data-back")) history.back();
  if (button?.hasAttribute("data-print")) print();
  if (button?.hasAttribute("data-copy")) {
    // A home network's plain HTTP has no clipboard API, and the old way works everywhere.
    getSelection().selectAllChildren(button.parentElement.querySelector(".link"));
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  }
});
