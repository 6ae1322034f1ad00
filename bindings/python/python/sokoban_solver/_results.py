"""What the solver answers: the reports of the command line's JSON, each with its board."""

import base64
import html
import json
from dataclasses import dataclass, field
from typing import Any

from ._json import dump, load
from ._native import Level
from ._schema import AnalysisReport, ReplayReport, Report

# Stored pickles look for these two here.
from ._schema import Continuation as Continuation
from ._schema import Metrics as Metrics

# A longer solution would make an animation of many megabytes.
_MOST_MOVES_SHOWN = 2_000


def figure(board: Level, solution: str | None, caption: str) -> str:
    """HTML for a notebook: the board, which plays the solution if there is one."""
    played = solution if len(solution or "") <= _MOST_MOVES_SHOWN else None
    picture = base64.b64encode(board.draw("gif", played)).decode()
    return (
        f'<figure><img src="data:image/gif;base64,{picture}" alt="A Sokoban level">'
        f"<figcaption>{html.escape(caption)}</figcaption></figure>"
    )


@dataclass(frozen=True, kw_only=True)
class _Answer:
    board: Level = field(repr=False)
    file: str | None = None
    """None for a level that was not read from a file."""
    level: int = 1

    def json(self) -> str:
        """The line that the command writes with `--format json`."""
        return json.dumps(dump(self), ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class Result(_Answer, Report):
    """The answer of `solve` or `improve`."""

    also: "Result | None" = None
    seed: int = 0

    def _repr_html_(self) -> str:
        caption = f"{self.status}: {self.error}" if self.error else self.status
        if self.solution is not None:
            proof = f"proven fewest {self.objective}" if self.optimal else "not proven optimal"
            caption = f"{self.pushes} pushes, {self.moves} moves, {proof}"
        board = Level("\n".join(self.to)) if self.to else self.board
        return figure(board, self.solution, ": ".join(filter(None, [self.title, caption])))


@dataclass(frozen=True, kw_only=True)
class Verification(_Answer, ReplayReport):
    """The answer of `verify`. It is true if the moves solve the level."""

    def __bool__(self) -> bool:
        return self.status == "valid"


@dataclass(frozen=True, kw_only=True)
class Analysis(_Answer, AnalysisReport):
    """The answer of `analyze`. What a limit left unknown is None."""

    id: str
    dead_squares: list[tuple[int, int]]


def result_of(fields: dict[str, Any], heading: dict[str, Any]) -> Result:
    """`heading` says which level it is about. A request that was refused raises ValueError."""
    if fields["status"] == "invalid":
        raise ValueError(fields["error"].replace("moves: ", "from_: ", 1))
    also = fields["also"] and result_of(fields["also"], heading)
    return load(Result, fields, **heading, also=also)
