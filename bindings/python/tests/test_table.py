"""The table of requests that every front must answer as `serve` does."""

import json
import re
from typing import Any

import pytest
from boards import FIXTURES

from sokoban_solver import Result, improve, solve

TABLE = FIXTURES / "sokoban-solver/serve/table.jsonl"
REQUESTS = [json.loads(line) for line in TABLE.read_text("utf-8").splitlines()]
SNAPSHOT = TABLE.with_suffix(".jsonl.snap").read_text("utf-8").splitlines()
ANSWERS = [json.loads(line) for line in SNAPSHOT if line.startswith("{")]
UNCOMPARED = {"file", "level", "seconds", "nodes", "tag"}


def ask(request: dict[str, Any]) -> Result:
    options = {"from_" if name == "moves" else name: value for name, value in request.items()}
    for name in {"board", "to"} & options.keys():
        options[name] = "\n".join(rows) if isinstance(rows := options[name], list) else rows
    board, solutions = options.pop("board"), options.pop("solutions", None)
    if solutions is None:
        return solve(board, **options, threads=1)
    return improve(board, solutions, **options, threads=1)


def compared(answer: dict[str, Any]) -> dict[str, Any]:
    fields = {name: value for name, value in answer.items() if name not in UNCOMPARED}
    return fields | {"also": answer["also"] and compared(answer["also"])}


@pytest.mark.parametrize(("asked", "served"), list(zip(REQUESTS, ANSWERS, strict=True)))
def test_the_answer_is_that_of_serve(asked: dict[str, Any], served: dict[str, Any]) -> None:
    if served["status"] != "invalid":
        assert compared(json.loads(ask(asked).json())) == compared(served)
        return
    # Python names the field by its keyword, and shows the place and any hint on lines of their own.
    cause = re.sub(r"^\w+: (line \d+, column \d+: )?| \(.*\)$", "", served["error"])
    with pytest.raises(ValueError, match=".*".join(map(re.escape, cause.split("[time]")))):
        ask(asked)
