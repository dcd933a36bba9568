// A program's seat, on the JSON API's socket.

import { pick } from "../harness/numbers.js";
import { FacedownSeat } from "./facedown-seat.js";

export class JsonSeat extends FacedownSeat {
  #token;
  #offers;

  constructor(port, { table, token }) {
    super(port, `/api/tables/${table}/live`);
    this.#token = token;
  }

  greet() {
    this.send(JSON.stringify({ token: this.#token }));
  }

  take(update) {
    this.#offers = update.offers;
  }

  offered(type) {
    return this.#offers.filter((offer) => offer.move.type === type);
  }

  complete({ move, choices }, text) {
    return {
      ...move,
      ...(choices?.stat && { stat: pick(choices.stat) }),
      ...(choices?.players && { players: [pick(choices.players)] }),
      ...(text && { text }),
    };
  }
}
