//! A window that is laid up to some cell: all that matters to the rest of it, and its promise.

use super::hole::{Hole, Mask, crossed};
use super::masks::{Footprint, Near, TileMasks};
use super::port::{HEAD, Paths, Port, TAIL, mix};
use crate::search::layout::bucket::Ranked;
use crate::search::layout::piece::Stage;

/// What each feature of the cells ahead promises, in hundredths of a step of the loop. `fit.rs` fits
/// them anew, and checks that these rank about as well.
pub const WEIGHTS: [(&str, i32); FEATURES] = [
    ("a free cell", 179),
    ("two free cells side by side", -89),
    ("a 2x2 square with a free diagonal", -94),
    ("one with three free cells or more", 67),
    ("one with four", 100),
    ("a port with two free neighbours or more", -98),
    ("a cell that two ports share", -91),
    ("a port of the return", -30),
    ("a head that cannot go straight on", -310),
    ("the track is not begun", 113),
    ("the return is not begun", 539),
];
pub const FEATURES: usize = 11;

#[derive(Clone, Copy)]
pub struct Frontier {
    /// The cells that may still be dug.
    pub free: Mask,
    pub paths: Paths,
    /// The bits of the stages whose first piece is still to be laid.
    pub unbegun: u8,
    /// The columns whose left edge the new pieces cross an odd number of times.
    pub crossings: u32,
    /// Of the new pieces.
    pub worth: i32,
    pub link: Link,
    rank: i32,
    fingerprint: u64,
}

/// A frontier's parent, by its place in the history, and the tile laid since, if any.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub parent: u32,
    pub cell: u16,
    pub tile: Option<u8>,
}

/// The cells of a frontier's ports.
pub struct Ports {
    by_kind: [[Mask; Port::KINDS]; 2],
    pub any: Mask,
    shared: Mask,
}

impl Frontier {
    /// At cell 0, with nothing laid.
    pub fn of(hole: &Hole) -> Self {
        let (free, paths, unbegun, link) =
            (hole.free[0], hole.paths, hole.unbegun, Link::default());
        Self { free, paths, unbegun, crossings: 0, worth: 0, link, rank: 0, fingerprint: 0 }
    }

    #[inline]
    pub fn ports(&self, cell: usize) -> Ports {
        let mut ports = Ports { by_kind: Default::default(), any: 0, shared: 0 };
        for path in self.paths.ports() {
            for end in [HEAD, TAIL] {
                let bit = Mask::checked_shl(1, (path[end].cell() - cell) as u32).unwrap_or(0);
                ports.by_kind[end][path[end].kind()] |= bit;
                ports.shared |= ports.any & bit;
                ports.any |= bit;
            }
        }
        ports
    }

    /// A quick test that rules most tiles out together.
    #[inline]
    pub fn admits(&self, footprint: &Footprint, ports: &Ports) -> bool {
        let clashes = footprint.cells & !self.free as Near | footprint.closed & ports.any as Near;
        clashes | Near::from(footprint.begins & !self.unbegun) == 0
    }

    /// With `masks` laid, whose `footprint` it admits. `None` unless each port on its cells meets a
    /// door, each other door can stay open, and the pieces can still make one loop.
    #[inline]
    pub fn with(
        &self,
        masks: &TileMasks,
        footprint: &Footprint,
        ports: &Ports,
        at: Cursor,
    ) -> Option<Self> {
        let (doors, cells) = (&masks.doors, footprint.cells);
        let [free, any, shared] = [self.free, ports.any, ports.shared].map(|mask| mask as Near);
        let met =
            |end: usize| ports.by_kind[end][doors[end].meets.kind()] as Near & doors[end].inner;
        let (head, tail) = (met(HEAD), met(TAIL));
        if head | tail != any & cells
            || head & tail != shared & cells
            || masks.walls & any != 0
            || head == 0 && doors[HEAD].outer & free & !shared == 0
            || tail == 0 && doors[TAIL].outer & free & !shared == 0
            || head | tail == 0 && masks.runs_right != at.runs_right
        {
            return None;
        }
        let meets = [HEAD, TAIL].map(|end| doors[end].meets.after(at.cell));
        // An open exit is a head, and an open entrance a tail.
        let opens = [TAIL, HEAD].map(|end| doors[end].opens.after(at.cell));
        let mut next = *self;
        match (head != 0, tail != 0) {
            (false, false) => next.paths.open(opens)?,
            (true, false) => next.paths.extend(HEAD, meets[HEAD], opens[HEAD]),
            (false, true) => next.paths.extend(TAIL, meets[TAIL], opens[TAIL]),
            (true, true) => next.paths.join(meets)?,
        }
        next.free &= !Mask::from(cells | masks.walls);
        next.unbegun &= !footprint.begins;
        next.crossings ^= crossed(at.column + doors[HEAD].column, at.column + doors[TAIL].column);
        Some(next)
    }

