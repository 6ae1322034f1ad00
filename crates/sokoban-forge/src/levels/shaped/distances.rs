//! The fewest pushes that take a lone box to a target, by the side of it that the player is on.

use std::collections::VecDeque;

use grid_core::{Cell, Direction};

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
    /// A breadth-first search by pulls. `floor` must be connected.
    pub fn new(floor: Cells<WORDS>, targets: Cells<WORDS>) -> Self {
        let sides = Sides::new(floor);
        let (mut pushes, mut closer) = (vec![[DEAD; 4]; 64 * WORDS], [Cells::EMPTY; 4]);
        let (mut live, mut waiting) = (targets, VecDeque::new());
        for target in targets {
            pushes[target.index()] = [0; 4];
            waiting.extend(Direction::ALL.map(|way| (target, way)));
        }
        while let Some((to, way)) = waiting.pop_front() {
            let Some(from) = sides.behind(to, way) else { continue };
            let Some(side) = sides.side(from, way) else { continue };
            let distance = pushes[to.index()][way as usize] + 1;
            if pushes[from.index()][way as usize] == DEAD {
                live.insert(from);
                for other in Direction::ALL {
                    if sides.side(from, other) == Some(side) {
                        pushes[from.index()][other as usize] = distance;
                        waiting.push_back((from, other));
                    }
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
        let single = Cells::EMPTY.with(cell);
        let side = player.flood(self.floor - single);
        let way = Direction::ALL.into_iter().find(|&way| side.shifted(way).contains(cell))?;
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
        let [before, after] = [from, Cells::<WORDS>::ahead(from, way)]
            .map(|cell| self.pushes[cell.index()][way as usize]);
        (after != DEAD).then(|| usize::from(after + 1 - before))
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
        let mut route = router.last_first(from, player, Direction::Left)?;
        route.reverse();
        Some(route)
    }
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
            let [to, behind] = [way, way.opposite()].map(|way| Cells::<WORDS>::ahead(cell, way));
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

/// Which neighbours of a cell stay connected when a box stands on it, from the low points of a
/// depth-first search (Hopcroft and Tarjan).
struct Sides<const WORDS: usize> {
    /// The cells with floor behind them, for a push each way.
    backed: [Cells<WORDS>; 4],
    /// When each cell was reached, from 1.
    order: Vec<u16>,
    /// Names the block that holds the step from a cell's parent to it: the first cell of that block
    /// after its root.
    block: Vec<u16>,
    /// The cells reached that have no block yet.
    stack: Vec<Cell>,
    reached: u16,
}

impl<const WORDS: usize> Sides<WORDS> {
    fn new(floor: Cells<WORDS>) -> Self {
        let mut backed = [floor; 4];
        for way in Direction::ALL {
            backed[way as usize] &= floor.shifted(way);
        }
        let (order, block) = (vec![0; 64 * WORDS], vec![0; 64 * WORDS]);
        let mut sides = Self { backed, order, block, stack: Vec::new(), reached: 0 };
        sides.visit(floor.first().expect("there is floor"));
        sides
    }

    /// Returns the low point.
    fn visit(&mut self, cell: Cell) -> u16 {
        self.reached += 1;
        let (order, mut low) = (self.reached, self.reached);
        self.order[cell.index()] = order;
        self.stack.push(cell);
        for way in Direction::ALL {
            let Some(next) = self.behind(cell, way) else { continue };
            if self.order[next.index()] != 0 {
                low = low.min(self.order[next.index()]);
                continue;
            }
            let height = self.stack.len();
            let below = self.visit(next);
            low = low.min(below);
            if below >= order {
                self.stack.drain(height..).for_each(|member| self.block[member.index()] = next.0);
            }
        }
        low
    }

    fn behind(&self, cell: Cell, way: Direction) -> Option<Cell> {
        let is_floor = self.backed[way as usize].contains(cell);
        is_floor.then(|| Cells::<WORDS>::ahead(cell, way.opposite()))
    }

    /// Equal for two ways if the player can walk round a box at `cell` from behind one to the other.
    fn side(&self, cell: Cell, way: Direction) -> Option<u16> {
        let behind = self.behind(cell, way)?;
        let is_later = self.order[behind.index()] > self.order[cell.index()];
        Some(self.block[if is_later { behind } else { cell }.index()])
    }
}
