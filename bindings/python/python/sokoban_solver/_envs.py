"""The boards and the actions of learning environments, as NumPy and Python hold them."""

import functools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._collection import Source, level_of
from ._native import Encoding, Level

Symbol: TypeAlias = str | int | tuple[int, ...]

# So many cells are converted at a time, and a time limit is looked at between.
_PART_CELLS = 1 << 18


@dataclass(frozen=True, kw_only=True)
class Legend:
    """An environment of your own. Its symbols are all texts, all numbers, or all colours."""

    wall: Symbol
    floor: Symbol
    goal: Symbol
    box_on_goal: Symbol
    box: Symbol
    player: Symbol
    player_on_goal: Symbol | None = None
    """By default he looks the same there."""
    separator: str = ""
    """What stands between two cells of a text."""
    actions: tuple[int, int, int, int] | tuple[str, str, str, str] = (0, 1, 2, 3)
    """The numbers or the words for up, down, left and right."""

    def __post_init__(self) -> None:
        self._encoding()

    def _encoding(self) -> Encoding:
        on_goal = self.player if self.player_on_goal is None else self.player_on_goal
        given = self.wall, self.floor, self.goal, self.box_on_goal, self.box, self.player, on_goal
        symbols: list[Any] = [it if isinstance(it, str) else np.ravel(it).tolist() for it in given]
        try:
            up, down, left, right = self.actions
            return Encoding.custom(symbols, self.separator, [left, up, right, down])
        except TypeError:
            raise TypeError(
                "the symbols are all texts, or all numbers from 0 to 255, and so are the actions"
            ) from None


Env: TypeAlias = Literal[
    "gym-sokoban",
    "gym-sokoban-rgb",
    "envpool",
    "envpool-rgb",
    "jumanji",
    "reasoning-gym",
    "ragen",
    "lmgame",
    "textarena",
]

_named = functools.cache(Encoding)


def encoding(env: Env | Legend) -> Encoding:
    return env._encoding() if isinstance(env, Legend) else _named(env)


def actions_of(env: Env | Legend) -> dict[str, Any]:
    """The action for each LURD letter, in the environment's order."""
    return {letter: word or number for letter, number, word in encoding(env).steps}


def planes_of(boards: Any, env: Env | Legend) -> list[NDArray[Any]]:
    """Views of one shape, whose last two axes are the rows and the columns."""
    count = encoding(env).planes
    if env == "gym-sokoban":
        if not isinstance(boards, tuple) or len(boards) != 2:
            raise TypeError("gym-sokoban's boards are a tuple, (room_fixed, room_state)")
        planes = [np.asarray(plane) for plane in boards]
    elif count == 1:
        planes = [np.asarray(boards)]
    else:
        array, axis = np.asarray(boards), -3 if env == "envpool-rgb" else -1
        if array.ndim < 3 or array.shape[axis] != count:
            wanted = f"rows, columns, {count}" if axis == -1 else f"{count}, rows, columns"
            raise ValueError(f"expected the shape (..., {wanted}), not {array.shape}")
        planes = list(np.moveaxis(array, axis, 0))
    for plane in planes:
        if plane.dtype.kind not in "iuf" or plane.ndim < 2 or 0 in plane.shape[-2:]:
            raise ValueError(
                f"expected rows and columns of numbers, not {plane.dtype} of shape {plane.shape}"
            )
        if plane.shape[-2:] != planes[0].shape[-2:]:
            raise ValueError(
                f"room_fixed has shape {planes[0].shape}, and room_state {plane.shape}"
            )
    return list(np.broadcast_arrays(*planes))


def parts_of(planes: list[NDArray[Any]]) -> Iterator[tuple[bytes, int, int]]:
    """The bytes of some boards at a time, with their height and width."""
    *shape, height, width = planes[0].shape
    count, stride = math.prod(shape), max(1, _PART_CELLS // (height * width))
    for start in range(0, count, stride):
        index = np.unravel_index(np.arange(start, min(start + stride, count)), (1, *shape))
        given = np.stack([plane[np.newaxis][index] for plane in planes], axis=-1)
        with np.errstate(invalid="ignore"):
            numbers = given.astype(np.uint8, copy=False)
        if (is_wrong := numbers != given).any():
            board, row, column, _ = np.argwhere(is_wrong)[0].tolist()
            where = f"position {start + board}: " if shape else ""
            raise ValueError(f"{where}{given[is_wrong][0]} at {row, column} is not in the legend")
        yield numbers.tobytes(), height, width


def arranged(numbers: NDArray[Any], env: Env | Legend) -> Any:
    """Boards of shape (..., rows, columns, planes), as the environment holds them."""
    if env == "gym-sokoban":
        return numbers[..., 0], numbers[..., 1]
    if env == "envpool-rgb":
        return np.moveaxis(numbers, -1, -3)
    return numbers[..., 0] if numbers.shape[-1] == 1 else numbers


def from_env(observation: Any, env: Env | Legend) -> Level:
    """One board of an environment. It gains a border of walls if it lacks one."""
    if not encoding(env).planes:
        if not isinstance(observation, str):
            raise TypeError(f"this environment's board is a text, not {type(observation).__name__}")
        return encoding(env).read_text(observation)
    planes = planes_of(observation, env)
    if planes[0].ndim != 2:
        raise ValueError(f"expected one board, not a batch of shape {planes[0].shape[:-2]}")
    return encoding(env).read_numbers(*next(parts_of(planes)))


def to_env(level: Source, env: Env | Legend) -> Any:
    """What `from_env` reads. A level that the environment cannot play raises ValueError."""
    legend = encoding(env)
    board = legend.fit(level_of(level))
    if not legend.planes:
        return legend.text(board)
    numbers = np.frombuffer(legend.numbers(board), np.uint8).reshape(board.height, board.width, -1)
    return arranged(numbers.astype(np.int64 if env == "gym-sokoban" else np.uint8), env)


def to_actions(moves: str, env: Env | Legend) -> Any:
    """Plain LURD as a list of action numbers, or as a text where the agents answer in text."""
    actions, separator = actions_of(env), encoding(env).action_separator
    if not isinstance(moves, str):
        raise TypeError(f"moves is a text in LURD, not {moves!r}")
    if strangers := set(moves.lower()) - actions.keys():
        raise ValueError(f"{min(strangers)!r} is not one of the letters LURD")
    played = [actions[letter] for letter in moves.lower()]
    return played if separator is None else separator.join(played)


def from_actions(actions: Iterable[Any], env: Env | Legend) -> str:
    """The four actions that `to_actions` gives, as LURD in small letters."""
    return encoding(env).moves(listed(actions))


def listed(actions: Any) -> str | list[Any]:
    """An episode's actions, as the native half takes them."""
    if isinstance(actions, str):
        return actions
    return list(actions.tolist() if hasattr(actions, "tolist") else actions)
