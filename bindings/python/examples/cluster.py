"""Forges and labels a data set on a Dask cluster: `python cluster.py [SCHEDULER_ADDRESS]`."""

import sys
from typing import Any

from distributed import Client, get_worker

from sokoban_solver import Labels, Level, forge_levels, label


def memory_share() -> int | None:
    """Half of this task's share of its worker's memory. Dask kills a worker that nears its own."""
    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    return limit // worker.state.nthreads // 2 if limit else None


def part(seed: int, levels: int, **recipe: Any) -> tuple[list[Level], Labels]:
    """Every position on the way through some new levels. Dask gives each task one core."""
    memory = memory_share()
    positions = [
        forged.board.play(forged.solution[:moves])
        for forged in forge_levels(levels, seed=seed, threads=1, memory_limit=memory, **recipe)
        for moves in range(forged.moves)
    ]
    return positions, label(positions, threads=1, memory_limit=memory)


def labelled_set(
    client: Client, seeds: int, levels: int, **recipe: Any
) -> list[tuple[list[Level], Labels]]:
    return list(client.gather(client.map(part, range(seeds), levels=levels, **recipe)))


if __name__ == "__main__":
    with Client(*sys.argv[1:2]) as cluster:
        parts = labelled_set(cluster, seeds=8, levels=25, size=(8, 8), boxes=3)
    print(sum(labels.proven.sum() for _, labels in parts), "positions labelled")
