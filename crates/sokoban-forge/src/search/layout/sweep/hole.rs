//! What is left of a layout when the pieces in a window are taken out.

use grid_core::Direction;
use rustc_hash::FxHashMap;

use super::port::{Paths, Port};
use crate::search::layout::Loop;
use crate::search::layout::piece::{moved, step};
use crate::search::layout::placed::Placed;
use crate::search::layout::window::Window;

/// The cells from the sweep's own, in bit 0, as far on as it looks.
pub type Mask = u128;

pub struct Hole {
    pub kept: Vec<Placed>,
    /// For each cell of the window, the free cells from it onward.
    pub free: Vec<Mask>,
    pub paths: Paths,
    /// The bits of the stages that began in the window.
    pub unbegun: u8,
    /// For each row, the columns whose left edge is on the right hand of the loop, as far as the
    /// kept pieces say. Each crossing of that edge's line further up flips the bit.
    pub on_the_right: Vec<u32>,
}

impl Hole {
    /// `None` if the window holds no whole piece, or the loop enters it too often.
    pub fn new(layout: &Loop, window: &Window) -> Option<Self> {
        let is_gone = |placed: &Placed| placed.cells().all(|cell| window.number(cell).is_some());
        let kept: Vec<_> = layout.pieces.iter().copied().filter(|it| !is_gone(it)).collect();
        if kept.len() == layout.pieces.len() {
            return None;
        }

        let cells = 0..window.stride() * window.height;
        let mut is_free: Vec<_> = cells.map(|cell| cell % window.stride() < window.width).collect();
        let around = |cell| Direction::ALL.map(|way| moved(cell, step(way)));
        let taken = kept.iter().flat_map(Placed::cells).flat_map(|it| [[it; 4], around(it)]);
        taken.flatten().filter_map(|it| window.number(it)).for_each(|it| is_free[it] = false);

        let (mut heads, mut tails, mut unbegun) = (Vec::new(), Vec::new(), 0);
        let mut port = |spot, way, stage| {
            let cell = window.number(spot).expect("a piece that is gone lay in the window");
            is_free[cell] = true;
            Port::new(cell, window.direction(way), stage)
        };
        for (before, after) in layout.joints() {
            let (heading, stage) = (before.piece.heading, before.piece.stage);
            match (is_gone(before), is_gone(after)) {
                (false, true) => heads.push(port(after.at, heading, stage)),
                (true, false) => tails.push(port(before.last_cell(), heading.opposite(), stage)),
                _ => {}
            }
            if is_gone(after) {
                unbegun |= after.piece.stage.bit() & !stage.bit();
            }
        }
        // If the first piece is kept, the first head is that of the path with the last tail.
        if !is_gone(&layout.pieces[0]) && !tails.is_empty() {
            tails.rotate_right(1);
        }
        let mut paths = Paths::default();
        heads.into_iter().zip(tails).try_for_each(|ports| paths.open(ports.into()))?;

        let mut free = vec![0; is_free.len() + 1];
        for (cell, &is_free) in is_free.iter().enumerate().rev() {
            free[cell] = free[cell + 1] << 1 | Mask::from(is_free);
        }
        let on_the_right = sides(layout, &kept, window);
        Some(Self { kept, free, paths, unbegun, on_the_right })
    }

    /// The kept pieces and `added`, in the order of the loop that they make.
    pub fn filled(&self, added: impl Iterator<Item = Placed>) -> Vec<Placed> {
        let all: Vec<_> = self.kept.iter().copied().chain(added).collect();
        let at: FxHashMap<_, _> = all.iter().map(|placed| (placed.at, *placed)).collect();
        std::iter::successors(Some(all[0]), |last| Some(at[&last.exit()])).take(all.len()).collect()
    }
}

/// By the even-odd rule. A loop that runs clockwise has its outside on the left.
fn sides(layout: &Loop, kept: &[Placed], window: &Window) -> Vec<u32> {
    let ends = |placed: &Placed| (window.place(placed.at), window.place(placed.exit()));
    let area: i32 = layout.pieces.iter().map(ends).map(|(a, b)| a.1 * b.0 - a.0 * b.1).sum();
    let mut rows = vec![if area >= 0 { 0 } else { u32::MAX }; window.height as usize];
    for ((row, from), (_, to)) in kept.iter().map(ends) {
        let below = rows.iter_mut().skip((row + 1).max(0) as usize);
        below.for_each(|columns| *columns ^= crossed(from, to));
    }
    rows
}

/// The columns whose left edge a walk crosses, on its way between two columns.
#[inline]
pub fn crossed(from: i32, to: i32) -> u32 {
    let up_to = |column: i32| (1u32 << (column + 1).clamp(0, 31)) - 1;
    up_to(from) ^ up_to(to)
}
