import itertools
import pickle
from typing import Any

import pytest
from boards import THREE_BOXES

import sokoban_solver as sokoban


def test_forged_levels_follow_their_settings_on_any_threads() -> None:
    def forge(count: int | None, threads: int) -> list[sokoban.ForgedLevel]:
        levels = sokoban.forge_levels(
            count, size=(8, 7), boxes=2, min_pushes=6, max_pushes=9, tries=30, threads=threads
        )
        return list(itertools.islice(levels, 4))

    levels = forge(3, threads=1)
    assert levels == forge(None, threads=2)[:-1]
    for forged in levels:
        assert (forged.board.width, forged.board.height, len(forged.board.boxes)) == (8, 7, 2)
        assert 6 <= forged.pushes <= 9
        assert sokoban.verify(forged.board, forged.solution).pushes == forged.pushes
        assert sokoban.solve(forged.board).pushes == forged.pushes
        assert "<img" in forged._repr_html_()


def test_a_forged_level_goes_wherever_a_level_does() -> None:
    (forged,) = sokoban.forge_levels(1, size=(7, 7), boxes=2, tries=5)
    assert sokoban.solve(forged).pushes == sokoban.verify(forged).pushes == forged.pushes
    assert sokoban.label([forged], measure="pushes").distance == [forged.pushes]
    assert sokoban.from_env(sokoban.to_env(forged, "ragen"), "ragen").id == forged.board.id
    assert sokoban.Puzzle(forged).level == forged.board
    assert sokoban.Collection.parse(sokoban.Collection([forged]).text())[0].solutions == [
        forged.solution
    ]
    with pytest.raises(ValueError, match="give forge_levels a count"):
        sokoban.VectorEnv(sokoban.forge_levels())


def test_splits_and_exclusions_keep_sets_apart() -> None:
    def forge(**settings: Any) -> list[sokoban.ForgedLevel]:
        return list(sokoban.forge_levels(20, size=(6, 6), boxes=1, tries=2, **settings))

    def ids(**settings: Any) -> set[str]:
        return {forged.board.id for forged in forge(**settings)}

    assert not ids(split="train") & (ids(split="test") | ids(split="test", seed=1))
    assert not ids() & ids(exclude=forge())
    assert all(6 <= forged.moves <= 8 for forged in forge(min_moves=6, max_moves=8))


def test_drawn_rooms_are_filled_and_a_level_is_varied() -> None:
    drawn = "#######\n#.    #\n#  #  #\n#     #\n#    ?#\n#######\n"
    rooms = f"{drawn}\n{drawn.replace('.', ' ')}"
    filled = sokoban.forge_levels(room=rooms, boxes=2, off_goals=True, tries=10)
    assert len(sokoban.Collection(pickle.loads(pickle.dumps(filled)))) == 2
    first, second = filled
    assert (first.room, second.room, str(first.board).splitlines()[2][3]) == (1, 2, "#")
    assert (1, 1) in first.board.goals
    assert not {*first.board.boxes} & {*first.board.goals}
    assert sokoban.solve(first).pushes == sokoban.verify(first).pushes == first.pushes

    (varied,) = sokoban.forge_levels(room=(level := sokoban.Level(THREE_BOXES)), tries=10)
    assert (varied.board.goals, varied.board != level) == (level.goals, True)
    with pytest.raises(ValueError, match="room 1"):
        sokoban.forge_levels(room="####\n#  #\n####")


def test_a_curve_in_a_style_rises_from_a_lesson() -> None:
    levels = list(sokoban.forge_levels(6, style="compact", boxes=(2, 3), curve=True, tries=30))
    difficulties = [forged.difficulty for forged in levels]
    assert difficulties == sorted(difficulties)
    assert levels[0].pushes <= 5
    assert {len(forged.board.boxes) for forged in levels} == {2, 3}
    with pytest.raises(ValueError, match="a curve needs a count"):
        sokoban.forge_levels(curve=True)


def test_settings_that_cannot_be_met_are_explained() -> None:
    with pytest.raises(ValueError, match="1 to 8 boxes"):
        sokoban.forge_levels(boxes=0)
    with pytest.raises(sokoban.LimitError, match=r"after 0 levels: .* lower min_pushes"):
        next(sokoban.forge_levels(size=(5, 5), boxes=1, min_pushes=99, tries=2))
    with pytest.raises(ValueError, match="2x2"):
        sokoban.forge_map((2, 2))


def test_a_forged_map_takes_the_steps_that_it_says() -> None:
    forged = sokoban.forge_map((8, 7), tries=2_000, threads=1)
    assert [len(row) for row in forged.map.split()] == [8] * 7
    assert sokoban.verify(forged.board, forged.solution).moves == forged.steps > 20
    assert sokoban.solve(forged.board, optimize="moves").moves == forged.steps


def test_skywars() -> None:
    placement = sokoban.skywars("T.*\n.*.\n*..")
    assert (placement.blocks, placement.optimal, placement.lower_bound) == (2, True, 2)
    rows = placement.map.split()
    assert [rows[row][column] for row, column in placement.placed] == ["+", "+"]
    with pytest.raises(ValueError, match="line 2"):
        sokoban.skywars("T.*\n.?.\n*..")
