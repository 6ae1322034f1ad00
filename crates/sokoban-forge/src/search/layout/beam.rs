//! Closes the gap in a loop, by beam search.
//!
//! Paths grow a piece at a time, and compete only with those that leave as many free cells, so
//! a path that wastes room meets better ones. Which cells are left hardly matters beyond that.

use grid_core::{Direction, Size};

use super::bucket::{Bucket, Ranked};
use super::piece::{Gain, Piece, STEP_WORTH, Stage, moved, step};
use super::placed::Placed;
use super::region::{Census, Region, Row, Spot};
use crate::search::incumbent::{Spent, Worker};

/// A piece that takes or cuts off more cells than this is only followed as a [`Spare`].
const MOST_LOST: usize = 64;
/// For each unit of the free cells' outline: a ragged region holds fewer rooms.
const EDGE_COST: i32 = 5;
/// A beam narrower than this wanders into the open and leaves useless channels, unless it pays
/// more for outline and is drawn to the top rows. A wider one packs better without.
const SURE_WIDTH: usize = 12;
const NARROW_EDGE_COST: i32 = 20;
/// The most that chance adds to a rank.
const NOISE: i32 = 60;
/// A leg may end this many free cells, and this share of them, from where it is planned to.
const LEEWAY_CELLS: f64 = 20.0;
const LEEWAY_SHARE: f64 = 0.03;

/// The regions for boards of up to 20 and 48 rows. The narrower the rows, the faster the beam.
type Small = Region<u32, 22>;
type Medium = Region<u64, 50>;

/// The part of a loop that stays, and what is to join its ends.
pub struct Gap<'a> {
    pub size: Size,
    pub kept: &'a [Placed],
    /// The way into the first kept piece.
    pub arrival: Direction,
    /// The first goes on with the last kept piece's stage.
    pub legs: &'a [Leg],
    /// About what the whole loop will add up to. It sets a lap's worth against a step's.
    pub expected: Gain,
    /// How many paths go on for each number of free cells.
    pub width: usize,
    /// Shuffles paths of about the same rank.
    pub salt: u64,
}

/// A run of pieces of one stage.
#[derive(Clone, Copy)]
pub struct Leg {
    pub stage: Stage,
    /// About how much of the gap's room is left when it ends.
    pub leaves: f64,
}

/// An unfinished way across the gap.
#[derive(Clone, Copy)]
struct Path<R, const ROWS: usize> {
    free: Region<R, ROWS>,
    euler: i32,
    head: Spot,
    heading: Direction,
    gain: Gain,
    rank: i32,
    fingerprint: u64,
    link: Option<Link>,
}

/// A path's newest piece, and the place in the history of the path that it grew from.
#[derive(Clone, Copy)]
struct Link {
    piece: &'static Piece,
    parent: u32,
}

/// A path that cut off many cells. It takes over if those ahead of it run into a pocket.
#[derive(Clone, Copy)]
struct Spare<R, const ROWS: usize> {
    path: Path<R, ROWS>,
    cells: usize,
    leg: usize,
}

struct Beam<'a, R, const ROWS: usize> {
    gap: &'a Gap<'a>,
    tail: Spot,
    /// By free cells, then by leg.
    buckets: Vec<Vec<Bucket<Path<R, ROWS>>>>,
    /// The best for each band of [`MOST_LOST`] free cells. Keeping all would take too much memory.
    spares: Vec<Option<Spare<R, ROWS>>>,
    history: Vec<Option<Link>>,
    best: Option<(i32, Link)>,
}

/// The best pieces found to close `gap`, if any do.
pub fn close(gap: &Gap, worker: &mut Worker) -> Result<Option<Vec<&'static Piece>>, Spent> {
    match gap.size {
        size if Small::holds(size) => Beam::<u32, 22>::run(gap, worker),
        size if Medium::holds(size) => Beam::<u64, 50>::run(gap, worker),
        _ => Beam::<u128, 102>::run(gap, worker),
    }
}

/// The most bytes that each unit of a beam's width takes on a board of `size`.
pub fn bytes_a_width(size: Size) -> usize {
    let path = match size {
        size if Small::holds(size) => size_of::<Path<u32, 22>>(),
        size if Medium::holds(size) => size_of::<Path<u64, 50>>(),
        _ => size_of::<Path<u128, 102>>(),
    };
    // Two legs are alive at a time, and buckets and the history may be half empty.
    2 * 2 * (MOST_LOST * path + size.area() * size_of::<Link>())
}

