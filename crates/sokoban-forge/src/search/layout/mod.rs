//! Lays rooms and corridors out as one loop that fills a board of any size.
//!
//! Pieces touch only at their doors, so a loop's steps are a sum and need no scorer. A new loop is
//! two cells and a gap; a better one comes from cutting a stretch out and closing that gap again.

mod beam;
mod bucket;
mod piece;
mod region;

use std::ops::Range;

use grid_core::{Direction, Grid, Position, Size};
use rand::Rng;

use super::Random;
use super::record::{Spent, Worker};
use crate::Map;
use beam::{Gap, Leg};
use piece::{Gain, Piece, Stage, moved};
use region::Spot;

/// About how much of a new loop's board is left for the way back when the track ends.
const RETURN_SHARE: f64 = 0.15;
/// About how many cells a new loop takes on its way from the edge to the box.
const LEAD_CELLS: f64 = 4.0;
/// The shares of a loop that are laid anew at a time.
const STRETCH: Range<f64> = 0.05..0.6;

/// A closed chain of pieces.
#[derive(Clone)]
pub struct Layout {
    size: Size,
    pieces: Vec<Placed>,
}

#[derive(Clone, Copy)]
struct Placed {
    piece: &'static Piece,
    at: Spot,
}

impl Layout {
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
        Self::closed(
            &Gap { size, kept: &kept, arrival, legs: &legs, expected, width, salt },
            worker,
        )
    }

    /// The widest beam that fits in `memory`, and 1 at least.
    pub fn widest_beam(size: Size, memory: usize) -> usize {
        (memory / beam::bytes_a_width(size)).max(1)
    }

    /// The loop with a random stretch laid anew, for better or worse.
    pub fn relaid(
        &self,
        width: usize,
        random: &mut Random,
        worker: &mut Worker,
    ) -> Result<Option<Self>, Spent> {
        let mut pieces = self.pieces.clone();
        pieces.rotate_left(random.random_range(0..self.pieces.len() as u32) as usize);
        let share = STRETCH.start + (STRETCH.end - STRETCH.start) * random.random::<f64>();
        let cut_count = (share * pieces.len() as f64) as usize + 1;
        let (kept, cut) = pieces.split_at(pieces.len() - cut_count);

        let mut legs = vec![Leg { stage: kept[kept.len() - 1].piece.stage, leaves: 0.0 }];
        for (at, placed) in cut.iter().enumerate() {
            let leg = legs.last_mut().expect("there is a first leg");
            if leg.stage != placed.piece.stage {
                leg.leaves = Placed::cells(&cut[at..]) as f64 / Placed::cells(cut) as f64;
                legs.push(Leg { stage: placed.piece.stage, leaves: 0.0 });
            }
        }
        let (size, arrival) = (self.size, cut[cut.len() - 1].piece.heading);
        let (expected, salt) = (Placed::gain(&pieces), random.random());
        Self::closed(&Gap { size, kept, arrival, legs: &legs, expected, width, salt }, worker)
    }

    fn closed(gap: &Gap, worker: &mut Worker) -> Result<Option<Self>, Spent> {
        Ok(beam::close(gap, worker)?.map(|added| {
            let mut pieces = gap.kept.to_vec();
            for piece in added {
                pieces.push(Placed { piece, at: pieces[pieces.len() - 1].exit() });
            }
            Self { size: gap.size, pieces }
        }))
    }

    /// By the sum of its pieces. The scorer may differ by a few steps at the track's ends.
    pub fn steps(&self) -> u32 {
        Placed::gain(&self.pieces).steps() as u32
    }

    /// The map, with a stand-in for the target: the scorer finds the best one.
    pub fn to_map(&self) -> Map {
        let position = |(row, column): Spot| Position::new(row as usize - 1, column as usize - 1);
        let mut floor = Grid::filled(self.size, false);
        for Placed { piece, at } in &self.pieces {
            piece.cells.iter().for_each(|&cell| floor[position(moved(*at, cell))] = true);
        }
        let mut joints = self.pieces.iter().zip(self.pieces.iter().cycle().skip(1));
        let (end, start) = joints
            .find(|(a, b)| (a.piece.stage, b.piece.stage) == (Stage::Return, Stage::Track))
            .expect("a loop has both stages");
        let [player, the_box, target] = [start.exit(), start.at, end.at].map(position);
        Map { floor, player, the_box, target }
    }
}

impl Placed {
    fn exit(&self) -> Spot {
        moved(self.at, self.piece.exit)
    }

    fn gain(pieces: &[Self]) -> Gain {
        pieces.iter().fold(Gain::default(), |sum, placed| sum + placed.piece.gain)
    }

    fn cells(pieces: &[Self]) -> usize {
        pieces.iter().map(|placed| placed.piece.cells.len()).sum()
    }
}
