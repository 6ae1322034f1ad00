// Made by `cargo xtask types` from the programs' schemas. Do not edit it.

/** A line of `analyze --format json`. It displays as `analyze` prints it. Cells are a row and a column, from 0. */
export interface AnalysisReport {
  /** The boxes or goals at fault. */
  cells: Array<[number, number]> | null;
  /** The floor from which a box can reach no goal. */
  dead_squares: Array<[number, number]> | null;
  /** How hard it is. */
  difficulty: number | null;
  /** The fault of an invalid level, or why one is unsolvable. */
  error: string | null;
  /** The file that the level is in. */
  file: string;
  /** The same for every copy of the level. */
  id: string | null;
  /** Boxes that need never move. */
  idle_boxes: Array<[number, number]> | null;
  /** Its place there, from 1. */
  level: number;
  /** The limit that cut the analysis short. */
  limit: LimitMet | null;
  /** Whether those are proven the fewest. */
  optimal: boolean | null;
  /** The fewest pushes found. */
  pushes: number | null;
  /** Why it is unsolvable, in a fixed word. */
  reason: string | null;
  /** Null if the level is invalid, or a limit came first. */
  solvable: boolean | null;
  /** Its title. */
  title: string | null;
  /** Floor that can be walled without changing the fewest pushes. */
  unused_floor: Array<[number, number]> | null;
}

/** The best that is known of a level. */
export interface Bests {
  /** The solution with the fewest moves. */
  by_moves: Metrics | null;
  /** The solution with the fewest pushes. */
  by_pushes: Metrics | null;
  /** The objectives whose best solution is proven. */
  proven: Array<Objective>;
  /** Whether it is proven to have no solution. */
  unsolvable: boolean;
}

/** A level in a request. */
export type Board = string | Array<string>;

/** A level that a run changed: a line of `solve --in-place --format json`. */
export interface Change {
  /** The result for the second objective. */
  also: Report | null;
  /** The solution that was given to be improved. */
  before: Metrics | null;
  /** Ties the result to this exact board. */
  board_hash: string | null;
  /** The solution's box changes. */
  box_changes: number | null;
  /** The solution's box lines. */
  box_lines: number | null;
  /** The boxes or goals at fault, as row and column from 0. */
  cells: Array<[number, number]> | null;
  /** The path of its certificate. */
  certificate: string | null;
  /** What that proves, as `sokoban-check` prints it. It may be less than the result. */
  certified: string | null;
  /** For a search that found no answer, LURD to the most promising position that it reached. */
  closest: string | null;
  /** The fault of an invalid level, or why one is unsolvable. */
  error: string | null;
  /** The file that the level is in. */
  file: string;
  /** The moves that the search went on from, and what holds only after them. */
  from: Continuation | null;
  /** The same for every copy of the level. */
  id: string | null;
  /** Its place there, from 1. In a stored result, 0 says that the file no longer has this board. */
  level: number;
  /** The limit that ended the search. */
  limit: LimitMet | null;
  /** No solution from the start has fewer of what the objective counts first. */
  lower_bound: number | null;
  /** The solution's moves. */
  moves: number | null;
  /** What is known now. */
  new: Bests;
  /** The work done. */
  nodes: number;
  /** What was to be fewest. */
  objective: Objective;
  /** What was known before the run. */
  old: Bests;
  /** Whether it is proven that no solution from the start is better. */
  optimal: boolean | null;
  /** How many goals at the start of the packing order have their boxes there. */
  packed: number | null;
  /** The goals in the order in which it meant to fill them, as row and column from 0. */
  packing_order: Array<[number, number]> | null;
  /** The solution's player lines. */
  player_lines: number | null;
  /** The solution's pushes. */
  pushes: number | null;
  /** The solution's pushing sessions. */
  pushing_sessions: number | null;
  /** Why it is unsolvable, in a fixed word. */
  reason: string | null;
  /** The time taken. */
  seconds: number;
  /** The seed of the search. */
  seed: number;
  /** Set if the search ran short of memory. */
  short_of_memory: Shortage | null;
  /** The best solution in LURD, with pushes in capitals. */
  solution: string | null;
  /** What each strategy did, if that was asked for. */
  stats: Array<StrategyStatistics> | null;
  /** How the search ended. */
  status: Status;
  /** Its title. */
  title: string | null;
  /** If the search was for a position other than the goals, the rows of the level that has those cells as its goals. All claims are then about that level. */
  to: Array<string> | null;
  /** The release that made the claims. */
  version: string | null;
}

