//! The requests that every front takes. Their names and defaults are decided here.

mod levels;
mod map;
mod settings;

pub use levels::LevelsRequest;
pub use map::{CONTEST_MARK, CONTEST_SIZE, MapRequest, MapRequestError};
pub use settings::ResumeError;
