// A tap on a picture fills the screen with it, and another shows it at its full size.

import { closeOnBack } from "./back.js";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function enlarge(link) {
  const small = link.querySelector("img");
  const image = make("img", { src: small.src, alt: small.alt });
  for (const side of ["width", "height"]) image.setAttribute(side, small.getAttribute(side));
  make("img", { src: link.href, onload: () => Object.assign(image, { src: link.href }) });

  const frame = make("div", { tabIndex: 0, role: "group", ariaLabel: small.alt });
  const close = make("button", { textContent: link.dataset.close, autofocus: true });
  const dialog = make("dialog", { className: "enlarged", ariaLabel: small.alt });
  frame.append(image);
  dialog.append(frame, make("p", { textContent: link.dataset.description, dir: "auto" }), close);
  const opened = performance.now();
  dialog.addEventListener("click", (event) => {
    if (event.detail > 1 && event.timeStamp - opened < 500) return; // the rest of a double tap
    if (event.target === image) zoom(frame, image, event);
    else dialog.close();
  });

  // It goes if its line is removed, or the device is passed on.
  const watch = new MutationObserver(() => {
    if (!link.isConnected || link.closest("[hidden]")) dialog.close();
  });
  watch.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  dialog.addEventListener("close", () => {
    watch.disconnect();
    dialog.remove();
  });
  (link.closest("[popover]") ?? document.body).append(dialog);
  dialog.showModal();
  closeOnBack(shrink);
}

function shrink() {
  const dialog = document.querySelector(".enlarged[open]");
  dialog?.close();
  return dialog !== null;
}

// The place that was tapped stays under the finger.
function zoom(frame, image, { clientX, clientY }) {
  const before = image.getBoundingClientRect();
  frame.classList.toggle("zoomed");
  const after = image.getBoundingClientRect();
  frame.scrollBy(
    after.left + ((clientX - before.left) / before.width) * after.width - clientX,
    after.top + ((clientY - before.top) / before.height) * after.height - clientY,
  );
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.picture");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  enlarge(link);
});
