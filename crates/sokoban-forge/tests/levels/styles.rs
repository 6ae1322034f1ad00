//! The promises of the compact, warehouse and symmetric styles, of curves and of the hardest levels.

use std::collections::HashSet;

use sokoban_forge::levels::{Ending, Forged, Recipe, Style};
use sokoban_forge::{Budget, Level, Size};
use sokoban_solver::{
    Direction, Grid, Limit, Objective, Position, Tile, Verdict, analyze, difficulty, solve,
};

use super::{brute_force, forge};

fn recipe(style: Style, width: usize, height: usize, boxes: usize, tries: u32) -> Recipe {
    let recipe = Recipe::of(style).with_size(Size::new(width, height)).unwrap();
    recipe.with_boxes(boxes..=boxes).unwrap().with_tries(tries)
}

/// So many levels of that size and those boxes, each checked for what every style promises.
fn tidy_set(recipe: &Recipe, size: (usize, usize), boxes: usize, count: usize) -> Vec<Forged> {
    let (set, ending) = forge(&recipe.clone().analyzed(), count, Budget::new());
    assert_eq!(ending, Ending::Enough, "{recipe:?}");
    for forged @ Forged { level, .. } in &set {
        assert_eq!((level.size(), level.boxes().count()), (Size::new(size.0, size.1), boxes));
        assert_eq!(Some(forged.analyzed_difficulty()), difficulty(level, Budget::new()));
        assert_walls_are_one_thick(level);
        assert_player_is_in_the_open(level);
        assert!(on_goals(level) <= boxes / 2, "{level}");
    }
    set
}

fn on_goals(level: &Level) -> usize {
    level.boxes().filter(|&cell| level.tiles()[cell].is_goal()).count()
}

fn assert_walls_are_one_thick(level: &Level) {
    let inside = level.inside();
    for (cell, &tile) in level.tiles().iter().filter(|&(cell, _)| !inside[cell]) {
        let is_near =
            |at: Position| at.row.abs_diff(cell.row).max(at.column.abs_diff(cell.column)) == 1;
        let touches = inside.iter().any(|(at, &is_floor)| is_floor && is_near(at));
        assert_eq!(tile, if touches { Tile::Wall } else { Tile::Floor }, "{level}");
    }
}

fn assert_player_is_in_the_open(level: &Level) {
    let is_free = |cell| level.tiles()[cell] != Tile::Wall && !level.tiles()[cell].has_box();
    let steps = Direction::ALL.map(|way| level.size().step(level.player(), way).unwrap());
    assert!(steps.into_iter().filter(|&cell| is_free(cell)).count() >= 2, "{level}");
    let region = grid_core::flood(level.size(), level.player(), is_free);
    assert!(region.cells().iter().filter(|&&is_in| is_in).count() >= 4, "{level}");
}

fn pushes(forged: &Forged) -> u32 {
    forged.solution.metrics().pushes
}

/// By the brute force.
pub fn assert_par(forged: &Forged) {
    let (fewest, moves) = (brute_force::best(&forged.level), forged.solution.metrics().moves);
    assert_eq!(fewest.0, pushes(forged), "{}", forged.level);
    assert!(fewest.1 == moves || !forged.has_fewest_moves(), "{}", forged.level);
}

/// By the solver, which shares no search with the forge.
fn assert_fewest_pushes(forged: &Forged) {
    let verdict = solve(&forged.level, Objective::Pushes, Budget::new(), |_| {}).verdict;
    let Verdict::Solved { solution, optimal: true } = verdict else { panic!("{}", forged.level) };
    assert_eq!(solution.metrics().pushes, pushes(forged), "{}", forged.level);
}

fn assert_all_floor_is_used(level: &Level) {
    assert_eq!(analyze(level, Budget::new()).unused_floor, Some(Vec::new()), "{level}");
}

#[test]
fn compact_levels_use_all_their_floor_and_have_the_fewest_pushes() {
    for (width, height, boxes, count) in [(6, 6, 1, 2), (7, 7, 2, 15), (7, 9, 3, 15), (11, 7, 4, 5)]
    {
        let recipe = recipe(Style::Compact, width, height, boxes, 40);
        for forged in tidy_set(&recipe, (width, height), boxes, count) {
            assert!(forged.has_fewest_moves());
            assert_par(&forged);
            assert_all_floor_is_used(&forged.level);
        }
    }
}

#[test]
fn some_boxes_start_on_goals_unless_that_is_ruled_out() {
    let recipe = recipe(Style::Compact, 7, 7, 3, 15);
    let with_one = |recipe: &Recipe| {
        let set = forge(recipe, 30, Budget::new()).0;
        set.iter().filter(|forged| on_goals(&forged.level) > 0).count()
    };
    assert!((2..=15).contains(&with_one(&recipe)));
    assert_eq!(with_one(&recipe.off_goals()), 0);
}

#[test]
fn symmetric_levels_equal_a_mirrored_or_turned_copy() {
    for (width, height, boxes) in [(9, 9, 4), (7, 9, 3), (10, 8, 4)] {
        let recipe = recipe(Style::Symmetric, width, height, boxes, 40);
        for forged in tidy_set(&recipe, (width, height), boxes, 6) {
            let emptied = |&tile: &Tile| if tile == Tile::Player { Tile::Floor } else { tile };
            let tiles: Grid<Tile> = forged.level.tiles().map(emptied);
            assert!((1..8).any(|turn| tiles.oriented(turn) == tiles), "{}", forged.level);
            assert_par(&forged);
        }
    }
}

