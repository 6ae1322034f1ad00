//! What is known of a level only grows.
//!
//! That is its board, credits, notes, solutions and saved games, and a result for each question: an
//! exact board, an objective and an opening. A merge is the union. Only a result that is beaten on
//! the same question goes, or a claim that a solution refutes. So merges can come in any order, and
//! twice. `grid_core::cli`'s `store` has the rules for replacing a file.
//!
//! ```
//! use sokoban_solver::{Collection, store};
//!
//! let mine: Collection = "5#|#@$.#|5#\nAuthor: Ann".parse()?;
//! let yours: Collection = "5#|#.$@#|5#\nSolution: L".parse()?;
//! assert_eq!(store::lost(&mine, &yours).unwrap(), "\"Ann\" of level 1");
//!
//! let mut both = mine.clone();
//! both.puzzles[0].merge(yours.puzzles[0].clone());
//! assert_eq!((store::lost(&mine, &both), store::lost(&yours, &both)), (None, None));
//! # Ok::<(), sokoban_solver::TextError>(())
//! ```

mod copies;
#[cfg(feature = "files")]
mod game_file;
mod games;
mod given;
#[cfg(feature = "files")]
mod inputs;
#[cfg(feature = "files")]
mod level_file;
#[cfg(feature = "files")]
mod level_output;
mod losses;
mod merge;
mod notes;
#[cfg(feature = "files")]
mod result_file;
#[cfg(feature = "files")]
mod result_lines;
mod results;
mod words;

#[cfg(feature = "files")]
pub(crate) use copies::Fit;
#[cfg(feature = "files")]
pub use game_file::{GameFile, Played};
pub use given::Given;
#[cfg(feature = "files")]
pub use inputs::{Entry, InputFile, Inputs, Reading};
#[cfg(feature = "files")]
pub(crate) use level_file::LevelFile;
#[cfg(feature = "files")]
pub(crate) use level_file::why_no_solutions;
#[cfg(feature = "files")]
pub use level_output::write_levels;
pub use losses::{Contents, lost};
pub use merge::Duplicate;
#[cfg(feature = "files")]
pub(crate) use result_file::{Recalled, ResultFile};
#[cfg(feature = "files")]
pub(crate) use result_lines::{LurdLines, ResultLines};
pub use results::Results;
