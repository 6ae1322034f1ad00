//! Every deadlock of a few boxes, by retrograde analysis.
//!
//! Any few boxes of a solvable state can be brought to some of the targets. So the opposite search,
//! from every few of the targets, reaches all that are alive, and the rest are dead. The corral
//! search misses most of these, since their boxes need not be near each other.

use std::collections::VecDeque;

use grid_core::{Cell, CellSet, Direction, Words};

use super::patterns::{Pattern, Patterns};
use crate::board::{BoxMove, Problem, SideSet, State};
use crate::cpu::accelerated;
use crate::work::Work;

/// Their sides fill [`SideBits`].
const MOST_BOXES: usize = 8;
/// It takes about a second to search so many sets of boxes.
const MOST_SETS: usize = 2_000_000;
/// The table may take this part of the memory limit.
const PARTS_OF_MEMORY: usize = 16;
/// More would slow every search down.
const MOST_PATTERNS_PER_CELL: usize = 48;
/// A player who is shut in on fewer cells soon runs out of moves anyway.
pub(super) const LEAST_REGION: usize = 4;
const UNITS_PER_STATE: u64 = 2;

/// Four bits for each box of a set in turn: the sides of it that the player can walk to.
type SideBits = u32;

/// Numbers all sets of so many live cells.
struct Numbering {
    /// For each cell, what it adds to a set's number as its first box, as its second and so on.
    terms: Vec<[u32; MOST_BOXES]>,
    sets: usize,
}

impl Numbering {
    /// This is the combinatorial number system. `None` if there are more than `most_sets`.
    fn new(live: &[Cell], boxes: usize, most_sets: usize) -> Option<Self> {
        let mut terms = vec![[0; MOST_BOXES]; live.last()?.index() + 1];
        let mut binomials = [0u32; MOST_BOXES];
        for cell in live {
            terms[cell.index()] = binomials;
            for size in (0..MOST_BOXES).rev() {
                let smaller = if size == 0 { 1 } else { binomials[size - 1] };
                binomials[size] = binomials[size].saturating_add(smaller);
            }
        }
        let sets = *binomials.get(boxes - 1)? as usize;
        (sets <= most_sets).then_some(Self { terms, sets })
    }

    #[inline]
    fn number(&self, boxes: impl Iterator<Item = Cell>) -> usize {
        boxes.enumerate().map(|(order, cell)| self.term(order, cell)).sum()
    }

    #[inline(always)]
    fn term(&self, order: usize, cell: Cell) -> usize {
        self.terms[cell.index()][order] as usize
    }
}

/// Every way to choose `count` of so many `places`.
struct Combinations {
    chosen: Vec<usize>,
    places: usize,
    has_begun: bool,
}

impl Combinations {
    fn new(places: usize, count: usize) -> Self {
        Self { chosen: (0..count).collect(), places, has_begun: false }
    }

    fn next(&mut self) -> Option<&[usize]> {
        if std::mem::replace(&mut self.has_begun, true) {
            let limit = |order: usize| self.chosen.get(order + 1).copied().unwrap_or(self.places);
            let rising = (0..self.chosen.len()).find(|&at| self.chosen[at] + 1 < limit(at))?;
            self.chosen[rising] += 1;
            (0..rising).for_each(|order| self.chosen[order] = order);
        }
        (self.chosen.len() <= self.places).then_some(&self.chosen)
    }
}

/// Publishes the smallest patterns of `count` boxes for the search that is opposite to this one.
/// False if there are too many sets or patterns, as there will be with more boxes.
pub(super) async fn learn<W: Words>(
    opposite: &Problem<W>,
    count: usize,
    patterns: &mut Patterns<W>,
    work: &Work,
) -> bool {
    let (board, live) = (&opposite.board, opposite.live.iter().collect::<Vec<Cell>>());
    let most_sets = MOST_SETS.min(work.memory().limit() / PARTS_OF_MEMORY / size_of::<SideBits>());
    let Some(numbering) = Numbering::new(&live, count, most_sets) else { return false };
    let _held = work.reserve(numbering.sets * size_of::<SideBits>()).await;
    let alive = search(opposite, count, &numbering, work).await;
    let mut combinations = Combinations::new(live.len(), count);
    while let Some(chosen) = combinations.next() {
        let boxes = board.set(chosen.iter().map(|&place| live[place]));
        let (free, alive) = (&board.floor - &boxes, alive[numbering.number(boxes.iter())]);
        let mut unreached = sides(opposite, &boxes, &free) & !alive;
        while unreached != 0 {
            let side = unreached.trailing_zeros() as usize;
            let player = board.step(live[chosen[side / 4]], Direction::ALL[side % 4]);
            let region = board.region(player, &boxes);
            unreached &= !sides(opposite, &boxes, &region);
            if region.len() >= LEAST_REGION && !patterns.matches_anywhere(&boxes, player) {
                patterns.publish(Pattern { boxes: boxes.clone(), region });
            }
        }
        if patterns.len() as usize > MOST_PATTERNS_PER_CELL * live.len() {
            return false;
        }
        work.spend(board.pace());
        work.checkpoint().await;
    }
    true
}

/// For each set of `count` boxes, where the player can be when some of the origins have come there.
async fn search<W: Words>(
    problem: &Problem<W>,
    count: usize,
    numbering: &Numbering,
    work: &Work,
) -> Vec<SideBits> {
    let (board, mut held) = (&problem.board, work.hold());
    let (mut reached, mut open, mut moves) = (vec![0; numbering.sets], VecDeque::new(), Vec::new());
    let origins: Vec<Cell> = (&problem.origins & &problem.live).iter().collect();
    let (roots, mut combinations) = (problem.roots(), Combinations::new(origins.len(), count));
    while let Some(chosen) = combinations.next() {
        let boxes = board.set(chosen.iter().map(|&place| origins[place]));
        let players = board.set(roots.iter().map(|&State { player, .. }| player));
        let walk = board.flood(players, &(&board.floor - &boxes));
        reached[numbering.number(boxes.iter())] = sides(problem, &boxes, &walk);
        open.extend(board.regions(walk).map(|region| (boxes.clone(), region)));
        held.set(open.capacity() * 2 * (size_of::<CellSet<W>>() + board.heap_bytes()));
        work.spend(UNITS_PER_STATE * board.pace());
        work.checkpoint().await;
    }
    while let Some((boxes, region)) = open.pop_front() {
        problem.list_moves(&boxes, &region, &(&board.floor - &boxes), &mut moves);
        accelerated!(|| {
            for &step @ BoxMove { from, to, direction, .. } in &moves {
                let moved = boxes.moved(from, to);
                let (mut number, mut order) = (0, 0);
                for (place, cell) in moved.iter().enumerate() {
                    number += numbering.term(place, cell);
                    order += usize::from(cell < to);
                }
                let known = &mut reached[number];
                if *known >> (4 * order + problem.search.side(direction) as usize) & 1 == 0 {
                    let region = board.region_after(&region, step, &moved);
                    *known |= sides(problem, &moved, &region);
                    open.push_back((moved, region));
                }
            }
        });
        held.set(open.capacity() * 2 * (size_of::<CellSet<W>>() + board.heap_bytes()));
        work.spend(UNITS_PER_STATE * board.pace());
        work.checkpoint().await;
    }
    reached
}

#[inline]
fn sides<W: Words>(problem: &Problem<W>, boxes: &CellSet<W>, region: &CellSet<W>) -> SideBits {
    let bits = |cell| SideBits::from(SideSet::of(&problem.board.layout, cell, region).0);
    boxes.iter().enumerate().map(|(order, cell)| bits(cell) << (4 * order)).sum()
}
