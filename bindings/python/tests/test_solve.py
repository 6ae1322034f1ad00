from typing import Any

import pytest
from boards import CORNERED, CORRIDOR, HARD, HOPELESS, MIXED, THREE_BOXES

import sokoban_solver as sokoban
from sokoban_solver import Collection, Level, Puzzle, improve, solve, verify


def test_a_proven_solution() -> None:
    result = solve(f"; Corridor\n{CORRIDOR}", optimize="moves")
    assert (result.status, result.solution, result.title) == ("solved", "RR", "Corridor")
    assert (result.optimal, result.lower_bound, result.moves, result.box_lines) == (True, 2, 2, 1)
    assert (result.board, result.id) == (Level(CORRIDOR), Level(CORRIDOR).id)


def test_an_unsolvable_level_has_a_reason() -> None:
    result = solve(CORNERED)
    assert (result.status, result.solution, result.cells) == ("unsolvable", None, [(1, 1)])
    analysis = sokoban.analyze(CORNERED)
    assert (analysis.solvable, analysis.reason, analysis.cells) == (False, result.reason, [(1, 1)])


def test_an_analysis() -> None:
    analysis = sokoban.analyze("######\n#@$ .#\n#*## #\n######")
    assert (analysis.solvable, analysis.unused_floor) == (True, [(2, 4)])
    assert (1, 1) in analysis.dead_squares
    assert (analysis.idle_boxes, analysis.difficulty) == ([(2, 1)], 5)
    assert (analysis.pushes, analysis.optimal, analysis.limit) == (2, True, None)
    cut_short = sokoban.analyze(HARD, node_limit=1)
    assert (cut_short.solvable, cut_short.limit) == (None, "out-of-nodes")


@pytest.mark.parametrize(
    ("limit", "status"),
    [
        ({"node_limit": 1}, "out-of-nodes"),
        ({"time_limit": "0ms"}, "out-of-time"),
        ({"memory_limit": 100}, "out-of-memory"),
    ],
)
def test_a_limit_is_a_status(limit: dict[str, Any], status: str) -> None:
    result = solve(HARD, **limit)
    assert (result.status, result.solution, result.optimal) == (status, None, None)


def test_a_proof_after_some_moves_is_not_said_of_the_level() -> None:
    result = solve(CORRIDOR, optimize="moves", from_="l")
    assert (result.solution, result.optimal, result.lower_bound) == ("lrRR", False, None)
    assert result.from_
    assert (result.from_.lurd, result.from_.optimal, result.from_.lower_bound) == ("l", True, 4)
    lost = solve("#######\n#@$ . #\n#######", from_="rrrl").from_
    assert lost
    assert (lost.winnable_after, lost.lost_after) == (2, 3)


def test_a_second_objective_has_a_result_of_its_own() -> None:
    result = solve(THREE_BOXES, optimize="moves", also="pushes", stats=True)
    assert result.also
    assert (result.also.objective, result.also.board) == ("pushes", result.board)
    assert (result.moves, result.also.pushes, result.also.optimal) == (9, 4, True)
    assert any(strategy.solutions for strategy in result.stats or [])


def test_a_level_can_be_solved_in_stages() -> None:
    stage = solve(CORRIDOR, to=Level(CORRIDOR).play("R"))
    assert (stage.solution, stage.to) == ("R", ["#######", "# @$. #", "#######"])
    assert "<img" in stage._repr_html_()
    assert solve(CORRIDOR, from_=stage.solution).solution == "RR"


def test_a_failed_search_says_how_close_it_came() -> None:
    failed = solve(HOPELESS, optimize="none", node_limit=3_000, threads=1)
    assert (failed.status, failed.limit) == ("out-of-nodes", "out-of-nodes")
    assert failed.closest
    position = sokoban.analyze(HOPELESS, from_=failed.closest, node_limit=1).board
    assert position == failed.board.play(failed.closest) != failed.board


