//! Sets of cells of an 8x8 board.

/// Bit `8 * row + column` stands for a cell. The border is never floor, so a step from a floor
/// cell cannot wrap around to another row's floor.
pub type Bits = u64;

/// The left rotations that move every cell one step: right, left, down and up.
pub const STEPS: [u32; 4] = [1, 63, 8, 56];

/// The cells beside any of `cells`.
#[inline]
pub fn neighbours(cells: Bits) -> Bits {
    cells << 1 | cells >> 1 | cells << 8 | cells >> 8
}

/// All that a walk from `from` reaches over `open` cells.
#[inline]
pub fn flood(from: Bits, open: Bits) -> Bits {
    let spread = |cells| cells | neighbours(cells) & open;
    let mut reached = from;
    loop {
        // Two steps a turn halve the branches, which are hard to predict.
        let nearer = spread(reached);
        reached = spread(nearer);
        if reached == nearer {
            return reached;
        }
    }
}

/// The number of each cell in the set, rising.
#[inline]
pub fn members(mut cells: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (cells != 0).then(|| take_first(&mut cells)))
}

/// Removes the lowest cell and gives its number, or 64 if there is none.
#[inline]
pub fn take_first(cells: &mut Bits) -> usize {
    let first = cells.trailing_zeros() as usize;
    *cells &= cells.wrapping_sub(1);
    first
}
