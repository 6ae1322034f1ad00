"""Times the package on one thread: `python benchmark.py BOXOBAN_FILE`, with checks."""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from peers import gym_sokoban, start
from plain import STEPS, Array, Room, scattered, state_of

import sokoban_solver as sokoban

POSITIONS = 1_000
EPISODE = 100
CHECKED = 10
SINGLE_CALLS = 30
ENVS, ENV_STEPS, GYM_EPISODES = 1_024, 12_000, 200
LIVE_ENVS, LIVE_STEPS = 256, 120

T = TypeVar("T")


def timed(call: Callable[[], T]) -> tuple[T, float, float]:
    """Its answer, and its wall and CPU seconds."""
    wall, cpu = time.perf_counter(), time.process_time()
    return call(), time.perf_counter() - wall, time.process_time() - cpu


def played(fixed: Array, initial: Array, random: np.random.Generator) -> Array:
    """The `room_state`s of episodes of random steps, none of them blocked."""
    room, first = Room(fixed), state_of(initial)
    states = np.tile(fixed, (POSITIONS, 1, 1))
    actions = iter(random.integers(1, 5, 20 * POSITIONS).tolist())
    state = first
    for number, array in enumerate(states):
        steps = (after for action in actions if (after := room.step(state, action)) != state)
        state = next(steps, first) if number % EPISODE else first
        array[state[0]] = 5
        for box in state[1]:
            array[box] = 3 if box in room.goals else 4
    return states


def time_batch(name: str, fixed: Array, states: Array, random: np.random.Generator) -> None:
    for measure in ("moves", "pushes"):
        batch = (fixed[:, np.newaxis], states)
        label = partial(sokoban.label, batch, "gym-sokoban", measure=measure, threads=1)
        labels, wall, cpu = timed(label)
        assert labels.proven.all()
        solvable = np.argwhere(labels.solvable)
        for level, number in random.choice(solvable, CHECKED):
            room, column = Room(fixed[level]), random.integers(4)
            after = room.step(state_of(states[level, number]), list(STEPS)[column])
            assert labels.after[level, number, column] == room.distance(after, measure)
        share = f"{len(solvable):,} of {labels.distance.size:,} solvable"
        print(f"{name}, {measure}: {wall:.1f} s, {cpu:.1f} s of CPU; {share}")


def time_single_calls(fixed: Array, starts: Array) -> None:
    ours, plain = [], []
    for room, initial in zip(fixed, starts, strict=True):
        actions, _, cpu = timed(partial(sokoban.fewest_moves, room, initial, threads=1))
        distance, _, plain_cpu = timed(partial(Room(room).distance, state_of(initial)))
        assert len(actions or []) == distance
        ours.append(cpu)
        plain.append(plain_cpu)
    for name, times in ("fewest_moves", ours), ("plain search", plain):
        median, mean = 1e3 * statistics.median(times), 1e3 * statistics.mean(times)
        print(f"{name}: median {median:.2f} ms, mean {mean:.2f} ms of CPU, {len(times)} levels")


def time_gym_sokoban(fixed: Array, starts: Array, random: np.random.Generator) -> float:
    """Its steps a second with its quickest observation, and without making any level."""
    fixed, starts = fixed.astype(np.int64), starts.astype(np.int64)
    env, actions = gym_sokoban(fixed[0], starts[0]), random.integers(1, 5, LIVE_STEPS).tolist()

    def play() -> None:
        for level in range(GYM_EPISODES):
            start(env, fixed[level], starts[level])
            for action in actions:
                env.step(action, observation_mode="tiny_rgb_array")

    speed = GYM_EPISODES * len(actions) / timed(play)[2]
    print(f"gym-sokoban: {speed:,.0f} steps a second of CPU")
    return speed


def time_environments(levels: sokoban.Collection, peer: float, random: np.random.Generator) -> None:
    """A labelled run starts with no table, and its time includes making them."""
    actions = random.integers(4, size=(ENV_STEPS, ENVS))

    def play(envs: sokoban.VectorEnv, steps: int, follows_labels: bool) -> None:
        _, info = envs.reset(seed=0)
        for row in actions[:steps]:
            *_, info = envs.step(info["optimal"].argmax(axis=1) if follows_labels else row)
        assert not np.isnan(info.get("distance", 0)).any()

    for name, has_labels, follows_labels, steps in [
        ("random actions", False, False, ENV_STEPS),
        ("random actions, labelled", True, False, ENV_STEPS),
        ("optimal actions, labelled", True, True, ENV_STEPS),
        ("random actions, labelled", True, False, ENV_STEPS // 10),
    ]:
        oracle = sokoban.Oracle(threads=1)
        envs = sokoban.VectorEnv(levels, ENVS, labels=has_labels and oracle)
        speed = steps * ENVS / timed(partial(play, envs, steps, follows_labels))[2]
        print(
            f"VectorEnv, {steps:,} batches of {name}: {speed:,.0f} steps a second, "
            f"{speed / peer:,.0f} times gym-sokoban; tables of {oracle.memory >> 20} MiB"
        )


def time_oracle(fixed: Array, walks: Array) -> None:
    fixed, steps = fixed[:LIVE_ENVS], walks[:LIVE_ENVS, :LIVE_STEPS].swapaxes(0, 1)
    whole, _, once = timed(lambda: sokoban.label((fixed, steps), "gym-sokoban", threads=1))
    oracle = sokoban.Oracle("gym-sokoban", threads=1)
    parts, _, live = timed(lambda: [oracle.label((fixed, states)).after for states in steps])
    assert np.array_equal(parts, whole.after)
    print(f"Oracle, step by step: {live:.2f} s of CPU, {live / once:.2f} times one call")


def time_limit(fixed: Array, walks: Array) -> None:
    batch = fixed[:, np.newaxis], walks
    _, wall, cpu = timed(lambda: sokoban.label(batch, "gym-sokoban", time_limit=0.1, threads=1))
    print(f"a time limit of 0.1 s: {wall:.2f} s, {cpu:.2f} s of CPU")


def main(path: str) -> None:
    random = np.random.default_rng(0)
    levels = sokoban.Collection.read(path)
    rooms = [sokoban.to_env(puzzle, "gym-sokoban") for puzzle in levels]
    fixed, starts = np.array(rooms, np.uint8).swapaxes(0, 1)
    time_environments(levels, time_gym_sokoban(fixed, starts, random), random)
    walks = np.stack([played(*room, random) for room in zip(fixed, starts, strict=True)])
    time_oracle(fixed, walks)
    time_limit(fixed, walks)
    time_batch("played", fixed, walks, random)
    anywhere = [scattered(room, POSITIONS, random) for room in fixed]
    time_batch("scattered", fixed, np.stack(anywhere), random)
    time_single_calls(fixed[:SINGLE_CALLS], starts[:SINGLE_CALLS])


if __name__ == "__main__":
    main(*sys.argv[1:])
