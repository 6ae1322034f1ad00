//! Results among a level's notes and solutions, as SOK holds them.

use super::results::is_refuted;
use super::{Results, words};
use crate::format::{About, Puzzle, SavedGame};
use crate::level::{BoardHash, Level};
use crate::report::{LimitMet, Report, Status, Wording};

/// The key of the notes that hold a level's results.
const RESULT_KEY: &str = "Search";
const SOLVER_KEY: &str = "Solver";
/// The key by which other programs know that a solution is proven.
const PROOF_KEY: &str = "Optimality";
const SOLVER: &str = env!("CARGO_PKG_NAME");

impl Puzzle {
    /// The results in its notes for its board, each with the stored solution that it speaks of.
    pub fn results(&self) -> Results {
        self.level().map(|level| self.results_on(&level)).unwrap_or_default()
    }

    #[cfg(feature = "files")]
    pub(super) fn has_results(&self) -> bool {
        self.about.property(RESULT_KEY).is_some()
    }

    /// Stores the results of searches of its board, and their solutions. It gives a warning for
    /// each stored claim that is refuted, and so removed.
    pub fn add_results(&mut self, reports: &[Report]) -> Vec<String> {
        let Ok(level) = self.level() else { return Vec::new() };
        // A stage on the way is a game to go on from, and says nothing of this level.
        let (stages, reports): (Vec<_>, Vec<_>) = reports.iter().partition(|it| it.to.is_some());
        stages.into_iter().filter_map(Report::game).for_each(|game| self.add_played(&level, game));
        let mut results = self.results_on(&level);
        let is_worth_a_note =
            |it: &&Report| !matches!(it.status, Status::Invalid | Status::Interrupted);
        for mut report in reports.iter().copied().filter(is_worth_a_note).cloned() {
            // A time that did not end the search would only make the file differ from run to run.
            if report.limit != Some(LimitMet::OutOfTime) {
                report.seconds = 0.0;
                report.also.iter_mut().for_each(|also| also.seconds = 0.0);
            }
            results.add(report);
        }
        results.test_against(&self.saved_games, &level);

        let own = results.with_texts().map(|(report, text)| {
            text.map_or_else(|| report.in_words(Wording::Note), str::to_owned)
        });
        let others = self.about.properties(RESULT_KEY).filter(|it| read_for(it, &level).is_none());
        let notes: Vec<_> = own.chain(others.map(str::to_owned)).collect();
        if !self.about.properties(RESULT_KEY).eq(&notes) {
            self.about.set_properties(RESULT_KEY, &notes);
        }
        for game in &mut self.saved_games {
            results.withdrawn.extend(withdraw_false_proofs(game, &level, &results));
        }
        for fresh in reports.iter().flat_map(|it| it.and_also()) {
            results
                .iter()
                .filter(|it| it.objective == fresh.objective)
                .for_each(|it| self.add_solution(it));
        }
        results.withdrawn.truncate(1);
        results.withdrawn
    }

    pub(super) fn results_on(&self, level: &Level) -> Results {
        let mut results = Results::default();
        for note in self.about.properties(RESULT_KEY) {
            let Some(mut report) = read_for(note, level) else { continue };
            // SOK cannot store the empty solution of a level that starts solved.
            if report.status == Status::Solved && report.moves != Some(0) {
                self.find_solution(&mut report, level);
            }
            results.add_stored(report, note, Some(level));
        }
        for game in &self.saved_games {
            add_proofs_of(game, level, &mut results);
        }
        results.test_against(&self.saved_games, level);
        results
    }

    /// Gives a note's result the best stored solution that has the measures which it states.
    fn find_solution(&self, report: &mut Report, level: &Level) {
        let stated = report.metrics().map(|it| (it.pushes, it.moves, report.objective.rank(it)[0]));
        let has_length = |game: &&SavedGame| {
            game.iter_steps().is_ok_and(|steps| Some(steps.len() as u32) == report.moves)
        };
        let solutions = self.saved_games.iter().filter(has_length).filter_map(|game| {
            let solution = game.solution_on(level)?;
            let (metrics, lurd) = (solution.metrics(), solution.to_string());
            let rank = report.objective.rank(metrics);
            let fits = Some((metrics.pushes, metrics.moves, rank[0])) == stated;
            (fits && lurd.starts_with(report.opening().1)).then_some((rank, lurd))
        });
        let solutions: Vec<_> = solutions.collect();
        // Format version 2 did not spell the opening, so only one solution may fit.
        if let Some(from) = report.from.as_mut().filter(|from| from.lurd.is_empty())
            && let [(_, lurd)] = &solutions[..]
        {
            from.lurd = lurd.chars().take(from.moves).collect();
        }
        report.solution = solutions.into_iter().min().map(|(_, lurd)| lurd);
    }

