// The menu, the characters and the questions are popovers. Before Safari 17 and Firefox 125 there
// is no such thing, so there they are opened and closed by an attribute.

import { closeOnBack } from "./back.js";

const NATIVE = "popover" in HTMLElement.prototype;

export const isOpen = (panel) => panel.matches(NATIVE ? ":popover-open" : "[open]");

export const panelOf = (control) => document.getElementById(control.getAttribute("popovertarget"));

export function openPanel(panel) {
  if (isOpen(panel)) return;
  if (NATIVE) return panel.showPopover();
  closeAllButThoseRound(panel);
  panel.setAttribute("open", "");
  closeOnBack(closeAll);
}

export function closePanel(panel) {
  if (!isOpen(panel)) return;
  if (NATIVE) return panel.hidePopover();
  for (const each of [panel, ...panel.querySelectorAll("[popover]")]) each.removeAttribute("open");
}

function closeAllButThoseRound(element) {
  for (const panel of document.querySelectorAll("[popover]")) {
    if (!panel.contains(element)) closePanel(panel);
  }
}

function closeAll() {
  const open = [...document.querySelectorAll("[popover]")].filter(isOpen);
  open.forEach(closePanel);
  return open.length > 0;
}

if (NATIVE) {
  const opening = ({ newState }) => newState === "open" && closeOnBack(closeAll);
  addEventListener("beforetoggle", opening, { capture: true });
} else {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    const panel = button && panelOf(button);
    closeAllButThoseRound(panel ?? target);
    if (panel?.contains(button)) closePanel(panel);
    else if (panel) openPanel(panel);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeAllButThoseRound(null));
}
