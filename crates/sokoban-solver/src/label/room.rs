//! What is known of positions that differ only in where the boxes and the player are.

use std::hash::Hasher;

use grid_core::{Budget, Grid, Limit};
use rustc_hash::{FxHashMap, FxHasher};

use super::answer::{self, Distance, Label, Measure, STEPS};
use super::retrograde::Retrograde;
use crate::level::{Level, Tile};

/// A position that is being labelled.
pub(super) type Member<'a> = (&'a Level, &'a mut Label);

/// The work after which a retrograde analysis first asks whether it has come far enough.
const FIRST_STRETCH: u64 = 1 << 10;

/// A board's walls and goals, with the part of its floor that the player is in.
pub(super) struct Room {
    /// The [`ground`] of each cell, and whether the player can reach it.
    cells: Grid<(u8, bool)>,
    table: Option<Box<Retrograde>>,
    /// Whether its retrograde analysis has run out of memory, and so would again.
    is_too_large: bool,
    /// What the solver has proven.
    searched: FxHashMap<Level, Distance>,
    /// How many calls its oracle had finished when it was last asked about.
    pub last_use: u64,
}

/// What lies under the boxes and the player.
#[inline]
fn ground(tile: Tile) -> u8 {
    u8::from(tile == Tile::Wall) | u8::from(tile.is_goal()) << 1
}

impl Room {
    /// The one that `position` is in.
    pub fn new(position: &Level) -> Self {
        let inside = position.inside();
        let cells = position.tiles().cells().iter().zip(inside.cells());
        let cells = cells.map(|(&tile, &is_inside)| (ground(tile), is_inside)).collect();
        Self {
            cells: Grid::from_cells(position.size(), cells),
            table: None,
            is_too_large: false,
            searched: FxHashMap::default(),
            last_use: 0,
        }
    }

    /// The same for all positions of one room.
    pub fn hash_of(position: &Level) -> u64 {
        hash(position.tiles().cells(), |&tile| ground(tile))
    }

    pub fn hash(&self) -> u64 {
        hash(self.cells.cells(), |cell| cell.0)
    }

    pub fn holds(&self, position: &Level) -> bool {
        self.cells.size() == position.size()
            && self.cells[position.player()].1
            && !self.any(position, |tile, (under, _)| ground(tile) != under)
    }

    /// Has no early exit, so that it compiles to vector instructions.
    #[inline]
    fn any(&self, position: &Level, test: impl Fn(Tile, (u8, bool)) -> bool) -> bool {
        let cells = position.tiles().cells().iter().zip(self.cells.cells());
        cells.fold(false, |any, (&tile, &cell)| any | test(tile, cell))
    }

    /// Tells `label` what is already known of its `position`.
    pub fn recall(&self, position: &Level, label: &mut Label) {
        let is_walled_off =
            |tile, (_, is_inside): (u8, bool)| !is_inside & matches!(tile, Tile::Box | Tile::Goal);
        if self.any(position, is_walled_off) {
            return label.learn(None, Distance::Unsolvable);
        }
        if let Some(table) = &self.table {
            table.fill(position, label);
        }
        if !self.searched.is_empty() {
            let searched = |step| self.searched.get(&answer::after(position, step)).copied();
            label.learn_all(|step| searched(step).unwrap_or(Distance::Unknown));
        }
    }

    /// Takes the retrograde analysis further, by at most the budget's nodes, until it has settled
    /// the `members`. Says whether more work would take it further still.
    pub fn analyse(&mut self, members: &mut [Member], measure: Measure, budget: Budget) -> bool {
        if self.is_too_large {
            return false;
        }
        let table = self.table.get_or_insert_with(|| Retrograde::new(members[0].0, measure).into());
        let most = table.work().saturating_add(budget.nodes());
        let mut open = &mut *members;
        let limit = loop {
            // Stretches grow, so that a table is shrunk and asked only a few times.
            let stretch = FIRST_STRETCH.max(table.work() / 2);
            let ended = table.search(budget.with_nodes(most.min(table.work() + stretch)));
            while let Some((position, label)) = open.first_mut().filter(|_| !budget.is_stopped())
                && {
                    table.fill(position, label);
                    label.is_proven()
                }
            {
                open = &mut open[1..];
            }
            match ended {
                _ if open.is_empty() => break None,
                Err(Limit::Nodes) if table.work() < most => {}
                ended => break ended.err(),
            }
        };
        let open = open.iter_mut().take_while(|_| !budget.is_stopped());
        open.for_each(|(position, label)| table.fill(position, label));
        if limit == Some(Limit::Memory) {
            (self.table, self.is_too_large) = (None, true);
        }
        limit == Some(Limit::Nodes)
    }

    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// Notes the proven distances of a label.
    pub fn remember(&mut self, position: &Level, label: &Label) {
        for step in STEPS.into_iter().filter(|step| step.is_none_or(|way| label.is_legal(way))) {
            let distance = step.map_or(label.distance(), |direction| label.after(direction));
            if distance.is_proven() {
                self.searched.insert(answer::after(position, step), distance);
            }
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.table.iter_mut().for_each(|table| table.shrink_to_fit());
    }

    /// Drops the distances.
    pub fn forget(&mut self) {
        (self.table, self.searched) = (None, FxHashMap::default());
    }

    /// What [`forget`](Self::forget) would free, and the room itself if that is anything.
    pub fn bytes(&self) -> usize {
        let searched = self.searched.capacity() * size_of::<(Level, Distance)>()
            + self.searched.len() * self.cells.size().area();
        match searched + self.table.as_ref().map_or(0, |table| table.bytes()) {
            0 => 0,
            bytes => bytes + size_of::<Self>() + size_of_val(self.cells.cells()),
        }
    }
}

#[inline]
fn hash<T>(cells: &[T], ground: impl Fn(&T) -> u8) -> u64 {
    let (mut hasher, mut bytes) = (FxHasher::default(), [0; 128]);
    for chunk in cells.chunks(bytes.len()) {
        bytes.iter_mut().zip(chunk).for_each(|(byte, cell)| *byte = ground(cell));
        hasher.write(&bytes[..chunk.len()]);
    }
    hasher.finish()
}
