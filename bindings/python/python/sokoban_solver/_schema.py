"""Made by `cargo xtask types` from the programs' schemas. Do not edit it."""

# fmt: off
# ruff: noqa
from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

@dataclass(frozen=True, kw_only=True)
class AnalysisReport:
    "A line of `analyze --format json`. It displays as `analyze` prints it. Cells are a row and a\ncolumn, from 0."
    file: str
    "The file that the level is in."
    level: int
    "Its place there, from 1."
    title: str | None = None
    "Its title."
    id: str | None = None
    "The same for every copy of the level."
    solvable: bool | None = None
    "Null if the level is invalid, or a limit came first."
    reason: str | None = None
    "Why it is unsolvable, in a fixed word."
    cells: list[tuple[int, int]] | None = None
    "The boxes or goals at fault."
    dead_squares: list[tuple[int, int]] | None = None
    "The floor from which a box can reach no goal."
    unused_floor: list[tuple[int, int]] | None = None
    "Floor that can be walled without changing the fewest pushes."
    idle_boxes: list[tuple[int, int]] | None = None
    "Boxes that need never move."
    difficulty: int | None = None
    "How hard it is."
    pushes: int | None = None
    "The fewest pushes found."
    optimal: bool | None = None
    "Whether those are proven the fewest."
    limit: LimitMet | None = None
    "The limit that cut the analysis short."
    error: str | None = None
    "The fault of an invalid level, or why one is unsolvable."

@dataclass(frozen=True, kw_only=True)
class Bests:
    "The best that is known of a level."
    by_moves: Metrics | None = None
    "The solution with the fewest moves."
    by_pushes: Metrics | None = None
    "The solution with the fewest pushes."
    proven: list[Objective]
    "The objectives whose best solution is proven."
    unsolvable: bool
    "Whether it is proven to have no solution."

Board: TypeAlias = str | list[str]

@dataclass(frozen=True, kw_only=True)
class Change:
    "A level that a run changed: a line of `solve --in-place --format json`."
    file: str
    "The file that the level is in."
    level: int
    "Its place there, from 1. In a stored result, 0 says that the file no longer has this board."
    title: str | None = None
    "Its title."
    status: Status
    "How the search ended."
    solution: str | None = None
    "The best solution in LURD, with pushes in capitals."
    pushes: int | None = None
    "The solution's pushes."
    moves: int | None = None
    "The solution's moves."
    optimal: bool | None = None
    "Whether it is proven that no solution from the start is better."
    lower_bound: int | None = None
    "No solution from the start has fewer of what the objective counts first."
    nodes: int
    "The work done."
    seconds: float
    "The time taken."
    error: str | None = None
    "The fault of an invalid level, or why one is unsolvable."
    objective: Objective
    "What was to be fewest."
    id: str | None = None
    "The same for every copy of the level."
    board_hash: str | None = None
    "Ties the result to this exact board."
    box_lines: int | None = None
    "The solution's box lines."
    box_changes: int | None = None
    "The solution's box changes."
    pushing_sessions: int | None = None
    "The solution's pushing sessions."
    player_lines: int | None = None
    "The solution's player lines."
    before: Metrics | None = None
    "The solution that was given to be improved."
    from_: Continuation | None = None
    "The moves that the search went on from, and what holds only after them."
    reason: str | None = None
    "Why it is unsolvable, in a fixed word."
    cells: list[tuple[int, int]] | None = None
    "The boxes or goals at fault, as row and column from 0."
    also: Report | None = None
    "The result for the second objective."
    version: str | None = None
    "The release that made the claims."
    seed: int
    "The seed of the search."
    limit: LimitMet | None = None
    "The limit that ended the search."
    short_of_memory: Shortage | None = None
    "Set if the search ran short of memory."
    to: list[str] | None = None
    "If the search was for a position other than the goals, the rows of the level that has those\ncells as its goals. All claims are then about that level."
    closest: str | None = None
    "For a search that found no answer, LURD to the most promising position that it reached."
    packed: int | None = None
    "How many goals at the start of the packing order have their boxes there."
    packing_order: list[tuple[int, int]] | None = None
    "The goals in the order in which it meant to fill them, as row and column from 0."
    stats: list[StrategyStatistics] | None = None
    "What each strategy did, if that was asked for."
    certificate: str | None = None
    "The path of its certificate."
    certified: str | None = None
    "What that proves, as `sokoban-check` prints it. It may be less than the result."
    old: Bests
    "What was known before the run."
    new: Bests
    "What is known now."

