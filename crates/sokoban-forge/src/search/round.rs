//! One round of the search: which method it uses, and how hard it tries.

use grid_core::Size;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::anneal::{Cooling, anneal};
use super::incumbent::{Scored, Spent, Worker};
use super::layout::Loop;
use super::relay::relay;
use super::starts;
use crate::Map;

/// A room is three cells across, and the loop needs a wall and a way back beside it.
const NARROWEST_LAYOUT: usize = 5;
/// On boards this narrow or this small, annealing can beat a layout, so the two take turns.
const NARROW: usize = 8;
const SMALL_AREA: usize = 150;

/// The first round's beam width times the area. It keeps that round short on any board.
const FIRST_BEAM_WORK: usize = 60_000;
/// A beam this narrow comes before all else, so that a small budget gives a fair map too.
const QUICK_WIDTH: usize = 2;
const WIDEST_BEAM: usize = 200;
/// How often the first round's windows pass over each cell. Later rounds double that.
const FIRST_PASSES: usize = 30;
/// The edits that polish a layout, for each pass. They pay most at the track's ends, so any size
/// takes as many.
const POLISH_A_PASS: u64 = 200;

/// A cooling's tries for each cell. Rounds double it, this many times at most.
const TRIES_A_CELL: u64 = 100;
const MOST_DOUBLINGS: u64 = 7;
/// The heats that melt a map, that loosen it, and that only shake it.
const MELT: f64 = 0.7;
const LOOSEN: f64 = 0.25;
const SHAKE: f64 = 0.15;
const COLD: f64 = 0.06;

/// What all the rounds of a search share.
#[derive(Clone, Debug)]
pub struct Settings {
    pub size: Size,
    pub from: Option<Map>,
    pub seed: u64,
}

pub struct Round<'a> {
    settings: &'a Settings,
    number: u64,
    random: Random,
    memory: usize,
}

impl<'a> Round<'a> {
    /// What a thread needs for its tables, before any beam.
    pub const LEAST_MEMORY: usize = 4 << 20;

    pub fn new(settings: &'a Settings, number: u64, memory: usize) -> Self {
        let seed = Random::seed_from_u64(settings.seed).random::<u64>().wrapping_add(number);
        Self { settings, number, random: Random::seed_from_u64(seed), memory }
    }

    /// Offers what it finds to `worker`.
    pub fn play(mut self, worker: &mut Worker) -> Result<(), Spent> {
        // Even a round that finds no piece to try must cost something.
        worker.spend()?;
        let size @ Size { width, height } = self.settings.size;
        let is_cramped = width.min(height) < NARROW || size.area() < SMALL_AREA;
        let is_given = self.settings.from.is_some();
        let may_lay_out = !is_given && width.min(height) >= NARROWEST_LAYOUT;
        match self.number % 4 {
            turn if may_lay_out && (turn % 2 == 0 || !is_cramped) => self.lay_out(worker),
            0 if !is_given => {
                self.cool(&starts::rim_loop(size), SHAKE, 2 + self.number / 4, worker)
            }
            1 if !is_given => self.cool(&starts::open_board(size), MELT, self.number / 4, worker),
            turn => {
                let heat = if turn == 1 { SHAKE } else { LOOSEN };
                self.cool(&worker.best().map, heat, 2 + self.number / 2, worker)
            }
        }
    }

    fn lay_out(&mut self, worker: &mut Worker) -> Result<(), Spent> {
        let size = self.settings.size;
        let memory = self.memory.saturating_sub(Self::LEAST_MEMORY);
        let widest = Loop::widest_beam(size, memory);
        if self.number == 0 {
            let quick = Loop::new(size, QUICK_WIDTH.min(widest), &mut self.random, worker)?;
            quick.inspect(|layout| offer(layout, worker));
        }
        let doublings = self.number.min(MOST_DOUBLINGS);
        let width = ((FIRST_BEAM_WORK / size.area()) << doublings).min(WIDEST_BEAM).min(widest);
        let Some(layout) = Loop::new(size, width, &mut self.random, worker)? else {
            return Ok(());
        };
        offer(&layout, worker);
        let passes = FIRST_PASSES << doublings;
        let best = relay(layout, passes, memory, &mut self.random, worker, offer)?;
        // Polishing adds under a hundredth.
        if best.steps() + best.steps() / 100 >= worker.best_steps() {
            let polish = Cooling { hot: SHAKE, cold: COLD, tries: POLISH_A_PASS * passes as u64 };
            anneal(&scored(&best).map, polish, &mut self.random, worker)?;
        }
        Ok(())
    }

    fn cool(
        &mut self,
        from: &Map,
        hot: f64,
        doublings: u64,
        worker: &mut Worker,
    ) -> Result<(), Spent> {
        let tries = (TRIES_A_CELL * from.size().area() as u64) << doublings.min(MOST_DOUBLINGS);
        anneal(from, Cooling { hot, cold: COLD, tries }, &mut self.random, worker)
    }
}

fn offer(layout: &Loop, worker: &Worker) {
    if layout.steps() > worker.best_steps() {
        worker.offer(&scored(layout));
    }
}

fn scored(layout: &Loop) -> Scored {
    Scored::with_best_target(&layout.to_map()).expect("the box can follow its track")
}
