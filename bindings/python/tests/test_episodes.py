"""`replay` and the environments, beside the real gym-sokoban, reasoning-gym and Gymnasium."""

import copy
import itertools
import pickle
import random
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
import pytest
import reasoning_gym
from boards import CORNERED, CORRIDOR, FOUR_BOXES, HARD
from gym_sokoban.envs import SokobanEnv
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from peers import gym_sokoban
from plain import Array, Room, state_of

import sokoban_solver as sokoban
from sokoban_solver import Env, Oracle, SingleEnv, VectorEnv, from_env, replay

EPISODES, STEPS = 1_000, 120
ROOM = "#######\n#@    #\n# $ . #\n#     #\n#######\n"


@dataclass
class Played:
    """An episode of the real gym-sokoban."""

    fixed: Array
    states: list[Array]
    """At the start, and after each action."""
    actions: list[int]
    rewards: list[float]
    picture: Array
    """At the end."""
    is_won: bool


@pytest.fixture(scope="module")
def played() -> list[Played]:
    """All nine actions at random, mixed with a solution's so that many episodes are won."""
    random.seed(2)
    np.random.seed(2)
    maker, episodes = SokobanEnv(dim_room=(7, 7), num_boxes=2, num_gen_steps=12), []
    oracle = Oracle("gym-sokoban")
    for number in range(EPISODES):
        if number % 20 == 0:
            maker.reset(render_mode="tiny_rgb_array")
        env, skill = gym_sokoban(maker.room_fixed, maker.room_state), random.random()
        states, actions, rewards, done, is_lost = [env.room_state.copy()], [], [], False, False
        while not done:
            actions.append(random.randrange(9))
            if not is_lost and random.random() < skill:
                labels = oracle.label((env.room_fixed, env.room_state))
                actions[-1], is_lost = int(labels.optimal.argmax()) + 1, not labels.solvable
            picture, reward, done, info = env.step(actions[-1], observation_mode="tiny_rgb_array")
            states.append(env.room_state.copy())
            rewards.append(reward)
        is_won = info["all_boxes_on_target"]
        episodes.append(Played(env.room_fixed, states, actions, rewards, picture, is_won))
    assert 200 < sum(episode.is_won for episode in episodes) < 900
    return episodes


def starts(played: list[Played]) -> list[sokoban.Level]:
    return [from_env((it.fixed, it.states[0]), "gym-sokoban") for it in played]


def test_replay_agrees_with_gym_sokoban(played: list[Played]) -> None:
    boards = np.array([it.fixed for it in played]), np.array([it.states[0] for it in played])
    scores = replay(boards, [it.actions + [1] * 5 for it in played], "gym-sokoban", max_steps=STEPS)
    for episode, score in zip(played, scores, strict=True):
        assert (score.success, score.rewards.tolist()) == (episode.is_won, episode.rewards)
        room, moves = Room(episode.fixed), iter(score.moves.lower())
        state = state_of(episode.states[0])
        for moved, real in zip(score.moved, episode.states[1:], strict=True):
            state = room.step(state, "udlr".index(next(moves)) + 1) if moved else state
            assert state == state_of(real)
        assert score.board == from_env((episode.fixed, episode.states[-1]), "gym-sokoban")
    assert sum(score.wasted for score in scores) > EPISODES


def test_replay_scores_as_the_plain_search_does(played: list[Played]) -> None:
    episodes = played[::25]
    scores = replay(starts(episodes), [it.actions for it in episodes], "gym-sokoban")
    for episode, score in zip(episodes, scores, strict=True):
        room, states = Room(episode.fixed), [state_of(state) for state in episode.states]
        known = {state: room.distance(state) for state in set(states)}
        truth = [np.inf if known[state] < 0 else known[state] for state in states]
        assert score.distance.tolist() == truth
        assert score.regret == (len(episode.actions) - truth[0] if episode.is_won else None)
        assert score.fatal == (truth.index(np.inf) - 1 if np.inf in truth else None)
        gains = [now == then + 1 != np.inf for now, then in itertools.pairwise(truth)]
        assert score.optimal[range(score.steps), episode.actions].tolist() == gains
    assert any(score.fatal for score in scores)


