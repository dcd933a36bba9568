// The box for adding to the story. It also shelters words whose own box the game has taken away.

import { allFields, keyOf } from "./fields.js";

export class SayBox {
  #box;
  #drafts;

  constructor(form, drafts) {
    this.#box = form.elements.text;
    this.#drafts = drafts;
    // Words that the server put here are a draft like any other, and must go once they are sent.
    const words = this.#box.value;
    this.#box.defaultValue = "";
    this.#write(words);
    this.#box.addEventListener("keydown", sendOnEnter);
    for (const type of ["input", "submit"]) form.addEventListener(type, () => this.#adopt());
  }

  // Takes in the words that have no box, but for those being sent, and lets go of any whose box
  // is back. Returns whether it took any in.
  shelter(beingSent) {
    const present = new Set(allFields().map(keyOf));
    let words = this.#box.value;
    let tookIn = false;
    this.#drafts.edit((drafts) => {
      for (const [key, draft] of Object.entries(drafts)) {
        if (draft.sheltered && present.has(key)) {
          words = `\n${words}\n`.replace(`\n${draft.entry}\n`, "\n").slice(1, -1);
          draft.sheltered = false;
        } else if (draft.prose && !draft.sheltered && !present.has(key) && !beingSent.has(key)) {
          words = [words, draft.entry].filter(Boolean).join("\n");
          draft.sheltered = tookIn = true;
        }
      }
    });
    if (words !== this.#box.value) this.#write(words);
    return tookIn;
  }

  add(words) {
    this.#write([words, this.#box.value].filter(Boolean).join("\n"));
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  // Once they are changed or sent from here, they no longer go back.
  #adopt() {
    this.#drafts.edit((drafts) => {
      for (const key of Object.keys(drafts)) if (drafts[key].sheltered) delete drafts[key];
    });
  }

  #write(words) {
    this.#box.value = words;
    this.#drafts.note(this.#box);
  }
}

function sendOnEnter(event) {
  // 229 is how Safari marks the Enter that confirms a composed word.
  const composing = event.isComposing || event.keyCode === 229;
  const keyboard = matchMedia("(pointer: fine)").matches;
  if (event.key === "Enter" && keyboard && !event.shiftKey && !composing) {
    event.preventDefault();
    const { form } = event.target;
    form.requestSubmit(form.querySelector("button[name=move]"));
  }
}
