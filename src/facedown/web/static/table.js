// A table's page, live. Without this it still works, as plain forms. It knows no rule of any game.

import { Connection } from "./connection.js";
import { paint, setAside } from "./regions.js";
import { keepDraft } from "./say.js";
import "./page.js";
import * as story from "./story.js";

const EDGE = 12; // pixels
const byId = (id) => document.getElementById(id);
const { url, query, version, seat, you, yourMove } = byId("table").dataset;

// Browsers that are set to store nothing throw here, and the page is still worth having.
const memory = {
  get(name) {
    try {
      return localStorage.getItem(`${url} ${seat} ${name}`);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`${url} ${seat} ${name}`, value);
    } catch {}
  },
};

const page = {
  url,
  query,
  version: Number(version),

  update(message) {
    const focused = byId("hand")?.contains(document.activeElement) && document.activeElement;
    page.version = message.version;
    byId("table").dataset.version = message.version;
    const idea = document.querySelector(".idea");
    const due = document.querySelector(".chip.due")?.textContent;
    notePause(message.paused);
    paint(message.regions);
    story.tell(message);
    if (focused && !focused.isConnected) recoverFrom(focused);
    if (!message.paused) bringIntoView(idea, due);
    markOwnChip();
    announceTurn();
    if (!document.hidden) noteSeen();
  },

  status(trouble) {
    setText(byId("connection"), byId("connection").dataset[trouble] ?? "");
    byId("table").toggleAttribute("data-connected", !trouble);
  },

  // Giving up a seat shuts this page out before the page with the new link has arrived.
  shutOut: () => leaving || location.replace(url),
};

let leaving = false;

let putBack = null;

// A pause takes the forms away, and what was half written in them must be there afterwards.
function notePause(paused) {
  if (paused && byId("hand")) putBack ??= ["above", "mine"].map(setAside);
  if (paused) return;
  for (const restore of putBack ?? []) restore();
  putBack = null;
}

// A new idea, or the next person to move, may be scrolled out of sight on a phone.
function bringIntoView(ideaBefore, dueBefore) {
  const idea = document.querySelector(".idea");
  if (idea && idea !== ideaBefore) byId("hand").scrollTop = 0;
  const due = document.querySelector(".chip.due");
  if (!due || due.textContent === dueBefore) return;
  const { left, right } = due.getBoundingClientRect();
  const strip = due.closest(".cast");
  strip.scrollLeft += Math.min(left - EDGE, 0) + Math.max(right + EDGE - innerWidth, 0);
}

function recoverFrom(lost) {
  const typing = lost.matches("textarea, input:not([type])") && lost.value !== lost.defaultValue;
  if (typing && !putBack && !lost.form?.querySelector("[aria-busy]")) draft.rescue(lost.value);
  else byId("hand").focus({ preventScroll: true });
}

function markOwnChip() {
  byId(`chip-${seat}`)?.classList.add("you");
  byId(`chip-${seat}`)?.querySelector("bdi").setAttribute("data-you", you);
}

function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function announceTurn() {
  const due = document.querySelector("[data-due]") ? yourMove : "";
  const heading = document.querySelector("h1").textContent;
  document.title = [due, heading, "Facedown"].filter(Boolean).join(" · ");
  setText(byId("turn"), due);
}

let away = byId("hand") !== null;

function noteSeen() {
  const seen = Number(memory.get("seen") ?? page.version);
  if (away && seen < page.version) story.markSince(seen, query);
  away = false;
  memory.set("seen", page.version);
}

document.addEventListener("visibilitychange", () => {
  away = true;
  // A device that is passed round covers the hand whenever its screen goes off.
  if (document.hidden) document.querySelector("[data-cover]")?.click();
  else if (Number(memory.get("seen")) < page.version) noteSeen();
});

const connection = new Connection(page);
const say = byId("say");
const draft = say && keepDraft(say, memory);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  leaving = form.hasAttribute("action");
  if (leaving) return;
  event.preventDefault();
  if (form.dataset.sending || submitter?.ariaBusy) return;
  const fields = [...new FormData(form, submitter)];
  const folds = [...document.querySelectorAll("#hand details[open]")];
  if (form === say) form.dataset.sending = "yes";
  submitter?.setAttribute("aria-busy", "true");
  const refusal = await connection.send(fields);
  delete form.dataset.sending;
  submitter?.removeAttribute("aria-busy");

  setText(byId("problem"), refusal ?? "");
  byId("menu").togglePopover(false);
  if (refusal) return;
  if (form === say) draft.accepted(new Map(fields).get("text"));
  else {
    if (form.isConnected) form.reset();
    for (const fold of folds) if (fold.contains(form) || form.contains(fold)) fold.open = false;
  }
  story.showLatest();
});

// A panel that opens at the bottom of a short screen must not seem to have done nothing.
byId("table").addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

// On a device that is passed round, neither reloading nor going back may show a hand.
if (query.startsWith("?seat=")) history.replaceState(null, "", url);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.id === "earlier") story.loadEarlier(query);
  else if (link?.hasAttribute("data-replace")) location.replace(link.href);
  else return;
  event.preventDefault();
});
