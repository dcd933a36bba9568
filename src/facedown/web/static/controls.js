// What can be tapped on the page: where each control is, and what tapping it would do.

import { isOpen, panelOf } from "./panels.js";

const CONTROLS = "a[href], button, summary, label:has([type=radio], [type=checkbox])";
const NUDGE = 12; // pixels that a control may shift, and still be under the same finger

export const controlAt = (target) => target.closest(CONTROLS);

export function shownControls() {
  return [...document.querySelectorAll(CONTROLS)].filter(
    (control) => control.checkVisibility?.() ?? control.getClientRects().length,
  );
}

export function meaningOf(control) {
  // Whatever is written on it, such a button only opens or closes its panel.
  const panel = panelOf(control);
  if (panel) return JSON.stringify([panel.id, isOpen(panel)]);
  const { name, value, form } = control.control ?? control;
  return JSON.stringify([
    control.textContent.replace(/\s+/g, " ").trim(),
    control.getAttribute("href"),
    control.matches("details[open] > summary"),
    name,
    value,
    form?.getAttribute("action"),
    form?.querySelector("[type=hidden][name=move]")?.value,
  ]);
}

// What a tap falls through to while a control is settling. A region has no box of its own.
function boxAround({ parentElement: parent }) {
  return getComputedStyle(parent).display === "contents" ? boxAround(parent) : parent;
}

export function placeOf(control) {
  const { top, right, bottom, left } = control.getBoundingClientRect();
  const onScreen = bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  const hit = onScreen && document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const covered = !hit || !(control.contains(hit) || hit === boxAround(control));
  return { top, right, bottom, left, onScreen, covered };
}

// Whether a finger on the control now would have been on it before, too.
export function stayedPut(before, now) {
  return (
    now.top > before.top - NUDGE &&
    now.left > before.left - NUDGE &&
    now.bottom < before.bottom + NUDGE &&
    now.right < before.right + NUDGE &&
    (now.covered || !before.covered)
  );
}
