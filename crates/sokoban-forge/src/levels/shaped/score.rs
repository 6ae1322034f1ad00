//! How good a solved draft is: as a puzzle, to look at, and by what was asked for.

use std::cmp::Reverse;

use super::astar::Line;
use super::design::Design;
use super::draft::{Draft, new_floor};
use super::outline::{between, courtyards, islands, largest_clump, pairs, roomy, sides};
use super::tracks::{gap, idle};
use crate::cells::{Bitboard, Cells};
use crate::levels::Style;
use crate::levels::pulls::State;
use crate::levels::spec::{LAST_STAGE, MOVES_A_PUSH, Spec};

/// The player is in the open if he can walk to so many cells, his own included, and in two ways.
const LEAST_REGION: usize = 4;
/// What a point of difficulty is worth, up to the aim of a curve and beyond it, and the last aim.
const DIFFICULTY_WORTH: i64 = 4;
const TOO_DIFFICULT: i64 = -8;
const LAST_DIFFICULTY: u32 = 150;

/// The weights that are the same for all levels.
const COURTYARD: i64 = -50;
/// Floor that is only the image of used floor.
const IDLE_IMAGE: i64 = -6;
/// A row or column that is not reached, if the size was asked for and if not.
const UNFILLED: i64 = -100;
const UNFILLED_BY_CHOICE: i64 = -12;
/// A box that is missing, or on a goal where it may not be, a cell that the player lacks, and a push off the band.
const UNPLACED: i64 = -300;
const CRAMPED: i64 = -60;
const OFF_BAND: i64 = -20;
/// A box on a goal that stays there, and the first in a design that is meant to have some.
const IDLE_BOX: i64 = -120;
const FIRST_ON_GOAL: i64 = 60;
/// In a given room, a box on a goal, and a cell that the player lacks.
const ON_GOAL_IN_ROOM: i64 = -20;
const CRAMPED_IN_ROOM: i64 = -15;
/// A symmetric level that is several puzzles, and a step that its halves are apart.
const UNLINKED: i64 = -240;
const GAP: i64 = -60;
/// A level this short is too simple for boxes to meet in.
const MOST_UNLINKED_PUSHES: usize = 10;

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
    /// Whether it has all its boxes, and they and the player are where they may be.
    pub is_placed: bool,
    pub is_filled: bool,
    /// Whether it is one puzzle, where it has to be.
    pub is_linked: bool,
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
        let (bare, used) = self.bare(draft, &line);
        let (floor, given, is_room) = (bare.floor, &self.given, self.given.is_room());
        let whole = floor | self.goal_rooms.all(|room| room.floor);
        let pushes = line.pushes.len() + self.goal_rooms.pushes();

        let spanned = whole.bounds().1;
        let unfilled = self.size.width - spanned.width + self.size.height - spanned.height;
        let on_goals = (draft.boxes & draft.goals) - (given.boxes & given.goals);
        let idle = idle(on_goals, &line.pushes).len();
        let unplaced = spec.boxes - draft.boxes.len()
            + self.misplaced(draft.boxes, draft.goals, bare.player)
            + usize::from(is_room && pushes == 0);
        let must_link = spec.style == Style::Symmetric
            && !is_room
            && *spec.pushes.end() as usize > MOST_UNLINKED_PUSHES;
        let gap = if must_link { gap(self.symmetry, draft, &line.pushes) } else { 0 };
        let exits = bare.player.neighbours().common(&(floor - bare.boxes));
        let cramped = LEAST_REGION.saturating_sub(bare.region().len())
            + usize::from(exits < 2 || bare.player.intersects(&bare.goals));
        let [least, most] = [spec.pushes.start(), spec.pushes.end()].map(|&end| end as usize);
        let faults = weighted([
            (if spec.must_fill { UNFILLED } else { UNFILLED_BY_CHOICE }, unfilled),
            (UNPLACED, unplaced),
            (if is_room { CRAMPED_IN_ROOM } else { CRAMPED }, cramped),
            (IDLE_BOX, idle.min(self.most_on_goals)),
            (self.on_goal_worth(), if is_room { on_goals.len() } else { on_goals.len().min(1) }),
            (UNLINKED, gap.min(1)),
            (GAP, gap),
            (OFF_BAND, pushes.abs_diff(pushes.clamp(least, most))),
            (OFF_BAND, moves_off_band(spec, &bare, &line, pushes).div_ceil(MOVES_A_PUSH)),
            (IDLE_IMAGE, if is_room { 0 } else { (floor - used).len() }),
        ]);
        let score = self.interest(&line, pushes) + self.looks(&bare, whole, used) + faults;
        let (is_placed, is_filled) = (unplaced == 0, unfilled == 0);
        let is_tidy = cramped + idle + gap == 0 && (is_filled || !spec.must_fill);
        let is_fair = is_placed && (is_tidy || is_room);
        Rated {
            draft,
            line,
            bare,
            score,
            judgement: 0,
            is_placed,
            is_filled,
            is_linked: gap == 0,
            is_fair,
        }
    }

    /// Without the floor that `line` does not use and that need not stay, and the floor that it uses.
    fn bare(&self, draft: Draft<WORDS>, line: &Line<WORDS>) -> (Draft<WORDS>, Cells<WORDS>) {
        let (mut used, given) = (draft.floor_used(&line.pushes), &self.given);
        let first = line.pushes.first().map(|&(from, way)| from.shifted(way.opposite()));
        let player = first.unwrap_or(draft.player);
        let is_seated = !given.player.is_empty() && draft.region().intersects(&given.player);
        if is_seated {
            let [known, free] = [used | given.floor, draft.floor].map(|it| it - draft.boxes);
            used |= new_floor(given.player, player, known, free);
        }
        let floor = self.symmetry.closure(used) | given.floor;
        let is_whole = !given.is_room() && self.most_on_goals == 0 || player.flood(floor) == floor;
        let bare = Draft { floor: if is_whole { floor } else { draft.floor }, player, ..draft };
        (if is_seated { Draft { player: given.player, ..bare } } else { self.seated(bare) }, used)
    }

    /// The boxes too many on goals, and the given boxes and player that are not in their places.
    #[inline]
    fn misplaced(&self, boxes: Cells<WORDS>, goals: Cells<WORDS>, player: Cells<WORDS>) -> usize {
        let given = &self.given;
        let on_goals = (boxes & goals) - (given.boxes & given.goals);
        let missing = (given.boxes - boxes) | (given.player - player);
        on_goals.len().saturating_sub(self.most_on_goals) + missing.len()
    }

    fn on_goal_worth(&self) -> i64 {
        match self.most_on_goals {
            0 => 0,
            _ if self.given.is_room() => ON_GOAL_IN_ROOM,
            _ => FIRST_ON_GOAL,
        }
    }

    /// A quick guess at a start's score. `salt` varies it a little, so that near ties take turns.
    #[inline]
    pub fn promise(&self, start: &State<WORDS>, goals: Cells<WORDS>, salt: u64) -> i64 {
        weighted([
            (1, start.pushes as usize),
            (3, start.changes as usize),
            (self.weights.box_pairs[0] / 3, pairs(start.boxes, 1)),
            (-30, self.misplaced(start.boxes, goals, start.region)),
            (self.on_goal_worth() / 6, usize::from(start.boxes.intersects(&goals))),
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

    fn looks(&self, draft: &Draft<WORDS>, floor: Cells<WORDS>, used: Cells<WORDS>) -> i64 {
        let weights = &self.weights;
        weighted([
            (weights.floor, if self.given.is_room() { used } else { floor }.len().min(self.floor)),
            (weights.side, sides(floor)),
            (weights.corridor, (floor - roomy(floor)).len()),
            (weights.partition, between(floor, floor).len()),
            (weights.island, islands(floor).min(weights.islands)),
            (COURTYARD, courtyards(floor, self.size).len()),
            (weights.box_pairs[0], pairs(draft.boxes, 1)),
            (weights.box_pairs[1], pairs(draft.boxes, 2)),
            (
                weights.clump,
                largest_clump(draft.boxes).saturating_sub(draft.boxes.len().div_ceil(2).max(2)),
            ),
            (weights.goal_pairs[0], pairs(draft.goals, 1)),
            (weights.goal_pairs[1], pairs(draft.goals, 2)),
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
        let seat = (region - draft.goals - draft.gates).singles().max_by_key(openness);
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
