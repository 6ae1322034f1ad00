"""`solve_all` on the workers of an executor."""

import json
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from boards import CORNERED, CORRIDOR, HARD, THREE_BOXES

from sokoban_solver import Collection, solve_all, verify

LEVELS = Collection.parse("\n".join([THREE_BOXES, CORNERED, CORRIDOR]))


class Scripted(Executor):
    """Answers at once, with the fields of each request that `change` gives in place of its own."""

    def __init__(self, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        self.change = change
        self.requests: list[dict[str, Any]] = []

    def submit(self, search: Any, /, *arguments: Any, **_: Any) -> Future[Any]:
        self.requests.append(request := json.loads(arguments[0]))
        future: Future[Any] = Future()
        future.set_result(search(json.dumps(request | self.change(request)), *arguments[1:]))
        return future


def kill_the_first_worker(folder: Path, search: Callable[..., str], *arguments: Any) -> str:
    try:
        (folder / "killed").touch(exist_ok=False)
    except FileExistsError:
        return search(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)
    time.sleep(60)
    raise AssertionError("the worker lives")


class Deadly(Executor):
    """The first worker to get a search dies of it."""

    def __init__(self, executor: Executor, folder: Path) -> None:
        self.executor, self.folder = executor, folder

    def submit(self, search: Any, /, *arguments: Any, **_: Any) -> Future[Any]:
        return self.executor.submit(kill_the_first_worker, self.folder, search, *arguments)


def check_a_cluster_survives_a_killed_worker(executor: Executor, folder: Path) -> None:
    results = solve_all(LEVELS, executor=Deadly(executor, folder), workers=2, optimize="moves")
    assert (folder / "killed").exists()
    found = [(result.status, result.moves, result.optimal) for result in results]
    assert found == [("solved", 9, True), ("unsolvable", None, None), ("solved", 2, True)]


def test_the_answers_are_those_of_one_process() -> None:
    settings: dict[str, Any] = {"optimize": "moves", "also": "pushes"}
    patient = Scripted(lambda _: {"time_limit": 600})
    theirs = solve_all(LEVELS, executor=patient, workers=1, **settings)
    for result, own in zip(theirs, solve_all(LEVELS, threads=1, **settings), strict=True):
        records = [json.loads(it.json()) for it in (result, own)]
        for record in [*records, *filter(None, (it["also"] for it in records))]:
            del record["seconds"]
        assert records[0] == records[1]


def test_a_hard_level_goes_to_the_spare_workers_with_new_seeds_and_more_time() -> None:
    def only_seed_12_is_lucky(request: dict[str, Any]) -> dict[str, Any]:
        is_hard = request["board"] == THREE_BOXES and request["seed"] != 12
        return {"time_limit": 0 if is_hard else 600}

    executor = Scripted(only_seed_12_is_lucky)
    results = solve_all([CORRIDOR, THREE_BOXES, CORRIDOR], executor=executor, workers=3, seed=7)
    rounds = [(it["seed"], float(it["time_limit"])) for it in executor.requests]
    assert rounds == [(7, 1), (7, 1), (7, 1), (8, 4), (9, 55), (10, 55), (11, 55)]
    assert [result.status for result in results] == ["solved", "out-of-time", "solved"]

    (lucky,) = solve_all([THREE_BOXES], executor=executor, workers=3, seed=7, time_limit=None)
    assert (lucky.seed, lucky.optimal, lucky.limit) == (12, True, None)


def test_each_round_starts_from_the_best_solution_of_any_seed() -> None:
    def find(request: dict[str, Any]) -> dict[str, Any]:
        solutions = {0: ["lrlrlrRR"], 1: ["lrRR"], 2: ["lrlrRR"]}.get(request["seed"], [])
        return {"time_limit": 0, "solutions": solutions}

    executor = Scripted(find)
    (result,) = solve_all([CORRIDOR], executor=executor, workers=3, optimize="moves")
    assert executor.requests[-1]["solutions"] == ["lrRR"]
    assert (result.solution, result.optimal, result.before) == ("lrRR", False, None)


def test_a_node_limit_ends_the_rounds() -> None:
    executor = Scripted(lambda _: {"time_limit": 600})
    (result,) = solve_all([HARD], executor=executor, workers=2, node_limit=1, time_limit=None)
    assert (result.status, len(executor.requests)) == ("out-of-nodes", 2)


def test_a_lost_search_is_made_again_and_a_level_that_kills_costs_no_other() -> None:
    def die(request: dict[str, Any]) -> dict[str, Any]:
        if request["board"] == THREE_BOXES or request["seed"] == 0:
            raise ConnectionError
        return {"time_limit": 600}

    with pytest.warns(UserWarning, match="searches lost: 4; levels given up: 1; ConnectionError"):
        results = solve_all([THREE_BOXES, CORRIDOR], executor=Scripted(die), workers=1)
    assert [result.status for result in results] == ["interrupted", "solved"]


def test_bad_settings_are_refused_before_any_search() -> None:
    executor = Scripted(lambda _: {})
    with pytest.raises(ValueError, match="also: the second objective must differ"):
        solve_all(LEVELS, executor=executor, also="pushes")
    with pytest.raises(ValueError, match="a size needs a unit"):
        solve_all(LEVELS, executor=executor, memory_limit="2")
    assert executor.requests == []


def test_a_pool_of_processes_solves_and_its_end_raises_nothing(tmp_path: Path) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        (result,) = solve_all([THREE_BOXES], executor=pool)
        assert (verify(THREE_BOXES, result.solution).pushes, result.optimal) == (4, True)
        with pytest.warns(UserWarning, match="BrokenProcessPool"):
            (lost,) = solve_all([THREE_BOXES], executor=Deadly(pool, tmp_path))
    assert lost.status == "interrupted"
