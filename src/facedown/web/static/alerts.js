// Offers Web Push where it can work, says why where it cannot, and fills in its form.

import { Memory } from "./memory.js";
import "./page.js";

const PATIENCE = 20000; // a browser with no push service may never answer

const form = document.getElementById("push");
const { root } = form.dataset;
const memory = new Memory("localStorage", location.pathname + location.search);

function show(...states) {
  for (const each of form.querySelectorAll("[data-when]")) {
    each.hidden = !states.includes(each.dataset.when);
  }
}

function prospects() {
  if (!isSecureContext) return "insecure";
  if (navigator.serviceWorker && window.PushManager && window.Notification) {
    return Notification.permission === "denied" ? "blocked" : "ready";
  }
  // Only Apple's phones and tablets have this, and it is true once on the Home Screen.
  return navigator.standalone === false ? "install" : "unable";
}

async function subscribe() {
  const response = await fetch(`${root}/push-key`);
  if (!response.ok) throw new Error(response.statusText);
  const base64 = (await response.text()).replaceAll("-", "+").replaceAll("_", "/");
  const key = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

  await navigator.serviceWorker.register(`${root}/worker.js`);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One subscription serves all of this browser's tables, unless it is dead or another server's.
  const old = await pushManager.getSubscription();
  const ours = old && new Uint8Array(old.options.applicationServerKey).join() === key.join();
  const dead = "lost" in form.dataset && old?.endpoint === memory.get("endpoint");
  if (old && (dead || !ours)) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  if (button.ariaBusy) return;
  button.setAttribute("aria-busy", "true");
  try {
    // First, since Safari asks only while the tap is fresh.
    if ((await Notification.requestPermission()) !== "granted") return show("ready", "blocked");
    const tooLong = new Promise((_, reject) => setTimeout(reject, PATIENCE));
    const { endpoint, keys } = (await Promise.race([subscribe(), tooLong])).toJSON();
    for (const [name, value] of Object.entries({ url: endpoint, ...keys })) {
      form.elements[name].value = value;
    }
    memory.set("endpoint", endpoint);
    form.submit();
  } catch {
    show("ready", "failed");
  } finally {
    button.removeAttribute("aria-busy");
  }
});

show(prospects());
