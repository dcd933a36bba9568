// What the figures were measured on.

import { execFileSync } from "node:child_process";
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism, cpus, loadavg, release, totalmem } from "node:os";
import { join } from "node:path";
import { PYTHON } from "../harness/facedown.js";
import { median, range } from "../harness/numbers.js";
import { postgresVersion } from "../harness/postgres.js";
import { scratch } from "../harness/scratch.js";
import { figure } from "./markdown.js";

export function describeMachine(rounds, quick, python) {
  const peer = createRequire(import.meta.url)("boardgame.io/package.json");
  const software = [
    `Linux ${release()}`,
    python[0] === PYTHON
      ? execFileSync(PYTHON, ["--version"], { encoding: "utf8" }).trim()
      : `Python run as \`${python.join(" ")}\``,
    `Node.js ${process.versions.node}`,
    `boardgame.io ${peer.version}`,
    postgresVersion ? `PostgreSQL ${postgresVersion}` : "no PostgreSQL, so it is left out",
  ];
  return [
    "## The machine\n",
    `- ${availableParallelism()} cores of ${cpus()[0].model}, shared by the servers and the load.`,
    `- ${figure(totalmem() / 2 ** 30)} GB of memory. The disk syncs in ${figure(syncMs())} ms.`,
    `- ${software.join(", ")}.`,
    `- The load average beforehand was ${figure(loadavg()[0])}.`,
    `- Rounds: ${rounds}. Each figure is the median of its rounds, and ratios are of those medians.`,
    ...(quick ? ["- **A quick run, at tiny sizes: it says nothing about the targets.**"] : []),
  ].join("\n");
}

function syncMs() {
  const file = openSync(join(scratch(), "probe"), "w");
  const times = range(50).map(() => {
    const start = performance.now();
    writeSync(file, Buffer.alloc(4096));
    fsyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(times);
}
