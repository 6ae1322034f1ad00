//! Three players, the judge's problem, in time linear in the map.
//!
//! A tree that joins three cells has at most one junction, so the answer is the least, over all
//! cells, of three distances plus the cell's own cost. The distances leave that cell out: counting
//! it in each would pay for an empty junction three times.
//!
//! `cargo xtask bundle` copies this folder into a judge's single file, so it uses edition 2021,
//! the standard library, and only `Position` and `Size` of `grid_core`.

mod distances;
mod terrain;
mod tile;

use grid_core::Position;

pub use distances::Distances;
pub use terrain::Terrain;

/// The fewest blocks that join three players, or `None` if `stop` held first.
pub fn fewest_blocks(
    terrain: &Terrain,
    players: [Position; 3],
    stop: &dyn Fn() -> bool,
) -> Option<u32> {
    if terrain.is_line() {
        return Some(gaps_in_line(terrain, players));
    }
    Junction::find(terrain, players, stop).map(|junction| junction.blocks)
}

/// A single row or column leaves no choice, and would fill tiles badly.
fn gaps_in_line(terrain: &Terrain, mut players: [Position; 3]) -> u32 {
    players.sort();
    let [first, _, last] = players;
    let is_gap = |row, column| u32::from(!terrain.is_block(Position::new(row, column)));
    let across: u32 = (first.column..last.column).map(|column| is_gap(0, column)).sum();
    let down: u32 = (first.row..last.row).map(|row| is_gap(row, 0)).sum();
    across + down
}

/// The cell where the legs of a cheapest tree meet.
pub struct Junction {
    /// Where it is. It may be a player's own cell.
    pub cell: Position,
    /// The cost of the whole tree.
    pub blocks: u32,
    /// The distances from each player, which lead back along the legs.
    pub distances: [Distances; 3],
}

impl Junction {
    /// The most memory that [`find`](Self::find) takes.
    pub fn bytes_needed(terrain: &Terrain) -> usize {
        const FRONT_BYTES_PER_TILE: usize = 40;
        terrain.tiles().len() * (3 * Distances::BYTES_PER_TILE + FRONT_BYTES_PER_TILE)
    }

    /// Finds the best junction, unless `stop` holds first.
    pub fn find(
        terrain: &Terrain,
        [a, b, c]: [Position; 3],
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let measure = |player, others| Distances::measure(terrain, player, others, stop);
        let distances = [measure(a, [b, c])?, measure(b, [a, c])?, measure(c, [a, b])?];
        let (blocks, index, cells) = (0..terrain.tiles().len())
            .filter_map(|index| {
                let (blocks, cells) = cheapest_in_tile(terrain, &distances, index)?;
                Some((blocks, index, cells))
            })
            .min()
            .expect("all three searches reach the junction of a cheapest tree");
        Some(Self { cell: terrain.first_cell(index, cells), blocks, distances })
    }
}

/// The cost of the best junctions in one tile, and their cells.
#[inline]
fn cheapest_in_tile(
    terrain: &Terrain,
    distances: &[Distances; 3],
    index: usize,
) -> Option<(u32, tile::Tile)> {
    let (mut bases, mut sum, mut cells) = (0, [0; 6], tile::Tile::MAX);
    let mut own_cost = !terrain.tiles()[index];
    for from_player in distances {
        let (base, offsets) = from_player.tile(index);
        cells &= offsets.iter().fold(0, |reached, plane| reached | plane);
        if cells == 0 {
            return None;
        }
        bases += base;
        tile::add(&mut sum, offsets, std::mem::take(&mut own_cost));
    }
    let (offsets, cells) = tile::least(&sum, cells);
    // Each of the three offsets is one too high.
    Some((bases + offsets - 3, cells))
}
