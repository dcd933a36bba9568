// boardgame.io's seats. They speak Socket.IO's framing directly, to cost what Facedown's seats do.

import { fileURLToPath } from "node:url";
import { request } from "../harness/http.js";
import { range } from "../harness/numbers.js";
import { freePort, Program } from "../harness/program.js";
import { scratch } from "../harness/scratch.js";
import { Seat } from "../harness/seat.js";
import { Table } from "../harness/table.js";
import { storyLine } from "./story-line.js";

const SERVER = fileURLToPath(new URL("peer-server.js", import.meta.url));
const SEATS = 5;
const [OPENED, PING, PONG, JOIN, EVENT] = ["0", "2", "3", "40/stack,", "42/stack,"];

class PeerSeat extends Seat {
  constructor(port, match, number) {
    super(port, "/socket.io/?EIO=4&transport=websocket");
    this.match = match;
    this.playerID = String(number);
  }

  greet() {} // the server speaks first

  read(text) {
    if (text.startsWith(EVENT)) {
      const [event, , body] = JSON.parse(text.slice(EVENT.length));
      return (event === "sync" ? body.state : body)._stateID;
    }
    if (text === PING) this.send(PONG);
    else if (text.startsWith(OPENED)) this.send(JOIN);
    else if (text.startsWith(JOIN)) this.#emit("sync", this.match, this.playerID, null, SEATS);
  }

  play(...args) {
    const action = { type: "MAKE_MOVE", payload: { type: "play", args, playerID: this.playerID } };
    this.#emit("update", action, this.version, this.match, this.playerID);
  }

  #emit(...event) {
    this.send(EVENT + JSON.stringify(event));
  }
}

function choose(seats) {
  const [turn, text] = [seats[0].version, storyLine()];
  const sheet = turn % (SEATS - 1);
  return () => seats[sheet + 1].play(sheet, turn % 5, text);
}

export async function startPeer(store) {
  const port = await freePort();
  const command = [process.execPath, SERVER, port, ...(store === "flatfile" ? [scratch()] : [])];
  const env = { ...process.env, NODE_ENV: "production" };
  const server = new Program("boardgame.io", command, { env });
  await server.ready(() => request(port, "/games"));

  async function open(number) {
    const seats = [];
    for (const seat of range(SEATS)) {
      seats.push(new PeerSeat(port, `table-${number}`, seat));
      await seats.at(-1).reach(0); // one at a time, since the first to come makes the match
    }
    return Table.seat(seats, choose);
  }
  return { programs: [server], open };
}
