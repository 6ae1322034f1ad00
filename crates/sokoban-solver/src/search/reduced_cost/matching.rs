//! Bipartite matching by augmenting paths, for the sets that Hall's theorem gives where it fails.

use grid_core::{Cell, Words};

use crate::board::SearchDirection::Forward;
use crate::heuristic::Distances;
use crate::table::SharedTables;
use crate::work::Work;

/// Boxes of the start that reach fewer goals than they number, if there are any.
pub(crate) async fn crowded_boxes<W: Words>(
    tables: &SharedTables<W>,
    work: &Work,
) -> Option<Vec<Cell>> {
    let (board, distances) = (tables.board(), tables.distances(Forward, work).await);
    let (boxes, mut partners, mut held) = (&board.layout.starts, Vec::new(), work.hold());
    let mut owners = vec![None; boxes.len()];
    for (one, &cell) in boxes.iter().enumerate() {
        let row = distances.from(board.sides.spot(cell, board.layout.player));
        partners.push((0..row.len()).filter(|&goal| row[goal] != Distances::NEVER).collect());
        if let Some(rivals) = pair(one, &partners, &mut owners) {
            return Some(rivals.into_iter().map(|rival| boxes[rival]).collect());
        }
        held.set(partners.len() * boxes.len() * size_of::<usize>());
        work.spend((partners.len() * boxes.len() / 64) as u64);
        work.checkpoint().await;
    }
    None
}

/// Finds `one` a partner along an augmenting path, or else gives it and all that are in its way.
pub(super) fn pair(
    one: usize,
    partners: &[Vec<usize>],
    owners: &mut [Option<usize>],
) -> Option<Vec<usize>> {
    // By partner: the place in `rivals` of the box that wants it.
    let mut wanted_by = vec![None; owners.len()];
    let (mut rivals, mut next) = (vec![(one, None)], 0);
    while let Some(&(rival, _)) = rivals.get(next) {
        for &partner in &partners[rival] {
            if wanted_by[partner].is_some() {
                continue;
            }
            wanted_by[partner] = Some(next);
            if let Some(owner) = owners[partner] {
                rivals.push((owner, Some(partner)));
                continue;
            }
            let mut free = Some(partner);
            while let Some(partner) = free {
                let (rival, given_up) = rivals[wanted_by[partner].expect("it was reached")];
                (owners[partner], free) = (Some(rival), given_up);
            }
            return None;
        }
        next += 1;
    }
    Some(rivals.into_iter().map(|(rival, _)| rival).collect())
}
