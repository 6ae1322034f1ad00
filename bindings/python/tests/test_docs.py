import re
from pathlib import Path

import numpy as np
import pytest
import train

PAGE = Path(__file__).parents[3] / "docs/python.md"


def test_the_examples_run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        exec(example, {})
    with np.load("labelled.npz") as saved:
        assert saved["boards"].shape == (len(saved["distance"]), 8, 8)
        assert saved["optimal"].any(axis=1).all()
    assert "RR" in Path("solved.sok").read_text("utf-8")


def test_a_little_training_solves_unseen_levels() -> None:
    assert train.main(training=200, testing=40, updates=400) > 0.3
