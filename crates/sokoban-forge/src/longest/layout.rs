//! Floor and goals with their farthest start, and the random edits that lead from one to another.

use grid_core::{Direction, Position, Size};
use rand::Rng;
use sokoban_solver::Level;

use super::farthest::{Farthest, Floor};
use crate::cells::{Bitboard, Board, Cells};
use crate::levels::room::bounds;

type Set = Cells<4>;

/// The floor's rectangle starts here, so that an edit has room on every side.
const CORNER: Position = Position::new(2, 2);
pub(super) const MOST_SIDE: usize = 12;

/// A board with the start that takes the most moves.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub board: Board<4>,
    pub boxes: Set,
    pub player: Set,
    /// The fewest that solve it.
    pub moves: u32,
}

/// `cells` of floor, grown at random in a square.
pub(super) fn random(boxes: usize, cells: usize, rng: &mut impl Rng) -> Board<4> {
    let side = ((cells * 3 / 2).isqrt() + 1).min(8);
    let site = Set::block(CORNER, Size::new(side, side));
    let (mut floor, mut goals) = (site.pick(rng), Set::EMPTY);
    while floor.len() < cells {
        floor |= ((floor.neighbours() & site) - floor).pick(rng);
    }
    for _ in 0..boxes {
        goals |= (floor - goals).pick(rng);
    }
    aligned(Board { floor, goals }, MOST_SIDE).expect("the square fits in a word")
}

/// `None` if it is too large.
pub(super) fn of_level(level: &Level, most_side: usize) -> Option<Board<4>> {
    let inside = level.inside();
    let (corner, size) = bounds(&inside);
    (size.width.max(size.height) <= most_side).then_some(())?;
    let mut board = Board { floor: Set::EMPTY, goals: Set::EMPTY };
    for cell in level.size().positions().filter(|&cell| inside[cell]) {
        let single = Set::single(Position::new(cell.row - corner.row, cell.column - corner.column));
        board.floor |= single;
        if level.tiles()[cell].is_goal() {
            board.goals |= single;
        }
    }
    aligned(board, most_side).filter(|board| !board.goals.is_empty())
}

/// With a few changes close together, and a goal for each of `boxes`. `None` if the floor falls apart.
pub(super) fn edited(board: Board<4>, boxes: usize, rng: &mut impl Rng) -> Option<Board<4>> {
    let Board { mut floor, mut goals } = board;
    let mut near = floor.pick(rng).around();
    for _ in 0..[1, 1, 2, 2, 3][rng.random_range(0..5)] {
        let rim = floor.neighbours() - floor;
        match rng.random_range(0..16) {
            0..3 => floor |= (rim & near).pick(rng),
            3..6 => floor -= (floor & near).pick(rng),
            6..8 => floor ^= (floor & near).pick(rng) | (rim & near).pick(rng),
            8..10 => floor ^= (floor & near).pick(rng) | rim.pick(rng),
            10..12 => goals ^= goals.pick(rng) | (floor - goals).pick(rng),
            12..14 => {
                let from = goals.pick(rng);
                near = from.around();
                goals ^= from | ((near & floor) - goals).pick(rng);
            }
            _ => Board { floor, goals } = slid(Board { floor, goals }, rng),
        }
        (floor.len() > boxes).then_some(())?;
    }
    goals &= floor;
    while goals.len() > boxes {
        goals -= goals.pick(rng);
    }
    while goals.len() < boxes {
        let close = (near & floor) - goals;
        goals |= if close.is_empty() { floor - goals } else { close }.pick(rng);
    }
    (floor.lowest().flood(floor) == floor).then_some(Board { floor, goals })
}

/// At the corner. `None` if its rectangle does not fit in a word, or is too long.
pub(super) fn aligned(board: Board<4>, most_side: usize) -> Option<Board<4>> {
    let (corner, size) = board.floor.bounds();
    (size.area() <= 64 && size.width.max(size.height) <= most_side).then_some(())?;
    let along = |cells, at: usize, to: usize, way: Direction| {
        let way = if at < to { way } else { way.opposite() };
        (0..at.abs_diff(to)).fold(cells, |cells: Set, _| cells.shifted(way))
    };
    let [floor, goals] = [board.floor, board.goals].map(|cells| {
        let cells = along(cells, corner.row, CORNER.row, Direction::Down);
        along(cells, corner.column, CORNER.column, Direction::Right)
    });
    Some(Board { floor, goals })
}

/// `board` must be aligned. `None` if it has too many positions.
pub(super) fn measured(board: Board<4>, search: &mut Farthest) -> Option<Measured> {
    let Size { width, height } = board.floor.bounds().1;
    let row_at = |row: usize| (CORNER.row + row) * Set::SIDE + CORNER.column;
    let pack = |cells: Set| {
        let bits = |at: usize| cells.0[at / 64] >> (at % 64) & ((1 << width) - 1);
        (0..height).fold(0, |word, row| word | bits(row_at(row)) << (row * width))
    };
    let unpack = |word: u64| {
        let mut cells = Set::EMPTY;
        for row in 0..height {
            let bits = word >> (row * width) & ((1 << width) - 1);
            cells.0[row_at(row) / 64] |= bits << (row_at(row) % 64);
        }
        cells
    };
    let (start, moves) = search.start(Floor::new(pack(board.floor), width), pack(board.goals))?;
    Some(Measured { board, boxes: unpack(start.boxes), player: unpack(start.player), moves })
}

/// Moves all that lies beyond a random line by one cell: outward, which repeats the floor that
/// crosses the line, inward, or along the line.
fn slid(Board { floor, goals }: Board<4>, rng: &mut impl Rng) -> Board<4> {
    let [outward, way] = [(); 2].map(|()| Direction::ALL[rng.random_range(0..4)]);
    let Position { row, column } = floor.pick(rng).position();
    let (corner, size) = match outward {
        Direction::Left => (Position::new(0, 0), Size::new(column + 1, Set::SIDE)),
        Direction::Up => (Position::new(0, 0), Size::new(Set::SIDE, row + 1)),
        Direction::Right => (Position::new(0, column), Size::new(Set::SIDE - column, Set::SIDE)),
        Direction::Down => (Position::new(row, 0), Size::new(Set::SIDE, Set::SIDE - row)),
    };
    let beyond = Set::block(corner, size);
    let slide = |cells: Set| (cells - beyond) | (cells & beyond).shifted(way);
    let seam = (floor - beyond).shifted(way) & floor & beyond;
    let seam = if way == outward { seam } else { Set::EMPTY };
    Board { floor: slide(floor) | seam, goals: slide(goals) }
}
