import dataclasses
import random
import textwrap
from typing import Any, get_args

import numpy as np
import pytest
import reasoning_gym
from boards import CORNERED, FOUR_BOXES, HARD, MIXED
from gym_sokoban.envs import SokobanEnv
from plain import Room, state_of

import sokoban_solver as sokoban
from sokoban_solver import Env, Legend, Level, from_actions, from_env, to_actions, to_env


def test_our_actions_solve_200_levels_in_gym_sokoban() -> None:
    random.seed(1)
    np.random.seed(1)
    env = SokobanEnv(dim_room=(7, 7), num_boxes=2, num_gen_steps=12)
    for _ in range(200):
        env.reset(render_mode="tiny_rgb_array")
        actions = sokoban.fewest_moves(env.room_fixed, env.room_state)
        assert actions
        assert len(actions) == Room(env.room_fixed).distance(state_of(env.room_state))
        level = from_env((env.room_fixed, env.room_state), "gym-sokoban")
        for number, action in enumerate(actions, start=1):
            _, _, done, info = env.step(action, observation_mode="tiny_rgb_array")
            assert done == (number == len(actions))
            level = level.play(from_actions([action], "gym-sokoban"))
            assert level == from_env((env.room_fixed, env.room_state), "gym-sokoban")
        assert info["all_boxes_on_target"]


def test_our_answers_score_on_200_levels_of_reasoning_gym() -> None:
    sizes = {"max_w": 7, "max_h": 7, "min_boxes": 2, "max_boxes": 3}
    tasks = reasoning_gym.create_dataset("sokoban", size=200, seed=1, **sizes)
    for entry in tasks:
        level = from_env(entry["metadata"]["gamestr"], "reasoning-gym")
        assert to_env(level, "reasoning-gym").split() == entry["metadata"]["gamestr"].split()
        solution = sokoban.solve(level, optimize="moves").solution
        assert solution
        answer = to_actions(solution, "reasoning-gym")
        assert (tasks.score_answer(answer, entry), tasks.score_answer(answer[:-1], entry)) == (1, 0)
        assert len(answer) <= len(entry["answer"])
        assert sokoban.verify(level, from_actions(entry["answer"], "reasoning-gym"))


def test_the_legends() -> None:
    fixed, state = to_env(MIXED, "gym-sokoban")
    assert fixed[1:3].tolist() == [[0, 2, 1, 1, 1, 0], [0, 2, 1, 1, 2, 0]]
    assert state[1:3].tolist() == [[0, 5, 4, 1, 1, 0], [0, 3, 4, 1, 2, 0]]
    room = to_env(MIXED, "envpool")
    assert room[[1, 2, 5]].tolist() == [[0, 6, 4, 1, 1, 0], [0, 3, 4, 1, 2, 0], [0] * 6]
    assert to_env(MIXED, "envpool-rgb")[:, 1, 2].tolist() == [142, 121, 56]
    grid = to_env(FOUR_BOXES, "jumanji")
    assert grid.shape == (10, 10, 2)
    assert grid[1:3, :6, 0].tolist() == [[0, 3, 4, 0, 0, 0], [0, 4, 4, 4, 0, 0]]
    assert grid[1:3, :6, 1].tolist() == [[1, 2, 0, 0, 2, 1], [1, 2, 0, 0, 2, 1]]
    assert to_env(MIXED, "ragen").splitlines()[1:3] == ["#SX__#", "#√X_O#"]
    assert to_env(MIXED, "lmgame").splitlines()[1:3] == ["#+$  #", "#*$ ?#"]
    assert to_env(MIXED, "textarena").splitlines()[1:3] == ["# P X _ _ #", "# √ X _ O #"]
    assert to_actions("dR", "ragen") == "Down || Right"
    assert to_env(MIXED, "reasoning-gym").splitlines()[1:3] == ["+ % @ - - +", "+ $ @ - X +"]


def test_a_level_that_the_environment_cannot_play_is_refused() -> None:
    with pytest.raises(ValueError, match="jumanji plays only 4 boxes within 10x10, not 3 on 6x5"):
        to_env(MIXED, "jumanji")
    with pytest.raises(ValueError, match="jumanji plays only"):
        sokoban.VectorEnv([FOUR_BOXES, MIXED], env="jumanji")


