"""Solves a collection on a running Ray cluster: `python on_ray.py LEVELS OUTPUT`."""

import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

import ray

from sokoban_solver import Collection, solve_all


class RayExecutor(Executor):
    """Ray has no `Executor` of its own. Each task takes one CPU."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = ray.remote(function).remote(*args, **kwargs).future()
        return future


def main(levels: str, output: str) -> None:
    collection, workers = Collection.read(levels), int(ray.cluster_resources()["CPU"])
    results = solve_all(collection, executor=RayExecutor(), workers=workers)
    collection.puzzles = [it.with_result(new) for it, new in zip(collection, results, strict=True)]
    collection.write(output)


if __name__ == "__main__":
    ray.init(address="auto")
    main(*sys.argv[1:])
