// Choosing a picture: picked, pasted or dropped. It is sent at once, and its form gets its id.

import { closePanel } from "./panels.js";

const sending = new WeakMap(); // picker → { request, done: a promise of whether it arrived }
const waiting = new WeakSet(); // forms that will be sent when their picture has been

const allPickers = () => [...document.querySelectorAll(".picker")];
const idField = (picker) => picker.querySelector("[name=picture]");
const pickerOf = (form) => allPickers().find((picker) => form && idField(picker).form === form);

// Drafts fill and empty the id's field unannounced, so this is called after anything that might.
function showChosen() {
  for (const picker of allPickers()) {
    const { value: id, form } = idField(picker);
    const { url } = picker.dataset;
    const [image, busy] = [picker.querySelector("img"), sending.has(picker)];
    const src = id && `${url}/${id}?small=1`;
    if (src && image.getAttribute("src") !== src) image.src = src;
    image.hidden = !id;
    picker.querySelector("progress").hidden = !busy;
    picker.toggleAttribute("data-chosen", Boolean(id) || busy);
    if (form.id === "say") form.elements.text.required = !(id || busy);
  }
}

function enter(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function settle(picker, id, problem = "") {
  sending.get(picker)?.request.abort();
  sending.delete(picker);
  picker.querySelector(".problem").textContent = problem;
  enter(idField(picker), id);
  showChosen();
}

function choose(picker, file) {
  const { url, query, most, tooLarge, failed } = picker.dataset;
  if (file.size > Number(most)) return settle(picker, "", tooLarge);
  settle(picker, "");
  const progress = picker.querySelector("progress");
  progress.value = 0;
  const request = new XMLHttpRequest(); // fetch says nothing of an upload's progress
  request.upload.onprogress = ({ loaded, total }) => {
    if (loaded < total) progress.value = loaded / total;
    else progress.removeAttribute("value"); // The server is at work on it.
  };
  const done = new Promise((resolve) => {
    request.onabort = () => resolve(false);
    request.onload = request.onerror = () => {
      const { picture = "", message = failed } = request.response ?? {};
      sending.delete(picker);
      settle(picker, picture, picture ? "" : message);
      resolve(Boolean(picture));
    };
  });
  request.open("POST", url + query);
  request.responseType = "json";
  request.setRequestHeader("accept", "application/json");
  request.send(file);
  sending.set(picker, { request, done });
  showChosen();
}

// It is for the form or the panel that it lands on, and otherwise for the say box.
function offer(event, files) {
  const file = [...files].find(({ type, name }) => /^image\/|\.hei[cf]$/i.test(type || name));
  const panel = event.target.closest?.("#board, #characters, .board");
  const form = event.target.closest?.("form") ?? document.getElementById("say");
  const picker = panel ? panel.querySelector(".picker") : pickerOf(form);
  if (!file || !picker) return;
  event.preventDefault();
  picker.closest("details")?.setAttribute("open", "");
  choose(picker, file);
}

// A word processor's text comes with a picture of itself.
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  if (!(types.includes("text/plain") && types.includes("text/html"))) offer(event, files);
});
document.addEventListener("drop", (event) => offer(event, event.dataTransfer.files));
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files") && allPickers().length) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  const picker = target.type === "file" && target.files.length && pickerOf(target.form);
  if (!picker) return;
  choose(picker, target.files[0]);
  target.value = "";
  if (target.closest("#extras")) closePanel(target.closest("#extras"));
});

document.addEventListener("click", ({ target }) => {
  target.closest(".picker .problem")?.replaceChildren();
  const picker = target.closest(".chosen button")?.closest(".picker");
  if (!picker) return;
  enter(picker.querySelector("[name=description]"), "");
  settle(picker, "");
});

// Words wait for their picture, and stay in their box if it fails.
async function waitForPicture(event) {
  const { target: form, submitter } = event;
  const picker = pickerOf(form);
  if (!picker) return;
  if (!sending.has(picker)) return picker.querySelector(".problem").replaceChildren();
  event.preventDefault();
  event.stopImmediatePropagation();
  if (waiting.has(form)) return;
  waiting.add(form);
  submitter?.setAttribute("aria-busy", "true");
  const arrived = await sending.get(picker).done;
  submitter?.removeAttribute("aria-busy");
  waiting.delete(form);
  if (arrived && form.isConnected) form.requestSubmit(submitter);
}

addEventListener("submit", waitForPicture, { capture: true });
for (const type of ["reset", "toggle"]) {
  addEventListener(type, () => setTimeout(showChosen), { capture: true });
}
setTimeout(showChosen);
