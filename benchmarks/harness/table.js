// Five seats that make one move at a time. A move is done when all five have their update.

import { setTimeout as sleep } from "node:timers/promises";
import { range, sum } from "./numbers.js";

const AT_ONCE = 50;

export class Table {
  #seats;
  #choose;

  // `choose(seats)` returns a function that sends the next move, so that choosing is not timed.
  static async seat(seats, choose) {
    await Promise.all(seats.map((seat) => seat.reach(0)));
    return new Table(seats, choose);
  }

  constructor(seats, choose) {
    this.#seats = seats;
    this.#choose = choose;
  }

  get bytesASeat() {
    return sum(this.#seats, (seat) => seat.bytesReceived) / this.#seats.length;
  }

  // Returns the milliseconds that it took.
  async move() {
    const next = this.#seats[0].version + 1;
    const send = this.#choose(this.#seats);
    const sent = performance.now();
    send();
    await Promise.all(this.#seats.map((seat) => seat.reach(next)));
    return performance.now() - sent;
  }

  async play(moves, pauseMs = 0) {
    const times = [];
    while (times.length < moves) {
      if (pauseMs) await sleep(pauseMs);
      times.push(await this.move());
    }
    return times;
  }

  // Plays flat out, for as long as `going()` holds.
  async playWhile(going) {
    const times = [];
    do times.push(await this.move());
    while (going());
    return times;
  }

  leave() {
    for (const seat of this.#seats) seat.leave();
  }
}

// Opens tables a few at a time, so that no queue of connections overflows.
export async function openTables(count, open) {
  const tables = [];
  while (tables.length < count) {
    const numbers = range(Math.min(AT_ONCE, count - tables.length)).map((n) => tables.length + n);
    tables.push(...(await Promise.all(numbers.map(open))));
  }
  return tables;
}
