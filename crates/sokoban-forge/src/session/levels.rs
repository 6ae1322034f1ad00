//! A request for a set of levels, and what to tell a user whose request could not be met.

use grid_core::{Limit, Size};
use serde::{Deserialize, Serialize};

use crate::levels::{Ending, Recipe, RecipeError, Split, Style};
use crate::report::counted;

/// The settings of a set, as a user gives them. Each is a flag of `sokoban-forge levels`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LevelsRequest {
    /// By default tight, or a warehouse with `hardest`.
    pub style: Option<Style>,
    /// Width and height, border included. By default one that suits the style and the boxes.
    pub size: Option<[usize; 2]>,
    /// The least and the most boxes. By default those of the style.
    pub boxes: Option<[usize; 2]>,
    /// How many levels. By default they have no end.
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
        if let Some([least, most]) = self.boxes {
            recipe = recipe.with_boxes(least..=most)?;
        }
        if self.hardest {
            recipe = recipe.hardest();
        }
        match (self.count, self.curve, self.sort) {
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

    fn style(&self) -> Style {
        self.style.unwrap_or(if self.hardest { Style::Warehouse } else { Style::Tight })
    }

    fn tries(&self) -> u32 {
        self.tries.unwrap_or(Recipe::DEFAULT_TRIES)
    }
}
