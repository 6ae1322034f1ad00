//! Simulated annealing on single cells. It polishes a layout, goes on from a given map, and is the
//! whole search on boards too narrow for rooms.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::edit::Edit;
use super::incumbent::{Scored, Spent, Worker};
use crate::Map;
use crate::score::{Cell, Farthest, Maze, Ring, Scorer, Start};

/// A map that is this many steps a lap, and laps, is long because of its loop. Edits that are
/// likely to spoil the loop are then refused unscored.
const LONG_LOOP: u32 = 48;
const MANY_LAPS: u32 = 4;
/// One in this many is scored all the same.
const TOPOLOGY_ODDS: u32 = 64;
const DEAD_END_ODDS: u32 = 16;
/// How many tries pass between looks for a better ring.
const RING_LIFE: u64 = 1 << 12;
/// On a larger map, one score can take milliseconds.
const SLOW_AREA: usize = 1_000;

/// A fall in heat. At heat `h`, an edit that loses `h * sqrt(steps)` steps is kept half the time.
/// Laps grow as that root, so a heat means the same on every size.
#[derive(Clone, Copy)]
pub struct Cooling {
    pub hot: f64,
    pub cold: f64,
    pub tries: u64,
}

/// The map being edited, and what is known of it.
struct Annealer {
    scorer: Scorer,
    /// Of the last maze scored, whether that was kept or not.
    ring: Ring,
    maze: Maze,
    start: Start,
    score: Farthest,
    lap: u32,
    cuts: [Cell; 2],
}

/// Offers `worker` the long maps met on the way from `from`, whose box must be able to move.
pub fn anneal(
    from: &Map,
    Cooling { hot, cold, tries }: Cooling,
    random: &mut Random,
    worker: &mut Worker,
) -> Result<(), Spent> {
    let (mut now, is_slow) = (Annealer::new(from), from.size().area() > SLOW_AREA);
    for tried in 0..tries {
        worker.spend()?;
        if is_slow {
            worker.check_stop()?;
        }
        if tried % RING_LIFE == RING_LIFE - 1 {
            now.ring.find(&now.maze);
            now.keep_ring();
        }
        let edit = Edit::make(&mut now.maze, now.start, now.score.target, random);
        let heat = hot + (cold - hot) * tried as f64 / tries as f64;
        let Some(score @ Farthest { steps, target }) = now.judge(&edit, heat, random) else {
            edit.undo(&mut now.maze);
            continue;
        };
        (now.start, now.score) = (edit.start, score);
        now.keep_ring();
        if steps > worker.best_steps() {
            worker.offer(&Scored { steps, map: now.maze.to_map(now.start, target) });
        }
    }
    Ok(())
}

impl Annealer {
    fn new(from: &Map) -> Self {
        let maze = Maze::new(&from.floor);
        let (mut scorer, ring, start) = (Scorer::default(), Ring::of(&maze), maze.start_of(from));
        let score = scorer.farthest(&maze, &ring, start).expect("the box can move");
        Self { lap: ring.length(), cuts: ring.cuts(), scorer, ring, maze, start, score }
    }

    /// The score of the edited maze, if the edit is to be kept. The cheapest refusals come first.
    #[inline]
    fn judge(&mut self, edit: &Edit, heat: f64, random: &mut Random) -> Option<Farthest> {
        let has_loop = self.lap >= LONG_LOOP && self.score.steps >= MANY_LAPS * self.lap;
        let mut unless_one_in = |odds| has_loop && !random.random_ratio(1, odds);
        if !edit.is_legal(&self.maze)
            || !edit.keeps_topology && unless_one_in(TOPOLOGY_ODDS)
            || edit.leaves_dead_end(&self.maze) && unless_one_in(DEAD_END_ODDS)
        {
            return None;
        }

        let steps = f64::from(self.score.steps);
        let least = steps - heat * steps.sqrt() * halvings(random);
        let cut = self.cuts.into_iter().find(|&cut| self.maze.is_corridor(cut));
        self.ring.survey(&self.maze, cut.unwrap_or_default());
        // An edit seldom adds more than one lap, which cannot make up for a much shorter loop.
        if has_loop && (steps / f64::from(self.lap) + 1.0) * f64::from(self.ring.length()) < least {
            return None;
        }
        let score = self.scorer.farthest(&self.maze, &self.ring, edit.start)?;
        (f64::from(score.steps) >= least).then_some(score)
    }

    fn keep_ring(&mut self) {
        (self.lap, self.cuts) = (self.ring.length(), self.ring.cuts());
    }
}

/// Close to −log2 of a uniform number. `ln` may round differently on another machine, and a seed
/// must not.
#[inline]
pub fn halvings(random: &mut Random) -> f64 {
    let bits = random.random::<u32>() | 1;
    let fraction = f64::from(!(bits << bits.leading_zeros())) / f64::from(1u32 << 31);
    f64::from(bits.leading_zeros()) + fraction
}
