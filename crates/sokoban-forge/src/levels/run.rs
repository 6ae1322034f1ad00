//! Makes a set: attempts run on the threads, and their levels are chosen in the order of attempts.

use std::ops::ControlFlow;

use grid_core::{Budget, Limit, jobs};

use super::forged::{Candidates, Ending, Forged, Origin};
use super::quotas::Quotas;
use super::recipe::Recipe;
use super::set::Set;
use super::sorter::Sorter;
use super::spec::Spec;
use super::style::Style;
use super::{shaped, tight};

impl Recipe {
    /// Gives levels to `take`, on the caller's thread, until it breaks or no more can be made. No two
    /// are alike under rotation or mirroring. Only a hash of each is kept, but a curve holds a third
    /// of its levels back and a sorted set all, and gives them when the run ends, however it does.
    ///
    /// The budget's nodes count the levels attempted.
    pub fn forge(&self, budget: Budget, mut take: impl FnMut(Forged) -> ControlFlow<()>) -> Ending {
        let mut sorter = Sorter::new(self.order, self.count);
        if sorter.is_complete() {
            return Ending::Enough;
        }
        let mut is_wanted = true;
        let ending = self.run(budget, &mut |forged| {
            is_wanted = sorter.admit(forged).is_none_or(|due| take(due).is_continue());
            if is_wanted && !sorter.is_complete() {
                ControlFlow::Continue(sorter.bytes())
            } else {
                ControlFlow::Break(())
            }
        });
        if is_wanted && sorter.rest().try_for_each(take).is_break() {
            Ending::Enough
        } else {
            ending
        }
    }

    /// `take` goes on with the bytes that it holds.
    fn run(
        &self,
        budget: Budget,
        take: &mut dyn FnMut(Forged) -> ControlFlow<(), usize>,
    ) -> Ending {
        let needed = self.bytes_per_thread();
        if let Err(limit) = budget.check(0, needed) {
            return Ending::OutOfBudget(limit);
        }
        // Half of the memory is left for the hashes and the levels held back.
        let threads = budget.threads().min(budget.memory() / 2 / needed).max(1);
        let quotas = Quotas::new(self);
        let job = |number, unwanted: &(dyn Fn() -> bool + Sync)| {
            if quotas.is_closed(number) {
                return Ok(Candidates::default());
            }
            let stop = || unwanted() || budget.is_stopped();
            self.attempt(number, Budget::new().with_stop(&stop))
        };
        let stop = || budget.is_stopped();
        let unlimited = Budget::new().with_stop(&stop);
        let (mut set, mut held, mut attempts) = (Set::new(self), 0, 0);
        let mut admit = |candidates: Result<Candidates, Limit>| {
            if !quotas.is_closed(attempts) {
                let chosen = set.choose(candidates?, unlimited)?;
                let is_missed = chosen.is_none();
                if let Some(mut forged) = chosen.filter(|it| self.wants(it)) {
                    self.analyze(&mut forged, unlimited)?;
                    let room = self.room_of(attempts).map(|index| index + 1);
                    let settings = self.settings.clone();
                    forged.origin = Origin { settings, attempt: attempts, room };
                    held = take(forged).continue_value().ok_or(Ending::Enough)?;
                    quotas.note(attempts, true)?;
                } else if is_missed {
                    quotas.note(attempts, false)?;
                }
            }
            attempts += 1;
            Ok(budget.check(attempts, threads * needed + set.bytes() + held)?)
        };
        jobs::in_order(threads, job, |candidates| match admit(candidates) {
            Ok(()) => ControlFlow::Continue(()),
            Err(ending) => ControlFlow::Break(ending),
        })
    }

    /// The best candidate is most often the one chosen, so what that needs is done here already.
    fn attempt(&self, number: u64, budget: Budget) -> Result<Candidates, Limit> {
        let mut candidates = match self.stored.get(&number) {
            Some(stored) => {
                Candidates { levels: vec![stored.clone()], is_stored: true, most_pushes: 0 }
            }
            None => make(&Spec::new(self, number), budget)?,
        };
        while let Some(best) = candidates.levels.last_mut() {
            best.find_par(budget)?;
            if self.moves.contains(&best.solution.metrics().moves) {
                if self.analyzed && self.wants(best) {
                    self.analyze(best, budget)?;
                }
                break;
            }
            candidates.levels.pop();
        }
        Ok(candidates)
    }

    /// This is asked only of a level that has been chosen, so that all splits are chosen alike.
    fn wants(&self, forged: &Forged) -> bool {
        let is_wanted = |id| {
            self.split.is_none_or(|split| split == super::Split::of(id))
                && !self.excluded.contains(&id.to_string())
        };
        self.split.is_none() && self.excluded.is_empty() || is_wanted(forged.level.id())
    }

    fn analyze(&self, forged: &mut Forged, budget: Budget) -> Result<(), Limit> {
        if self.analyzed && forged.analyzed.is_none() {
            let difficulty = sokoban_solver::difficulty(&forged.level, budget);
            forged.analyzed = Some(difficulty.ok_or(Limit::Stopped)?);
        }
        Ok(())
    }

    fn bytes_per_thread(&self) -> usize {
        let in_rooms = self.rooms.iter().map(|room| *room.boxes(self.boxes.as_ref()).end());
        let boxes = in_rooms.max().unwrap_or(*self.box_range().end());
        let largest = Spec { boxes, ..Spec::new(self, 0) };
        match self.style {
            Style::Tight if self.rooms.is_empty() => tight::bytes_needed(&largest),
            _ => shaped::bytes_needed(&largest),
        }
    }
}

/// Early on a curve, a short level if there is one of that size, and otherwise any.
fn make(spec: &Spec, budget: Budget) -> Result<Candidates, Limit> {
    let in_style = |spec: &Spec| match spec.style {
        Style::Tight if spec.room.is_none() => {
            tight::make(spec, &|| budget.is_stopped()).ok_or(Limit::Stopped)
        }
        _ => shaped::make(spec, budget),
    };
    match spec.shortened().as_ref().map(in_style).transpose()? {
        Some(short) if !short.levels.is_empty() => Ok(short),
        _ => in_style(spec),
    }
}
