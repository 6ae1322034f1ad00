//! The searches that [`solve`](super::solve) joins, and the share of the time that each gets.

use grid_core::Limit;

use crate::Objective;
use crate::analysis::{Board, Floor};
use crate::improve::Shortener;
use crate::search::exact::{self, toll};
use crate::search::{Cost, Lane, Meter, Record, Turn};

/// Every lane for `objective`, in the order of their first turns.
pub(super) fn all<'a>(
    board: &'a Board<'a>,
    objective: Objective,
    quick: Vec<Box<dyn Lane + 'a>>,
) -> Vec<Box<dyn Lane + 'a>> {
    // On a wide open board, listing all macro moves takes longer than A* does to go straight there.
    if objective == Objective::Any && Floor::<8>::fits(board) {
        return quick;
    }
    let mut lanes = exact::lanes(board, objective);
    lanes.extend(toll::lane(board));
    lanes.extend(quick);
    if objective != Objective::Any {
        lanes.push(Box::new(Shortening { work: None, cost: Cost::ENDLESS }));
    }
    lanes
}

/// Shortens the best solution, whoever found it.
struct Shortening {
    work: Option<Shortener>,
    /// Of the solution in `work`.
    cost: Cost,
}

impl Lane for Shortening {
    fn share(&self, record: &Record) -> u32 {
        let has_work = record.ceiling() < self.cost
            || self.work.as_ref().is_some_and(|work| !work.is_finished());
        if has_work { 8 } else { 0 }
    }

    fn advance(&mut self, record: &Record, meter: &mut Meter) -> Result<Turn, Limit> {
        if let Some((cost, pushes)) = record.best_below(self.cost) {
            (self.work, self.cost) = (Some(Shortener::new(pushes)), cost);
        }
        if let Some(work) = self.work.as_mut().filter(|work| !work.is_finished())
            && work.step(record.board, record.objective, meter)?
        {
            self.cost = record.offer(work.pushes().to_vec());
        }
        Ok(Turn::More)
    }

    fn bytes(&self) -> usize {
        0
    }
}