    fn add_solution(&mut self, report: &Report) {
        let solution = report.game().zip(report.metrics()).filter(|_| report.is_answer());
        let Some((mut game, metrics)) = solution else { return };
        let games = &mut self.saved_games;
        let is_same = |stored: &SavedGame| !stored.is_snapshot() && stored.has_same_moves(&game);
        let index = games.iter().position(is_same).unwrap_or_else(|| {
            game.title = Some(format!("Solution {}/{}", metrics.moves, metrics.pushes));
            game.notes = format!("{SOLVER_KEY}: {SOLVER}");
            games.push(game);
            games.len() - 1
        });
        if let Some(hash) = report.board_hash.filter(|_| report.is_proven()) {
            let question = report.question_in_words();
            let claim = format!("{question}, board {hash}");
            edit_proofs(&mut games[index], |claims| {
                claims.retain(|old| *old != question);
                claims.extend((!claims.contains(&claim)).then_some(claim));
            });
        }
    }
}

/// Format version 2 kept the proof for a second objective only on its solution.
fn add_proofs_of(game: &SavedGame, level: &Level, results: &mut Results) {
    let about = About { notes: game.notes.clone(), ..About::default() };
    for words in about.properties(PROOF_KEY).filter(|_| about.property(SOLVER_KEY) == Some(SOLVER))
    {
        let claim = read_for(&format!("solved, proven {words}"), level)
            .filter(|it| it.board_hash.is_some() && it.from.is_none());
        let claim = claim.filter(|claim| {
            !results.iter().any(|it| it.objective == claim.objective && it.from.is_none())
        });
        if let Some(mut report) = claim
            && let Some(solution) = game.solution_on(level)
        {
            report.set_solution(solution.to_string(), solution.metrics());
            report.set_proof(Some(true), None);
            results.add(report);
        }
    }
}

/// The result in a note, unless it is for another board or is someone's own words.
fn read_for(note: &str, level: &Level) -> Option<Report> {
    words::read(note)
        .filter(|it| it.board_hash.is_none_or(|hash| hash == BoardHash::of(level.tiles())))
}

/// Takes off one of our solutions each claim that is false for the board as it is now, since other
/// programs take no notice of the board that a claim names. Gives those that were for this board.
fn withdraw_false_proofs(game: &mut SavedGame, level: &Level, results: &Results) -> Vec<String> {
    let (mut withdrawn, solution) = (Vec::new(), game.clone());
    let mut is_false = |words: &String| {
        let Some(mut claim) = words::read(&format!("solved, proven {words}")) else { return false };
        let Some(solution) = solution.solution_on(level) else { return true };
        claim.set_metrics(solution.metrics());
        if let Some(from) = &mut claim.from {
            from.lurd = solution.to_string().chars().take(from.moves).collect();
        }
        let mut others =
            results.iter().filter(|it| it.is_answer()).filter_map(|it| it.game().zip(it.metrics()));
        let is_false = others.any(|(game, metrics)| is_refuted(&claim, &game, metrics));
        let is_for_this = claim.board_hash == Some(BoardHash::of(level.tiles()));
        withdrawn.extend((is_false && is_for_this).then(|| claim.in_words(Wording::Brief)));
        is_false
    };
    edit_proofs(game, |claims| claims.retain(|claim| !is_false(claim)));
    withdrawn
}

/// Other programs' solutions are left as they are.
fn edit_proofs(game: &mut SavedGame, edit: impl FnOnce(&mut Vec<String>)) {
    let mut about = About { notes: game.notes.clone(), ..About::default() };
    if about.property(SOLVER_KEY) == Some(SOLVER) {
        let mut claims: Vec<_> = about.properties(PROOF_KEY).map(str::to_owned).collect();
        edit(&mut claims);
        if !about.properties(PROOF_KEY).eq(&claims) {
            about.set_properties(PROOF_KEY, &claims);
            game.notes = about.notes;
        }
    }
}

/// Makes the claims of a game that is moved off the board with this `hash` name that board.
pub(super) fn tie_proofs(game: &mut SavedGame, hash: BoardHash) {
    let mut about = About { notes: std::mem::take(&mut game.notes), ..About::default() };
    let tied = |claim: &str| match claim.contains(", board ") {
        true => claim.to_owned(),
        false => format!("{claim}, board {hash}"),
    };
    let claims: Vec<_> = about.properties(PROOF_KEY).map(tied).collect();
    about.set_properties(PROOF_KEY, &claims);
    game.notes = about.notes;
}
