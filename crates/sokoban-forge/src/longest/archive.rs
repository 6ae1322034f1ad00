//! The longest boards found for each class, and the annealing runs that start from them. This is
//! MAP-Elites (Mouret and Clune) over boxes and floor: a good level is often a good start one cell
//! or one box away.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use grid_core::Budget;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::farthest::Farthest;
use super::layout::{self, Measured};
use crate::cells::Board;

/// The boards kept for a class. They differ in their moves, so that they are not copies.
const ELITES: usize = 4;
/// A run's work: by the boxes times the square of the cells, and for an edit besides its search.
const WORK_FACTOR: u64 = 10_000;
const WORK_PER_EDIT: u64 = 40;
/// A run may pass through boards with so many cells too many. Each costs this share of the moves.
const MOST_EXCESS: usize = 2;
const EXCESS_COST: f64 = 0.12;
/// The inverse temperatures, on the logarithm of the moves, at which runs start and end.
const FRESH_COLD: u64 = 5;
const INHERITED_COLD: [u64; 3] = [8, 14, 24];
const LAST_COLD: u64 = 40;

/// Boxes, and floor cells.
pub(super) type Class = (usize, usize);

#[derive(Default)]
pub(super) struct Archive(BTreeMap<Class, Vec<Measured>>);

impl Archive {
    pub fn best(&self, class: Class) -> Option<&Measured> {
        self.0.get(&class)?.first()
    }

    pub fn add(&mut self, found: Measured) {
        let Board { floor, goals } = found.board;
        let elites = self.0.entry((goals.len(), floor.len())).or_default();
        match elites.binary_search_by_key(&Reverse(found.moves), |elite| Reverse(elite.moves)) {
            Ok(at) => elites[at] = found,
            Err(at) => elites.insert(at, found),
        }
        elites.truncate(ELITES);
    }

    /// One run towards `class`, from a random board or from one of a class nearby. It gives its best
    /// for each number of cells that it passed.
    pub fn anneal(
        &self,
        class @ (boxes, cells): Class,
        most_side: usize,
        rng: &mut impl Rng,
        budget: Budget,
    ) -> Vec<Measured> {
        let (mut board, first_cold) = match self.parent(class, rng) {
            Some(parent) => (parent, INHERITED_COLD[rng.random_range(0..INHERITED_COLD.len())]),
            None => (layout::random(boxes, cells, rng), FRESH_COLD),
        };
        let worth = |moves: u32, floor: usize| {
            (cells..floor).fold(f64::from(moves + 1), |worth, _| worth * (1.0 - EXCESS_COST))
        };
        let (mut search, mut current) = (Farthest::new(), 0.0);
        let mut bests = vec![None; cells + MOST_EXCESS + 1];
        let work = WORK_FACTOR * (boxes * cells.pow(2)) as u64;
        // The parent may have other boxes, so the best of its first edits takes its place.
        let (parent, settled) = (board, work / 20);
        while search.work < work && !budget.is_stopped() {
            search.work += WORK_PER_EDIT;
            let is_settled = search.work > settled || first_cold == FRESH_COLD;
            let edited = layout::edited(if is_settled { board } else { parent }, boxes, rng);
            let edited = edited.filter(|next| next.floor.len() < bests.len() && *next != board);
            let edited = edited.and_then(|next| layout::aligned(next, most_side));
            let Some(next) = edited.and_then(|next| layout::measured(next, &mut search)) else {
                continue;
            };
            let floor = next.board.floor.len();
            if bests[floor].is_none_or(|best: Measured| next.moves > best.moves) {
                bests[floor] = Some(next);
            }
            // The largest of k uniform numbers is below r with chance r^k. That is Metropolis' rule
            // with no logarithm, which machines round differently.
            let cold = first_cold + (LAST_COLD - first_cold) * search.work / work;
            let share = (0..cold).map(|_| rng.random()).fold(0.0, f64::max);
            if worth(next.moves, floor) >= current * if is_settled { share } else { 1.0 } {
                (board, current) = (next.board, worth(next.moves, floor));
            }
        }
        bests.into_iter().flatten().collect()
    }

    fn parent(&self, (boxes, cells): Class, rng: &mut impl Rng) -> Option<Board<4>> {
        let boxes = [boxes - 1, boxes, boxes, boxes, boxes + 1][rng.random_range(0..5)];
        let cells = (cells + 1).saturating_sub(rng.random_range(0..5));
        let elite = self.0.get(&(boxes, cells))?.choose(rng)?;
        rng.random_ratio(3, 4).then_some(elite.board)
    }
}
