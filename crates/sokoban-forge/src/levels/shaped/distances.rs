//! The fewest pushes that take a lone box to a target, by the side of it that the player is on.

use std::collections::VecDeque;

use grid_core::Cell;
use grid_core::Direction::{self, Down, Left, Right, Up};

use crate::cells::{Bitboard, Cells, Push};

const DEAD: u16 = u16::MAX;

/// Its tables are by the way that the player faces the box.
pub(super) struct Distances<const WORDS: usize> {
    floor: Cells<WORDS>,
    targets: Cells<WORDS>,
    pushes: Vec<[u16; 4]>,
    /// The cells from which a push that way brings a box one push closer.
    closer: [Cells<WORDS>; 4],
    /// The cells from which a box may reach a target.
    pub live: Cells<WORDS>,
}

impl<const WORDS: usize> Distances<WORDS> {
    /// A breadth-first search by pulls.
    pub fn new(floor: Cells<WORDS>, targets: Cells<WORDS>) -> Self {
        let has_run_up = Direction::ALL.map(|way| (floor.shifted(way) & floor).shifted(way));
        let (mut pushes, mut closer) = (vec![[DEAD; 4]; 64 * WORDS], [Cells::EMPTY; 4]);
        let (mut live, mut waiting) = (targets, VecDeque::new());
        for target in targets {
            pushes[target.index()] = [0; 4];
            waiting.extend(Direction::ALL.map(|way| (target, way)));
        }
        while let Some((to, way)) = waiting.pop_front() {
            if !has_run_up[way as usize].contains(to) {
                continue;
            }
            let from = Cells::<WORDS>::ahead(to, way.opposite());
            let distance = pushes[to.index()][way as usize] + 1;
            if pushes[from.index()][way as usize] == DEAD {
                live.insert(from);
                let single = Cells::EMPTY.with(from);
                for other in facings(single, single.shifted(way.opposite()), floor) {
                    pushes[from.index()][other as usize] = distance;
                    waiting.push_back((from, other));
                }
            }
            if pushes[from.index()][way as usize] == distance {
                closer[way as usize].insert(from);
            }
        }
        Self { floor, targets, pushes, closer, live }
    }

    /// For a box at `cell`. `None` if it reaches no target.
    pub fn of(&self, cell: Cell, player: Cells<WORDS>) -> Option<u32> {
        let way = facings(Cells::EMPTY.with(cell), player, self.floor).next()?;
        let pushes = self.pushes[cell.index()][way as usize];
        (pushes != DEAD).then_some(pushes.into())
    }

    /// Whether a box that has been pushed `way` to `cell` reaches no target.
    pub fn is_dead(&self, cell: Cells<WORDS>, way: Direction) -> bool {
        cell.iter().all(|cell| self.pushes[cell.index()][way as usize] == DEAD)
    }

    /// What a push adds to the pushes made plus the distance left. `None` if the box is then dead.
    #[inline]
    pub fn detour(&self, from: Cell, way: Direction) -> Option<usize> {
        let pushes = |cell: Cell| self.pushes[cell.index()][way as usize];
        let (before, after) = (pushes(from), pushes(Cells::<WORDS>::ahead(from, way)));
        (after != DEAD).then(|| usize::from(after + 1 - before))
    }

    /// The cells from which a player in `region` can push a box closer, onto `free` floor.
    #[inline]
    pub fn advancing(&self, region: Cells<WORDS>, free: Cells<WORDS>) -> Cells<WORDS> {
        let toward = |way: Direction| {
            self.closer[way as usize] & region.shifted(way) & free.shifted(way.opposite())
        };
        toward(Left) | toward(Up) | toward(Right) | toward(Down)
    }

    /// The pushes that take one box over `free` cells to a target with no detour, and leave the
    /// player a walk to `home`, if there is one. It goes straight on where it can.
    pub fn route(
        &self,
        from: Cell,
        player: Cells<WORDS>,
        free: Cells<WORDS>,
        home: Option<Cells<WORDS>>,
    ) -> Option<Vec<Push<WORDS>>> {
        let mut router = Router { targets: self.targets, untried: self.closer, free, home };
        let mut route = router.last_first(from, player, Left)?;
        route.reverse();
        Some(route)
    }
}

/// The ways that `player` can get to face a lone box on `cell`.
fn facings<const WORDS: usize>(
    cell: Cells<WORDS>,
    player: Cells<WORDS>,
    floor: Cells<WORDS>,
) -> impl Iterator<Item = Direction> {
    let stands = cell.neighbours() & floor;
    let side = player.flood_until(floor - cell, |side| stands.is_subset(side));
    Direction::ALL.into_iter().filter(move |&way| side.shifted(way).intersects(&cell))
}

/// A depth-first search over the pushes that bring one box closer.
struct Router<const WORDS: usize> {
    targets: Cells<WORDS>,
    untried: [Cells<WORDS>; 4],
    free: Cells<WORDS>,
    home: Option<Cells<WORDS>>,
}

impl<const WORDS: usize> Router<WORDS> {
    fn last_first(
        &mut self,
        cell: Cell,
        player: Cells<WORDS>,
        straight: Direction,
    ) -> Option<Vec<Push<WORDS>>> {
        let single = Cells::EMPTY.with(cell);
        let open = self.free - single;
        if self.targets.contains(cell) {
            return self.home.is_none_or(|home| player.reaches(home, open)).then(Vec::new);
        }
        let turned = straight.clockwise();
        for way in [straight, turned, turned.opposite(), straight.opposite()] {
            if !self.untried[way as usize].contains(cell) {
                continue;
            }
            let to = Cells::<WORDS>::ahead(cell, way);
            let behind = Cells::<WORDS>::ahead(cell, way.opposite());
            let has_room = open.contains(to) && open.contains(behind);
            if has_room && player.reaches(Cells::EMPTY.with(behind), open) {
                self.untried[way as usize].remove(cell);
                if let Some(mut route) = self.last_first(to, single, way) {
                    route.push((single, way));
                    return Some(route);
                }
            }
        }
        None
    }
}
