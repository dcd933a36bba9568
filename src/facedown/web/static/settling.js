// A control that has just appeared, moved or changed its meaning ignores taps for a moment.
// Whoever taps it that soon was aiming at what was there before.

import { controlAt, meaningOf, placeOf, shownControls, stayedPut } from "./controls.js";

const root = document.documentElement;
const PAUSE = 1000 * Number.parseFloat(getComputedStyle(root).getPropertyValue("--settling"));
const CLICK_FOLLOWS_WITHIN = 400; // milliseconds from lifting a finger

const changes = new MutationObserver(() => noticeChanges());
let known = new Map(); // control → { meaning, place, ready: the time from which it takes taps }
let press = null;
let timer;

// Controls are matched by meaning, so one that is redrawn as it was stays ready.
export function noticeChanges() {
  if (!PAUSE) return;
  const before = [...known.values()];
  const later = performance.now() + PAUSE;
  known = new Map();
  for (const control of shownControls()) {
    const meaning = meaningOf(control);
    const place = placeOf(control);
    const same = before.find((was) => was.meaning === meaning && stayedPut(was.place, place));
    known.set(control, { meaning, place, ready: same?.ready ?? (place.onScreen ? later : 0) });
  }
  showWhichAreReady();
}

// Scrolling, typing and turning the phone move things too, but those surprise nobody.
function follow() {
  for (const [control, state] of known) state.place = placeOf(control);
}

function showWhichAreReady() {
  const now = performance.now();
  const waiting = new Map([...known].filter(([, { ready }]) => ready > now));
  for (const control of document.querySelectorAll("[data-settling]")) {
    if (!waiting.has(control)) mark(control, false);
  }
  for (const control of waiting.keys()) mark(control, true);
  changes.takeRecords(); // the marks themselves are no change
  clearTimeout(timer);
  const next = Math.min(...[...waiting.values()].map(({ ready }) => ready));
  if (waiting.size) timer = setTimeout(showWhichAreReady, Math.ceil(next - now));
}

function mark(control, settling) {
  control.toggleAttribute("data-settling", settling);
  const announced = control.control ?? control;
  if (settling) announced.setAttribute("aria-disabled", "true");
  else announced.removeAttribute("aria-disabled");
}

function beginPress(event) {
  if (event.type === "keydown" && (event.repeat || !["Enter", " "].includes(event.key))) return;
  const typing = event.key && event.target.matches("input:not([type=radio], [type=checkbox])");
  press = { began: performance.now(), ended: Infinity, typing };
}

function endPress() {
  if (press?.ended === Infinity) press.ended = performance.now();
}

// A tap is judged by when it began. A screen reader's has no beginning but the click.
function ignoreIfTooSoon(event) {
  const now = performance.now();
  const { began, typing } = now < press?.ended + CLICK_FOLLOWS_WITHIN ? press : { began: now };
  if (!event.isTrusted || typing || !(began < known.get(controlAt(event.target))?.ready)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function on(types, listener) {
  for (const type of types) addEventListener(type, listener, { capture: true });
}

root.toggleAttribute("data-scripted", true);
if (PAUSE) {
  on(["pointerdown", "keydown"], beginPress);
  on(["pointerup", "pointercancel", "keyup"], endPress);
  addEventListener("blur", endPress);
  on(["click"], ignoreIfTooSoon);
  on(["scroll", "resize"], follow);
  on(["toggle"], noticeChanges);
  on(["input"], ({ target }) => (controlAt(target) ? noticeChanges() : follow()));
  on(["focusin", "focusout"], () => requestAnimationFrame(noticeChanges));
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  noticeChanges();
}