/** The moves that a search went on from, and what holds only after them. */
export interface Continuation {
  /** The first move after which there is proven to be none. */
  lost_after: number | null;
  /** The lower bound for those solutions, these moves included. */
  lower_bound: number | null;
  /** The moves. */
  lurd: string;
  /** How many there are. */
  moves: number;
  /** Whether it is proven that no solution that starts with them is better. */
  optimal: boolean | null;
  /** For a lost position, the last move after which a solution was found; 0 is the start. */
  winnable_after: number | null;
}

/** A line of `info --format json`. It displays as a row of `info`. */
export interface LevelInfo {
  /** Its own credit, or else its file's. */
  author: string | null;
  /** The board's boxes. */
  boxes: number | null;
  /** Why it is not a valid level. */
  error: string | null;
  /** The file that it is in. */
  file: string;
  /** The board's rows. */
  height: number | null;
  /** The same for every copy of the level. */
  id: string | null;
  /** Its place in its file, from 1. */
  level: number;
  /** All blocks of moves, with the saved games among them. */
  solutions: number;
  /** Its title. */
  title: string | null;
  /** The board's columns. */
  width: number | null;
}

/** A level of a set, with its solution. */
export interface LevelReport {
  /** The number of the attempt that made it, from 0. */
  attempt: number;
  /** XSB rows. */
  board: Array<string>;
  /** Of the solution. */
  box_changes: number;
  /** Of the solution. */
  box_lines: number;
  /** That of the solver's `analyze`. */
  difficulty: number;
  /** The same however the level is turned, and in every release. */
  id: string;
  /** Of the solution, pushes included. */
  moves: number;
  /** Whether it is proven that no solution with as many pushes has fewer moves. */
  moves_optimal: boolean;
  /** Whether no solution has fewer pushes. */
  optimal: boolean;
  /** Of the solution. */
  pushes: number;
  /** The given room that it fills, from 1. */
  room: number | null;
  /** The request that made its set, as JSON, with fingerprints for the rooms and the ids left out. */
  settings: string;
  /** In LURD. */
  solution: string;
  /** Of the forge that made it. */
  version: string;
}

/** The settings of a set, as a user gives them. Each is a flag of `sokoban-forge levels`. */
export interface LevelsRequest {
  /** The least and the most boxes. By default those of the style. */
  boxes?: [number, number] | null;
  /** How many levels. By default one for each `room`, or else they have no end. */
  count?: number | null;
  /** A progression from a first lesson to hard. */
  curve?: boolean;
  /** The ids of levels to leave out. */
  exclude?: Array<string>;
  /** Hard for solvers. */
  hardest?: boolean;
  /** The most. */
  max_moves?: number | null;
  /** The most that they may be. */
  max_pushes?: number | null;
  /** The least moves of a level's solution. */
  min_moves?: number | null;
  /** The least that a level's fewest pushes may be. */
  min_pushes?: number | null;
  /** No box starts on a goal. */
  off_goals?: boolean;
  /** The text of rooms to fill in turn: `#` is wall, a space floor and `?` the forge's choice, and goals, boxes and the player stay. A finished level keeps only its walls and goals. */
  room?: string | null;
  /** Another seed gives another set. */
  seed?: number;
  /** Width and height, border included. By default one that suits the style and the boxes. */
  size?: [number, number] | null;
  /** In order of difficulty. */
  sort?: boolean;
  /** Only the levels of this part of a data set. */
  split?: Split | null;
  /** By default tight, or compact in a `room`, or a warehouse with `hardest`. */
  style?: Style | null;
  /** The effort for one level. */
  tries?: number | null;
}

/** What ended some work before it was done. */
export type LimitMet = "out-of-time" | "out-of-memory" | "out-of-nodes" | "interrupted";

/** The longest level found for its boxes and floor. */
export interface LongLevelReport {
  /** XSB rows. */
  board: Array<string>;
  /** Of the level. */
  boxes: number;
  /** The cells inside its walls. */
  floor: number;
  /** The same however the level is turned, and in every release. */
  id: string;
  /** The fewest that solve it. */
  moves: number;
  /** Of the solution, which need not be the fewest. */
  pushes: number;
  /** One with the fewest moves, in LURD. */
  solution: string;
  /** Of the forge that wrote it. */
  version: string;
}

