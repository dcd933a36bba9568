// A campaign's table, with its pins and pictures, beside a new one: a move, a search and a first page.

import { crc32, deflateSync } from "node:zlib";
import { BrowserSeat } from "../contenders/browser-seat.js";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import { storyLine } from "../contenders/story-line.js";
import { asBrowser, asProgram, gather, startFacedown } from "../harness/facedown.js";
import { post, request } from "../harness/http.js";
import { median, range } from "../harness/numbers.js";
import { coldLoad } from "./pages.js";

const KINDS = ["person", "place", "thing", "thread", "clock"];
const NEEDLE = "astrolabe";

export const campaign = {
  full: { entries: 10_000, pins: 200, pictures: 100, samples: 100 },
  quick: { entries: 300, pins: 20, pictures: 5, samples: 10 },
  title: () => "A campaign",
  columns: {
    moveMs: "A move to five pages, ms",
    pageMs: "A page load, ms",
    firstSearchMs: "The first search, ms",
    searchMs: "A later search, ms",
    kb: "A cold load before pictures, kB",
  },

  async run({ size, rounds, python, record }) {
    const server = await startFacedown(python);
    const { port } = server;
    const long = await write(port, size);
    const counts = ["entries", "pins", "pictures"].map(
      (what) => `${size[what].toLocaleString("en")} ${what}`,
    );
    const firstSearchMs = await search(port, long[1]);
    for (const _ of range(rounds)) {
      const [fresh, old] = await measure(port, [await gather(port), long], size.samples);
      record("new", { label: "A new table", ...fresh });
      const firstPages = firstSearchMs / old.pageMs;
      record("long", { label: counts.join(", "), ...old, firstSearchMs, firstPages });
    }
    await server.stop();
  },
};

// Pins and pictures are spread through the story. Only its first line has the word searched for.
async function write(port, { entries, pins, pictures }) {
  const party = await gather(port);
  const [gm] = party;
  const move = (json) => post(port, `/api/tables/${gm.table}/moves`, json, asProgram(gm));
  await move({ type: "say", text: `It all began with the ${NEEDLE}.` });
  for (const n of range(pictures)) {
    const table = await sitDown(JsonSeat, party, port);
    await table.play(entries / pictures - 1);
    table.leave();
    for (const m of range(pins / pictures)) {
      const number = n * (pins / pictures) + m;
      const kind = KINDS[number % KINDS.length];
      await move({ type: "pin", kind, name: `The ${kind} of ${number}`, note: storyLine() });
    }
    const sending = { method: "POST", headers: asProgram(gm), body: sketch(n) };
    const { bytes } = await request(port, `/api/tables/${gm.table}/pictures`, sending);
    await move({ type: "say", text: storyLine(), picture: JSON.parse(bytes).picture });
  }
  return party;
}

// The tables take turns, so that a slow moment of the machine's falls on both alike.
async function measure(port, parties, samples) {
  const runs = [];
  for (const party of parties) {
    const table = await sitDown(BrowserSeat, party, port);
    runs.push({ player: party[1], table, moves: [], pages: [], searches: [] });
  }
  for (const _ of range(samples)) {
    for (const { table, moves } of runs) moves.push(await table.move());
  }
  for (const _ of range(samples)) {
    for (const { player, pages, searches } of runs) {
      pages.push((await request(port, `/t/${player.table}`, { headers: asBrowser(player) })).ms);
      searches.push(await search(port, player));
    }
  }
  const figures = [];
  for (const { player, table, moves, pages, searches } of runs) {
    table.leave();
    const { kb } = await coldLoad(port, `/t/${player.table}`, asBrowser(player));
    const [moveMs, pageMs, searchMs] = [moves, pages, searches].map(median);
    figures.push({ moveMs, pageMs, searchMs, searchPages: searchMs / pageMs, kb });
  }
  return figures;
}

async function search(port, player) {
  const path = `/api/tables/${player.table}/log?q=${NEEDLE}`;
  return (await request(port, path, { headers: asProgram(player) })).ms;
}

// A grey PNG with a pattern of its own.
function sketch(seed, side = 600) {
  const row = (y) => Buffer.from([0, ...range(side).map((x) => (x ^ y) + seed)]);
  const header = Buffer.from([0, 0, side >> 8, side, 0, 0, side >> 8, side, 8, 0, 0, 0, 0]);
  const pixels = deflateSync(Buffer.concat(range(side).map(row)));
  const chunks = [chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
}

function chunk(kind, data) {
  const body = Buffer.concat([Buffer.from(kind), data]);
  const [length, sum] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(data.length);
  sum.writeUInt32BE(crc32(body));
  return Buffer.concat([length, body, sum]);
}
