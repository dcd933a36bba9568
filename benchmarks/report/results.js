// What one part has measured: for each row, the figures of every round.

import { median } from "../harness/numbers.js";
import { figure, table } from "./markdown.js";

export class Results {
  #part;
  #rows = new Map();

  constructor(part) {
    this.#part = part;
  }

  add(row, { label, ...figures }) {
    if (!this.#rows.has(row)) this.#rows.set(row, { label, rounds: [] });
    this.#rows.get(row).rounds.push(figures);
    const each = Object.entries(figures).map(([name, value]) => `${name} ${figure(value)}`);
    console.error(`${this.#part}, ${row}: ${each.join("; ")}`);
  }

  // The median, or NaN if that was not measured. "rate/peer" is its rate over the peer's.
  get(row, column) {
    const [name, baseline] = column.split("/");
    if (baseline) return this.get(row, name) / this.get(baseline, name);
    return median(this.#rows.get(row)?.rounds.map((round) => round[name]) ?? []);
  }

  all(column) {
    return Array.from(this.#rows.keys(), (row) => this.get(row, column));
  }

  table(columns) {
    const cells = (row) => Object.keys(columns).map((column) => figure(this.get(row, column)));
    const rows = Array.from(this.#rows, ([row, { label }]) => [label, ...cells(row)]);
    return table(["", ...Object.values(columns)], rows);
  }
}