impl<'a, R: Row, const ROWS: usize> Beam<'a, R, ROWS> {
    fn run(gap: &'a Gap, worker: &mut Worker) -> Result<Option<Vec<&'static Piece>>, Spent> {
        let Some((root, room)) = Self::root(gap) else { return Ok(None) };
        let by_leg = || gap.legs.iter().map(|_| Bucket::default()).collect();
        let buckets = std::iter::repeat_with(by_leg).take(room + 1).collect();
        let (tail, spares) = (gap.kept[0].at, vec![None; room / MOST_LOST + 1]);
        let mut beam = Self { gap, tail, buckets, spares, history: Vec::new(), best: None };
        beam.buckets[room][0].offer(root, gap.width);

        let leeway = LEEWAY_CELLS + LEEWAY_SHARE * room as f64;
        for cells in (0..=room).rev() {
            if let Some(spare) = beam.spares[cells / MOST_LOST].take_if(|it| it.cells == cells) {
                beam.buckets[cells][spare.leg].offer(spare.path, gap.width);
            }
            for (at, leg) in gap.legs.iter().enumerate() {
                let to_end = cells as f64 - leg.leaves * room as f64;
                for path in beam.buckets[cells][at].take(gap.width) {
                    beam.history.push(path.link);
                    if to_end > -leeway {
                        beam.grow(&path, cells, leg.stage.pieces(path.heading), at, worker)?;
                    }
                    if let Some(next) = gap.legs.get(at + 1).filter(|_| to_end < leeway) {
                        let openings = next.stage.openings(path.heading);
                        beam.grow(&path, cells, openings, at + 1, worker)?;
                    }
                }
            }
        }
        Ok(beam.best.map(|(_, last)| beam.pieces_up_to(last)))
    }

    fn pieces_up_to(&self, last: Link) -> Vec<&'static Piece> {
        let links = std::iter::successors(Some(last), |link| self.history[link.parent as usize]);
        let mut pieces: Vec<_> = links.map(|link| link.piece).collect();
        pieces.reverse();
        pieces
    }

    /// The path with no piece, and how many cells it has free.
    fn root(gap: &Gap) -> Option<(Path<R, ROWS>, usize)> {
        let (first, last) = (gap.kept.first()?, gap.kept.last()?);
        let mut free = Region::whole(gap.size);
        gap.kept.iter().for_each(|placed| free.dig(placed.piece, placed.at));
        // The first kept cell is free as an exit, and can be reached from one side only.
        free.insert(first.at);
        free.insert(moved(first.at, step(gap.arrival.opposite())));
        let (head, heading, gain) = (last.exit(), last.piece.heading, Placed::gain(gap.kept));
        let census = free.tidy([head, first.at], None)?;
        let euler = census.euler();
        let root = Path { free, euler, head, heading, gain, rank: 0, fingerprint: 0, link: None };
        Some((root, census.cells as usize))
    }

    /// Tries each of `pieces` at the head of `path`, which is the newest in the history.
    #[inline]
    fn grow(
        &mut self,
        path: &Path<R, ROWS>,
        cells: usize,
        pieces: &'static [Piece],
        leg: usize,
        worker: &mut Worker,
    ) -> Result<(), Spent> {
        for piece in pieces {
            let free = path.free.after(piece, path.head);
            let Some(mut free) = free.filter(|free| free.contains(self.tail)) else { continue };
            worker.spend()?;
            let (head, gain) = (moved(path.head, piece.exit), path.gain + piece.gain);
            let link = Link { piece, parent: self.history.len() as u32 - 1 };
            if head == self.tail {
                let is_whole = leg + 1 == self.gap.legs.len();
                if is_whole && self.best.is_none_or(|(steps, _)| gain.steps() > steps) {
                    self.best = Some((gain.steps(), link));
                }
            } else if let Some(census) = free.tidy([head, self.tail], Some(path.euler)) {
                let (euler, heading) = (census.euler(), piece.heading);
                let fingerprint =
                    free.fingerprint(self.gap.salt ^ u64::from(family(head, heading)) << 32);
                let rank = self.rank(gain, &free, census, fingerprint);
                let next =
                    Path { free, euler, head, heading, gain, rank, fingerprint, link: Some(link) };
                self.offer(next, census.cells as usize, cells, leg);
            }
        }
        Ok(())
    }

    /// `path` has `cells` free, and its parent had `before`.
    #[inline]
    fn offer(&mut self, path: Path<R, ROWS>, cells: usize, before: usize, leg: usize) {
        let spare = &mut self.spares[cells / MOST_LOST];
        if before <= cells + MOST_LOST {
            self.buckets[cells][leg].offer(path, self.gap.width);
        } else if spare.as_ref().is_none_or(|spare| path.rank > spare.path.rank) {
            *spare = Some(Spare { path, cells, leg });
        }
    }

    /// The steps of the loop, taken as linear near the expected gain.
    #[inline]
    fn rank(&self, gain: Gain, free: &Region<R, ROWS>, census: Census, fingerprint: u64) -> i32 {
        let Gain { laps, length, .. } = self.gap.expected;
        let in_laps = STEP_WORTH * (gain.laps * length + gain.extra) / (laps + 1);
        let noise = ((fingerprint >> 48) as i32 * NOISE) >> 16;
        let shape = if self.gap.width < SURE_WIDTH {
            free.row_sum() - NARROW_EDGE_COST * census.perimeter()
        } else {
            -EDGE_COST * census.perimeter()
        };
        STEP_WORTH * gain.length + in_laps + shape + noise
    }
}

fn family(head: Spot, heading: Direction) -> u32 {
    u32::from_le_bytes([head.0 as u8, head.1 as u8, heading as u8, 0])
}

impl<R: Row, const ROWS: usize> Ranked for Path<R, ROWS> {
    fn rank(&self) -> i32 {
        self.rank
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn family(&self) -> Option<u32> {
        Some(family(self.head, self.heading))
    }
}
