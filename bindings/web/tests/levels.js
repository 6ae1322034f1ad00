// The levels that the tests use.

import { readFileSync } from "node:fs";
import { inCheckout } from "./browser.js";

export const MARKUP = `</title></script><img src=x onerror="document.title='broken'"> & {{more}}`;

/** One box, two pushes from its goal. */
export const ROOM = ["#######", "#     #", "#@ $ .#", "#     #", "#######", ""].join("\n");

/** A one-box map with thousands of moves. */
export const LONG_MAP = inCheckout("fixtures/sokoban-forge/records/20x20.txt");

/** A solution comes at once, but the fewest moves cannot be proven. */
export const STOREHOUSE = readFileSync(
  inCheckout("fixtures/sokoban-solver/full-size/storehouse.xsb"),
  "utf8",
);

/** @param {number} count */
export function manyRooms(count) {
  const titles = Array.from({ length: count }, (_, index) =>
    index === 1 ? MARKUP : `Room ${index + 1}`,
  );
  return titles.map((title) => `${ROOM}Title: ${title}\n\nSolution\nurdRR\n\n`).join("");
}

/** Rooms that differ. Moves to the right win each. @param {number} count */
export function longerRooms(count) {
  return Array.from({ length: count }, (_, index) => {
    const rows = ROOM.split("\n", 5).map(
      (row) => row.slice(0, 4) + row[4].repeat(index) + row.slice(4),
    );
    return `${rows.join("\n")}\nTitle: Room ${index + 1}\n\n`;
  }).join("");
}

/** No solution is found in seconds. */
export const HARD = readFileSync(inCheckout("xtask/src/bench/limits/hard.xsb"), "utf8");
