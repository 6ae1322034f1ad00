// A search's result in plain words.

import { counted, grouped } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { countPushes } from "../../../crates/sokoban-solver/src/draw/page/replay.js";
import { sentence } from "./controls.js";

/** @import { Words } from "./controls.js" */
/** @import { LimitMet, Metrics, Objective, Report } from "./schema.js" */

/**
 * A search that is under way or was made in this visit, or else only a stored report.
 * @typedef {{ report?: Report, isRunning?: boolean, limit?: LimitMet | null, fault?: string }} Result
 */

/** What each objective counts first, and then second. @type {Record<Objective, [keyof Metrics, string, string?]>} */
const MEASURES = {
  pushes: ["pushes", "push"],
  moves: ["moves", "move"],
  "pushes-moves": ["pushes", "push", "moves"],
  "moves-pushes": ["moves", "move", "pushes"],
  none: ["pushes", "push"],
  "box-lines": ["box_lines", "box line", "moves"],
  "box-changes": ["box_changes", "box change", "moves"],
  "pushing-sessions": ["pushing_sessions", "pushing session", "moves"],
  "player-lines": ["player_lines", "player line", "moves"],
};
/** @type {Record<string, string | undefined>} */
const LIMITS = {
  interrupted: "Stopped",
  "out-of-time": "The time limit came first",
  "out-of-memory": "Memory ran out first",
};

/** @param {string} moves */
export const lengthOf = (moves) =>
  `${counted(countPushes(moves), "push")} and ${counted(moves.length, "move")}`;

/** Whether no solution with its opening is better. @param {Report} report */
export const isProven = (report) => (report.from ?? report).optimal === true;

/** Whether more search could add to it. @param {Report | undefined} report */
export const isOpen = (report) =>
  !report ||
  (report.status === "solved"
    ? !isProven(report) && report.objective !== "none"
    : report.status !== "unsolvable");

/** The best length and the bound, by the first measure. @param {Objective} objective @param {Report | undefined} report */
export function figuresOf(objective, report) {
  const [measure] = MEASURES[objective];
  const best = report?.[measure] ?? null;
  const least = report && isProven(report) ? best : ((report?.from ?? report)?.lower_bound ?? null);
  return { unit: measure.replace("_", " "), best, least };
}

/** @param {Result} result @returns {Words} */
export function wordsFor({ report, isRunning, limit, fault }) {
  const after = report?.from ? ` from move ${grouped(report.from.moves)}` : "";
  if (report?.status === "unsolvable") {
    const headline = after ? `There is no solution${after}` : "This level has no solution";
    return { tone: "bad", headline, detail: `That is proven: ${report.error}.` };
  }
  const length = report?.status === "solved" ? lengthIn(report) : "";
  const found = length && `The best so far${after} has ${length}.`;
  if (isRunning) {
    const headline = found ? "Solved. Looking for better…" : "Searching…";
    return { tone: "busy", headline, detail: found };
  }
  if (report && !isOpen(report)) {
    const [measure, , second] = MEASURES[report.objective];
    const fewer = `fewer ${measure.replace("_", " ")}`;
    const better = second ? `${fewer}, or as many and fewer ${second}` : fewer;
    const detail =
      report.objective === "none"
        ? "A shorter solution may exist."
        : `It is proven that no solution${after} has ${better}.`;
    return { tone: "good", headline: `Solved in ${length}`, detail };
  }
  if (fault) return { tone: "warn", headline: "The search failed", detail: sentence(fault) };
  const detail = found
    ? `${found} It is not proven that none is shorter.`
    : `No solution was found, but the ${after ? "position" : "level"} may still be solvable.`;
  const headline = LIMITS[limit ?? report?.status ?? ""] ?? "Solved, without a proof";
  return { tone: "warn", headline, detail };
}

/** @param {Report} report */
function lengthIn(report) {
  const [measure, noun] = MEASURES[report.objective];
  const other = ["pushes", "moves"].includes(measure) ? [] : [counted(report[measure] ?? 0, noun)];
  return [...other, lengthOf(report.solution ?? "")].join(", ");
}
