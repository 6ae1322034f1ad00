//! What an author's room gives a design, and why a room may admit no level.

use std::ops::RangeInclusive;

use grid_core::{Direction, Position};
use sokoban_solver::Tile;

use super::distances::Distances;
use super::draft::MOST_WORDS;
use super::symmetry::Symmetry;
use crate::cells::{Bitboard, Cells};
use crate::levels::{Room, Style};

/// What has to stay. Without a room it is nothing.
#[derive(Clone, Copy)]
pub(super) struct Given<const WORDS: usize> {
    /// The floor, and the cells that may be.
    pub site: Cells<WORDS>,
    pub floor: Cells<WORDS>,
    pub goals: Cells<WORDS>,
    pub boxes: Cells<WORDS>,
    pub player: Cells<WORDS>,
}

impl<const WORDS: usize> Given<WORDS> {
    pub fn of(room: Option<&Room>) -> Self {
        let cells = |is_in: fn(Option<Tile>) -> bool| {
            let cells = room.into_iter().flat_map(|room| {
                room.cells().filter(|&(_, tile)| is_in(tile)).map(|(cell, _)| widened(room, cell))
            });
            cells.fold(Cells::EMPTY, |all, cell| all | Cells::single(cell))
        };
        Self {
            site: cells(|_| true),
            floor: cells(|tile| tile.is_some()),
            goals: cells(|tile| tile.is_some_and(Tile::is_goal)),
            boxes: cells(|tile| tile.is_some_and(Tile::has_box)),
            player: cells(|tile| tile.is_some_and(Tile::has_player)),
        }
    }

    pub fn is_room(&self) -> bool {
        !self.site.is_empty()
    }

    /// The symmetries that it has. The player need not share them.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let parts = [self.site, self.floor, self.goals, self.boxes];
        Symmetry::all(self.site.bounds().1)
            .filter(move |it| parts.iter().all(|&part| it.holds_for(part)))
    }
}

/// Drafts are wider than tall, so this swaps a tall room's rows and columns, and swaps them back.
fn widened(room: &Room, cell: Position) -> Position {
    if room.size().height > room.size().width { Position::new(cell.column, cell.row) } else { cell }
}

/// Why `room` admits no level, as the rest of a sentence about it. Each reason takes every choice
/// as floor, and less floor allows no new push.
pub(in crate::levels) fn check_room(
    room: &Room,
    style: Style,
    boxes: RangeInclusive<usize>,
) -> Result<(), String> {
    let (size, largest) = (room.size(), Style::Warehouse.sizes().1);
    let (least, most, pieces) = (*boxes.start(), *boxes.end(), room.pieces());
    let limit = *Style::Warehouse.boxes().end();
    if size.width.max(size.height) > largest.width || size.width.min(size.height) > largest.height {
        return Err(format!("is {size}, and the limit is {largest} either way round"));
    } else if least == 0 || most > limit {
        return Err(format!("takes 1 to {limit} boxes, not {}", if least == 0 { 0 } else { most }));
    } else if most < pieces {
        return Err(format!(
            "is drawn with {pieces} goals or boxes, so it cannot have only {most}"
        ));
    }
    let given = Given::<MOST_WORDS>::of(Some(room));
    let Given { site, goals, .. } = given;
    let between = |way: Direction| site & site.shifted(way) & site.shifted(way.opposite());
    let pushable = between(Direction::Left) | between(Direction::Up);
    if pushable.is_empty() {
        return Err("has no three floor cells in a line, so no box can be pushed".into());
    } else if site.len() < most + 2 {
        return Err(format!("has {} floor cells, too few to push one of {most} boxes", site.len()));
    } else if (goals & given.boxes).len() == most {
        return Err("is solved as it is drawn; give it more boxes".into());
    } else if style == Style::Symmetric && given.symmetries().next().is_none() {
        return Err("is not symmetric".into());
    }
    let place = |cell: Cells<MOST_WORDS>| room.as_drawn(widened(room, cell.position()));
    let live = if goals.len() == most { Distances::new(site, goals).live } else { pushable };
    match given.boxes - goals - live {
        dead if !dead.is_empty() => {
            Err(format!("has a box at {} that reaches no goal", place(dead)))
        }
        _ if (live - goals).is_empty() && goals.len() == most => {
            Err("has no goal that a box can be pushed to".into())
        }
        _ => Ok(()),
    }
}
