//! Any number of players on a narrow map: dynamic programming over a broken profile.
//!
//! The cells are decided in reading order, with the map turned so that its rows are short. All that
//! matters of the past is the *profile*: which of the last row's worth of cells are in the tree, and
//! which of those are joined. The work does not depend on the players, so this suits the crowded maps
//! and lattices that defeat a search over their subsets.

use grid_core::account::{Held, Meter, Spend};
use grid_core::{Position, Size};
use rustc_hash::FxHashMap;

use crate::map::Map;

/// The profiles nearly triple with each column.
const WIDEST: usize = 12;
const BITS: usize = 4;
const NONE: u32 = u32::MAX;

/// Four bits a column: 0 for a cell that is not in the tree, or else the number of its piece. Pieces
/// are numbered from the left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Profile(u64);

/// The profiles that have come up before a cell of one column.
#[derive(Default)]
struct Column {
    profiles: Vec<Profile>,
    places: FxHashMap<Profile, u32>,
    /// For each, its place in the next column without the cell and with it. Every row has the same.
    successors: Vec<[u32; 2]>,
}

/// About the work that [`fewest_blocks`] takes, unless the map is too wide for it.
pub(crate) fn work_for(Size { width, height }: Size) -> Option<u64> {
    let narrow = Some(width.min(height)).filter(|narrow| (2..=WIDEST).contains(narrow))? as u32;
    Some((width * height) as u64 * 8_u64.pow(narrow) / 3_u64.pow(narrow))
}

/// A placement with the fewest blocks.
pub(crate) fn fewest_blocks(map: &Map, meter: &Meter) -> Spend<Vec<Position>> {
    let (size, mut held) = (map.size(), meter.held());
    let width = size.width.min(size.height);
    let cell = |at: usize| match size.width == width {
        true => Position::new(at / width, at % width),
        false => Position::new(at % width, at / width),
    };
    let mut columns: Vec<_> = (0..width).map(|_| Column::default()).collect();
    columns[0].place(Profile(0), &mut held)?;
    // For each cell and each profile after it: the profile before, doubled, plus 1 if it is taken.
    let mut choices: Vec<Vec<u32>> = Vec::new();
    let (mut costs, mut players_left) = (vec![0], map.players().len());
    let mut best = (NONE, 0, 0);
    for at in 0..size.area() {
        let [this, next] =
            columns.get_disjoint_mut([at % width, (at + 1) % width]).expect("it is two wide");
        this.link(next, at % width, width, &mut held, meter)?;
        let (is_player, price) =
            (map.players().contains(&cell(at)), u32::from(!map.terrain.is_block(cell(at))));
        let mut chosen = held.filled(NONE, next.profiles.len(), meter)?;
        let mut after = vec![NONE; next.profiles.len()];
        meter.work(costs.len())?;
        for (from, (&cost, successors)) in
            (0..).zip(costs.iter().zip(&this.successors)).filter(|it| *it.1.0 < best.0)
        {
            for is_taken in u32::from(is_player)..2 {
                let (to, cost) = (successors[is_taken as usize] as usize, cost + is_taken * price);
                if after.get(to).is_some_and(|&known| cost < known) {
                    (after[to], chosen[to]) = (cost, 2 * from + is_taken);
                }
            }
        }
        players_left -= usize::from(is_player);
        if players_left == 0 {
            let whole = (0..after.len())
                .filter(|&it| after[it] < best.0 && next.profiles[it].is_one_piece());
            best = whole.map(|place| (after[place], at, place)).min().unwrap_or(best);
        }
        held.push(&mut choices, chosen)?;
        costs = after;
    }
    let (_, last, mut place) = best;
    let taken = (0..=last).rev().filter(|&at| {
        let choice = choices[at][place] as usize;
        place = choice / 2;
        choice % 2 == 1
    });
    Ok(taken.map(cell).filter(|&cell| !map.terrain.is_block(cell)).collect())
}

impl Column {
    fn place(&mut self, profile: Profile, held: &mut Held) -> Spend<u32> {
        let place = *self.places.entry(profile).or_insert(self.profiles.len() as u32);
        if place as usize == self.profiles.len() {
            // Its entry in the table, with room to spare, and its two costs.
            held.grow::<[(Profile, u32); 3]>(1)?;
            held.push(&mut self.profiles, profile)?;
        }
        Ok(place)
    }

    /// Finds the successors of the profiles that are new.
    fn link(
        &mut self,
        next: &mut Self,
        column: usize,
        width: usize,
        held: &mut Held,
        meter: &Meter,
    ) -> Spend<()> {
        for profile in &self.profiles[self.successors.len()..] {
            meter.work(width)?;
            let mut place = |is_taken| {
                profile.after(column, width, is_taken).map_or(Ok(NONE), |it| next.place(it, held))
            };
            let successors = [place(false)?, place(true)?];
            held.push(&mut self.successors, successors)?;
        }
        Ok(())
    }
}

impl Profile {
    fn piece(self, column: usize) -> u8 {
        (self.0 >> (BITS * column)) as u8 & 0xF
    }

    fn is_one_piece(self) -> bool {
        self.0 != 0 && self.0 & 0xEEEE_EEEE_EEEE_EEEE == 0
    }

    /// After the next cell of `column` is decided. `None` if a piece would be cut off for good.
    fn after(self, column: usize, width: usize, is_taken: bool) -> Option<Self> {
        const NEW: u8 = 0xF;
        let (above, left) =
            (self.piece(column), column.checked_sub(1).map_or(0, |it| self.piece(it)));
        if !is_taken && above != 0 && (0..width).all(|it| it == column || self.piece(it) != above) {
            return None;
        }
        let (mut numbers, mut count, mut bits) = ([0; 1 << BITS], 0, 0);
        for at in 0..width {
            let piece = match self.piece(at) {
                _ if at == column => NEW * u8::from(is_taken),
                piece if is_taken && piece != 0 && [above, left].contains(&piece) => NEW,
                piece => piece,
            };
            if piece != 0 && numbers[usize::from(piece)] == 0 {
                count += 1;
                numbers[usize::from(piece)] = count;
            }
            bits |= numbers[usize::from(piece)] << (BITS * at);
        }
        Some(Self(bits))
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Budget;

    use super::*;
    use crate::plain::PlainMap;

    #[test]
    fn it_agrees_with_the_plain_subset_program() {
        let maps = (20_000..21_500).map(|seed| PlainMap::varied(seed, 8, 2 + seed as usize % 7));
        let mut tried = 0;
        for plain in maps.filter(|plain| work_for(plain.parse().size()).is_some()) {
            let map = plain.parse();
            let placed = fewest_blocks(&map, &Meter::new(Budget::new(), u64::MAX)).unwrap();
            assert!(map.is_joined_by(&placed), "{map}");
            assert_eq!(placed.len(), plain.fewest_by_every_subset(), "{map}");
            tried += 1;
        }
        assert!(tried > 1000, "{tried}");
    }
}
