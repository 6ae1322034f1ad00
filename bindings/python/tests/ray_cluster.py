"""A local Ray cluster. Ray is large, so pytest runs this only by name: see docs/python.md."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from boards import CORRIDOR
from test_executors import check_a_cluster_survives_a_killed_worker

from sokoban_solver import Collection


@pytest.fixture(scope="module", autouse=True)
def cluster() -> Iterator[None]:
    """On loopback, and with no word to any other host."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # Ray reads this when it is imported. Otherwise it looks for its address on the network.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
        import ray

        # Even with no dashboard and no statistics, that server asks the clouds' metadata services.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20)
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
        yield
        ray.shutdown()


def test_solve_all_survives_a_killed_worker(tmp_path: Path) -> None:
    from on_ray import RayExecutor

    check_a_cluster_survives_a_killed_worker(RayExecutor(), tmp_path)


def test_the_example_saves_its_results(tmp_path: Path) -> None:
    from on_ray import main

    (tmp_path / "set.xsb").write_text(CORRIDOR)
    for _ in range(2):
        main(str(tmp_path / "set.xsb"), str(tmp_path / "solved.sok"))
        assert Collection.read(tmp_path / "solved.sok")[0].solutions == ["RR"]
