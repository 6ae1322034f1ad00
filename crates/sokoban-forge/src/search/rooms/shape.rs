//! Small sets of cells in one word, and the enumeration of all connected ones.

use grid_core::{Direction, Position};

/// The side of the square that shapes are drawn on. They keep off its rim.
const SIDE: usize = 11;

/// A set of cells near a room's entrance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u128);

impl Shape {
    /// The room's first cell.
    pub const ORIGIN: Position = Position::new(SIDE / 2, SIDE / 2);
    /// The corridor cell that leads into it, heading right.
    pub const ENTRANCE: Position = Position::new(SIDE / 2, SIDE / 2 - 1);

    /// Shows `visit` each connected shape of up to `most` cells that touches the entrance at the
    /// origin and nowhere else, once (Redelmeier's algorithm).
    pub fn each(most: usize, visit: &mut impl FnMut(Self)) {
        let inside =
            (1..SIDE - 1).fold(0, |rows, row| rows | ((1 << (SIDE - 2)) - 1) << (row * SIDE + 1));
        let entrance = Self::of(Self::ENTRANCE);
        let allowed = inside & !entrance.0 & !entrance.halo().0;
        Self(0).grow(Self::of(Self::ORIGIN).0, allowed, most, visit);
    }

    fn grow(self, mut untried: u128, unseen: u128, more: usize, visit: &mut impl FnMut(Self)) {
        while more > 0 && untried != 0 {
            let cell = untried & untried.wrapping_neg();
            untried ^= cell;
            let grown = Self(self.0 | cell);
            visit(grown);
            let new = Self(cell).halo().0 & unseen;
            grown.grow(untried | new, unseen ^ new, more - 1, visit);
        }
    }

    pub fn of(cell: Position) -> Self {
        Self(1 << (cell.row * SIDE + cell.column))
    }

    pub fn with(self, cell: Position) -> Self {
        Self(self.0 | Self::of(cell).0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, cell: Position) -> bool {
        self.0 & Self::of(cell).0 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Position> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        let bits = rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
        bits.map(|bit| Position::new(bit / SIDE, bit % SIDE))
    }

    /// Every cell moved one step.
    pub fn moved(self, direction: Direction) -> Self {
        Self(match direction {
            Direction::Left => self.0 >> 1,
            Direction::Up => self.0 >> SIDE,
            Direction::Right => self.0 << 1,
            Direction::Down => self.0 << SIDE,
        })
    }

    /// The cells outside it that touch it.
    pub fn halo(self) -> Self {
        Self(Direction::ALL.into_iter().fold(0, |halo, way| halo | self.moved(way).0)).without(self)
    }

    /// The cells, in it or not, that touch at least two of its cells.
    pub fn touching_twice(self) -> Self {
        let [a, b, c, d] = Direction::ALL.map(|way| self.moved(way).0);
        Self(a & b | c & d | (a | b) & (c | d))
    }

    /// How many of its cells touch `cell`.
    pub fn degree(self, cell: Position) -> usize {
        Self(Self::of(cell).halo().0 & self.0).len()
    }

    /// The steps from one of its cells to another, staying inside it.
    pub fn distance(self, from: Position, to: Position) -> Option<u32> {
        let grown =
            |part: &Self| Some(Self(part.0 | part.halo().0 & self.0)).filter(|new| new != part);
        let mut parts = std::iter::successors(Some(Self::of(from)), grown);
        parts.position(|part| part.contains(to)).map(|steps| steps as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_are_met_once_each() {
        let mut counts = [0; 4];
        Shape::each(3, &mut |shape| counts[shape.len()] += 1);
        // Of the 18 ways to put a tromino on the origin, 6 take the entrance and 2 more touch it.
        assert_eq!(counts, [0, 1, 3, 10]);
    }
}
