// What the module in `../src` is asked, and what it answers.

import type {
  AnalysisReport,
  LevelReport,
  LevelsRequest,
  MapReport,
  MapRequest,
  Metrics,
  Objective,
  Placement,
  Report,
  Request,
} from "./schema.js";

/** The next push of a solution. */
export interface Hint {
  /** The walk to the box and the push, in LURD. */
  moves: string;
  /** Where the box stands before it, as row and column from 0. */
  box: [number, number];
}

/** How a search stands. */
export interface Progress {
  /** Whether it has its answer, or has met one of its own limits. */
  finished: boolean;
  report: Report;
  /** Null if no solution is known, or the level is won. */
  hint: Hint | null;
}

export interface ForgedLevels {
  levels: LevelReport[];
  /** If there are fewer than were asked for: why, and what to relax. */
  advice: string | null;
}

export type Timed<R> = R & Pick<Request, "time_limit">;

/** The requests of the npm package and the C library: each one's fields, and its answer. */
interface LibraryRequests {
  limitMemory: [{ mebibytes: number }, null];
  solve: [Request, Report];
  hint: [Request, Progress];
  start: [Request, null];
  run: [{ milliseconds: number }, Progress];
  analyze: [Request, AnalysisReport];
  forgeLevels: [Timed<LevelsRequest>, ForgedLevels];
  forgeMap: [Timed<MapRequest>, MapReport];
}

// The rest is the page's own. A board is XSB rows of one length joined by `|`, with `-` outside the
// walls. A cell is its index in reading order. A record is SOK text of one board.

export type Action = { step: string } | { walk: number } | { push: [number, number] };
export type Line = { board: string; moves: string };
export type Fault = { message: string; line: number | null };
export type Level = {
  title: string | null;
  credit: string | null;
  board: string;
  fault: Fault | null;
};
export type LevelSet = {
  id: string;
  title: string | null;
  credit: string | null;
  /** The encoding, if it had to be guessed. */
  guess: string | null;
  levels: Level[];
};
export type Game = { moves: string; solves: boolean; position: number | null };
export type Known = {
  /** The solutions come last, from the best. */
  games: (Game & { isPlayed: boolean })[];
  inProgress: Game | null;
  results: Report[];
};
export type Change = { played: string } | { solution: string } | { result: Report };
export type Stored = { index: number; records: string[]; objective?: Objective };
export type Credits = { title?: string | null; author?: string | null };
export type Entry = {
  source: number | ({ board: string } & Credits);
  records: string[];
  current?: string;
};

interface PageRequests {
  /** Comes with a file. */
  decode: [null, string];
  /** Likewise, in this encoding. It becomes the open collection, unless it is one faulty level. */
  open: [string, LevelSet];
  sok: [Entry[], string];
  keep: [{ board: string; records: string[]; change: Change; replaces?: string }, string];
  known: [Stored, Known];
  card: [Stored, { mark: "Won" | "Started" | "Solved" | null; best: Metrics | null }];
  combine: [Report[], Report];
  migrate: [{ board: string }, string];
  gif: [Line, Uint8Array<ArrayBuffer>];
  isMoves: [string, boolean];
  readMoves: [Line, Game];
  act: [{ board: string; action: Action }, string];
  deadSquares: [string, number[]];
  check: [string, { board: string } | { fault: string; cells: [number, number][] }];
  difficulty: [string, number | null];
  checkMap: [string, { board: string; report: MapReport }];
  readSkywars: [string, string[]];
  skywars: [string, Placement];
}

type Requests = LibraryRequests & PageRequests;
export type Name = keyof Requests;
export type Fields<N extends Name> = Requests[N][0];
export type Answer<N extends Name> = Requests[N][1];
