"""Level files, and the three ways to name one level."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

from . import _native
from ._native import Level, Puzzle
from ._results import Result


class HasBoard(Protocol):
    """A forged level, or a result."""

    @property
    def board(self) -> Level: ...


Source: TypeAlias = str | Level | Puzzle | HasBoard
"""A level, or something that has one."""
Format: TypeAlias = Literal["sok", "xsb", "slc", "rle", "json", "boxoban"]


def puzzle_of(source: Source) -> Puzzle:
    if isinstance(source, str):
        return Puzzle.parse(source)
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, Level):
        return Puzzle(source)
    if isinstance(getattr(source, "board", None), Level):
        puzzle = Puzzle(source, title=getattr(source, "title", None))
        if isinstance(source, Result):
            return puzzle.with_result(source)
        solution = getattr(source, "solution", None)
        return puzzle if solution is None else puzzle.with_solution(solution)
    raise TypeError(
        f"a level is a text, a Level, a Puzzle or a forged level, not {type(source).__name__}: "
        "see from_env for arrays, and Collection.read for files"
    )


def level_of(source: Source) -> Level:
    board = getattr(source, "board", source)
    return board if isinstance(board, Level) else puzzle_of(source).level


def text_of(source: Source) -> str:
    """A text is left as it is, since it need not be a whole level."""
    return source if isinstance(source, str) else str(level_of(source))


def finite(sources: Iterable[Source]) -> Iterable[Source]:
    """Checks that they can be made a list of levels."""
    if isinstance(sources, str):
        raise TypeError("levels is a list or a Collection: see Collection.parse for a text")
    if getattr(sources, "is_endless", False):
        raise ValueError("these levels never end: give forge_levels a count")
    return sources


def heading_of(source: Source) -> dict[str, Any]:
    """The fields that say which level an answer is about."""
    if isinstance(source, Level):
        return dict(board=source, file=None, level=1, title=None)
    puzzle = puzzle_of(source)
    return dict(board=puzzle.level, file=puzzle.file, level=puzzle.number, title=puzzle.title)


@dataclass
class Collection:
    """The content of a level file. An invalid board is kept, and written as it was read."""

    puzzles: list[Puzzle]
    title: str | None
    author: str | None
    notes: str
    _encoding: str | None = field(default=None, repr=False, compare=False)

    def __init__(
        self,
        puzzles: Iterable[Source] = (),
        title: str | None = None,
        author: str | None = None,
        notes: str = "",
    ) -> None:
        self.puzzles = [puzzle_of(source) for source in finite(puzzles)]
        self.title, self.author, self.notes = title, author, notes

    @classmethod
    def read(cls, path: str | PathLike[str], *, encoding: str | None = None) -> "Collection":
        """Reads a file of any format. The encoding is detected unless it is named."""
        heading, puzzles = _native.read_collection(Path(path).read_bytes(), encoding, fspath(path))
        collection = cls(puzzles, *heading)
        collection._encoding = encoding
        return collection

    @classmethod
    def parse(cls, text: str) -> "Collection":
        """Reads a text of any format."""
        heading, puzzles = _native.read_collection(text.encode(), "utf-8", None)
        return cls(puzzles, *heading)

    def write(
        self, path: str | PathLike[str], format: Format | None = None, *, force: bool = False
    ) -> None:
        """Replaces the file whole or not at all, in the format of its extension or else SOK.

        Unless `force` is given, it raises OSError if the old file has anything that the new lacks.
        """
        _warn(_native.write_collection(*self._content(), path, format, self._encoding, force))

    def text(self, format: Format = "sok") -> str:
        """What `write` writes. Both warn of anything that the format cannot hold."""
        text, losses = _native.collection_text(*self._content(), format)
        _warn(losses)
        return text

    def _content(self) -> tuple[tuple[str | None, str | None, str], list[Puzzle]]:
        return (self.title, self.author, self.notes), [*map(puzzle_of, self.puzzles)]

    def __iter__(self) -> Iterator[Puzzle]:
        return iter(self.puzzles)

    def __len__(self) -> int:
        return len(self.puzzles)

    def __getitem__(self, index: int) -> Puzzle:
        return self.puzzles[index]


def _warn(losses: list[str]) -> None:
    for loss in losses:
        warnings.warn(loss, stacklevel=3)
