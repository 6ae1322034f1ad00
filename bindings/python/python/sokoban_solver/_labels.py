"""Exact distances for batches of positions."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._collection import level_of
from ._envs import Env, Legend, actions_of, encoding, from_env, parts_of, planes_of
from ._limits import Memory, Time, limits

UNSOLVABLE: Final = -1
"""The distance of a position that is proven to have no solution."""
UNKNOWN: Final = -2
"""A distance that a limit left unproven."""

Measure: TypeAlias = Literal["moves", "pushes"]

# So many levels are converted at a time, and a time limit is looked at between.
_PART_LEVELS = 256


@dataclass(frozen=True, kw_only=True, eq=False)
class Labels:
    """Arrays in the shape of the batch. Those about actions have one more axis, of four."""

    distance: NDArray[np.int32]
    """The length of a shortest solution, or UNSOLVABLE, or UNKNOWN."""
    after: NDArray[np.int32]
    """The same after each action. One that is blocked leaves the position as it is."""
    legal: NDArray[np.bool_]
    """Whether the action moves the player."""
    optimal: NDArray[np.bool_]
    """Whether a shortest solution is proven to start with the action."""
    solvable: NDArray[np.bool_]
    """Whether there is proven to be a solution."""
    actions: tuple[Any, ...]
    """The environment's action for each place on the last axis."""

    @property
    def proven(self) -> NDArray[np.bool_]:
        """Whether all five distances are known. There, False in the other arrays is a proof too."""
        return np.asarray((self.distance != UNKNOWN) & (self.after != UNKNOWN).all(axis=-1))


def label(
    positions: Any,
    env: Env | Legend | None = None,
    *,
    measure: Measure = "moves",
    time_limit: Time = None,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Labels:
    """Finds each position's distance from being solved, and the distance after each action.

    `positions` are an `env`'s arrays with any leading axes, or a list of its texts.
    Without an `env` they are a list of levels, and the actions are "l", "u", "r" and "d".
    Positions of one room share their work, in any order. `node_limit` is for each distance, and
    the other limits are for the whole call.
    """
    budget = limits(time_limit, node_limit, memory_limit, threads)
    return _label(_native.Oracle(measure, False, budget), positions, env)


class Oracle:
    """Labels batch after batch, and keeps each room's distances between them.

    Half of `memory_limit` is for what it keeps, and the rooms asked about longest ago make way. The
    other limits are those of `label`, for each call. A copy is the same oracle, and a pickle holds
    only its settings.
    """

    def __init__(
        self,
        env: Env | Legend | None = None,
        *,
        measure: Measure = "moves",
        time_limit: Time = None,
        node_limit: int | None = None,
        memory_limit: Memory = None,
        threads: int | None = None,
    ) -> None:
        self.env = env
        self._settings = dict(
            measure=measure,
            time_limit=time_limit,
            node_limit=node_limit,
            memory_limit=memory_limit,
            threads=threads,
        )
        budget = limits(time_limit, node_limit, memory_limit, threads)
        self._native = _native.Oracle(measure, True, budget)

    def label(self, positions: Any, env: Env | Legend | None = None) -> Labels:
        """As `label`, for the oracle's own `env` unless another is given."""
        return _label(self._native, positions, env or self.env)

    @property
    def memory(self) -> int:
        """The bytes that it keeps."""
        return self._native.bytes

    def __copy__(self) -> "Oracle":
        return self

    def __deepcopy__(self, _: object) -> "Oracle":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Oracle, **self._settings), (self.env,)  # type: ignore[arg-type]


def _label(oracle: _native.Oracle, positions: Any, env: Env | Legend | None) -> Labels:
    if isinstance(positions, str):
        raise TypeError("positions is a batch: put one text in a list")
    legend = None if env is None else encoding(env)
    parts: Iterator[Any]
    if env is not None and encoding(env).planes:
        planes = planes_of(positions, env)
        shape, parts = planes[0].shape[:-2], parts_of(planes)
    else:
        given = list(positions)
        read = level_of if env is None else functools.partial(from_env, env=env)
        starts = range(0, len(given), _PART_LEVELS)
        shape, parts = (len(given),), ([*map(read, given[at : at + _PART_LEVELS])] for at in starts)
    distance, after, legal, optimal, solvable = oracle.label(parts, math.prod(shape), legend)
    return Labels(
        distance=np.frombuffer(distance, np.int32).reshape(shape),
        after=np.frombuffer(after, np.int32).reshape(*shape, 4),
        legal=np.frombuffer(legal, np.bool_).reshape(*shape, 4),
        optimal=np.frombuffer(optimal, np.bool_).reshape(*shape, 4),
        solvable=np.frombuffer(solvable, np.bool_).reshape(shape),
        actions=tuple("lurd" if env is None else actions_of(env).values()),
    )