/** What the contest says of a one-box map. */
export interface MapReport {
  /** Why it fails. */
  error: string | null;
  /** Its rows in the contest's letters, unless the input was no map. */
  map: Array<string> | null;
  /** Whether it has the size and reaches the mark. */
  passes: boolean;
  /** Of the solution. */
  pushes: number | null;
  /** One with the fewest steps, in LURD. */
  solution: string | null;
  /** The fewest that solve it. */
  steps: number | null;
}

/** A search for the one-box map whose shortest solution is longest. */
export interface MapRequest {
  /** A map to edit, in any format. The result is never shorter. */
  from?: string | null;
  /** Another seed gives another map. */
  seed?: number;
  /** Width and height. By default that of `from`, or else the contest's. */
  size?: [number, number] | null;
  /** The work allowed, which is the nodes of the search's budget. */
  tries?: number | null;
}

/** The six measures of a solution, as JSoko defines them. */
export interface Metrics {
  /** Pushes of another box than the last one pushed. The first push counts. */
  box_changes: number;
  /** Unbroken runs of pushes in one direction. */
  box_lines: number;
  /** Every step, pushes included. */
  moves: number;
  /** Runs of steps in one direction, pushing or not. */
  player_lines: number;
  /** Steps that move a box. */
  pushes: number;
  /** Unbroken runs of pushes. */
  pushing_sessions: number;
}

/** What makes one solution better than another. */
export type Objective = "pushes" | "moves" | "pushes-moves" | "moves-pushes" | "none" | "box-lines" | "box-changes" | "pushing-sessions" | "player-lines";

/** Blocks that join all the players. It displays as a line on their number and its proof. */
export interface Placement {
  /** How many are placed. */
  blocks: number;
  /** What came before the proof. */
  limit: LimitMet | null;
  /** It is proven that fewer than this cannot do. */
  lower_bound: number;
  /** The map's rows with `+` on each new block, if they were asked for. */
  map: string | null;
  /** Whether it is proven that fewer cannot do. */
  optimal: boolean;
  /** Their rows and columns, from 0, in reading order. */
  placed: Array<[number, number]>;
}

/** A line of `verify --format json`. It displays as `verify` prints it. */
export interface ReplayReport {
  /** Its box changes. */
  box_changes: number | null;
  /** Its box lines. */
  box_lines: number | null;
  /** What is wrong. */
  error: string | null;
  /** The file that the level is in. */
  file: string;
  /** The level's place in its file, from 1. */
  level: number;
  /** A valid solution's moves. */
  moves: number | null;
  /** Its player lines. */
  player_lines: number | null;
  /** Its pushes. */
  pushes: number | null;
  /** Its pushing sessions. */
  pushing_sessions: number | null;
  /** Null if the board or the moves cannot be read. */
  status: ReplayStatus | null;
  /** The illegal step, from 1. */
  step: number | null;
  /** The level's title. */
  title: string | null;
  /** In a lenient replay, how many steps were blocked. */
  wasted: number | null;
  /** The move that had won, if later ones undo that or are illegal. */
  won_at: number | null;
}

/** Whether some moves solve their level. */
export type ReplayStatus = "valid" | "unfinished" | "incomplete" | "illegal";

