//! Lists the macro moves of a node, best first, each with its weight.
//!
//! An *advisor* wants one thing, and names the best move that gives it. That move weighs less.

use grid_core::{Cell, CellSet, Words};

use super::feature_space::FeatureCell;
use super::tables::SearchTables;
use super::weights::{UNADVISED, Weights};
use crate::board::{Landing, MacroMove, SideSet};
use crate::cpu::accelerated;
use crate::heuristic::guide::{Candidate, Guide};
use crate::heuristic::{Counter, Features, Novelty, Ranking, Windows};
use crate::parameters::{Parameters, named};

/// Random low bits of a move's rank, which break ties.
const NOISE_BITS: u32 = 6;
const UNITS_PER_BOX: u64 = 4;
const ADVISORS: usize = 8;
const NOVELTY_COUNTERS: usize = 1 << 16;
/// A box has too many long moves for each to be counted by itself.
const LONGEST_SHORT_MOVE: u16 = 2;
/// The weights by which a state is better than another, so that an old move counts as new in it.
const PROGRESS: Features = Features { remaining: 8, out_of_plan: 2, distance: 1, ..Features::ZERO };
/// Lifts any sum of weighted features above zero.
const OFFSET: i64 = 1 << 20;

/// A move that waits its turn. The order of the fields is the order of play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Listed {
    /// Its `weight`, and that of the features that it leads to.
    pub priority: u32,
    pub rank: u64,
    pub macro_move: MacroMove,
    pub vanishes: bool,
    pub is_advised: bool,
    pub weight: u16,
    /// The part of `weight` that is for having been played before.
    penalty: u8,
    counter: Counter,
}

impl Listed {
    fn add_weight(&mut self, weight: u8) {
        self.priority += u32::from(weight);
        self.weight += u16::from(weight);
    }
}

/// The state whose moves are wanted.
pub(super) struct Parent<'a, W> {
    pub boxes: &'a CellSet<W>,
    pub region: &'a CellSet<W>,
    pub features: Features,
    pub cell: &'a FeatureCell<W>,
    /// The boxes that may be moved, and the cells that they may use.
    pub movers: CellSet<W>,
    pub live: CellSet<W>,
    /// The boxes on which the last move may have a bearing.
    pub related: CellSet<W>,
}

/// The working space for listing moves.
pub(super) struct MoveLister<'t> {
    ranking: Ranking,
    pub weights: Weights,
    /// `None` if the weights take no account of novelty.
    windows: Option<&'t Windows>,
    novelty: Novelty,
    seed: u64,
    noise: u64,
    /// A bit for each that takes part.
    advisors: u8,
    candidates: Vec<Candidate>,
    advised: [Option<Listed>; ADVISORS],
    /// For each advisor, the [`order`] by weight that a move must be below to be its best.
    to_beat: [u128; ADVISORS],
    listed: Vec<Listed>,
    /// No move that is above this [`order`] by priority can be among the first.
    cut: u128,
}

impl<'t> MoveLister<'t> {
    pub fn new(
        ranking: Ranking,
        weights: Weights,
        windows: Option<&'t Windows>,
        seed: u64,
        parameters: &Parameters,
    ) -> Self {
        let advisors =
            parameters.list(named!("fess.advisors")).iter().fold(0, |all, it| all | 1 << it);
        let (candidates, advised, listed) = Default::default();
        let novelty = Novelty::new(windows.map_or(1, |_| NOVELTY_COUNTERS));
        Self {
            ranking,
            weights,
            windows,
            novelty,
            seed,
            noise: 0,
            advisors,
            candidates,
            advised,
            to_beat: [u128::MAX; ADVISORS],
            listed,
            cut: u128::MAX,
        }
    }

    pub fn bytes(&self) -> usize {
        self.novelty.bytes()
    }

    /// Counts a move as played, unless it has grown older since it was listed. Then it gains
    /// weight instead, and this is false.
    pub fn admit(&mut self, listed: &mut Listed) -> bool {
        let penalty = listed.penalty;
        self.penalise(listed);
        let is_admitted = listed.penalty == penalty;
        if is_admitted {
            self.novelty.count(listed.counter);
        }
        is_admitted
    }

