//! Raises a bound with the prover alone, and writes it down as it goes.

use std::pin::pin;

use grid_core::{Budget, Words};

use super::text::{Certificate, Claim, ProofWriter};
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::board::{Board, BySearchDirection, Problem, WithBoard};
use crate::level::{Level, Solution};
use crate::search::reduced_cost::{CompleteProver, Extent, Prices, Subproblems, crowded_boxes};
use crate::table::SharedTables;
use crate::work::{Held, Work};

/// The stop condition is asked after this much work.
const UNITS_PER_SLICE: u64 = 4_096;
/// The work of a task of length one, in the first round and at most.
const FIRST_UNITS: u64 = 60_000;
const MOST_UNITS: u64 = 8_000_000;
/// The tasks of a prover that alone holds the highest bound are so many times as long.
const LEAD: u64 = 6;
/// A bound that is not the last is written down once the work since the last is so many times what
/// that took to write.
const WORK_PER_WRITING: u64 = 4;

#[derive(Clone, Copy)]
enum Task {
    Deepen(SearchDirection, Extent),
    /// Looks for a decomposition with a higher bound.
    Tune,
    /// Deepens the whole level.
    Complete(SearchDirection),
    /// Looks for boxes that can never win, if no solution is known.
    SeekDeadlock(SearchDirection),
}

/// The tasks of a round, each with its length.
const TASKS: [(Task, u64); 12] = [
    (Task::Deepen(Forward, Extent::Main), 6),
    (Task::Deepen(Backward, Extent::Main), 2),
    (Task::Complete(Forward), 1),
    (Task::SeekDeadlock(Forward), 2),
    (Task::Complete(Backward), 1),
    (Task::SeekDeadlock(Backward), 2),
    (Task::Deepen(Forward, Extent::Deep), 2),
    (Task::Deepen(Backward, Extent::Deep), 1),
    (Task::Deepen(Backward, Extent::Far), 1),
    (Task::Tune, 6),
    (Task::Deepen(Forward, Extent::Tuned), 2),
    (Task::Deepen(Backward, Extent::Tuned), 2),
];

/// What is to be certified, and within what.
pub(super) struct Proving<'a> {
    pub level: &'a Level,
    pub solution: Option<&'a Solution>,
    pub budget: Budget<'a>,
}

/// The last certificate that was written whole, with its entry in the account of memory.
type Written = Option<(Certificate, Held)>;

impl WithBoard for Proving<'_> {
    type Output = Option<Certificate>;

    fn call<W: Words>(self, board: Board<W>) -> Option<Certificate> {
        let (tables, work) = (SharedTables::new(Problem::forward(board)), Work::unlimited());
        // The rest is for lists that have room to spare, and memory that the allocator keeps.
        work.memory().set_limit(self.budget.memory() / 3 * 2);
        let mut written = None;
        {
            let mut proving = pin!(self.run(&tables, &work, &mut written));
            while self.budget.check(work.nodes(), 0).is_ok() && !work.memory().is_exceeded() {
                work.start_turn(UNITS_PER_SLICE);
                let nodes = self.budget.nodes() - work.nodes();
                if work.resume(proving.as_mut(), UNITS_PER_SLICE, nodes).is_ready() {
                    break;
                }
            }
        }
        written.map(|(certificate, _)| certificate)
    }
}

impl Proving<'_> {
    async fn run<W: Words>(&self, tables: &SharedTables<W>, work: &Work, written: &mut Written) {
        let (board, pushes) = (tables.board(), self.solution.map(|it| it.metrics().pushes));
        if board.layout.starts == board.layout.goals {
            *written = Some(self.writer(Some(0), board, work).finish());
            return;
        }
        let Some(mut provers) = Provers::new(tables, work, pushes).await else {
            let crowd = crowded_boxes(tables, work).await.expect("the boxes have no assignment");
            let mut writer = self.writer(None, board, work);
            writer.crowd(&crowd);
            *written = Some(writer.finish());
            return;
        };
        let (mut last_bound, mut next_writing) = (None, 0);
        for (task, units) in schedule(board.pace()) {
            let (bound, is_done) = (provers.bound(), provers.is_done());
            if last_bound != Some(bound) && (is_done || work.units() >= next_writing) {
                let first_unit = work.units();
                let mut writer = self.writer(bound, board, work);
                provers.write(&mut writer).await;
                (*written, last_bound) = (Some(writer.finish()), Some(bound));
                next_writing = work.units() + WORK_PER_WRITING * (work.units() - first_unit);
            }
            if is_done {
                return;
            }
            work.count(1, board.layout.floor().len() as u64);
            work.checkpoint().await;
            provers.work_on(task, units).await;
        }
    }

    /// For a proof of `bound`, or with `None` that there is no solution.
    fn writer<'w, W>(
        &self,
        bound: Option<u32>,
        board: &'w Board<W>,
        work: &'w Work,
    ) -> ProofWriter<'w> {
        let pushes = self.solution.map(|solution| solution.metrics().pushes);
        assert!(
            pushes.is_none_or(|pushes| bound.is_some_and(|bound| bound <= pushes)),
            "a lower bound is above a known solution, which is a fault in the solver: {bound:?} \
             against {pushes:?}, in this level:\n{}",
            self.level
        );
        let claim = match bound {
            None => Claim::Unsolvable,
            Some(bound) if Some(bound) == pushes => Claim::Optimal(bound),
            Some(bound) => Claim::AtLeast(bound),
        };
        ProofWriter::new(Certificate::bare(self.level, claim, self.solution), &board.layout, work)
    }
}