def test_a_text_is_read_as_it_is_saved() -> None:
    text = "#######\n#__O__#\n#_X√X_#\n#P_O__#\n#_____#\n#######\n"
    level = from_env(text, "ragen")
    result = sokoban.solve(level, optimize="pushes-moves")
    assert (result.pushes, result.moves) == (4, 15)
    tabbed = "\n\n".join("".join(f" {cell} \t" for cell in row) for row in text.split())
    ends = "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r")
    for saved in tabbed, *ends, "\n" + textwrap.indent(text, "  "):
        assert from_env(saved, "ragen") == level


EMOJI = Legend(
    wall="🧱",
    floor="⬜",
    goal="🎯",
    box_on_goal="✅",
    box="📦",
    player="🧍",
    separator="|",
    actions=("north", "south", "west", "east"),
)
NUMBERS = Legend(
    wall=1, floor=0, goal=9, box_on_goal=8, box=7, player=2, player_on_goal=3, actions=(4, 3, 2, 1)
)


def test_a_legend_of_ones_own() -> None:
    assert to_env(MIXED, EMOJI).splitlines()[1] == "🧱|🧍|📦|⬜|⬜|🧱"
    assert to_env(MIXED, NUMBERS)[1].tolist() == [1, 3, 7, 0, 0, 1]
    assert (to_actions("ul", EMOJI), to_actions("ul", NUMBERS)) == ("north west", [4, 2])
    with pytest.raises(ValueError, match="two symbols of the legend are alike"):
        dataclasses.replace(NUMBERS, box=8)
    with pytest.raises(TypeError, match="all texts, or all numbers"):
        dataclasses.replace(NUMBERS, box="$")


@pytest.mark.parametrize("env", [*get_args(Env), EMOJI, NUMBERS])
def test_boards_and_actions_come_back(env: Env | Legend) -> None:
    others = MIXED, CORNERED, " ####\n##@ #\n#.$ #\n#####"
    for text in FOUR_BOXES, *([] if env == "jumanji" else others):
        level, again = Level(text), from_env(to_env(text, env), env)
        assert (again.player, again.boxes, again.id) == (level.player, level.boxes, level.id)
    assert from_actions(to_actions("lUrD", env), env) == "lurd"


def test_fewest_moves_tells_solved_from_lost_from_unknown() -> None:
    assert sokoban.fewest_moves([[1, 2]], [[5, 4]]) == []
    assert sokoban.fewest_moves(*to_env(CORNERED, "gym-sokoban")) is None
    with pytest.raises(sokoban.LimitError):
        sokoban.fewest_moves(*to_env(HARD, "gym-sokoban"), node_limit=100)


@pytest.mark.parametrize(
    ("observation", "env", "message"),
    [
        ([[5, 4, 2]], "gym", f'env is one of {", ".join(get_args(Env))}, not "gym"'),
        ([[5, 4, 2]], "gym-sokoban", r"a tuple, \(room_fixed, room_state\)"),
        (([[5, 4, 2]], [[1, 1, 2]]), "gym-sokoban", r"\[5, 1\] at \(0, 0\)"),
        (([[1]], [[5, 4, 2]]), "gym-sokoban", r"room_fixed has shape \(1, 1\)"),
        ([[5, 4, 7]], "envpool", r"\[7\] at \(0, 2\) is not in the legend"),
        ([[5, 4, 258]], "envpool", "258 at"),
        ([[5, 4, 2.5]], "envpool", "2.5 at"),
        ([[5, 4, np.nan]], "envpool", "nan at"),
        ([5, 4, 2], "envpool", "rows and columns of numbers"),
        ([[[5, 4, 2]]], "envpool", "not a batch"),
        ([[5, 4, 4, 2]], "envpool", "2 boxes and 1 goal"),
        (np.ones((300, 3)), "envpool", "the limit is 255"),
        (np.ones((3, 4, 4)), "envpool-rgb", r"\[1, 1, 1\] at \(0, 0\)"),
        ([[3, 4, 2]], "jumanji", "expected the shape"),
        (MIXED, "reasoning-gym", "'#' is not in the legend"),
        ("\n", "ragen", "has no board"),
        ("* @ X\n+", "reasoning-gym", "not a rectangle"),
    ],
)
def test_a_bad_board_is_explained(observation: Any, env: Env, message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        from_env(observation, env)


def test_a_bad_action_is_explained() -> None:
    with pytest.raises(ValueError, match=r"are \[1, 2, 3, 4\] alone"):
        from_actions([1, 0], "gym-sokoban")
    with pytest.raises(ValueError, match="'x' is not one of the letters"):
        to_actions("lx", "jumanji")
