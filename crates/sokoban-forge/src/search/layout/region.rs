//! The cells that an unfinished loop may still dig, as a word for each row.

use grid_core::Size;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd};

use super::piece::{Offset, Piece, moved};

/// A row of cells, with the left border in bit 0.
pub trait Row: PrimInt + WrappingAdd + From<u16> + AsPrimitive<u64> {}

impl<T: PrimInt + WrappingAdd + From<u16> + AsPrimitive<u64>> Row for T {}

/// A cell as (row, column), where the border is 0.
pub type Spot = Offset;

/// A set of cells inside a border of clear bits. The fixed length lets its loops be vectorised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region<R, const ROWS: usize>([R; ROWS]);

/// The counts that give a region's size and outline.
#[derive(Clone, Copy)]
pub struct Census {
    pub cells: i32,
    joins: i32,
    squares: i32,
}

impl Census {
    /// The Euler number: parts less holes.
    pub fn euler(self) -> i32 {
        self.cells - self.joins + self.squares
    }

    pub fn perimeter(self) -> i32 {
        4 * self.cells - 2 * self.joins
    }
}

impl<R: Row, const ROWS: usize> Region<R, ROWS> {
    /// Whether a board of `size` fits, with its border.
    pub fn holds(size: Size) -> bool {
        size.height + 2 <= ROWS && size.width + 2 <= 8 * size_of::<R>()
    }

    pub fn whole(size: Size) -> Self {
        let mut rows = [R::zero(); ROWS];
        rows[1..=size.height].fill(((R::one() << size.width) - R::one()) << 1);
        Self(rows)
    }

    fn of(spots: &[Spot]) -> Self {
        let mut rows = [R::zero(); ROWS];
        for &(row, column) in spots {
            rows[row as usize] = rows[row as usize] | R::one() << column as usize;
        }
        Self(rows)
    }

    #[inline]
    pub fn contains(&self, (row, column): Spot) -> bool {
        self.0[row as usize] >> column as usize & R::one() == R::one()
    }

    pub fn insert(&mut self, (row, column): Spot) {
        self.0[row as usize] = self.0[row as usize] | R::one() << column as usize;
    }

    /// Removes the cells of `piece` at `head`, where it is known to fit, and their walls.
    #[inline]
    pub fn dig(&mut self, piece: &Piece, head: Spot) {
        let (top, left) = moved(head, piece.corners[0]);
        for (masks, row) in piece.rows.iter().zip(&mut self.0[top as usize..]) {
            *row = *row & !(<R as From<u16>>::from(masks.takes) << left as usize);
        }
    }

    /// What is left once `piece` is dug at `head`, if it fits there.
    #[inline]
    pub fn after(&self, piece: &Piece, head: Spot) -> Option<Self> {
        let [(top, left), (_, right)] = piece.corners;
        let (top, left) =
            (usize::try_from(head.0 + top).ok()?, usize::try_from(head.1 + left).ok()?);
        let rows = self.0.get(top..top + piece.rows.len())?;
        let shifted = |mask: u16| <R as From<u16>>::from(mask) << left;
        if (head.1 + right) as usize >= 8 * size_of::<R>()
            || piece
                .rows
                .iter()
                .zip(rows)
                .any(|(masks, &row)| shifted(masks.needs) & !row != R::zero())
        {
            return None;
        }
        let mut after = *self;
        after.dig(piece, head);
        Some(after)
    }

    /// Drops the dead ends and parts that no path between `ends` can use. `None` if there is no
    /// such path.
    ///
    /// `euler` is from before the last piece was dug. Digging can only add parts and open holes,
    /// and both raise it; so while it stands the region is whole, and needs no flood.
    #[inline]
    pub fn tidy(&mut self, ends: [Spot; 2], euler: Option<i32>) -> Option<Census> {
        let kept = Self::of(&ends);
        loop {
            let trimmed = self.by_row(|y, above, row, below| {
                let (left, right) = (row << 1, row >> 1);
                row & (above & below | left & right | (above | below) & (left | right) | kept.0[y])
            });
            if std::mem::replace(self, trimmed) == trimmed {
                break;
            }
        }
        let census = self.census();
        if Some(census.euler()) == euler {
            return Some(census);
        }
        *self = self.part_with(ends[0]);
        self.contains(ends[1]).then(|| self.census())
    }

    #[inline]
    pub fn census(&self) -> Census {
        let count = |cells: fn(R, R) -> R| {
            let counts = (1..ROWS - 1).map(|y| cells(self.0[y], self.0[y + 1]).count_ones());
            counts.fold(0, u32::wrapping_add) as i32
        };
        Census {
            cells: count(|row, _| row),
            joins: count(|row, below| row & below) + count(|row, _| row & row >> 1),
            squares: count(|row, below| row & below & (row & below) >> 1),
        }
    }

    /// The sum of its cells' row numbers.
    #[inline]
    pub fn row_sum(&self) -> i32 {
        self.0.iter().zip(0..).map(|(row, y)| row.count_ones() as i32 * y).sum()
    }

    /// The same on every machine, unlike a library's hash.
    #[inline]
    pub fn fingerprint(&self, salt: u64) -> u64 {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        self.0.iter().fold(salt, |hash, &row| {
            (0..size_of::<R>().div_ceil(8))
                .fold(hash, |hash, at| mix(hash, (row >> (64 * at)).as_()))
        })
    }

    #[inline]
    fn by_row(&self, make: impl Fn(usize, R, R, R) -> R) -> Self {
        let mut rows = [R::zero(); ROWS];
        for (y, row) in rows.iter_mut().enumerate().take(ROWS - 1).skip(1) {
            *row = make(y, self.0[y - 1], self.0[y], self.0[y + 1]);
        }
        Self(rows)
    }

    /// A flood that sweeps down and up, filling a row's runs at a time.
    fn part_with(&self, spot: Spot) -> Self {
        let mut part = Self::of(&[spot]);
        loop {
            let before = part;
            for y in (1..ROWS - 1).chain((1..ROWS - 1).rev()) {
                let row = self.0[y];
                let mut wet = (part.0[y - 1] | part.0[y] | part.0[y + 1]) & row;
                // A carry runs to the high end of each wet run; doubling shifts reach the low end.
                wet = wet | (row.wrapping_add(&wet) ^ row) & row;
                let (mut open, mut reach) = (row, 1);
                while wet >> 1 & row & !wet != R::zero() {
                    wet = wet | wet >> reach & open;
                    (open, reach) = (open & open >> reach, 2 * reach);
                }
                part.0[y] = wet;
            }
            if part == before {
                return part;
            }
        }
    }
}
