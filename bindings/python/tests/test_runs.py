"""A night's run over a folder."""

import signal
import threading
from pathlib import Path

import pytest
from boards import CORNERED, CORRIDOR, HARD, THREE_BOXES

from sokoban_solver import Collection, solve, solve_in_place, verify

MIRRORED = "#######\n#. $@ #\n#######\n"
# Only a test that fails waits for it.
LAST_RESORT = 120


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


def test_a_run_solves_shortens_and_shares_and_the_next_goes_on(tmp_path: Path) -> None:
    (tmp_path / "poor.sok").write_text(f"{CORRIDOR}Author: Ann\n\nSolution\nlrlrRR\n\n{CORNERED}")
    (tmp_path / "more").mkdir()
    Collection([MIRRORED, THREE_BOXES]).write(tmp_path / "more/set.slc")
    counts = []
    run = solve_in_place(
        tmp_path,
        optimize="moves",
        also="pushes",
        total_time=LAST_RESORT,
        progress=lambda *count: counts.append(count),
    )
    assert (run.levels, run.statuses, run.proven) == (4, {"solved": 3, "unsolvable": 1}, 3)
    assert (counts[0], counts[-1], run.errors) == ((0, 4), (4, 4), [])
    poor = next(it for it in run.changes if it.result.board == solve(CORRIDOR).board)
    assert [best.by_moves and best.by_moves.moves for best in (poor.old, poor.new)] == [6, 2]
    assert (poor.result.file, poor.new.proven) == (str(tmp_path / "poor.sok"), ["moves", "pushes"])
    assert "6/2 -> 2/2" in str(run)

    first = Collection.read(tmp_path / "poor.sok")[0]
    assert (first.author, first.solutions) == ("Ann", ["lrlrRR", "RR"])
    beside = Collection.read(tmp_path / "more/set.sok")
    assert [min(len(lurd) for lurd in it.solutions if verify(it, lurd)) for it in beside] == [2, 9]

    before = contents(tmp_path)
    again = solve_in_place(tmp_path, optimize="moves", also="pushes", total_time=LAST_RESORT)
    assert (again.changes, again.statuses, contents(tmp_path)) == ([], run.statuses, before)


def test_a_bad_file_or_board_costs_no_other(tmp_path: Path) -> None:
    (tmp_path / "prose.sok").write_text("No board here.")
    (tmp_path / "set.xsb").write_text(f"####\n#@$#\n####\n\n{CORRIDOR}")
    with pytest.warns(UserWarning, match=r"prose\.sok|0 goals"):
        run = solve_in_place(tmp_path)
    assert (run.statuses, len(run.errors)) == ({"solved": 1, "invalid": 1}, 2)
    assert Collection.read(tmp_path / "set.xsb")[1].solutions == ["RR"]
    with pytest.raises(OSError, match="missing"):
        solve_in_place(tmp_path / "missing")
    with pytest.raises(ValueError, match="total_time: expected a time"):
        solve_in_place(tmp_path, total_time="all night")


def test_given_solutions_count_for_every_copy(tmp_path: Path) -> None:
    (tmp_path / "given.txt").write_text(f"{MIRRORED}\nSolution\nrlLL\n")
    (tmp_path / "set.sok").write_text(CORRIDOR)
    solve_in_place(tmp_path / "set.sok", solution_file=tmp_path / "given.txt", total_time=0)
    assert Collection.read(tmp_path / "set.sok")[0].solutions == ["lrRR"]


@pytest.mark.parametrize("is_signal", [True, False])
def test_what_was_found_is_saved_when_a_run_is_stopped(tmp_path: Path, is_signal: bool) -> None:
    (tmp_path / "set.sok").write_text(f"{HARD}\n{CORRIDOR}")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_late = threading.Timer(LAST_RESORT / 2, lambda: None)
    is_late.start()

    def stop_after_one(done: int, _: int) -> None:
        if done and is_signal:
            signal.raise_signal(signal.SIGINT)
        elif done:
            raise InterruptedError

    with pytest.raises(KeyboardInterrupt if is_signal else InterruptedError):
        solve_in_place(tmp_path, optimize="moves", total_time=LAST_RESORT, progress=stop_after_one)
    assert is_late.is_alive(), "the time limit ended the run"
    is_late.cancel()
    assert Collection.read(tmp_path / "set.sok")[1].solutions == ["RR"]
