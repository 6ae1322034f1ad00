"""What earlier releases stored opens whole. Never change or regenerate a file in `stored/`.

Beside each file, `NAME.json` has all that its release could say of the content.
"""

import dataclasses
import json
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from sokoban_solver import Collection, Level, Puzzle

STORED = sorted((Path(__file__).parent / "stored").glob("*/*.*.json"))


def content(value: Any) -> Any:
    """All that `value` holds, as JSON."""
    match value:
        case Level():
            return str(value)
        case Puzzle():
            entry = json.loads(Collection([value]).text("json"))
            return {**entry, "number": value.number, "has_file": value.file is not None}
        case np.ndarray():
            return {"dtype": str(value.dtype), "values": value.tolist()}
        case list() | tuple():
            return [content(item) for item in value]
        case BaseException():
            return {"type": type(value).__name__, "message": str(value)}
    if not dataclasses.is_dataclass(value):
        return value
    fields = {it.name: content(getattr(value, it.name)) for it in dataclasses.fields(value)}
    return {"type": type(value).__name__, **fields}


def check_holds(now: Any, then: Any) -> None:
    """Fields may have been added since."""
    if isinstance(then, dict):
        for name in then:
            check_holds(now[name], then[name])
    elif isinstance(then, list):
        for item, earlier in zip(now, then, strict=True):
            check_holds(item, earlier)
    else:
        assert now == then


@pytest.mark.parametrize("record", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_file_opens_whole(record: Path) -> None:
    path = record.with_suffix("")
    value = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else Collection.read(path)
    then = json.loads(record.read_text("utf-8"))
    check_holds(content(value), then)
    check_holds(content(pickle.loads(pickle.dumps(value))), then)
