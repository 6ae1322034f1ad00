"""Sets of levels, and long one-box maps."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._collection import Source, finite, level_of, text_of
from ._json import load, request
from ._limits import Memory, Time, limits
from ._native import Level, LevelForge
from ._results import figure
from ._schema import LevelReport, Split, Style


@dataclass(frozen=True, kw_only=True)
class ForgedLevel(LevelReport):
    """A level, with a solution that has the fewest pushes."""

    board: Level  # type: ignore[assignment]
    # Pickles of 0.1.0 lack these.
    moves_optimal: bool = False
    id: str = ""
    version: str = ""
    settings: str = field(default="", repr=False, compare=False)
    attempt: int = 0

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
    style: Style | None = None,
    size: tuple[int, int] | None = None,
    boxes: int | tuple[int, int] | None = None,
    room: Source | None = None,
    off_goals: bool | None = None,
    curve: bool | None = None,
    hardest: bool | None = None,
    sort: bool | None = None,
    min_pushes: int | None = None,
    max_pushes: int | None = None,
    min_moves: int | None = None,
    max_moves: int | None = None,
    split: Split | None = None,
    exclude: Iterable[Source] = (),
    seed: int | None = None,
    tries: int | None = None,
    time_limit: Time = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Iterator[ForgedLevel]:
    """Makes `count` levels, or levels without end, as `sokoban-forge levels` does.

    `size` is the width and the height, and `boxes` a number or the least and the most. `room` is
    the text of some drawn rooms, or a level to make variations of; without a `count`, each room is
    then filled once. The iterator raises LimitError if it can make no more.
    """
    settings = request(
        count=count,
        style=style,
        size=size,
        boxes=boxes if boxes is None or isinstance(boxes, tuple | list) else (boxes, boxes),
        room=None if room is None else text_of(room),
        off_goals=off_goals,
        curve=curve,
        hardest=hardest,
        sort=sort,
        min_pushes=min_pushes,
        max_pushes=max_pushes,
        min_moves=min_moves,
        max_moves=max_moves,
        split=split,
        exclude=[level_of(level).id for level in finite(exclude)] or None,
        seed=seed,
        tries=tries,
    )
    is_endless = count is None and room is None
    return _Levels(settings, (time_limit, None, memory_limit, threads), is_endless)


class _Levels(Iterator[ForgedLevel]):
    """In a fork or a pickle it forges the set again, and passes over the levels already taken."""

    def __init__(self, settings: str, budget: Any, is_endless: bool, taken: int = 0) -> None:
        self._arguments, self.is_endless, self._taken = (settings, budget), is_endless, taken
        self._forge = LevelForge(settings, limits(*budget))

    def __next__(self) -> ForgedLevel:
        if (made := self._forge.take(self._taken)) is None:
            raise StopIteration
        self._taken += 1
        return load(ForgedLevel, json.loads(made[1]), board=made[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _Levels, (*self._arguments, self.is_endless, self._taken)


def forge_map(
    size: tuple[int, int] | None = None,
    *,
    from_: str | None = None,
    seed: int | None = None,
    tries: int | None = None,
    time_limit: Time = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> ForgedMap:
    """Searches for the one-box map whose shortest solution is longest, as `sokoban-forge` does."""
    budget = limits(time_limit, None, memory_limit, threads)
    settings = request(size=size, from_=from_, seed=seed, tries=tries)
    board, report, tries = _native.forge_map(settings, budget)
    fields = json.loads(report)
    counts = {name: fields[name] for name in ("solution", "steps", "pushes")}
    return ForgedMap(map="\n".join([*fields["map"], ""]), board=board, tries=tries, **counts)
