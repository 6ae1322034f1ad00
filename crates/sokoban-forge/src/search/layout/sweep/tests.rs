//! Sweeps against the scorer, which knows nothing of pieces.

use grid_core::{Budget, Size};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::Sweep;
use crate::search::incumbent::{Incumbent, Scored};
use crate::search::layout::{Loop, STEP_WORTH, Window};
use crate::search::starts;

/// So much noise lays every kind of tile. Two pieces that touch would open a short cut, and a
/// second loop would be counted but not walked.
#[test]
fn a_swept_layout_takes_the_steps_that_its_pieces_add_up_to() {
    let mut random = Random::seed_from_u64(0);
    for size in [(7, 9), (12, 12), (22, 15)].map(|(width, height)| Size::new(width, height)) {
        let first = Scored::with_best_target(&starts::rim_loop(size)).unwrap();
        let incumbent = Incumbent::new(first, Budget::new(), &|_, _| {});
        let worker = &mut incumbent.worker(&grid_core::account::Meter::new(Budget::new(), 1));
        let mut layouts = (0..20).map(|_| Loop::new(size, 50, &mut random, worker).ok()?);
        let mut layout = layouts.find_map(|layout| layout).unwrap();
        let mut changes = 0;
        for salt in 0..400 {
            let sides = Size::new(random.random_range(3..=13), random.random_range(3..=20));
            let window = Window::random(size, sides, &mut random);
            let (lap_worth, noise) = (5 * STEP_WORTH, 8 * STEP_WORTH);
            let sweep = Sweep { window, width: 20, lap_worth, noise, salt };
            let Ok(Some(swept)) = sweep.run(&layout, worker) else { continue };
            let Scored { steps, map } = Scored::with_best_target(&swept.to_map()).unwrap();
            // The box may go on for a few pushes past the last room.
            assert!(
                (swept.steps()..swept.steps() + 30).contains(&steps),
                "{}\n{map}",
                swept.steps()
            );
            changes += usize::from(swept.steps() != layout.steps());
            layout = swept;
        }
        assert!(changes > 100, "{size}: {changes}");
    }
}
