// Whole games played by stand-ins, on one core, with no server.
// With --against, an earlier commit plays them in turn.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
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
      const now = simulate(python, size.seconds);
      const then = against ? simulate(release(against), size.seconds) : {};
      for (const [label, rate] of Object.entries(now)) {
        const earlier = then[label] ?? Number.NaN;
        record(label, { label, rate, earlier, times: rate / earlier });
      }
    }
  },
};

function simulate([file, ...args], seconds) {
  const output = execFileSync(file, [...args, SIMULATE, seconds], { encoding: "utf8" });
  return JSON.parse(/^{.*/m.exec(output)); // a profiler may have its say too
}
