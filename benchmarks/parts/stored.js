// Starting up on a database that holds a great many tables, and on one that holds none.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import { gather, newDatabase, PYTHON, startFacedown } from "../harness/facedown.js";
import { request } from "../harness/http.js";
import { range } from "../harness/numbers.js";

const MULTIPLY = fileURLToPath(new URL("multiply_table.py", import.meta.url));
const MOVES_A_TABLE = 6;
const SETTLE_MS = 1200; // long enough for the server's first round of housekeeping

export const stored = {
  full: { tables: 100_000 },
  quick: { tables: 500 },
  title: () => "Stored tables",
  columns: { startMs: "Start-up, ms", memoryMb: "Idle memory, MB" },

  async run({ size, rounds, python, record }) {
    const none = { label: "None", database: newDatabase() };
    const many = { label: size.tables.toLocaleString("en"), database: newDatabase() };
    // Making the schema is no part of starting up, so both have been served before.
    await (await startFacedown([PYTHON], none.database)).stop();
    const aCopy = await fill(many.database, size.tables);

    for (const _ of range(rounds)) {
      for (const [name, { label, database }] of Object.entries({ none, many })) {
        const server = await startFacedown(python, database);
        await sleep(SETTLE_MS);
        record(name, { label, startMs: server.startMs, memoryMb: server.memoryMb });
        if (name === "many") await request(server.port, `/api/tables/${aCopy}`); // copies must open
        await server.stop();
      }
    }
  },
};

async function fill(database, count) {
  const server = await startFacedown([PYTHON], database);
  const table = await sitDown(JsonSeat, await gather(server.port), server.port);
  await table.play(MOVES_A_TABLE);
  table.leave();
  await server.stop();
  return execFileSync(PYTHON, [MULTIPLY, database, count], { encoding: "utf8" }).trim();
}
