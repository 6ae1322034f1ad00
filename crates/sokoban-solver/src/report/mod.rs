//! The typed results, which every front gives as the same JSON and in the same words.

mod analysis;
mod change;
mod info;
mod replay;
mod search;
mod summary;
mod words;

pub use analysis::AnalysisReport;
pub use change::{Bests, Change};
pub use grid_core::LimitMet;
pub use info::LevelInfo;
pub use replay::{ReplayReport, ReplayStatus, Strictness};
pub use search::{Continuation, Report, Shortage, Status};
pub use summary::Summary;
pub(crate) use words::UNITS;
pub use words::{Wording, counted, level_name};
