"""The solver's commands. An option that is None, or left out, has the library's default."""

import json
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._cluster import solve_on
from ._collection import Source, finite, heading_of, puzzle_of, text_of
from ._envs import Env, Legend, encoding, from_env, listed, to_actions
from ._json import load, request
from ._limits import DEFAULT_TIME, LimitError, Memory, Time, limits, time_text
from ._results import Analysis, Result, Verification, result_of
from ._schema import Objective


def solve(
    level: Source,
    *,
    optimize: Objective | None = None,
    also: Objective | None = None,
    from_: str | None = None,
    to: Source | None = None,
    tidy: bool | None = None,
    stats: bool | None = None,
    seed: int | None = None,
    time_limit: Time = DEFAULT_TIME,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Result:
    """Finds the best solution, or says how close it came.

    It starts with the LURD in `from_`, and ends at the position `to` or else on the goals.
    """
    stage = None if to is None else text_of(to)
    settings = dict(optimize=optimize, also=also, tidy=tidy, stats=stats, seed=seed)
    budget = time_limit, node_limit, memory_limit, threads
    return _search([level], dict(settings, moves=from_, to=stage), *budget)[0]


def solve_all(
    levels: Iterable[Source],
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    optimize: Objective | None = None,
    also: Objective | None = None,
    tidy: bool | None = None,
    stats: bool | None = None,
    seed: int | None = None,
    time_limit: Time = DEFAULT_TIME,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> list[Result]:
    """Solves levels side by side, once all are known to be valid. The time is for each level.

    In this process they share the memory and the threads. On an `executor` those are for each
    search, and a hard level goes with different seeds to as many of its `workers` as are spare.
    """
    settings = dict(optimize=optimize, also=also, tidy=tidy, stats=stats, seed=seed)
    budget = time_limit, node_limit, memory_limit, threads
    if executor is not None:
        return solve_on(executor, workers, [*map(heading_of, finite(levels))], settings, *budget)
    if workers is not None:
        raise ValueError("workers are those of an executor: without one, give threads")
    return _search(finite(levels), settings, *budget)


def improve(
    level: Source,
    solution: str | Iterable[str] | None = None,
    *,
    optimize: Objective | None = None,
    also: Objective | None = None,
    from_: str | None = None,
    tidy: bool | None = None,
    stats: bool | None = None,
    seed: int | None = None,
    time_limit: Time = DEFAULT_TIME,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Result:
    """Shortens a solution or several, or else the level's stored ones. It gives no worse one."""
    given = puzzle_of(level).solutions if solution is None else solution
    if not (known := [given] if isinstance(given, str) else list(given)):
        raise ValueError("the level has no stored solution: give one")
    settings = dict(optimize=optimize, also=also, tidy=tidy, stats=stats, seed=seed)
    budget = time_limit, node_limit, memory_limit, threads
    return _search([level], dict(settings, moves=from_, solutions=known), *budget)[0]


def verify(
    level: Source,
    solution: Any = None,
    *,
    strict: bool = False,
    lenient: bool = False,
    legend: Env | Legend | None = None,
) -> Verification:
    """Replays `solution`, or else the level's stored one. If `strict`, capitals must be pushes.

    If `lenient`, a blocked step is no step, and the moves may be words, or a `legend`'s actions.
    """
    if strict if lenient else legend is not None:
        raise ValueError("a legend needs lenient=True, which does not go with strict=True")
    heading = heading_of(level)
    if solution is None:
        stored = puzzle_of(level).solutions
        if len(stored) != 1:
            raise ValueError(f"the level has {len(stored)} stored solutions: give one")
        solution, legend = stored[0], None
    if lenient:
        named = None if legend is None else encoding(legend)
        report = _native.verify_leniently(heading["board"], listed(solution), named)
    else:
        report = _native.verify(heading["board"], solution, strict)
    return load(Verification, json.loads(report), **heading)


def analyze(
    level: Source,
    *,
    from_: str = "",
    time_limit: Time = DEFAULT_TIME,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Analysis:
    """Says whether a level can be solved or why not, what plays no part, and how hard it is."""
    heading, budget = heading_of(level), limits(time_limit, node_limit, memory_limit, threads)
    heading["board"] = heading["board"].play(from_)
    return load(Analysis, json.loads(_native.analyze(heading["board"], budget)), **heading)


def fewest_moves(
    room_fixed: ArrayLike,
    room_state: ArrayLike,
    *,
    time_limit: Time = DEFAULT_TIME,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> list[int] | None:
    """gym-sokoban's actions for a shortest solution, or None if it is proven that there is none.

    Raises LimitError if a limit comes before the proof.
    """
    level = from_env((room_fixed, room_state), "gym-sokoban")
    budget = time_limit, node_limit, memory_limit, threads
    (result,) = _search([level], dict(optimize="moves", tidy=False), *budget)
    if result.status == "unsolvable":
        return None
    if result.solution is None or not result.optimal:
        raise LimitError("a limit came before the proof: solve gives the best solution found")
    return list(to_actions(result.solution, "gym-sokoban"))


def _search(
    levels: Iterable[Source],
    settings: dict[str, Any],
    time: Time,
    nodes: int | None,
    memory: Memory,
    threads: int | None,
) -> list[Result]:
    headings = [heading_of(level) for level in levels]
    fields = dict(settings, time_limit=time_text(time), node_limit=nodes)
    requests = [request(board=str(heading["board"]), **fields) for heading in headings]
    reports = _native.solve(requests, limits(None, None, memory, threads))
    return [result_of(json.loads(it), named) for it, named in zip(reports, headings, strict=True)]
