//! Lays rooms and corridors out as one loop that fills a board of any size.
//!
//! Pieces touch only at their doors, so a loop's steps are a sum and need no scorer. A new loop is
//! two cells and a gap; a better one comes from a [`Sweep`] over a window of it.

mod beam;
mod bucket;
mod piece;
mod placed;
mod region;
mod sweep;
mod window;

use grid_core::{Direction, Grid, Position, Size};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::incumbent::{Spent, Worker};
use crate::Map;
use beam::{Gap, Leg};
pub use piece::STEP_WORTH;
use piece::{Gain, Stage};
use placed::Placed;
use region::Spot;
pub use sweep::Sweep;
pub use window::Window;

/// About how much of a new loop's board is left for the way back when the track ends.
const RETURN_SHARE: f64 = 0.15;
/// About how many cells a new loop takes on its way from the edge to the box.
const LEAD_CELLS: f64 = 4.0;

/// A closed chain of pieces.
#[derive(Clone)]
pub struct Loop {
    size: Size,
    pieces: Vec<Placed>,
}

impl Loop {
    /// A loop from a random start. `None` if the beam dies out, as it does on narrow boards.
    pub fn new(
        size: Size,
        width: usize,
        random: &mut Random,
        worker: &mut Worker,
    ) -> Result<Option<Self>, Spent> {
        // Two cells, so that the gap's ends do not touch.
        let arrival = Direction::Right;
        let piece = &Stage::Return.pieces(arrival)[arrival as usize];
        let column = random.random_range(2..size.width as i8 - 1);
        let kept = [column, column + 1].map(|column| Placed { piece, at: (1, column) });
        let legs = [
            Leg { stage: Stage::Return, leaves: 1.0 - LEAD_CELLS / size.area() as f64 },
            Leg { stage: Stage::Track, leaves: RETURN_SHARE },
            Leg { stage: Stage::Return, leaves: 0.0 },
        ];
        let area = size.area() as i32;
        let expected = Gain { laps: area / 17, length: area / 3, extra: 0 };
        let salt = random.random();
        let gap = Gap { size, kept: &kept, arrival, legs: &legs, expected, width, salt };
        Ok(beam::close(&gap, worker)?.and_then(|added| {
            let mut pieces = kept.to_vec();
            for piece in added {
                pieces.push(Placed { piece, at: pieces[pieces.len() - 1].exit() });
            }
            Self::checked(size, pieces)
        }))
    }

    /// `None` if the way back has no bend: the box could then be pushed back along it to the target.
    fn checked(size: Size, pieces: Vec<Placed>) -> Option<Self> {
        let layout = Self { size, pieces };
        let bends = |(a, b): (&Placed, &Placed)| {
            [a.piece.stage, b.piece.stage] == [Stage::Return; 2]
                && a.piece.heading != b.piece.heading
        };
        let is_sound = layout.joints().any(bends);
        is_sound.then_some(layout)
    }

    /// The widest beam that fits in `memory`, and 1 at least.
    pub fn widest_beam(size: Size, memory: usize) -> usize {
        (memory / beam::bytes_a_width(size)).max(1)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn gain(&self) -> Gain {
        Placed::gain(&self.pieces)
    }

    /// By the sum of its pieces. The scorer may differ by a few steps at the track's ends.
    pub fn steps(&self) -> u32 {
        self.gain().steps() as u32
    }

    /// The map, with a stand-in for the target: the scorer finds the best one.
    pub fn to_map(&self) -> Map {
        let position = |(row, column): Spot| Position::new(row as usize - 1, column as usize - 1);
        let mut floor = Grid::filled(self.size, false);
        self.pieces.iter().flat_map(Placed::cells).for_each(|cell| floor[position(cell)] = true);
        let (end, start) = self
            .joints()
            .find(|(a, b)| (a.piece.stage, b.piece.stage) == (Stage::Return, Stage::Track))
            .expect("a loop has both stages");
        let [player, the_box, target] = [start.exit(), start.at, end.at].map(position);
        Map { floor, player, the_box, target }
    }

    /// Each piece with the next.
    fn joints(&self) -> impl Iterator<Item = (&Placed, &Placed)> {
        self.pieces.iter().zip(self.pieces.iter().cycle().skip(1))
    }
}
