// A convention: very many tables, each at the pace of people.

import { setTimeout as sleep } from "node:timers/promises";
import { CONTENDERS, trial } from "../contenders/index.js";
import { median, percentile, range, sum } from "../harness/numbers.js";

const PLACINGS = 4;
const WARMED_AT_ONCE = 50;

export const crowd = {
  full: { tables: 1000, gapSeconds: 5, moves: 1 },
  quick: { tables: 20, gapSeconds: 1, moves: 1 },
  contenders: ["peer", "json", "browser"],
  title: ({ tables, gapSeconds }) =>
    `${tables.toLocaleString("en")} tables of five, each making a move every ${gapSeconds} s`,
  columns: {
    memoryMb: "Resident memory, MB",
    "memoryMb/peer": "Times the peer",
    medianMs: "Median, ms",
    slowMs: "99th percentile, ms",
  },

  async run({ size, rounds, python, contenders, record }) {
    for (const _ of range(rounds)) {
      for (const name of contenders) {
        const figures = await trial(name, python, size.tables, (...it) => measure(size, ...it));
        record(name, { label: CONTENDERS[name].label, ...figures });
      }
    }
  },
};

async function measure({ gapSeconds, moves }, tables, programs) {
  // Past the opening, and out of step, so that the timed moves come from all through a contest.
  for (let from = 0; from < tables.length; from += WARMED_AT_ONCE) {
    const some = tables.slice(from, from + WARMED_AT_ONCE);
    await Promise.all(some.map((table, n) => table.play(PLACINGS + (n % 3))));
  }
  const start = performance.now();
  const times = [];
  const playAtLeisure = async (table) => {
    const offset = Math.random();
    for (const move of range(moves)) {
      await sleep(Math.max(0, start + (move + offset) * gapSeconds * 1000 - performance.now()));
      times.push(await table.move());
    }
  };
  await Promise.all(tables.map(playAtLeisure));
  return {
    memoryMb: sum(programs, (program) => program.memoryMb),
    medianMs: median(times),
    slowMs: percentile(times, 0.99),
  };
}
