use crate::level::LevelError;

/// Why a legend, a board, an action or an environment is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// The board can be read, but is no level.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// Actions are given as numbers, whose meaning differs between environments.
    #[error(
        "these actions are numbers, so name their environment \
         (FAR AI's published solutions are in the order of jumanji)"
    )]
    Unnamed,
    /// Any other fault, as a sentence.
    #[error("{0}")]
    Other(String),
}

impl From<String> for EnvError {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}
