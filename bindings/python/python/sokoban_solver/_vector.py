"""Gymnasium's environments."""

import json
import operator
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._collection import Source, finite, level_of
from ._envs import Env, Legend, arranged, encoding
from ._labels import Oracle
from ._limits import natural
from ._native import Level
from ._replay import Rewards, rewards_json

Info: TypeAlias = dict[str, Any]
State: TypeAlias = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 4}
_MOST_CELL_PIXELS = 128


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """`num_envs` environments, each of which draws one of the `levels` for every episode.

    Observations and actions are those of `env`, or with `pictures` the observations are RGB, with
    `cell_pixels` along a cell. `info["level"]` is the level's index. With `labels`, `info` also has
    `distance` (infinite if lost, NaN if unproven), `lost`, and `optimal[i, action]`.
    """

    def __init__(
        self,
        levels: Iterable[Source],
        num_envs: int = 1,
        env: Env | Legend = "envpool",
        *,
        labels: bool | Oracle = False,
        max_steps: int | None = 120,
        rewards: Rewards | None = None,
        pictures: bool = False,
        cell_pixels: int = 16,
        render_mode: Literal["rgb_array", "ansi"] | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            raise ValueError(f"render_mode is rgb_array or ansi, not {render_mode!r}")
        if not 1 <= natural("cell_pixels", cell_pixels) <= _MOST_CELL_PIXELS:
            raise ValueError(f"cell_pixels is 1 to {_MOST_CELL_PIXELS}, not {cell_pixels}")
        self.levels = [level_of(level) for level in finite(levels)]
        self.num_envs, self.render_mode = natural("num_envs", num_envs), render_mode
        self.metadata = {**_METADATA, "autoreset_mode": AutoresetMode(autoreset_mode)}
        self.oracle = Oracle() if labels is True else labels or None
        self._settings: dict[str, Any] = dict(
            env=env,
            labels=self.oracle or False,
            max_steps=max_steps,
            rewards=rewards,
            pictures=pictures,
            cell_pixels=cell_pixels,
            render_mode=render_mode,
            autoreset_mode=self.metadata["autoreset_mode"].value,
        )
        legend = encoding(env)
        most = None if max_steps is None else natural("max_steps", max_steps)
        self._envs = _native.VectorEnv(
            self.levels, self.num_envs, legend, rewards_json(rewards), most, cell_pixels
        )
        self._is_seeded = False
        board = self.positions[0]
        self._shape = board.height, board.width, legend.planes
        self._picture_shape = board.height * cell_pixels, board.width * cell_pixels, 3
        self.single_action_space = spaces.Discrete(legend.action_count)
        self.single_observation_space = self._space(*legend.alphabet)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """Environment `i` gets `seed + i`. `options` may hold a `reset_mask`, and as `level` the
        index of a level for all or for each."""
        options = options or {}
        if unknown := options.keys() - {"reset_mask", "level"}:
            raise ValueError(f"the options are reset_mask and level, not {min(unknown)!r}")
        if seed is None and not self._is_seeded:
            seed = secrets.randbits(63)
        seeds: Any = seed
        if seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=operator.index(seed))
            seeds = [operator.index(seed) + index for index in range(self.num_envs)]
        mask = self._each("reset_mask", options.get("reset_mask", True))
        resets = zip(
            self._each("seed", seeds), self._each("level", options.get("level")), strict=True
        )
        self._envs.reset([(index, *it) for index, it in enumerate(resets) if mask[index]])
        self._is_seeded = True
        return self._observations(), self._info()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """The actions are numbers, or texts. A text that is not one action does nothing."""
        mode, given = self.metadata["autoreset_mode"], np.asarray(actions)
        if given.dtype.kind not in "iuUO" or given.ndim != 1:
            raise TypeError(f"expected a row of actions, not {given.dtype} of shape {given.shape}")
        if mode is AutoresetMode.DISABLED and self._envs.is_any_over():
            raise gymnasium.error.ResetNeeded("an episode has ended: reset it with a reset_mask")
        is_text = given.dtype.kind in "UO"
        done = self._envs.step(given.tolist() if is_text else given.astype(np.int64).tobytes())
        terminated, truncated = np.frombuffer(done[1], np.bool_), np.frombuffer(done[2], np.bool_)
        observations, info = self._observations(), self._info()
        if mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            final = np.full(self.num_envs, None)
            for index in np.flatnonzero(ended).tolist():
                final[index] = self._one(observations, index)
            last = {key: ended.copy() if key[0] == "_" else it for key, it in info.items()}
            self._envs.reset([(index, None, None) for index in np.flatnonzero(ended).tolist()])
            observations, info = self._observations(), self._info()
            info.update(
                final_obs=final, _final_obs=ended, final_info=last, _final_info=ended.copy()
            )
        return observations, np.frombuffer(done[0], np.float64), terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(self._envs.texts() if self.render_mode == "ansi" else self._pictures())

    @property
    def positions(self) -> list[Level]:
        """Each environment's board now."""
        return self._envs.positions()

    def get_state(self) -> list[State]:
        """All that each environment's future depends on, as plain data."""
        return list(json.loads(self._envs.state()))

    def set_state(self, states: Sequence[State]) -> tuple[Any, Info]:
        """Gives each environment a state, and answers as `reset` does. Several may get the same."""
        self._envs.restore(json.dumps(list(states)))
        self._is_seeded = True
        return self._observations(), self._info()

    def __getstate__(self) -> dict[str, Any]:
        return dict(
            levels=self.levels,
            settings=self._settings,
            states=self.get_state(),
            is_seeded=self._is_seeded,
        )

    def __setstate__(self, saved: dict[str, Any]) -> None:
        VectorEnv.__init__(self, saved["levels"], len(saved["states"]), **saved["settings"])
        self._envs.restore(json.dumps(saved["states"]))
        self._is_seeded = saved["is_seeded"]

    def _each(self, name: str, value: Any) -> list[Any]:
        """A whole number or None for each environment."""
        given = np.asarray(value, object)
        if given.shape not in ((), (self.num_envs,)):
            raise ValueError(f"{name} is one value, or {self.num_envs}, not of shape {given.shape}")
        values = np.broadcast_to(given, self.num_envs).tolist()
        return [it if it is None or name == "reset_mask" else natural(name, it) for it in values]

    def _space(self, numbers: bytes, characters: str) -> spaces.Space[Any]:
        if self._settings["pictures"]:
            return spaces.Box(0, 255, self._picture_shape, np.uint8)
        if characters:
            # No cell is written with more characters than the whole alphabet has.
            longest = self._shape[0] * self._shape[1] * len(characters)
            return spaces.Text(longest, charset=frozenset(characters))
        board = arranged(np.zeros(self._shape, np.uint8), self._settings["env"])
        most = 255 if self._shape[2] == 3 else max(numbers)
        if isinstance(board, tuple):
            return spaces.Tuple([spaces.Box(0, most, plane.shape, np.uint8) for plane in board])
        return spaces.Box(0, most, board.shape, np.uint8)

    def _pictures(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._envs.pictures(), np.uint8).reshape(-1, *self._picture_shape)

    def _observations(self) -> Any:
        if self._settings["pictures"]:
            return self._pictures()
        if not self._shape[2]:
            return tuple(self._envs.texts())
        boards = np.frombuffer(self._envs.boards(), np.uint8).reshape(-1, *self._shape)
        return arranged(boards, self._settings["env"])

    def _one(self, observations: Any, index: int) -> Any:
        if isinstance(self.single_observation_space, spaces.Tuple):
            return tuple(plane[index] for plane in observations)
        return observations[index]

    def _info(self) -> Info:
        info: Info = {"level": np.frombuffer(self._envs.level_numbers(), np.int64)}
        if self.oracle:
            distance, optimal = self._envs.advice(self.oracle._native)
            info["distance"] = np.frombuffer(distance, np.float64)
            info["lost"] = np.isinf(info["distance"])
            info["optimal"] = np.frombuffer(optimal, np.bool_).reshape(self.num_envs, -1)
        # Gymnasium's masks say which environments have each key.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


class SingleEnv(gymnasium.Env[Any, Any]):
    """One environment of a `VectorEnv`, with the same settings, for code that wants an `Env`."""

    metadata = _METADATA

    def __init__(
        self, levels: Iterable[Source], env: Env | Legend = "envpool", **settings: Any
    ) -> None:
        self.vector = VectorEnv(levels, 1, env, **settings)
        self.render_mode = self.vector.render_mode
        self.action_space = self.vector.single_action_space
        self.observation_space = self.vector.single_observation_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        return self._first(*self.vector.reset(seed=seed, options=options))

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, infos = self.vector.step([action])
        observation, info = self._first(observations, infos)
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        frames = self.vector.render()
        return frames[0] if frames else None

    def _first(self, observations: Any, infos: Info) -> tuple[Any, Info]:
        info = {key: values[0] for key, values in infos.items() if key[0] != "_"}
        if "lost" in info:
            # Gymnasium would gather NumPy's booleans in an array of objects.
            info["lost"] = bool(info["lost"])
        return self.vector._one(observations, 0), info
