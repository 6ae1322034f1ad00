//! What a request is given to work with, and what it gives back.

use std::time::Duration;

use serde_json::{Value, json};
use sokoban_solver::session::Clock;
use sokoban_solver::{Budget, TextError};

/// Takes a result that a better one may follow.
pub type OnGain<'a> = &'a (dyn Fn(Value) + Sync);

/// What the program around the module lends to a request.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub clock: Clock<'a>,
    pub progress: OnGain<'a>,
    /// The bytes that a search may hold.
    pub memory: usize,
}

impl Host<'_> {
    /// Does `work` with the memory, and for at most `time`.
    pub fn within<T>(self, time: Duration, work: impl FnOnce(Budget) -> T) -> T {
        let clock = self.clock;
        let deadline = clock().saturating_add(time);
        work(Budget::new().with_memory(self.memory).with_stop(&|| clock() >= deadline))
    }
}

pub type Answer = Result<Value, Refusal>;

/// Why a request has no answer, in words for the user.
pub struct Refusal(pub TextError);

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self(TextError::new(message))
    }

    pub fn to_json(&self) -> Value {
        let Self(error) = self;
        json!({ "message": error.to_string(), "line": error.line() })
    }
}

impl<E: std::error::Error + 'static> From<E> for Refusal {
    fn from(error: E) -> Self {
        let placed = (&error as &dyn std::error::Error).downcast_ref().cloned();
        Self(placed.unwrap_or_else(|| TextError::new(error.to_string())))
    }
}

/// What crosses the boundary.
pub fn reply(answer: Answer) -> Value {
    match answer {
        Ok(answer) => json!({ "answer": answer }),
        Err(refusal) => json!({ "refusal": refusal.to_json() }),
    }
}
