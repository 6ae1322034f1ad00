//! What a caller settles about the searches of a level, besides their objective.

use super::strategy::{ByStrategy, Strategy};
use crate::parameters::Parameters;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub seed: u64,
    pub tidies: bool,
    pub tuning: Tuning,
}

/// Other parameters and fewer strategies than the solver's own, for those who work on it. The
/// names may change in any release.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    pub(super) parameters: Parameters,
    pub(super) is_left_out: ByStrategy<bool>,
    /// For a short turn of a long run, in which a shorter solution is far likelier than a proof.
    pub(crate) favours_optimizer: bool,
}

impl Tuning {
    /// Takes `NAME=VALUE`, for a row of `parameters/table.txt`.
    ///
    /// # Errors
    /// A message for the user, if there is no such row or the value is out of its range.
    pub fn set(&mut self, assignment: &str) -> Result<(), String> {
        self.parameters.set(assignment)
    }

    /// Takes names parted by commas. `fess,bae` leaves out all but those, and `no-fess` only that.
    ///
    /// # Errors
    /// A message for the user, if there is no such strategy.
    pub fn choose_strategies(&mut self, list: &str) -> Result<(), String> {
        let keeps_others = list.split(',').all(|name| name.starts_with("no-"));
        Strategy::all().for_each(|strategy| self.is_left_out[strategy] = !keeps_others);
        for word in list.split(',') {
            let name = word.strip_prefix("no-").unwrap_or(word);
            let strategy = Strategy::all().find(|it| it.name() == name).ok_or_else(|| {
                let names: Vec<_> = Strategy::all().map(Strategy::name).collect();
                format!("there is no strategy `{name}`; there are {}", names.join(", "))
            })?;
            self.is_left_out[strategy] = name != word;
        }
        Ok(())
    }
}