    /// The first `most` moves of `parent`, which `guide` has entered.
    pub async fn list<W: Words>(
        &mut self,
        tables: &mut SearchTables<'_, W>,
        guide: &mut dyn Guide<W>,
        parent: &Parent<'_, W>,
        most: usize,
    ) -> &[Listed] {
        (self.noise, self.advised) = (parent.boxes.salted_hash(self.seed), [None; ADVISORS]);
        (self.to_beat, self.cut) = ([u128::MAX; ADVISORS], u128::MAX);
        self.listed.clear();
        tables.generator.place(parent.boxes.view());
        let free = &tables.problem.board.floor - parent.boxes;
        for from in tables.problem.movable_at_all(&parent.movers, parent.region, &free) {
            let start = accelerated(
                #[inline(always)]
                || self.generate(tables, parent, &free, from),
            );
            guide.rate(from, &mut self.candidates);
            let surroundings =
                self.windows.map(|windows| windows.surroundings(parent.boxes.view(), from));
            let unrelated = if parent.related.contains(from) { 0 } else { self.weights.unrelated };
            self.weigh(&parent.features, &start, surroundings, unrelated, most);
            if self.listed.len() >= if self.cut == u128::MAX { most } else { 2 * most } {
                keep_first(&mut self.listed, 0, most);
                self.cut = order(self.listed[most - 1].priority, self.listed[most - 1].rank);
            }
            tables.work.checkpoint().await;
        }
        for advised in self.advised.into_iter().flatten() {
            match self.listed.iter_mut().find(|listed| listed.macro_move == advised.macro_move) {
                Some(listed) => *listed = advised,
                None => self.listed.push(advised),
            }
        }
        keep_first(&mut self.listed, 0, most);
        &self.listed
    }

    /// Fills `candidates` with the moves of the box on `from`, and returns its staying put.
    #[inline(always)]
    fn generate<W: Words>(
        &mut self,
        SearchTables { problem, deadlocks, generator, hotspots, work, .. }: &mut SearchTables<W>,
        parent: &Parent<W>,
        free: &CellSet<W>,
        from: Cell,
    ) -> Landing {
        let (board, now) = (&problem.board, &parent.features);
        let (others, sides) =
            (parent.boxes.without(from), SideSet::of(&board.layout, from, parent.region));
        let mut open = parent.region.with(from);
        if sides != SideSet::of(&board.layout, from, free) {
            open = board.flood(open, &free.with(from));
        }
        let unexplored = (&open - &parent.cell.explored).without(from);
        let (open_len, unexplored_len) = (open.len() as i32, unexplored.len());
        let landings = generator.landings(problem.search, from, sides, parent.live.view());
        work.spend(landings.len() as u64 + UNITS_PER_BOX * board.pace());
        self.candidates.clear();
        for landing @ &Landing { to, player, steps, .. } in &landings[1..] {
            if deadlocks.rejects_move(&others, to, player) {
                continue;
            }
            let mut features = now.after(&landings[0], landing, hotspots);
            let mut explores = unexplored_len > usize::from(unexplored.contains(to));
            features.reach = open_len - 1;
            if landing.regions > 1 {
                // The player keeps only a part, which takes a flood to find. Most such moves are bad.
                features.reach = 0;
                if explores || features.connectivity <= now.connectivity {
                    let region = board.flood(board.single(player), &open.without(to));
                    (features.reach, explores) =
                        (region.len() as i32, region.intersects(&unexplored));
                    work.spend(board.pace() - 1);
                }
            }
            let (macro_move, is_novel) =
                (MacroMove { from, to, player }, !parent.cell.occupied.contains(to));
            self.candidates.push(Candidate {
                macro_move,
                steps,
                features,
                explores,
                is_novel,
                vanishes: false,
            });
        }
        landings[0]
    }

    /// Shows the candidates of one box to the advisors, and lists the first `most` of them.
    fn weigh(
        &mut self,
        now: &Features,
        start: &Landing,
        surroundings: Option<u64>,
        unrelated: u8,
        most: usize,
    ) {
        accelerated(
            #[inline(always)]
            || {
                let first = self.listed.len();
                for place in 0..self.candidates.len() {
                    let mut candidate = self.candidates[place];
                    if candidate.vanishes {
                        candidate.features = candidate.features.lifted(now, start);
                    }
                    let mut listed = self.ranked(&candidate);
                    if let Some(surroundings) = surroundings {
                        self.recall(&mut listed, &candidate, now, surroundings);
                    }
                    let approvals = approvals(now, &candidate) & self.advisors;
                    self.advise(
                        listed,
                        approvals * u8::from(candidate.features.remaining <= now.remaining),
                    );
                    if surroundings.is_some() {
                        self.penalise(&mut listed);
                    }
                    if order(listed.priority + u32::from(unrelated + UNADVISED), listed.rank)
                        <= self.cut
                    {
                        self.listed.push(listed);
                    }
                }
                keep_first(&mut self.listed, first, most);
                for (place, listed) in self.listed[first..].iter_mut().enumerate() {
                    listed.add_weight(unrelated + UNADVISED * (1 + (place + 1).ilog2() as u8));
                }
            },
        )
    }

