// What Facedown aims for, and whether this run got there.

import { figure, table } from "./markdown.js";

const atLeast = (limit) => ({ words: `at least ${figure(limit)}`, met: (it) => it >= limit });
const atMost = (limit) => ({ words: `at most ${figure(limit)}`, met: (it) => it <= limit });
const over = (limit) => ({ words: `over ${figure(limit)}`, met: (it) => it > limit });
const under = (limit) => ({ words: `under ${figure(limit)}`, met: (it) => it < limit });

const cell = (row, column) => (results) => results.get(row, column);
const worst = (extreme, column) => (results) => extreme(...results.all(column));

// By part: what is measured, how to read it from that part's results, and its bound.
const TARGETS = {
  throughput: [
    ["Moves a second, JSON seats, times the peer in memory", cell("json", "rate/peer"), atLeast(1)],
    ["Browser seats, times the peer in memory", cell("browser", "rate/peer"), atLeast(0.5)],
    ["Bytes to a phone for a move", cell("browser", "bytes"), under(3000)],
    ["A move to five JSON seats on an idle server, ms", cell("json", "idleMs"), under(10)],
    ["A move to five browser seats on an idle server, ms", cell("browser", "idleMs"), under(10)],
  ],
  languages: [
    ["Moves a second in five languages, times English", cell("five", "rate/english"), atLeast(0.7)],
  ],
  crowd: [
    ["A crowd of JSON seats: times the peer's memory", cell("json", "memoryMb/peer"), atMost(1.2)],
    ["A crowd of JSON seats: median move, ms", cell("json", "medianMs"), under(10)],
    ["A crowd of pages: times the peer's memory", cell("browser", "memoryMb/peer"), atMost(1.2)],
    ["A crowd of pages: median move, ms", cell("browser", "medianMs"), under(10)],
  ],
  story: [
    ["A move at 10,000 moves, times one at 100", cell("long", "moveMs/short"), atMost(1.5)],
    ["A page load at 10,000 moves, times one at 100", cell("long", "pageMs/short"), atMost(1.5)],
    ["Opening 1,000 moves from disk, ms", cell("middle", "openMs"), under(30)],
    ["Opening 10,000 moves from disk, ms", cell("long", "openMs"), under(300)],
  ],
  campaign: [
    ["A move in a campaign, times one at a new table", cell("long", "moveMs/new"), atMost(1.2)],
    ["A search of a campaign, times its page load", cell("long", "searchPages"), under(10)],
    ["The first search since it was opened, the same", cell("long", "firstPages"), under(10)],
    ["A cold load of a campaign, before pictures, kB", cell("long", "kb"), under(60)],
  ],
  stalls: [
    ["A move beside a long table's worst, times an idle one", worst(Math.max, "times"), under(10)],
  ],
  startup: [
    ["A first start, times the earlier commit's", cell("now", "newMs/earlier"), under(2 / 3)],
    ["A later start, the same", cell("now", "againMs/earlier"), under(2 / 3)],
  ],
  stored: [
    [
      "Start-up with 100,000 tables, times that with none",
      cell("many", "startMs/none"),
      atMost(1.1),
    ],
    ["Idle memory, the same", cell("many", "memoryMb/none"), atMost(1.1)],
  ],
  alerts: [
    ["A move with 1,000 alerts stuck, times none", cell("others", "medianMs/none"), atMost(1.1)],
    ["The same, where all five get alerts", cell("own", "medianMs/none"), atMost(1.1)],
  ],
  voice: [
    [
      "A move with 20 tables waiting on a model, times none",
      cell("waiting", "medianMs/none"),
      atMost(1.1),
    ],
  ],
  simulation: [
    ["Simulated moves a second, times the earlier commit's", worst(Math.min, "times"), over(0.5)],
  ],
  pages: [["A cold load of the heaviest page, kB", worst(Math.max, "kb"), atMost(60)]],
  translations: [
    ["A translated page less its words, times English", worst(Math.max, "tagsKb/en"), atMost(1.01)],
  ],
};

export function judge(resultsByPart) {
  const rows = Object.entries(resultsByPart).flatMap(([part, results]) =>
    TARGETS[part].map(([what, read, bound]) => {
      const value = read(results);
      const verdict = bound.met(value) ? "met" : "**missed**";
      return [what, bound.words, figure(value), Number.isNaN(value) ? "not measured" : verdict];
    }),
  );
  return table(["", "Target", "Measured", ""], rows);
}
