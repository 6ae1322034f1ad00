//! A search with no more insight than a careful beginner has: weighted A* on the boxes off target.
//!
//! The difficulty is defined by its count of states, and seeds of forged sets depend on that. So no
//! rule, weight or tie-break here may change, and it takes only the game's rules from other files.
//! It is complete, and may have fewer boxes than targets, so it also proves a few boxes dead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use grid_core::account::Meter;
use grid_core::{Cell, CellSet, Direction};

use crate::board::{Landing, Layout, MacroMove, MacroMoves, SearchDirection, SideSet, WALL, Walk};
use crate::table::Index;

/// A box off target counts as this many moves still to make.
const MOVES_PER_BOX: u32 = 4;
const NO_PARENT: u32 = u32::MAX;

pub(super) type Cells = CellSet<Box<[u64]>>;

/// How a [`PlainSearch`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It expanded so many states that are not on the way of its solution.
    Solved {
        wasted: u32,
    },
    Unsolvable,
    /// It has expanded all the states that it may. The best had so many boxes off target.
    GaveUp {
        boxes_left: u32,
    },
}

/// The tables of a level for one search direction, and the working space of its searches.
pub(super) struct PlainSearch {
    layout: Arc<Layout>,
    search: SearchDirection,
    targets: Cells,
    /// The cells from which a lone box reaches a target.
    live: Cells,
    generator: MacroMoves,
    walk: Walk,
    states: Vec<State>,
    index: Index,
    open: BinaryHeap<Reverse<Candidate>>,
    /// How many candidates there have been.
    listed: u64,
}

struct State {
    boxes: Cells,
    /// The first cell of the player's region.
    player: Cell,
    moves: u32,
    boxes_left: u32,
}

/// A move that is yet to be tried. The lowest score goes first, and among equals the oldest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    score: u32,
    serial: u64,
    parent: u32,
    step: MacroMove,
}

impl PlainSearch {
    pub fn new(layout: Arc<Layout>, search: SearchDirection) -> Self {
        let targets = origins(&layout, search.reversed());
        Self {
            search,
            live: lone_box_reach(&layout, search.reversed(), targets),
            targets: layout.set(targets.iter().copied()),
            generator: MacroMoves::new(layout.clone()),
            walk: Walk::new(&layout),
            states: Vec::new(),
            index: Index::new(),
            open: BinaryHeap::new(),
            listed: 0,
            layout,
        }
    }

    /// Takes `boxes` to any targets, with the others off the board. `None` if a limit comes.
    pub fn run(&mut self, boxes: &[Cell], most_states: usize, meter: &Meter) -> Option<Ending> {
        let roots = self.layout.set(boxes.iter().copied());
        self.list_roots(&roots, meter)?;
        while let Some(Reverse(Candidate { parent, step, .. })) = self.open.pop() {
            meter.allows(self.bytes()).then_some(())?;
            let (boxes, moves) = match self.states.get(parent as usize) {
                Some(parent) => (parent.boxes.moved(step.from, step.to), parent.moves + 1),
                None => (roots.clone(), 0),
            };
            if self.is_frozen_square(&boxes, step.to) {
                continue;
            }
            let region = self.region(&boxes, step.player);
            let boxes_left = (boxes.len() - boxes.common(&self.targets)) as u32;
            if boxes_left == 0 && (self.is_forward() || region.contains(self.layout.player)) {
                return Some(Ending::Solved { wasted: self.states.len() as u32 - moves });
            }
            let player = region.first().expect("the player stands somewhere");
            if !self.add(State { boxes, player, moves, boxes_left }) {
                continue;
            }
            meter.add(1);
            if self.states.len() >= most_states {
                let boxes_left = self.states.iter().map(|state| state.boxes_left).min()?;
                return Some(Ending::GaveUp { boxes_left });
            }
            self.list_moves(&region, meter)?;
        }
        Some(Ending::Unsolvable)
    }

    fn is_forward(&self) -> bool {
        self.search == SearchDirection::Forward
    }

    /// Going backward, the player may begin in any region.
    fn list_roots(&mut self, boxes: &Cells, meter: &Meter) -> Option<()> {
        self.states.clear();
        self.open.clear();
        self.index = Index::new();
        let (layout, mut covered) = (self.layout.clone(), boxes.clone());
        for &player in
            if self.is_forward() { std::slice::from_ref(&layout.player) } else { layout.floor() }
        {
            if !covered.contains(player) {
                meter.allows(0).then_some(())?;
                covered |= self.region(boxes, player);
                self.list(0, NO_PARENT, MacroMove { from: WALL, to: WALL, player });
            }
        }
        Some(())
    }

