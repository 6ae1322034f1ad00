//! Generated Skywars maps.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::NamedTempFile;

#[derive(clap::Args)]
pub struct Maps {
    /// Width x height. A row or a column has as many cells
    #[arg(long, default_value = "500x400", value_parser = size, value_delimiter = ',')]
    size: Vec<(usize, usize)>,

    /// Kinds of map: a percentage of random blocks, row, column, spiral or checkerboard.
    /// narrow and lattice draw their own sizes and players
    #[arg(long, default_value = "0,30,55,row,column,spiral", value_delimiter = ',')]
    maps: Vec<Terrain>,

    /// Three stand far apart, which is the most work. More stand at random
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(3..=32))]
    players: u8,

    /// Make this many maps of each kind
    #[arg(long, default_value_t = 1)]
    seeds: u64,

    /// Stand the players evenly on the largest ring that fits
    #[arg(long)]
    ring: bool,
}

/// A map in a temporary file.
pub struct Map<'a> {
    /// Its size and terrain, in words.
    pub kind: String,
    pub seed: u64,
    pub path: &'a Path,
    pub cells: usize,
}

#[derive(Clone, Copy, Debug)]
enum Terrain {
    Random { percent: u32 },
    Row,
    Column,
    Spiral,
    Checkerboard,
    Narrow { is_lattice: bool },
}

impl Maps {
    /// Visits the maps kind by kind, each from seed 0.
    pub fn for_each(&self, mut visit: impl FnMut(Map) -> Result<()>) -> Result<()> {
        for &(width, height) in &self.size {
            ensure!(width.min(height) >= 8, "a map needs 8 cells a side");
            for &terrain in &self.maps {
                for seed in 0..self.seeds {
                    let map = NamedTempFile::new()?;
                    if let Terrain::Narrow { is_lattice } = terrain {
                        let (text, cells) = narrow_map(seed, is_lattice);
                        std::fs::write(&map, text)?;
                        visit(Map { kind: terrain.name(), seed, path: map.path(), cells })?;
                        continue;
                    }
                    let size = terrain.shape(width, height);
                    terrain.write(
                        size,
                        (self.players.into(), self.ring),
                        seed,
                        BufWriter::new(&map),
                    )?;
                    let ring = if self.ring { " ring" } else { "" };
                    let kind = format!("{}x{} {}{ring}", size.0, size.1, terrain.name());
                    visit(Map { kind, seed, path: map.path(), cells: width * height })?;
                }
            }
        }
        Ok(())
    }
}

