// How long the npm package's slices of 8 ms take, over a second of search on each level of an XSB file.
//
//     npm run bench:slices -- LEVELS

import { readFileSync } from "node:fs";

const [SLICE_MILLISECONDS, MOST_SLICES] = [8, 125];

// The module's clock is CPU time here, so that other programs do not count.
performance.now = () => Object.values(process.cpuUsage()).reduce((sum, time) => sum + time) / 1000;

/** @type {typeof import("../../npm/index.js")} */
const { load } = await import(new URL("../../../target/npm/index.js", import.meta.url).href);
const sokoban = await load();
const times = [];
for (const [board] of readFileSync(process.argv[2], "utf8").matchAll(/(^ *#.*\r?\n)+/gm)) {
  // The first slice includes `start`.
  let before = performance.now();
  const search = sokoban.start({ board, optimize: "none" });
  for (let count = 0, finished = false; count < MOST_SLICES && !finished; count++) {
    ({ finished } = search.run(SLICE_MILLISECONDS));
    times.push(performance.now() - before);
    before = performance.now();
  }
}
const sorted = times.toSorted((a, b) => a - b);
const [median, percentile99, longest] = [0.5, 0.99, 1].map(
  (share) => sorted[Math.round(share * (sorted.length - 1))],
);
const overFrame = sorted.filter((time) => time > 1000 / 60).length;
console.table({ slices: sorted.length, median, percentile99, longest, overFrame });
