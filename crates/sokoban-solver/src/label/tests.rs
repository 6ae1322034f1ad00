use grid_core::{Budget, Direction};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::cost::Cost;
use crate::level::{Game, Level};
use crate::outcome::Objective;
use crate::reference::{brute_force, plain, random};

const MEASURES: [Measure; 2] = [Measure::Moves, Measure::Pushes];

/// Positions along a random walk in each of some rooms, shuffled.
fn positions(seed: u64, rooms: usize, each: usize) -> Vec<Level> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut positions = Vec::new();
    for level in random::levels(seed).take(rooms) {
        let mut game = Game::new(&level);
        for _ in 0..each {
            positions.push(game.level().clone());
            for _ in 0..3 {
                let _ = game.step(*Direction::ALL.choose(&mut chance).unwrap());
            }
        }
    }
    positions.shuffle(&mut chance);
    positions
}

fn truth(position: &Level, measure: Measure) -> Distance {
    let objective = if measure == Measure::Moves { Objective::Moves } else { Objective::Pushes };
    match brute_force::optimum(position, objective) {
        Cost::INFINITE => Distance::Unsolvable,
        cost => Distance::Exact(cost.first),
    }
}

/// Checks every claim of a label, proven or not.
fn check(position: &Level, measure: Measure, label: &Label) {
    let agrees = |claim, truth| match (claim, truth) {
        (Distance::AtMost(bound), Distance::Exact(length)) => length <= bound,
        _ => claim == truth || claim == Distance::Unknown,
    };
    let now = truth(position, measure);
    assert!(agrees(label.distance(), now), "{label:?}, not {now:?}:\n{position}");
    for direction in Direction::ALL {
        let mut game = Game::new(position);
        let step = game.step(direction).ok();
        let then = if step.is_some() { truth(game.level(), measure) } else { now };
        assert!(agrees(label.after(direction), then), "{direction:?} {label:?}:\n{position}");
        assert_eq!(label.is_legal(direction), step.is_some());
        let is_optimal = matches!((step, now, then), (Some(step), Distance::Exact(now), Distance::Exact(then))
            if now > 0 && now == then + u32::from(step.pushes || measure == Measure::Moves));
        let claim = label.is_optimal(direction);
        assert!(claim.map_or(!label.is_proven(), |claim| claim == is_optimal), "{position}");
    }
}

#[test]
fn labels_are_those_of_the_brute_force() {
    let positions = positions(1, 40, 5);
    for (measure, threads) in MEASURES.into_iter().zip([1, 3]) {
        let labels = label(&positions, measure, Budget::new().with_threads(threads));
        assert!(labels.iter().all(Label::is_proven));
        positions.iter().zip(&labels).for_each(|(position, label)| check(position, measure, label));
        let lost = labels.iter().filter(|label| label.distance() == Distance::Unsolvable).count();
        assert!((20..180).contains(&lost), "{lost}");
    }
}

#[test]
fn each_method_alone_gives_the_same_labels() {
    let mut positions = positions(2, 20, 5);
    positions.extend(positions.clone().iter().filter_map(plain::enlarged).take(3));
    for measure in MEASURES {
        let both = label(&positions, measure, Budget::new());
        for by_table in [true, false] {
            let mut labels: Vec<_> = positions.iter().map(|at| Label::new(at, measure)).collect();
            let (members, budget) = (positions.iter().zip(&mut labels), Budget::new());
            Oracle::forgetful(measure).work_on(members, 0, budget, |mut groups, cache| {
                assert!(!match by_table {
                    true => rounds::analyse(&mut groups, measure, cache, budget),
                    false => rounds::search(&mut groups, measure, budget),
                });
            });
            for (alone, both) in labels.iter().zip(&both) {
                assert_eq!(alone.distance(), both.distance());
                assert!(Direction::ALL.iter().all(|&way| alone.after(way) == both.after(way)));
            }
        }
    }
}

