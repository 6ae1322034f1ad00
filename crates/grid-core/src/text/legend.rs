//! Recognising input that was meant for another program.

use super::TextError;

/// The look of one kind of grid. A reader keeps the legends of the inputs that users confuse with
/// its own, and consults them once it has failed.
///
/// ```
/// use grid_core::text::{Legend, TextError};
///
/// const MAZE: Legend = Legend::new("a maze", "maze-solver", "#.SE", &["S", "E"]);
/// let error = Legend::explain(&[MAZE], "2 2\nS.\n#E\n", TextError::new("no player"));
/// assert_eq!(error.hint(), Some("this looks like a maze: try `maze-solver`"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Legend {
    name: &'static str,
    command: &'static str,
    squares: &'static str,
    required: &'static [&'static str],
}

impl Legend {
    /// A grid called `name` and read by `command`. Its rows hold only `squares`, and it has at
    /// least one character from each of the `required` groups.
    pub const fn new(
        name: &'static str,
        command: &'static str,
        squares: &'static str,
        required: &'static [&'static str],
    ) -> Self {
        Self { name, command, squares, required }
    }

    /// Adds a hint to `error` if `text` matches one of the `legends`.
    pub fn explain(legends: &[Self], text: &str, error: TextError) -> TextError {
        match legends.iter().find(|legend| legend.matches(text)) {
            Some(Self { name, command, .. }) => {
                error.with_hint(format!("this looks like {name}: try `{command}`"))
            }
            None => error,
        }
    }

    /// Whether the lines of `text` that hold only this legend's squares have the required ones.
    /// Other lines, such as titles and size lines, are passed over.
    pub fn matches(&self, text: &str) -> bool {
        let is_row = |line: &&str| line.chars().all(|square| self.squares.contains(square));
        let rows = || text.lines().map(str::trim).filter(is_row);
        let has_one_of = |group: &str| rows().any(|row| row.chars().any(|c| group.contains(c)));
        self.required.iter().all(|group| has_one_of(group))
    }
}
