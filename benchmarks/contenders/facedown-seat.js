// What Facedown's two kinds of socket share: moves with an id, and refusals, which end the run.

import { Seat } from "../harness/seat.js";

const randomWord = () => Math.floor(Math.random() * 2 ** 32);

// A subclass gives `take(update)`, `offered(type)` and `complete(offer, text)`.
export class FacedownSeat extends Seat {
  #sent;

  read(text) {
    const message = JSON.parse(text);
    if (message.type === "refused") throw new Error(`${this.#sent} was refused: ${text}`);
    this.take(message);
    return message.version;
  }

  make(move) {
    this.#sent = JSON.stringify({ type: "move", id: `${randomWord()}-${randomWord()}`, move });
    this.send(this.#sent);
  }
}
