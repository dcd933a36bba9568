// Plays STACK for ever, one contest after another, from nothing but what each seat is offered.

import { pick } from "../harness/numbers.js";
import { Table } from "../harness/table.js";
import { storyLine } from "./story-line.js";

const CHANCE_OF_HELP = 1 / 3;

// Connects a party as seats of this kind, dealt out among the ports.
export function sitDown(Kind, party, ...ports) {
  const seats = party.map((admission, n) => new Kind(ports[n % ports.length], admission));
  return Table.seat(seats, choose);
}

function choose(seats) {
  const [gm, ...players] = seats;
  const help = Math.random() < CHANCE_OF_HELP ? ["help"] : [];
  const answer = first(players, ["place", "act", "resist", "accept", ...help, "settle"]);
  const send =
    answer ?? first([gm], ["deal_in"]) ?? first([gm], [pick(["call_action", "call_resist"])]);
  if (!send) throw new Error("No seat was offered a way to go on with the game.");
  return send;
}

// One of the moves of the first type that any of these seats is offered.
function first(seats, types) {
  for (const type of types) {
    const able = seats.filter((seat) => seat.offered(type).length > 0);
    if (able.length > 0) {
      const seat = pick(able);
      const move = seat.complete(pick(seat.offered(type)), type.startsWith("call") && storyLine());
      return () => seat.make(move);
    }
  }
}
