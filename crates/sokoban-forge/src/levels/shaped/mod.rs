//! Makes one compact, warehouse or symmetric level: settles a design, and anneals a draft of it.

mod astar;
mod climb;
mod design;
mod distances;
mod draft;
mod edit;
mod effort;
mod finish;
mod outline;
mod pruning;
mod score;
mod shapes;
mod store;
mod symmetry;
mod wings;

use grid_core::{Budget, Limit};

use super::Style;
use super::brief::{Brief, Harvest};
use climb::climb;
use draft::Solved;
use effort::Effort;
use finish::finish;

/// The words of the largest board: 18 rows of 32.
const MOST_WORDS: usize = 9;
/// What measuring the difficulty may hold, for each box.
const DIFFICULTY_BYTES: usize = 4 << 20;

/// The most memory that making a level takes.
pub(super) fn bytes_needed(brief: &Brief) -> usize {
    let effort = Effort::of(brief);
    let searches = match brief.style {
        Style::Warehouse if brief.hardest => {
            Effort::of(&Brief { style: Style::Compact, ..brief.clone() }).bytes::<1>()
        }
        Style::Compact => effort.bytes::<4>(),
        _ => effort.bytes::<MOST_WORDS>(),
    };
    searches + brief.boxes * DIFFICULTY_BYTES
}

pub(super) fn make(brief: &Brief, budget: Budget) -> Result<Harvest, Limit> {
    let has_wings = brief.hardest && brief.style == Style::Warehouse;
    Ok(match if has_wings { wings::make(brief, budget)? } else { None } {
        Some(warehouse) => harvest(brief, &[warehouse]),
        None if brief.fits::<1>() => harvest(brief, &climb::<1>(brief, budget)?),
        None if brief.fits::<4>() => harvest(brief, &climb::<4>(brief, budget)?),
        None => harvest(brief, &climb::<MOST_WORDS>(brief, budget)?),
    })
}

fn harvest<const WORDS: usize>(brief: &Brief, found: &[Solved<WORDS>]) -> Harvest {
    let pushes = |solved: &Solved<WORDS>| solved.line.len() as u32;
    let in_band = found.iter().filter(|solved| brief.pushes.contains(&pushes(solved)));
    let is_tall = brief.size.height > brief.size.width;
    Harvest {
        levels: in_band.map(|solved| finish(solved, is_tall)).collect(),
        most_pushes: found.iter().map(pushes).max().unwrap_or(0),
    }
}
