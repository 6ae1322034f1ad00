//! The floor and the boxes that a level can do without.
//!
//! Cells are walled one at a time in reading order, and a wall stays if the level is none the worse
//! for it. Walls only take solutions away, so a cell that fails once would fail later too, and no
//! more can be walled in the end. The last solution found spares most of the searches.

use grid_core::account::Meter;
use grid_core::{Grid, Position};

use super::run::{note_unfinished, run_until};
use crate::level::{Level, Solution, Tile};
use crate::outcome::Objective;
use crate::solver::{Options, Solver};

/// `fewest` is a solution with the fewest pushes.
pub(super) fn unused_floor(level: &Level, fewest: &Solution, meter: &Meter) -> Vec<Position> {
    wall_up(level, Tile::Floor, fewest, Some(fewest.metrics().pushes), meter)
}

pub(super) fn idle_boxes(level: &Level, solution: &Solution, meter: &Meter) -> Vec<Position> {
    wall_up(level, Tile::BoxOnGoal, solution, None, meter)
}

/// The cells of one `kind` that can be walls while a solution of `most_pushes` remains.
fn wall_up(
    level: &Level,
    kind: Tile,
    solution: &Solution,
    most_pushes: Option<u32>,
    meter: &Meter,
) -> Vec<Position> {
    let (inside, mut tiles) = (level.inside(), level.tiles().clone());
    let (mut used, mut walled) = (cells_used(level, solution), Vec::new());
    let is_candidate = |at| level.tiles()[at] == kind && (inside[at] || kind.has_box());
    for at in level.size().positions().filter(|&at| is_candidate(at)) {
        tiles[at] = Tile::Wall;
        if used[at] {
            let Some(other) = solve_within(&tiles, most_pushes, meter) else {
                tiles[at] = kind;
                continue;
            };
            used = cells_used(level, &other);
        }
        walled.push(at);
    }
    walled
}

/// Where the player or a pushed box goes.
fn cells_used(level: &Level, solution: &Solution) -> Grid<bool> {
    let (size, mut player) = (level.size(), level.player());
    let mut used = Grid::filled(size, false);
    for step in solution.steps() {
        let ahead = |from| size.step(from, step.direction).expect("the solution was replayed");
        player = ahead(player);
        used[player] = true;
        if step.pushes {
            used[ahead(player)] = true;
        }
    }
    used
}

/// `None` if there is no such solution, or a limit comes.
fn solve_within(tiles: &Grid<Tile>, most_pushes: Option<u32>, meter: &Meter) -> Option<Solution> {
    meter.allows(0).then_some(())?;
    let level = Level::new(tiles.clone()).ok()?;
    let objective = most_pushes.map_or(Objective::Any, |_| Objective::Pushes);
    let mut solver = Solver::new(&level, Options::new(objective)).ok()?;
    let is_short = |pushes| most_pushes.is_none_or(|most| pushes <= most);

    let (outcome, is_decided) = run_until(&mut solver, meter.rest(), |now| {
        now.best.is_some_and(|best| is_short(best.pushes))
            || now.lower_bound.is_some_and(|bound| !is_short(bound))
    });
    // A level that is unsolvable at a glance takes no nodes, and a budget must still end.
    meter.add(outcome.nodes.max(1));
    if !solver.is_finished() && !is_decided {
        note_unfinished(meter);
    }
    solver.best().filter(|best| is_short(best.metrics().pushes)).cloned()
}
