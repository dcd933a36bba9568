// Moves while other tables' narrators wait on a language model that never answers.

import { setTimeout as sleep } from "node:timers/promises";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import { asProgram, gather, newDatabase, startFacedown } from "../harness/facedown.js";
import { hangingService } from "../harness/hanging.js";
import { post } from "../harness/http.js";
import { median, percentile, range } from "../harness/numbers.js";
import { openTables } from "../harness/table.js";

const WAITING = 20;
const PAUSE_MS = 5;
const WARM_UP = 20;
const PATIENCE_MS = 60_000;

export const voice = {
  full: { moves: 1000 },
  quick: { moves: 200 },
  title: () => `${WAITING} tables waiting on a slow model`,
  columns: {
    medianMs: "A move: median, ms",
    "medianMs/none": "Times that with none",
    slowMs: "99th percentile, ms",
  },

  async run({ size, rounds, python, record }) {
    for (const _ of range(rounds)) {
      const model = await hangingService();
      const settings = {
        FACEDOWN_NARRATOR_URL: `http://${model.host}/v1`,
        FACEDOWN_NARRATOR_WAIT: "600",
      };
      const calm = await startFacedown(python);
      const busy = await startFacedown(python, newDatabase(), "/healthz", settings);
      const listeners = [
        ...(await openTables(WAITING, () => alone(calm.port, []))),
        ...(await openTables(WAITING, () => alone(busy.port, ["gm"]))),
      ];
      const deadline = Date.now() + PATIENCE_MS;
      while (model.calls.size < WAITING) {
        if (Date.now() > deadline) throw new Error(`Only ${model.calls.size} tables called.`);
        await sleep(10);
      }

      const rows = { none: await row("No model", calm), waiting: await row("All waiting", busy) };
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
      for (const seat of listeners) seat.leave();
      await Promise.all([calm.stop(), busy.stop()]);
      model.close();
    }
  },
};

// One player, who stays connected, with bots in these roles.
async function alone(port, bots) {
  const host = await post(port, "/api/tables", { game: "stack", name: "Asha", role: "player" });
  for (const role of bots) {
    const move = { type: "add_stand_in", role };
    await post(port, `/api/tables/${host.table}/moves`, move, asProgram(host));
  }
  const seat = new JsonSeat(port, host);
  await seat.reach(0);
  return seat;
}

async function row(label, { port }) {
  const table = await sitDown(JsonSeat, await gather(port), port);
  await table.play(WARM_UP);
  return { label, table, times: [] };
}
