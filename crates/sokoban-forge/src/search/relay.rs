//! Large neighbourhood search: lays one window of a layout anew after another, and accepts a worse
//! layout as simulated annealing does.

use std::ops::RangeInclusive;

use grid_core::Size;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::anneal::halvings;
use super::incumbent::{Spent, Worker};
use super::layout::{Loop, STEP_WORTH, Sweep, Window};

/// The beam for windows of each width, from the narrowest. Narrow ones are drawn more often.
const BEAMS: [usize; 8] = [30, 40, 50, 65, 80, 110, 150, 200];
const NARROWEST: usize = 6;
const HEIGHTS: RangeInclusive<u32> = 12..=28;
/// About how many cells a window has.
const WINDOW_AREA: usize = 160;
/// About the most memory that each unit of a beam's width takes.
const BYTES_A_WIDTH: usize = 20 << 10;

/// At first, a layout that loses this many steps a lap is kept half the time. The heat falls to 0.
const HOT: f64 = 1.4;
/// The sweeps' noise with no heat, and what that heat adds.
const COLD_NOISE: f64 = 50.0;
const HOT_NOISE: f64 = 100.0;
/// With fewer passes than this, a layout has no time to mend, so the heat starts lower.
const PASSES_TO_MEND: f64 = 1_000.0;
/// A lap's worth is shaken by up to this, so that rooms and corridors get traded both ways.
const LAP_SHAKE: i32 = STEP_WORTH;

/// The best layout met in about so many `passes` over each cell. Each gain is shown to `on_gain`.
pub fn relay(
    mut layout: Loop,
    passes: usize,
    memory: usize,
    random: &mut Random,
    worker: &mut Worker,
    on_gain: impl Fn(&Loop, &Worker),
) -> Result<Loop, Spent> {
    let mut best = layout.clone();
    let windows = (passes * layout.size().area()).div_ceil(WINDOW_AREA);
    for left in (0..windows).rev() {
        let warmth = (passes as f64 / PASSES_TO_MEND).min(1.0) * left as f64 / windows as f64;
        let sweep = random_sweep(&layout, warmth, memory, random);
        worker.spend()?;
        let Some(relaid) = sweep.run(&layout, worker)? else { continue };
        let loss = f64::from(layout.steps()) - f64::from(relaid.steps());
        if loss <= HOT * warmth * f64::from(layout.gain().laps + 1) * halvings(random) {
            layout = relaid;
        }
        if layout.steps() > best.steps() {
            best.clone_from(&layout);
            on_gain(&best, worker);
        }
    }
    Ok(best)
}

fn random_sweep(layout: &Loop, warmth: f64, memory: usize, random: &mut Random) -> Sweep {
    let [a, b] = [(); 2].map(|()| random.random_range(0..BEAMS.len() as u32) as usize);
    let size = Size::new(NARROWEST + a.min(b), random.random_range(HEIGHTS) as usize);
    let gain = layout.gain();
    let lap_worth = STEP_WORTH * gain.length / (gain.laps + 1);
    Sweep {
        window: Window::random(layout.size(), size, random),
        width: BEAMS[a.min(b)].min(BEAMS[0] + memory / BYTES_A_WIDTH),
        lap_worth: lap_worth + random.random_range(-LAP_SHAKE..=LAP_SHAKE),
        noise: (COLD_NOISE + HOT_NOISE * warmth) as i32,
        salt: random.random(),
    }
}
