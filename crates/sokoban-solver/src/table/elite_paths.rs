//! The best paths of earlier searches, from which later ones go on.

use std::collections::VecDeque;

use grid_core::Words;
use rand::Rng;

use crate::board::{Board, BySearchDirection, Path, SearchDirection, State};
use crate::parameters::named;
use crate::work::{Held, Work};

/// They take no more than this part of the memory limit.
const PARTS_OF_MEMORY: usize = 48;
/// A region of floor at the end of a path counts as so many boxes between the pair.
const BOXES_PER_REGION: usize = 2;

pub(crate) struct ElitePaths<W: Words> {
    /// The oldest first. None is empty.
    paths: BySearchDirection<VecDeque<Path<W>>>,
    states: usize,
    bytes_per_state: usize,
    tournament: u32,
    held: Held,
}

impl<W: Words> ElitePaths<W> {
    /// Its memory is counted against the limit of `work`, but not as that strategy's own.
    pub fn new(board: &Board<W>, work: &Work) -> Self {
        let bytes_per_state = 2 * size_of::<State<W>>() + board.heap_bytes();
        Self {
            paths: Default::default(),
            states: 0,
            bytes_per_state,
            tournament: work.parameters()[named!("fess.tournament")],
            held: work.sibling().hold(),
        }
    }

    pub fn keep(&mut self, search: SearchDirection, path: &Path<W>, work: &Work) {
        let most_states = work.memory().limit() / PARTS_OF_MEMORY / self.bytes_per_state;
        let paths = &mut self.paths[search];
        paths.extend((!path.is_empty()).then(|| path.clone()));
        self.states += path.len();
        while (paths.len() > work.parameters()[named!("fess.elite_paths")] as usize
            || self.states > most_states)
            && let Some(oldest) = paths.pop_front()
        {
            self.states -= oldest.len();
        }
        self.held.set(self.states * self.bytes_per_state);
    }

    pub fn any(&self, search: SearchDirection, random: &mut impl Rng) -> Option<&Path<W>> {
        let paths = &self.paths[search];
        paths.get(random.random_range(0..paths.len().max(1) as u32) as usize)
    }

    /// A path of `search` and one of the opposite search, whose ends are open and alike.
    pub fn close_pair(
        &self,
        search: SearchDirection,
        board: &Board<W>,
        random: &mut impl Rng,
    ) -> Option<[Path<W>; 2]> {
        let regions = |end: &State<W>| board.regions(&board.floor - &end.boxes).count();
        let gap = |[own, other]: &[&Path<W>; 2]| {
            let (own, other) = (&own[0].0, &other[0].0);
            (&own.boxes - &other.boxes).len() + BOXES_PER_REGION * (regions(own) + regions(other))
        };
        let draw = |_| Some([self.any(search, random)?, self.any(search.reversed(), random)?]);
        (0..self.tournament).filter_map(draw).min_by_key(gap).map(|pair| pair.map(Path::clone))
    }
}
