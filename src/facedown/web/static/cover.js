// On a device that is passed round, a hand is covered at once, whatever the network is doing.

import { goWhenOpen } from "./arriving.js";

const MOMENT = 100; // milliseconds
const table = document.getElementById("table");
const cover = document.getElementById("cover");
const { url } = table.dataset;
let handedOn = false;
let leftForAnotherPage = false;

function conceal() {
  table.hidden = true;
  cover.hidden = false;
  cover.focus();
}

function handOn() {
  if (handedOn) return;
  handedOn = true;
  // The server's cover says the same, but Back must show nothing even if that never arrives.
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API
  document.cookie = `${cover.dataset.cookie}; path=${url}; samesite=lax`;
  goWhenOpen(url);
}

if (cover) {
  history.replaceState(null, "", url); // so that reloading shows the cover too

  table.addEventListener("click", (event) => {
    if (!event.target.closest("[data-cover]")) return;
    event.preventDefault();
    conceal();
    handOn();
  });

  // The screen has gone off, unless the holder turns out to be going to another page of their own.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    conceal();
    setTimeout(() => leftForAnotherPage || handOn(), MOMENT);
  });
  addEventListener("pagehide", () => {
    leftForAnotherPage = true;
  });
}
