// The command line.

import { parseArgs } from "node:util";
import { PYTHON } from "./facedown.js";

const FLAGS = {
  only: { type: "string", multiple: true, default: [] },
  rounds: { type: "string" },
  quick: { type: "boolean", default: false },
  python: { type: "string" },
  against: { type: "string" },
  help: { type: "boolean", default: false },
};

const usage = (parts, contenders) => `Usage: benchmarks/run [OPTIONS]

  --only NAMES      Parts or contenders, with commas between: --only throughput,json
                    Parts: ${parts.join(", ")}
                    Contenders: ${contenders.join(", ")}
  --rounds N        How many times to measure each thing. The default is 3, or 1 with --quick.
  --quick           Tiny sizes, to see that it all works. The figures mean little.
  --against COMMIT  Install that commit too, and compare start-up and simulations: --against 8303d89
  --python COMMAND  Start Facedown with this in place of .venv/bin/python, to profile it:
                    --python ".venv/bin/python -m cProfile -o server.prof"
                    --python "py-spy record -o server.svg -- .venv/bin/python"

Each server's process id is printed as it starts. Databases go in TMPDIR, or else /var/tmp.`;

export function readOptions(allParts) {
  const names = Object.keys(allParts);
  const contenders = [...new Set(names.flatMap((name) => allParts[name].contenders ?? []))];
  const refuse = (sentence) => {
    console.error(`${sentence}\n\n${usage(names, contenders)}`);
    process.exit(2);
  };

  let flags;
  try {
    flags = parseArgs({ options: FLAGS }).values;
  } catch (error) {
    refuse(error.message);
  }
  if (flags.help) {
    console.log(usage(names, contenders));
    process.exit(0);
  }
  const rounds = Number(flags.rounds ?? (flags.quick ? 1 : 3));
  if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number, 1 or more.");

  const only = flags.only.flatMap((list) => list.split(","));
  const unknown = only.find((name) => !names.includes(name) && !contenders.includes(name));
  if (unknown !== undefined) refuse(`There is no part or contender called “${unknown}”.`);
  const named = (all) => all.filter((name) => only.includes(name));
  const wanted = (name) => named(contenders).length === 0 || only.includes(name);
  const fits = (name) => allParts[name].contenders?.some(wanted) ?? named(contenders).length === 0;
  const parts = named(names).length > 0 ? named(names) : names.filter(fits);

  const python = flags.python?.trim().split(/\s+/) ?? [PYTHON];
  return { parts, wanted, rounds, quick: flags.quick, python, against: flags.against };
}