def test_the_environments_agree_with_gym_sokoban(played: list[Played]) -> None:
    arrays = VectorEnv(starts(played), EPISODES, "gym-sokoban")
    colours = VectorEnv(starts(played), EPISODES, "gym-sokoban-rgb")
    for envs in arrays, colours:
        envs.reset(options={"level": range(EPISODES)})
    for step in range(STEPS):
        actions = [it.actions[min(step, len(it.actions) - 1)] for it in played]
        (fixed, states), rewards, terminated, truncated, _ = arrays.step(actions)
        pictures = colours.step(actions)[0]
        for index, episode in enumerate(played):
            if step >= len(episode.actions):
                continue
            is_last = step == len(episode.actions) - 1
            assert states[index].tolist() == episode.states[step + 1].tolist()
            assert rewards[index] == episode.rewards[step]
            assert terminated[index] == (is_last and episode.is_won)
            assert truncated[index] == (is_last and not episode.is_won)
            if is_last:
                assert np.array_equal(fixed[index], episode.fixed)
                assert np.array_equal(pictures[index], episode.picture)


def test_replay_agrees_with_the_scorer_of_reasoning_gym() -> None:
    sizes = {"max_w": 7, "max_h": 7, "min_boxes": 2, "max_boxes": 3}
    tasks, chance = (
        reasoning_gym.create_dataset("sokoban", size=50, seed=2, **sizes),
        random.Random(3),
    )
    entries, answers = list(tasks) * (EPISODES // 50), []
    for entry in entries:
        answer = list(entry["answer"])
        for _ in range(chance.randrange(4)):
            answer.insert(chance.randrange(len(answer) + 1), chance.choice("LURDLURDLURDr, "))
        answers.append("".join(answer) + "".join(chance.choices("LURD", k=chance.randrange(3))))
    boards = [entry["metadata"]["gamestr"] for entry in entries]
    scores = replay(boards, answers, "reasoning-gym", labels=False)
    theirs = [tasks.score_answer(*pair) == 1 for pair in zip(answers, entries, strict=True)]
    assert [score.success for score in scores] == theirs
    assert sum(score.success and score.wasted > 0 for score in scores) > 50
    assert 200 < sum(theirs) < 800


def test_answers_are_read_as_agents_write_them() -> None:
    answers = ["drr", "Down || Right || Right\n", "['D', 'R', 'R']", ["down", "Right", "R"], "d2r"]
    assert [score.moves for score in replay(ROOM, answers)] == ["dRR"] * 5
    assert all(replay(ROOM, ["133", "[1, 3, 3]", np.array([1, 3, 3])], "envpool"))
    assert replay(ROOM, ["211\n"], "jumanji")[0].regret == 0
    bumped, prose, silent = replay(ROOM, ["UDRR", "I give up", None])
    assert (bumped.success, bumped.wasted, bumped.regret) == (True, 1, 1)
    assert (prose.success, prose.steps, silent.success) == (False, 0, False)
    assert prose.error == '"i" is neither LURD nor up, down, left or right'
    with pytest.raises(ValueError, match="episode 0: these actions are numbers, so name"):
        replay(ROOM, ["211"])
    with pytest.raises(ValueError, match="episode 1: the actions of envpool are 0 to 3, not 4"):
        replay(ROOM, [[0], [4]], "envpool")
    with pytest.raises(ValueError, match="2 levels for 1 episodes"):
        replay([ROOM, ROOM], ["r"])


def test_lost_and_unproven_are_no_distances() -> None:
    lost, hard = replay([CORNERED, HARD], ["r", "r"], node_limit=10)
    assert (lost.lost.tolist(), lost.optimum, lost.fatal) == ([True, True], None, None)
    assert np.isnan(hard.distance).all()
    assert (hard.lost.sum(), hard.optimal.any().item(), hard.optimum) == (0, False, None)


def test_rewards_can_be_chosen() -> None:
    rewards: sokoban.Rewards = {"step": 0, "solved": 2}
    assert replay(CORRIDOR, ["rr"], rewards=rewards)[0].rewards.tolist() == [0, 3]
    assert VectorEnv([CORRIDOR], rewards={"step": -5}).step([0])[1] == [-5]
    with pytest.raises(ValueError, match="rewards: unknown field `win`"):
        replay(CORRIDOR, ["rr"], rewards={"win": 1})  # type: ignore[arg-type]


@pytest.mark.parametrize(
    "settings",
    [
        *({"env": env, "render_mode": "ansi"} for env in get_args(Env)),
        {"pictures": True, "render_mode": "rgb_array"},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_the_checker_of_gymnasium_passes(settings: dict[str, Any]) -> None:
    check_env(SingleEnv([FOUR_BOXES], labels=True, **settings))
    envs = VectorEnv([FOUR_BOXES], 3, **settings)
    assert envs.reset()[0] in envs.observation_space
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_batch_is_what_gymnasium_makes_of_single_environments(mode: AutoresetMode) -> None:
    levels = [CORRIDOR, CORNERED, ROOM]
    ours = VectorEnv(levels, 6, labels=True, max_steps=9, autoreset_mode=mode)
    theirs = SyncVectorEnv(
        [lambda: SingleEnv(levels, labels=True, max_steps=9)] * 6, autoreset_mode=mode
    )
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5))
    for actions in np.random.default_rng(0).integers(4, size=(100, 6)):
        (*answer, info), (*truth, true_info) = ours.step(actions), theirs.step(actions)
        ended = answer[2] | answer[3]
        if mode is AutoresetMode.SAME_STEP and ended.any():
            final, true_final = info.pop("final_info"), true_info.pop("final_info")
            assert all(np.array_equal(final[it][ended], true_final[it][ended]) for it in true_final)
        assert data_equivalence((*answer, info), (*truth, true_info), exact=True)
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            boards = [envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)]
            assert np.array_equal(*boards)