/** The result of a search: a line of `solve --format json`. */
export interface Report {
  /** The result for the second objective. */
  also: Report | null;
  /** The solution that was given to be improved. */
  before: Metrics | null;
  /** Ties the result to this exact board. */
  board_hash: string | null;
  /** The solution's box changes. */
  box_changes: number | null;
  /** The solution's box lines. */
  box_lines: number | null;
  /** The boxes or goals at fault, as row and column from 0. */
  cells: Array<[number, number]> | null;
  /** The path of its certificate. */
  certificate: string | null;
  /** What that proves, as `sokoban-check` prints it. It may be less than the result. */
  certified: string | null;
  /** For a search that found no answer, LURD to the most promising position that it reached. */
  closest: string | null;
  /** The fault of an invalid level, or why one is unsolvable. */
  error: string | null;
  /** The file that the level is in. */
  file: string;
  /** The moves that the search went on from, and what holds only after them. */
  from: Continuation | null;
  /** The same for every copy of the level. */
  id: string | null;
  /** Its place there, from 1. In a stored result, 0 says that the file no longer has this board. */
  level: number;
  /** The limit that ended the search. */
  limit: LimitMet | null;
  /** No solution from the start has fewer of what the objective counts first. */
  lower_bound: number | null;
  /** The solution's moves. */
  moves: number | null;
  /** The work done. */
  nodes: number;
  /** What was to be fewest. */
  objective: Objective;
  /** Whether it is proven that no solution from the start is better. */
  optimal: boolean | null;
  /** How many goals at the start of the packing order have their boxes there. */
  packed: number | null;
  /** The goals in the order in which it meant to fill them, as row and column from 0. */
  packing_order: Array<[number, number]> | null;
  /** The solution's player lines. */
  player_lines: number | null;
  /** The solution's pushes. */
  pushes: number | null;
  /** The solution's pushing sessions. */
  pushing_sessions: number | null;
  /** Why it is unsolvable, in a fixed word. */
  reason: string | null;
  /** The time taken. */
  seconds: number;
  /** The seed of the search. */
  seed: number;
  /** Set if the search ran short of memory. */
  short_of_memory: Shortage | null;
  /** The best solution in LURD, with pushes in capitals. */
  solution: string | null;
  /** What each strategy did, if that was asked for. */
  stats: Array<StrategyStatistics> | null;
  /** How the search ended. */
  status: Status;
  /** Its title. */
  title: string | null;
  /** If the search was for a position other than the goals, the rows of the level that has those cells as its goals. All claims are then about that level. */
  to: Array<string> | null;
  /** The release that made the claims. */
  version: string | null;
}

/** What to search. All but the board may be left to the defaults. */
export interface Request {
  /** A second objective, whose best solution is kept too. */
  also?: Objective | null;
  /** One level. */
  board: Board;
  /** LURD to go on from, which the solution starts with. Moves in reverse mode end it instead. */
  moves?: string | null;
  /** The work for the search. */
  node_limit?: number | null;
  /** What to have fewest of. */
  optimize?: Objective | null;
  /** Settles the random choices. */
  seed?: number | null;
  /** Solutions in LURD, to be improved. Unless there are none, one must be valid. */
  solutions?: Array<string> | null;
  /** Whether the report is to say what each strategy did. */
  stats?: boolean | null;
  /** Whether a little work goes to the measures that the objective leaves open. */
  tidy?: boolean | null;
  /** The time for the search. */
  time_limit?: Time | null;
  /** A position to reach, in place of the goals. */
  to?: Board | null;
}

/** What a search did without, for lack of memory. */
export interface Shortage {
  /** The names of the strategies that it dropped. */
  dropped: Array<string>;
  /** The memory that the search had. */
  mebibytes: number;
}

/** What is asked about a map. */
export interface SkywarsRequest {
  /** Whether the answer holds the map with the new blocks on it. */
  show?: boolean;
}

/** One of three parts of all levels. The rule is the same in every release. */
export type Split = "train" | "validation" | "test";

/** How a search ended. */
export type Status = "solved" | "unsolvable" | "out-of-time" | "out-of-memory" | "out-of-nodes" | "interrupted" | "invalid";

/** What one of the searches that take turns on a level has done. Their names may change in any release. */
export interface StrategyStatistics {
  /** What it last raised it to, unless it proved that there is no solution. */
  bound: number | null;
  /** How often it raised the lower bound. */
  bound_rises: number;
  /** Whether it was dropped for want of memory. */
  dropped: boolean;
  /** The family of level that its share was chosen for: `tiny`, `crowded`, `packed` or `other`. */
  family: string;
  /** The strategy, such as `fess` or `optimizer`. */
  name: string;
  /** The positions that it searched. */
  nodes: number;
  /** The most memory that its own tables held, or asked for. */
  peak_bytes: number;
  /** The work of each restart that has ended. */
  restarts: Array<number>;
  /** The last of those, by the objective's first measure. */
  shortest: number | null;
  /** How many of its solutions were the best when it found them. */
  solutions: number;
  /** Whether it ended the search or, while none has, found the best solution. */
  won: boolean;
  /** Its work, in units that stand for time and are the same on every machine. */
  work: number;
}

/** A kind of level. All but `Tight` fill their size, have a wall one cell thick and no floor that plays no part, and start the player in the open. */
export type Style = "tight" | "compact" | "warehouse" | "symmetric";

/** A time in a request. */
export type Time = number | string;
