//! How good a solved draft is: as a puzzle, to look at, and by what was asked for.

use std::cmp::Reverse;

use super::astar::Line;
use super::design::Design;
use super::draft::Draft;
use super::outline::{between, courtyards, islands, pairs, roomy, sides};
use crate::cells::{Bitboard, Cells};
use crate::levels::pulls::State;
use crate::levels::spec::{LAST_STAGE, Spec};

/// The player is in the open if he can walk to so many cells, his own included, and in two ways.
const LEAST_REGION: usize = 4;
/// What a point of difficulty is worth, up to the aim of a curve and beyond it, and the last aim.
const DIFFICULTY_WORTH: i64 = 4;
const TOO_DIFFICULT: i64 = -8;
const LAST_DIFFICULTY: u32 = 150;

/// The weights that are the same for all levels.
const GOAL_PAIRS: [i64; 2] = [8, 4];
const COURTYARD: i64 = -50;
/// Floor that is only the image of used floor.
const IDLE_IMAGE: i64 = -6;
/// A row or column that is not reached, if the size was asked for and if not.
const UNFILLED: i64 = -100;
const UNFILLED_BY_CHOICE: i64 = -12;
/// A box that is missing or on a goal, a cell that the player lacks, and a push off the band.
const UNPLACED: i64 = -300;
const CRAMPED: i64 = -60;
const OFF_BAND: i64 = -20;
/// About how many moves go with a push.
const MOVES_A_PUSH: usize = 4;

/// A draft with a solution.
#[derive(Clone)]
pub(super) struct Rated<const WORDS: usize> {
    pub draft: Draft<WORDS>,
    pub line: Line<WORDS>,
    /// The same without the floor that the solution does not use, which is what is rated.
    pub bare: Draft<WORDS>,
    pub score: i64,
    /// What its difficulty adds, once that is measured.
    pub judgement: i64,
    /// Whether it has all its boxes, and none is on a goal.
    pub is_placed: bool,
    pub is_filled: bool,
    /// Whether it is all that was asked for, but perhaps for the band of pushes.
    pub is_fair: bool,
}

impl<const WORDS: usize> Rated<WORDS> {
    pub fn total(&self) -> i64 {
        self.score + self.judgement
    }
}

/// More is better, up to what a curve aims at for this level.
pub(super) fn difficulty_worth(spec: &Spec, difficulty: u32) -> i64 {
    let aim = spec.stage.map_or(difficulty, |stage| LAST_DIFFICULTY * stage / LAST_STAGE);
    DIFFICULTY_WORTH * i64::from(difficulty.min(aim))
        + TOO_DIFFICULT * i64::from(difficulty.saturating_sub(aim))
}

impl<const WORDS: usize> Design<WORDS> {
    pub fn rate(&self, spec: &Spec, draft: Draft<WORDS>, line: Line<WORDS>) -> Rated<WORDS> {
        let used = draft.floor_used(&line.pushes);
        let first = line.pushes.first().map(|&(from, way)| from.shifted(way.opposite()));
        let (floor, player) = (self.symmetry.closure(used), first.unwrap_or(draft.player));
        let bare = self.seated(Draft { floor, player, ..draft });
        let whole = self.goal_room.as_ref().map_or(floor, |goal_room| floor | goal_room.floor);
        let pushes =
            line.pushes.len() + self.goal_room.as_ref().map_or(0, |goal_room| goal_room.pushes());

        let spanned = whole.bounds().1;
        let unfilled = self.size.width - spanned.width + self.size.height - spanned.height;
        let unplaced = spec.boxes - draft.boxes.len() + draft.boxes.common(&draft.goals);
        let exits = bare.player.neighbours().common(&(floor - bare.boxes));
        let cramped = LEAST_REGION.saturating_sub(bare.region().len())
            + usize::from(exits < 2 || bare.player.intersects(&bare.goals));
        let [least, most] = [spec.pushes.start(), spec.pushes.end()].map(|&end| end as usize);
        let faults = weighted([
            (if spec.must_fill { UNFILLED } else { UNFILLED_BY_CHOICE }, unfilled),
            (UNPLACED, unplaced),
            (CRAMPED, cramped),
            (OFF_BAND, pushes.abs_diff(pushes.clamp(least, most))),
            (OFF_BAND, moves_off_band(spec, &bare, &line, pushes) / MOVES_A_PUSH),
            (IDLE_IMAGE, (floor - used).len()),
        ]);
        let score = self.interest(&line, pushes) + self.looks(&bare, whole) + faults;
        let (is_placed, is_filled) = (unplaced == 0, unfilled == 0);
        let is_fair = is_placed && cramped == 0 && (is_filled || !spec.must_fill);
        Rated { draft, line, bare, score, judgement: 0, is_placed, is_filled, is_fair }
    }