    /// From the newest state, each box may go one cell, or to its nearest or its farthest target.
    fn list_moves(&mut self, region: &Cells, meter: &Meter) -> Option<()> {
        let (layout, parent) = (self.layout.clone(), self.states.len() - 1);
        let State { ref boxes, moves, boxes_left, .. } = self.states[parent];
        self.generator.place(boxes.view());
        let mut in_order: Vec<Cell> = boxes.iter().collect();
        in_order.sort_by_key(|&cell| layout.position(cell));
        let mut chosen = Vec::new();
        for from in in_order {
            let sides = SideSet::of(&layout, from, region);
            if sides == SideSet::default() {
                continue;
            }
            meter.allows(0).then_some(())?;
            let landings = self.generator.landings(self.search, from, sides, self.live.view());
            let rank = |end: &&Landing| {
                (end.steps, layout.position(end.to), end.sides.iter().next().map(|side| side as u8))
            };
            let on_targets =
                || landings.iter().filter(|end| end.to != from && self.targets.contains(end.to));
            chosen.extend(landings.iter().skip(1).take_while(|end| end.steps == 1).copied());
            chosen.extend(on_targets().min_by_key(rank));
            chosen.extend(on_targets().max_by_key(rank));
            chosen.sort_by_key(|end| rank(&end));
            chosen.dedup_by_key(|end| rank(&&*end));
            for Landing { to, player, .. } in chosen.drain(..) {
                let is_target = |cell| u32::from(self.targets.contains(cell));
                let boxes_left = boxes_left + is_target(from) - is_target(to);
                let score = moves + 1 + MOVES_PER_BOX * boxes_left;
                self.list(score, parent as u32, MacroMove { from, to, player });
            }
        }
        Some(())
    }

    fn list(&mut self, score: u32, parent: u32, step: MacroMove) {
        self.listed += 1;
        self.open.push(Reverse(Candidate { score, serial: self.listed, parent, step }));
    }

    /// Whether `state` is new.
    fn add(&mut self, state: State) -> bool {
        let hash = state.boxes.salted_hash(state.player.0.into());
        let mut alike = self.index.candidates(hash).map(|number| &self.states[number as usize]);
        let is_new = !alike.any(|old| old.player == state.player && old.boxes == state.boxes);
        drop(alike);
        if is_new {
            self.index.insert(hash, self.states.len() as u32);
            self.states.push(state);
        }
        is_new
    }

    fn region(&mut self, boxes: &Cells, player: Cell) -> Cells {
        self.walk.explore(&self.layout, boxes.view(), player);
        self.layout.set(self.walk.reached(boxes.len()).iter().copied())
    }

    /// Whether the box pushed to `cell` fills a 2x2 square of boxes and walls, with a box off a
    /// goal in it. No box of such a square can be pushed first.
    fn is_frozen_square(&self, boxes: &Cells, cell: Cell) -> bool {
        let step = |from, side| self.layout.step(from, side);
        let is_frozen = |side: Direction| {
            let (one, other) = (step(cell, side), step(cell, side.clockwise()));
            // Only one of the two ways to the far corner may lead over a wall.
            let far = step(one, side.clockwise()).max(step(other, side));
            let square = [cell, one, other, far];
            square.iter().all(|&at| at == WALL || boxes.contains(at))
                && square.iter().any(|&at| at != WALL && !self.targets.contains(at))
        };
        self.is_forward() && Direction::ALL.into_iter().any(is_frozen)
    }

    /// A table that grows holds its old entries and twice as many new ones.
    fn bytes(&self) -> usize {
        self.states.len() * (3 * size_of::<State>() + size_of_val(self.targets.words()))
            + 3 * self.open.len() * size_of::<Candidate>()
            + self.index.bytes()
            + self.generator.bytes()
    }
}

/// Where the boxes begin, in reading order.
pub(super) fn origins(layout: &Layout, search: SearchDirection) -> &[Cell] {
    match search {
        SearchDirection::Forward => &layout.starts,
        SearchDirection::Backward => &layout.goals,
    }
}

/// Where a lone box gets to from any of `from`, for a player who can appear on any side of it.
pub(super) fn lone_box_reach(layout: &Layout, search: SearchDirection, from: &[Cell]) -> Cells {
    let (mut reached, mut waiting) = (layout.set(from.iter().copied()), from.to_vec());
    while let Some(cell) = waiting.pop() {
        for step in search.box_moves(layout, cell) {
            if !reached.contains(step.to) {
                reached.insert(step.to);
                waiting.push(step.to);
            }
        }
    }
    reached
}
