//! Makes one tight level: edits a room at random, and keeps each edit that leaves its best start no
//! worse.

mod finish;
mod par;
mod room;

use grid_core::Size;
use rand::Rng;

use super::forged::{Candidates, Forged};
use super::pulls::{PullSearch, State};
use super::spec::Spec;
use crate::cells::{Bitboard, Board, Cells};
use finish::finish;

/// The first tries are all new rooms, and the climb starts from the best.
const FRESH_ROOMS: u32 = 4;
/// Tries spent on making a level more interesting once it is in the band.
const POLISH: u32 = 14;
/// A band that any room reaches still gets this many tries, or its levels would be dull.
const LEAST_TRIES: u32 = 64;
/// After this many tries without a gain, the climb starts again.
const PATIENCE: u32 = 150;

/// The states of a search: so many for each box, and more with each try, for bands that need them.
const STATES_PER_BOX: usize = 1000;
const STATES_PER_TRY: usize = 5;
const MOST_STATES: usize = 100_000;

/// What a box change is worth, and what a box that starts on a goal costs, in pushes.
const CHANGE_WORTH: u32 = 4;
const CHANGE_WORTH_BELOW_BAND: u32 = 1;
const ON_GOAL_COST: i64 = 12;

/// How good a start is. Any in the band beats any outside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    in_band: bool,
    score: i64,
}

/// The most memory that a climb takes.
pub(super) fn bytes_needed(spec: &Spec) -> usize {
    let (small, large) = (PullSearch::<1>::BYTES_PER_STATE, PullSearch::<4>::BYTES_PER_STATE);
    most_states(spec, spec.tries) * if spec.fits::<1>() { small } else { large }
}

fn most_states(spec: &Spec, tried: u32) -> usize {
    let per_box = STATES_PER_BOX + STATES_PER_TRY * (tried as usize).min(MOST_STATES);
    (spec.boxes * per_box).min(MOST_STATES)
}

/// `None` if `stop` held first.
pub(super) fn make(spec: &Spec, stop: &dyn Fn() -> bool) -> Option<Candidates> {
    if spec.fits::<1>() { climb::<1>(spec, stop) } else { climb::<4>(spec, stop) }
}

fn climb<const WORDS: usize>(spec: &Spec, stop: &dyn Fn() -> bool) -> Option<Candidates> {
    let rng = &mut spec.rng.clone();
    let board = Cells::<WORDS>::rectangle(Size::new(spec.size.width - 2, spec.size.height - 2));
    let (mut pulls, mut candidates) = (PullSearch::default(), Candidates::default());
    let mut best: Option<(Grade, Board<WORDS>)> = None;
    let (mut started, mut last_gain, mut polished) = (0, 0, 0);
    for tried in 0..spec.tries {
        if stop() {
            return None;
        }
        if tried - last_gain > PATIENCE {
            (best, started, last_gain) = (None, tried, tried);
        }
        let room = match best {
            Some((_, room)) if tried - started >= FRESH_ROOMS => room.edited(board, rng),
            _ => Board::random(board, spec.boxes, rng),
        };
        let states = pulls.run(room, *spec.pushes.end(), most_states(spec, tried));
        let deepest = states.iter().rfind(|state| is_fair(room, state));
        candidates.most_pushes =
            candidates.most_pushes.max(deepest.map_or(0, |state| state.pushes));

        let is_gain = |grade| best.is_none_or(|(best, _)| grade > best);
        let Some((grade, forged)) = best_start(spec, room, &pulls, is_gain, rng) else { continue };
        if is_gain(grade) {
            last_gain = tried;
            candidates.levels.extend(forged);
        }
        if best.is_none_or(|(best, _)| grade >= best) {
            best = Some((grade, room));
        }
        polished += u32::from(!candidates.levels.is_empty());
        if polished > POLISH && tried + 1 >= LEAST_TRIES && !spec.hardest {
            break;
        }
    }
    Some(candidates)
}

/// The grade of the best start that `pulls` has found, and its level if it is a gain in the bands.
fn best_start<const WORDS: usize>(
    spec: &Spec,
    room: Board<WORDS>,
    pulls: &PullSearch<WORDS>,
    is_gain: impl Fn(Grade) -> bool,
    rng: &mut impl Rng,
) -> Option<(Grade, Option<Forged>)> {
    let mut states = pulls.states();
    loop {
        let graded = states.iter().map(|state| (grade(spec, room, state), state));
        let (grade, &start) = graded.max_by_key(|&(grade, _)| grade)?;
        if !grade.in_band || !is_gain(grade) {
            return Some((grade, None));
        }
        let forged = finish(spec.size, room, start, pulls, rng);
        let moves = forged.solution.metrics().moves;
        if moves <= *spec.moves.end() {
            let in_band = moves >= *spec.moves.start();
            return Some((Grade { in_band, ..grade }, in_band.then_some(forged)));
        }
        // Moves grow about as pushes do.
        let most_pushes = start.pushes * spec.moves.end() / moves;
        states = &states[..states.partition_point(|state| state.pushes <= most_pushes)];
    }
}

/// Whether it may be a start: no box is on a goal, so each has to move, and the player need not be.
#[inline]
fn is_fair<const WORDS: usize>(room: Board<WORDS>, state: &State<WORDS>) -> bool {
    !state.boxes.intersects(&room.goals) && !state.region.is_subset(&room.goals)
}

#[inline]
fn grade<const WORDS: usize>(spec: &Spec, room: Board<WORDS>, state: &State<WORDS>) -> Grade {
    let in_band = spec.pushes.contains(&state.pushes) && is_fair(room, state);
    let change_worth = if in_band { CHANGE_WORTH } else { CHANGE_WORTH_BELOW_BAND };
    let on_goals = state.boxes.common(&room.goals) as i64;
    let gains = i64::from(state.pushes + change_worth * state.changes);
    Grade { in_band, score: gains - ON_GOAL_COST * on_goals }
}
