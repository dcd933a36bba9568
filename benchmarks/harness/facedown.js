// `facedown serve` as it comes, but with no rate limits, since all the load has one address.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { post, request } from "./http.js";
import { freePort, Program } from "./program.js";
import { scratch } from "./scratch.js";

export const PYTHON = fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));
const FRIENDS = ["Bram", "Cleo", "Dev", "Elif"];

export const newDatabase = () => join(scratch(), "facedown.sqlite");

export async function startFacedown(
  python,
  database = newDatabase(),
  firstPath = "/healthz",
  settings = {},
) {
  const port = await freePort();
  const others = Object.entries(process.env).filter(([name]) => !name.startsWith("FACEDOWN_"));
  const env = {
    ...Object.fromEntries(others),
    FACEDOWN_PORT: port,
    FACEDOWN_DATABASE: database,
    FACEDOWN_PACKS: scratch(),
    FACEDOWN_RATE_LIMITS: "off",
    ...settings,
  };
  const server = new Program("Facedown", [...python, "-m", "facedown", "serve"], { env });
  return Object.assign(await server.ready(() => request(port, firstPath)), { port });
}

// Opens a table of five, and returns each seat's admission. The first is the narrator's.
export async function gather(port, game = "stack") {
  const host = await post(port, "/api/tables", { game, name: "Asha" });
  const party = [host];
  for (const name of FRIENDS) {
    party.push(await post(port, `/api/tables/${host.table}/seats`, { name }));
  }
  return party;
}

export const asBrowser = ({ table, token, language = "en" }) => ({
  cookie: `facedown-${table}=${token}`,
  "accept-language": language,
  "accept-encoding": "gzip",
});

export const asProgram = ({ token }) => ({ authorization: `Bearer ${token}` });