#[test]
fn small_warehouses_have_the_fewest_pushes_by_brute_force() {
    for forged in tidy_set(&recipe(Style::Warehouse, 9, 11, 3, 60), (9, 11), 3, 20) {
        assert_par(&forged);
        assert_all_floor_is_used(&forged.level);
    }
}

#[test]
fn large_warehouses_have_the_fewest_pushes_by_the_solver() {
    let set = tidy_set(&recipe(Style::Warehouse, 19, 11, 7, 40), (19, 11), 7, 8);
    set.iter().for_each(assert_fewest_pushes);
    let with_one_door = set.iter().filter(|forged| has_one_door(forged)).count();
    assert!((1..set.len() / 2).contains(&with_one_door), "{with_one_door}");
}

#[test]
fn warehouses_with_two_goal_rooms_have_the_fewest_pushes_by_brute_force() {
    let mut set = tidy_set(&recipe(Style::Warehouse, 14, 11, 4, 20), (14, 11), 4, 4);
    set.retain(|forged| !has_one_door(forged));
    assert!(set.len() >= 2);
    set.iter().for_each(assert_par);
}

/// Whether the solution takes every box over one cell.
fn has_one_door(Forged { level, solution, .. }: &Forged) -> bool {
    let mut tracks: Vec<_> = level.boxes().map(|cell| vec![cell]).collect();
    let mut player = level.player();
    for step in solution.steps() {
        player = level.size().step(player, step.direction).unwrap();
        if let Some(track) = tracks.iter_mut().find(|track| track.last() == Some(&player)) {
            track.push(level.size().step(player, step.direction).unwrap());
        }
    }
    tracks[0].iter().any(|cell| tracks.iter().all(|track| track.contains(cell)))
}

#[test]
fn the_hardest_warehouse_has_the_fewest_pushes() {
    let set = tidy_set(&recipe(Style::Warehouse, 16, 11, 10, 10).hardest(), (16, 11), 10, 2);
    set.iter().for_each(assert_fewest_pushes);
}

#[test]
fn wings_share_a_band_that_does_not_divide_evenly() {
    let recipe = Recipe::of(Style::Warehouse).hardest().with_boxes(10..=10).unwrap().with_tries(10);
    let (set, ending) = forge(&recipe.with_pushes(31..=31).unwrap(), 1, Budget::new());
    assert_eq!((ending, pushes(&set[0])), (Ending::Enough, 31));
}

#[test]
fn every_style_keeps_to_the_band_on_any_number_of_threads() {
    for &style in Style::ALL {
        let recipe = Recipe::of(style).with_boxes(2..=3).unwrap().with_tries(30);
        let recipe = recipe.with_pushes(12..=24).unwrap();
        let (set, ending) = forge(&recipe, 6, Budget::new());
        assert_eq!(
            (&set, ending),
            (&forge(&recipe, 6, Budget::new().with_threads(3)).0, Ending::Enough)
        );
        assert!(set.iter().all(|forged| (12..=24).contains(&pushes(forged))), "{style}");
        let boxes: HashSet<_> = set.iter().map(|forged| forged.level.boxes().count()).collect();
        assert_eq!(boxes, HashSet::from([2, 3]), "{style}");
    }
}

#[test]
fn a_curve_rises_from_a_lesson_without_repeats() {
    for style in [Style::Tight, Style::Compact, Style::Symmetric] {
        let recipe = Recipe::of(style).with_boxes(2..=4).unwrap().with_tries(30).with_curve(20);
        let (set, ending) = forge(&recipe, usize::MAX, Budget::new());
        assert_eq!((set.len(), ending), (20, Ending::Enough));
        let difficulties: Vec<_> = set.iter().map(Forged::analyzed_difficulty).collect();
        assert!(pushes(&set[0]) <= 5, "{style}");
        assert!(difficulties.is_sorted() && difficulties[19] >= 60, "{style}: {difficulties:?}");
        assert_eq!(set.iter().map(|forged| forged.level.id()).collect::<HashSet<_>>().len(), 20);
    }
}

#[test]
fn a_curve_keeps_its_lessons_though_they_have_few_methods() {
    let recipe = Recipe::of(Style::Compact).with_boxes(2..=3).unwrap().with_tries(30);
    let set = forge(&recipe.with_curve(40), usize::MAX, Budget::new()).0;
    let with_two = set.iter().filter(|forged| forged.level.boxes().count() == 2).count();
    assert!(with_two >= 17, "{with_two}");
}

#[test]
fn hopeless_recipes_end() {
    for recipe in [
        recipe(Style::Compact, 5, 5, 8, 5),
        recipe(Style::Warehouse, 8, 8, 24, 5),
        recipe(Style::Symmetric, 10, 8, 3, 5),
    ] {
        assert_eq!(forge(&recipe, 1, Budget::new()).1, Ending::OutOfTries { most_pushes: 0 });
    }
}

#[test]
fn each_limit_ends_a_run() {
    for &style in Style::ALL {
        let recipe = Recipe::of(style).hardest();
        let ending = |budget| forge(&recipe, 1, budget).1;
        assert_eq!(ending(Budget::new().with_stop(&|| true)), Ending::OutOfBudget(Limit::Stopped));
        assert_eq!(ending(Budget::new().with_memory(1000)), Ending::OutOfBudget(Limit::Memory));
    }
}
