//! Bipartite deadlocks. Frozen boxes are walls. Every other box then needs a target of its own
//! that it can reach past them, and the targets need an order in which they can be filled.
//!
//! ```text
//! #######
//! #.**  #    The two boxes are on goals, but the goal behind them is lost.
//! ##  $@#
//! ```

use grid_core::{Cell, CellSet, Words};
use hashbrown::HashTable;

use crate::board::Problem;
use crate::work::{Held, Work};

/// The problem with one set of boxes turned into walls.
struct Walled<W> {
    walls: CellSet<W>,
    live: CellSet<W>,
    /// Targets that no last move can fill, so that their boxes must be there already.
    unfillable: CellSet<W>,
    /// Each other target, with the cells from which a box reaches it.
    sources: Vec<(Cell, CellSet<W>)>,
    _held: Held,
}

/// The test, with a cache of the sets of frozen boxes that it has met.
pub(super) struct Bipartite<W> {
    cache: HashTable<Walled<W>>,
    bytes: usize,
    matching: Matching,
}

impl<W: Words> Bipartite<W> {
    pub fn new() -> Self {
        Self { cache: HashTable::new(), bytes: 0, matching: Matching::default() }
    }

    /// The cells that `boxes` can still use on their way to `targets`, or `None` for a deadlock.
    /// The cache keeps within `most_bytes`.
    pub async fn live_cells(
        &mut self,
        problem: &Problem<W>,
        boxes: &CellSet<W>,
        targets: &CellSet<W>,
        most_bytes: usize,
        work: &Work,
    ) -> Option<CellSet<W>> {
        let walls = problem.frozen(boxes.clone());
        if !walls.is_subset(targets) {
            return None;
        }
        let hash = walls.salted_hash(0);
        if self.cache.find(hash, |walled| walled.walls == walls).is_none() {
            if self.bytes > most_bytes {
                (self.cache, self.bytes) = (HashTable::new(), 0);
            }
            let set_bytes = size_of::<(Cell, CellSet<W>)>() + problem.board.heap_bytes();
            let bytes = ((&problem.targets - &walls).len() + 12) * set_bytes;
            let walled = Walled::new(problem, walls.clone(), work.reserve(bytes).await, work).await;
            self.bytes += bytes;
            self.cache.insert_unique(hash, walled, |walled| walled.walls.salted_hash(0));
        }
        let walled = self.cache.find(hash, |walled| walled.walls == walls).expect("just stored");
        // With fewer targets, an order may exist that the whole set lacks.
        let is_fillable = *targets != problem.targets || walled.unfillable.is_subset(boxes);
        let is_alive =
            is_fillable && self.matching.exists(&walled.sources, &(boxes - walls), targets);
        is_alive.then(|| walled.live.clone())
    }
}

impl<W: Words> Walled<W> {
    async fn new(problem: &Problem<W>, walls: CellSet<W>, held: Held, work: &Work) -> Self {
        let board = &problem.board;
        let enterable = board.enterable(problem.search.reversed(), &(&board.floor - &walls));
        let targets = &problem.targets - &walls;
        let (mut sources, mut live) = (Vec::with_capacity(targets.len()), board.empty());
        for target in targets {
            let cells = board.directed_flood(board.single(target), &enterable) & &problem.live;
            live |= &cells;
            sources.push((target, cells));
            work.spend(4 * board.pace());
            work.checkpoint().await;
        }
        Self { unfillable: problem.unfillable(&walls), walls, live, sources, _held: held }
    }
}

/// Bipartite matching of targets to boxes, by augmenting paths.
#[derive(Default)]
struct Matching {
    /// For a matched box's cell, its target's place in the sources.
    owner: Vec<u16>,
    /// The path being tried: each target's place, and the box that it would take.
    path: Vec<(u16, Cell)>,
}

impl Matching {
    fn exists<W: Words>(
        &mut self,
        sources: &[(Cell, CellSet<W>)],
        boxes: &CellSet<W>,
        targets: &CellSet<W>,
    ) -> bool {
        self.owner.resize(64 * boxes.words().len(), 0);
        let wanted = || sources.iter().zip(0..).filter(|(source, _)| targets.contains(source.0));
        wanted().for_each(|(source, place)| self.owner[source.0.index()] = place);
        let mut unmatched = boxes - targets;
        let mut empty = wanted().filter(|(source, _)| !boxes.contains(source.0));
        empty.all(|(_, place)| self.augment(sources, place, boxes, &mut unmatched))
    }

    fn augment<W: Words>(
        &mut self,
        sources: &[(Cell, CellSet<W>)],
        mut place: u16,
        boxes: &CellSet<W>,
        unmatched: &mut CellSet<W>,
    ) -> bool {
        let mut untried = None;
        self.path.clear();
        loop {
            let from = &sources[usize::from(place)].1;
            if let Some(cell) = take_first(unmatched, from) {
                self.path.push((place, cell));
                self.path.iter().for_each(|&(place, cell)| self.owner[cell.index()] = place);
                return true;
            }
            if let Some(cell) = take_first(untried.get_or_insert_with(|| boxes.clone()), from) {
                self.path.push((place, cell));
                place = self.owner[cell.index()];
            } else if let Some((earlier, _)) = self.path.pop() {
                place = earlier;
            } else {
                return false;
            }
        }
    }
}

fn take_first<W: Words>(set: &mut CellSet<W>, among: &CellSet<W>) -> Option<Cell> {
    let cell = set.first_among(among)?;
    set.remove(cell);
    Some(cell)
}
