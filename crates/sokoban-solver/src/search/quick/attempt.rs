//! Follows one recipe: a search or two that scout for another.

use grid_core::Limit;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::board::Bits;
use super::effort::Effort;
use super::fess::{End, Fess, Manner, Path, Start};
use super::focus;
use super::guide::{Aim, Guide, Packing, Planning, Ranking, Scatter, traffic};
use super::kit::Kit;
use super::recipes::{self, Method, Recipe};
use crate::analysis::{Push, Way};

/// Two searches that aim at each other stop when they have failed this often to come closer.
const MOST_STALLS: u32 = 2;
/// The effort of one search with a focus, and of setting it up.
const FOCUS_ALLOWANCE: u64 = 4_000;
const EFFORT_PER_FOCUS: usize = 100;

/// Why no further attempt is needed.
pub(super) enum Finish {
    Solved(Vec<Push>),
    Unsolvable,
    Limit(Limit),
}

impl From<Limit> for Finish {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) struct Attempt<'t, 'a, const N: usize> {
    kit: &'t mut Kit<'a, N>,
    effort: &'t Effort<'t>,
    recipe: Recipe,
    random: Xoshiro256PlusPlus,
}

impl<'t, 'a, const N: usize> Attempt<'t, 'a, N> {
    /// `number` settles the recipe, and every random choice.
    pub fn new(kit: &'t mut Kit<'a, N>, effort: &'t Effort, number: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(number);
        Self { kit, effort, recipe: Recipe::draw(number, &mut random), random }
    }

    /// `Ok` if it came to nothing.
    pub fn run(mut self) -> Result<(), Finish> {
        let Recipe { way, ranking, method, allowance, .. } = self.recipe;
        // The kit alone may be more than the budget allows.
        self.kit.tools(way, self.effort).make_room(1)?;
        if self.kit.traffic.is_empty() {
            self.kit.traffic = traffic::count(&mut self.kit.tools(Way::Push, self.effort))?;
        }
        match method {
            Method::Direct => {
                let targets = self.kit.courses[way as usize].targets;
                self.aim(way, targets, ranking, &Path::new(), allowance).map(drop)
            }
            Method::Plan { taste, scout, reserves_corners } => {
                let mut planning =
                    Planning::new(&mut self.kit.tools(way.reversed(), self.effort), taste)?;
                let (_, plan) = self.search(
                    way.reversed(),
                    &mut planning,
                    scout,
                    Start::Along(&[]),
                    allowance / 2,
                )?;
                if plan.is_empty() {
                    return Ok(());
                }
                let mut packing =
                    Packing::new(&mut self.kit.tools(way, self.effort), &plan, reserves_corners)?;
                self.pursue(way, &mut packing, ranking, &Path::new(), allowance).map(drop)
            }
            Method::Meet { scout } => {
                let mut scatter = Scatter::new(&mut self.kit.tools(way.reversed(), self.effort))?;
                let scattered =
                    self.pursue(way.reversed(), &mut scatter, scout, &Path::new(), allowance / 2)?;
                self.converge(way, scattered)
            }
        }
    }

    /// Each way in turn goes on from its own best path, and aims at the end of the other's.
    fn converge(&mut self, mut way: Way, mut other: Path<N>) -> Result<(), Finish> {
        let (mut own, mut least_gap, mut stalls) = (Path::new(), u16::MAX, 0);
        while let Some(&(mark, _)) = other.first().filter(|_| stalls < MOST_STALLS) {
            let ranking = recipes::aiming(&mut self.random);
            let path = self.aim(way, mark.boxes, ranking, &own, self.recipe.allowance / 2)?;
            let gap = path.first().map_or(u16::MAX, |(end, _)| (end.boxes - mark.boxes).len());
            stalls += u32::from(gap >= least_gap);
            (way, own, other, least_gap) = (way.reversed(), other, path, least_gap.min(gap));
        }
        Ok(())
    }

    fn aim(
        &mut self,
        way: Way,
        marks: Bits<N>,
        ranking: Ranking,
        head_start: &Path<N>,
        allowance: u64,
    ) -> Result<Path<N>, Finish> {
        let mut aim = Aim::new(&mut self.kit.tools(way, self.effort), marks)?;
        self.pursue(way, &mut aim, ranking, head_start, allowance)
    }

    /// A search of all boxes and then, if the recipe says so, small searches with a focus, for as
    /// long as they make headway. Returns the best path.
    fn pursue(
        &mut self,
        way: Way,
        guide: &mut dyn Guide<N>,
        ranking: Ranking,
        head_start: &Path<N>,
        allowance: u64,
    ) -> Result<Path<N>, Finish> {
        let patience = allowance / 100 * self.recipe.focus_percent;
        let (mut least_rank, mut best) =
            self.search(way, guide, ranking, Start::Along(head_start), allowance - patience)?;
        let mut last_gain = self.effort.spent();
        while self.effort.spent() - last_gain < patience && !best.is_empty() {
            self.effort.spend(EFFORT_PER_FOCUS + best.len())?;
            let path = &best[focus::moves_back(best.len(), &mut self.random)..];
            let fixed = focus::fixed_boxes(
                &self.kit.courses[way as usize],
                path[0].0.boxes,
                &mut self.random,
            );
            let (rank, path) =
                self.search(way, guide, ranking, Start::After { path, fixed }, FOCUS_ALLOWANCE)?;
            if Ranking::outclasses(rank, least_rank) {
                last_gain = self.effort.spent();
            }
            if rank <= least_rank {
                (least_rank, best) = (rank, path);
            }
        }
        Ok(best)
    }

    /// Runs one search, and returns its best rank and path unless it settles the level.
    fn search(
        &mut self,
        way: Way,
        guide: &mut dyn Guide<N>,
        ranking: Ranking,
        start: Start<N>,
        allowance: u64,
    ) -> Result<(u64, Path<N>), Finish> {
        let (forward, effort) = (&self.kit.courses[Way::Push as usize], self.effort);
        let manner = Manner { ranking, doubts: self.recipe.doubts, seed: self.random.random() };
        let mut fess = Fess::new(self.kit.tools(way, effort), guide, manner);
        match fess.run(start, allowance)? {
            End::Solved(route) => match route.pushes(forward, effort)? {
                Some(pushes) => Err(Finish::Solved(pushes)),
                None => Ok(fess.best()),
            },
            End::Unsolvable => Err(Finish::Unsolvable),
            End::Undecided => Ok(fess.best()),
        }
    }
}
