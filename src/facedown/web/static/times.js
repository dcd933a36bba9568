// Shows when the story's entries were written, by this device's clock. The server sends one
// number with each, since what it draws is shared by readers in every time zone.

const DAY = 24 * 60 * 60 * 1000;
const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
const { lang } = document.documentElement;
const wording = locale.startsWith(lang) ? locale : lang; // the page's language, the reader's habits

const clock = new Intl.DateTimeFormat(wording, { timeStyle: "short" });
const nearby = new Intl.RelativeTimeFormat(wording, { numeric: "auto" });
const thisYear = new Intl.DateTimeFormat(wording, {
  weekday: "long",
  day: "numeric",
  month: "long",
});
const anyYear = new Intl.DateTimeFormat(wording, { dateStyle: "long" });

const dayOf = (date) => Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;
const minuteOf = (date) => Math.floor(date / 60000);

function nameOfDay(date, now) {
  const distance = dayOf(date) - dayOf(now);
  if (distance === 0 || distance === -1) return nearby.format(distance, "day");
  return (date.getFullYear() === now.getFullYear() ? thisYear : anyYear).format(date);
}

// Gives an entry its one <time> of this kind or, with no words, none.
function label(entry, kind, date, words, place) {
  let time = entry.querySelector(`time.${kind}`);
  if (!words) return time?.remove();
  if (!time) {
    time = document.createElement("time");
    time.className = kind;
    time.dateTime = date.toISOString();
    place(time);
  }
  if (time.textContent !== words) time.textContent = words;
}

// An entry says only what differs from the one above: its day, and its minute.
export function showTimes() {
  const now = new Date();
  let above = null;
  for (const entry of document.querySelectorAll(".entry:not([hidden])")) {
    const at = new Date(entry.dataset.at * 1000);
    const day = dayOf(at) !== dayOf(above ?? now) && nameOfDay(at, now);
    const minute = (!above || minuteOf(at) !== minuteOf(above)) && clock.format(at);
    label(entry, "day", at, day, (time) => entry.prepend(time));
    label(entry, "minute", at, minute, (time) => entry.querySelector("p").append(time));
    above = at;
  }
}

for (const substitute of document.querySelectorAll(".entries > noscript")) substitute.remove();
showTimes();
document.addEventListener("visibilitychange", showTimes); // today may have become yesterday

// A download is dated in the reader's day, however its link is followed.
for (const type of ["click", "auxclick", "contextmenu"]) {
  addEventListener(type, ({ target }) => {
    const link = target.closest?.("a[data-dated]");
    if (!link || !timeZone) return;
    const query = new URLSearchParams(link.search);
    query.set("zone", timeZone);
    link.search = query;
  });
}
