//! A solution as the optimiser holds it, and the splicing of several.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid_core::{Cell, CellSet};
use rustc_hash::FxHashMap;

use super::scale::Scale;
use super::walker::Walker;
use super::window::Window;
use crate::board::{Layout, Push};
use crate::work::Work;

/// What splicing holds for each push.
const BYTES_TO_SPLICE: usize = 96;
const NONE: usize = usize::MAX;

/// The pushes of a solution, each with its price and that of the walk to it.
pub(super) struct Line {
    pub pushes: Vec<Push>,
    prices: Vec<u64>,
    pub price: u64,
}

impl Line {
    pub async fn new(pushes: Vec<Push>, scale: &Scale, layout: &Layout, work: &Work) -> Self {
        let _held = work.reserve(pushes.len() * BYTES_TO_SPLICE / 2).await;
        let whole = Window::whole(layout, &pushes);
        let sums = whole.prices(scale, &mut Walker::new(layout, scale.objective), work).await;
        let prices = sums.windows(2).take(pushes.len()).map(|sums| sums[1] - sums[0]).collect();
        Self { price: sums[pushes.len()], prices, pushes }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pushes[..]) + size_of_val(&self.prices[..])
    }

    /// The cheapest solution that changes between `lines` where they reach the same boxes by the
    /// same push. It has no loop. This is Dijkstra's search over the states of them all.
    pub async fn spliced(lines: &[&Self], layout: &Layout, work: &Work) -> Self {
        let steps: usize = lines.iter().map(|line| line.pushes.len()).sum();
        let _held = work.reserve(steps * BYTES_TO_SPLICE).await;
        let graph = Graph::new(lines, layout, work).await;
        let mut came_by = vec![None; graph.first_edges.len()];
        let mut open = BinaryHeap::from([Reverse((0, 0, NONE))]);
        loop {
            let Reverse((price, state, by)) = open.pop().expect("each line gets to the end");
            if came_by[state].is_some() {
                continue;
            }
            came_by[state] = Some(by);
            if graph.ends.contains(&state) {
                let back = |edge: &&Edge| graph.edges.get(came_by[edge.from]?);
                let path = std::iter::successors(graph.edges.get(by), back);
                let (mut pushes, mut prices): (Vec<_>, Vec<_>) =
                    path.map(|edge| (edge.push, edge.price)).unzip();
                pushes.reverse();
                prices.reverse();
                return Self { pushes, prices, price };
            }
            let mut next = graph.first_edges[state];
            while let Some(edge) = graph.edges.get(next) {
                open.push(Reverse((price + edge.price, edge.to, next)));
                next = edge.sibling;
            }
            work.spend(1);
            work.checkpoint().await;
        }
    }
}

/// The states of some lines, numbered from the start.
struct Graph {
    first_edges: Vec<usize>,
    edges: Vec<Edge>,
    ends: Vec<usize>,
}

struct Edge {
    from: usize,
    to: usize,
    push: Push,
    price: u64,
    /// The next edge from the same state.
    sibling: usize,
}

impl Graph {
    /// Boxes are told apart by 64 bits of hash. No proof rests on that, and the result is replayed.
    async fn new(lines: &[&Line], layout: &Layout, work: &Work) -> Self {
        let mut graph = Self { first_edges: vec![NONE], edges: Vec::new(), ends: Vec::new() };
        let mut numbers = FxHashMap::default();
        let hash_of = |cell: Cell| CellSet([u64::from(cell.0)]).salted_hash(0);
        for line in lines {
            let (mut from, mut hash) = (0, 0);
            for (&push, &price) in line.pushes.iter().zip(&line.prices) {
                hash ^= hash_of(push.from) ^ hash_of(layout.step(push.from, push.direction));
                let to = *numbers.entry((hash, push.from, push.direction)).or_insert_with(|| {
                    graph.first_edges.push(NONE);
                    graph.first_edges.len() - 1
                });
                let sibling = std::mem::replace(&mut graph.first_edges[from], graph.edges.len());
                graph.edges.push(Edge { from, to, push, price, sibling });
                from = to;
                work.spend(1);
                work.checkpoint().await;
            }
            graph.ends.push(from);
        }
        graph
    }
}
