use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::Budget;
use rustc_hash::FxHashSet;

use super::climb::Climb;
use super::half::Half;
use super::prover::{Position, Prover, Unproven};
use super::tolls::{Toll, Tolls};
use super::zones::{deepest_goals, near_goals};
use crate::Objective;
use crate::analysis::{Bits, Board, Floor, Push, Way};
use crate::search::{Cost, Meter, Record, Turn};
use crate::solve::pushes_of;
use crate::twins::{brute_force, published, random};

fn games<const W: usize>(tolls: &Tolls<W>) -> Vec<Half<W>> {
    let zones = [near_goals(tolls, 0), near_goals(tolls, 1), near_goals(tolls, 8)];
    let backward = zones.map(|zone| Half::new(tolls, Way::Pull, zone));
    let exits = [zones[0], zones[1], deepest_goals(tolls), Bits::EMPTY];
    exits.map(|exits| Half::new(tolls, Way::Push, exits)).into_iter().chain(backward).collect()
}

/// The least toll of a game, by Dijkstra's search over all its moves.
fn least_toll<const W: usize>(half: &Half<W>, start: Position<W>) -> Option<Toll> {
    let (mut positions, mut open) = (vec![start], BinaryHeap::from([Reverse((0, 0))]));
    let mut seen = FxHashSet::default();
    while let Some(Reverse((toll, index))) = open.pop() {
        let Position { boxes, player } = positions[index];
        let region = half.floor.reach(player, boxes);
        if boxes.is_subset(&half.rests) {
            return Some(toll);
        } else if !seen.insert((boxes, region)) {
            continue;
        }
        for step in boxes.cells().flat_map(|from| half.moves(from)) {
            if region.contains(step.stand) && !boxes.contains(step.needs) {
                open.push(Reverse((toll + step.toll, positions.len())));
                positions.push(Position { boxes: step.played(boxes), player: step.after });
            }
        }
    }
    None
}

#[test]
fn the_prover_finds_the_least_toll_of_each_game() {
    let mut paying = 0;
    for level in random::levels(2).take(2_000) {
        let board = Board::new(&level).unwrap();
        let meter = &mut Meter::new(&board, Budget::new());
        let Some(tolls) = Tolls::<3>::new(&board, Floor::new(&board).unwrap(), meter).unwrap()
        else {
            continue;
        };
        for half in games(&tolls) {
            let mut prover = Prover::new(half);
            for start in tolls.starts(prover.half.way) {
                let start = Position { boxes: start.boxes - prover.half.exits, ..start };
                let expected = least_toll(&prover.half, start);
                let mut toll = 0;
                while toll <= expected.unwrap_or(5) {
                    match prover.exceed(start, toll, meter) {
                        Ok(more) => toll = more,
                        Err(Unproven::Won(_)) => break,
                        Err(Unproven::OutOfBudget(limit)) => panic!("{limit:?}"),
                    }
                }
                assert!(
                    expected.map_or(toll > 5, |expected| toll == expected),
                    "{toll} {expected:?}\n{level}"
                );
                paying += usize::from(expected.is_some_and(|toll| toll > 1));
            }
        }
    }
    assert!(paying > 40, "{paying} games cost more than one toll");
}

#[test]
fn the_lane_alone_agrees_with_the_brute_force() {
    let mut settled = 0;
    for level in random::levels(3).take(2_000) {
        let board = Board::new(&level).unwrap();
        let (record, mut lane) =
            (Record::new(&board, Objective::Pushes), super::lane(&board).unwrap());
        for _ in 0..30 {
            let turn = lane.advance(&record, &mut Meter::new(&board, Budget::new()));
            if record.is_settled() || turn != Ok(Turn::More) {
                break;
            }
        }
        let expected = brute_force::optimum(&level, Objective::Pushes);
        assert!(record.bound() <= expected && expected <= record.ceiling(), "{level}");
        assert!(expected == Cost::ENDLESS || record.least_pushes() <= expected.first, "{level}");
        settled += usize::from(record.is_settled());
    }
    assert!(settled > 1_800, "only {settled} levels were settled");
}

/// Plays the part of `pushes` that belongs to a game, and checks that no position is known to cost
/// more than they go on to pay.
fn check_along<const W: usize>(prover: &mut Prover<W>, board: &Board, pushes: &[Push]) {
    let (half, floor) = (&prover.half, &prover.half.floor);
    let shifts = half.way.shifts_of(board, pushes);
    let mut boxes =
        floor.set(if half.way == Way::Push { &board.boxes } else { &board.goals }) - half.exits;
    let mut line = Vec::new();
    for shift in shifts {
        if boxes.contains(floor.cell(shift.from)) {
            let moves = half.moves(floor.cell(shift.from));
            let step =
                moves.iter().find(|step| step.shift == shift).expect("the game has each move");
            line.push((Position { boxes, player: step.stand }, step.toll));
            boxes = step.played(boxes);
        }
    }
    let mut paid = 0;
    for (position, toll) in line.into_iter().rev() {
        paid += toll;
        assert!(prover.known(position) <= paid, "{}", board.level);
    }
}

#[test]
fn no_pattern_overrates_a_position_of_a_known_solution() {
    for (level, solution) in published::solutions() {
        let board = Board::new(&level).unwrap();
        let meter = &mut Meter::new(&board, Budget::new());
        let Some(floor) = Floor::<5>::new(&board) else { continue };
        let tolls = Tolls::new(&board, floor, meter).unwrap().expect("an assignment");
        for half in games(&tolls) {
            let mut climb = Climb::new(&tolls, half);
            meter.attempt(600, |meter| climb.run(u32::MAX, meter)).unwrap();
            assert!(climb.bound() <= solution.metrics().pushes, "{level}");
            check_along(&mut climb.prover, &board, &pushes_of(&board, &solution));
        }
    }
}
