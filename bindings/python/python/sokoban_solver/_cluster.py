"""Levels on an executor's workers, in rounds of growing limits and with new seeds.

A search on another machine cannot be stopped. Rounds keep an easy level from waiting behind a hard
one, and bound the time that the other seeds go on for once one has succeeded.
"""

import json
import math
import warnings
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any

from . import _native
from ._json import request
from ._limits import Memory, Time, limits, natural
from ._results import Result, result_of

_FIRST_ROUND_SECONDS = 1.0
_GROWTH = 4
# A level whose searches keep dying may be what kills them.
_MOST_LOST_ROUNDS = 3
# Not every signal ends a wait that has no time-out.
_SIGNAL_SECONDS = 0.05


def search(request: str, memory: Memory, threads: int | None) -> str:
    """What a worker runs."""
    return _native.solve([request], limits(None, None, memory, threads, shares_machine=True))[0]


@dataclass(eq=False)
class _Job:
    """One level, and all that its searches have found."""

    fields: dict[str, Any]
    report: str
    next_seed: int
    time_left: float
    next_limit: float = _FIRST_ROUND_SECONDS
    limit: float = 0
    running: set[Future[str]] = field(default_factory=set)
    endings: set[str | None] = field(default_factory=set)
    """The `limit` of each search of this round that has come back."""
    lost_rounds: int = 0

    def next_round(self, seeds: int) -> list[str]:
        """Its requests, which start from the best solutions so far."""
        is_last = self.time_left < self.next_limit * (1 + _GROWTH)
        self.limit, self.endings = self.time_left if is_last else self.next_limit, set()
        best = json.loads(self.report)
        solutions = [it["solution"] for it in (best, best["also"]) if it and it["solution"]]
        fields = self.fields | dict(time_limit=f"{self.limit:.6f}", solutions=solutions)
        first, self.next_seed = self.next_seed, self.next_seed + seeds
        return [request(**fields | {"seed": it % 2**64}) for it in range(first, self.next_seed)]

    def take(self, report: str) -> None:
        self.report = _native.merge(self.report, report)
        self.endings.add(json.loads(report)["limit"])

    def end_round(self) -> bool:
        """Says whether another could do more. One that was lost whole costs none of the time."""
        if not self.endings:
            self.lost_rounds += 1
            return self.lost_rounds < _MOST_LOST_ROUNDS
        self.time_left -= self.limit
        self.next_limit *= _GROWTH
        return self.time_left > 0 and None not in self.endings and "out-of-time" in self.endings


def solve_on(
    executor: Executor,
    workers: int | None,
    headings: list[dict[str, Any]],
    settings: dict[str, Any],
    time: Time,
    nodes: int | None,
    memory: Memory,
    threads: int | None,
) -> list[Result]:
    seconds = limits(time, nodes, memory, threads).seconds
    workers = limits().threads if workers is None else natural("workers", workers)
    jobs = []
    for heading in headings:
        fields = dict(settings, board=str(heading["board"]), node_limit=nodes)
        report = _native.unstarted(request(**fields))
        seed = result_of(json.loads(report), heading).seed
        jobs.append(_Job(fields, report, seed, math.inf if seconds is None else seconds))
    if failures := _run(jobs, executor, workers, memory, threads):
        given_up = sum(job.lost_rounds == _MOST_LOST_ROUNDS for job in jobs)
        message = f"searches lost: {len(failures)}; levels given up: {given_up}; {failures[0]!r}"
        warnings.warn(message, stacklevel=3)
    # What one round took from the last was not given to be improved.
    reports = [json.loads(job.report) for job in jobs]
    for report in [*reports, *filter(None, (report["also"] for report in reports))]:
        report["before"] = None
    return [result_of(*pair) for pair in zip(reports, headings, strict=True)]


def _run(jobs: list[_Job], executor: Executor, workers: int, *limits: Any) -> list[Exception]:
    """Gives the cause of each search that was lost."""
    arrived: SimpleQueue[tuple[_Job, Future[str]]] = SimpleQueue()
    open_jobs, failures = set(jobs), []

    def start_round(job: _Job) -> None:
        for text in job.next_round(max(1, workers // len(open_jobs))):
            try:
                future = executor.submit(search, text, *limits)
            except Exception as broken:
                future = Future()
                future.set_exception(broken)
            job.running.add(future)
            future.add_done_callback(lambda done: arrived.put((job, done)))

    try:
        for job in jobs:
            start_round(job)
        while open_jobs:
            try:
                job, future = arrived.get(timeout=_SIGNAL_SECONDS)
            except Empty:
                continue
            if job not in open_jobs:
                continue
            job.running.remove(future)
            try:
                job.take(future.result())
            except Exception as failure:
                failures.append(failure)
            if job.running and None not in job.endings:
                continue
            if job.end_round():
                start_round(job)
            else:
                open_jobs.remove(job)
                _cancel(job)
    finally:
        for job in open_jobs:
            _cancel(job)
    return failures


def _cancel(job: _Job) -> None:
    for future in job.running:
        future.cancel()
