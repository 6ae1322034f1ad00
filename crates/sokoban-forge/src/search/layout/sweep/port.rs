//! The open ends of the paths that a sweep has still to join.

use grid_core::Direction;

use crate::search::layout::piece::Stage;

/// A sweep gives up where it would need more open paths than this.
const MOST_PATHS: usize = 12;

/// The two ends of a path, as indexes. The box moves from the tail to the head.
pub const HEAD: usize = 0;
pub const TAIL: usize = 1;

/// The free cell that a path must go on to, the way from the path to it, and the stage there.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Port(u16);

impl Port {
    /// How many values [`kind`](Self::kind) has.
    pub const KINDS: usize = 8;

    pub fn new(cell: usize, way: Direction, stage: Stage) -> Self {
        Self((cell << 3 | (stage as usize) << 2 | way as usize) as u16)
    }

    #[inline]
    pub fn cell(self) -> usize {
        usize::from(self.0 >> 3)
    }

    /// Its way and its stage. The track's kinds are the numbers of their directions.
    #[inline]
    pub fn kind(self) -> usize {
        usize::from(self.0 & 7)
    }

    #[inline]
    pub fn is_return(self) -> bool {
        self.kind() >> 2 == Stage::Return as usize
    }

    /// The same port, so many cells later.
    #[inline]
    pub fn after(self, cells: usize) -> Self {
        Self(self.0.wrapping_add((cells << 3) as u16))
    }
}

/// The parts of the loop that are laid, each as its two ports.
#[derive(Clone, Copy, Default)]
pub struct Paths {
    ports: [[Port; 2]; MOST_PATHS],
    count: u8,
}

impl Paths {
    #[inline]
    pub fn ports(&self) -> &[[Port; 2]] {
        &self.ports[..usize::from(self.count)]
    }

    /// `None` if there are too many.
    #[inline]
    pub fn open(&mut self, ports: [Port; 2]) -> Option<()> {
        *self.ports.get_mut(usize::from(self.count))? = ports;
        self.count += 1;
        Some(())
    }

    /// Moves one end of a path from `port` to `to`.
    #[inline]
    pub fn extend(&mut self, end: usize, port: Port, to: Port) {
        self.ports[self.find(end, port)][end] = to;
    }

    /// Joins a head to a tail. `None` if that closes a loop while other paths are open.
    #[inline]
    pub fn join(&mut self, ports: [Port; 2]) -> Option<()> {
        let [first, second] = [HEAD, TAIL].map(|end| self.find(end, ports[end]));
        self.count -= 1;
        self.ports[first][HEAD] = self.ports[second][HEAD];
        self.ports[second] = self.ports[usize::from(self.count)];
        (first != second || self.count == 0).then_some(())
    }

    /// The same in whatever order the paths were opened.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        let of = |[head, tail]: &[Port; 2]| mix(u64::from(head.0) << 16 | u64::from(tail.0));
        self.ports().iter().map(of).fold(0, u64::wrapping_add)
    }

    #[inline]
    fn find(&self, end: usize, port: Port) -> usize {
        self.ports().iter().position(|ports| ports[end] == port).expect("the port is open")
    }
}

/// Scrambles a word, in the same way on every machine.
#[inline]
pub fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}
