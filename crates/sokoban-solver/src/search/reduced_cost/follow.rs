//! Looks for a real solution that is as cheap as the bound, by following a [`PackingPlan`].
//!
//! The plan fixes one half of the solution, and the other half's [`Prover`] tells which moves of
//! the remaining, *loose* boxes waste nothing. The search dives while its estimate holds, and then
//! starts again from the best state of the next stage, so that no stage takes all the time.
//! It proves nothing: a plan may have no solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use grid_core::{Cell, CellSet, Words};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::arrival_macro::ArrivalMacro;
use super::deepening::Deepening;
use super::packing_plan::{PackingPlan, PhaseId};
use super::prices::{INFINITE, PricedMove, Prices, ReducedCost};
use super::prover::{Prover, Unproven};
use super::win::{moves_among, replay};
use crate::board::{BoxMove, Push, State, WALL, put_last};
use crate::deadlock::Deadlocks;
use crate::heuristic::Assignment;
use crate::work::{Held, UNITS_PER_NODE};

/// The work that the prover gets for one state.
const PROVER_UNITS: u64 = 24_000;
/// A state here takes about as long as this many of A*.
const NODES_PER_STATE: u64 = 12;
/// A dive ends after this many states whose estimates rise.
const PATIENCE: u32 = 4;

struct Node<W: Words> {
    /// The loose boxes, and the player's own cell.
    loose: State<W>,
    phase: PhaseId,
    parent: Option<usize>,
    moves: Vec<BoxMove>,
    pushes: u32,
    /// The length of a solution through here if the loose boxes pay no more than each would alone.
    unhindered: u32,
    /// The place in `wins` of a win of its loose boxes, or else of its nearest ancestor's.
    win: Range<usize>,
}

/// The least estimate first, then the least reduced cost still to pay, then the newest node.
type Rank = (Reverse<(u32, ReducedCost)>, usize);

/// One search along one plan.
pub(crate) struct Follower<'f, 'a, W: Words> {
    prices: &'f Prices<'a, W>,
    prover: &'f mut Prover<'a, W>,
    deadlocks: &'f Deadlocks<W>,
    plan: PackingPlan<'f, W>,
    random: Xoshiro256PlusPlus,
    /// Whether arrivals are tried at random, and not in their turn.
    is_in_any_order: bool,
    /// Only solutions with fewer pushes are wanted.
    upper_bound: u32,
    nodes: Vec<Node<W>>,
    /// By stage, which is the number of the plan's steps met.
    open: Vec<BinaryHeap<Rank>>,
    next_stage: usize,
    seen: FxHashMap<(State<W>, PhaseId), u32>,
    /// The moves of many wins, end to end. They begin with the first states' cheapest, if known.
    wins: Vec<PricedMove>,
    held: Held,
}

