"""Skywars: the fewest blocks that join the players on a grid."""

from dataclasses import dataclass, field

from . import _native
from ._limits import Memory, Time, limits
from ._results import Cell, fields_of


@dataclass(frozen=True, kw_only=True)
class Placement:
    """Blocks that join all the players."""

    blocks: int
    placed: list[Cell]
    optimal: bool
    """Whether it is proven that fewer will not do."""
    lower_bound: int
    limit: str | None = None
    """What came before the proof: `out-of-time` or `out-of-memory`."""
    map: str = field(repr=False)
    """The map, with a `+` for each block placed."""


def skywars(
    map: str, *, time_limit: Time = None, memory_limit: Memory = None, threads: int | None = None
) -> Placement:
    """Joins the players of a map, as `skywars` does. At a limit it gives the best found."""
    answer = _native.join_players(map, limits(time_limit, None, memory_limit, threads))
    return Placement(**fields_of(answer))
