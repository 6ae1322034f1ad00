//! A good tree, quickly: Takahashi and Matsuyama's rule joins the nearest player to the tree so
//! far, again and again.

use std::collections::VecDeque;

use grid_core::account::{Meter, Spend};

use super::graph::{FAR, Graph, Node};

/// The nodes of a tree that joins every terminal, grown from `root` over the edges that
/// `usable(from, to)` allows. Those must lead to every terminal.
pub(super) fn grow(
    graph: &Graph,
    root: Node,
    usable: impl Fn(Node, Node) -> bool,
    meter: &Meter,
) -> Spend<Vec<Node>> {
    let mut held = meter.held();
    // The cost of joining each node to the tree, its own included. It only ever falls.
    let mut distance = held.filled(FAR, graph.len(), meter)?;
    let mut parent = held.filled(0, graph.len(), meter)?;
    let mut tree = vec![root];
    let mut spread = 0;
    let mut waiting: Vec<_> = graph.terminals.iter().copied().filter(|&t| t != root).collect();
    let mut open = VecDeque::new();
    while !waiting.is_empty() {
        for &node in &tree[spread..] {
            (distance[node as usize], parent[node as usize]) = (0, node);
            open.push_back(node);
        }
        spread = tree.len();
        while let Some(node) = open.pop_front() {
            meter.work(1)?;
            for &next in graph.neighbours(node) {
                let through = distance[node as usize] + graph.cost(next);
                if through < distance[next as usize] && usable(node, next) {
                    (distance[next as usize], parent[next as usize]) = (through, node);
                    graph.enqueue(&mut open, next, next);
                }
            }
        }
        let nearest = (0..waiting.len()).min_by_key(|&index| distance[waiting[index] as usize]);
        let mut node = waiting.swap_remove(nearest.expect("a terminal is waiting"));
        while parent[node as usize] != node {
            held.push(&mut tree, node)?;
            node = parent[node as usize];
        }
    }
    Ok(tree)
}
