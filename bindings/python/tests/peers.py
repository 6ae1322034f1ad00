"""gym-sokoban on given levels. Its own `reset` would generate one, which is slow."""

from typing import Any

import numpy as np
from gym_sokoban.envs import SokobanEnv
from plain import Array


def gym_sokoban(room_fixed: Array, room_state: Array) -> Any:
    boxes = np.count_nonzero(room_fixed == 2)
    env = SokobanEnv(dim_room=room_fixed.shape, num_boxes=boxes, reset=False)
    start(env, room_fixed, room_state)
    return env


def start(env: Any, room_fixed: Array, room_state: Array) -> None:
    env.room_fixed, env.room_state = room_fixed, room_state.copy()
    env.player_position = np.argwhere(room_state == 5)[0]
    env.num_env_steps, env.boxes_on_target = 0, np.count_nonzero(room_state == 3)
