//! The map as a graph, with each island of blocks drawn together into one node.

use std::collections::VecDeque;

use grid_core::{Direction, Grid, Position, Size};

use super::Set;
use super::meter::{Meter, Spend};
use crate::Map;

/// An empty cell or an island.
pub(super) type Node = u32;

/// Nodes that cost one block each, then islands, which cost nothing and never touch each other.
pub(super) struct Graph {
    /// The empty cells, as offsets in reading order. They are the first nodes.
    cells: Vec<u32>,
    /// Where each node's neighbours start in `edges`, and where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Node>,
    /// The islands with a player on them, each once and in order.
    pub terminals: Vec<Node>,
    /// The terminal of the player who is nearest to the others.
    pub central: Node,
}

impl Graph {
    pub fn new(map: &Map, meter: &Meter) -> Spend<Self> {
        let size = map.size();
        let _nodes_held = meter.hold::<Node>(size.area())?;
        let (node_at, cells, nodes) = number_nodes(map, meter)?;
        let mut terminals: Vec<_> = map.players().iter().map(|&player| node_at[player]).collect();
        terminals.sort_unstable();
        terminals.dedup();
        let remoteness = |from: &&Position| -> usize {
            map.players().iter().map(|&to| crate::map::steps_between(**from, to)).sum()
        };
        let central =
            node_at[*map.players().iter().min_by_key(remoteness).expect("it has players")];

        // Each of a cell's four edges may be to an island, which then lists it too.
        let _edges_held = meter.hold::<Node>(9 * cells.len() + 2 * nodes)?;
        let mut starts = Vec::with_capacity(nodes + 1);
        let mut edges = Vec::with_capacity(4 * cells.len());
        for &offset in &cells {
            meter.work(1)?;
            let (cell, start) = (position(map, offset), edges.len());
            starts.push(start as u32);
            for next in Direction::ALL.iter().filter_map(|&way| size.step(cell, way)) {
                if !edges[start..].contains(&node_at[next]) {
                    edges.push(node_at[next]);
                }
            }
        }
        starts.push(edges.len() as u32);
        let mut graph = Self { cells, starts, edges, terminals, central };
        graph.link_islands(nodes, meter)?;
        Ok(graph)
    }

    /// Lists the neighbours of the islands, by a counting sort of the edges that lead to them.
    fn link_islands(&mut self, nodes: usize, meter: &Meter) -> Spend<()> {
        let first_island = self.cells.len();
        let mut next = vec![0; nodes - first_island];
        for edges in self.edges.chunks(crate::STOP_INTERVAL) {
            meter.work(edges.len() / 4)?;
            let islands = edges.iter().filter_map(|&to| (to as usize).checked_sub(first_island));
            islands.for_each(|island| next[island] += 1);
        }
        let mut end = self.edges.len() as u32;
        for slot in &mut next {
            (*slot, end) = (end, end + *slot);
            self.starts.push(end);
        }
        self.edges.resize(end as usize, 0);
        for cell in 0..first_island {
            meter.work(1)?;
            for edge in self.starts[cell]..self.starts[cell + 1] {
                let to = self.edges[edge as usize] as usize;
                if let Some(island) = to.checked_sub(first_island) {
                    self.edges[next[island] as usize] = cell as Node;
                    next[island] += 1;
                }
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> usize {
        size_of::<u32>() * (self.cells.len() + self.starts.len() + self.edges.len())
    }

    /// The blocks that it takes to use `node`: 1 or 0.
    #[inline]
    pub fn cost(&self, node: Node) -> u32 {
        u32::from((node as usize) < self.cells.len())
    }

    /// An empty cell has at most four.
    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        let node = node as usize;
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The set that holds only `node` if it is a terminal, or else the empty set.
    #[inline]
    pub fn terminal_at(&self, node: Node) -> Set {
        if self.cost(node) > 0 {
            return 0;
        }
        self.terminals.binary_search(&node).map_or(0, |index| 1 << index)
    }

    /// Queues the result of a step that paid for `node`, so that the queue stays in order of cost.
    #[inline]
    pub fn enqueue<T>(&self, queue: &mut VecDeque<T>, node: Node, step: T) {
        if self.cost(node) == 0 { queue.push_front(step) } else { queue.push_back(step) }
    }

    /// The empty cells among `nodes`.
    pub fn placement(&self, map: &Map, nodes: &[Node]) -> Vec<Position> {
        let offsets = nodes.iter().filter_map(|&node| self.cells.get(node as usize));
        offsets.map(|&offset| position(map, offset)).collect()
    }
}

fn position(map: &Map, offset: u32) -> Position {
    let width = map.size().width as u32;
    Position::new((offset / width) as usize, (offset % width) as usize)
}

/// Every cell, column by column within bands of rows, so that consecutive nodes are close together.
fn in_bands(size: Size) -> impl Iterator<Item = Position> {
    const BAND: usize = 4;
    (0..size.height).step_by(BAND).flat_map(move |top| {
        let rows = top..size.height.min(top + BAND);
        (0..size.width)
            .flat_map(move |column| rows.clone().map(move |row| Position::new(row, column)))
    })
}

/// Each cell's node, the offsets of the empty cells, and the number of nodes.
fn number_nodes(map: &Map, meter: &Meter) -> Spend<(Grid<Node>, Vec<u32>, usize)> {
    const UNNUMBERED: Node = Node::MAX;
    let size = map.size();
    let _cells_held = meter.hold::<u32>(size.area())?;
    let (mut node_at, mut cells) = (Grid::filled(size, 0), Vec::new());
    for cell in in_bands(size) {
        meter.work(1)?;
        if map.terrain.is_block(cell) {
            node_at[cell] = UNNUMBERED;
        } else {
            node_at[cell] = cells.len() as Node;
            cells.push((cell.row * size.width + cell.column) as u32);
        }
    }
    let mut nodes = cells.len();
    let mut open = VecDeque::new();
    for start in in_bands(size) {
        meter.work(1)?;
        if node_at[start] != UNNUMBERED {
            continue;
        }
        node_at[start] = nodes as Node;
        open.push_back(start);
        while let Some(cell) = open.pop_front() {
            meter.work(1)?;
            for next in Direction::ALL.iter().filter_map(|&way| size.step(cell, way)) {
                if node_at[next] == UNNUMBERED {
                    node_at[next] = nodes as Node;
                    open.push_back(next);
                }
            }
        }
        nodes += 1;
    }
    Ok((node_at, cells, nodes))
}