    /// Moves on from `cell` to its first free cell, which it gives, and finds its rank there.
    /// `None` if there is no such cell, or a port leads nowhere.
    #[inline]
    pub fn advance(&mut self, mut cell: usize, hole: &Hole, stride: u32) -> Option<usize> {
        loop {
            let skipped = self.free.trailing_zeros();
            let rest = self.free.checked_shr(skipped)?;
            cell += skipped as usize;
            self.free = rest | hole.free[cell] & !(Mask::MAX >> skipped);
            let terms = self.features(cell, stride)?.into_iter().zip(WEIGHTS);
            self.rank = self.worth + terms.map(|(count, (_, weight))| count * weight).sum::<i32>();
            if self.free & 1 == 1 {
                let ports = self.paths.fingerprint() ^ u64::from(self.unbegun);
                self.fingerprint = mix(mix(ports ^ self.free as u64) ^ (self.free >> 64) as u64);
                return Some(cell);
            }
        }
    }

    /// The counts for [`WEIGHTS`], which tell what the rest of the window is likely to add.
    /// It also drops the dead ends, so that more frontiers are the same.
    #[inline]
    pub fn features(&mut self, cell: usize, stride: u32) -> Option<[i32; FEATURES]> {
        let Ports { by_kind, any, shared } = self.ports(cell);
        // The last row's neighbours are out of sight.
        let safe = shared | !(Mask::MAX >> stride);
        let beside = |free: Mask| [free << 1, free << stride, free >> 1, free >> stride];
        let two_of = |[a, b, c, d]: [Mask; 4]| a & c | b & d | (a | c) & (b | d);
        let mut free = self.free;
        let sides @ [_, _, right, below] = loop {
            let sides @ [a, b, c, d] = beside(free);
            let trimmed = free & (two_of(sides) | any & (a | b | c | d) | safe);
            if std::mem::replace(&mut free, trimmed) == trimmed {
                break sides;
            }
        };

        // Each push needs a straight line of three cells, and the last may lead to a dead end.
        let blocked = |end: usize| (0..4).fold(0, |all, way| all | by_kind[end][way] & !sides[way]);
        let [heads, tails] = [HEAD, TAIL].map(|end| blocked(end) & !safe);
        let needs_target = self.unbegun & Stage::Return.bit() != 0;
        let spare_head = if needs_target { heads & heads.wrapping_neg() } else { 0 };
        if any & !free != 0 || tails != 0 || heads != spare_head {
            return None;
        }
        if !needs_target {
            self.free = free;
        }

        let count = |cells: Mask| cells.count_ones() as i32;
        let across = free >> (stride + 1);
        let (top, bottom) = (free & right, below & across);
        let squares = [
            free & across | right & below,
            top & (below | across) | bottom & (free | right),
            top & bottom,
        ];
        let returns = self.paths.ports().as_flattened().iter().filter(|port| port.is_return());
        Some([
            count(free),
            count(top) + count(free & below),
            count(squares[0]),
            count(squares[1]),
            count(squares[2]),
            count(any & two_of(sides)),
            count(shared),
            returns.count() as i32,
            i32::from(heads != 0),
            i32::from(self.unbegun & Stage::Track.bit() != 0),
            i32::from(needs_target),
        ])
    }
}

/// Where a piece is laid.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub cell: usize,
    pub column: i32,
    /// The way that a new path must run here, as the loop never crosses itself.
    pub runs_right: bool,
}

impl Ranked for Frontier {
    fn rank(&self) -> i32 {
        self.rank
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn family(&self) -> Option<u32> {
        None
    }
}
