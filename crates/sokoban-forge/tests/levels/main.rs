//! Checks forged levels against a brute force that knows only the rules.

mod brute_force;
mod longest;
#[cfg(all(unix, feature = "cli"))]
mod process;
mod resume;
mod rooms;
mod splits;
mod styles;

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use sokoban_forge::levels::{Ending, Forged, Recipe};
use sokoban_forge::{Budget, Size};
use sokoban_solver::{Grid, Limit, Tile};

fn recipe(width: usize, height: usize, boxes: usize, band: RangeInclusive<u32>) -> Recipe {
    Recipe::new(Size::new(width, height), boxes).unwrap().with_pushes(band).unwrap()
}

fn forge(recipe: &Recipe, count: usize, budget: Budget) -> (Vec<Forged>, Ending) {
    let mut set = Vec::new();
    let ending = recipe.forge(budget, |forged| {
        set.push(forged);
        if set.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (set, ending)
}

#[test]
fn levels_are_tidy_in_the_band_and_solved_in_the_fewest_pushes() {
    for (width, height, boxes, band, count) in [
        (5, 5, 1, 1..=9, 3),
        (5, 6, 2, 1..=99, 10),
        (8, 8, 3, 12..=14, 30),
        (10, 10, 4, 36..=999, 6),
        (7, 7, 5, 1..=99, 3),
        (16, 5, 2, 20..=99, 10),
        (6, 11, 3, 20..=99, 10),
        (16, 16, 1, 20..=99, 10),
    ] {
        let (set, ending) =
            forge(&recipe(width, height, boxes, band.clone()), count, Budget::new());
        assert_eq!(ending, Ending::Enough, "{width}x{height} with {boxes}");
        for Forged { level, solution, .. } in set {
            let metrics = solution.metrics();
            assert!(band.contains(&metrics.pushes), "{level}");
            assert_eq!(brute_force::best(&level), (metrics.pushes, metrics.moves), "{level}");
            assert_eq!((level.size(), level.boxes().count()), (Size::new(width, height), boxes));
            let inside = level.inside();
            for (cell, &tile) in level.tiles().iter() {
                let on_border = cell.row % (height - 1) == 0 || cell.column % (width - 1) == 0;
                assert!(tile == Tile::Wall || (inside[cell] && !on_border), "{level}");
                assert!(!matches!(tile, Tile::BoxOnGoal | Tile::PlayerOnGoal), "{level}");
            }
        }
    }
}

#[test]
fn the_largest_recipe_is_met() {
    let (set, ending) = forge(&recipe(16, 16, 8, 20..=999), 1, Budget::new());
    assert_eq!((ending, set[0].level.boxes().count()), (Ending::Enough, 8));
}

#[test]
fn the_seed_decides_the_set_and_threads_do_not() {
    let recipe = recipe(8, 7, 3, 10..=99);
    let set = |seed, threads| {
        forge(&recipe.clone().with_seed(seed), 30, Budget::new().with_threads(threads)).0
    };
    assert_eq!(set(0, 1), set(0, 5));
    let other = set(1, 1);
    assert!(set(0, 1).iter().all(|forged| !other.contains(forged)));
}

#[test]
fn a_tiny_board_runs_out_of_levels_before_it_repeats_one() {
    let (set, ending) = forge(&recipe(5, 5, 1, 1..=99), usize::MAX, Budget::new());
    assert_eq!(ending, Ending::OnlyRepeats);
    assert!(set.len() > 10);
    let mut seen = HashSet::<Grid<Tile>>::new();
    for Forged { level, .. } in set {
        assert!(
            (0..8).all(|symmetry| !seen.contains(&level.tiles().oriented(symmetry))),
            "{level}"
        );
        seen.insert(level.tiles().clone());
    }
}

#[test]
fn hopeless_recipes_end() {
    let ending = |recipe: Recipe| forge(&recipe, 1, Budget::new()).1;
    assert_eq!(ending(recipe(5, 5, 8, 0..=99)), Ending::OutOfTries { most_pushes: 0 });
    assert_eq!(ending(recipe(6, 6, 4, 0..=3)), Ending::OutOfTries { most_pushes: 0 });
    // On nine cells a box can only go from the middle to an edge, and from there to a corner.
    assert_eq!(ending(recipe(5, 5, 1, 3..=99)), Ending::OutOfTries { most_pushes: 2 });
}

#[test]
fn each_limit_ends_a_run() {
    for (budget, limit, levels) in [
        (Budget::new().with_threads(2).with_stop(&|| true), Limit::Stopped, 0),
        (Budget::new().with_memory(1000), Limit::Memory, 0),
        (Budget::new().with_nodes(3), Limit::Nodes, 3),
    ] {
        let (set, ending) = forge(&recipe(8, 8, 2, 0..=99), 10, budget);
        assert_eq!((set.len(), ending), (levels, Ending::OutOfBudget(limit)));
    }
}
