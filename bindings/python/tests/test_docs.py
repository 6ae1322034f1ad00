import re
from pathlib import Path

import numpy as np
import pytest
import train
from boards import CORRIDOR

DOCS = Path(__file__).parents[3] / "docs"


def run_examples(page: str) -> None:
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


def test_the_examples_of_solving_run_twice(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("night").mkdir()
    Path("night/set.xsb").write_text(CORRIDOR)
    for _ in range(2):
        run_examples("python.md")
        assert Path("solved.sok").read_text("utf-8").count("RR") == 1


def test_the_examples_for_agents_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    run_examples("agents.md")
    with np.load("labelled.npz") as saved:
        assert saved["boards"].shape == (len(saved["distance"]), 8, 8)
        assert saved["optimal"].any(axis=1).all()


def test_the_examples_of_the_guide_run() -> None:
    run_examples("guide.md")


def test_a_little_training_solves_unseen_levels() -> None:
    assert train.main(training=200, testing=40, updates=400) > 0.3
