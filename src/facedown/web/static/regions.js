// Fills the page's regions with the HTML that the server sends, which is only what has changed.

import { morph, parse } from "./morph.js";

const latest = new Map();
const shown = new WeakMap();

export function paint(regions) {
  for (const [id, html] of Object.entries(regions)) latest.set(id, html);
  fill(document);
}

// Takes a region off the page as it is, typing and all. Returns the way to put it back.
export function setAside(id) {
  const slot = document.getElementById(id);
  const standIn = slot.cloneNode();
  slot.replaceWith(standIn);
  return () => standIn.replaceWith(slot);
}

function fill(within) {
  for (const slot of within.querySelectorAll("[data-region]")) {
    const html = latest.get(slot.id);
    if (html === undefined || shown.get(slot) === html || !slot.isConnected) continue;
    shown.set(slot, html);
    morph(slot, parse(html));
    fill(slot);
  }
}
