import type { ForgedLevels, Progress, Timed } from "./requests.js";
import type {
  AnalysisReport,
  LevelsRequest,
  MapReport,
  MapRequest,
  Report,
  Request,
} from "./schema.js";

export type { ForgedLevels, Hint, Progress } from "./requests.js";
export type * from "./schema.js";

/** Makes a solver of its own, whose searches hold at most so much memory: by default 256 MiB. */
export function load(options?: { mebibytes?: number }): Promise<Sokoban>;

/** A request with a bad board or field is answered with a report that has an `error`. */
export interface Sokoban {
  /** Searches until the answer is proven or a limit comes, as `sokoban-solver serve` does. */
  solve(request: Request): Report;
  /** Likewise, and gives the next push after the request's `moves`. Hints never go in circles. */
  hint(request: Request): Progress;
  /** The same search, to be run in slices. It ends any earlier one. */
  start(request: Request): Search;
  /** Dead squares, unused floor, idle boxes and difficulty, after the request's `moves`. */
  analyze(request: Request): AnalysisReport;
  /** Makes `count` levels: by default one, or one a room. It throws if the settings contradict each other. */
  forgeLevels(request?: Timed<LevelsRequest>): ForgedLevels;
  /** Makes a one-box map with a long solution. */
  forgeMap(request?: Timed<MapRequest>): MapReport;
}

export interface Search {
  /** Goes on for about this long. Only these slices count towards the request's `time_limit`. */
  run(milliseconds: number): Progress;
}
