//! Lays a window of a layout anew, by dynamic programming over a broken profile.
//!
//! The sweep decides the window's cells in reading order: each stays wall, or is the first cell of
//! a tile. Two ways to get to a cell have the same future if they leave the same [`Frontier`], so
//! only the better goes on, and of all those only a beam. The new pieces may join the loop's ends
//! in any order that makes one loop, and may move the track's ends.

mod frontier;
mod hole;
mod masks;
mod port;

use super::Loop;
use super::bucket::Bucket;
use super::piece::{Gain, STEP_WORTH, TILES, moved};
use super::placed::Placed;
use super::window::Window;
use crate::search::incumbent::{Spent, Worker};
use frontier::{Cursor, Frontier, Link};
use hole::Hole;
use masks::Footprint;
use port::mix;

/// How one sweep is made.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub window: Window,
    /// How many frontiers go on from each cell.
    pub width: usize,
    /// A lap's worth, where a step of the loop has [`STEP_WORTH`].
    pub lap_worth: i32,
    /// The range of a random amount that is added to the worth of each tile at each cell. With it
    /// a sweep draws one of the good layouts, and not always the same.
    pub noise: i32,
    pub salt: u64,
}

struct Beam {
    sweep: Sweep,
    hole: Hole,
    laps: i32,
    /// By their first free cell.
    buckets: Vec<Bucket<Frontier>>,
    history: Vec<Link>,
    /// The best whole loop, by its worth.
    best: Option<(i32, Link)>,
}

impl Sweep {
    /// `layout` with the window laid anew, for better or worse. `None` if the beam dies out.
    pub fn run(self, layout: &Loop, worker: &mut Worker) -> Result<Option<Loop>, Spent> {
        let beam = self.beam(layout, worker, |_, _| {})?;
        Ok(beam.and_then(|beam| Loop::checked(layout.size, beam.pieces(beam.best?.1))))
    }

    /// `on_grow` sees each frontier that goes on, with its cell, in the order of the history.
    fn beam(
        self,
        layout: &Loop,
        worker: &mut Worker,
        mut on_grow: impl FnMut(&Frontier, usize),
    ) -> Result<Option<Beam>, Spent> {
        let Some(hole) = Hole::new(layout, &self.window) else { return Ok(None) };
        let buckets = hole.free.iter().map(|_| Bucket::default()).collect();
        let (root, laps) = (Frontier::of(&hole), layout.gain().laps + 1);
        let mut beam = Beam { sweep: self, hole, laps, buckets, history: Vec::new(), best: None };
        beam.offer(root, 0);
        let footprints = Footprint::all(&self.window);
        for cell in 0..beam.buckets.len() {
            for frontier in beam.buckets[cell].take(self.width) {
                worker.spend()?;
                on_grow(&frontier, cell);
                beam.grow(&frontier, cell, &footprints);
            }
        }
        Ok(Some(beam))
    }
}

impl Beam {
    /// Tries a wall at `cell`, and each tile.
    #[inline]
    fn grow(&mut self, frontier: &Frontier, cell: usize, footprints: &[Footprint]) {
        let link = Link { parent: self.history.len() as u32, cell: cell as u16, tile: None };
        self.history.push(frontier.link);
        let ports = frontier.ports(cell);
        if ports.any & 1 == 0 {
            let mut walled = *frontier;
            (walled.free, walled.link) = (frontier.free & !1, link);
            self.offer(walled, cell);
        }

        let stride = self.sweep.window.stride() as usize;
        let (row, column) = (cell / stride, (cell % stride) as i32);
        let runs_right = (self.hole.on_the_right[row] ^ frontier.crossings) >> column & 1 == 0;
        let at = Cursor { cell, column, runs_right };
        for footprint in footprints.iter().filter(|it| frontier.admits(it, &ports)) {
            for masks in &footprint.tiles {
                let Some(mut next) = frontier.with(masks, footprint, &ports, at) else { continue };
                next.link = Link { tile: Some(masks.id), ..link };
                next.worth += self.worth(masks.tile.piece.gain, cell, masks.id);
                if !next.paths.ports().is_empty() {
                    self.offer(next, cell);
                } else if next.unbegun == 0 && self.best.is_none_or(|best| next.worth > best.0) {
                    self.best = Some((next.worth, next.link));
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, mut frontier: Frontier, cell: usize) {
        if let Some(cell) = frontier.advance(cell, &self.hole, self.sweep.window.stride() as u32) {
            self.buckets[cell].offer(frontier, self.sweep.width);
        }
    }

    /// What a tile adds to the steps, taken as linear and divided by the laps.
    #[inline]
    fn worth(&self, Gain { laps, length, extra }: Gain, cell: usize, tile: u8) -> i32 {
        let Sweep { lap_worth, noise, salt, .. } = self.sweep;
        let chance = mix(salt ^ (cell as u64) << 8 ^ u64::from(tile)) as i16;
        let luck = (i32::from(chance) * noise * (1 + laps)) >> 16;
        STEP_WORTH * length + lap_worth * laps + STEP_WORTH * extra / self.laps + luck
    }

    /// The whole loop, whose newest piece is `last`.
    fn pieces(&self, last: Link) -> Vec<Placed> {
        let before = |link: &Link| (link.parent > 0).then(|| self.history[link.parent as usize]);
        let window = &self.sweep.window;
        self.hole.filled(std::iter::successors(Some(last), before).filter_map(|link| {
            let piece = &TILES[usize::from(link.tile?)].piece;
            let (rows, columns) = *piece.cells.iter().min_by_key(|&&cell| window.turned(cell))?;
            Some(Placed { piece, at: moved(window.spot(link.cell.into()), (-rows, -columns)) })
        }))
    }
}

#[cfg(test)]
mod fit;
#[cfg(test)]
mod tests;
