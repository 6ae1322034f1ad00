import pickle
from pathlib import Path

import pytest
from boards import CORRIDOR, FIXTURES, MIXED

from sokoban_solver import Collection, Level, Puzzle, solve

PUZZLE = Puzzle(Level(CORRIDOR), title="Étroit", author="A", notes="Short").with_solution("rr")


@pytest.mark.parametrize("name", ["set.sok", "set.XSB", "set.rle", "set.jsonl"])
def test_a_written_file_reads_back(tmp_path: Path, name: str) -> None:
    Collection([PUZZLE]).write(tmp_path / name)
    (again,) = Collection.read(tmp_path / name)
    assert (again.level, again.title, again.author) == (Level(CORRIDOR), "Étroit", "A")
    assert (again.file, again.number) == (str(tmp_path / name), 1)
    assert again.solutions in (["RR"], ["2R"])


def test_what_a_format_drops_is_a_warning() -> None:
    with pytest.warns(UserWarning, match="SLC cannot hold") as warnings:
        assert Collection.parse(Collection([PUZZLE], title="Set").text("slc")).title == "Set"
    assert any("solutions" in str(warning.message) for warning in warnings)


def test_a_write_that_would_lose_something_is_refused(tmp_path: Path) -> None:
    path = tmp_path / "set.sok"
    Collection([PUZZLE, MIXED]).write(path)
    whole = path.read_bytes()
    for less, lost in ([PUZZLE], "level 2"), ([CORRIDOR, MIXED], 'the "Solution.*" of level 1'):
        with pytest.raises(OSError, match=f"would lose {lost}.*; force=True replaces it"):
            Collection(less).write(path)
        assert path.read_bytes() == whole
    Collection([MIXED, PUZZLE.with_solution("lrRR")]).write(path)
    Collection([PUZZLE]).write(path, force=True)
    assert len(Collection.read(path)) == 1


def test_a_file_keeps_its_encoding_and_its_proofs_and_gains_nothing_twice(tmp_path: Path) -> None:
    path, saved = tmp_path / "set.sok", []
    path.write_bytes(f"Ящик\n{CORRIDOR}".replace("\n", "\r\n").encode("koi8-r"))
    for _ in range(2):
        collection = Collection.read(path, encoding="koi8-r")
        collection.puzzles[0] = collection[0].with_result(solve(collection[0])).with_solution("RR")
        collection.write(path)
        saved.append(path.read_bytes().decode("koi8-r"))
    assert saved[0] == saved[1]
    assert ("Ящик\r\n" in saved[0], saved[0].count("RR")) == (True, 1)
    assert "Optimality: fewest pushes" in saved[0]
    with pytest.raises(ValueError, match="another board"):
        PUZZLE.with_result(solve(MIXED))


def test_boxoban_is_written_or_refused() -> None:
    rows = Collection([CORRIDOR]).text("boxoban").splitlines()
    assert rows[:3] == ["; 0", "#" * 10, "# @$ .####"]
    with pytest.raises(ValueError, match="level 1 cannot be a Boxoban level"):
        Collection([MIXED]).text("boxoban")


def test_an_invalid_board_is_kept_and_costs_no_other() -> None:
    collection = Collection.parse(f"####\n#@$#\n####\n\n{CORRIDOR}")
    assert collection[1].level == Level(CORRIDOR)
    assert "#@$#" in collection.text()
    with pytest.raises(ValueError, match="0 goals"):
        _ = collection[0].level


def test_files_of_every_dialect_survive_pickling() -> None:
    folders = [FIXTURES / "sokoban-solver/dialects", FIXTURES / "stored"]
    paths = [path for folder in folders for path in folder.rglob("*")]
    read = 0
    for path in (path for path in paths if path.suffix in (".sok", ".xsb", ".slc")):
        try:
            collection = Collection.read(path)
        except ValueError:
            continue
        assert pickle.loads(pickle.dumps(collection)).text() == collection.text(), path
        read += 1
    assert read > 10


def test_an_encoding_can_be_named(tmp_path: Path) -> None:
    (tmp_path / "set").write_bytes(f"; Я\n{CORRIDOR}".encode("koi8-r"))
    assert Collection.read(tmp_path / "set", encoding="koi8-r")[0].title == "Я"


def test_a_bad_file_is_named(tmp_path: Path) -> None:
    (tmp_path / "prose.txt").write_text("No board here.")
    with pytest.raises(ValueError, match=r"prose\.txt"):
        Collection.read(tmp_path / "prose.txt")
    with pytest.raises(FileNotFoundError):
        Collection.read(tmp_path / "missing")
    with pytest.raises(OSError, match="cannot write"):
        Collection([PUZZLE]).write(tmp_path)
