//! A level to be searched in one direction, and the generator of its single moves.

use grid_core::{ByDirection, Cell, CellSet, Direction, Words};

use super::bitboard::Board;
use super::box_move::{BoxMove, SearchDirection};
use super::tiles::{Tiles, in_any_direction};
use crate::cpu::accelerated;

/// The boxes, and a cell for the player. Where it stands for his region, it is the first there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State<W: Words> {
    pub boxes: CellSet<W>,
    pub player: Cell,
}

impl<W: Words> State<W> {
    #[inline]
    pub fn new(boxes: CellSet<W>, region: &CellSet<W>) -> Self {
        Self { boxes, player: region.first().expect("the player stands somewhere") }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.boxes.salted_hash(self.player.0.into())
    }
}

/// Where the boxes begin and must end, for a search in one direction.
pub(crate) struct Problem<W: Words> {
    pub board: Board<W>,
    pub search: SearchDirection,
    /// The starts going forward, and the goals going backward.
    pub origins: CellSet<W>,
    pub targets: CellSet<W>,
    /// A cell that the player must be able to walk to in the end, if that matters.
    pub finish: Option<Cell>,
    /// The cells that a lone box can cross from a start to a goal. The rest are dead squares.
    pub live: CellSet<W>,
}

impl<W: Words> Problem<W> {
    pub fn forward(board: Board<W>) -> Self {
        let layout = &board.layout;
        let [starts, goals] = [&layout.starts, &layout.goals].map(|c| board.set(c.iter().copied()));
        let live = board.box_reach(SearchDirection::Forward, starts.clone(), &board.floor)
            & board.box_reach(SearchDirection::Backward, goals.clone(), &board.floor);
        let search = SearchDirection::Forward;
        Self { board, search, origins: starts, targets: goals, finish: None, live }
    }

    /// The same level from the solved board. `self` is the forward problem.
    pub fn backward(&self) -> Self {
        Self {
            board: self.board.clone(),
            search: SearchDirection::Backward,
            origins: self.targets.clone(),
            targets: self.origins.clone(),
            finish: Some(self.board.layout.player),
            live: self.live.clone(),
        }
    }

    #[inline]
    pub fn is_forward(&self) -> bool {
        self.search == SearchDirection::Forward
    }

    /// The first states. The player may have finished anywhere, so going backward there is one
    /// for each region.
    pub fn roots(&self) -> Vec<State<W>> {
        let Self { board, origins, .. } = self;
        let root = |region| State::new(origins.clone(), &region);
        match self.search {
            SearchDirection::Forward => vec![root(board.region(board.layout.player, origins))],
            SearchDirection::Backward => board.regions(&board.floor - origins).map(root).collect(),
        }
    }

    /// Where the last push of a solution may leave the player.
    pub fn last_stands(&self) -> Vec<Cell> {
        let (board, layout) = (&self.board, &self.board.layout);
        let pulls =
            layout.goals.iter().flat_map(|&goal| SearchDirection::Backward.box_moves(layout, goal));
        let goals = if self.is_forward() { &self.targets } else { &self.origins };
        (board.set(pulls.map(|pull| pull.stand)) - goals).iter().collect()
    }

    #[inline]
    pub fn is_end(&self, boxes: &CellSet<W>, region: &CellSet<W>) -> bool {
        *boxes == self.targets && self.finish.is_none_or(|finish| region.contains(finish))
    }

    #[inline]
    pub fn box_move(&self, from: Cell, direction: Direction) -> BoxMove {
        self.search.box_move(&self.board.layout, from, direction)
    }

    /// By direction, those of `boxes` that a player on `stands` can move a step onto a live cell.
    /// Only `free` cells can be entered.
    #[inline(always)]
    pub fn movable(
        &self,
        boxes: &CellSet<W>,
        stands: &CellSet<W>,
        free: &CellSet<W>,
    ) -> ByDirection<CellSet<W>> {
        let entered = &self.live & if self.is_forward() { free } else { stands };
        let sets = [boxes, stands, free, &entered];
        ByDirection([
            self.movable_toward(Direction::Left, sets),
            self.movable_toward(Direction::Up, sets),
            self.movable_toward(Direction::Right, sets),
            self.movable_toward(Direction::Down, sets),
        ])
    }

    /// Inlined, so that each shift is compiled for its direction.
    #[inline(always)]
    fn movable_toward(
        &self,
        direction: Direction,
        [boxes, stands, free, entered]: [&CellSet<W>; 4],
    ) -> CellSet<W> {
        let (board, back) = (&self.board, direction.opposite());
        if self.is_forward() {
            board.shift(stands, direction) & board.shift(entered, back) & boxes
        } else {
            board.shift(&(board.shift(free, back) & entered), back) & boxes
        }
    }

