//! The request that a set records, and the one that goes on with it.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::LevelsRequest;
use crate::levels::{Recipe, RecipeError, Room, StoredSet, Style};
use crate::report::VERSION;

/// Why a request cannot go on with a stored set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The request itself is wrong.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// Its seed named another set in that version.
    #[error("version {0} made it, and only a tight set can be resumed by another")]
    Version(String),
    /// The request is for another set.
    #[error("it was made with {stored}, not with {given}")]
    Settings {
        /// As the set records them.
        stored: String,
        /// As it would record the request.
        given: String,
    },
}

impl LevelsRequest {
    /// The request that goes on with `stored`. A setting that this one leaves out is the set's. The
    /// count may differ, except on a curve. Rooms and ids to leave out have to be given again.
    ///
    /// # Errors
    /// If the set was made with other settings, or by another version.
    pub fn resuming(&self, stored: &StoredSet) -> Result<Self, ResumeError> {
        let Some((version, settings)) = stored.made_by() else { return Ok(self.clone()) };
        let rooms = self.rooms()?;
        let mismatch =
            || ResumeError::Settings { stored: settings.into(), given: self.settings(&rooms) };
        let mut recorded: Map<_, _> = serde_json::from_str(settings).map_err(|_| mismatch())?;
        let mut both = recorded.clone();
        both.retain(|name, _| name != "room" && name != "exclude");
        both.extend(self.given());
        let request: Self = serde_json::from_value(both.into()).map_err(|_| mismatch())?;

        let mut now = request.recorded(&rooms);
        if !request.curve {
            now.remove("count");
            recorded.remove("count");
        }
        if now != recorded {
            Err(mismatch())
        } else if version != VERSION && (request.style() != Style::Tight || !rooms.is_empty()) {
            Err(ResumeError::Version(version.into()))
        } else {
            Ok(request)
        }
    }

    pub(super) fn settings(&self, rooms: &[Room]) -> String {
        Value::from(self.recorded(rooms)).to_string()
    }

    /// Requests that spell the same set alike are recorded alike.
    fn recorded(&self, rooms: &[Room]) -> Map<String, Value> {
        let ids: BTreeSet<_> =
            self.exclude.iter().filter_map(|id| u64::from_str_radix(id, 16).ok()).collect();
        let exclude = Vec::from_iter(fingerprint(ids));
        let room = fingerprint(rooms.iter().map(Room::fingerprint));
        let tries = Some(self.tries()).filter(|&tries| tries != Recipe::DEFAULT_TRIES);
        Self { style: Some(self.style()), exclude, room, tries, ..*self }.given()
    }

    /// The settings that are not left to their defaults.
    fn given(&self) -> Map<String, Value> {
        let [all, defaults] = [self, &Self::default()].map(|request| {
            serde_json::from_value::<Map<_, _>>(serde_json::json!(request)).expect("it is a struct")
        });
        all.into_iter().filter(|(name, value)| defaults[name] != *value).collect()
    }
}

/// Of some hashes, in order.
fn fingerprint(hashes: impl IntoIterator<Item = u64>) -> Option<String> {
    let all = hashes.into_iter().reduce(|all, hash| all.wrapping_mul(31).wrapping_add(hash));
    all.map(|all| format!("{all:016x}"))
}
