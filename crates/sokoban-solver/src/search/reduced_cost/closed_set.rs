//! Proves a deadlock in which boxes can move for ever, where deepening would never end.
//!
//! It lists every state that a group of boxes can reach alone. If none is won, each is a pattern
//! of infinite cost, whose moves lead to others of the set.

use grid_core::{Cell, CellSet, Words};
use rustc_hash::FxHashMap;

use super::penalties::{PatternId, PatternSum};
use super::prices::{INFINITE, PricedMove};
use super::prover::Prover;
use super::relaxation::Relaxation;
use crate::board::State;
use crate::deadlock::freeze;
use crate::work::UNITS_PER_NODE;

/// A state of the group, and the pattern that holds after each of its moves.
struct Member<W> {
    boxes: CellSet<W>,
    region: CellSet<W>,
    moves: Vec<(PricedMove, PatternId)>,
}

/// The pattern that `boxes` can never win, unless they can, or the work reaches `until`.
pub(super) async fn prove_deadlock<W: Words>(
    prover: &mut Prover<'_, W>,
    boxes: CellSet<W>,
    player: Cell,
    until: u64,
) -> Option<PatternSum<W>> {
    let Relaxation { board, problem, work, .. } = prover.relaxation;
    let (region, first) = (board.region(player, &boxes), prover.penalties.next_id());
    let mut ids = FxHashMap::from_iter([(State::new(boxes.clone(), &region), first)]);
    let (mut members, mut held) = (vec![Member { boxes, region, moves: Vec::new() }], work.hold());
    let mut done = 0;
    while let Some(Member { boxes, region, .. }) = members.get(done) {
        if prover.relaxation.is_won(boxes, region) || work.units() >= until {
            return None;
        }
        let (boxes, moves) = (boxes.clone(), prover.relaxation.legal_moves(boxes, region));
        for step in moves.collect::<Vec<_>>() {
            if !step.leaves && freeze::is_deadlock(problem, &boxes.without(step.from), step.to) {
                continue;
            }
            let after = step.played(&boxes);
            let region = board.region(step.after, &after);
            let id = *ids.entry(State::new(after.clone(), &region)).or_insert_with(|| {
                prover.known_deadlock(&after, step.after).unwrap_or_else(|| {
                    members.push(Member { boxes: after, region, moves: Vec::new() });
                    first.plus(members.len() - 1)
                })
            });
            members[done].moves.push((step, id));
            work.count(1, UNITS_PER_NODE * board.pace());
        }
        done += 1;
        held.set(ids.len() * (4 * size_of::<Member<W>>() + 3 * board.heap_bytes()));
        work.checkpoint().await;
    }
    for Member { boxes, region, moves } in members {
        if let Some(hints) = &mut prover.hints {
            hints.open_group();
            moves.iter().for_each(|(step, id)| hints.note(step, &[*id]));
            hints.keep(&[]);
            hints.close_group();
        }
        prover.penalties.learn(boxes, region, INFINITE, &[]);
        work.spend(board.pace());
        work.checkpoint().await;
    }
    let mut sum = PatternSum::empty(board);
    prover.penalties.add(&mut sum, first);
    Some(sum)
}