@dataclass(frozen=True, kw_only=True)
class Continuation:
    "The moves that a search went on from, and what holds only after them."
    moves: int
    "How many there are."
    lurd: str
    "The moves."
    optimal: bool | None = None
    "Whether it is proven that no solution that starts with them is better."
    lower_bound: int | None = None
    "The lower bound for those solutions, these moves included."
    winnable_after: int | None = None
    "For a lost position, the last move after which a solution was found; 0 is the start."
    lost_after: int | None = None
    "The first move after which there is proven to be none."

@dataclass(frozen=True, kw_only=True)
class LevelInfo:
    "A line of `info --format json`. It displays as a row of `info`."
    level: int
    "Its place in its file, from 1."
    title: str | None = None
    "Its title."
    author: str | None = None
    "Its own credit, or else its file's."
    width: int | None = None
    "The board's columns."
    height: int | None = None
    "The board's rows."
    boxes: int | None = None
    "The board's boxes."
    solutions: int
    "All blocks of moves, with the saved games among them."
    error: str | None = None
    "Why it is not a valid level."
    file: str
    "The file that it is in."
    id: str | None = None
    "The same for every copy of the level."

@dataclass(frozen=True, kw_only=True)
class LevelReport:
    "A level of a set, with its solution."
    board: list[str]
    "XSB rows."
    solution: str
    "In LURD."
    pushes: int
    "Of the solution."
    moves: int
    "Of the solution, pushes included."
    box_lines: int
    "Of the solution."
    box_changes: int
    "Of the solution."
    optimal: bool
    "Whether no solution has fewer pushes."
    difficulty: int
    "That of the solver's `analyze`."
    moves_optimal: bool
    "Whether it is proven that no solution with as many pushes has fewer moves."
    id: str
    "The same however the level is turned, and in every release."
    version: str
    "Of the forge that made it."
    settings: str
    "The request that made its set, as JSON, with fingerprints for the rooms and the ids left out."
    attempt: int
    "The number of the attempt that made it, from 0."
    room: int | None = None
    "The given room that it fills, from 1."

@dataclass(frozen=True, kw_only=True)
class LevelsRequest:
    "The settings of a set, as a user gives them. Each is a flag of `sokoban-forge levels`."
    boxes: tuple[int, int] | None = None
    "The least and the most boxes. By default those of the style."
    count: int | None = None
    "How many levels. By default one for each `room`, or else they have no end."
    curve: bool
    "A progression from a first lesson to hard."
    exclude: list[str]
    "The ids of levels to leave out."
    hardest: bool
    "Hard for solvers."
    max_moves: int | None = None
    "The most."
    max_pushes: int | None = None
    "The most that they may be."
    min_moves: int | None = None
    "The least moves of a level's solution."
    min_pushes: int | None = None
    "The least that a level's fewest pushes may be."
    off_goals: bool
    "No box starts on a goal."
    room: str | None = None
    "The text of rooms to fill in turn: `#` is wall, a space floor and `?` the forge's choice, and\ngoals, boxes and the player stay. A finished level keeps only its walls and goals."
    seed: int
    "Another seed gives another set."
    size: tuple[int, int] | None = None
    "Width and height, border included. By default one that suits the style and the boxes."
    sort: bool
    "In order of difficulty."
    split: Split | None = None
    "Only the levels of this part of a data set."
    style: Style | None = None
    "By default tight, or compact in a `room`, or a warehouse with `hardest`."
    tries: int | None = None
    "The effort for one level."

LimitMet: TypeAlias = Literal["out-of-time", "out-of-memory", "out-of-nodes", "interrupted"]

@dataclass(frozen=True, kw_only=True)
class LongLevelReport:
    "The longest level found for its boxes and floor."
    board: list[str]
    "XSB rows."
    solution: str
    "One with the fewest moves, in LURD."
    boxes: int
    "Of the level."
    floor: int
    "The cells inside its walls."
    moves: int
    "The fewest that solve it."
    pushes: int
    "Of the solution, which need not be the fewest."
    id: str
    "The same however the level is turned, and in every release."
    version: str
    "Of the forge that wrote it."

