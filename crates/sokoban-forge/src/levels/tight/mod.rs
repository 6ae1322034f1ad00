//! Makes one tight level: edits a room at random, and keeps each edit that leaves its best start no
//! worse.

mod finish;
mod room;

use grid_core::Size;

use super::brief::{Brief, Harvest};
use super::cells::{Bitboard, Cells};
use super::survey::{Room, State, Survey};
use finish::finish;

/// The first tries are all new rooms, and the climb starts from the best.
const FRESH_ROOMS: u32 = 4;
/// Tries spent on making a level more interesting once it is in the band.
const POLISH: u32 = 14;
/// A band that any room reaches still gets this many tries, or its levels would be dull.
const LEAST_TRIES: u32 = 64;
/// After this many tries without a gain, the climb starts again.
const PATIENCE: u32 = 150;

/// A survey's states: so many for each box, and more with each try, for bands that need them.
const STATES_PER_BOX: usize = 1000;
const STATES_PER_TRY: usize = 5;
const MOST_STATES: usize = 100_000;

/// What a box change is worth, and what a box that starts on a goal costs, in pushes.
pub(super) const CHANGE_WORTH: u32 = 4;
const CHANGE_WORTH_BELOW_BAND: u32 = 1;
const ON_GOAL_COST: i64 = 12;

/// How good a start is. Any in the band beats any outside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    in_band: bool,
    score: i64,
}

/// The most memory that a climb takes.
pub(super) fn bytes_needed(brief: &Brief) -> usize {
    let (small, large) = (Survey::<1>::BYTES_PER_STATE, Survey::<4>::BYTES_PER_STATE);
    most_states(brief, brief.tries) * if brief.fits::<1>() { small } else { large }
}

fn most_states(brief: &Brief, tried: u32) -> usize {
    let per_box = STATES_PER_BOX + STATES_PER_TRY * (tried as usize).min(MOST_STATES);
    (brief.boxes * per_box).min(MOST_STATES)
}

/// `None` if `stop` held first.
pub(super) fn make(brief: &Brief, stop: &dyn Fn() -> bool) -> Option<Harvest> {
    if brief.fits::<1>() { climb::<1>(brief, stop) } else { climb::<4>(brief, stop) }
}

fn climb<const WORDS: usize>(brief: &Brief, stop: &dyn Fn() -> bool) -> Option<Harvest> {
    let rng = &mut brief.rng.clone();
    let board = Cells::<WORDS>::rectangle(Size::new(brief.size.width - 2, brief.size.height - 2));
    let (mut survey, mut harvest) = (Survey::default(), Harvest::default());
    let mut best: Option<(Grade, Room<WORDS>)> = None;
    let (mut started, mut last_gain, mut polished) = (0, 0, 0);
    for tried in 0..brief.tries {
        if stop() {
            return None;
        }
        if tried - last_gain > PATIENCE {
            (best, started, last_gain) = (None, tried, tried);
        }
        let room = match best {
            Some((_, room)) if tried - started >= FRESH_ROOMS => room.edited(board, rng),
            _ => Room::random(board, brief.boxes, rng),
        };
        let states = survey.run(room, *brief.pushes.end(), most_states(brief, tried));
        let graded = states.iter().map(|state| (grade(brief, room, state), state));
        let Some((grade, &start)) = graded.max_by_key(|&(grade, _)| grade) else { continue };
        let deepest = states.iter().rfind(|state| is_fair(room, state));
        harvest.most_pushes = harvest.most_pushes.max(deepest.map_or(0, |state| state.pushes));

        if best.is_none_or(|(best, _)| grade > best) {
            last_gain = tried;
            if grade.in_band {
                harvest.levels.push(finish(brief.size, room, start, &survey.solve(start), rng));
            }
        }
        if best.is_none_or(|(best, _)| grade >= best) {
            best = Some((grade, room));
        }
        polished += u32::from(!harvest.levels.is_empty());
        if polished > POLISH && tried + 1 >= LEAST_TRIES && !brief.hardest {
            break;
        }
    }
    Some(harvest)
}

/// Whether it may be a start: no box is on a goal, so each has to move, and the player need not be.
#[inline]
fn is_fair<const WORDS: usize>(room: Room<WORDS>, state: &State<WORDS>) -> bool {
    !state.boxes.intersects(&room.goals) && !state.region.is_subset(&room.goals)
}

#[inline]
fn grade<const WORDS: usize>(brief: &Brief, room: Room<WORDS>, state: &State<WORDS>) -> Grade {
    let in_band = brief.pushes.contains(&state.pushes) && is_fair(room, state);
    let change_worth = if in_band { CHANGE_WORTH } else { CHANGE_WORTH_BELOW_BAND };
    let on_goals = state.boxes.common(&room.goals) as i64;
    let gains = i64::from(state.pushes + change_worth * state.changes);
    Grade { in_band, score: gains - ON_GOAL_COST * on_goals }
}
