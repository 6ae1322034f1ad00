//! Lower bounds by Wong's dual ascent.
//!
//! Direct a tree away from its root, and charge each edge the cost of the node that it enters. A
//! *moat* is a set of nodes that holds a terminal but not the root, so every tree enters it. If no
//! edge enters two moats, and none of those edges is free, a tree costs at least a block a moat.
//! Each terminal grows moats, one around the other, until it meets the root or another terminal.

use grid_core::account::{Held, Meter, Spend};

use super::Set;
use super::graph::{Graph, Node};

/// Moats around every terminal but the root.
pub(super) struct Moats<'a> {
    pub graph: &'a Graph,
    pub root: Node,
    /// For each empty cell, a bit for each neighbour whose edge into it enters a moat.
    charged: Vec<u8>,
    /// For each terminal, the nodes that it has taken in, each with the moats dug by then.
    taken: Vec<Vec<(Node, u32)>>,
    /// For each terminal, its moats.
    dug: Vec<u32>,
    held: Held,
}

impl<'a> Moats<'a> {
    pub fn dig(graph: &'a Graph, root: Node, meter: &Meter) -> Spend<Self> {
        let count = graph.terminals.len();
        let mut held = meter.held();
        held.grow::<u8>(graph.len())?;
        held.grow::<Set>(graph.len())?;
        let (charged, taken) = (vec![0; graph.len()], vec![Vec::new(); count]);
        let mut moats = Self { graph, root, charged, taken, dug: vec![0; count], held };
        // For each node, the terminals that have taken it in.
        let mut within: Vec<Set> = vec![0; graph.len()];
        // For each terminal, its nodes that had a neighbour outside when last seen.
        let mut shores = vec![Vec::new(); count];
        for (index, &terminal) in graph.terminals.iter().enumerate() {
            within[terminal as usize] = 1 << index;
            moats.held.push(&mut moats.taken[index], (terminal, 0))?;
            shores[index].push(terminal);
        }
        let mut growing: Vec<_> = (0..count).filter(|&t| graph.terminals[t] != root).collect();
        let mut widths = vec![0; count];
        // The narrowest moat goes first, since it uses up the fewest edges.
        while let Some(&terminal) = growing.iter().min_by_key(|&&terminal| widths[terminal]) {
            let shore = &mut shores[terminal];
            let edges = moats.widen(terminal, shore, &mut within, meter)?;
            let has_met = |other: Node| within[other as usize] >> terminal & 1 != 0;
            let others = growing.iter().filter(|&&other| other != terminal);
            if has_met(root) || others.map(|&other| graph.terminals[other]).any(has_met) {
                growing.retain(|&other| other != terminal);
                continue;
            }
            let stale = edges > widths[terminal];
            widths[terminal] = edges;
            if !stale {
                moats.charge(terminal, shore, &within);
            }
        }
        Ok(moats)
    }

    /// Takes in every node with a free or charged edge into the terminal's region, and counts the
    /// edges that still enter it.
    fn widen(
        &mut self,
        terminal: usize,
        shore: &mut Vec<Node>,
        within: &mut [Set],
        meter: &Meter,
    ) -> Spend<usize> {
        let is_outside = |within: &[Set], node: Node| within[node as usize] >> terminal & 1 == 0;
        let mut next = 0;
        while let Some(&node) = shore.get(next) {
            next += 1;
            meter.work(1)?;
            for (slot, &from) in self.graph.neighbours(node).iter().enumerate() {
                let paid =
                    self.graph.cost(node) == 0 || self.charged[node as usize] >> slot & 1 != 0;
                if paid && is_outside(within, from) {
                    within[from as usize] |= 1 << terminal;
                    self.held.push(&mut self.taken[terminal], (from, self.dug[terminal]))?;
                    shore.push(from);
                }
            }
        }
        let mut edges = 0;
        shore.retain(|&node| {
            let neighbours = self.graph.neighbours(node).iter();
            let entering = neighbours.filter(|&&from| is_outside(within, from)).count();
            edges += entering;
            entering > 0
        });
        Ok(edges)
    }

    /// Makes the terminal's region, which must just have been widened, its next moat.
    fn charge(&mut self, terminal: usize, shore: &[Node], within: &[Set]) {
        for &node in shore {
            for (slot, &from) in self.graph.neighbours(node).iter().enumerate() {
                let outside = within[from as usize] >> terminal & 1 == 0;
                self.charged[node as usize] |= u8::from(outside) << slot;
            }
        }
        self.dug[terminal] += 1;
    }

    /// No tree costs less.
    pub fn lower_bound(&self) -> u32 {
        self.dug.iter().sum()
    }

    /// Whether the edge is free or enters a moat. Such edges lead from the root to every terminal.
    #[inline]
    pub fn is_paid(&self, from: Node, to: Node) -> bool {
        let slot = || self.graph.neighbours(to).iter().position(|&node| node == from);
        self.graph.cost(to) == 0
            || slot().is_some_and(|slot| self.charged[to as usize] >> slot & 1 != 0)
    }

    /// For each node, the fewest unpaid edges on a way from the root.
    pub fn surcharges(&self, held: &mut Held, meter: &Meter) -> Spend<Vec<u32>> {
        self.graph.distances(&[self.root], |from, to| self.is_paid(from, to), held, meter)
    }

    /// Every node within a moat: the moat's terminal, the node, and how many of that terminal's
    /// moats are around it.
    pub fn depths(&self) -> impl Iterator<Item = (usize, Node, u32)> {
        self.taken.iter().zip(&self.dug).enumerate().flat_map(|(terminal, (taken, dug))| {
            taken.iter().map(move |&(node, dug_before)| (terminal, node, dug - dug_before))
        })
    }
}
