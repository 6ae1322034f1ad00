"""What the solver answers. The fields are those of the command line's JSON."""

import base64
import html
import json
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ._native import Level

Cell: TypeAlias = tuple[int, int]
"""A row and a column, from 0."""

_LISTS_OF_CELLS = {"cells", "dead_squares", "unused_floor", "idle_boxes", "placed"}
# A longer solution would make an animation of many megabytes.
_MOST_MOVES_SHOWN = 2_000


def fields_of(text: str) -> dict[str, Any]:
    """Reads an answer of the native half."""
    fields: dict[str, Any] = json.loads(text)
    for name in _LISTS_OF_CELLS & fields.keys():
        fields[name] = fields[name] and [tuple(cell) for cell in fields[name]]
    return fields


def figure(board: Level, solution: str | None, caption: str) -> str:
    """HTML for a notebook: the board, which plays the solution if there is one."""
    played = solution if len(solution or "") <= _MOST_MOVES_SHOWN else None
    picture = base64.b64encode(board.draw("gif", played)).decode()
    return (
        f'<figure><img src="data:image/gif;base64,{picture}" alt="A Sokoban level">'
        f"<figcaption>{html.escape(caption)}</figcaption></figure>"
    )


@dataclass(frozen=True, kw_only=True)
class Metrics:
    """The six measures of a solution."""

    moves: int
    pushes: int
    box_lines: int
    box_changes: int
    pushing_sessions: int
    player_lines: int


@dataclass(frozen=True, kw_only=True)
class _Answer:
    file: str | None = None
    level: int = 1
    """Its place in the file, from 1."""
    title: str | None = None
    board: Level = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class _Measured(_Answer):
    """The six measures are None without a solution."""

    moves: int | None = None
    pushes: int | None = None
    box_lines: int | None = None
    box_changes: int | None = None
    pushing_sessions: int | None = None
    player_lines: int | None = None
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class Continuation:
    """The moves that a search went on from, and what is proven only after them."""

    moves: int
    lurd: str
    optimal: bool | None
    lower_bound: int | None
    winnable_after: int | None
    lost_after: int | None


@dataclass(frozen=True, kw_only=True)
class Result(_Measured):
    """The answer of `solve` or `improve`."""

    status: Literal["solved", "unsolvable", "out-of-time", "out-of-memory", "out-of-nodes"]
    solution: str | None = None
    """LURD, with the pushes in capitals."""
    optimal: bool | None = None
    """Whether it is proven that no solution is better."""
    lower_bound: int | None = None
    """Of the objective's first measure."""
    reason: str | None = None
    """A fixed word for why the level is unsolvable. `error` has a sentence."""
    cells: list[Cell] | None = None
    objective: str
    nodes: int
    seconds: float
    id: str
    board_hash: str
    before: Metrics | None = None
    """The solution that `improve` was given."""
    from_: Continuation | None = None
    also: None = None
    """Only the command line searches for a second objective."""

    def _repr_html_(self) -> str:
        caption = f"{self.status}: {self.error}" if self.error else self.status
        if self.solution is not None:
            proof = f"proven fewest {self.objective}" if self.optimal else "not proven optimal"
            caption = f"{self.pushes} pushes, {self.moves} moves, {proof}"
        return figure(self.board, self.solution, ": ".join(filter(None, [self.title, caption])))


@dataclass(frozen=True, kw_only=True)
class Verification(_Measured):
    """The answer of `verify`. It is true if the moves solve the level."""

    status: Literal["valid", "incomplete", "illegal"]
    step: int | None = None
    """The illegal one, from 1."""

    def __bool__(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True, kw_only=True)
class Analysis(_Answer):
    """The answer of `analyze`. What a limit left unknown is None."""

    id: str
    solvable: bool | None
    reason: str | None
    cells: list[Cell] | None
    dead_squares: list[Cell]
    unused_floor: list[Cell] | None
    idle_boxes: list[Cell] | None
    difficulty: int | None
    pushes: int | None
    optimal: bool | None
    limit: str | None
    """The one that cut the analysis short."""
    error: str | None
    """Why the level is unsolvable, as a sentence."""
