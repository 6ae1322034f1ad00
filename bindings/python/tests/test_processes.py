"""Signals, threads, pickles and forks."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable

import pytest
from boards import CORRIDOR, HARD, MIXED

import sokoban_solver as sokoban

# Each would run for hours, if not for this.
LAST_RESORT = 120
SEARCHES: dict[str, Callable[[], object]] = {
    "solve": lambda: sokoban.solve(HARD, optimize="moves", time_limit=LAST_RESORT),
    "solve_all": lambda: sokoban.solve_all([HARD] * 4, optimize="moves", time_limit=LAST_RESORT),
    "label": lambda: sokoban.label([HARD], time_limit=LAST_RESORT),
    "forge_map": lambda: sokoban.forge_map(time_limit=LAST_RESORT),
    "forge_levels": lambda: next(
        sokoban.forge_levels(min_pushes=9_999, tries=10**9, time_limit=LAST_RESORT)
    ),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_another_thread_runs_during_a_search_and_its_ctrl_c_ends_it(name: str) -> None:
    # A job that a shell starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_late = threading.Timer(LAST_RESORT - 1, lambda: None)
    is_late.start()
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        SEARCHES[name]()
    assert is_late.is_alive(), "the time limit ended the search"
    is_late.cancel()


def test_levels_and_results_pickle() -> None:
    values = [
        sokoban.Level(MIXED),
        sokoban.Puzzle(sokoban.Level(MIXED), title="Mixed"),
        sokoban.solve(CORRIDOR, from_="l"),
        sokoban.improve(CORRIDOR, "lrRR"),
        sokoban.verify(CORRIDOR, "R"),
        sokoban.analyze(CORRIDOR),
        sokoban.skywars("T.*\n.*.\n*.."),
    ]
    assert pickle.loads(pickle.dumps(values)) == values


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("taken", [0, 2])
def test_forging_goes_on_in_a_fork_and_in_a_pickle(taken: int) -> None:
    levels = sokoban.forge_levels(4, size=(7, 7), boxes=2, tries=5)
    for _ in range(taken):
        next(levels)
    copy, context = pickle.loads(pickle.dumps(levels)), multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(list(levels)), daemon=True)
    child.start()
    assert ours.poll(LAST_RESORT), "the child hangs"
    assert ours.recv() == list(copy) == list(levels) != []
    child.join()
