//! Makes one compact, warehouse or symmetric level: settles a design, and anneals a draft of it.

mod astar;
mod climb;
mod design;
mod distances;
mod draft;
mod edit;
mod effort;
mod finish;
mod given;
mod goal_room;
mod goal_rooms;
mod outline;
mod part;
mod pruning;
mod score;
mod shapes;
mod symmetry;
mod tracks;
mod weights;
mod wings;

use grid_core::{Budget, Limit};

use super::Style;
use super::forged::Candidates;
use super::spec::Spec;
use climb::climb;
use draft::{MOST_WORDS, Solved};
use effort::Effort;
use finish::finish;
pub(super) use given::check_room;

/// What measuring the difficulty may hold, for each box.
const DIFFICULTY_BYTES: usize = 4 << 20;

/// The most memory that making a level takes.
pub(super) fn bytes_needed(spec: &Spec) -> usize {
    let effort = Effort::of(spec);
    let searches = match spec.style {
        _ if spec.room.is_some() => effort.bytes::<MOST_WORDS>(),
        Style::Warehouse => {
            let wing = Effort::of(&Spec { style: Style::Compact, ..spec.clone() });
            effort.bytes::<MOST_WORDS>().max(wing.bytes::<1>())
        }
        Style::Compact => effort.bytes::<4>(),
        _ => effort.bytes::<MOST_WORDS>(),
    };
    searches + spec.boxes * DIFFICULTY_BYTES
}

pub(super) fn make(spec: &Spec, budget: Budget) -> Result<Candidates, Limit> {
    let has_wings = spec.hardest && spec.style == Style::Warehouse && spec.room.is_none();
    Ok(match if has_wings { wings::make(spec, budget)? } else { None } {
        Some(warehouse) => candidates(spec, &[warehouse]),
        None if spec.fits::<1>() => candidates(spec, &climb::<1>(spec, budget)?),
        None if spec.fits::<4>() => candidates(spec, &climb::<4>(spec, budget)?),
        None => candidates(spec, &climb::<MOST_WORDS>(spec, budget)?),
    })
}

fn candidates<const WORDS: usize>(spec: &Spec, found: &[Solved<WORDS>]) -> Candidates {
    let pushes = |solved: &Solved<WORDS>| solved.line.len() as u32;
    let in_band = found.iter().filter(|solved| spec.pushes.contains(&pushes(solved)));
    Candidates {
        levels: in_band.map(|solved| finish(solved, spec)).collect(),
        most_pushes: found.iter().map(pushes).max().unwrap_or(0),
        is_stored: false,
    }
}
