"""Requests and reports cross to the native half as JSON. `_schema.py` has the reports' types."""

import dataclasses
import functools
import json
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


def request(**fields: Any) -> str:
    """The library's defaults hold for the fields that are None."""
    given = {name.rstrip("_"): value for name, value in fields.items() if value is not None}
    return json.dumps(given, default=_plain)


def load(kind: type[T], fields: dict[str, Any], **own: Any) -> T:
    """The dataclass that has these JSON `fields`, and its `own` in place of any of them."""
    readers = _readers(kind)  # type: ignore[arg-type]
    names = readers.keys() - own.keys()
    return kind(**{name: readers[name](fields[name.rstrip("_")]) for name in names}, **own)


def dump(report: Any) -> Any:
    """The inverse of `load`, for all fields but a `board`."""
    if isinstance(report, list | tuple):
        return [dump(item) for item in report]
    if not dataclasses.is_dataclass(report):
        return report
    names = [field.name for field in dataclasses.fields(report) if field.name != "board"]
    fields = {name.rstrip("_"): dump(getattr(report, name)) for name in names}
    return fields | ({"file": fields["file"] or ""} if "file" in fields else {})


@functools.cache
def _readers(kind: type) -> dict[str, Callable[[Any], Any]]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items()}


def _reader(hint: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        read = _reader(next(part for part in parts if part is not NoneType))
        return lambda value: None if value is None else read(value)
    if origin is list:
        read = _reader(parts[0])
        return lambda items: [read(item) for item in items]
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return functools.partial(load, hint)
    return tuple if origin is tuple else lambda value: value


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"{value!r} is no number, text or list")
    return value.tolist()