    /// A quick guess at a start's score. `salt` varies it a little, so that near ties take turns.
    #[inline]
    pub fn promise(&self, start: &State<WORDS>, goals: Cells<WORDS>, salt: u64) -> i64 {
        weighted([
            (1, start.pushes as usize),
            (3, start.changes as usize),
            (self.weights.box_pairs[0] / 3, pairs(start.boxes, 1)),
            (-30, start.boxes.common(&goals)),
            (-15, LEAST_REGION.saturating_sub(start.region.len())),
            (1, (start.boxes.salted_hash(salt) % 8) as usize),
        ])
    }

    fn interest(&self, line: &Line<WORDS>, pushes: usize) -> i64 {
        let steps = line.pushes.iter().zip(line.pushes.iter().skip(1));
        let changes = steps.filter(|&(&(from, way), next)| from.shifted(way) != next.0).count();
        weighted([
            (self.weights.states, log(line.states)),
            (self.weights.box_changes, log(changes)),
            (self.weights.detours, log(line.detours)),
            (self.weights.pushes, log(pushes)),
        ])
    }

    fn looks(&self, draft: &Draft<WORDS>, floor: Cells<WORDS>) -> i64 {
        let weights = &self.weights;
        weighted([
            (weights.floor, floor.len().min(self.floor)),
            (weights.side, sides(floor)),
            (weights.corridor, (floor - roomy(floor)).len()),
            (weights.partition, between(floor, floor).len()),
            (weights.island, islands(floor).min(weights.islands)),
            (COURTYARD, courtyards(floor, self.size).len()),
            (weights.box_pairs[0], pairs(draft.boxes, 1)),
            (weights.box_pairs[1], pairs(draft.boxes, 2)),
            (GOAL_PAIRS[0], pairs(draft.goals, 1)),
            (GOAL_PAIRS[1], pairs(draft.goals, 2)),
        ])
    }

    /// With the player in the most open cell of his region, on an axis if he can be.
    fn seated(&self, draft: Draft<WORDS>) -> Draft<WORDS> {
        let region = draft.region();
        let openness = |cell: &Cells<WORDS>| {
            let exits = cell.neighbours().common(&region);
            let images = self.symmetry.closure(*cell).len();
            (exits >= 2, Reverse(images), exits, cell.around().common(&region))
        };
        let seat = (region - draft.goals - draft.gate).singles().max_by_key(openness);
        Draft { player: seat.unwrap_or(draft.player), ..draft }
    }
}

/// How far a level of so many `pushes` in all is likely to lie outside the band of moves. Its par
/// is found only at the end, and is seldom under three quarters of the moves of `line`.
fn moves_off_band<const WORDS: usize>(
    spec: &Spec,
    draft: &Draft<WORDS>,
    line: &Line<WORDS>,
    pushes: usize,
) -> usize {
    if spec.moves == (0..=u32::MAX) {
        return 0;
    }
    // A push in a goal room is walked back too.
    let moves = draft.walks(&line.pushes) + 2 * pushes - line.pushes.len();
    let [least, most] = [spec.moves.start(), spec.moves.end()].map(|&end| end as usize);
    least.saturating_sub(moves * 3 / 4) + moves.saturating_sub(most)
}

#[inline]
fn weighted<const TERMS: usize>(terms: [(i64, usize); TERMS]) -> i64 {
    terms.iter().map(|&(weight, amount)| weight * amount as i64).sum()
}

/// Six times the binary logarithm of one more, in whole numbers, which every machine rounds alike.
fn log(amount: usize) -> usize {
    (amount as u128 + 1).pow(6).ilog2() as usize
}
