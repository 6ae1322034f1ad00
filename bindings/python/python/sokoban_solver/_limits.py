"""The limits that every search takes."""

import operator
from typing import Final, TypeAlias

from ._native import Limits, default_time_limit

Time: TypeAlias = float | str | None
"""Seconds, or a time such as "10m". None is no limit."""
Memory: TypeAlias = int | str | None
"""Bytes, or a size such as "2GiB". None is half of the machine's."""

DEFAULT_TIME: Final = default_time_limit()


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


def time_text(time: Time) -> str | None:
    """As the command line takes it."""
    return None if time is None else str(time)


def limits(
    time: Time = None,
    nodes: int | None = None,
    memory: Memory = None,
    threads: int | None = None,
    *,
    shares_machine: bool = False,
) -> Limits:
    if memory is not None and not isinstance(memory, str):
        memory = f"{natural('memory_limit', memory)} B"
    return Limits(
        time_text(time),
        None if nodes is None else natural("node_limit", nodes),
        memory,
        None if threads is None else natural("threads", threads),
        shares_machine,
    )
