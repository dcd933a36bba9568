// An earlier commit, installed once however many parts compare with it.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "./scratch.js";

const INSTALL = fileURLToPath(new URL("../../scripts/install-commit", import.meta.url));
const installed = new Map();

// The command that runs its Python.
export function release(commit) {
  if (!installed.has(commit)) {
    const folder = join(scratch(), "release");
    execFileSync(INSTALL, [commit, folder], { stdio: ["ignore", 2, 2] });
    installed.set(commit, [join(folder, ".venv/bin/python")]);
  }
  return installed.get(commit);
}
