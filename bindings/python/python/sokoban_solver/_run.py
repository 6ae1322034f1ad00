"""A night's run over level files."""

import json
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from os import PathLike
from typing import TypeAlias

from . import _native
from ._json import load, request
from ._limits import Memory, Time, limits, time_text
from ._results import Result, result_of
from ._schema import Bests, Objective, Status

Path: TypeAlias = str | PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Change:
    """A level that a run changed, with the best that was known of it before and after."""

    result: Result
    old: Bests
    new: Bests


@dataclass(frozen=True, kw_only=True)
class Run:
    """What a run came to. It prints as the command's table and summary."""

    summary: str
    levels: int
    statuses: dict[Status, int]
    """How many levels ended in each way. The rest were not started."""
    proven: int
    changes: list[Change] = field(repr=False)
    table: str = field(repr=False)
    errors: list[str]
    """A message for each file or board that could not be read. It cost no other."""

    def __str__(self) -> str:
        return self.table + self.summary


def solve_in_place(
    paths: Path | Iterable[Path],
    *,
    total_time: Time = None,
    optimize: Objective | None = None,
    also: Objective | None = None,
    solution_file: Path | None = None,
    encoding: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    tidy: bool | None = None,
    seed: int | None = None,
    time_limit: Time = None,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Run:
    """Solves and shortens all levels in some files and folders, as `solve --in-place` does.

    Solutions are saved as they come, also on Ctrl-C, and the next run goes on from them.
    `time_limit` is for one search: by default `total_time`, or without that the usual limit.
    `memory_limit` is for the whole process. `progress` is called from another thread, with the
    number of levels that need no more work, and that of all.
    """
    listed = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if not listed:
        raise ValueError("there is no path: give level files, or folders of them")
    settings = dict(optimize=optimize, also=also, tidy=tidy, seed=seed, node_limit=node_limit)
    fields = _native.solve_in_place(
        dict(paths=listed, solution_file=solution_file, encoding=encoding),
        request(board="", time_limit=time_text(time_limit), **settings),
        time_text(total_time),
        limits(None, None, memory_limit, threads),
        progress,
    )
    for warning in [*fields["errors"], *fields.pop("warnings")]:
        warnings.warn(warning, stacklevel=2)
    fields["changes"] = [_change(*pair) for pair in fields["changes"]]
    return Run(statuses=json.loads(fields.pop("statuses")), **fields)


def _change(board: _native.Level, line: str) -> Change:
    fields = json.loads(line)
    return load(Change, fields, result=result_of(fields, {"board": board}))
