//! What became of a block of moves, replayed by the plain rules.

use std::fmt;

use grid_core::text::{TextError, printable};
use serde::Serialize;

use super::{UNITS, counted, level_name};
use crate::environment::{Action, Episode, Rules};
use crate::format::SavedGame;
use crate::level::{Game, Level, Metrics, ReplayError, Step};
use crate::outcome::Objective;

/// A line of `verify --format json`. It displays as `verify` prints it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReplayReport {
    /// The level's place in its file, from 1.
    pub level: usize,
    /// The level's title.
    pub title: Option<String>,
    /// Null if the board or the moves cannot be read.
    pub status: Option<ReplayStatus>,
    /// The illegal step, from 1.
    pub step: Option<usize>,
    /// A valid solution's moves.
    pub moves: Option<u32>,
    /// Its pushes.
    pub pushes: Option<u32>,
    /// Its box lines.
    pub box_lines: Option<u32>,
    /// Its box changes.
    pub box_changes: Option<u32>,
    /// Its pushing sessions.
    pub pushing_sessions: Option<u32>,
    /// Its player lines.
    pub player_lines: Option<u32>,
    /// What is wrong.
    pub error: Option<String>,
    /// The file that the level is in.
    pub file: String,
    /// The move that had won, if later ones undo that or are illegal.
    pub won_at: Option<usize>,
    /// In a lenient replay, how many steps were blocked.
    pub wasted: Option<usize>,
    /// The fault in the input, with its row.
    #[serde(skip)]
    pub fault: Option<Box<TextError>>,
    #[serde(skip)]
    game_title: Option<String>,
    /// All that follows the names.
    #[serde(skip)]
    words: String,
    #[serde(skip)]
    length: usize,
}

/// Whether some moves solve their level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ReplayStatus {
    /// They do.
    Valid,
    /// They are legal, and were not stored as a solution.
    Unfinished,
    /// They are legal, but leave a box off a goal.
    Incomplete,
    /// The rules forbid one.
    Illegal,
}

/// By which rules moves are replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// As an environment does: a blocked step is no step, and the game ends when it is won.
    Lenient,
    /// Every step must be legal.
    #[default]
    Plain,
    /// The pushes, and only they, must be capitals too.
    Strict,
}

impl ReplayReport {
    /// Replays one game that is given as a solution.
    pub fn new(level: &Level, game: &SavedGame, strictness: Strictness) -> Self {
        let mut report = match game.iter_steps() {
            Ok(steps) => Self { length: steps.len(), ..Self::of_steps(level, steps, strictness) },
            Err(fault) => Self::unreadable(fault),
        };
        report.game_title.clone_from(&game.title);
        report
    }

    /// Replays the `games` that are stored with a level, of which some may be games in progress.
    pub fn of_stored<'a>(
        level: &Level,
        games: impl IntoIterator<Item = &'a SavedGame>,
        strictness: Strictness,
    ) -> Vec<Self> {
        let replayed = games
            .into_iter()
            .filter(|game| game.is_forward())
            .map(|game| (game, Self::new(level, game, strictness)));
        let replayed: Vec<_> = replayed.collect();
        let is_solved = replayed.iter().any(|(_, it)| it.status == Some(ReplayStatus::Valid));
        let judge = |(game, report): (&SavedGame, Self)| match report.status {
            Some(ReplayStatus::Incomplete)
                if game.is_snapshot() || is_solved && !game.is_named_solution() =>
            {
                let words =
                    format!("unfinished, after {}", counted(report.length, "move", "moves"));
                Self { status: Some(ReplayStatus::Unfinished), error: None, words, ..report }
            }
            _ => report,
        };
        replayed.into_iter().map(judge).collect()
    }

    /// Plays `actions` [leniently](Strictness::Lenient).
    pub fn of_actions(level: &Level, actions: impl IntoIterator<Item = Action>) -> Self {
        let mut episode = Episode::new(level);
        episode.play_all(actions, &Rules::default(), |_, _| {});
        let steps = episode.game().steps();
        let wasted = episode.actions() as usize - steps.len();
        let mut report = Self::of_steps(level, steps.iter().copied(), Strictness::Plain);
        let end = report.words.find('\n').unwrap_or(report.words.len());
        report
            .words
            .insert_str(end, &format!(", {}", counted(wasted, "wasted step", "wasted steps")));
        Self { wasted: Some(wasted), ..report }
    }

    /// For a board or moves that cannot be read.
    pub fn unreadable(fault: TextError) -> Self {
        let words = format!("invalid: {}", printable(fault.message()));
        Self { error: Some(fault.summary()), fault: Some(fault.into()), words, ..Self::default() }
    }

    fn of_steps(
        level: &Level,
        steps: impl Iterator<Item = Step> + Clone,
        strictness: Strictness,
    ) -> Self {
        let directions = steps.clone().map(|step| step.direction);
        let replayed = match strictness {
            Strictness::Lenient => return Self::of_actions(level, directions.map(Action::Step)),
            Strictness::Plain => Metrics::replay(level, directions),
            Strictness::Strict => Metrics::replay_strictly(level, steps.clone()),
        };
        replayed.map_or_else(|error| Self::wrong(level, steps, error), Self::valid)
    }

    fn valid(metrics: Metrics) -> Self {
        let counts = Objective::Pushes.rank(metrics);
        let words = [1, 0, 2, 3, 4, 5].map(|at| counted(counts[at], UNITS[at].0, UNITS[at].1));
        let [pushes, moves, box_lines, box_changes, pushing_sessions, player_lines] =
            counts.map(Some);
        Self {
            status: Some(ReplayStatus::Valid),
            moves,
            pushes,
            box_lines,
            box_changes,
            pushing_sessions,
            player_lines,
            words: format!("valid, {}", words.join(", ")),
            ..Self::default()
        }
    }

    /// Its words end with the board before the illegal step, or after the last.
    fn wrong(level: &Level, mut steps: impl Iterator<Item = Step>, error: ReplayError) -> Self {
        let step =
            if let ReplayError::Illegal { number, .. } = error { Some(number) } else { None };
        let (mut game, mut won_at) = (Game::new(level), None);
        for (number, step) in
            (1..).zip(steps.by_ref().take(step.map_or(usize::MAX, |number| number - 1)))
        {
            game.advance(step.direction).expect("the replay got past this step");
            won_at = won_at.or(game.is_solved().then_some(number));
        }
        let won = won_at.map(|number| format!("move {number} had won"));
        let (status, words, error) = match (error, steps.next(), won) {
            (ReplayError::Illegal { number, cause }, Some(step), won) => {
                let won = won.map(|won| format!("; {won}")).unwrap_or_default();
                let words = format!("illegal at step {number} ({}): {cause}{won}", step.letter());
                (ReplayStatus::Illegal, words, format!("{error}{won}"))
            }
            (.., Some(won)) => {
                let error = format!("{won}, and the later moves undo that");
                (ReplayStatus::Incomplete, format!("goes past the win: {error}"), error)
            }
            _ => (ReplayStatus::Incomplete, format!("incomplete: {error}"), error.to_string()),
        };
        let words = format!("{words}\n{}", game.level().to_string().trim_end());
        Self { status: Some(status), step, error: Some(error), won_at, words, ..Self::default() }
    }
}

impl fmt::Display for ReplayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&level_name(self.level, self.title.as_deref()))?;
        self.game_title.iter().try_for_each(|title| write!(f, ", {}", printable(title)))?;
        write!(f, ": {}", self.words)
    }
}
