// Runs the parts that were asked for. The report goes to standard output, and progress to errors.

import { readOptions } from "./harness/options.js";
import { alerts } from "./parts/alerts.js";
import { campaign } from "./parts/campaign.js";
import { crowd } from "./parts/crowd.js";
import { languages, translations } from "./parts/languages.js";
import { pages } from "./parts/pages.js";
import { simulation } from "./parts/simulation.js";
import { stalls } from "./parts/stalls.js";
import { startup } from "./parts/startup.js";
import { stored } from "./parts/stored.js";
import { story } from "./parts/story.js";
import { throughput } from "./parts/throughput.js";
import { voice } from "./parts/voice.js";
import { describeMachine } from "./report/machine.js";
import { Results } from "./report/results.js";
import { judge } from "./report/targets.js";

const PARTS = {
  throughput,
  languages,
  crowd,
  story,
  campaign,
  stalls,
  startup,
  stored,
  alerts,
  voice,
  simulation,
  pages,
  translations,
};

const { parts, wanted, quick, rounds, python, against } = readOptions(PARTS);
const results = {};
console.log(describeMachine(rounds, quick, python));
for (const name of parts) {
  const part = PARTS[name];
  const size = quick ? part.quick : part.full;
  const contenders = part.contenders?.filter(wanted);
  const record = (row, figures) => results[name].add(row, figures);
  results[name] = new Results(name);
  await part.run({ size, rounds, python, against, contenders, record });
  console.log(`\n## ${part.title(size)}\n\n${results[name].table(part.columns)}`);
}
console.log(`\n## Targets\n\n${judge(results)}`);
console.error(`That took ${Math.round(process.uptime())} seconds.`);
