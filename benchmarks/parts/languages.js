// What languages cost: tables whose five pages each have their own, and the size of a page in each.

import { gunzipSync } from "node:zlib";
import { BrowserSeat } from "../contenders/browser-seat.js";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import { asBrowser, gather, startFacedown } from "../harness/facedown.js";
import { request } from "../harness/http.js";
import { range } from "../harness/numbers.js";
import { openTables } from "../harness/table.js";
import { coldLoad } from "./pages.js";
import { flatOut } from "./throughput.js";

const LANGUAGES = { en: "English", es: "Spanish", fr: "French", de: "German", ja: "Japanese" };
const CODES = Object.keys(LANGUAGES);
const SPEAKERS = {
  english: { label: "All in English", language: () => "en" },
  five: { label: "Each in another language", language: (seat) => CODES[seat] },
};
// Text between tags, and attributes' values, among which are labels.
const WORDS = /(?<=>)[^<]+|"[^"]*"/g;

export const languages = {
  full: { tables: 20, warmSeconds: 4, turns: 8, seconds: 0.5 },
  quick: { tables: 2, warmSeconds: 0.5, turns: 1, seconds: 0.5 },
  title: ({ tables }) => `${tables} tables of five pages, in one language and in five`,
  columns: {
    rate: "Moves a second",
    "rate/english": "Times English",
    serverMs: "Server CPU a move, ms",
  },

  async run({ size, rounds, python, record }) {
    const server = await startFacedown(python);
    const runs = [];
    for (const [row, { label, language }] of Object.entries(SPEAKERS)) {
      const tables = await openTables(size.tables, async () => {
        const party = await gather(server.port);
        const readers = party.map((admission, n) => ({ ...admission, language: language(n) }));
        return sitDown(BrowserSeat, readers, server.port);
      });
      await flatOut(tables, size.warmSeconds);
      runs.push({ row, label, tables });
    }
    // Short turns, so that a slow moment of the machine's falls on both alike.
    for (const _ of range(rounds * size.turns)) {
      for (const { row, label, tables } of runs) {
        const [started, cpuMs] = [performance.now(), server.cpuMs];
        const moves = await flatOut(tables, size.seconds);
        const rate = (1000 * moves) / (performance.now() - started);
        record(row, { label, rate, serverMs: (server.cpuMs - cpuMs) / moves });
      }
    }
    for (const table of runs.flatMap((run) => run.tables)) table.leave();
    await server.stop();
  },
};

export const translations = {
  full: { moves: 100 },
  quick: { moves: 10 },
  title: ({ moves }) => `A player's page in each language, after ${moves} moves`,
  columns: {
    kb: "A cold load, compressed, kB",
    "kb/en": "Times English",
    pageKb: "Its HTML, kB",
    tagsKb: "Less its words, kB",
    "tagsKb/en": "That, times English",
  },

  async run({ size, python, record }) {
    const server = await startFacedown(python);
    const party = await gather(server.port);
    const table = await sitDown(JsonSeat, party, server.port);
    await table.play(size.moves);
    const path = `/t/${party[1].table}`;
    for (const [language, label] of Object.entries(LANGUAGES)) {
      const headers = asBrowser({ ...party[1], language });
      const { kb } = await coldLoad(server.port, path, headers);
      const html = gunzipSync((await request(server.port, path, { headers })).bytes);
      const tagsKb = String(html).replace(WORDS, "").length / 1000;
      record(language, { label, kb, pageKb: html.length / 1000, tagsKb });
    }
    table.leave();
    await server.stop();
  },
};
