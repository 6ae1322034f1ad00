"""The solver's commands."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from . import _native
from ._collection import Source, finite, heading_of, puzzle_of
from ._envs import from_env, to_actions
from ._limits import LimitError, Memory, Time, limits, natural
from ._native import Limits
from ._results import Analysis, Continuation, Metrics, Result, Verification, fields_of

Objective: TypeAlias = Literal[
    "pushes",
    "moves",
    "pushes-moves",
    "moves-pushes",
    "none",
    "box-lines",
    "box-changes",
    "pushing-sessions",
    "player-lines",
]
"""What to have fewest of. "none" takes any solution."""

_SIGNAL_SECONDS = 0.02


def solve(
    level: Source,
    *,
    optimize: Objective = "pushes",
    from_: str = "",
    seed: int = 0,
    time_limit: Time = 60,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Result:
    """Finds the best solution, or says how close it came. It starts with the LURD in `from_`."""
    budget = limits(time_limit, node_limit, memory_limit, threads)
    return _search(heading_of(level), optimize, seed, budget, opening=from_)


def solve_all(
    levels: Iterable[Source],
    *,
    optimize: Objective = "pushes",
    seed: int = 0,
    time_limit: Time = 60,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> list[Result]:
    """Solves levels side by side, once all are known to be valid.

    The time and the nodes are for each level. They share the memory and the threads.
    """
    headings = [heading_of(level) for level in finite(levels)]
    budget = limits(time_limit, node_limit, memory_limit, threads, len(headings))
    pool = ThreadPoolExecutor(budget.workers)
    try:
        searches = [pool.submit(_search, level, optimize, seed, budget) for level in headings]
        for search in searches:
            # Not every signal ends a wait that has no time-out.
            while wait([search], timeout=_SIGNAL_SECONDS).not_done:
                pass
        return [search.result() for search in searches]
    finally:
        # Ctrl-C reaches only this thread, so it must stop the others.
        budget.cancel()
        pool.shutdown(cancel_futures=True)


def improve(
    level: Source,
    solution: str | None = None,
    *,
    optimize: Objective = "pushes",
    seed: int = 0,
    time_limit: Time = 60,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Result:
    """Shortens `solution`, or else the level's stored ones. It never gives a worse one."""
    known = puzzle_of(level).solutions if solution is None else [solution]
    if not known:
        raise ValueError("the level has no stored solution: give one")
    budget = limits(time_limit, node_limit, memory_limit, threads)
    return _search(heading_of(level), optimize, seed, budget, known=known)


def verify(level: Source, solution: str | None = None, *, strict: bool = False) -> Verification:
    """Replays `solution`, or else the level's stored one. If `strict`, capitals must be pushes."""
    heading = heading_of(level)
    if solution is None:
        stored = puzzle_of(level).solutions
        if len(stored) != 1:
            raise ValueError(f"the level has {len(stored)} stored solutions: give one")
        solution = stored[0]
    return Verification(**heading, **fields_of(_native.verify(heading["board"], solution, strict)))


def analyze(
    level: Source,
    *,
    time_limit: Time = 60,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> Analysis:
    """Says whether a level can be solved or why not, what plays no part, and how hard it is."""
    heading, budget = heading_of(level), limits(time_limit, node_limit, memory_limit, threads)
    return Analysis(**heading, **fields_of(_native.analyze(heading["board"], budget)))


def fewest_moves(
    room_fixed: ArrayLike,
    room_state: ArrayLike,
    *,
    time_limit: Time = 60,
    node_limit: int | None = None,
    memory_limit: Memory = None,
    threads: int | None = None,
) -> list[int] | None:
    """gym-sokoban's actions for a shortest solution, or None if it is proven that there is none.

    Raises LimitError if a limit comes before the proof.
    """
    heading = heading_of(from_env((room_fixed, room_state), "gym-sokoban"))
    result = _search(heading, "moves", 0, limits(time_limit, node_limit, memory_limit, threads))
    if result.status == "unsolvable":
        return None
    if result.solution is None or not result.optimal:
        raise LimitError("a limit came before the proof: solve gives the best solution found")
    return list(to_actions(result.solution, "gym-sokoban"))


def _search(
    heading: dict[str, Any],
    optimize: Objective,
    seed: int,
    budget: Limits,
    *,
    opening: str = "",
    known: list[str] | None = None,
) -> Result:
    seed = natural("seed", seed)
    fields = fields_of(
        _native.solve(heading["board"], optimize, seed, opening, known or [], budget)
    )
    fields["before"] = fields["before"] and Metrics(**fields["before"])
    if lurd := fields.pop("opening"):
        # What was proven holds only after these moves, so it is not said of the level.
        after = ("optimal", "lower_bound", "winnable_after", "lost_after")
        proof = {name: fields.pop(name, None) for name in after}
        fields["from_"] = Continuation(moves=len(lurd), lurd=lurd, **proof)
        fields["optimal"] = False if "solution" in fields else None
    return Result(**heading, objective=optimize, **fields)
