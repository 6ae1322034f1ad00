//! Hopcroft and Tarjan's search for the cut vertices of a graph.

use std::ops::Range;

/// A depth-first search, with its own stack because a corridor can be very long.
pub(super) struct CutSearch {
    /// The order in which it entered each node, from 1.
    pub entered: Vec<u32>,
    clock: u32,
    /// A node, the cursor among its neighbours, and the earliest node that its subtree touches.
    stack: Vec<(u32, u32, u32)>,
}

impl CutSearch {
    pub fn new(nodes: usize) -> Self {
        Self { entered: vec![0; nodes], clock: 0, stack: Vec::new() }
    }

    /// Enters all that is joined to `root`, and returns their entry numbers. `neighbour` gives a
    /// node's next one and moves the cursor, which starts at 0. `cut` gets a node with each span of
    /// entry numbers that only it joins to the root.
    #[inline]
    pub fn run(
        &mut self,
        root: u32,
        neighbour: impl Fn(u32, &mut u32) -> Option<u32>,
        mut cut: impl FnMut(u32, Range<u32>),
    ) -> Range<u32> {
        let Self { entered, clock, stack } = self;
        *clock += 1;
        entered[root as usize] = *clock;
        let (mut node, mut cursor, mut earliest) = (root, 0, *clock);
        loop {
            if let Some(next) = neighbour(node, &mut cursor) {
                if entered[next as usize] != 0 {
                    earliest = earliest.min(entered[next as usize]);
                } else {
                    stack.push((node, cursor, earliest));
                    *clock += 1;
                    entered[next as usize] = *clock;
                    (node, cursor, earliest) = (next, 0, *clock);
                }
                continue;
            }
            let span = entered[node as usize]..*clock + 1;
            let Some((parent, rest, touched)) = stack.pop() else { return span };
            if earliest >= entered[parent as usize] {
                cut(parent, span);
            }
            (node, cursor, earliest) = (parent, rest, earliest.min(touched));
        }
    }

    /// Starts again, once it has entered no nodes but these.
    pub fn forget(&mut self, nodes: impl Iterator<Item = u32>) {
        nodes.for_each(|node| self.entered[node as usize] = 0);
        self.clock = 0;
    }
}
