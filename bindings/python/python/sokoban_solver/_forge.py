"""Sets of levels, and long one-box maps."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._limits import LimitError, Memory, Time, limits, natural
from ._native import Level, LevelForge, Limits
from ._results import fields_of, figure

_USUAL_MAP_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class ForgedLevel:
    """A level, with a solution that has the fewest pushes."""

    board: Level
    solution: str
    pushes: int
    moves: int
    box_lines: int
    box_changes: int
    optimal: bool
    difficulty: int

    def _repr_html_(self) -> str:
        return figure(self.board, self.solution, f"{self.pushes} pushes, {self.moves} moves")


@dataclass(frozen=True, kw_only=True)
class ForgedMap:
    """A map with one box, and its shortest solution."""

    map: str
    """As the contest writes it."""
    board: Level = field(repr=False)
    solution: str = field(repr=False)
    steps: int
    pushes: int
    tries: int

    def _repr_html_(self) -> str:
        return figure(self.board, self.solution, f"{self.steps} steps")


def forge_levels(
    count: int | None = None,
    *,
    style: Literal["tight", "compact", "warehouse", "symmetric"] | None = None,
    size: tuple[int, int] | None = None,
    boxes: int | tuple[int, int] | None = None,
    curve: bool = False,
    hardest: bool = False,
    min_pushes: int = 0,
    max_pushes: int | None = None,
    seed: int = 0,
    tries: int | None = None,
    time_limit: Time = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Iterator[ForgedLevel]:
    """Makes `count` levels, or levels without end, as `sokoban-forge levels` does.

    `size` is the width and the height, and `boxes` a number or the least and the most. The
    iterator raises LimitError if it can make no more.
    """
    if curve and (count is None or hardest):
        raise ValueError("a curve needs a count, and cannot be of the hardest levels")
    numbers = itertools.count() if count is None else range(natural("count", count))
    budget = limits(time_limit, None, memory_limit, threads)
    most = None if max_pushes is None else natural("max_pushes", max_pushes, bits=32)
    forge = LevelForge(
        style=style or ("warehouse" if hardest else "tight"),
        size=None if size is None else _checked(size),
        boxes=None if boxes is None else _box_range(boxes),
        curve=count if curve else None,
        hardest=hardest,
        pushes=(natural("min_pushes", min_pushes, bits=32), most),
        seed=natural("seed", seed),
        tries=None if tries is None else natural("tries", tries, bits=32),
        limits=budget,
    )
    return _levels(forge, budget, numbers)


def _box_range(boxes: int | tuple[int, int]) -> tuple[int, int]:
    least, most = boxes if isinstance(boxes, tuple | list) else (boxes, boxes)
    return natural("boxes", least), natural("boxes", most)


def _levels(forge: LevelForge, budget: Limits, numbers: Iterable[int]) -> Iterator[ForgedLevel]:
    try:
        for made in numbers:
            board, answer = forge.take()
            if board is None:
                raise LimitError(f"after {made} levels, {answer}")
            yield ForgedLevel(board=board, **fields_of(answer))
    finally:
        budget.cancel()


def forge_map(
    size: tuple[int, int] = (20, 20),
    *,
    seed: int = 0,
    tries: int | None = None,
    time_limit: Time = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> ForgedMap:
    """Searches for the one-box map whose shortest solution is longest, as `sokoban-forge` does.

    It takes 10 s unless `tries` or `time_limit` is given.
    """
    if time_limit is None and tries is None:
        time_limit = _USUAL_MAP_SECONDS
    tries = None if tries is None else natural("tries", tries)
    budget = limits(time_limit, tries, memory_limit, threads)
    board, answer = _native.forge_map(_checked(size), natural("seed", seed), budget)
    return ForgedMap(board=board, **fields_of(answer))


def _checked(size: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size is (width, height), not {size!r}")
    return natural("the width", size[0]), natural("the height", size[1])