@dataclass(frozen=True, kw_only=True)
class MapReport:
    "What the contest says of a one-box map."
    map: list[str] | None = None
    "Its rows in the contest's letters, unless the input was no map."
    steps: int | None = None
    "The fewest that solve it."
    pushes: int | None = None
    "Of the solution."
    solution: str | None = None
    "One with the fewest steps, in LURD."
    passes: bool
    "Whether it has the size and reaches the mark."
    error: str | None = None
    "Why it fails."

@dataclass(frozen=True, kw_only=True)
class MapRequest:
    "A search for the one-box map whose shortest solution is longest."
    from_: str | None = None
    "A map to edit, in any format. The result is never shorter."
    seed: int
    "Another seed gives another map."
    size: tuple[int, int] | None = None
    "Width and height. By default that of `from`, or else the contest's."
    tries: int | None = None
    "The work allowed, which is the nodes of the search's budget."

@dataclass(frozen=True, kw_only=True)
class Metrics:
    "The six measures of a solution, as JSoko defines them."
    moves: int
    "Every step, pushes included."
    pushes: int
    "Steps that move a box."
    box_lines: int
    "Unbroken runs of pushes in one direction."
    box_changes: int
    "Pushes of another box than the last one pushed. The first push counts."
    pushing_sessions: int
    "Unbroken runs of pushes."
    player_lines: int
    "Runs of steps in one direction, pushing or not."

Objective: TypeAlias = Literal["pushes", "moves", "pushes-moves", "moves-pushes", "none", "box-lines", "box-changes", "pushing-sessions", "player-lines"]

@dataclass(frozen=True, kw_only=True)
class Placement:
    "Blocks that join all the players. It displays as a line on their number and its proof."
    blocks: int
    "How many are placed."
    placed: list[tuple[int, int]]
    "Their rows and columns, from 0, in reading order."
    optimal: bool
    "Whether it is proven that fewer cannot do."
    lower_bound: int
    "It is proven that fewer than this cannot do."
    limit: LimitMet | None = None
    "What came before the proof."
    map: str | None = None
    "The map's rows with `+` on each new block, if they were asked for."

@dataclass(frozen=True, kw_only=True)
class ReplayReport:
    "A line of `verify --format json`. It displays as `verify` prints it."
    level: int
    "The level's place in its file, from 1."
    title: str | None = None
    "The level's title."
    status: ReplayStatus | None = None
    "Null if the board or the moves cannot be read."
    step: int | None = None
    "The illegal step, from 1."
    moves: int | None = None
    "A valid solution's moves."
    pushes: int | None = None
    "Its pushes."
    box_lines: int | None = None
    "Its box lines."
    box_changes: int | None = None
    "Its box changes."
    pushing_sessions: int | None = None
    "Its pushing sessions."
    player_lines: int | None = None
    "Its player lines."
    error: str | None = None
    "What is wrong."
    file: str
    "The file that the level is in."
    won_at: int | None = None
    "The move that had won, if later ones undo that or are illegal."
    wasted: int | None = None
    "In a lenient replay, how many steps were blocked."

ReplayStatus: TypeAlias = Literal["valid", "unfinished", "incomplete", "illegal"]

