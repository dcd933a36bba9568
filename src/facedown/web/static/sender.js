// Sends a table's forms without leaving the page. Words leave their box only once they are accepted.

import { foldsAround } from "./fields.js";
import { closePanel } from "./panels.js";

export class Sender {
  #connection;
  #drafts;
  #memory;
  #answered;
  #underWay = new Map(); // id → { drafts, answer }

  // `answered` is called after each, with the refusal's sentence if there is one, and the form.
  constructor(connection, drafts, memory, answered) {
    this.#connection = connection;
    this.#drafts = drafts;
    this.#memory = memory;
    this.#answered = answered;
    document.addEventListener("submit", (event) => this.#submit(event));
    const unanswered = memory.edit("unanswered", Object.entries);
    for (const [id, sending] of unanswered) this.#sendAgain(id, sending);
  }

  get keysUnderWay() {
    return new Set([...this.#underWay.values()].flatMap(({ drafts }) => Object.keys(drafts)));
  }

  allAnswered() {
    return Promise.all([...this.#underWay.values()].map(({ answer }) => answer));
  }

  async #submit(event) {
    const { target: form, submitter } = event;
    if (form.hasAttribute("action")) return;
    event.preventDefault();
    const drafts = this.#drafts.of(form);
    const busy = this.keysUnderWay;
    const twice = Object.keys(drafts).some((key) => drafts[key].prose && busy.has(key));
    if (twice || submitter?.hasAttribute("aria-busy")) return;

    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const fields = [...new FormData(form, submitter)].filter(
      ([, value]) => !(value instanceof File),
    );
    const sending = { fields, drafts };
    const folds = foldsOf(form);
    submitter?.setAttribute("aria-busy", "true");
    const refusal = await this.#send(id, sending);
    submitter?.removeAttribute("aria-busy");
    if (!refusal) {
      // The answer may have redrawn the form, and its successor was given the same drafts.
      const emptied = this.#drafts.discard(this.#drafts.stillIn(form, drafts));
      folds.push(...emptied.flatMap(foldsOf));
      for (const fold of folds) if (!fold.hasAttribute("data-stays-open")) fold.open = false;
    }
    for (const question of form.querySelectorAll("[popover]")) closePanel(question);
    this.#answered(refusal, form);
  }

  // The page was reloaded before the answer came. Under the same id, it cannot count twice.
  async #sendAgain(id, sending) {
    this.#drafts.discard(sending.drafts);
    const refusal = await this.#send(id, sending);
    if (refusal) this.#drafts.giveBack(sending.drafts);
    this.#answered(refusal);
  }

  // Only words are worth remembering: a bare tap, sent again days later, would be a surprise.
  async #send(id, sending) {
    if (Object.values(sending.drafts).some(({ prose }) => prose)) {
      this.#memory.edit("unanswered", (all) => Object.assign(all, { [id]: sending }));
    }
    const answer = this.#connection.send(id, sending.fields);
    this.#underWay.set(id, { drafts: sending.drafts, answer });
    const refusal = await answer;
    this.#underWay.delete(id);
    this.#memory.edit("unanswered", (all) => delete all[id]);
    return refusal;
  }
}

function foldsOf(form) {
  return form.closest("#hand") ? [...foldsAround(form), ...form.querySelectorAll("details")] : [];
}