    #[inline(always)]
    fn ranked(&mut self, &Candidate { macro_move, vanishes, features, .. }: &Candidate) -> Listed {
        self.noise = self.noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let rank = self.ranking.rank(&features) << NOISE_BITS | self.noise >> (64 - NOISE_BITS);
        let (priority, weight, penalty, counter, is_advised) = Default::default();
        Listed { priority, rank, macro_move, vanishes, is_advised, weight, penalty, counter }
    }

    /// Gives a move the weight of its features, and finds its counter.
    #[inline(always)]
    fn recall(
        &mut self,
        listed: &mut Listed,
        candidate: &Candidate,
        now: &Features,
        surroundings: u64,
    ) {
        let Candidate { macro_move: MacroMove { to, player, .. }, steps, features, .. } = candidate;
        let is_own_kind = *steps <= LONGEST_SHORT_MOVE || features.remaining < now.remaining;
        let kind = if is_own_kind { u64::from(to.0) << 16 | u64::from(player.0) } else { 0 };
        listed.priority = (OFFSET + features.weighed(&self.weights.features)).max(0) as u32;
        listed.counter = self.novelty.counter(surroundings, kind);
        self.novelty.meet(listed.counter, now.weighed(&PROGRESS) as i32);
    }

    /// Each advisor that approves of a move keeps it, if it is the best so far.
    #[inline(always)]
    fn advise(&mut self, mut listed: Listed, approvals: u8) {
        listed.is_advised = true;
        if self.windows.is_some() {
            self.penalise(&mut listed);
        }
        // Few moves are any advisor's best, so one branch for all is well foreseen.
        let (own, mut beaten) = (order(listed.weight.into(), listed.rank), 0);
        for advisor in 0..ADVISORS {
            beaten |= u8::from(own < self.to_beat[advisor]) << advisor;
        }
        for advisor in CellSet([u64::from(beaten & approvals)]) {
            (self.advised[advisor.index()], self.to_beat[advisor.index()]) = (Some(listed), own);
        }
    }

    /// Raises a move's penalty to what its count is now.
    #[inline(always)]
    fn penalise(&self, listed: &mut Listed) {
        let weight = self.weights.old[usize::from(listed.is_advised)];
        let rise =
            (self.novelty.penalty(listed.counter, weight) as u8).saturating_sub(listed.penalty);
        listed.penalty += rise;
        listed.add_weight(rise);
    }
}

/// One number that compares as the pair does.
#[inline(always)]
fn order(weight: u32, rank: u64) -> u128 {
    u128::from(weight) << 64 | u128::from(rank)
}

/// Sorts the moves from `start` on, and keeps `most` of them.
fn keep_first(listed: &mut Vec<Listed>, start: usize, most: usize) {
    if listed.len() - start > most {
        listed[start..].select_nth_unstable(most);
        listed.truncate(start + most);
    }
    listed[start..].sort_unstable();
}

/// A bit for each advisor that approves of a move.
#[inline(always)]
fn approvals(now: &Features, candidate: &Candidate) -> u8 {
    let next = &candidate.features;
    let keeps_room = next.connectivity <= now.connectivity;
    let approves: [bool; ADVISORS] = [
        next.remaining < now.remaining,
        next.connectivity < now.connectivity,
        (next.euler_number < now.euler_number) & keeps_room,
        next.out_of_plan < now.out_of_plan,
        (next.distance < now.distance) & keeps_room,
        (next.hotspots < now.hotspots) & keeps_room,
        candidate.explores,
        candidate.is_novel & keeps_room,
    ];
    (0..ADVISORS).map(|advisor| u8::from(approves[advisor]) << advisor).sum()
}
