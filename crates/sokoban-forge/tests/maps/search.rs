//! The library's search, on every shape of board and from every kind of map.

use std::sync::Mutex;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sokoban_forge::{Budget, Forged, Map, Search, Size};

use crate::{proven_moves, steps};

fn forge(width: usize, height: usize, seed: u64, tries: u64) -> Forged {
    let search = Search::new(Size::new(width, height)).unwrap().with_seed(seed);
    let forged = search.run(Budget::new().with_nodes(tries), |_, _| {});
    assert_eq!((forged.map.size(), forged.tries), (Size::new(width, height), tries));
    assert_eq!(steps(&forged.map), Some(forged.steps), "\n{}", forged.map);
    forged
}

#[test]
fn the_solver_agrees_on_every_shape() {
    let sides = [3, 4, 5, 6, 9, 20, 21];
    for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
        for tries in [0, 8_000] {
            let Forged { map, steps, .. } = forge(width, height, 0, tries);
            assert_eq!(proven_moves(&map.to_level()), steps, "\n{map}");
        }
    }
}

#[test]
fn narrow_boards_beat_the_first_map() {
    for (width, height) in [(3, 40), (40, 3), (40, 4), (5, 100), (100, 9)] {
        let (first, forged) = (forge(width, height, 0, 0), forge(width, height, 0, 60_000));
        assert!(forged.steps > first.steps, "\n{}", forged.map);
    }
}

/// The sizes are at the ends of each width of row that the layout uses. Only rooms all over
/// the board make the steps grow as the square of the area.
#[test]
fn large_boards_are_filled_with_rooms() {
    for side in [20, 21, 48, 49, 100] {
        let (forged, area) = (forge(side, side, 0, 120_000), (side * side) as f64);
        assert!(f64::from(forged.steps) > 0.008 * area * area, "{side}: {}", forged.steps);
    }
}

#[test]
fn ten_seeds_pass_2600_steps_in_a_small_part_of_the_usual_run() {
    let maps: Vec<_> = (0..10).map(|seed| forge(20, 20, seed, 400_000)).collect();
    assert!(maps.iter().all(|forged| forged.steps >= 2_600));
    assert!(maps.iter().any(|forged| forged.map != maps[0].map));
    assert_eq!(forge(20, 20, 0, 400_000).map, maps[0].map);
}

#[test]
fn threads_report_each_gain_in_order_with_its_true_steps() {
    let gains = Mutex::new(Vec::new());
    let search = Search::new(Size::new(10, 10)).unwrap();
    let budget = Budget::new().with_nodes(100_000).with_threads(4);
    let forged = search.run(budget, |map, steps| gains.lock().unwrap().push((map.clone(), steps)));
    let gains = gains.into_inner().unwrap();
    assert!(gains.len() > 1 && gains.is_sorted_by(|a, b| a.1 < b.1));
    assert!(gains.iter().all(|(map, claimed)| steps(map) == Some(*claimed)));
    assert_eq!(gains.last(), Some(&(forged.map, forged.steps)));
}

#[test]
fn any_map_can_be_gone_on_from_and_none_gets_shorter() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut solvable = 0;
    for seed in 0..300 {
        let map = random_map(&mut random);
        solvable += usize::from(steps(&map).is_some());
        let budget = Budget::new().with_nodes(seed);
        let forged = Search::from_map(map.clone()).with_seed(seed).run(budget, |_, _| {});
        assert_eq!(steps(&forged.map), Some(forged.steps), "\n{map}");
        assert!(Some(forged.steps) >= steps(&map), "\n{map}");
    }
    assert!((20..280).contains(&solvable), "{solvable}");
}

fn random_map(random: &mut impl Rng) -> Map {
    let [width, height] = [(); 2].map(|()| random.random_range(3..10));
    let open = random.random_range(0.3..1.0);
    let cells = (0..width * height).map(|_| if random.random_bool(open) { '.' } else { '#' });
    let mut letters: Vec<_> = cells.collect();
    for (at, letter) in rand::seq::index::sample(random, letters.len(), 3).iter().zip("P*O".chars())
    {
        letters[at] = letter;
    }
    let rows: Vec<String> = letters.chunks(width).map(String::from_iter).collect();
    rows.join("\n").parse().unwrap()
}