/// Rounds of growing length, as tasks with their work.
fn schedule(pace: u64) -> impl Iterator<Item = (Task, u64)> {
    (0..).flat_map(move |round| {
        let units = MOST_UNITS.min(FIRST_UNITS * (2 + round) / 2) * pace;
        TASKS.map(|(task, length)| (task, length * units))
    })
}

/// Every prover of one level.
struct Provers<'a, W: Words> {
    tables: &'a SharedTables<W>,
    work: &'a Work,
    /// Those of the complete provers.
    prices: Prices<'a, W>,
    complete: BySearchDirection<CompleteProver<'a, W>>,
    subproblems: Subproblems<'a, W>,
    /// The fewest pushes of a solution that is known.
    pushes: Option<u32>,
    seed: u64,
}

impl<'a, W: Words> Provers<'a, W> {
    /// `None` if the boxes cannot be assigned.
    async fn new(tables: &'a SharedTables<W>, work: &'a Work, pushes: Option<u32>) -> Option<Self> {
        let prices = Prices::new(tables, work).await?.with_hints();
        let forward = CompleteProver::new(&prices, Forward).await;
        let complete = BySearchDirection([forward, CompleteProver::new(&prices, Backward).await]);
        let subproblems = Subproblems::new(Prices::new(tables, work).await?.with_hints()).await;
        Some(Self { tables, work, prices, complete, subproblems, pushes, seed: 0 })
    }

    /// No solution has fewer pushes. `None` if there is no solution.
    fn bound(&self) -> Option<u32> {
        let mut complete = self.complete.0.iter();
        complete.try_fold(self.subproblems.bound()?, |most, it| Some(it.bound()?.max(most)))
    }

    fn is_done(&self) -> bool {
        self.bound().is_none_or(|bound| bound >= self.enough())
    }

    fn enough(&self) -> u32 {
        self.pushes.unwrap_or(u32::MAX)
    }

    async fn work_on(&mut self, task: Task, units: u64) {
        let (work, enough) = (self.work, self.enough());
        let until = work.units() + units;
        match task {
            Task::Deepen(search, extent) => {
                self.subproblems.deepen(search, extent, enough, until).await;
            }
            Task::Tune => {
                self.seed += 1;
                while work.units() < until
                    && !self.is_done()
                    && self.subproblems.tune(enough, self.seed).await
                {}
            }
            Task::Complete(search) => {
                let leads = self.complete[search].bound() >= self.bound();
                let until = if leads { work.units() + LEAD * units } else { until };
                while work.units() < until && !self.is_done() {
                    if let Some(solution) = self.complete[search].run(until).await {
                        self.pushes = Some(solution.len() as u32);
                    }
                }
            }
            Task::SeekDeadlock(search) if self.pushes.is_none() => {
                self.complete[search].seek_deadlock(units).await;
            }
            Task::SeekDeadlock(_) => {}
        }
    }

    /// Writes the proof of the highest bound.
    async fn write(&self, writer: &mut ProofWriter<'_>) {
        let bound = self.bound();
        let complete = self.complete.0.iter().find(|complete| complete.bound() == bound);
        let derivation = match complete.filter(|_| self.subproblems.bound() != bound) {
            Some(complete) => complete.derivation(&self.prices).await,
            None => self.subproblems.derivation().await,
        };
        writer.derivation(&derivation, &self.tables.board().sides).await;
    }
}
