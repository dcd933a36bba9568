// Whole games played by stand-ins, on one core, with no server.
// With --against, an earlier commit plays them at the same time and on the same core, so that a
// slow moment of the machine's falls on both alike.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { range } from "../harness/numbers.js";
import { release } from "../harness/release.js";

const SIMULATE = fileURLToPath(new URL("simulate_games.py", import.meta.url));

export const simulation = {
  full: { seconds: 2 },
  quick: { seconds: 0.2 },
  title: () => "Simulated games, on one core",
  columns: { rate: "Moves a second", earlier: "The earlier commit's", times: "Times that" },

  async run({ size, rounds, python, against, record }) {
    for (const _ of range(rounds)) {
      const trees = against ? [python, release(against)] : [python];
      const [now, then = {}] = await Promise.all(trees.map((it) => simulate(it, size.seconds)));
      for (const [label, rate] of Object.entries(now)) {
        const earlier = then[label] ?? Number.NaN;
        record(label, { label, rate, earlier, times: rate / earlier });
      }
    }
  },
};

async function simulate(python, seconds) {
  const [, core] = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"));
  const { stdout } = await promisify(execFile)("taskset", [
    "-c",
    core,
    ...python,
    SIMULATE,
    seconds,
  ]);
  return JSON.parse(/^{.*/m.exec(stdout)); // a profiler may have its say too
}
