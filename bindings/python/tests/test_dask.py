"""A local Dask cluster, on loopback alone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from cluster import labelled_set, memory_share
from distributed import Client
from test_executors import check_a_cluster_survives_a_killed_worker

import sokoban_solver as sokoban


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    workers = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": "1GiB"}
    with Client(**workers, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        yield client


def test_the_example_gives_the_same_labels(client: Client) -> None:
    assert client.submit(memory_share).result() == 1 << 29
    parts = labelled_set(client, seeds=2, levels=2, size=(7, 7), boxes=2, tries=10)
    assert [len(positions) > 4 for positions, _ in parts] == [True, True]
    for positions, labels in parts:
        assert np.array_equal(labels.after, sokoban.label(positions).after)
        assert labels.solvable.all()


def test_solve_all_survives_a_killed_worker(client: Client, tmp_path: Path) -> None:
    check_a_cluster_survives_a_killed_worker(client.get_executor(), tmp_path)
