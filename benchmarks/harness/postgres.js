// A PostgreSQL of the benchmark's own, on loopback, which syncs every commit as it does by default.

import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, existsSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { freePort, Program } from "./program.js";
import { scratch } from "./scratch.js";

const DEBIAN = "/usr/lib/postgresql"; // which keeps the server's programs off the PATH
const NOBODY = 65534;

const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
const folders = [...versions.map((v) => join(DEBIAN, v, "bin")), ...process.env.PATH.split(":")];
const initdb = folders.map((folder) => join(folder, "initdb")).find(existsSync);
const program = (name) => join(dirname(realpathSync(initdb)), name);

export const postgresVersion =
  initdb && /[\d.]+/.exec(execFileSync(program("postgres"), ["--version"]))[0];

export async function startPostgres() {
  const [folder, port, password] = [scratch(), await freePort(), randomUUID()];
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { cwd: folder, ...user };
  const run = (name, ...args) => promisify(execFile)(program(name), args, options);

  writeFileSync(join(folder, "password"), password, { mode: 0o644 });
  const access = ["--username=facedown", "--pwfile=password", "--auth=scram-sha-256"];
  await run("initdb", "data", ...access, "--encoding=UTF8", "--no-locale", "--no-sync");
  const settings = [
    `--port=${port}`,
    "--listen_addresses=127.0.0.1",
    "--unix_socket_directories=",
    "--log_min_messages=panic",
  ];
  const server = new Program("PostgreSQL", [program("postgres"), "-Ddata", ...settings], options);
  server.abortSignal = "SIGQUIT"; // as quick as a kill, but it gives back its shared memory
  await server.ready(() => run("pg_isready", "--host=127.0.0.1", `--port=${port}`));
  const url = `postgresql://facedown:${password}@127.0.0.1:${port}/postgres`;
  return Object.assign(server, { url });
}
