"""Skywars: the fewest blocks that join the players on a grid."""

import json
from dataclasses import dataclass, field

from . import _native, _schema
from ._json import load
from ._limits import Memory, Time, limits


@dataclass(frozen=True, kw_only=True)
class Placement(_schema.Placement):
    """Blocks that join all the players."""

    map: str = field(repr=False)
    """The map, with a `+` for each block placed."""


def skywars(
    map: str, *, time_limit: Time = None, memory_limit: Memory = None, threads: int | None = None
) -> Placement:
    """Joins the players of a map, as `skywars` does. At a limit it gives the best found."""
    answer = _native.join_players(map, limits(time_limit, None, memory_limit, threads))
    return load(Placement, json.loads(answer))
