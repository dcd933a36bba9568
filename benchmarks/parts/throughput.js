// Every table plays as fast as it is answered. Then one plays alone, on the idle server.

import { CONTENDERS, trial } from "../contenders/index.js";
import { median, range, sum } from "../harness/numbers.js";
import { postgresVersion } from "../harness/postgres.js";

const IDLE_PAUSE_MS = 5;

export const throughput = {
  full: { tables: 50, warmSeconds: 1.5, seconds: 3, idleMoves: 60 },
  quick: { tables: 4, warmSeconds: 0.3, seconds: 1, idleMoves: 10 },
  contenders: ["peer", "flatfile", "json", "browser", ...(postgresVersion ? ["postgres"] : [])],
  title: ({ tables }) => `${tables} tables of five, playing flat out`,
  columns: {
    rate: "Moves a second",
    "rate/peer": "Times the peer in memory",
    serverMs: "Server CPU a move, ms",
    clientMs: "Load's CPU a move, ms",
    bytes: "Bytes a seat a move",
    idleMs: "One table alone: median, ms",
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

async function measure(size, tables, programs) {
  const read = () => ({
    seconds: performance.now() / 1000,
    serverMs: sum(programs, (program) => program.cpuMs),
    clientMs: sum(Object.values(process.cpuUsage())) / 1000,
    bytes: sum(tables, (table) => table.bytesASeat),
  });
  await flatOut(tables, size.warmSeconds);
  const before = read();
  const moves = await flatOut(tables, size.seconds);
  const after = read();
  const aMove = (what) => (after[what] - before[what]) / moves;
  return {
    rate: 1 / aMove("seconds"),
    serverMs: aMove("serverMs"),
    clientMs: aMove("clientMs"),
    bytes: aMove("bytes"),
    idleMs: median(await tables[0].play(size.idleMoves, IDLE_PAUSE_MS)),
  };
}

export async function flatOut(tables, seconds) {
  const end = performance.now() + seconds * 1000;
  const played = tables.map((table) => table.playWhile(() => performance.now() < end));
  return (await Promise.all(played)).flat().length;
}
