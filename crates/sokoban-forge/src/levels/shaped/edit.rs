//! The random changes that the climb makes to a draft. Each keeps the design's symmetry.

use grid_core::Direction;
use rand::Rng;

use super::design::Design;
use super::draft::Draft;
use super::shapes::{any_way, patch};
use crate::cells::{Bitboard, Cells};

impl<const WORDS: usize> Design<WORDS> {
    /// `None` if the change breaks the draft. A warehouse gains boxes until it has `boxes`, and a
    /// draft that `must_grow` is often stretched.
    pub fn edited(
        &self,
        old: &Draft<WORDS>,
        boxes: usize,
        must_grow: bool,
        rng: &mut impl Rng,
    ) -> Option<Draft<WORDS>> {
        let mut draft = *old;
        let spot = ((draft.floor | draft.floor.neighbours()) & self.site).pick(rng);
        let is_room = self.given.is_room();
        match rng.random_range(0..20) {
            0..6 if !self.given.boxes.is_subset(&draft.boxes) => self.approach(&mut draft, rng),
            0..12 if draft.boxes.len() < boxes => draft.boxes |= spot - draft.player,
            0..12 if must_grow && rng.random_bool(0.5) => draft = self.stretched(draft, rng)?,
            0..4 => self.move_box(&mut draft, spot, rng),
            4..8 => self.nudge_box(&mut draft, rng),
            8..11 if !draft.goals.is_empty() => self.move_goals(&mut draft, spot, rng),
            11 | 13 if is_room => self.pull_box(&mut draft, rng),
            11 => draft = self.stretched(draft, rng)?,
            12 => draft.player = (draft.floor - draft.boxes).pick(rng),
            13 | 14 => self.move_door(&mut draft, spot, rng),
            _ => {
                self.open(&mut draft, spot, rng);
                self.close(&mut draft, spot.around(), rng);
            }
        }
        if is_room {
            draft.floor = draft.floor & self.site | self.given.floor;
        }
        if !draft.player.intersects(&(draft.floor - draft.boxes)) {
            draft.player = (old.region() & (draft.floor - draft.boxes)).pick(rng);
        }
        let is_counted =
            draft.goals.len() == old.goals.len() && draft.boxes.len() >= old.boxes.len();
        let is_kept = self.given.goals.is_subset(&draft.goals);
        let draft = (is_counted && is_kept && draft != *old).then_some(draft)?.connected()?;
        self.given.floor.is_subset(&draft.floor).then_some(draft)
    }

    /// Moves a box to a given cell that has none.
    fn approach(&self, draft: &mut Draft<WORDS>, rng: &mut impl Rng) {
        let [from, to] = [draft.boxes - self.given.boxes, self.given.boxes - draft.boxes];
        draft.boxes = self.moved(draft.boxes, from.pick(rng), to.pick(rng));
        if !self.given.player.is_empty() && rng.random_bool(0.5) {
            draft.player = self.given.player;
        }
    }

    /// Makes a few pulls, which leave a draft solvable however crowded it is.
    fn pull_box(&self, draft: &mut Draft<WORDS>, rng: &mut impl Rng) {
        for _ in 0..rng.random_range(1..=6) {
            let (way, region) = (any_way(rng), draft.region());
            let to = (draft.boxes.shifted(way) & region & region.shifted(way.opposite())).pick(rng);
            if !to.is_empty() {
                draft.boxes = self.moved(draft.boxes, to.shifted(way.opposite()), to);
                draft.player = to.shifted(way);
            }
        }
    }

    /// While too many boxes are on goals, those go first.
    fn move_box(&self, draft: &mut Draft<WORDS>, to: Cells<WORDS>, rng: &mut impl Rng) {
        let on_goals = draft.boxes & draft.goals;
        let from =
            if on_goals.len() > self.most_on_goals { on_goals } else { draft.boxes }.pick(rng);
        draft.boxes = self.moved(draft.boxes, from, to);
        self.open(draft, to, rng);
    }

    fn nudge_box(&self, draft: &mut Draft<WORDS>, rng: &mut impl Rng) {
        let from = draft.boxes.pick(rng);
        let to = (from.around() & self.site).pick(rng);
        draft.boxes = self.moved(draft.boxes, from, to);
        self.open(draft, to, rng);
    }

    /// Opens a cell or two, even where the design has no room, and walls some nearby.
    fn move_door(&self, draft: &mut Draft<WORDS>, spot: Cells<WORDS>, rng: &mut impl Rng) {
        let passage = patch(spot, rng.random_range(0..2), rng) & self.site;
        draft.floor |= self.symmetry.closure(passage);
        self.close(draft, spot.around(), rng);
    }

    fn move_goals(&self, draft: &mut Draft<WORDS>, spot: Cells<WORDS>, rng: &mut impl Rng) {
        let from = draft.goals.pick(rng);
        let to = if rng.random_bool(0.5) { spot } else { (from.around() & self.site).pick(rng) };
        if self.has_figure {
            draft.goals = draft.goals.shifted(any_way(rng)) & self.site;
            draft.floor |= draft.goals;
            self.open(draft, from, rng);
        } else {
            draft.goals = self.moved(draft.goals, from, to);
            self.open(draft, to, rng);
        }
    }

    /// With one cell and its images in another place, if that keeps their number.
    fn moved(&self, cells: Cells<WORDS>, from: Cells<WORDS>, to: Cells<WORDS>) -> Cells<WORDS> {
        let moved = (cells - self.symmetry.closure(from)) | self.symmetry.closure(to);
        if moved.len() == cells.len() { moved } else { cells }
    }

    /// Makes floor of `spot` and of some room around it.
    fn open(&self, draft: &mut Draft<WORDS>, spot: Cells<WORDS>, rng: &mut impl Rng) {
        let room = patch(spot, rng.random_range(1..=6), rng) & self.rooms;
        draft.floor |= self.symmetry.closure(room | spot);
    }

    /// Walls at most two empty cells of `area`, and seldom none.
    fn close(&self, draft: &mut Draft<WORDS>, area: Cells<WORDS>, rng: &mut impl Rng) {
        for _ in 0..rng.random_range(0..=2).max(rng.random_range(0..=1)) {
            draft.floor -= self.symmetry.closure((area & draft.empty_floor()).pick(rng));
        }
    }

    /// Moves all that lies beyond a line one cell further out, and repeats the floor of that line.
    fn stretched(&self, mut draft: Draft<WORDS>, rng: &mut impl Rng) -> Option<Draft<WORDS>> {
        let (board, first) = (Cells::<WORDS>::rectangle(self.size), any_way(rng));
        let depth = rng.random_range(2..=self.size.width);
        for way in Direction::ALL.into_iter().filter(|&way| self.symmetry.relates(first, way)) {
            let staying = (0..depth).fold(board, |cells, _| cells & cells.shifted(way.opposite()));
            let stretch = |cells: Cells<WORDS>| cells & staying | (cells - staying).shifted(way);
            let seam = (draft.floor & staying).shifted(way) & (draft.floor - staying);
            let Draft { floor, boxes, player, goals, gates } = draft;
            let [moved, boxes, player, goals] = [floor, boxes, player, goals].map(stretch);
            let fits = moved.len() == floor.len() && (moved - gates).is_subset(&self.site);
            (fits && gates.is_subset(&staying)).then_some(())?;
            draft = Draft { floor: moved | seam, boxes, player, goals, gates };
        }
        let parts = [draft.floor, draft.boxes, draft.goals];
        parts.into_iter().all(|cells| self.symmetry.holds_for(cells)).then_some(draft)
    }
}
