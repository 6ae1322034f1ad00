"""Scores for episodes, played as an environment would."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._collection import finite, level_of
from ._envs import Env, Legend, encoding, from_env, listed, parts_of, planes_of
from ._labels import Measure, Oracle
from ._limits import Memory, Time, limits, natural
from ._native import Level


class Rewards(TypedDict, total=False):
    """What a step earns. Those left out are gym-sokoban's: -0.1, 1, -1 and 10."""

    step: float
    box_on_goal: float
    box_off_goal: float
    solved: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Replay:
    """One episode, beside the best that could have been done at each step."""

    success: bool
    steps: int
    """The actions played before it ended, blocked or not."""
    wasted: int
    """Those that did nothing."""
    optimum: int | None
    """The length of a shortest solution, if there is one and it is proven."""
    regret: int | None
    """How much longer than that a success was. None for a failure."""
    fatal: int | None
    """The index of the action that is proven to have lost the level."""
    error: str | None
    """Why a text could not be read as actions. None of it was played."""
    moves: str = field(repr=False)
    """The steps that moved the player, in LURD."""
    board: Level = field(repr=False)
    """The position at the end."""
    moved: NDArray[np.bool_] = field(repr=False)
    """For each action."""
    rewards: NDArray[np.float64] = field(repr=False)
    """For each action."""
    distance: NDArray[np.float64] = field(repr=False)
    """Before each action, and at the end: infinite where the level is lost, and NaN if unproven."""
    optimal: NDArray[np.bool_] = field(repr=False)
    """`optimal[t, a]` says whether action number `a` was proven best at step `t`."""

    @property
    def reward(self) -> float:
        """The sum of the rewards."""
        return float(self.rewards.sum())

    @property
    def lost(self) -> NDArray[np.bool_]:
        """Where `distance` is infinite."""
        return np.isinf(self.distance)

    def __bool__(self) -> bool:
        return self.success


def replay(
    levels: Any,
    episodes: Iterable[Any],
    env: Env | Legend | None = None,
    *,
    max_steps: int | None = None,
    rewards: Rewards | None = None,
    labels: bool | Oracle = True,
    measure: Measure = "moves",
    time_limit: Time = None,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> list[Replay]:
    """Plays each episode on its level. A blocked action is a step that does nothing.

    `levels` has a level or one of the `env`'s boards for each episode, or one for all. An episode
    is a list of actions, or a text of LURD, digits or words. The distances are found as `label`
    finds them, unless `labels` is False, or an Oracle with a measure and limits of its own.
    """
    if isinstance(episodes, str):
        raise TypeError("episodes is a batch: put one text in a list")
    played = [listed("" if episode is None else episode) for episode in episodes]
    boards = _boards(levels, env)
    if len(boards) not in (1, len(played)):
        raise ValueError(f"there are {len(boards)} levels for {len(played)} episodes")
    if isinstance(labels, Oracle):
        oracle = labels._native
    else:
        budget = limits(time_limit, node_limit, memory_limit, threads)
        oracle = _native.Oracle(measure, False, budget)
    scores = _native.replay(
        list(zip(boards * len(played) if len(boards) == 1 else boards, played, strict=True)),
        None if env is None else encoding(env),
        rewards_json(rewards),
        None if max_steps is None else natural("max_steps", max_steps),
        oracle if labels else None,
    )
    return [_replay(**fields) for fields in scores]


def rewards_json(rewards: Rewards | None) -> str:
    return json.dumps(rewards or {}, default=float, allow_nan=False)


def _boards(levels: Any, env: Env | Legend | None) -> list[Level]:
    if env is not None and encoding(env).planes and _is_array(levels):
        planes = planes_of(levels, env)
        length = planes[0].shape[-2] * planes[0].shape[-1] * len(planes)
        return [
            encoding(env).read_numbers(numbers[start : start + length], height, width)
            for numbers, height, width in parts_of(planes)
            for start in range(0, len(numbers), length)
        ]
    is_one = isinstance(levels, str) or not isinstance(levels, Iterable)
    return [_board(level, env) for level in ([levels] if is_one else finite(levels))]


def _board(level: Any, env: Env | Legend | None) -> Level:
    """A text is in the legend of an environment that has texts, and in XSB for any other."""
    if env is not None and (_is_array(level) if encoding(env).planes else isinstance(level, str)):
        return from_env(level, env)
    return level_of(level)


def _is_array(value: Any) -> bool:
    planes = value if isinstance(value, tuple) and len(value) == 2 else [value]
    return all(hasattr(plane, "shape") for plane in planes)


def _replay(moved: Any, rewards: Any, distance: Any, optimal: Any, **fields: Any) -> Replay:
    return Replay(
        moved=np.frombuffer(moved, np.bool_),
        rewards=np.frombuffer(rewards, np.float64),
        distance=np.frombuffer(distance, np.float64),
        optimal=np.frombuffer(optimal, np.bool_).reshape(fields["steps"] + 1, -1)[:-1],
        **fields,
    )
