// Whom the say box speaks to. The styles show that by themselves; this makes it quicker to change.
// A whisper goes on until it is ended, so that a second line is never said aloud by habit.

import { closePanel } from "./panels.js";

const byId = (id) => document.getElementById(id);

export class Whispers {
  #form;
  #drafts;
  #seat;
  #aloud;

  constructor(form, drafts, seat) {
    this.#form = form;
    this.#drafts = drafts;
    this.#seat = seat;
    const { text, move } = form.elements;
    this.#aloud = [text.placeholder, text.getAttribute("aria-label"), move.textContent];

    // What the server ticked, for a form that it refused, is a draft like the words beside it.
    for (const box of this.#boxes.filter(({ defaultChecked }) => defaultChecked)) {
      box.defaultChecked = false;
      box.checked = true;
    }
    this.#fold();
    this.#keep();
    document.addEventListener("input", ({ target }) => target.form === form && this.#chose(target));
    byId("aloud").addEventListener("click", () => {
      byId("aside").checked = false;
      this.#speakTo([]);
    });
    byId("others").addEventListener("click", () => {
      form.removeAttribute("data-folded");
      form.querySelector(".pick input").focus();
    });
    byId("entries").addEventListener("click", ({ target }) => {
      const { from, to } = target.closest("[data-from]")?.dataset ?? {};
      if (from) this.#speakTo(["", from, ...to.split(" ").filter((other) => other !== seat)]);
    });
  }

  show() {
    const { text, move } = this.#form.elements;
    if (!this.#hasHearers) this.#form.removeAttribute("data-folded");
    const { placeholder, button } = byId("whisper").dataset;
    const words = byId("whisper").checked ? [placeholder, button, button] : this.#aloud;
    text.placeholder = words[0];
    text.setAttribute("aria-label", words[1]);
    if (move.textContent !== words[2]) move.textContent = words[2];
    for (const reply of byId("entries").querySelectorAll("[data-from][hidden]")) {
      if (reply.dataset.from !== this.#seat) reply.hidden = false;
    }
  }

  get #boxes() {
    return [...this.#form.elements].filter(({ name }) => ["to[]", "aside"].includes(name));
  }

  get #hasHearers() {
    return Boolean(this.#form.querySelector(".pick :checked"));
  }

  // Once the writing begins, the names that were not chosen give their room back to the story.
  #fold() {
    this.#form.toggleAttribute("data-folded", this.#hasHearers);
  }

  #chose(field) {
    if (field === this.#form.elements.text) this.#fold();
    const picks = this.#form.querySelectorAll(".pick input");
    if (field === byId("whisper") && picks.length === 1) picks[0].checked = true; // a note to self
    if (field === byId("whisper") && !field.checked) this.#speakTo([]);
    else this.#keep();
    if (field === byId("whisper") || field === byId("aside")) closePanel(byId("extras"));
    if (field === byId("whisper") && field.checked) picks[0].focus();
    if (field === byId("aside")) this.#form.elements.text.focus();
  }

  #speakTo(seats) {
    for (const box of this.#boxes) if (box.name === "to[]") box.checked = seats.includes(box.value);
    this.#fold();
    this.#keep();
    this.#form.elements.text.focus();
  }

  // All together, so that another tab can never leave one's words beside the other's hearers.
  #keep() {
    for (const field of [...this.#boxes, this.#form.elements.text]) this.#drafts.note(field);
    this.show();
  }
}