impl<'f, 'a, W: Words> Follower<'f, 'a, W> {
    /// It looks for solutions whose pushes lie in `wanted`.
    pub async fn new(
        prices: &'f Prices<'a, W>,
        deepening: &'f mut Deepening<'a, W>,
        deadlocks: &'f Deadlocks<W>,
        plan: PackingPlan<'f, W>,
        wanted: Range<u32>,
        seed: u64,
    ) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let wins = deepening.win().map_or(Vec::new(), |win| moves_among(&win.steps));
        let prover = &mut deepening.prover;
        let roots = prices.roots(prover.relaxation.search);
        let mut follower = Self {
            prices,
            prover,
            deadlocks,
            is_in_any_order: random.random(),
            random,
            upper_bound: wanted.end.min(INFINITE),
            nodes: Vec::new(),
            open: vec![BinaryHeap::new(); plan.len() + 1],
            next_stage: 0,
            seen: FxHashMap::default(),
            wins,
            held: prices.work.hold(),
            plan,
        };
        if let Some(phase) = follower.plan.begin().await {
            roots
                .into_iter()
                .for_each(|root| follower.add(None, root, phase, Vec::new(), wanted.start));
        }
        follower
    }

    /// Goes on to a shorter solution than its last, until no state is left or the work reaches `until`.
    pub async fn run(&mut self, until: u64) -> Option<Vec<Push>> {
        while self.prices.work.units() < until {
            let mut stages = (self.next_stage..self.open.len()).chain(0..self.next_stage);
            let stage = stages.find(|&stage| !self.open[stage].is_empty())?;
            self.next_stage = stage + 1;
            if let Some(id) = self.dive(stage, until).await {
                self.upper_bound = self.nodes[id].pushes;
                return Some(self.pushes_to(id));
            }
        }
        None
    }

    async fn dive(&mut self, mut stage: usize, until: u64) -> Option<usize> {
        let (Prices { board, work, .. }, mut patience) = (self.prices, PATIENCE);
        while patience > 0 && work.units() < until {
            let (Reverse((promised, _)), id) = self.open[stage].pop()?;
            if promised >= self.upper_bound {
                self.open[stage].clear();
                break;
            } else if stage == self.plan.len() {
                return Some(id);
            }
            work.count(NODES_PER_STATE, UNITS_PER_NODE * board.pace());
            // A node has a few moves, and a place in `open` and in `seen`.
            self.held.set(
                self.nodes.len() * (3 * size_of::<Node<W>>() + 2 * board.heap_bytes())
                    + size_of_val(&self.wins[..])
                    + self.plan.bytes(),
            );
            work.checkpoint().await;
            let Node { loose, phase, pushes, .. } = &self.nodes[id];
            let boxes = &loose.boxes | &self.plan.phase(*phase).boxes;
            let region = board.region(loose.player, &boxes);
            let (key, pushes) = ((State::new(loose.boxes.clone(), &region), *phase), *pushes);
            if self.seen.get(&key).is_some_and(|&fewest| fewest <= pushes) {
                continue;
            }
            let (estimate, reduced_cost, advice) = self.assess(id, promised).await;
            if estimate > promised {
                self.open[stage].push((Reverse((estimate, reduced_cost)), id));
                patience -= 1;
                continue;
            }
            self.seen.insert(key, pushes);
            let first_child = self.nodes.len();
            self.move_loose_boxes(id, &boxes, &region, advice, promised);
            self.meet_plan_steps(id, &boxes, &region, promised).await;
            let keeps_estimate = |open: &BinaryHeap<Rank>| {
                open.peek().is_some_and(|&(Reverse((estimate, _)), id)| {
                    estimate <= promised && id >= first_child
                })
            };
            if keeps_estimate(&self.open[stage + 1]) {
                (stage, patience) = (stage + 1, PATIENCE);
            } else if advice.is_none() || !keeps_estimate(&self.open[stage]) {
                patience -= 1;
            }
        }
        None
    }

    /// A better estimate, the reduced cost in it, and the move that the prover would make first.
    async fn assess(&mut self, id: usize, promised: u32) -> (u32, ReducedCost, Option<PricedMove>) {
        let (Node { loose, phase, pushes, unhindered, .. }, Prices { board, work, .. }) =
            (&self.nodes[id], self.prices);
        let phase = self.plan.phase(*phase);
        let mut assignment = Assignment::new(vec![0; phase.targets.len()], board.sides.clone());
        assignment.place(loose.boxes.view(), loose.player);
        let Some(matched) = assignment.complete(&phase.distances, work).await else {
            return (u32::MAX, INFINITE, None);
        };
        let least = pushes + phase.moves_left + matched;
        let (unhindered, known) = (*unhindered, self.prover.known(&loose.boxes, loose.player));
        let (reduced_cost, advice) = match least.max(unhindered + 2 * known) <= promised {
            true => self.seek_win(id, known, (promised - unhindered) / 2).await,
            false => (known, None),
        };
        (least.max(unhindered + 2 * reduced_cost), reduced_cost, advice)
    }

    /// What the loose boxes are proven to pay, from `known` up to just over `allowed`, and the first
    /// move of a win. The parent's win often still holds, which saves a search.
    async fn seek_win(
        &mut self,
        id: usize,
        mut known: ReducedCost,
        allowed: ReducedCost,
    ) -> (ReducedCost, Option<PricedMove>) {
        let (Node { loose, win, .. }, Prices { board, work, .. }) =
            (&mut self.nodes[id], self.prices);
        let mut moves = replay(&self.prover.relaxation, loose, &self.wins[win.clone()]).await;
        let paid = moves
            .as_ref()
            .map_or(INFINITE, |moves| moves.iter().map(|step| step.reduced_cost).sum());
        let until = work.units() + PROVER_UNITS * board.pace();
        while paid > allowed && known <= allowed {
            match self.prover.exceed(loose, known, until).await {
                Ok(sum) => known = sum.reduced_cost.min(INFINITE),
                Err(Unproven::Won(steps)) => {
                    moves = Some(moves_among(&steps));
                    break;
                }
                Err(Unproven::OutOfWork) => break,
            }
        }
        let Some(moves) = moves else { return (known, None) };
        *win = self.wins.len()..self.wins.len() + moves.len();
        self.wins.extend(&moves);
        (known, moves.first().copied())
    }

    fn move_loose_boxes(
        &mut self,
        id: usize,
        boxes: &CellSet<W>,
        region: &CellSet<W>,
        advice: Option<PricedMove>,
        promised: u32,
    ) {
        let Node { loose, phase, moves, .. } = &self.nodes[id];
        let (loose, phase, last) = (loose.boxes.clone(), *phase, moves.last().map(|step| step.to));
        let (problem, mut legal) =
            (&self.prices.tables.problems[self.prover.relaxation.search], Vec::new());
        problem.list_moves(&loose, region, &(&problem.board.floor - boxes), &mut legal);
        legal.retain(|&step| {
            self.prices.moves[problem.search].find(step).is_some()
                && !self.deadlocks.rejects_move(&boxes.without(step.from), step.to, step.after)
        });
        legal.shuffle(&mut self.random);
        put_last(&mut legal, last.unwrap_or(WALL));
        if let Some(place) =
            legal.iter().position(|&step| advice.is_some_and(|advice| advice.step == step))
        {
            legal[place..].rotate_left(1);
        }
        for step in legal {
            let next = State { boxes: loose.moved(step.from, step.to), player: step.after };
            self.add(Some(id), next, phase, vec![step], promised);
        }
    }

    async fn meet_plan_steps(
        &mut self,
        id: usize,
        boxes: &CellSet<W>,
        region: &CellSet<W>,
        promised: u32,
    ) {
        let (State { boxes: loose, player }, now) =
            (self.nodes[id].loose.clone(), self.nodes[id].phase);
        let mut movable: Vec<Cell> = (self.prices.board.beside(region) & &loose
            | &loose & self.arrival_cells(now))
        .iter()
        .collect();
        movable.shuffle(&mut self.random);
        let mut columns: Vec<usize> = (0..loose.len()).rev().collect();
        if self.is_in_any_order {
            columns.shuffle(&mut self.random);
        }
        let search = self.prover.relaxation.search;
        for column in columns {
            let Some(phase) =
                self.plan.after_arrival(now, self.plan.phase(now).targets[column]).await
            else {
                continue;
            };
            for &from in &movable {
                let [before, after] = [now, phase].map(|id| self.plan.phase(id));
                let arrival = ArrivalMacro::new(self.prices, search, before, after, column);
                if let Some(moves) = arrival.run(boxes, from, player, region) {
                    let player = moves.last().map_or(player, |step| step.after);
                    let next = State { boxes: loose.without(from), player };
                    self.add(Some(id), next, phase, moves, promised);
                }
                self.prices.work.spend(self.prices.board.pace() - 1);
                self.prices.work.checkpoint().await;
            }
        }
        if let Some((step, phase)) = self.plan.next_move(now).await
            && region.contains(step.stand)
            && !boxes.contains(step.needs)
        {
            let next = State { boxes: loose, player: step.after };
            self.add(Some(id), next, phase, vec![step], promised);
        }
    }

    fn arrival_cells(&self, phase: PhaseId) -> CellSet<W> {
        self.prices.board.set(self.plan.phase(phase).targets.iter().copied())
    }

    fn add(
        &mut self,
        parent: Option<usize>,
        loose: State<W>,
        phase: PhaseId,
        moves: Vec<BoxMove>,
        promised: u32,
    ) {
        let (relaxation, rest) = (&self.prover.relaxation, self.plan.phase(phase));
        let pushes = parent.map_or(0, |parent| self.nodes[parent].pushes) + moves.len() as u32;
        let travel = self.prices.dual_price(relaxation.search, &loose.boxes, loose.player)
            + 2 * i64::from(relaxation.lone_cost(&loose.boxes, loose.player))
            + rest.value;
        let unhindered = pushes + rest.moves_left + travel.clamp(0, INFINITE.into()) as u32;
        let reduced_cost = self.prover.known(&loose.boxes, loose.player);
        let estimate = promised.max(unhindered + 2 * reduced_cost);
        self.prices.work.spend(self.prices.board.pace() - 1);
        if estimate < self.upper_bound {
            self.open[self.plan.progress(phase)]
                .push((Reverse((estimate, reduced_cost)), self.nodes.len()));
            let win = parent.map_or(0..self.wins.len(), |parent| self.nodes[parent].win.clone());
            self.nodes.push(Node { loose, phase, parent, moves, pushes, unhindered, win });
        }
    }

    fn pushes_to(&self, id: usize) -> Vec<Push> {
        let line: Vec<usize> =
            std::iter::successors(Some(id), |&id| self.nodes[id].parent).collect();
        let moves: Vec<BoxMove> =
            line.iter().rev().flat_map(|&id| &self.nodes[id].moves).copied().collect();
        self.prover.relaxation.search.pushes(&moves)
    }
}
