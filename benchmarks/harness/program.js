// A server that the benchmark starts, watches through /proc and stops.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "./numbers.js";

const LONGEST_LIFE_MS = 300_000;
const MS_A_TICK = 10;
const running = new Set();

export class Program {
  abortSignal = "SIGKILL";
  #child;
  #deadline;
  #stopping = false;

  constructor(name, [file, ...args], options) {
    this.started = performance.now();
    // In a group of its own, so that a signal reaches both a profiler and what it wraps.
    const stdio = ["ignore", "ignore", "inherit"];
    this.#child = spawn(file, args, { stdio, detached: true, ...options });
    this.#child.on("spawn", () => running.add(this));
    this.#child.on("exit", (status, signal) => {
      running.delete(this);
      clearTimeout(this.#deadline);
      if (!this.#stopping) throw new Error(`${name} ended by itself (${signal ?? status}).`);
    });
    this.#deadline = setTimeout(() => {
      throw new Error(`${name} was still being measured after ${LONGEST_LIFE_MS / 1000} seconds.`);
    }, LONGEST_LIFE_MS);
    console.error(`  ${name} is process ${this.#child.pid}`);
  }

  // Waits until `ask` no longer fails.
  async ready(ask) {
    while (!(await ask().catch(() => false))) await sleep(10);
    this.startMs = performance.now() - this.started;
    return this;
  }

  get memoryMb() {
    const resident = (pid) => /VmRSS:\s+(\d+)/.exec(proc(pid, "status"))?.[1] ?? 0;
    return sum(family(this.#child.pid), resident) / 1024;
  }

  get cpuMs() {
    // Its own time, and that of its children who have ended, in the program and in the kernel.
    const ticks = (pid) => sum(proc(pid, "stat").split(") ")[1]?.split(" ").slice(11, 15) ?? []);
    return sum(family(this.#child.pid), ticks) * MS_A_TICK;
  }

  // As Ctrl+C would, so that a profiler has time to write what it saw.
  async stop() {
    this.#stopping = true;
    this.signal("SIGINT");
    await once(this.#child, "exit");
  }

  signal(name) {
    process.kill(-this.#child.pid, name);
  }
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function proc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return ""; // PostgreSQL's workers come and go
  }
}

function family(pid) {
  const children = proc(pid, `task/${pid}/children`).split(" ").filter(Boolean);
  return [pid, ...children.flatMap(family)];
}

process.prependListener("exit", () => {
  for (const program of running) program.signal(program.abortSignal);
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
