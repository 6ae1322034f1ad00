//! What to tell a user whose settings could not be met.

use grid_core::{Limit, cli};
use sokoban_forge::levels::{Ending, Style};

use super::Levels;
use crate::cli::counted;

impl Levels {
    /// Why the run fell short, and what to relax.
    pub(super) fn advice(&self, ending: Ending) -> String {
        let tries = counted(self.tries, "try", "tries");
        match ending {
            Ending::OutOfTries { most_pushes } if self.style() != Style::Tight => {
                self.advice_in_style(&tries, most_pushes)
            }
            Ending::OutOfTries { most_pushes: 0 } => {
                let band = if self.max_pushes.is_some() { "raise --max-pushes, " } else { "" };
                format!(
                    "in {tries}, no room lets every box start off its goal; \
                     {band}lower --boxes, or raise --size or --tries"
                )
            }
            Ending::OutOfTries { most_pushes } if self.min_pushes.is_some() => format!(
                "{tries} seldom or never reach the band, and the most pushes seen were \
                 {most_pushes}; lower --min-pushes, or raise --size, --boxes or --tries"
            ),
            Ending::OutOfTries { .. } => {
                format!("{tries} seldom make a level; lower --boxes, or raise --size or --tries")
            }
            Ending::OnlyRepeats => "the levels still being found are all repeats; raise --size, \
                                    change --boxes, or widen --min-pushes and --max-pushes"
                .into(),
            Ending::OutOfBudget(Limit::Memory) => "out of memory; raise --memory-limit".into(),
            _ if cli::interrupted() => "interrupted".into(),
            _ => "out of time; raise --time-limit, or lower --count or --min-pushes".into(),
        }
    }

    /// The same for the styles whose levels fill their size.
    fn advice_in_style(&self, tries: &str, most_pushes: u32) -> String {
        let style = self.style();
        if self.min_pushes.is_some_and(|least| least > most_pushes && most_pushes > 0) {
            return format!(
                "{tries} never reach the band, and the most pushes seen were {most_pushes}; \
                 lower --min-pushes, or raise --size, --boxes or --tries"
            );
        }
        let has_band = self.min_pushes.or(self.max_pushes).is_some();
        let has_even_sides = self.size.is_some_and(|size| (size.width | size.height) % 2 == 0);
        let remedies = [
            (has_band, "widen --min-pushes and --max-pushes, "),
            (
                style == Style::Symmetric && has_even_sides,
                "give odd --boxes a --size with an odd side, ",
            ),
            (self.size.is_some(), "leave out --size or suit it to --boxes, "),
        ];
        let apt = remedies.into_iter().filter_map(|(applies, remedy)| applies.then_some(remedy));
        let apt: String = apt.collect();
        format!(
            "{tries} seldom or never make such a {style} level; {apt}change --boxes, or raise --tries"
        )
    }
}
