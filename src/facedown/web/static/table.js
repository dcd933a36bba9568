// A table's page, live. Without this it still works, as plain forms. It knows no rule of any game.

import { BoardPanel, offerToPinLines } from "./board.js";
import { Connection } from "./connection.js";
import "./cover.js";
import { Drafts } from "./drafts.js";
import { Memory } from "./memory.js";
import "./page.js";
import { closePanel } from "./panels.js";
import { paint, setAside } from "./regions.js";
import { SayBox } from "./say.js";
import { Sender } from "./sender.js";
import { noticeChanges } from "./settling.js";
import * as story from "./story.js";
import { Whispers } from "./whispers.js";

const EDGE = 12; // pixels
const byId = (id) => document.getElementById(id);
const { url, query, version, seat, edition, you, yourMove } = byId("table").dataset;

const memory = new Memory("localStorage", `${url} ${seat}`);
const drafts = new Drafts(memory);
const say = byId("say") && new SayBox(byId("say"), drafts);
const whispers = say && new Whispers(byId("say"), drafts, seat);
const board = byId("board") && new BoardPanel(byId("board"), drafts);
if (say)
  offerToPinLines(byId("entries"), byId("board").dataset.pinThis, `${url}/board/new${query}`);

const page = {
  url,
  query,
  version: Number(version),

  update(message) {
    const focused = byId("hand")?.contains(document.activeElement) && document.activeElement;
    page.version = message.version;
    byId("table").dataset.version = message.version;
    const idea = document.querySelector(".idea");
    const ways = waysOn();
    const asks = document.querySelectorAll(".knock").length;
    const due = document.querySelector(".chip.due")?.textContent;
    drafts.through(() => {
      notePause(message.paused);
      paint(message.regions);
    });
    story.tell(message);
    whispers?.show();
    board?.refresh();
    const sheltered = shelterWords();
    if (focused && !focused.isConnected) recoverFocus(sheltered);
    markOwnChip(); // first, since it moves the other chips
    if (!message.paused) bringIntoView(idea, ways, due);
    if (document.querySelectorAll(".knock").length > asks) byId("hand").scrollTop = 0;
    announceTurn();
    if (!document.hidden) noteSeen();
    if (message.edition && message.edition !== edition) takeUpNewEdition();
  },

  status(trouble) {
    setText(byId("connection"), byId("connection").dataset[trouble] ?? "");
    byId("table").toggleAttribute("data-connected", !trouble);
  },

  // Giving up a seat shuts this page out before the page with the new link has arrived.
  shutOut: () => leaving || location.replace(query === "?screen" ? `${url}/screen` : url),
};

let leaving = false;

let putBack = null;

// A pause takes the forms away, and they must be just as they were afterwards.
function notePause(paused) {
  if (paused && byId("hand")) putBack ??= ["above", "mine"].map(setAside);
  if (paused) return;
  for (const restore of putBack ?? []) restore();
  putBack = null;
}

const waysOn = () => document.querySelector("#hand .ways")?.dataset.key;

// A new idea or choice, or the next person to move, may be scrolled out of sight on a phone.
function bringIntoView(ideaBefore, waysBefore, dueBefore) {
  const idea = document.querySelector(".idea");
  if (idea && idea !== ideaBefore) byId("hand").scrollTop = 0;
  if (waysOn() && waysOn() !== waysBefore) byId("hand").scrollTop = 0;
  const due = document.querySelector(".chip.due");
  if (!due || due.textContent === dueBefore) return;
  const { left, right } = due.getBoundingClientRect();
  const strip = due.closest(".cast");
  strip.scrollLeft += Math.min(left - EDGE, 0) + Math.max(right + EDGE - innerWidth, 0);
}

const shelterWords = () => !putBack && say?.shelter(sender.keysUnderWay);

function recoverFocus(wordsWereSheltered) {
  if (document.activeElement !== document.body) return;
  if (wordsWereSheltered) say.focus();
  else byId("hand").focus({ preventScroll: true });
}

// The server has been upgraded, and what it sends may need its new scripts and styles.
async function takeUpNewEdition() {
  await sender.allAnswered();
  if (!leaving) location.replace(location.pathname + location.search);
  leaving = true;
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
  if (!document.hidden && Number(memory.get("seen")) < page.version) noteSeen();
});

const sender = new Sender(new Connection(page), drafts, memory, (refusal, form) => {
  setText(byId("problem"), refusal ?? "");
  whispers?.show();
  shelterWords();
  if (board?.answered(refusal, form) || !form) return;
  if (refusal || !form.closest("[data-stays-open]")) closePanel(byId("menu"));
  if (form.closest("#extras")) closePanel(byId("extras"));
  if (!refusal) story.showLatest();
});

addEventListener("submit", ({ target }) => {
  leaving ||= target.hasAttribute("action");
});

// Where the first release kept the say box's draft.
if (memory.get("draft")) say?.add(memory.get("draft"));
memory.set("draft", null);

// A panel that opens at the bottom of a short screen must not seem to have done nothing.
byId("table").addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (!fold || fold.open) return;
  requestAnimationFrame(() => {
    fold.scrollIntoView({ block: "nearest" });
    noticeChanges();
  });
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#earlier")) return;
  story.loadEarlier(query);
  event.preventDefault();
});
