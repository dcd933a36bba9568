// A phone's seat, on the page's socket. It knows only the HTML that it is sent.

import { asBrowser } from "../harness/facedown.js";
import { FacedownSeat } from "./facedown-seat.js";
import { fillIn, scan, taps } from "./forms.js";

const PING_AFTER_MS = 8250; // as the page does, on average

export class BrowserSeat extends FacedownSeat {
  #regions = new Map();
  #taps;
  #ping;

  constructor(port, admission) {
    const headers = { ...asBrowser(admission), origin: `http://127.0.0.1:${port}` };
    super(port, `/t/${admission.table}/live`, headers);
  }

  greet() {
    this.send(JSON.stringify({ since: 0 }));
    this.#ping = setTimeout(() => this.send("ping"), PING_AFTER_MS);
  }

  read(text) {
    this.#ping.refresh();
    return text === "pong" ? undefined : super.read(text);
  }

  take({ regions }) {
    for (const id in regions) this.#regions.set(id, { html: regions[id] });
    this.#taps = undefined;
  }

  offered(type) {
    this.#taps ??= taps(this.#within("mine"));
    return this.#taps.filter((tap) => tap.type === type);
  }

  complete(tap, text) {
    return fillIn(tap, text);
  }

  leave() {
    clearTimeout(this.#ping);
    super.leave();
  }

  // A region is on the page only while the one around it has a slot for it.
  #within(id, found = []) {
    const region = this.#regions.get(id);
    region.scanned ??= scan(region.html);
    for (const item of region.scanned) {
      if (item.slot) this.#within(item.slot, found);
      else found.push(item);
    }
    return found;
  }
}