def test_a_batch_keeps_its_order() -> None:
    results = sokoban.solve_all(
        Collection.parse(f"{THREE_BOXES}\n{CORNERED}\n{CORRIDOR}"), threads=2
    )
    found = [(result.level, result.pushes) for result in results]
    assert found == [(1, 4), (2, None), (3, 2)]
    assert sokoban.solve_all([]) == []


def test_improve_starts_from_the_best_valid_solution() -> None:
    result = improve(f"{CORRIDOR}\nSolution\nlrlrRR\n\nSolution\nlrRR\n\nSolution\nR")
    assert result.before
    assert (result.before.moves, result.pushes, result.optimal) == (4, 2, True)
    assert improve(CORRIDOR, "lrRR", optimize="moves").solution == "RR"
    with pytest.raises(ValueError, match="at step 2, the player walks into a wall"):
        improve(CORRIDOR, "ll")
    with pytest.raises(ValueError, match="no stored solution"):
        improve(CORRIDOR)


def test_verify() -> None:
    assert verify(CORRIDOR, "2r").pushes == 2
    assert verify(Puzzle(Level(CORRIDOR)).with_solution("rr"), strict=True)
    assert verify("####\n#@*#\n####", "")
    wrong = [verify(CORRIDOR, moves, strict=True) for moves in ("R", "Rr", "RRR")]
    assert not any(wrong)
    found = [(check.status, check.step) for check in wrong]
    assert found == [("incomplete", None), ("illegal", 2), ("illegal", 3)]


def test_a_lenient_verify_plays_as_an_environment_does() -> None:
    assert verify(CORRIDOR, "URR").status == "illegal"
    checks = [verify(CORRIDOR, moves, lenient=True) for moves in ("URR", "Up || Right || Right")]
    checks += [verify(CORRIDOR, it, lenient=True, legend="jumanji") for it in ("011", [0, 1, 1])]
    assert [(check.status, check.moves, check.wasted) for check in checks] == [("valid", 2, 1)] * 4
    with pytest.raises(ValueError, match="a legend needs lenient=True"):
        verify(CORRIDOR, "011", legend="jumanji")


def test_notebooks_get_pictures_and_titles_stay_text() -> None:
    assert "<svg" in Level(MIXED)._repr_svg_()
    shown = solve(Puzzle(Level(MIXED), title="<b>"))._repr_html_()
    assert "data:image/gif;base64,R0lGOD" in shown
    assert "&lt;b&gt;: " in shown
    assert "unsolvable" in solve(CORNERED)._repr_html_()


@pytest.mark.parametrize(
    ("level", "options", "message"),
    [
        ("#####\n#@$ #\n#####", {}, "1 box and 0 goals"),
        (f"{CORRIDOR}\n{CORRIDOR}", {}, "the text has 2 levels"),
        (b"#", {}, "not bytes"),
        (
            CORRIDOR,
            {"optimize": "steps"},
            "optimize: unknown variant `steps`, expected one of `pushes`",
        ),
        (CORRIDOR, {"time_limit": -1}, "time_limit: expected a time"),
        (CORRIDOR, {"time_limit": float("nan")}, "time_limit: expected a time"),
        (CORRIDOR, {"memory_limit": "2"}, "a size needs a unit"),
        (CORRIDOR, {"node_limit": -1}, "node_limit: invalid value: integer `-1`"),
        (CORRIDOR, {"threads": 0}, "threads is 1 to"),
        (CORRIDOR, {"seed": 1.5}, "seed: invalid type"),
        (CORRIDOR, {"from_": "u"}, "from_: .*step 1"),
        (CORRIDOR, {"also": "pushes"}, "also: the second objective must differ"),
        (CORRIDOR, {"to": MIXED}, "to: "),
    ],
)
def test_bad_input_is_explained(level: Any, options: dict[str, Any], message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        solve(level, **options)
