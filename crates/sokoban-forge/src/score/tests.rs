//! The scorer against a breadth-first search over every place of the player and the box.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grid_core::{Budget, Direction, Grid, Position, Size};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Cell, Maze, Ring, Scorer, Start};
use crate::{Map, Search};

#[path = "../../examples/longest_possible/exhaustive.rs"]
mod exhaustive;

/// The fewest steps that bring the box to each cell.
fn plain_steps(floor: &Grid<bool>, player: Position, the_box: Position) -> Grid<Option<u32>> {
    let size = floor.size();
    let step = |from, way| size.step(from, way).filter(|&to| floor[to]);
    let mut seen = Grid::filled(size, Grid::filled(size, false));
    let mut fewest = Grid::filled(size, None);
    let mut queue = VecDeque::from([(player, the_box, 0)]);
    while let Some((player, the_box, steps)) = queue.pop_front() {
        if std::mem::replace(&mut seen[the_box][player], true) {
            continue;
        }
        fewest[the_box].get_or_insert(steps);
        queue.extend(Direction::ALL.into_iter().filter_map(|way| {
            let to = step(player, way)?;
            Some((to, if to == the_box { step(to, way)? } else { the_box }, steps + 1))
        }));
    }
    fewest
}

/// Compares the farthest target under several rings, and the solution to one random target.
fn compare(floor: Grid<bool>, scorer: &mut Scorer, ring: &mut Ring, random: &mut impl Rng) {
    let cells: Vec<_> = floor.size().positions().filter(|&cell| floor[cell]).collect();
    let chosen: Vec<_> = cells.choose_multiple(random, 3).copied().collect();
    let [player, the_box, target] = chosen[..] else { return };
    let plain = plain_steps(&floor, player, the_box);
    let targets = cells.iter().filter(|&&cell| cell != player && cell != the_box);
    let most = targets.filter_map(|&cell| plain[cell]).max();

    let (maze, map) = (Maze::new(&floor), Map { floor, player, the_box, target });
    let start = maze.start_of(&map);
    for &cut in cells.choose_multiple(random, 6) {
        ring.survey(&maze, maze.cell(cut));
        let farthest = scorer.farthest(&maze, ring, start);
        assert_eq!(farthest.map(|farthest| farthest.steps), most, "cut at {cut}\n{map}");
        assert_eq!(farthest.and_then(|farthest| plain[maze.position(farthest.target)]), most);
        let steps = scorer.pushes_to(&maze, ring, start, maze.cell(target)).map(|found| found.0);
        assert_eq!(steps, plain[target], "cut at {cut}\n{map}");
    }
    if random.random_ratio(1, 8) {
        assert_eq!(map.solve().map(|solution| solution.metrics().moves), plain[target], "\n{map}");
    }
}

#[test]
fn random_maps_score_as_the_plain_search_says() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut scorer, mut ring) = Default::default();
    for _ in 0..8_000 {
        let size = Size::new(random.random_range(3..=9), random.random_range(3..=9));
        let open = random.random_range(0.55..0.95);
        let floor = Grid::from_fn(size, |_| random.random_bool(open));
        compare(floor, &mut scorer, &mut ring, &mut random);
    }
}

/// Random maps seldom have a long loop, which is where the ring does its work.
#[test]
fn damaged_loops_score_as_the_plain_search_says() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let (mut scorer, mut ring) = Default::default();
    for side in 7..=14 {
        let search = Search::new(Size::new(side, side)).unwrap();
        let forged = search.run(Budget::new().with_nodes(100_000), |_, _| {}).map;
        let cells: Vec<_> = forged.size().positions().collect();
        assert!(Ring::of(&Maze::new(&forged.floor)).length() as usize >= 2 * side, "\n{forged}");
        for flips in (0..8).cycle().take(400) {
            let mut floor = forged.floor.clone();
            cells.choose_multiple(&mut random, flips).for_each(|&cell| floor[cell] ^= true);
            compare(floor, &mut scorer, &mut ring, &mut random);
        }
    }
}

/// Tries every map. By symmetry the box need only start in the top left quarter.
fn longest_of_all(size: Size) -> u32 {
    let (mut scorer, no_ring, mut longest) = (Scorer::default(), Ring::default(), 0);
    for walls in 0..1u32 << size.area() {
        let floor = Grid::from_fn(size, |at| walls >> (at.row * size.width + at.column) & 1 == 0);
        let maze = Maze::new(&floor);
        let open: Vec<Cell> =
            size.positions().filter(|&at| floor[at]).map(|at| maze.cell(at)).collect();
        for &the_box in &open {
            let Position { row, column } = maze.position(the_box);
            if 2 * row < size.height && 2 * column < size.width {
                for &player in open.iter().filter(|&&player| player != the_box) {
                    let farthest = scorer.farthest(&maze, &no_ring, Start { player, the_box });
                    longest = longest.max(farthest.map_or(0, |farthest| farthest.steps));
                }
            }
        }
    }
    longest
}

fn assert_takes(map: Map, steps: u32) {
    assert_eq!(
        plain_steps(&map.floor, map.player, map.the_box)[map.target],
        Some(steps),
        "\n{map}"
    );
}

/// By branch and bound. The map that it gives must take those steps.
fn longest_possible(size: Size) -> u32 {
    let (steps, map) = exhaustive::longest_possible(size.width, size.height).unwrap();
    assert_takes(map.parse().unwrap(), steps as u32);
    steps as u32
}

#[test]
fn branch_and_bound_agrees_with_trying_every_map() {
    for (width, height) in [(3, 3), (3, 4), (4, 3), (4, 4), (5, 3)] {
        let size = Size::new(width, height);
        assert_eq!(longest_possible(size), longest_of_all(size), "{size}");
    }
}

#[test]
fn up_to_5x5_the_search_reaches_the_true_maximum() {
    for (width, height) in [(3, 3), (3, 4), (4, 3), (4, 4), (5, 4), (5, 5)] {
        let size = Size::new(width, height);
        let longest = longest_possible(size);
        for seed in 0..3 {
            let is_done = AtomicBool::new(false);
            let stop = || is_done.load(Relaxed);
            let budget = Budget::new().with_nodes(3_000_000).with_stop(&stop);
            let search = Search::new(size).unwrap().with_seed(seed);
            let forged = search.run(budget, |_, steps| is_done.store(steps >= longest, Relaxed));
            assert_eq!(forged.steps, longest, "{size}, seed {seed}");
            assert_takes(forged.map, longest);
        }
    }
}
