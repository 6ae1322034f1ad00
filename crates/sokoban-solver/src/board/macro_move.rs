//! Macro moves: everywhere that one box can be taken while the others stay put.
//!
//! This is a breadth-first search over the box's cell and the sides of it that the player can reach.

use std::sync::Arc;

use grid_core::{Cell, CellSet, Direction};

use super::box_move::BoxMove;
use super::box_move::SearchDirection::{self, Backward, Forward};
use super::layout::Layout;
use super::obstacles::{Obstacles, Partition, SideSet};
use crate::cpu::accelerated;

/// One macro move. It names only its ends; the steps between are found when they are needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MacroMove {
    pub from: Cell,
    pub to: Cell,
    /// A cell of the player's region afterwards.
    pub player: Cell,
}

impl MacroMove {
    /// The move of the opposite search that takes it back, to a player on `player`.
    pub fn undone(self, player: Cell) -> Self {
        Self { from: self.to, to: self.from, player }
    }
}

/// The end of a macro move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub to: Cell,
    /// Where the player stands after the last step.
    pub player: Cell,
    /// How many single pushes or pulls it takes.
    pub steps: u16,
    /// How many regions of floor meet at the box.
    pub regions: u8,
    /// How many separate stretches of floor touch the box.
    pub stretches: u8,
    /// The sides of the box that the player can walk to afterwards.
    pub sides: SideSet,
    /// The last step's direction, and the place of the landing before it.
    direction: Direction,
    before: u32,
}

/// The single steps of the macro move to `end`, one of `landings`.
pub(crate) fn steps_to(
    layout: &Layout,
    search: SearchDirection,
    landings: &[Landing],
    end: &Landing,
) -> Vec<BoxMove> {
    let (mut steps, mut end) = (Vec::new(), end);
    while end.steps > 0 {
        let before = &landings[end.before as usize];
        steps.push(search.box_move(layout, before.to, end.direction));
        end = before;
    }
    steps.reverse();
    steps
}

/// The generator of macro moves, and its working space.
pub(crate) struct MacroMoves {
    layout: Arc<Layout>,
    obstacles: Obstacles,
    /// For each cell, the sides that the search has been on and, if any, how a box parts them.
    visits: Vec<(SideSet, Partition)>,
    landings: Vec<Landing>,
}

impl MacroMoves {
    /// For a board without boxes.
    pub fn new(layout: Arc<Layout>) -> Self {
        let visits = vec![Default::default(); layout.table_len()];
        Self { obstacles: Obstacles::new(&layout), layout, visits, landings: Vec::new() }
    }

    /// The most that it may come to hold.
    pub fn bytes(&self) -> usize {
        self.obstacles.bytes() + self.visits.len() * 3 * size_of::<Landing>()
    }

    /// Takes on another position.
    pub fn place(&mut self, boxes: CellSet<&[u64]>) {
        self.obstacles.place(boxes);
    }

    /// Takes a box from `from` over `live` cells, with the player at `sides` of it. The landings
    /// come nearest first, and the first is the box staying where it is.
    pub fn landings(
        &mut self,
        search: SearchDirection,
        from: Cell,
        sides: SideSet,
        live: CellSet<&[u64]>,
    ) -> &[Landing] {
        // An arm for each, so that the direction is a constant in the loop.
        accelerated!(move || match search {
            Forward => self.landings_until(Forward, from, sides, live, |_| false),
            Backward => self.landings_until(Backward, from, sides, live, |_| false),
        })
    }

    /// The same, but only as far as the first landing that is `wanted`.
    #[inline(always)]
    pub fn landings_until(
        &mut self,
        search: SearchDirection,
        from: Cell,
        sides: SideSet,
        live: CellSet<&[u64]>,
        mut wanted: impl FnMut(&Landing) -> bool,
    ) -> &[Landing] {
        let Self { layout, obstacles, visits, landings } = self;
        landings.drain(..).for_each(|landing| visits[landing.to.index()].0 = SideSet(0));
        obstacles.lift(from);
        let partition @ Partition { regions, stretches, .. } = obstacles.partition(from);
        visits[from.index()] = (sides, partition);
        let (to, player, direction) = (from, from, Direction::Left);
        landings.push(Landing {
            to,
            player,
            steps: 0,
            regions,
            stretches,
            sides,
            direction,
            before: 0,
        });
        let mut before = 0;
        while let Some(&Landing { to: at, steps, sides, .. }) = landings.get(before as usize) {
            // No branch for each side, since none of them could be foreseen.
            let new = SideSet::from_fn(
                #[inline(always)]
                |side| {
                    let direction = search.side(side);
                    let to = layout.step(at, direction);
                    // A push needs the cell ahead of the box, and a pull the one behind the player.
                    let before_needed = if search == Forward { at } else { to };
                    obstacles.is_free(before_needed, direction)
                        & live.contains(to)
                        & (visits[to.index()].0.0 >> side as u8 & 1 == 0)
                },
            );
            for side in SideSet(sides.0 & new.0).iter() {
                let direction = search.side(side);
                let to = layout.step(at, direction);
                let (visited, partition) = &mut visits[to.index()];
                if visited.0 == 0 {
                    *partition = obstacles.partition(to);
                }
                let Partition { joined, regions, stretches } = *partition;
                let (player, steps, sides) =
                    (layout.step(to, side), steps.saturating_add(1), joined[side]);
                visited.0 |= sides.0;
                let landing =
                    Landing { to, player, steps, regions, stretches, sides, direction, before };
                landings.push(landing);
                if wanted(&landing) {
                    return landings;
                }
            }
            before += 1;
        }
        landings
    }
}
