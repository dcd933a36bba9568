// Folders for databases, which go when the run ends.

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";

// Not /tmp, which is often in memory, where saving a move would cost nothing.
const DISK = process.env.TMPDIR ?? "/var/tmp";
const made = [];

export function scratch() {
  made.push(mkdtempSync(join(DISK, "facedown-benchmark-")));
  return made.at(-1);
}

process.on("exit", () => {
  for (const folder of made) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