impl Terrain {
    fn name(self) -> String {
        match self {
            Self::Random { percent } => format!("{percent}%"),
            Self::Narrow { is_lattice } => if is_lattice { "lattice" } else { "narrow" }.into(),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    fn shape(self, width: usize, height: usize) -> (usize, usize) {
        match self {
            Self::Row => (width * height, 1),
            Self::Column => (1, width * height),
            _ => (width, height),
        }
    }

    /// Streams the map: memory held here would count toward each contestant's peak.
    fn write(
        self,
        (width, height): (usize, usize),
        (players, is_ring): (usize, bool),
        seed: u64,
        mut out: impl Write,
    ) -> Result<()> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let cells = width * height;
        let third = match self {
            Self::Random { .. } => cells - width,
            _ => height / 2 * width + width / 2,
        };
        let mut places = BTreeMap::new();
        if is_ring {
            // A small ring has too few cells, and those who find no place stand at random.
            for player in 0..players {
                let (sine, cosine) = (TAU * player as f64 / players as f64).sin_cos();
                let along = |side: usize, part: f64| {
                    ((side - 1) as f64 * (1.0 + part) / 2.0).round() as usize
                };
                let cell = along(height, sine) * width + along(width, cosine);
                places.entry(cell).or_insert(if player == 0 { b'T' } else { b'*' });
            }
        } else if players == 3 {
            places.extend([(0, b'T'), (third, b'*'), (cells - 1, b'*')]);
        }
        while places.len() < players {
            let symbol = if places.is_empty() { b'T' } else { b'*' };
            places.entry(random.random_range(0..cells as u64) as usize).or_insert(symbol);
        }

        writeln!(out, "{height} {width}")?;
        for row in 0..height {
            let mut line: Vec<u8> = Vec::with_capacity(width + 1);
            for column in 0..width {
                let is_block = match self {
                    Self::Random { percent } => random.random_ratio(percent, 100),
                    Self::Row | Self::Column | Self::Narrow { .. } => random.random_ratio(30, 100),
                    Self::Checkerboard => (row + column) % 2 == 0,
                    Self::Spiral => {
                        // Every other ring is blocks. Flipping a cell of each joins them up.
                        let ring = row.min(column).min(height - 1 - row).min(width - 1 - column);
                        (ring % 2 == 0) != (column == ring && row == ring + 1)
                    }
                };
                line.push(if is_block { b'#' } else { b'.' });
            }
            for (cell, &symbol) in places.range(row * width..(row + 1) * width) {
                line[cell % width] = symbol;
            }
            line.push(b'\n');
            out.write_all(&line)?;
        }
        Ok(out.flush()?)
    }
}

/// A map with a side of 2 to 10 and one of up to 60, and its cells. Its players stand at random, or
/// on the first 32 points of a lattice.
fn narrow_map(seed: u64, is_lattice: bool) -> (String, usize) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (width, height) = (random.random_range(2..=10_usize), random.random_range(10..=60_usize));
    let percent = [0, 0, 10, 30][random.random_range(0..4_usize)];
    let mut cells: Vec<_> = (0..width * height)
        .map(|_| if random.random_ratio(percent, 100) { '#' } else { '.' })
        .collect();
    let (across, down) = (random.random_range(2..=4_usize), random.random_range(1..=3_usize));
    let shift = random.random_range(usize::from(down == 1)..across);
    let mut places: Vec<_> = (0..cells.len()).collect();
    if is_lattice {
        places.retain(|at| {
            at / width % down == 0 && (at % width + at / width / down * shift) % across == 0
        });
    } else {
        places.shuffle(&mut random);
    }
    places.truncate(if is_lattice { 32 } else { random.random_range(4..=32) });
    places.iter().for_each(|&at| cells[at] = '*');
    (cells[places[0]], cells[places.get(1).copied().unwrap_or(width * height - 1)]) = ('T', '*');
    let rows: String = cells.chunks(width).map(|row| String::from_iter(row) + "\n").collect();
    (format!("{height} {width}\n{rows}"), cells.len())
}

impl std::str::FromStr for Terrain {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "row" => Self::Row,
            "column" => Self::Column,
            "narrow" | "lattice" => Self::Narrow { is_lattice: text == "lattice" },
            "spiral" => Self::Spiral,
            "checkerboard" => Self::Checkerboard,
            _ => {
                let percent = text.parse().ok().filter(|&percent| percent <= 100);
                Self::Random {
                    percent: percent.context(
                        "expected 0 to 100, row, column, spiral, checkerboard, narrow or lattice",
                    )?,
                }
            }
        })
    }
}

fn size(text: &str) -> Result<(usize, usize)> {
    let (width, height) = text.split_once('x').context("expected a size such as 500x400")?;
    Ok((width.parse()?, height.parse()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_on_a_checkerboard() {
        let mut map = Vec::new();
        Terrain::Checkerboard.write((5, 3), (4, true), 0, &mut map).unwrap();
        assert_eq!(String::from_utf8(map).unwrap(), "3 5\n#.*.#\n*#.#T\n#.*.#\n");
    }

    #[test]
    fn the_spiral_is_one_long_path() {
        let mut map = Vec::new();
        Terrain::Spiral.write((7, 7), (3, false), 0, &mut map).unwrap();
        let rows =
            ["7 7", "T######", "......#", "#####.#", "#..*#.#", "#.###.#", "#.....#", "######*"];
        assert_eq!(String::from_utf8(map).unwrap().lines().collect::<Vec<_>>(), rows);
    }
}
