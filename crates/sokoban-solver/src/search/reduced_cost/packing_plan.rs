//! A won [`Relaxation`] played in reverse, as a packing plan for the opposite search.
//!
//! Where a box vanished, the plan asks for any box to arrive. An arrival may come ahead of its
//! turn if the rest of the plan can still be played around it.

use grid_core::{Cell, CellSet, Words};
use rustc_hash::FxHashMap;

use super::prices::{PricedMove, Prices};
use super::relaxation::Relaxation;
use super::win::{Win, WinStep};
use crate::board::{BoxMove, State};
use crate::heuristic::{Distances, LoneBox};
use crate::work::UNITS_PER_NODE;

/// A phase takes about as long as this many nodes of A*.
const NODES_PER_PHASE: u64 = 12;

/// One thing that the plan asks for.
#[derive(Clone, Copy)]
enum PlanStep {
    /// `value` is the box's dual price there, with what it would pay alone. If `is_given`, the box
    /// vanished on this very cell; otherwise it had a free way out from here.
    Arrival { cell: Cell, value: i64, is_given: bool },
    /// This move of the win is to be undone.
    Undo(PricedMove),
}

/// How far the plan has been carried out.
pub(super) struct Phase<W> {
    /// The first step not yet met, and the later arrivals that are.
    next: usize,
    early: CellSet<W>,
    /// The boxes that the plan has taken over.
    pub boxes: CellSet<W>,
    /// Where the player has to be.
    pub region: CellSet<W>,
    /// The arrivals still to come, and how far they are, around the boxes that will move no more.
    pub targets: Vec<Cell>,
    pub distances: Distances,
    /// The sum of their values.
    pub value: i64,
    /// The plan's own moves still to come.
    pub moves_left: u32,
}

/// Names a [`Phase`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct PhaseId(usize);

/// The plan, and those of its phases that have been asked for.
pub(crate) struct PackingPlan<'a, W: Words> {
    relaxation: &'a Relaxation<'a, W>,
    start: State<W>,
    steps: Vec<PlanStep>,
    phases: Vec<Phase<W>>,
    /// `None` where the plan cannot go on.
    ids: FxHashMap<(usize, CellSet<W>), Option<PhaseId>>,
}

