// Moves while a great many alerts wait on a service that takes each call and never answers.

import { setTimeout as sleep } from "node:timers/promises";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import { asProgram, gather, newDatabase, startFacedown } from "../harness/facedown.js";
import { hangingService } from "../harness/hanging.js";
import { request } from "../harness/http.js";
import { median, percentile, range } from "../harness/numbers.js";
import { openTables } from "../harness/table.js";

const SEATS = 5;
const PAUSE_MS = 5;
const WARM_UP = 20;

export const alerts = {
  full: { waiting: 1000, moves: 500 }, // long enough for calls to time out and be made again
  quick: { waiting: 50, moves: 40 },
  title: ({ waiting }) => `${waiting.toLocaleString("en")} alerts waiting on a service that hangs`,
  columns: {
    medianMs: "A move: median, ms",
    "medianMs/none": "Times that with none",
    slowMs: "99th percentile, ms",
  },

  async run({ size, rounds, python, record }) {
    for (const _ of range(rounds)) {
      const service = await hangingService();
      const settings = { FACEDOWN_ALERT_HOSTS: service.host };
      const [calm, busy] = await Promise.all(
        range(2).map(() => startFacedown(python, newDatabase(), "/healthz", settings)),
      );
      // Each seat's trial message is an alert that waits.
      await openTables(size.waiting / SEATS, () => gather(calm.port));
      await openTables(size.waiting / SEATS, () => party(busy, service));
      while (service.calls.size === 0) await sleep(10);

      const rows = {
        none: await row("None waiting", calm),
        others: await row("Waiting, for other tables", busy),
        own: await row("Waiting, and all five here get alerts", busy, service),
      };
      // Turn about, so that whatever else the machine is doing falls on each alike.
      for (const _ of range(size.moves)) {
        for (const { table, times } of Object.values(rows)) {
          times.push(...(await table.play(1, PAUSE_MS)));
        }
      }
      for (const [name, { label, table, times }] of Object.entries(rows)) {
        record(name, { label, medianMs: median(times), slowMs: percentile(times, 0.99) });
        table.leave();
      }
      await Promise.all([calm.stop(), busy.stop()]);
      service.close();
    }
  },
};

async function row(label, server, service) {
  const table = await sitDown(JsonSeat, await party(server, service), server.port);
  await table.play(WARM_UP);
  return { label, table, times: [] };
}

async function party({ port }, service) {
  const admissions = await gather(port);
  for (const admission of service ? admissions : []) {
    await request(port, `/api/tables/${admission.table}/alert`, {
      method: "PUT",
      headers: { "content-type": "application/json", ...asProgram(admission) },
      body: JSON.stringify({ kind: "ntfy", url: `http://${service.host}/${admission.seat}` }),
    });
  }
  return admissions;
}
