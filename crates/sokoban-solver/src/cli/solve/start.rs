//! Where the searches of a run start, and whether an earlier result makes one needless.

use sokoban_solver::{Level, SavedGame, TextError};

use super::aim::Aim;
use super::inputs::Entry;
use super::options::Options;
use super::question::{Question, opening_of};
use super::record::{Record, Status, metrics_on};
use crate::cli::given_moves::Moves;

pub enum Start {
    Afresh,
    /// After these moves, for `--from`.
    After(SavedGame),
    /// After each level's saved game, for `--from-saved`.
    AfterSavedGame,
    /// From the best of these solutions, for `improve`.
    Solutions(Moves),
}

impl Start {
    /// The question for a level, without a known solution. `memory` is the job's.
    pub fn question<'a>(
        &self,
        job: &Entry<'_>,
        level: &'a Level,
        memory: usize,
    ) -> Result<Question<'a>, TextError> {
        let file = &job.file.input.name;
        let opening = match self {
            Self::Afresh | Self::Solutions(_) => None,
            Self::After(game) => {
                opening_of(level, game, memory).map_err(|e| e.in_file("--from"))?
            }
            Self::AfterSavedGame => {
                let games = || job.puzzle.saved_games.iter().rev().filter(|game| game.is_forward());
                let unfinished = || games().find(|game| metrics_on(level, game).is_none());
                let game = games().find(|game| game.is_snapshot()).or_else(unfinished);
                let fault = |cause: &str| {
                    TextError::new(format!("level {} has {cause}", job.number)).in_file(file)
                };
                opening_of(level, game.ok_or_else(|| fault("no saved game"))?, memory)
                    .map_err(|error| fault(&format!("a bad saved game: {}", error.summary())))?
            }
        };
        Ok(Question::new(level, opening))
    }

    /// Whether searching again would only repeat the work of a [checked](Record::checked_on) result.
    ///
    /// An unsolvable level is always proved again, since it has no solution to replay and the
    /// claim would rest on a hash alone.
    pub fn is_settled_by(
        &self,
        earlier: &Record,
        job: &Entry<'_>,
        level: &Level,
        options: &Options,
    ) -> bool {
        let Ok(question) = self.question(job, level, options.limits.memory()) else { return false };
        let mut asked = Record { objective: options.optimize, ..Record::default() };
        question.describe(&mut asked);
        let has_spent_budget = options.limits.time().is_some_and(|time| earlier.has_run_for(time))
            || options.node_limit.is_some_and(|limit| earlier.nodes >= limit);
        let has_second =
            |aim| earlier.also.as_ref().is_some_and(|it| it.objective == aim && it.is_proven());
        let is_proven = earlier.is_proven() && options.also.is_none_or(has_second);
        match earlier.status {
            _ if earlier.board_hash.is_none() => false,
            Status::Solved
                if asked.objective == Aim::None
                    && asked.from.is_none()
                    && options.also.is_none() =>
            {
                true
            }
            _ if !earlier.answers_same_question(&asked) => false,
            Status::Solved => is_proven || has_spent_budget,
            Status::OutOfTime | Status::OutOfNodes => has_spent_budget,
            _ => false,
        }
    }
}
