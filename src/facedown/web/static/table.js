// A table's page, live. Without this it still works, as plain forms. It knows no rule of any game.

import { Connection } from "./connection.js";
import { paint } from "./regions.js";
import { keepDraft } from "./say.js";
import "./small.js";
import * as story from "./story.js";

const byId = (id) => document.getElementById(id);
const { url, query, version, keep } = byId("table").dataset;

// Browsers that are set to store nothing throw here, and the page is still worth having.
const memory = {
  get(name) {
    try {
      return localStorage.getItem(`${keep} ${name}`);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`${keep} ${name}`, value);
    } catch {}
  },
};

const page = {
  url,
  query,
  version: Number(version),

  update(message) {
    const focused = byId("hand")?.contains(document.activeElement);
    page.version = message.version;
    byId("table").dataset.version = message.version;
    paint(message.regions);
    story.tell(message);
    if (focused && document.activeElement === document.body) {
      byId("hand").focus({ preventScroll: true });
    }
    announceTurn();
    if (!document.hidden) noteSeen();
  },

  status(sentence) {
    setText(byId("connection"), sentence);
    byId("table").toggleAttribute("data-connected", !sentence);
  },

  shutOut: () => location.replace(url),
};

function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function announceTurn() {
  const due = document.querySelector("[data-due]") ? "Your move" : "";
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
const draftAccepted = say && keepDraft(say, memory);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.hasAttribute("action")) return;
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
  if (form === say) draftAccepted(new Map(fields).get("text"));
  else {
    if (form.isConnected) form.reset();
    for (const fold of folds) if (fold.contains(form) || form.contains(fold)) fold.open = false;
  }
  story.showLatest();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.id === "earlier") story.loadEarlier(query);
  // Going back must not show the last person's hand.
  else if (link?.hasAttribute("data-replace")) location.replace(link.href);
  else return;
  event.preventDefault();
});
