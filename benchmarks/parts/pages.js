// What a browser with an empty cache downloads for each kind of page. One round is enough.

import { posix } from "node:path";
import { gunzipSync } from "node:zlib";
import { JsonSeat } from "../contenders/json-seat.js";
import { sitDown } from "../contenders/stack.js";
import { storyLine } from "../contenders/story-line.js";
import { asBrowser, asProgram, gather, startFacedown } from "../harness/facedown.js";
import { post, request } from "../harness/http.js";
import { range } from "../harness/numbers.js";

const GAMES = ["stack", "adventure", "destiny"];
const ASSET = /<(?:link|script|img)\b[^>]* (?:href|src)="([^"]+)"|^import [^"]*"([^"]+)"/gm;

export const pages = {
  full: { lines: 100 },
  quick: { lines: 10 },
  title: ({ lines }) => `A cold load, compressed, after ${lines} lines of story`,
  columns: { kb: "With styles and scripts, kB", files: "Files" },

  async run({ size, python, record }) {
    const server = await startFacedown(python);
    const weigh = async (label, path, admission) => {
      const headers = admission ? asBrowser(admission) : { "accept-encoding": "gzip" };
      record(label, { label, ...(await coldLoad(server.port, path, headers)) });
    };
    await weigh("Home", "/");
    for (const game of GAMES) {
      const party = await tellStory(server.port, game, size.lines);
      const table = `/t/${party[0].table}`;
      await weigh(`${game}: invitation`, table);
      await weigh(`${game}: narrator's table`, table, party[0]);
      await weigh(`${game}: player's table`, table, party[1]);
      await weigh(`${game}: shared screen`, `${table}/screen`);
      await weigh(`${game}: earlier story`, `${table}/story`, party[1]);
      await weigh(`${game}: rules`, `/rules/${game}`);
      await weigh(`${game}: odds`, `/odds/${game}`);
    }
    await server.stop();
  },
};

// STACK is played. At the other games' tables, people only talk.
async function tellStory(port, game, lines) {
  const party = await gather(port, game);
  if (game === "stack") {
    const table = await sitDown(JsonSeat, party, port);
    await table.play(lines);
    table.leave();
    return party;
  }
  for (const line of range(lines)) {
    const speaker = party[line % party.length];
    const move = { type: "say", text: storyLine() };
    await post(port, `/api/tables/${speaker.table}/moves`, move, asProgram(speaker));
  }
  return party;
}

// Pictures are left out, since they come only as they are scrolled to.
export async function coldLoad(port, page, headers) {
  const paths = new Set([page]);
  let total = 0;
  // The set grows as each file names others.
  for (const path of paths) {
    const { bytes, headers: answer } = await request(port, path, { headers });
    total += bytes.length;
    const text = String(answer["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
    for (const [, linked, imported] of text.matchAll(ASSET)) {
      if (linked?.includes("/pictures/")) continue;
      paths.add(posix.resolve(posix.dirname(path), linked ?? imported));
    }
  }
  return { kb: total / 1000, files: paths.size };
}
