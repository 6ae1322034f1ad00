//! A request for a set of levels, and what to tell a user whose request could not be met.

use grid_core::{Limit, Size};
use serde::{Deserialize, Serialize};

use crate::levels::{Ending, Recipe, RecipeError, Room, Split, Style};
use crate::report::counted;

/// The settings of a set, as a user gives them. Each is a flag of `sokoban-forge levels`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LevelsRequest {
    /// By default tight, or compact in a `room`, or a warehouse with `hardest`.
    pub style: Option<Style>,
    /// Width and height, border included. By default one that suits the style and the boxes.
    pub size: Option<[usize; 2]>,
    /// The least and the most boxes. By default those of the style.
    pub boxes: Option<[usize; 2]>,
    /// How many levels. By default one for each `room`, or else they have no end.
    pub count: Option<u64>,
    /// A progression from a first lesson to hard.
    pub curve: bool,
    /// Hard for solvers.
    pub hardest: bool,
    /// In order of difficulty.
    pub sort: bool,
    /// Another seed gives another set.
    pub seed: u64,
    /// The least that a level's fewest pushes may be.
    pub min_pushes: Option<u32>,
    /// The most that they may be.
    pub max_pushes: Option<u32>,
    /// The least moves of a level's solution.
    pub min_moves: Option<u32>,
    /// The most.
    pub max_moves: Option<u32>,
    /// Only the levels of this part of a data set.
    pub split: Option<Split>,
    /// The ids of levels to leave out.
    pub exclude: Vec<String>,
    /// The effort for one level.
    pub tries: Option<u32>,
    /// The text of rooms to fill in turn: `#` is wall, a space floor and `?` the forge's choice, and
    /// goals, boxes and the player stay. A finished level keeps only its walls and goals.
    pub room: Option<String>,
    /// No box starts on a goal.
    pub off_goals: bool,
}

impl LevelsRequest {
    /// The recipe that it asks for.
    ///
    /// # Errors
    /// If a setting is out of range, or two do not go together.
    pub fn recipe(&self) -> Result<Recipe, RecipeError> {
        let pushes = self.min_pushes.unwrap_or(0)..=self.max_pushes.unwrap_or(u32::MAX);
        let recipe = Recipe::of(self.style()).with_seed(self.seed).with_tries(self.tries());
        let moves = self.min_moves.unwrap_or(0)..=self.max_moves.unwrap_or(u32::MAX);
        let mut recipe = recipe.with_pushes(pushes)?.with_moves(moves)?.without(&self.exclude)?;
        if let Some(split) = self.split {
            recipe = recipe.with_split(split);
        }
        if let Some([width, height]) = self.size {
            recipe = recipe.with_size(Size::new(width, height))?;
        }
        let (rooms, boxes) = (self.rooms()?, self.boxes.map(|[least, most]| least..=most));
        let count = self.count.or(self.room.as_ref().map(|_| rooms.len() as u64));
        recipe.settings = self.settings(&rooms).into();
        if !rooms.is_empty() {
            recipe = recipe.in_rooms(rooms, boxes)?;
        } else if let Some(boxes) = boxes {
            recipe = recipe.with_boxes(boxes)?;
        }
        if self.off_goals {
            recipe = recipe.off_goals();
        }
        if self.hardest {
            recipe = recipe.hardest();
        }
        match (count, self.curve, self.sort) {
            (count, false, false) => Ok(recipe.with_count(count.unwrap_or(u64::MAX))),
            (Some(count), false, true) => Ok(recipe.with_count(count).sorted()),
            (Some(count), true, false) if !self.hardest => Ok(recipe.with_curve(count)),
            _ => Err(RecipeError::Order),
        }
    }

    /// Why a run that ended so fell short, and what to relax. `name` spells a setting, such as
    /// `min_pushes`, as the user writes it.
    pub fn advice(&self, ending: Ending, name: impl Fn(&str) -> String) -> String {
        let [least, most, size, boxes, more] =
            ["min_pushes", "max_pushes", "size", "boxes", "tries"].map(&name);
        let tries = counted(self.tries(), "try", "tries");
        match ending {
            Ending::EmptyRoom { room } => {
                let has_band = [self.min_pushes, self.max_pushes, self.min_moves, self.max_moves];
                let band = if has_band == [None; 4] { "" } else { "widen the band, " };
                format!(
                    "{tries} find no new level in room {room}; \
                     {band}change {boxes}, leave more of it to the forge, or raise {more}"
                )
            }
            Ending::OutOfTries { most_pushes: seen @ 1.. } if self.min_pushes > Some(seen) => {
                format!(
                    "{tries} never reach the band, and the most pushes seen were {seen}; \
                 lower {least}, or raise {size}, {boxes} or {more}"
                )
            }
            Ending::OutOfTries { .. } => {
                let style = self.style();
                let has_no_axis = style == Style::Symmetric
                    && self.size.is_some_and(|[width, height]| (width | height) % 2 == 0);
                let remedies = [
                    (self.min_pushes.is_some(), format!("lower {least}, ")),
                    (self.max_pushes.is_some(), format!("raise {most}, ")),
                    (self.min_moves.is_some(), format!("lower {}, ", name("min_moves"))),
                    (self.max_moves.is_some(), format!("raise {}, ", name("max_moves"))),
                    (has_no_axis, format!("give odd {boxes} a {size} with an odd side, ")),
                    (self.size.is_some(), format!("leave out {size} or suit it to {boxes}, ")),
                ];
                let apt: String = remedies.into_iter().filter(|it| it.0).map(|it| it.1).collect();
                format!(
                    "{tries} seldom or never make such a {style} level; \
                     {apt}change {boxes}, or raise {more}"
                )
            }
            Ending::OnlyRepeats => format!(
                "the levels still being found are all repeats; \
                 raise {size}, change {boxes}, or widen {least} and {most}"
            ),
            Ending::OutOfBudget(Limit::Memory) => {
                format!("out of memory; raise {}", name("memory_limit"))
            }
            _ => {
                let [time, count] = ["time_limit", "count"].map(name);
                format!("out of time; raise {time}, or lower {count} or {least}")
            }
        }
    }

    pub(super) fn rooms(&self) -> Result<Vec<Room>, RecipeError> {
        match (&self.room, self.size) {
            (None, _) => Ok(Vec::new()),
            (Some(_), Some(_)) => Err(RecipeError::Room("a room has a size of its own".into())),
            (Some(text), None) => {
                Room::read_all(text).map_err(|it| RecipeError::Room(it.summary()))
            }
        }
    }

    pub(super) fn style(&self) -> Style {
        self.style.unwrap_or(match (&self.room, self.hardest) {
            (Some(_), _) => Style::Compact,
            (None, true) => Style::Warehouse,
            (None, false) => Style::Tight,
        })
    }

    pub(super) fn tries(&self) -> u32 {
        self.tries.unwrap_or(Recipe::DEFAULT_TRIES)
    }
}
