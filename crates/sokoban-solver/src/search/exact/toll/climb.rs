//! Raises the bound of one [`Half`], a toll at a time, until the game is won.

use grid_core::Limit;

use super::half::Half;
use super::prover::{Position, Prover, Step, Unproven};
use super::tolls::{ENDLESS, Toll, Tolls};
use crate::analysis::Way;
use crate::search::Meter;

/// A first position, and what is known of it.
struct Root<const W: usize> {
    position: Position<W>,
    /// The pushes that it is proven to cost apart from `toll`.
    base: u32,
    toll: Toll,
}

/// One game, its bound so far, and in the end its cheapest win.
pub(super) struct Climb<const W: usize> {
    pub prover: Prover<W>,
    roots: Vec<Root<W>>,
    pub win: Option<(Position<W>, Vec<Step>)>,
}

impl<const W: usize> Climb<W> {
    /// A forward game adds its tolls to `earlier` pushes. A backward one knows its own.
    pub fn new(tolls: &Tolls<W>, half: Half<W>, earlier: u32) -> Self {
        let root = |position: Position<W>| {
            let player = tolls.floor.square(position.player);
            let free = if half.way == Way::Push { earlier } else { tolls.free_pushes(player)? };
            Some(Root {
                position,
                base: free + 2 * half.lone_tolls(tolls, position.boxes, player),
                toll: 0,
            })
        };
        let roots = tolls.starts(half.way).into_iter().filter_map(root).collect();
        Self { prover: Prover::new(half), roots, win: None }
    }

    /// No solution has fewer pushes. `None` if there is none.
    pub fn bound(&self) -> Option<u32> {
        self.roots.iter().map(Root::bound).min().filter(|&bound| bound < ENDLESS)
    }

    /// Goes on until the game is won or lost, or the bound reaches `enough`.
    pub fn run(&mut self, enough: u32, meter: &mut Meter) -> Result<(), Limit> {
        while self.win.is_none()
            && let Some(root) = self.roots.iter_mut().min_by_key(|root| root.bound())
            && root.bound() < enough.min(ENDLESS)
        {
            let boxes = root.position.boxes - self.prover.half.exits;
            match self.prover.exceed(Position { boxes, ..root.position }, root.toll, meter) {
                Ok(toll) => root.toll = toll,
                Err(Unproven::Won(steps)) => self.win = Some((root.position, steps)),
                Err(Unproven::OutOfBudget(limit)) => return Err(limit),
            }
        }
        Ok(())
    }
}

impl<const W: usize> Root<W> {
    fn bound(&self) -> u32 {
        self.base + 2 * self.toll
    }
}
