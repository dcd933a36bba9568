// A personal link's token leaves the address bar, but stays with the page through a reload.

import "./page.js";

const field = document.querySelector("[data-from-fragment]");

function takeToken() {
  if (location.hash) history.replaceState(location.hash.slice(1), "", location.pathname);
  if (!field || !history.state) return;
  field.value = history.state;
  field.closest("label").hidden = true;
}

takeToken();
addEventListener("hashchange", takeToken);
