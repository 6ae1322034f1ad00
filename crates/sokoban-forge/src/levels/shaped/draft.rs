//! A level in the making, and the floor that a solution of it needs.

use grid_core::Grid;
use sokoban_solver::Tile;

use crate::cells::{Bitboard, Board, Cells, Push};
use crate::levels::export;

/// The words of the largest board: 18 rows of 32.
pub(super) const MOST_WORDS: usize = 9;

/// Connected floor, with what stands on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Draft<const WORDS: usize> {
    pub floor: Cells<WORDS>,
    pub boxes: Cells<WORDS>,
    pub player: Cells<WORDS>,
    /// A warehouse has none here, since its goal rooms are apart.
    pub goals: Cells<WORDS>,
    /// The doors of a warehouse's goal rooms, where boxes leave the draft. Otherwise empty.
    pub gates: Cells<WORDS>,
}

/// A whole level, which has no gate, and a solution with the fewest pushes.
pub(super) struct Solved<const WORDS: usize> {
    pub draft: Draft<WORDS>,
    pub line: Vec<Push<WORDS>>,
}

impl<const WORDS: usize> Draft<WORDS> {
    /// Where the player can walk at the start.
    pub fn region(&self) -> Cells<WORDS> {
        self.player.flood(self.floor - self.boxes)
    }

    /// The floor with nothing on it but perhaps the player.
    pub fn empty_floor(&self) -> Cells<WORDS> {
        self.floor - self.boxes - self.goals - self.gates
    }

    pub fn tiles(&self) -> Grid<Tile> {
        export::tiles(Board { floor: self.floor, goals: self.goals }, self.boxes, self.player)
    }

    /// Without the floor that is cut off from the player. `None` if anything stands there.
    pub fn connected(self) -> Option<Self> {
        let floor = self.player.flood(self.floor);
        let stands = self.player.intersects(&(self.floor - self.boxes));
        let is_whole = stands && (self.boxes | self.goals | self.gates).is_subset(&floor);
        is_whole.then_some(Self { floor, ..self })
    }

    /// The steps that the player takes between the pushes of `line`.
    pub fn walks(&self, line: &[Push<WORDS>]) -> usize {
        let (mut boxes, mut player) = (self.boxes, self.player);
        let walk = |&(from, way): &Push<WORDS>| {
            let behind = from.shifted(way.opposite());
            let steps = player.rings(self.floor - boxes).position(|ring| ring.intersects(&behind));
            (player, boxes) = (from, (boxes ^ from ^ from.shifted(way)) - self.gates);
            steps.expect("the player can walk to each push")
        };
        line.iter().map(walk).sum()
    }

    /// The floor that `line` uses from its first push on, if the player keeps to used floor where he
    /// can.
    pub fn floor_used(&self, line: &[Push<WORDS>]) -> Cells<WORDS> {
        let behind = |&(from, way): &Push<WORDS>| from.shifted(way.opposite());
        let (mut boxes, mut player) = (self.boxes, line.first().map_or(self.player, behind));
        let pushed_over = |used, push: &Push<WORDS>| used | behind(push) | push.0.shifted(push.1);
        let mut used = line.iter().fold(boxes | player | self.gates, pushed_over);
        for push @ &(from, way) in line {
            used |= new_floor(player, behind(push), used - boxes, self.floor - boxes);
            (player, boxes) = (from, (boxes ^ from ^ from.shifted(way)) - self.gates);
        }
        used
    }
}

/// The fewest `free` cells that a walk needs besides the `used` ones. There must be a walk.
pub(super) fn new_floor<const WORDS: usize>(
    from: Cells<WORDS>,
    mut to: Cells<WORDS>,
    used: Cells<WORDS>,
    free: Cells<WORDS>,
) -> Cells<WORDS> {
    if from.reaches(to, used) {
        return Cells::EMPTY;
    }
    // Each layer is what one more new cell reaches.
    let (mut layers, mut reached) = (Vec::new(), from.flood(used));
    while !reached.intersects(&to) {
        layers.push(reached);
        reached = (reached | reached.neighbours() & free).flood(used);
        assert!(layers.last() != Some(&reached), "the player can walk to each push");
    }
    let mut added = Cells::EMPTY;
    for nearer in layers.into_iter().rev() {
        let entries = (nearer.neighbours() & free) - nearer;
        let beside = if to.is_subset(&used) { to.flood(used).neighbours() } else { to };
        let entry = (beside & entries).lowest();
        added |= entry;
        to = entry.neighbours() & nearer;
    }
    added
}
