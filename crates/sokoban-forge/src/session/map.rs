//! A request for a long one-box map.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Map, Search, Size, SizeError, TextError};

/// The size that the contest asks for.
pub const CONTEST_SIZE: Size = Size::new(20, 20);
/// The steps that pass in the contest.
pub const CONTEST_MARK: u32 = 114;

/// A search for the one-box map whose shortest solution is longest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MapRequest {
    /// Width and height. By default that of `from`, or else the contest's.
    pub size: Option<[usize; 2]>,
    /// Another seed gives another map.
    pub seed: u64,
    /// The work allowed, which is the nodes of the search's budget.
    pub tries: Option<u64>,
    /// A map to edit, in any format. The result is never shorter.
    pub from: Option<String>,
}

/// Why a [`MapRequest`] cannot be searched for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapRequestError {
    /// No map has the size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// `from` is no map.
    #[error(transparent)]
    Text(#[from] TextError),
    /// `from` is larger than the size.
    #[error("the map to start from is {0}, and does not fit in {1}")]
    DoesNotFit(Size, Size),
}

impl MapRequest {
    /// The search that it asks for.
    ///
    /// # Errors
    /// If the size or the map is wrong.
    pub fn search(&self) -> Result<Search, MapRequestError> {
        let size = self.size.map(|[width, height]| Size::new(width, height));
        let Some(map) = self.from.as_deref().map(Map::from_any_format).transpose()? else {
            return Ok(Search::new(size.unwrap_or(CONTEST_SIZE))?.with_seed(self.seed));
        };
        let size = Map::check_size(size.unwrap_or(map.size()))?;
        let enlarged = map.enlarged(size).ok_or(MapRequestError::DoesNotFit(map.size(), size))?;
        Ok(Search::from_map(enlarged).with_seed(self.seed))
    }

    /// The time limit where the caller gives none.
    pub fn usual_time(&self) -> Option<Duration> {
        self.tries.is_none().then_some(Duration::from_secs(10))
    }
}
