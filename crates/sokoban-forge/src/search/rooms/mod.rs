//! Finds the turning rooms: small shapes that force the player round the loop.
//!
//! Every shape of a few cells is tried with every exit, so no room is built in. The best is this:
//!
//! ```text
//!     ..    The box comes in from the left and must leave by the bottom. It shuts the player off
//!   ->*.    from the cell above it, which takes a lap to reach.
//!     ..
//!     v
//! ```

mod play;
mod shape;

use std::cmp::Reverse;
use std::sync::LazyLock;

use grid_core::{Direction, Position};

use play::{LAP, Play};
pub use shape::Shape;

/// Larger rooms force no more laps for their cells, and take far longer to find.
const MOST_CELLS: usize = 8;

/// A shape that the loop enters heading right, and what it adds to a map.
#[derive(Clone, Debug)]
pub struct Room {
    pub shape: Shape,
    /// The loop's next cell, outside the room.
    pub exit: Position,
    /// The way from the room to `exit`.
    pub heading: Direction,
    /// The laps that it forces.
    pub laps: u32,
    /// The steps that it adds to each lap.
    pub length: u32,
    /// The steps made in it, over and above whole laps.
    pub extra: i32,
}

/// The rooms, the most worthwhile first.
#[derive(Default)]
pub struct Rooms {
    /// The box passes through these, and each forces a lap.
    pub through: Vec<Room>,
    /// These force none, but turn the box or shift it sideways.
    pub turns: Vec<Room>,
    /// These hold the target, and force a lap.
    pub last: Vec<Room>,
}

pub static ROOMS: LazyLock<Rooms> = LazyLock::new(|| {
    let mut rooms = Rooms::default();
    Shape::each(MOST_CELLS, &mut |shape| rooms.add(shape));
    Rooms { through: ranked(rooms.through), turns: ranked(rooms.turns), last: ranked(rooms.last) }
});

impl Rooms {
    fn add(&mut self, shape: Shape) {
        let entered = shape.with(Shape::ENTRANCE);
        // Only the exit and the target give a cell with one neighbour a use.
        if shape.without(entered.touching_twice()).len() > 2 {
            return;
        }
        for exit in shape.halo().without(entered.touching_twice()).without(entered).cells() {
            let whole = entered.with(exit);
            let is_plain_corridor = |cell| {
                let rest = whole.without(Shape::of(cell));
                whole.degree(cell) == 2 && rest.distance(Shape::ENTRANCE, exit).is_none()
            };
            // The layout joins rooms with corridors itself.
            let dead_ends = shape.without(whole.touching_twice()).len();
            if dead_ends > 1 || shape.cells().any(is_plain_corridor) {
                continue;
            }
            let across = whole.distance(Shape::ENTRANCE, exit).expect("a shape is connected");
            let [out, within] = Play::new(shape, exit, across).steps_out_and_within();
            let room = |steps: Option<u32>| Room::new(shape, exit, across, steps?);
            self.last.extend(room(within).filter(|room| room.laps > 0));
            let is_straight = exit.row == Shape::ORIGIN.row;
            match room(out) {
                Some(room) if room.laps > 0 => self.through.push(room),
                Some(room) if dead_ends == 0 && !is_straight => self.turns.push(room),
                _ => {}
            }
        }
    }
}

impl Room {
    fn new(shape: Shape, exit: Position, across: u32, steps: u32) -> Option<Self> {
        let heading = Direction::ALL.into_iter().find(|&way| shape.moved(way).contains(exit))?;
        let laps = (steps + LAP / 2) / LAP;
        let extra = steps as i32 - (laps * LAP) as i32;
        Some(Self { shape, exit, heading, laps, length: across - 1, extra })
    }

    /// In sixths of a step of the loop. A lap is worth about six steps, and a cell of the board
    /// two thirds of one. The walls round a room are shared, so they count half.
    fn worth(&self) -> i32 {
        let cost = 4 * self.shape.len() + 2 * self.shape.halo().len();
        (36 * self.laps + 6 * self.length) as i32 - cost as i32
    }

    /// Whether it fits wherever `other` does, and adds as much.
    fn outdoes(&self, other: &Self) -> bool {
        self.shape.without(other.shape).len() == 0
            && self.exit == other.exit
            && self.laps >= other.laps
            && self.length >= other.length
    }
}

fn ranked(mut rooms: Vec<Room>) -> Vec<Room> {
    rooms.sort_by_key(|room| Reverse(room.worth()));
    let mut kept: Vec<Room> = Vec::new();
    for room in rooms {
        if !kept.iter().any(|better| better.outdoes(&room)) {
            kept.push(room);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_room_is_two_by_three_and_entered_at_the_middle() {
        let Room { shape, laps, length, heading, .. } = ROOMS.through[0];
        let Position { row, column } = Shape::ORIGIN;
        let rows = (row - 1..=row + 1).flat_map(|row| [column, column + 1].map(|at| (row, at)));
        assert!(shape.cells().eq(rows.map(|(row, column)| Position::new(row, column))));
        assert_eq!((laps, length), (1, 2));
        assert!(matches!(heading, Direction::Up | Direction::Down));
    }
}
