//! The subset search's costs, which break ties between trees with the same number of blocks.
//!
//! Cut a tree at its terminals, and it falls into *full components*. Of two trees with as many
//! blocks, the one with more of those counts as cheaper. A replacement ends on terminals, so it
//! then beats most branches that it would only have tied.
//!
//! That is sound if a branch's replacement makes a cycle, too. Taking a terminal out of one
//! component on the cycle breaks it, and the component either remains or frees a block.

use super::Set;
use super::graph::{Graph, Node};

/// Stands for no label. It is more than any tree costs, and two of them add up without overflow.
pub(super) const ABSENT: u32 = 1 << 29;

/// What a block adds to a cost, and what a full component takes off.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    block: u32,
    component: u32,
}

impl Scale {
    /// A scale for trees of up to `ceiling` blocks. For many millions, it has no room to break
    /// ties.
    pub fn new(ceiling: u32) -> Self {
        // A tree has fewer components than terminals.
        let fits = ceiling < ABSENT / Set::BITS / 2;
        Self { block: if fits { Set::BITS } else { 1 }, component: fits.into() }
    }

    /// The most that a tree of so many blocks can cost.
    #[inline]
    pub fn of_blocks(self, blocks: u32) -> u32 {
        blocks.saturating_mul(self.block).min(ABSENT)
    }

    /// The cost of so many blocks in so many components.
    pub fn of_forest(self, blocks: u32, components: u32) -> u32 {
        self.of_blocks(blocks) - components * self.component
    }

    /// The whole blocks that fit in `cost`.
    #[inline]
    pub fn blocks_in(self, cost: u32) -> u32 {
        cost >> self.block.trailing_zeros()
    }

    /// What moving a tree's top to a neighbour adds. Arriving on a terminal ends a component.
    #[inline]
    pub fn of_step(self, graph: &Graph, from: Node, to: Node) -> u32 {
        let ends = graph.terminal_at(to) != 0;
        graph.cost(from) * self.block - u32::from(ends) * self.component
    }
}
