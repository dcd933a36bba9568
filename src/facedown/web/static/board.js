// The board's pages, shown in a panel over the table and kept up to date while it is open.

import { morph, parse } from "./morph.js";
import { closePanel, isOpen, openPanel } from "./panels.js";

const stamp = () => document.querySelector(".strip")?.dataset.stamp;

export class BoardPanel {
  #panel;
  #drafts;
  #address;
  #stamp;
  #asked = 0;

  constructor(panel, drafts) {
    this.#panel = panel;
    this.#drafts = drafts;
    document.addEventListener("click", (event) => this.#follow(event));
  }

  // After an update. The strip's stamp changes with the board, as this seat sees it.
  refresh() {
    if (isOpen(this.#panel) && this.#stamp !== stamp()) this.#load(this.#address);
  }

  // Returns whether the form was one of the board's, and so has nothing to do with the story.
  answered(refusal, form) {
    this.#panel.querySelector(".problem").textContent = refusal ?? "";
    if (refusal && isOpen(this.#panel)) this.#panel.scrollTop = 0;
    if (!form?.matches(".pinning")) return false;
    if (form.closest("#extras")) closePanel(form.closest("#extras"));
    if (!refusal && form.closest("details")) form.closest("details").open = false;
    if (!refusal && form.dataset.then) this.#load(form.dataset.then);
    return true;
  }

  async #follow(event) {
    const link = event.target.closest("a[data-board]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#panel.querySelector(".problem").textContent = "";
    if ((await this.#load(link.href)) === "failed") return location.assign(link.href);
    openPanel(this.#panel);
    this.#panel.scrollTop = 0;
    (this.#panel.querySelector("[data-then] [name=name]") ?? this.#panel).focus();
  }

  async #load(address) {
    const asked = ++this.#asked;
    [this.#address, this.#stamp] = [address, stamp()];
    const view = await fetch(address, { headers: { accept: "application/json" } })
      .then((response) => response.ok && response.json())
      .catch(() => null);
    if (asked !== this.#asked) return;
    if (!view) {
      this.#stamp = null; // so that the next update tries again
      return "failed";
    }
    this.#drafts.through(() => {
      const place = this.#panel.querySelector(".board");
      if (place.firstElementChild?.id !== view.key) {
        place.replaceChildren(parse(`<div id="${view.key}" data-region></div>`));
      }
      morph(place.firstElementChild, parse(view.html));
    });
    this.refresh(); // It may have changed again meanwhile.
  }
}

// A tap on a line of the story offers to pin it, named by any words that are selected.
export function offerToPinLines(entries, label, address) {
  const offer = Object.assign(document.createElement("a"), { textContent: label });
  offer.className = "pin-this button tool";
  offer.toggleAttribute("data-board");

  function place(line) {
    const link = new URL(address, location);
    link.searchParams.set("line", line.closest(".entry").id.slice(1));
    link.searchParams.set("name", String(getSelection()).trim().slice(0, 200));
    offer.href = link;
    if (offer.previousElementSibling !== line) line.after(offer);
  }

  const lineAt = (node) => node?.closest(".entry > p:has(.typed)");
  entries.addEventListener("click", ({ target }) => {
    if (target.closest("a, button, img") || !getSelection().isCollapsed) return;
    const line = lineAt(target);
    if (line && offer.previousElementSibling !== line) place(line);
    else offer.remove();
  });
  document.addEventListener("selectionchange", () => {
    const line = lineAt(getSelection().anchorNode?.parentElement);
    if (line && !getSelection().isCollapsed) place(line);
  });
  offer.addEventListener("click", () => setTimeout(() => offer.remove()));
}
