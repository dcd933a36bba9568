// The heaviest things that one table can do, and how long a move at another waits meanwhile.

import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import {
  asBrowser,
  asProgram,
  gather,
  newDatabase,
  PYTHON,
  startFacedown,
} from "../harness/facedown.js";
import { post, request } from "../harness/http.js";
import { median, range } from "../harness/numbers.js";
import { scratch } from "../harness/scratch.js";

const LONG_TABLE = fileURLToPath(new URL("long_table.py", import.meta.url));
const GAMES = { stack: "STACK", adventure: "Adventure", destiny: "Destiny Cards" };
const CORRECTIONS = 10;
const DOWNLOADS = ["html", "md", "html", "md", "html"];

const run = async (...args) => (await promisify(execFile)(PYTHON, args)).stdout;
const facedown = (database, ...args) => run("-m", "facedown", ...args, "--database", database);

export const stalls = {
  full: { moves: 40_000, idleMoves: 300, restMs: 3000 },
  quick: { moves: 1200, idleMoves: 20, restMs: 100 },
  title: ({ moves }) => `Beside a table of ${moves.toLocaleString("en")} moves`,
  columns: {
    tookMs: "It takes, ms",
    stallMs: "Another table's slowest move meanwhile, ms",
    times: "Times an idle move",
  },

  async run({ size, rounds, python, record }) {
    const [written, saved] = [newDatabase(), join(scratch(), "table.json")];
    const { party, proposal } = JSON.parse(await run(LONG_TABLE, written, size.moves));
    const [gm, proposer] = [party[0], party.at(-1)];
    const api = `/api/tables/${gm.table}`;
    await facedown(written, "save", gm.table, saved);

    for (const _ of range(rounds)) {
      const database = newDatabase();
      cpSync(dirname(written), dirname(database), { recursive: true });
      const served = (cases) => beside(python, database, size, record, cases);

      await served(async (port, during) => {
        const open = () => request(port, api, { headers: asProgram(gm) });
        const correct = async () => {
          for (const n of range(CORRECTIONS)) {
            const move = { type: "correct_line", entry: proposal, text: `I try door ${n}.` };
            await post(port, `${api}/moves`, move, asProgram(proposer));
          }
        };
        for (const [game, title] of Object.entries(GAMES)) {
          await during(game, `The first page of ${title}`, () => firstPage(port, game));
        }
        await during("start", "The next seconds after a start", () => sleep(size.restMs));
        await during("open", "Opening it", open);
        await during("correct", "Ten corrections of an old proposal", correct);
      });

      await served(async (port, during) => {
        const headers = asProgram(gm);
        const download = (kind) =>
          request(port, `/t/${gm.table}/story.${kind}`, { headers: asBrowser(gm) });
        await sleep(size.restMs);
        await during("nothing", "Nothing", () => sleep(size.restMs));
        await during("reopen", "Opening it after those", () => request(port, api, { headers }));
        await during("end", "`end`", () => post(port, `${api}/moves`, { type: "end" }, headers));
        await during("download", "Five downloads", () => Promise.all(DOWNLOADS.map(download)));
        await during("load", "`facedown load`", () => facedown(database, "load", saved));
        await during("delete", "Deleting it", () =>
          request(port, api, { method: "DELETE", headers }),
        );
      });
    }
  },
};

// Starts a server, on which a small table plays flat out `during` each of the cases.
async function beside(python, database, { idleMoves }, record, cases) {
  const server = await startFacedown(python, database);
  const neighbour = await sitDown(JsonSeat, await gather(server.port), server.port);
  await neighbour.move();
  const rows = [];
  await cases(server.port, async (name, label, work) => {
    const started = performance.now();
    let tookMs;
    const finished = work().then(() => {
      tookMs = performance.now() - started;
    });
    const [times] = await Promise.all([neighbour.playWhile(() => !tookMs), finished]);
    rows.push([name, { label, tookMs, stallMs: Math.max(...times) }]);
  });
  const idleMs = median(await neighbour.play(idleMoves));
  for (const [name, row] of rows) record(name, { ...row, times: row.stallMs / idleMs });
  neighbour.leave();
  await server.stop();
}

async function firstPage(port, game) {
  const [host] = await gather(port, game);
  await request(port, `/t/${host.table}`, { headers: asBrowser(host) });
}
