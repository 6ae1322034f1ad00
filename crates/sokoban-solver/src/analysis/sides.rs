//! Which side of a box the player is on, where a lone box cuts the floor in parts.
//!
//! The player cannot change sides while that box stands still, whatever the other boxes do. So a
//! push changes one box's [`Spot`] and no other.

use grid_core::{ByDirection, Direction};

use super::{Board, Square};

/// A box's square, with the part of the remaining floor that holds the player.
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
    /// The order in which the search entered each square.
    entered: Vec<u16>,
    /// A square's spots run from its entry here to the next square's. The first is the side that
    /// the search came from.
    first: Vec<u32>,
    /// For each spot but a square's first, the `entered` numbers of the squares on that side.
    spans: Vec<(u16, u16)>,
    beside: Vec<ByDirection<Spot>>,
}

impl Sides {
    pub fn new(board: &Board) -> Self {
        let (entered, mut cut_off) = search_cuts(board);
        cut_off.sort_unstable();
        let mut cut_off = cut_off.into_iter().peekable();
        let (mut first, mut spans) = (vec![0], vec![(0, 0)]);
        for square in board.squares() {
            first.push(spans.len() as u32);
            spans.push((0, 0));
            while let Some((_, span)) = cut_off.next_if(|&(cut, _)| cut == square) {
                spans.push(span);
            }
        }
        first.push(spans.len() as u32);
        let mut sides = Self { entered, first, spans, beside: Vec::new() };
        sides.beside = [Square::WALL]
            .into_iter()
            .chain(board.squares())
            .map(|square| ByDirection::from_fn(|way| sides.spot(square, board.step(square, way))))
            .collect();
        sides
    }

    /// The length of a table indexed by spot.
    pub fn table_len(&self) -> usize {
        self.spans.len()
    }

    /// Every spot of a box on `square`.
    pub fn spots(&self, square: Square) -> impl Iterator<Item = Spot> + use<> {
        (self.first[square.index()]..self.first[square.index() + 1]).map(Spot)
    }

    #[inline]
    pub fn spot(&self, square: Square, player: Square) -> Spot {
        let (first, end) = (self.first[square.index()], self.first[square.index() + 1]);
        let holds_player = |&spot: &u32| {
            let (low, high) = self.spans[spot as usize];
            (low..high).contains(&self.entered[player.index()])
        };
        Spot((first + 1..end).find(holds_player).unwrap_or(first))
    }

    /// The spot when the player is next to the box, on `side`.
    #[inline]
    pub fn beside(&self, square: Square, side: Direction) -> Spot {
        self.beside[square.index()][side]
    }
}

/// A square, and the span of entry numbers that a box on it cuts off from the search's root.
type Cut = (Square, (u16, u16));

/// Hopcroft and Tarjan's search, with its own stack because a corridor can be very long.
fn search_cuts(board: &Board) -> (Vec<u16>, Vec<Cut>) {
    let mut entered = vec![0; board.table_len()];
    let mut cuts = Vec::new();
    let mut clock = 1;
    entered[board.player.index()] = clock;
    // A square, the next direction to try, and the earliest square that its subtree touches.
    let mut stack = vec![(board.player, 0, clock)];
    while let Some((square, tried, earliest)) = stack.last_mut() {
        if let Some(&direction) = Direction::ALL.get(*tried) {
            *tried += 1;
            let next = board.step(*square, direction);
            if entered[next.index()] != 0 {
                *earliest = entered[next.index()].min(*earliest);
            } else if next != Square::WALL {
                clock += 1;
                entered[next.index()] = clock;
                stack.push((next, 0, clock));
            }
            continue;
        }
        let (child, touches) = (*square, *earliest);
        stack.pop();
        if let Some((parent, _, earliest)) = stack.last_mut() {
            *earliest = touches.min(*earliest);
            if touches >= entered[parent.index()] {
                cuts.push((*parent, (entered[child.index()], clock + 1)));
            }
        }
    }
    (entered, cuts)
}