    /// Like [`Self::movable`], in any direction.
    #[inline(always)]
    pub fn movable_at_all(
        &self,
        boxes: &CellSet<W>,
        stands: &CellSet<W>,
        free: &CellSet<W>,
    ) -> CellSet<W> {
        if let Some(tiles) = self.board.tiles() {
            return self.movable_on_tiles(tiles, [boxes, stands, free]);
        }
        let ByDirection([left, up, right, down]) = self.movable(boxes, stands, free);
        left | up | right | down
    }

    /// The same a tile at a time, which skips those without a box.
    #[inline(never)]
    fn movable_on_tiles(
        &self,
        tiles: &Tiles,
        [boxes, stands, free]: [&CellSet<W>; 3],
    ) -> CellSet<W> {
        let entered = &self.live & if self.is_forward() { free } else { stands };
        tiles.map(boxes, |tile| match tile.word(boxes) {
            0 => 0,
            own if self.is_forward() => {
                own & in_any_direction(
                    #[inline(always)]
                    |way| tile.shifted(stands, way.opposite(), 1) & tile.shifted(&entered, way, 1),
                )
            }
            own => {
                own & in_any_direction(
                    #[inline(always)]
                    |way| tile.shifted(free, way, 2) & tile.shifted(&entered, way, 1),
                )
            }
        })
    }

    /// The `boxes` that can never move again, wherever the others go.
    pub fn frozen(&self, mut boxes: CellSet<W>) -> CellSet<W> {
        accelerated!(|| {
            loop {
                let free = &self.board.floor - &boxes;
                let movable = self.movable_at_all(&boxes, &free, &free);
                if movable.is_empty() {
                    return boxes;
                }
                boxes -= movable;
            }
        })
    }

    /// How many layers of the boxes on targets must move before all the others can, if a box
    /// vanishes as soon as it moves. `None` if one of those is frozen.
    pub fn burial(&self, boxes: &CellSet<W>) -> Option<u32> {
        accelerated!(|| {
            let (mut left, mut layers) = (boxes.clone(), 0);
            while !left.is_subset(&self.targets) {
                let free = &self.board.floor - &left;
                let movable = self.movable_at_all(&left, &free, &free);
                if movable.is_empty() {
                    return None;
                } else if movable.is_subset(&self.targets) {
                    (left, layers) = (left - movable, layers + 1);
                } else {
                    left -= movable - &self.targets;
                }
            }
            Some(layers)
        })
    }

    /// The targets that cannot be filled in any order while `walls` stand. It runs time backward
    /// from the end: a box that can never step off its target never came.
    pub fn unfillable(&self, walls: &CellSet<W>) -> CellSet<W> {
        accelerated!(|| {
            let (board, mut left) = (&self.board, &self.targets - walls);
            loop {
                let (free, before) = (&board.floor - walls - &left, left.clone());
                left -= board.box_steps(self.search, &(&free & &self.live), &free);
                if left == before || left.is_empty() {
                    return left;
                }
            }
        })
    }

    /// Replaces `moves` with those of [`Self::movable`].
    pub fn list_moves(
        &self,
        boxes: &CellSet<W>,
        stands: &CellSet<W>,
        free: &CellSet<W>,
        moves: &mut Vec<BoxMove>,
    ) {
        accelerated!(|| {
            let movable = self.movable(boxes, stands, free);
            moves.clear();
            for direction in Direction::ALL {
                for from in movable[direction].iter() {
                    moves.push(self.box_move(from, direction));
                }
            }
        })
    }
}

impl<W: Words> Board<W> {
    /// Where lone boxes on `from` get to on `open`, for a player who can appear anywhere on it.
    pub fn box_reach(
        &self,
        search: SearchDirection,
        from: CellSet<W>,
        open: &CellSet<W>,
    ) -> CellSet<W> {
        self.directed_flood(from, &self.enterable(search, open))
    }

    /// By direction, the cells of `open` that a box can move onto, with room for the player.
    pub fn enterable(&self, search: SearchDirection, open: &CellSet<W>) -> ByDirection<CellSet<W>> {
        ByDirection::from_fn(|direction| self.room(search, open, direction) & open)
    }

    /// Where one move takes boxes on `from`, for a player who can appear anywhere on `open`. The
    /// cells that they come to need not be open, nor floor.
    #[inline(always)]
    pub fn box_steps(
        &self,
        search: SearchDirection,
        from: &CellSet<W>,
        open: &CellSet<W>,
    ) -> CellSet<W> {
        let mut ends = self.empty();
        for direction in Direction::ALL {
            ends |= self.room(search, open, direction) & self.shift(from, direction);
        }
        ends
    }

    /// The cells at which a move in this `direction` has room for the player on `open`.
    #[inline(always)]
    fn room(&self, search: SearchDirection, open: &CellSet<W>, direction: Direction) -> CellSet<W> {
        match search {
            SearchDirection::Forward => self.shift(&self.shift(open, direction), direction),
            SearchDirection::Backward => self.shift(open, direction.opposite()),
        }
    }
}
