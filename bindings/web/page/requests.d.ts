// What the module in `../src` is asked, and what it answers.
//
// A board is XSB rows of one length joined by `|`, with `-` outside the walls. A cell is its index
// in reading order. Moves are LURD.

export type Objective = "pushes" | "moves" | "pushes-moves" | "moves-pushes" | "any";
export type Action = { step: string } | { walk: number } | { push: [number, number] };
export type Line = { board: string; moves: string };
export type Fault = { message: string; line: number | null };
export type Level = {
  title: string | null;
  credit: string | null;
  board: string;
  fault: Fault | null;
};
export type LevelSet = { id: string; title: string | null; credit: string | null; levels: Level[] };
export type Game = { moves: string; solves: boolean; position: number | null };
export type Question = { from: Line; objective: Objective; known: string[] };
export type Slice = {
  state: "running" | "finished" | "memory";
  /** The best so far, from the level's start. */
  solution: string | null;
  /** On what is left after the question's moves. */
  bound: number | null;
  /** Why there is no solution, and the cells that show it. */
  reason: string | null;
  cells: number[];
  nodes: number;
};
export type Bridges = { map: string; blocks: number; lower_bound: number; limit: string | null };

/** Each request's fields, and its answer. */
export interface Requests {
  /** Comes with a file. */
  decode: [{ encoding: string }, string];
  /** Likewise, and makes it the collection for `stored` and `sok`. A lone faulty level is refused. */
  open: [{ encoding: string }, LevelSet];
  stored: [{ index: number }, Game[]];
  sok: [{ games: Record<number, string[]> }, string];
  gif: [Line, Uint8Array<ArrayBuffer>];
  readMoves: [Line, Game];
  act: [{ board: string; action: Action }, string];
  deadSquares: [Line, number[]];
  isLost: [Line, boolean];
  losingMove: [Line, { winnableAfter: number | null; lostAfter: number | null }];
  start: [Question, null];
  run: [{ milliseconds: number; mebibytes: number }, Slice];
  check: [{ board: string }, { board: string } | { fault: string; cells: [number, number][] }];
  difficulty: [{ board: string }, number | null];
  forgeLevel: [{ style: string; side: number; boxes: number; seed: number }, string | null];
  checkMap: [
    { text: string },
    { board: string; width: number; height: number; solution: string | null },
  ];
  forgeMap: [{ side: number; seed: number; milliseconds: number }, string];
  readSkywars: [{ text: string }, string[]];
  skywars: [{ text: string }, Bridges];
}

export type Name = keyof Requests;
export type Fields<N extends Name> = Requests[N][0];
export type Answer<N extends Name> = Requests[N][1];
