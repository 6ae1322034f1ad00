"""Trains a small policy on exact labels, and scores it on unseen levels: `python train.py`."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import sokoban_solver as sokoban

Array: TypeAlias = NDArray[np.float32]

SIDE, HIDDEN, BATCH, MAX_STEPS = 7, 128, 128, 40
RATE, MOMENTUM, EXPLORATION = 0.1, 0.9, 0.3
VIEW = 2 * SIDE - 5


def features(boards: NDArray[np.uint8]) -> Array:
    """The floor, the goals and the boxes, as seen from the player."""
    row, column = np.divmod((boards >= 5).reshape(len(boards), -1).argmax(axis=1), SIDE)
    padded = np.pad(boards, [(0, 0), (SIDE - 4,) * 2, (SIDE - 4,) * 2])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (VIEW, VIEW), axis=(1, 2))
    seen = windows[np.arange(len(boards)), row - 1, column - 1].reshape(len(boards), -1)
    planes = [seen > 0, np.isin(seen, (2, 3, 6)) * 4, np.isin(seen, (3, 4)) * 4]
    return np.concatenate(planes, axis=1, dtype=np.float32) / np.float32(2)


class Policy:
    """One hidden layer, and a softmax over the four actions."""

    def __init__(self, random: np.random.Generator) -> None:
        shapes = (3 * VIEW * VIEW, HIDDEN), (HIDDEN, 4)
        self.weights = [random.standard_normal(it, np.float32) / it[0] ** 0.5 for it in shapes]
        self.velocities = [np.zeros_like(layer) for layer in self.weights]

    def forward(self, inputs: Array) -> tuple[Array, Array]:
        hidden = np.maximum(inputs @ self.weights[0], 0)
        scores = hidden @ self.weights[1]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def act(self, boards: NDArray[np.uint8]) -> NDArray[np.int64]:
        return np.asarray(self.forward(features(boards))[1].argmax(axis=1))

    def learn(self, boards: NDArray[np.uint8], optimal: NDArray[np.bool_]) -> None:
        """A step down the cross-entropy. Solved and lost positions have no action to teach."""
        inputs, counts = features(boards), optimal.sum(axis=1, keepdims=True, dtype=np.float32)
        hidden, chances = self.forward(inputs)
        error = (chances - optimal / np.maximum(counts, 1)) * (counts > 0) / len(boards)
        gradients = inputs.T @ (error @ self.weights[1].T * (hidden > 0)), hidden.T @ error
        for layer, velocity, gradient in zip(self.weights, self.velocities, gradients, strict=True):
            velocity[:] = MOMENTUM * velocity - RATE * gradient
            layer += velocity


def train(levels: list[sokoban.ForgedLevel], updates: int) -> Policy:
    """Learns the optimal actions of the positions that its own play leads to."""
    random = np.random.default_rng(0)
    policy = Policy(random)
    envs = sokoban.VectorEnv(levels, BATCH, labels=True, max_steps=MAX_STEPS)
    boards, info = envs.reset(seed=0)
    for _ in range(updates):
        policy.learn(boards, info["optimal"])
        explores = random.random(BATCH) < EXPLORATION
        boards, *_, info = envs.step(
            np.where(explores, random.integers(4, size=BATCH), policy.act(boards))
        )
        if info["lost"].any():
            boards, info = envs.reset(options={"reset_mask": info["lost"]})
    return policy


def score(policy: Policy, levels: list[sokoban.ForgedLevel]) -> list[sokoban.Replay]:
    """Plays each level once. `replay` leaves out what comes after a win."""
    envs = sokoban.VectorEnv(levels, len(levels), max_steps=MAX_STEPS)
    boards, _ = envs.reset(options={"level": range(len(levels))})
    actions = []
    for _ in range(MAX_STEPS):
        actions.append(policy.act(boards))
        boards, *_ = envs.step(actions[-1])
    return sokoban.replay(levels, np.transpose(actions), "envpool")


def main(training: int = 3_000, testing: int = 200, updates: int = 5_000) -> float:
    def forge(count: int, split: sokoban.Split) -> list[sokoban.ForgedLevel]:
        size = SIDE, SIDE
        return list(
            sokoban.forge_levels(count, size=size, boxes=1, max_moves=15, tries=2, split=split)
        )

    scores = score(train(forge(training, "train"), updates), forge(testing, "test"))
    regrets = [score.regret for score in scores if score.regret is not None]
    fatal = sum(score.fatal is not None for score in scores)
    print(f"solved {len(regrets)} of {len(scores)} unseen levels, and made {fatal} unsolvable")
    print(f"a success took {sum(regrets) / max(len(regrets), 1):.2f} moves more than the fewest")
    return len(regrets) / len(scores)


if __name__ == "__main__":
    main()
