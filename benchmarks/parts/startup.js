// From the command to a first page, and what each game's first page then costs another table.
// With --against, an earlier commit is installed and measured in turn.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { asBrowser, gather, newDatabase, PYTHON, startFacedown } from "../harness/facedown.js";
import { request } from "../harness/http.js";
import { range } from "../harness/numbers.js";
import { release } from "../harness/release.js";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
const GAMES = ["stack", "adventure", "destiny"];

export const startup = {
  // As long as it takes a person to scan a code and type a name.
  full: { arrivalMs: 5000 },
  quick: { arrivalMs: 0 },
  title: () => "Start-up to a first page",
  columns: {
    newMs: "A new database, ms",
    newCpuMs: "Its CPU, ms",
    againMs: "Starting again, ms",
    againCpuMs: "Its CPU, ms",
    tableMs: "Slowest first page of a game, ms",
  },

  async run({ size, rounds, python, against, record }) {
    execFileSync(PYTHON, ["-m", "compileall", "-q", SOURCE]); // as any install is
    const releases = { now: { label: "This tree", python } };
    if (against) releases.earlier = { label: against, python: release(against) };
    for (const _ of range(rounds)) {
      for (const [row, { label, python }] of Object.entries(releases)) {
        const database = newDatabase();
        const first = await toFirstPage(python, database);
        await sleep(size.arrivalMs);
        const tableMs = await slowestTablePage(first.server.port);
        await first.server.stop();
        const again = await toFirstPage(python, database);
        await again.server.stop();
        const figures = { newMs: first.ms, newCpuMs: first.cpuMs, tableMs };
        record(row, { label, ...figures, againMs: again.ms, againCpuMs: again.cpuMs });
      }
    }
  },
};

async function toFirstPage(python, database) {
  const server = await startFacedown(python, database, "/");
  return { server, ms: server.startMs, cpuMs: server.cpuMs };
}

async function slowestTablePage(port) {
  const times = [];
  for (const game of GAMES) {
    for (const seat of (await gather(port, game)).slice(0, 2)) {
      times.push((await request(port, `/t/${seat.table}`, { headers: asBrowser(seat) })).ms);
    }
  }
  return Math.max(...times);
}
