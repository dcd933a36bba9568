// Whole games played by stand-ins, on one core, with no server.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { range } from "../harness/numbers.js";

const SIMULATE = fileURLToPath(new URL("simulate_games.py", import.meta.url));

export const simulation = {
  full: { seconds: 1 },
  quick: { seconds: 0.2 },
  title: () => "Simulated games, on one core",
  columns: { rate: "Moves a second" },

  async run({ size, rounds, python: [file, ...args], record }) {
    for (const _ of range(rounds)) {
      const output = execFileSync(file, [...args, SIMULATE, size.seconds], { encoding: "utf8" });
      const rates = JSON.parse(/^{.*/m.exec(output)); // a profiler may have its say too
      for (const [label, rate] of Object.entries(rates)) record(label, { label, rate });
    }
  },
};
