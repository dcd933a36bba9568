// About eighty characters of story, different each time.

import { pick } from "../harness/numbers.js";

const LENGTH = 80;
const WORDS =
  `the a and under across behind while before rope bridge lantern sheriff harbour stranger
  ledger thunder cellar wagon signal tower river whispers snaps leaps hides follows burns creaks
  waits rusty silent crooked distant frozen hollow sudden golden narrow`.split(/\s+/);

export function storyLine() {
  let line = "Then";
  while (line.length < LENGTH - 4) line += ` ${pick(WORDS)}`;
  return `${line}.`;
}