#[test]
fn a_limit_leaves_distances_unproven_and_none_wrong() {
    let positions = positions(3, 20, 2);
    for budget in [Budget::new().with_nodes(8), Budget::new().with_memory(4_000)] {
        let labels = label(&positions, Measure::Moves, budget);
        assert!(labels.iter().any(Label::is_proven) && !labels.iter().all(Label::is_proven));
        positions.iter().zip(&labels).for_each(|(at, label)| check(at, Measure::Moves, label));
    }
    let stopped = label(&positions, Measure::Moves, Budget::new().with_stop(&|| true));
    assert!(stopped.iter().all(|label| label.distance() == Distance::Unknown));
}

#[test]
fn what_is_walled_off_counts_only_if_it_is_out_of_place() {
    let boards = ["#@$.#--#", "#@$.#*-#", "#@$.#$.#", "#-$.#@-#", "#-*-#@-#", "#-*-#-+$#"];
    let level = |row| format!("9#|{row}|9#").parse::<Level>().unwrap();
    let labels = label(&boards.map(level), Measure::Moves, Budget::new());
    let (one, lost) = (Distance::Exact(1), Distance::Unsolvable);
    let distances: Vec<_> = labels.iter().map(Label::distance).collect();
    assert_eq!(distances, [one, one, lost, lost, Distance::Exact(0), lost]);
}

#[test]
fn an_oracle_gives_the_same_labels_within_any_memory() {
    let positions = positions(4, 30, 10);
    for measure in MEASURES {
        let at_once = label(&positions, measure, Budget::new());
        let mut roomy = Oracle::new(measure);
        assert_eq!(roomy.label(&positions, Budget::new()).len(), positions.len());
        assert!(positions.iter().all(|position| roomy.recall(position).is_proven()));

        let (memory, mut oracle) = (roomy.bytes(), Oracle::new(measure));
        for (batch, labels) in positions.chunks(7).zip(at_once.chunks(7)) {
            let answers = oracle.label(batch, Budget::new().with_memory(memory).with_threads(2));
            assert!((1..=memory / 2).contains(&oracle.bytes()));
            for (ours, theirs) in answers.iter().zip(labels).filter(|it| it.0.is_proven()) {
                assert_eq!(ours.distance(), theirs.distance());
                assert!(Direction::ALL.iter().all(|&way| ours.after(way) == theirs.after(way)));
            }
        }
        let known = positions.iter().filter(|position| oracle.recall(position).is_proven()).count();
        assert!((30..270).contains(&known), "{known}");
    }
}

#[test]
fn an_oracle_remembers_what_the_solver_proved() {
    let floor = "#16-#|".repeat(12);
    let level: Level =
        format!("18#|#@$12-.-#|#-$12-.-#|#-$12-.-#|#-$12-.-#|{floor}18#").parse().unwrap();
    let mut oracle = Oracle::new(Measure::Pushes);
    let labels = oracle.label([&level], Budget::new().with_memory(8 << 20));
    assert_eq!(labels[0].distance(), Distance::Exact(52));
    assert_eq!(oracle.recall(&level), labels[0]);
    assert!(oracle.bytes() < 10_000, "it is too large for a table");
}

#[test]
fn a_table_holds_distances_past_a_byte() {
    let level: Level = "255#|#.$250-@#|#253-#|255#".parse().unwrap();
    let far = answer::after(&level, Some(Direction::Down));
    let turned: Level = "255#|#-$.249-@#|#253-#|255#".parse().unwrap();
    let mut oracle = Oracle::new(Measure::Moves);
    let distances = oracle.label([&level, &far, &turned], Budget::new());
    assert!(oracle.bytes() > 4 * 250 * 500);
    let distances: Vec<_> = distances.iter().map(Label::distance).collect();
    assert_eq!(distances, [251, 252, 255].map(Distance::Exact));
}
