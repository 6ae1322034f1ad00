//! Lagrangian ascent: changes the dual prices where a decomposition's two wins do not fit together.
//!
//! The forward win brings each box to some cell of the zone, and the backward win takes each from
//! one. Neither counts how many boxes use an entrance, so each may send them all through its own
//! favourite. If the two cannot be paired by free pushes, Hall's theorem gives a set of spots that
//! no free push leaves, and that more boxes reach in the forward win than in the backward one.
//! Raising its prices by two keeps every reduced cost whole and not negative, and makes that pair
//! of wins dearer.

use grid_core::{ByDirection, Cell, CellSet, Words};
use rand::Rng;

use super::decomposition::Decomposition;
use super::matching::pair;
use super::prices::{PricedMove, Prices};
use super::relaxation::Relaxation;
use super::win::{Win, WinStep};
use crate::board::SearchDirection::{self, Backward, Forward};
use crate::board::{BySearchDirection, Spot, State};
use crate::work::Work;

/// Prices under which its two wins cost more, unless it has none or they fit together.
pub(super) async fn repriced<'a, W: Words>(
    decomposition: &Decomposition<'a, W>,
    random: &mut impl Rng,
) -> Option<Prices<'a, W>> {
    let (prices, mut ends) =
        (&*decomposition.prices, BySearchDirection::<Vec<Vec<Spot>>>::default());
    for search in SearchDirection::BOTH {
        let deepening = &decomposition.deepenings[search];
        ends[search] = ends_of(&deepening.prover.relaxation, deepening.win()?).await;
    }
    // Lowering the spots before the backward win's is the mirror image, and a different step.
    let search = SearchDirection::BOTH[usize::from(random.random::<bool>())];
    let mut free_moves = vec![Vec::new(); prices.board.sides.table_len()];
    for step in prices.moves[search].all().iter().filter(|step| step.reduced_cost == 0) {
        let (from, to) = prices.board.sides.of_move(search, step.step);
        free_moves[from.index()].push(to);
    }
    let (ours, theirs) = (&ends[search], &ends[search.reversed()]);
    let spots = crowded_spots(&free_moves, ours, theirs, random.random(), prices.work).await?;
    Some(prices.shifted(&spots, if search == Forward { 2 } else { -2 }))
}

/// For each box of `win`, the spots where it could have passed to the other relaxation.
async fn ends_of<W: Words>(relaxation: &Relaxation<'_, W>, win: &Win<W>) -> Vec<Vec<Spot>> {
    let (Relaxation { board, exits, work, .. }, State { mut boxes, mut player }) =
        (relaxation, win.start.clone());
    let mut ends: Vec<_> =
        (&boxes & exits).iter().map(|cell| vec![board.sides.spot(cell, player)]).collect();
    boxes -= exits;
    for &step in win.steps.iter().rev() {
        match step {
            WinStep::Move(step) => {
                (boxes, player) = (step.played(&boxes), step.after);
                ends.extend(step.leaves.then(|| vec![end_of(relaxation, &step)]));
            }
            WinStep::Clear(cell) => {
                boxes.remove(cell);
                ends.push(free_ends(relaxation, &boxes, cell, player).await);
            }
        }
        work.checkpoint().await;
    }
    ends.extend(boxes.iter().map(|cell| vec![board.sides.spot(cell, player)]));
    ends
}

/// The spot in the zone of a move across its edge.
fn end_of<W: Words>(relaxation: &Relaxation<W>, step: &PricedMove) -> Spot {
    let (from, to) = relaxation.board.sides.of_move(relaxation.search, step.step);
    if relaxation.search == Backward { from } else { to }
}

/// The ends of all the free ways out that a box and the player have among `others`.
async fn free_ends<W: Words>(
    relaxation: &Relaxation<'_, W>,
    others: &CellSet<W>,
    cell: Cell,
    player: Cell,
) -> Vec<Spot> {
    let Relaxation { board, work, .. } = relaxation;
    let (mut open, mut ends) = (vec![(cell, player)], Vec::new());
    let mut tried = ByDirection::from_fn(|_| board.empty());
    while let Some((from, player)) = open.pop() {
        let region = board.region(player, &others.with(from));
        for step in relaxation.free_moves(others, from) {
            if region.contains(step.stand) && !tried[step.direction].contains(from) {
                tried[step.direction].insert(from);
                match step.leaves {
                    true => ends.push(end_of(relaxation, step)),
                    false => open.push((step.to, step.after)),
                }
            }
        }
        work.spend(2 * board.pace());
        work.checkpoint().await;
    }
    ends
}

/// By spot, whether `free_moves` lead there from some of `ours` that cannot all be paired with
/// boxes of `theirs`: those that are in the way of `only_one` box without a partner, or of all.
async fn crowded_spots(
    free_moves: &[Vec<Spot>],
    ours: &[Vec<Spot>],
    theirs: &[Vec<Spot>],
    only_one: bool,
    work: &Work,
) -> Option<Vec<bool>> {
    let mut partners: Vec<Vec<usize>> = Vec::new();
    for ends in ours {
        let reached = reached_from(free_moves, ends.clone());
        let can_meet = |&other: &usize| theirs[other].iter().any(|spot| reached[spot.index()]);
        partners.push((0..theirs.len()).filter(can_meet).collect());
        work.spend(((free_moves.len() + theirs.len()) / 16) as u64);
        work.checkpoint().await;
    }
    let (mut owners, mut crowd) = (vec![None; theirs.len()], Vec::new());
    for one in 0..ours.len() {
        let rivals = pair(one, &partners, &mut owners);
        work.spend((rivals.as_ref().map_or(1, Vec::len) * theirs.len() / 64) as u64);
        work.checkpoint().await;
        if only_one && rivals.is_some() {
            crowd.clear();
        }
        crowd.extend(rivals.into_iter().flatten());
    }
    let ends = crowd.iter().flat_map(|&one| ours[one].clone());
    (!crowd.is_empty()).then(|| reached_from(free_moves, ends.collect()))
}

fn reached_from(free_moves: &[Vec<Spot>], mut open: Vec<Spot>) -> Vec<bool> {
    let mut reached = vec![false; free_moves.len()];
    while let Some(spot) = open.pop() {
        if !std::mem::replace(&mut reached[spot.index()], true) {
            open.extend(&free_moves[spot.index()]);
        }
    }
    reached
}
