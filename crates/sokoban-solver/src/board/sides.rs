//! Which side of a box the player is on, where a lone box cuts the floor in parts.
//!
//! The player cannot change sides while that box stands still, whatever the other boxes do. So a
//! push changes one box's [`Spot`] and no other.

use grid_core::{ByDirection, Cell, Direction};

use super::box_move::{BoxMove, SearchDirection};
use super::cuts::CutSearch;
use super::layout::{Layout, WALL};

/// A box's cell, with the part of the remaining floor that holds the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(u32);

impl Spot {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Every spot of a board, found by one depth-first search for cut vertices.
pub(crate) struct Sides {
    /// The order in which the search entered each cell.
    entered: Vec<u16>,
    /// A cell's spots run from its entry here to the next cell's. The first is the side that
    /// the search came from.
    first: Vec<u32>,
    /// For each spot but a cell's first, the `entered` numbers of the cells on that side.
    spans: Vec<(u16, u16)>,
    /// The spot when the player is next to the box, on each side.
    beside: Vec<ByDirection<Spot>>,
}

impl Sides {
    pub fn new(layout: &Layout) -> Self {
        let (entered, mut cut_off) = search_cuts(layout);
        cut_off.sort_unstable();
        let mut cut_off = cut_off.into_iter().peekable();
        let (mut first, mut spans) = (Vec::new(), Vec::new());
        let cells = || (0..layout.table_len()).map(|number| Cell(number as u16));
        for cell in cells() {
            first.push(spans.len() as u32);
            if cell == WALL || entered[cell.index()] != 0 {
                spans.push((0, 0));
            }
            while let Some((_, span)) = cut_off.next_if(|&(cut, _)| cut == cell) {
                spans.push(span);
            }
        }
        first.push(spans.len() as u32);
        let mut sides = Self { entered, first, spans, beside: Vec::new() };
        let beside = |cell| ByDirection::from_fn(|side| sides.spot(cell, layout.step(cell, side)));
        sides.beside = cells().map(beside).collect();
        sides
    }

    /// The length of a table indexed by spot.
    pub fn table_len(&self) -> usize {
        self.spans.len()
    }

    /// Every spot of a box on `cell`.
    pub fn spots(&self, cell: Cell) -> impl Iterator<Item = Spot> + use<> {
        (self.first[cell.index()]..self.first[cell.index() + 1]).map(Spot)
    }

    #[inline]
    pub fn spot(&self, cell: Cell, player: Cell) -> Spot {
        let (first, end) = (self.first[cell.index()], self.first[cell.index() + 1]);
        let holds_player = |&spot: &u32| {
            let (low, high) = self.spans[spot as usize];
            (low..high).contains(&self.entered[player.index()])
        };
        Spot((first + 1..end).find(holds_player).unwrap_or(first))
    }

    /// The spots that `step` is from and to.
    #[inline]
    pub fn of_move(&self, search: SearchDirection, step: BoxMove) -> (Spot, Spot) {
        let side = search.side(step.direction);
        (self.beside[step.from.index()][side], self.beside[step.to.index()][side])
    }
}

/// A cell, and the span of entry numbers that a box on it cuts off from the search's root.
type Separation = (Cell, (u16, u16));

fn search_cuts(layout: &Layout) -> (Vec<u16>, Vec<Separation>) {
    let (mut search, mut cuts) = (CutSearch::new(layout.table_len()), Vec::new());
    let neighbour = |cell: u32, tried: &mut u32| loop {
        let next = layout.step(Cell(cell as u16), *Direction::ALL.get(*tried as usize)?);
        *tried += 1;
        if next != WALL {
            return Some(next.0.into());
        }
    };
    search.run(layout.player.0.into(), neighbour, |cell, span| {
        cuts.push((Cell(cell as u16), (span.start as u16, span.end as u16)));
    });
    (search.entered.into_iter().map(|number| number as u16).collect(), cuts)
}
