// Whatever is typed or chosen and not yet sent. It outlives a redrawing of the page, and a reload.

import { allFields, enter, entryIn, foldsAround, holdsWords, isField, keyOf } from "./fields.js";

export class Drafts {
  #memory;
  #keys = new WeakMap(); // field → its key when it was last looked at

  constructor(memory) {
    this.#memory = memory;
    document.addEventListener("input", ({ target }) => isField(target) && this.note(target));
    // A form that leads to another page comes back filled in, if it is refused.
    addEventListener("submit", (event) => event.defaultPrevented || this.#forget(event.target));
    for (const field of this.restore()) unfold(field);
  }

  // `change` is given the drafts by key. Each is { entry, prose, lasting }: prose can stand by
  // itself, and what is lasting stays for the next move.
  edit(change) {
    return this.#memory.edit("drafts", change);
  }

  note(field) {
    const key = keyOf(field);
    const draft = draftIn(field);
    this.edit((drafts) => {
      if (draft) drafts[key] = draft;
      else delete drafts[key];
    });
  }

  // Gives each field that is new on the page its draft. Returns those that had one.
  restore() {
    return this.edit((drafts) =>
      allFields().filter((field) => {
        const [was, key] = [this.#keys.get(field), keyOf(field)];
        this.#keys.set(field, key);
        if (was === key) return false;
        const own = draftIn(field);
        if (own) {
          delete drafts[was];
          drafts[key] = own;
        } else if (drafts[key]) enter(field, drafts[key].entry);
        return !own && entryIn(field) !== undefined;
      }),
    );
  }

  // Lets `paint` replace fields, and leaves their successors as full, open and focused as they were.
  through(paint) {
    const shown = allFields().filter((field) => foldsAround(field).every(({ open }) => open));
    const keys = new Set(shown.map(keyOf));
    const focused = shown.find((field) => field === document.activeElement && holdsWords(field));
    const caret = focused && [keyOf(focused), focused.selectionStart, focused.selectionEnd];
    paint();
    for (const field of this.restore()) if (keys.has(keyOf(field))) unfold(field);
    if (focused && !focused.isConnected) refocus(...caret);
  }

  // The drafts that sending this form would send.
  of(form) {
    const filled = [...form.elements].filter((field) => isField(field) && draftIn(field));
    return Object.fromEntries(filled.map((field) => [keyOf(field), draftIn(field)]));
  }

  // What was sent, under its new keys too, if an update has changed what the form is for.
  stillIn(form, sent) {
    const entries = Object.values(sent).map(({ entry }) => entry);
    const same = Object.entries(this.of(form)).filter(([, { entry }]) => entries.includes(entry));
    return { ...Object.fromEntries(same), ...sent };
  }

  // Forgets what was sent, but not what has been typed since.
  discard(sent) {
    const fields = allFields().filter((field) => keyOf(field) in sent);
    this.edit((drafts) => {
      for (const [key, { entry, prose, lasting }] of Object.entries(sent)) {
        if (lasting) continue;
        const now = drafts[key]?.entry;
        const prefilled = fields.some((field) => keyOf(field) === key && field.defaultValue);
        if (now === entry) delete drafts[key];
        else if (prose && !prefilled && now?.startsWith(entry)) {
          drafts[key].entry = now.slice(entry.length);
        }
      }
    });
    return this.#refill(fields);
  }

  // Undoes `discard`, for what turns out to have been refused.
  giveBack(sent) {
    this.edit((drafts) => {
      for (const [key, draft] of Object.entries(sent)) {
        const since = draft.prose ? drafts[key]?.entry : "";
        drafts[key] = since ? { ...draft, entry: draft.entry + since } : draft;
      }
    });
    this.#refill(allFields().filter((field) => keyOf(field) in sent));
  }

  #forget(form) {
    this.edit((drafts) => {
      for (const key of Object.keys(this.of(form))) delete drafts[key];
    });
  }

  // Only a reset makes a field follow the server's value again. Returns the forms that had one.
  #refill(fields) {
    const forms = new Set(fields.map(({ form }) => form));
    for (const form of forms) {
      form.reset();
      for (const field of form.elements) this.#keys.delete(field);
    }
    this.restore();
    return [...forms];
  }
}

function draftIn(field) {
  const entry = entryIn(field);
  if (entry === undefined) return undefined;
  const inAMove = !field.form.hasAttribute("action") && !field.closest("#menu, .pinning");
  if (field.hasAttribute("data-lasting")) return { entry, lasting: true };
  return { entry, prose: holdsWords(field) && inAMove && entry.trim() !== "" };
}

function unfold(field) {
  for (const fold of foldsAround(field)) fold.open = true;
}

function refocus(key, start, end) {
  const field = allFields().find((field) => keyOf(field) === key);
  if (!field) return;
  unfold(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, end);
}