impl<'a, W: Words> PackingPlan<'a, W> {
    pub fn new(prices: &Prices<W>, relaxation: &'a Relaxation<'a, W>, win: Win<W>) -> Self {
        let arrival = |cell, player, is_given| {
            let only = prices.board.single(cell);
            let value = 2 * i64::from(relaxation.lone_cost(&only, player))
                + prices.dual_price(relaxation.search, &only, player);
            PlanStep::Arrival { cell, value, is_given }
        };
        let State { mut boxes, mut player } = win.start.clone();
        let mut steps: Vec<PlanStep> =
            (&boxes & &relaxation.exits).iter().map(|cell| arrival(cell, player, true)).collect();
        boxes -= &relaxation.exits;
        for &step in win.steps.iter().rev() {
            match step {
                WinStep::Clear(cell) => {
                    steps.push(arrival(cell, player, false));
                    boxes.remove(cell);
                }
                WinStep::Move(step) => {
                    (boxes, player) = (step.played(&boxes), step.after);
                    steps.push(PlanStep::Undo(step));
                    steps.extend(step.leaves.then(|| arrival(step.to, player, true)));
                }
            }
        }
        steps.extend(boxes.iter().map(|cell| arrival(cell, player, true)));
        steps.reverse();
        Self { relaxation, start: win.start, steps, phases: Vec::new(), ids: FxHashMap::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// Apart from the distance tables, which count themselves.
    pub(super) fn bytes(&self) -> usize {
        let board = self.relaxation.board;
        self.phases.len()
            * (size_of::<Phase<W>>() + 3 * board.heap_bytes() + board.sides.table_len())
            + self.ids.len() * (2 * size_of::<(usize, CellSet<W>, PhaseId)>() + board.heap_bytes())
    }

    pub(super) fn phase(&self, id: PhaseId) -> &Phase<W> {
        &self.phases[id.0]
    }

    /// How many steps are met.
    pub(super) fn progress(&self, id: PhaseId) -> usize {
        self.phase(id).next + self.phase(id).early.len()
    }

    pub(super) async fn begin(&mut self) -> Option<PhaseId> {
        self.find(0, self.relaxation.board.empty()).await
    }

    /// The phase once a box has come to `cell`, if the plan allows that now.
    pub(super) async fn after_arrival(&mut self, id: PhaseId, cell: Cell) -> Option<PhaseId> {
        let phase = self.phase(id);
        if phase.boxes.contains(cell) {
            None
        } else {
            self.find(phase.next, phase.early.with(cell)).await
        }
    }

    /// The move that the plan asks for next, if it asks for one, and the phase after.
    pub(super) async fn next_move(&mut self, id: PhaseId) -> Option<(BoxMove, PhaseId)> {
        let (phase, Relaxation { search, board, .. }) = (self.phase(id), self.relaxation);
        let &PlanStep::Undo(undone) = self.steps.get(phase.next)? else { return None };
        let step = search.reversed().undoing(&board.layout, undone.step);
        Some((step, self.find(phase.next + 1, phase.early.clone()).await?))
    }

    async fn find(&mut self, mut next: usize, mut early: CellSet<W>) -> Option<PhaseId> {
        while let Some(&PlanStep::Arrival { cell, .. }) = self.steps.get(next)
            && early.contains(cell)
        {
            early.remove(cell);
            next += 1;
        }
        let key = (next, early);
        if let Some(&known) = self.ids.get(&key) {
            return known;
        }
        let phase = self.build(next, key.1.clone()).await;
        let id = phase.is_some().then_some(PhaseId(self.phases.len()));
        self.phases.extend(phase);
        self.ids.insert(key, id);
        id
    }

    async fn build(&self, next: usize, early: CellSet<W>) -> Option<Phase<W>> {
        let Relaxation { search, board, work, .. } = *self.relaxation;
        let (mut ahead, mut unmet) = (early.clone(), self.steps[next..].to_vec());
        unmet.retain(|step| match *step {
            PlanStep::Arrival { cell, .. } if ahead.contains(cell) => {
                ahead.remove(cell);
                false
            }
            _ => true,
        });
        work.count(NODES_PER_PHASE, UNITS_PER_NODE * board.pace());
        let (boxes, region) = self.rehearse(&unmet).await?;
        let (mut targets, mut value, mut moves_left, mut settled) =
            (Vec::new(), 0, 0, boxes.clone());
        for step in unmet {
            match step {
                PlanStep::Arrival { cell, value: own, .. } => {
                    targets.push(cell);
                    value += own;
                }
                PlanStep::Undo(step) => {
                    settled.remove(step.to);
                    moves_left += 1;
                }
            }
        }
        let lone_box =
            LoneBox::avoiding(&board.layout, &board.sides, search.reversed(), settled.view());
        let distances = Distances::new(lone_box, &targets, None, work).await;
        Some(Phase { next, early, boxes, region, targets, distances, value, moves_left })
    }

    /// Plays the win again with only the `unmet` steps, to the boxes and region that it leaves.
    async fn rehearse(&self, unmet: &[PlanStep]) -> Option<(CellSet<W>, CellSet<W>)> {
        let board = self.relaxation.board;
        let (mut boxes, mut player) = (self.start.boxes.clone(), self.start.player);
        let (mut leaving, mut unmet) = (board.empty(), unmet.iter().rev());
        loop {
            let mut next_move = None;
            while next_move.is_none()
                && let Some(&step) = unmet.next()
            {
                match step {
                    PlanStep::Arrival { cell, is_given: true, .. } => boxes.remove(cell),
                    PlanStep::Arrival { cell, .. } => leaving.insert(cell),
                    PlanStep::Undo(step) => next_move = Some(step),
                }
            }
            let mut region = board.region(player, &boxes);
            self.relaxation.clear(&mut boxes, &mut region, &leaving, &mut Vec::new()).await;
            leaving &= &boxes;
            let Some(step) = next_move else {
                return leaving.is_empty().then_some((boxes, region));
            };
            if !region.contains(step.stand) || boxes.contains(step.needs) {
                return None;
            }
            (boxes, player) = (boxes.moved(step.from, step.to), step.after);
            self.relaxation.work.spend(board.pace() - 1);
        }
    }
}
