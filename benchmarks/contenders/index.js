// Everything that is compared. `start` gives its running `programs`, and a way to `open` a table.

import { gather, startFacedown } from "../harness/facedown.js";
import { startPostgres } from "../harness/postgres.js";
import { openTables } from "../harness/table.js";
import { BrowserSeat } from "./browser-seat.js";
import { JsonSeat } from "./json-seat.js";
import { startPeer } from "./peer.js";
import { sitDown } from "./stack.js";

export const CONTENDERS = {
  peer: { label: "boardgame.io, in memory", start: () => startPeer("memory") },
  flatfile: { label: "boardgame.io, FlatFile", start: () => startPeer("flatfile") },
  json: { label: "Facedown, JSON seats", start: (python) => onSqlite(python, JsonSeat) },
  browser: { label: "Facedown, browser seats", start: (python) => onSqlite(python, BrowserSeat) },
  postgres: { label: "Facedown, JSON seats, two processes on PostgreSQL", start: onPostgres },
};

async function onSqlite(python, Kind) {
  const server = await startFacedown(python);
  const open = async () => sitDown(Kind, await gather(server.port), server.port);
  return { programs: [server], open };
}

async function onPostgres(python) {
  const postgres = await startPostgres();
  const servers = [
    await startFacedown(python, postgres.url),
    await startFacedown(python, postgres.url),
  ];
  const ports = servers.map((server) => server.port);
  const open = async (number) => {
    const inTurn = number % 2 ? ports : ports.toReversed(); // so that each has half the GMs
    return sitDown(JsonSeat, await gather(inTurn[0]), ...inTurn);
  };
  return { programs: [...servers, postgres], open };
}

// Starts a contender afresh with this many tables, and returns what `measure` makes of it.
export async function trial(name, python, count, measure) {
  const { programs, open } = await CONTENDERS[name].start(python);
  const tables = await openTables(count, open);
  const figures = await measure(tables, programs);
  for (const table of tables) table.leave();
  for (const program of programs) await program.stop();
  return figures;
}
