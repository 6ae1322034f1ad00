"""The limits that every search takes."""

import json
import operator
from typing import Any, TypeAlias

from ._native import Limits

Time: TypeAlias = float | str | None
"""Seconds, or a time such as "10m". None is no limit."""
Memory: TypeAlias = int | str | None
"""Bytes, or a size such as "2GiB". None is half of the machine's."""


class LimitError(RuntimeError):
    """A limit came before the answer, in a call whose result has no way to say so."""


def natural(name: str, value: int, bits: int = 64) -> int:
    """Checks a whole number that cannot be negative."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is a whole number, not {value!r}") from None
    if not 0 <= number < 1 << bits:
        raise ValueError(f"{name} is 0 to {(1 << bits) - 1}, not {number}")
    return number


def request(**fields: Any) -> str:
    """JSON for the library, whose defaults hold for the fields that are None."""
    given = {name.rstrip("_"): value for name, value in fields.items() if value is not None}
    return json.dumps(given, default=_plain)


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"{value!r} is no number, text or list")
    return value.tolist()


def limits(
    time: Time, nodes: int | None, memory: Memory, threads: int | None, searches: int = 1
) -> Limits:
    """The limits of one call, whose `searches` share the memory and the threads."""
    if memory is not None and not isinstance(memory, str):
        memory = f"{natural('memory_limit', memory)} B"
    return Limits(
        None if time is None else str(time),
        None if nodes is None else natural("node_limit", nodes),
        memory,
        None if threads is None else natural("threads", threads),
        searches,
    )
