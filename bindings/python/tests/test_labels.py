import copy
import pickle
from functools import cache
from typing import Literal

import numpy as np
import pytest
from boards import CORNERED, CORRIDOR, HARD, MIXED
from plain import STEPS, Array, Room, scattered, state_of

from sokoban_solver import UNKNOWN, UNSOLVABLE, Env, Oracle, label, to_env


def random_room(random: np.random.Generator) -> Array:
    """It has no border, and its walls may cut it in parts."""
    fixed = (random.random((4, 5)) > 0.15).astype(np.uint8)
    inner = np.argwhere(fixed[1:-1, 1:-1]) + 1
    for goal in random.permutation(inner)[: random.integers(1, 3)]:
        fixed[tuple(goal)] = 2
    return fixed


@pytest.mark.parametrize("measure", ["moves", "pushes"])
def test_labels_agree_with_the_plain_search(measure: Literal["moves", "pushes"]) -> None:
    random = np.random.default_rng(1)
    fixed = np.stack([random_room(random) for _ in range(60)])
    # One room's positions are a column, so they do not follow each other.
    states = np.stack([scattered(room, 50, random) for room in fixed], axis=1)
    labels = label((fixed, states), "gym-sokoban", measure=measure)
    assert labels.after.shape == (50, 60, 4)
    assert labels.proven.all()
    assert 300 < labels.solvable.sum() < 2_700

    distance_in = [cache(Room(room).distance) for room in fixed]
    for place in np.ndindex(50, 60):
        room, distance = Room(fixed[place[1]]), distance_in[place[1]]
        state = state_of(states[place])
        now = distance(state, measure)
        assert labels.distance[place] == now
        assert labels.solvable[place] == (now >= 0)
        for column, action in enumerate(STEPS):
            after = room.step(state, action)
            then, cost = distance(after, measure), measure == "moves" or after[1] != state[1]
            assert labels.after[place][column] == then
            assert labels.legal[place][column] == (after != state)
            is_optimal = after != state and now > 0 and then >= 0 and now == then + cost
            assert labels.optimal[place][column] == is_optimal


@pytest.mark.parametrize(
    ("env", "after"),
    [
        ("gym-sokoban", {1: 2, 2: 2, 3: 3, 4: 1}),
        ("envpool", {0: 2, 1: 2, 2: 3, 3: 1}),
        ("envpool-rgb", {0: 2, 1: 2, 2: 3, 3: 1}),
        ("jumanji", {0: 2, 1: 1, 2: 2, 3: 3}),
    ],
)
def test_columns_are_the_actions_of_the_environment(env: Env, after: dict[int, int]) -> None:
    # Jumanji's one size is not asked of boards that come from it.
    narrow = np.array([[[0, 0], [3, 0], [4, 0], [0, 0], [0, 2]]])
    labels = label(narrow if env == "jumanji" else to_env(CORRIDOR, env), env)
    assert (labels.actions, labels.after.tolist()) == (tuple(after), list(after.values()))


def test_texts_of_any_size_are_labelled() -> None:
    texts = [CORRIDOR, CORNERED]
    foreign = [to_env(text, "reasoning-gym") for text in texts]
    for labels in label(texts), label(foreign, "reasoning-gym"):
        assert labels.after.tolist() == [[3, 2, 1, 2], [UNSOLVABLE] * 4]
    assert label([]).after.shape == (0, 4)
    assert label(np.zeros((0, 5, 5), int), "envpool").distance.shape == (0,)


def test_what_a_limit_leaves_is_marked_and_costs_no_other_room() -> None:
    labels = label([HARD, MIXED], node_limit=300)
    assert labels.proven.tolist() == [False, True]
    assert labels.distance[0] == UNKNOWN
    assert not labels.optimal[0].any()
    assert label([CORRIDOR], time_limit=0).distance == [UNKNOWN]


def test_a_bad_position_is_named() -> None:
    boards = np.stack([to_env(CORRIDOR, "envpool")] * 3)
    boards[2, 1, 2] = 1
    with pytest.raises(ValueError, match="position 2: the board has no player"):
        label(boards, "envpool")
    with pytest.raises(TypeError, match="see from_env for arrays"):
        label(boards)


def test_a_time_limit_stops_the_reading_too() -> None:
    # Only a view could hold so many boards, and the last cannot be read.
    rooms = np.stack([to_env(CORRIDOR, "envpool")] * 2)
    rooms[1, 0, 0] = 9
    labels = label(np.broadcast_to(rooms[:, None], (2, 500_000, 7, 7)), "envpool", time_limit=0)
    assert labels.distance.shape == (2, 500_000)
    assert (labels.after == UNKNOWN).all()


def test_an_oracle_gives_the_same_labels_and_keeps_its_limit() -> None:
    random = np.random.default_rng(2)
    fixed = np.stack([random_room(random) for _ in range(40)])
    states = np.stack([scattered(room, 20, random) for room in fixed], axis=1)
    at_once = label((fixed, states), "gym-sokoban")
    roomy = Oracle("gym-sokoban")
    roomy.label((fixed, states))
    tight = Oracle("gym-sokoban", memory_limit=roomy.memory, threads=1)
    for oracle in roomy, tight, pickle.loads(pickle.dumps(tight)):
        for step, batch in enumerate(states):
            assert np.array_equal(oracle.label((fixed, batch)).after, at_once.after[step])
    assert 0 < tight.memory <= roomy.memory // 2
    assert copy.deepcopy(roomy) is roomy
