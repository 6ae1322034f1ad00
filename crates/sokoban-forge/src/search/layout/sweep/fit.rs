//! Fits the [`WEIGHTS`], by conditional logistic regression (McFadden): in each beam of a wide sweep,
//! the frontier that leads to its best layout should rank above the others.
//!
//! `cargo test --release -p sokoban-forge --lib sweep::fit -- --nocapture` prints the table.

use std::array;

use grid_core::account::Meter;
use grid_core::{Budget, Size};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Sweep;
use super::frontier::{FEATURES, WEIGHTS};
use crate::search::incumbent::{Incumbent, Scored, Worker};
use crate::search::layout::{Loop, STEP_WORTH, Window};
use crate::search::relay::relay;
use crate::search::starts;

const SIZE: Size = Size::new(20, 20);
const LAYOUTS: usize = 8;
const SWEEPS_A_LAYOUT: usize = 16;
/// Several times that of a search, so that the weights in use hide few good frontiers.
const BEAM: usize = 400;
const NEWTON_STEPS: usize = 12;

/// The features, and last the worth so far, in steps.
type Row = [f64; TERMS];
const TERMS: usize = FEATURES + 1;

/// The frontiers at one cell, each less the one that leads to the best layout.
type Choice = Vec<Row>;

#[test]
fn the_weights_rank_about_as_well_as_a_new_fit() {
    let first = Scored::with_best_target(&starts::rim_loop(SIZE)).unwrap();
    let incumbent = Incumbent::new(first, Budget::new(), &|_, _| {});
    let worker = &mut incumbent.worker(&Meter::new(Budget::new(), 1));
    let random = &mut Random::seed_from_u64(0);
    let choices: Vec<_> = (0..LAYOUTS).flat_map(|_| choices(random, worker)).collect();

    let fitted = (0..NEWTON_STEPS).fold([0.0; TERMS], |weights, _| improved(weights, &choices));
    for (&(name, _), weight) in WEIGHTS.iter().zip(fitted) {
        println!("    ({name:?}, {:.0}),", weight / fitted[FEATURES] * f64::from(STEP_WORTH));
    }
    let in_use = array::from_fn(|term| WEIGHTS.get(term).map_or(STEP_WORTH, |it| it.1).into());
    let [in_use, fitted] = [in_use, fitted].map(|weights| mean_rank(&weights, &choices));
    println!("{} choices; mean rank {in_use:.1} in use, {fitted:.1} fitted", choices.len());
    assert!(in_use < 1.25 * fitted);
}

/// Those of some sweeps over a good layout.
fn choices(random: &mut Random, worker: &mut Worker) -> Vec<Choice> {
    let first =
        std::iter::repeat_with(|| Loop::new(SIZE, 50, random, worker).ok()?).flatten().next();
    let layout = relay(first.unwrap(), 30, usize::MAX, random, worker, |_, _| {}).ok().unwrap();
    let lap_worth = STEP_WORTH * layout.gain().length / (layout.gain().laps + 1);
    let mut choices = Vec::new();
    for _ in 0..SWEEPS_A_LAYOUT {
        let sides = Size::new(random.random_range(6..=11), random.random_range(12..=28));
        let (window, salt) = (Window::random(SIZE, sides, random), random.random());
        let sweep = Sweep { window, width: BEAM, lap_worth, noise: STEP_WORTH, salt };
        let mut grown: Vec<(usize, Row)> = Vec::new();
        let beam = sweep.beam(&layout, worker, |&(mut frontier), cell| {
            let features = frontier.features(cell, window.stride() as u32).expect("it was ranked");
            let worth = f64::from(frontier.worth) / f64::from(STEP_WORTH);
            grown
                .push((cell, array::from_fn(|at| features.get(at).map_or(worth, |&it| it.into()))));
        });
        let Some(beam) = beam.ok().flatten() else { continue };
        let before = |&at: &u32| (at > 0).then(|| beam.history[at as usize].parent);
        for at in std::iter::successors(beam.best.map(|(_, last)| last.parent), before) {
            let (cell, chosen) = grown[at as usize];
            let rivals = grown.iter().filter(|rival| rival.0 == cell);
            choices
                .push(rivals.map(|(_, row)| array::from_fn(|at| row[at] - chosen[at])).collect());
        }
    }
    choices
}

fn dot(one: &Row, other: &Row) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// How many frontiers rank above the right one.
fn mean_rank(weights: &Row, choices: &[Choice]) -> f64 {
    let above = choices.iter().flatten().filter(|row| dot(weights, row) > 0.0).count();
    above as f64 / choices.len() as f64
}

/// After one step of Newton's method on the logarithm of the likelihood.
fn improved(weights: Row, choices: &[Choice]) -> Row {
    let (mut gradient, mut hessian) = ([0.0; TERMS], [[0.0; TERMS]; TERMS]);
    for choice in choices {
        let odds: Vec<_> = choice.iter().map(|row| dot(&weights, row).exp()).collect();
        let total: f64 = odds.iter().sum();
        let chances = || choice.iter().zip(odds.iter().map(|odds| odds / total));
        let mean: Row = array::from_fn(|at| chances().map(|(row, chance)| chance * row[at]).sum());
        for (row, chance) in chances() {
            let off: Row = array::from_fn(|at| row[at] - mean[at]);
            for (line, one) in hessian.iter_mut().zip(off) {
                line.iter_mut().zip(off).for_each(|(sum, other)| *sum += chance * one * other);
            }
        }
        gradient = array::from_fn(|at| gradient[at] + mean[at]);
    }
    // The Hessian is positive definite, so Gauss-Seidel iteration solves it.
    let mut step = [0.0; TERMS];
    for at in (0..TERMS).cycle().take(10_000 * TERMS) {
        step[at] += (gradient[at] - dot(&hessian[at], &step)) / hessian[at][at];
    }
    array::from_fn(|at| weights[at] - step[at])
}