def test_following_the_labels_wins_in_the_fewest_moves() -> None:
    envs = RecordEpisodeStatistics(VectorEnv([ROOM], 2, "ragen", labels=True))
    texts, info = envs.reset()
    assert (texts[0].split()[1], info["distance"].tolist()) == ("#P____#", [3, 3])
    for _ in range(3):
        *_, info = envs.step(
            np.array(["?", "Up", "Down", "Left", "Right"])[info["optimal"].argmax(1)]
        )
    assert (info["episode"]["l"].tolist(), info["distance"].tolist()) == ([3, 3], [0, 0])


def test_a_state_can_be_copied_pickled_and_shared_out() -> None:
    envs = VectorEnv([CORRIDOR, CORNERED, ROOM], 4, labels=True, max_steps=7)
    actions = np.random.default_rng(0).integers(4, size=(40, 4))
    envs.reset(seed=1)
    for row in actions[:10]:
        envs.step(row)
    state, copies = envs.get_state(), [copy.copy(envs), copy.deepcopy(envs)]
    copies.append(pickle.loads(pickle.dumps(envs)))
    future = [envs.step(row) for row in actions]
    envs.set_state(state)
    for other in envs, *copies:
        assert data_equivalence([other.step(row) for row in actions], future, exact=True)
    envs.set_state([state[2]] * 4)
    assert len(set(envs.positions)) == 1
    with pytest.raises(ValueError, match="not those of this level"):
        envs.set_state([{**state[0], "moves": "llllllll"}] * 4)


def test_a_seed_draws_the_same_levels_everywhere() -> None:
    assert VectorEnv([CORRIDOR] * 100, 4).reset(seed=0)[1]["level"].tolist() == [89, 14, 44, 93]


@pytest.mark.parametrize(
    ("actions", "message"),
    [([0], "expected 2 actions"), ([0, 4], "0 to 3, not 4"), ([0.0, 1.0], "not float64")],
)
def test_bad_actions_are_explained(actions: list[Any], message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        VectorEnv([CORRIDOR], 2).step(actions)
