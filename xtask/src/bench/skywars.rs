//! Generated Skywars maps.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::NamedTempFile;

use super::judge::{Options, Race};

#[derive(clap::Args)]
pub struct Skywars {
    /// Width x height. A row or a column has as many cells
    #[arg(long, default_value = "500x400", value_parser = size, value_delimiter = ',')]
    size: Vec<(usize, usize)>,

    /// Kinds of map: a percentage of random blocks, row, column or spiral
    #[arg(long, default_value = "0,30,55,row,column,spiral", value_delimiter = ',')]
    maps: Vec<Terrain>,

    /// Three stand far apart, which is the most work. More stand at random
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(3..=32))]
    players: u8,

    /// Make this many maps of each kind
    #[arg(long, default_value_t = 1)]
    seeds: u64,

    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, Debug)]
enum Terrain {
    Random { percent: u32 },
    Row,
    Column,
    Spiral,
}

impl Skywars {
    pub fn run(self) -> Result<()> {
        let mut race = Race::new("skywars", &self.options)?;
        for &(width, height) in &self.size {
            ensure!(width.min(height) >= 8, "a map needs 8 cells a side");
            for &terrain in &self.maps {
                for seed in 0..self.seeds {
                    let map = NamedTempFile::new()?;
                    let size = terrain.shape(width, height);
                    terrain.write(size, self.players.into(), seed, BufWriter::new(&map))?;
                    let name = format!("{}x{} {} seed {seed}", size.0, size.1, terrain.name());
                    race.run(&name, map.path(), None, Some(width * height))?;
                }
            }
        }
        race.finish()
    }
}

impl Terrain {
    fn name(self) -> String {
        match self {
            Self::Random { percent } => format!("{percent}%"),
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
        players: usize,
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
        if players == 3 {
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
                    Self::Row | Self::Column => random.random_ratio(30, 100),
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

impl std::str::FromStr for Terrain {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "row" => Self::Row,
            "column" => Self::Column,
            "spiral" => Self::Spiral,
            _ => {
                let percent = text.parse().ok().filter(|&percent| percent <= 100);
                Self::Random {
                    percent: percent.context("expected 0 to 100, row, column or spiral")?,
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
    fn the_spiral_is_one_long_path() {
        let mut map = Vec::new();
        Terrain::Spiral.write((7, 7), 3, 0, &mut map).unwrap();
        let rows =
            ["7 7", "T######", "......#", "#####.#", "#..*#.#", "#.###.#", "#.....#", "######*"];
        assert_eq!(String::from_utf8(map).unwrap().lines().collect::<Vec<_>>(), rows);
    }
}
