//! The searches that [`solve`](super::solve) joins, and the share of the time that each gets.

use grid_core::Limit;

use crate::Objective;
use crate::analysis::{Board, Way};
use crate::improve::Shortener;
use crate::search::exact::{AStar, Rules, toll};
use crate::search::{Cost, Lane, Meter, Record, Turn};

/// The work of a turn of A*. The first is enough for most small levels.
const EXACT_TURN: u64 = 8_000;

/// Every lane for `objective`, in the order of their first turns.
pub(super) fn all<'a>(
    board: &'a Board<'a>,
    objective: Objective,
    quick: Vec<Box<dyn Lane + 'a>>,
) -> Vec<Box<dyn Lane + 'a>> {
    if objective == Objective::Any {
        return quick;
    }
    let exact = |way| Box::new(Exact { board, way, search: None }) as Box<dyn Lane>;
    let mut lanes = vec![exact(Way::Push), exact(Way::Pull)];
    lanes.extend(toll::lane(board));
    lanes.extend(quick);
    lanes.push(Box::new(Shortening { work: None, cost: Cost::ENDLESS }));
    lanes
}

/// A* in one direction.
struct Exact<'a> {
    board: &'a Board<'a>,
    way: Way,
    search: Option<AStar<'a>>,
}

impl Lane for Exact<'_> {
    /// A search that has fallen behind another's bound is unlikely to be the one that ends.
    fn share(&self, record: &Record) -> u32 {
        if self.search.as_ref().is_none_or(|search| search.bound().first >= record.bound().first) {
            4
        } else {
            1
        }
    }

    fn advance(&mut self, record: &Record, meter: &mut Meter) -> Result<Turn, Limit> {
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(AStar::new(
                self.board,
                None,
                self.way,
                (record.objective, Rules::ALL),
                meter,
            )?),
        };
        let ended = meter.attempt(EXACT_TURN, |meter| search.run(record.ceiling(), meter));
        if let Ok(Some(Some((_, pushes)))) = &ended {
            record.offer(pushes.clone());
        }
        record.prove(search.bound());
        ended.map(|_| Turn::More)
    }

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, AStar::bytes)
    }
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
