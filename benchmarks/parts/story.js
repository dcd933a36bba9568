// A long story beside a short one: what a move and a page cost, and what opening it from disk does.

import { cpSync } from "node:fs";
import { dirname } from "node:path";
import { BrowserSeat } from "../contenders/browser-seat.js";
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
import { request } from "../harness/http.js";
import { median, range } from "../harness/numbers.js";

export const story = {
  full: { lengths: { short: 100, middle: 1000, long: 10_000 }, warmMoves: 200, samples: 100 },
  quick: { lengths: { short: 50, middle: 100, long: 300 }, warmMoves: 20, samples: 10 },
  title: () => "A long story",
  columns: {
    moveMs: "A move to five pages, ms",
    pageMs: "A page load, ms",
    openMs: "Opening from disk, ms",
    stallMs: "Another table's slowest move meanwhile, ms",
  },

  async run({ size, rounds, python, record }) {
    const { database, other, parties } = await write(size);
    // Each measure has a new process, warmed on another table, and the stories as they were written.
    const afresh = async (measure) => {
      const copy = newDatabase();
      cpSync(dirname(database), dirname(copy), { recursive: true });
      const server = await startFacedown(python, copy);
      const neighbour = await sitDown(JsonSeat, other, server.port);
      await neighbour.play(size.warmMoves);
      await open(server.port, other);
      const figures = await measure(server.port, neighbour);
      neighbour.leave();
      await server.stop();
      return figures;
    };

    for (const _ of range(rounds)) {
      const stallMs = await afresh((port, neighbour) =>
        inTurn(parties, (party) => slowestMoveDuring(open(port, party), neighbour)),
      );
      const [openMs, costs] = await afresh(async (port) => [
        await inTurn(parties, (party) => open(port, party)),
        await inMemory(port, parties, size.samples),
      ]);
      Object.entries(size.lengths).forEach(([name, moves], n) => {
        const label = `${moves.toLocaleString("en")} moves`;
        record(name, { label, ...costs[n], openMs: openMs[n], stallMs: stallMs[n] });
      });
    }
  },
};

// The stories are really played, once, so that the database holds whatever the server would keep.
async function write({ lengths, warmMoves }) {
  const database = newDatabase();
  const server = await startFacedown([PYTHON], database);
  const play = async (moves) => {
    const party = await gather(server.port);
    const table = await sitDown(JsonSeat, party, server.port);
    await table.play(moves);
    table.leave();
    return party;
  };
  const [other, ...parties] = await Promise.all([warmMoves, ...Object.values(lengths)].map(play));
  await server.stop();
  return { database, other, parties };
}

async function open(port, [gm]) {
  return (await request(port, `/api/tables/${gm.table}`, { headers: asProgram(gm) })).ms;
}

async function slowestMoveDuring(work, table) {
  let going = true;
  const finished = work.then(() => {
    going = false;
  });
  const [times] = await Promise.all([table.playWhile(() => going), finished]);
  return Math.max(...times);
}

// The tables take turns, so that a slow moment of the machine's falls on all alike.
async function inMemory(port, parties, samples) {
  const tables = await inTurn(parties, (party) => sitDown(BrowserSeat, party, port));
  const times = parties.map(() => ({ moves: [], pages: [] }));
  for (const _ of range(samples)) {
    for (const [n, [, player]] of parties.entries()) {
      times[n].moves.push(await tables[n].move());
      const page = await request(port, `/t/${player.table}`, { headers: asBrowser(player) });
      times[n].pages.push(page.ms);
    }
  }
  for (const table of tables) table.leave();
  return times.map(({ moves, pages }) => ({ moveMs: median(moves), pageMs: median(pages) }));
}

async function inTurn(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}
