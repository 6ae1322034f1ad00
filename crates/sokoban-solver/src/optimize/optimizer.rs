//! Shortens solutions by passes that are drawn at random, on any number of threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::beam::Beam;
use super::level_view::LevelView;
use super::line::Line;
use super::pass::{LONGEST_WINDOW, Pass};
use super::population::{Job, Population, Report};
use super::scale::Scale;
use crate::board::Push;
use crate::cost::Cost;
use crate::outcome::Objective;
use crate::parameters::named;

/// The beams of all threads together take at most this part of the memory limit.
const PARTS_OF_MEMORY: usize = 3;
/// And each at most this much, however much there is.
const MOST_BYTES: usize = 1 << 30;
/// A member that is shortened by one of these for a while often comes back as another.
const DETOURS: [Objective; 4] =
    [Objective::PushesMoves, Objective::MovesPushes, Objective::BoxLines, Objective::BoxChanges];

pub(crate) struct Optimizer {
    scale: Scale,
    seed: u64,
    population: Mutex<Population>,
    draws: AtomicU64,
    threads: AtomicUsize,
}

impl Optimizer {
    pub fn new(objective: Objective, seed: u64) -> Self {
        let (scale, population) = (Scale::new(objective), Mutex::default());
        Self { scale, seed, population, draws: 0.into(), threads: 0.into() }
    }

    /// Notes that one more thread shares the memory.
    pub fn join(&self) {
        self.threads.fetch_add(1, Relaxed);
        // It may be one that was dropped in the middle of a pass.
        self.population().release();
    }

    /// Takes in a solution of some pushes and under [`MOST_MOVES`](super::MOST_MOVES) as a new
    /// member, without its loops. If splicing it with the best beats both, that is the member instead.
    ///
    /// One that `is_rough` loses its needless pushes first, which is quicker whatever the objective.
    pub async fn add(&self, pushes: Vec<Push>, is_rough: bool, view: &mut LevelView) {
        let (layout, work) = (&*view.layout, &view.work);
        let line = Line::new(pushes, &self.scale, layout, work).await;
        let mut line = Line::spliced(&[&line], layout, work).await;
        let mut detour = is_rough.then_some(Objective::PushesMoves);
        if let Some(best) = self.best_line() {
            let both = Line::spliced(&[&line, &best], layout, work).await;
            if self.scale.is_below(both.price, line.price.min(best.price)) {
                (line, detour) = (both, None);
            }
        }
        self.population()
            .add(Arc::new(line), detour.filter(|_| !self.scale.objective.ranks_pushes_first()));
    }

    /// Makes a new member from a copy of one of its own.
    pub fn vary(&self) {
        let (mut random, mut population) = (self.random(), self.population());
        let mut detours = DETOURS.to_vec();
        detours.retain(|detour| detour.first() != self.scale.objective.first());
        let lines: Vec<_> = population.lines().take(2).cloned().collect();
        if let Some(line) = lines.choose(&mut random) {
            population.add(line.clone(), detours.choose(&mut random).copied());
        }
    }

    /// The pushes of its best solution, if that costs less than `upper_bound`.
    pub fn best_below(&self, upper_bound: Cost) -> Option<(Cost, Vec<Push>)> {
        let best = self.best_line()?;
        let cost = self.scale.cost(best.price);
        (cost < upper_bound).then(|| (cost, best.pushes.clone()))
    }

    /// Whether a new member would be worked on at once.
    pub fn has_room(&self) -> bool {
        self.population().has_room()
    }

    /// Whether the widest beams have gained nothing for long, since it was last revived.
    pub fn is_spent(&self) -> bool {
        self.population().is_spent()
    }

    pub fn revive(&self) {
        self.population().revive();
    }

    /// The work of all its passes.
    pub fn units(&self) -> u64 {
        self.population().units
    }

    /// What its members hold.
    pub fn bytes(&self) -> usize {
        self.population().lines().map(|line| line.bytes()).sum()
    }

    /// Makes one pass, and says whether it had a member to make it on.
    pub async fn step(&self, view: &mut LevelView) -> bool {
        let Some(Job { member, line, states, detour, others }) = self.population().next_job()
        else {
            return false;
        };
        let (mut random, first_unit) = (self.random(), view.work.units());
        let memory = view.work.memory().limit() / PARTS_OF_MEMORY;
        let most_bytes = MOST_BYTES.min(memory / self.threads.load(Relaxed).max(1));
        let mut pass = Pass::draw(line.pushes.len(), states, view.work.parameters(), &mut random);
        let (length, is_whole) = (pass.range.len(), pass.range.len() == line.pushes.len());
        let is_narrowed = pass.breadth.narrow(most_bytes / Beam::bytes_each(&view.layout) / length);
        let another = others.choose(&mut random).filter(|other| {
            is_whole
                && other.pushes.len() <= LONGEST_WINDOW
                && random.random_ratio(view.work.parameters()[named!("optimizer.crossing")], 100)
        });
        let another = another.map_or(&[][..], |other| &other.pushes);
        let scale = detour.map_or(self.scale, Scale::new);
        let found = pass.run(&line.pushes, another, scale, view, u64::MAX, most_bytes).await;
        if let Some(pushes) = found.pushes {
            let new = Line::new(pushes, &self.scale, &view.layout, &view.work).await;
            self.merge(member, line.clone(), new, view).await;
        }
        let was_widest = is_narrowed || found.is_out_of_memory || found.is_complete && is_whole;
        let (units, has_gained) = (view.work.units() - first_unit, found.has_gained);
        self.population().note(member, Report { units, length, has_gained, was_widest });
        true
    }

    /// Puts a `new` line in the place of the `old`. If another thread has changed the member
    /// meanwhile, the two are spliced, which keeps the gains of both where they do not overlap.
    async fn merge(&self, member: u64, mut old: Arc<Line>, mut new: Line, view: &mut LevelView) {
        loop {
            {
                let mut population = self.population();
                let Some(current) = population.line(member) else { return };
                if Arc::ptr_eq(&current, &old) {
                    return population.replace(member, Arc::new(new));
                }
                old = current;
            }
            new = Line::spliced(&[&new, &old], &view.layout, &view.work).await;
        }
    }

    fn best_line(&self) -> Option<Arc<Line>> {
        self.population().lines().next().cloned()
    }

    fn random(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(
            self.seed.rotate_left(32) ^ self.draws.fetch_add(1, Relaxed),
        )
    }

    fn population(&self) -> MutexGuard<'_, Population> {
        self.population.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
