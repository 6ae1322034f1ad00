//! A level as the searches see it: only the floor inside the walls, numbered without gaps.

use grid_core::{ByDirection, Direction, Grid, Position};

use crate::{Level, Solution, Tile, Unsolvable};

/// A floor cell inside the walls, numbered in reading order from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(pub u16);

impl Square {
    /// Stands for every wall. It is its own neighbour, so that a step needs no bounds test.
    pub const WALL: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One push, of the box on `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub from: Square,
    pub direction: Direction,
}

/// The fixed facts of a level, and its start.
#[derive(Clone, Debug)]
pub(crate) struct Board<'a> {
    pub level: &'a Level,
    pub player: Square,
    /// In rising order, as are the goals. Decoration outside the walls is in neither.
    pub boxes: Vec<Square>,
    pub goals: Vec<Square>,
    positions: Vec<Position>,
    squares: Grid<Square>,
    neighbours: Vec<ByDirection<Square>>,
    is_goal: Vec<bool>,
    is_live: Vec<bool>,
}

impl<'a> Board<'a> {
    /// Fails if something that matters is walled off from the player.
    pub fn new(level: &'a Level) -> Result<Self, Unsolvable> {
        let (size, inside) = (level.size(), level.inside());
        let mut positions = vec![Position::new(0, 0)];
        let mut squares = Grid::filled(size, Square::WALL);
        let (mut boxes, mut goals) = (Vec::new(), Vec::new());
        for (position, &tile) in level.tiles().iter() {
            if inside[position] {
                let square = Square(positions.len() as u16);
                positions.push(position);
                squares[position] = square;
                boxes.extend(tile.has_box().then_some(square));
                goals.extend(tile.is_goal().then_some(square));
            } else if tile == Tile::Box {
                return Err(Unsolvable::BoxOutside(position));
            } else if tile == Tile::Goal {
                return Err(Unsolvable::GoalOutside(position));
            }
        }
        let beside = |from, way| size.step(from, way).map_or(Square::WALL, |to| squares[to]);
        let mut neighbours = vec![ByDirection::default()];
        neighbours.extend(positions[1..].iter().map(|&p| ByDirection::from_fn(|d| beside(p, d))));
        let mut is_goal = vec![false; positions.len()];
        goals.iter().for_each(|goal| is_goal[goal.index()] = true);
        let (player, is_live) = (squares[level.player()], is_goal.clone());
        let mut board =
            Self { level, player, boxes, goals, positions, squares, neighbours, is_goal, is_live };
        board.mark_live_squares();
        Ok(board)
    }

    /// The length of a table indexed by square, [`Square::WALL`] included.
    #[inline]
    pub fn table_len(&self) -> usize {
        self.positions.len()
    }

    /// Every floor square.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (1..self.table_len() as u16).map(Square)
    }

    #[inline]
    pub fn position(&self, square: Square) -> Position {
        self.positions[square.index()]
    }

    #[inline]
    pub fn square(&self, position: Position) -> Square {
        self.squares[position]
    }

    #[inline]
    pub fn step(&self, from: Square, direction: Direction) -> Square {
        self.neighbours[from.index()][direction]
    }

    #[inline]
    pub fn is_goal(&self, square: Square) -> bool {
        self.is_goal[square.index()]
    }

    /// False for a wall, and for a dead square: one from which a lone box reaches no goal.
    #[inline]
    pub fn is_live(&self, square: Square) -> bool {
        self.is_live[square.index()]
    }

    /// Joins `pushes` by shortest walks, and replays the result by the plain rules.
    ///
    /// # Panics
    /// If they do not solve the level, which is a fault in the search that found them.
    pub fn solution(&self, pushes: impl IntoIterator<Item = Push>) -> Solution {
        let mut blocked = vec![false; self.table_len()];
        self.boxes.iter().chain([&Square::WALL]).for_each(|square| blocked[square.index()] = true);
        let mut onward = vec![None; self.table_len()];
        let (mut queue, mut directions, mut player) = (Vec::new(), Vec::new(), self.player);
        for Push { from, direction } in pushes {
            // Spreading from the far end leaves each square pointing the way there.
            let behind = self.step(from, direction.opposite());
            queue.push(behind);
            onward[behind.index()] = Some(direction);
            let mut next = 0;
            while onward[player.index()].is_none() {
                let square = *queue.get(next).expect("the player can walk to each push");
                next += 1;
                for way in Direction::ALL {
                    let beside = self.step(square, way);
                    if !blocked[beside.index()] && onward[beside.index()].is_none() {
                        onward[beside.index()] = Some(way.opposite());
                        queue.push(beside);
                    }
                }
            }
            while let Some(way) = onward[player.index()] {
                directions.push(way);
                player = self.step(player, way);
            }
            queue.drain(..).for_each(|square| onward[square.index()] = None);
            blocked[from.index()] = false;
            blocked[self.step(from, direction).index()] = true;
        }
        Solution::replay(self.level, directions).expect("a search's pushes solve its level")
    }

    /// Pulls a lone box back from the goals, wherever the player has room.
    fn mark_live_squares(&mut self) {
        let mut open = self.goals.clone();
        while let Some(square) = open.pop() {
            for direction in Direction::ALL {
                let to = self.step(square, direction);
                if self.step(to, direction) != Square::WALL && !self.is_live(to) {
                    self.is_live[to.index()] = true;
                    open.push(to);
                }
            }
        }
    }
}