@dataclass(frozen=True, kw_only=True)
class Report:
    "The result of a search: a line of `solve --format json`."
    file: str
    "The file that the level is in."
    level: int
    "Its place there, from 1. In a stored result, 0 says that the file no longer has this board."
    title: str | None = None
    "Its title."
    status: Status
    "How the search ended."
    solution: str | None = None
    "The best solution in LURD, with pushes in capitals."
    pushes: int | None = None
    "The solution's pushes."
    moves: int | None = None
    "The solution's moves."
    optimal: bool | None = None
    "Whether it is proven that no solution from the start is better."
    lower_bound: int | None = None
    "No solution from the start has fewer of what the objective counts first."
    nodes: int
    "The work done."
    seconds: float
    "The time taken."
    error: str | None = None
    "The fault of an invalid level, or why one is unsolvable."
    objective: Objective
    "What was to be fewest."
    id: str | None = None
    "The same for every copy of the level."
    board_hash: str | None = None
    "Ties the result to this exact board."
    box_lines: int | None = None
    "The solution's box lines."
    box_changes: int | None = None
    "The solution's box changes."
    pushing_sessions: int | None = None
    "The solution's pushing sessions."
    player_lines: int | None = None
    "The solution's player lines."
    before: Metrics | None = None
    "The solution that was given to be improved."
    from_: Continuation | None = None
    "The moves that the search went on from, and what holds only after them."
    reason: str | None = None
    "Why it is unsolvable, in a fixed word."
    cells: list[tuple[int, int]] | None = None
    "The boxes or goals at fault, as row and column from 0."
    also: Report | None = None
    "The result for the second objective."
    version: str | None = None
    "The release that made the claims."
    seed: int
    "The seed of the search."
    limit: LimitMet | None = None
    "The limit that ended the search."
    short_of_memory: Shortage | None = None
    "Set if the search ran short of memory."
    to: list[str] | None = None
    "If the search was for a position other than the goals, the rows of the level that has those\ncells as its goals. All claims are then about that level."
    closest: str | None = None
    "For a search that found no answer, LURD to the most promising position that it reached."
    packed: int | None = None
    "How many goals at the start of the packing order have their boxes there."
    packing_order: list[tuple[int, int]] | None = None
    "The goals in the order in which it meant to fill them, as row and column from 0."
    stats: list[StrategyStatistics] | None = None
    "What each strategy did, if that was asked for."
    certificate: str | None = None
    "The path of its certificate."
    certified: str | None = None
    "What that proves, as `sokoban-check` prints it. It may be less than the result."

@dataclass(frozen=True, kw_only=True)
class Request:
    "What to search. All but the board may be left to the defaults."
    also: Objective | None = None
    "A second objective, whose best solution is kept too."
    moves: str | None = None
    "LURD to go on from, which the solution starts with. Moves in reverse mode end it instead."
    node_limit: int | None = None
    "The work for the search."
    optimize: Objective | None = None
    "What to have fewest of."
    seed: int | None = None
    "Settles the random choices."
    solutions: list[str] | None = None
    "Solutions in LURD, to be improved. Unless there are none, one must be valid."
    stats: bool | None = None
    "Whether the report is to say what each strategy did."
    tidy: bool | None = None
    "Whether a little work goes to the measures that the objective leaves open."
    time_limit: Time | None = None
    "The time for the search."
    to: Board | None = None
    "A position to reach, in place of the goals."
    board: Board
    "One level."

@dataclass(frozen=True, kw_only=True)
class Shortage:
    "What a search did without, for lack of memory."
    mebibytes: int
    "The memory that the search had."
    dropped: list[str]
    "The names of the strategies that it dropped."

@dataclass(frozen=True, kw_only=True)
class SkywarsRequest:
    "What is asked about a map."
    show: bool
    "Whether the answer holds the map with the new blocks on it."

Split: TypeAlias = Literal["train", "validation", "test"]

Status: TypeAlias = Literal["solved", "unsolvable", "out-of-time", "out-of-memory", "out-of-nodes", "interrupted", "invalid"]

@dataclass(frozen=True, kw_only=True)
class StrategyStatistics:
    "What one of the searches that take turns on a level has done. Their names may change in any\nrelease."
    name: str
    "The strategy, such as `fess` or `optimizer`."
    family: str
    "The family of level that its share was chosen for: `tiny`, `crowded`, `packed` or `other`."
    work: int
    "Its work, in units that stand for time and are the same on every machine."
    nodes: int
    "The positions that it searched."
    peak_bytes: int
    "The most memory that its own tables held, or asked for."
    restarts: list[int]
    "The work of each restart that has ended."
    solutions: int
    "How many of its solutions were the best when it found them."
    shortest: int | None = None
    "The last of those, by the objective's first measure."
    bound_rises: int
    "How often it raised the lower bound."
    bound: int | None = None
    "What it last raised it to, unless it proved that there is no solution."
    dropped: bool
    "Whether it was dropped for want of memory."
    won: bool
    "Whether it ended the search or, while none has, found the best solution."

Style: TypeAlias = Literal["tight", "compact", "warehouse", "symmetric"]

Time: TypeAlias = float | str
