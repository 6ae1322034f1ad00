//! What a solver's output amounts to, once its solution has been replayed.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job::Objective;
use crate::bench::board::{Board, Length, Replayed};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Solved,
    /// Solved, with the claim that no solution is better.
    Optimal,
    Unsolvable,
    OutOfTime,
    /// It ended without an answer.
    GaveUp,
    /// Its solution does not replay, or is not as long as it says.
    Wrong,
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub status: Status,
    pub pushes: Option<u32>,
    pub moves: Option<u32>,
    pub lower_bound: Option<u32>,
}

impl Answer {
    pub fn nothing(status: Status) -> Self {
        Self { status, pushes: None, moves: None, lower_bound: None }
    }

    fn solution(Length { pushes, moves }: Length, optimal: bool) -> Self {
        let status = if optimal { Status::Optimal } else { Status::Solved };
        Self { status, pushes: Some(pushes), moves: Some(moves), lower_bound: None }
    }

    /// Reads the output of our `solve --format json`.
    pub fn from_json(output: &str, board: &Board) -> Self {
        let json: Value = serde_json::from_str(output).unwrap_or_default();
        let answer = match json["status"].as_str() {
            Some("solved") => match json["solution"].as_str().and_then(|lurd| board.replay(lurd)) {
                Some(Replayed { length: real, .. })
                    if json["pushes"] == real.pushes && json["moves"] == real.moves =>
                {
                    Self::solution(real, json["optimal"] == true)
                }
                _ => Self::nothing(Status::Wrong),
            },
            Some("unsolvable") => Self::nothing(Status::Unsolvable),
            Some("out-of-time") => Self::nothing(Status::OutOfTime),
            Some("out-of-memory") => Self::nothing(Status::GaveUp),
            _ => Self::nothing(Status::Wrong),
        };
        Self { lower_bound: json["lower_bound"].as_u64().map(|bound| bound as u32), ..answer }
    }

    /// Reads a peer's output: LURD anywhere in it, or else nothing but the optimum as a number.
    pub fn from_text(output: &str, board: &Board, objective: Objective) -> Self {
        let candidates = lurd_in(output);
        let replayed = candidates.iter().filter_map(|lurd| Some(board.replay(lurd)?.length));
        if let Some(length) = replayed.min_by_key(|length| objective.rank(*length)) {
            return Self::solution(length, objective != Objective::None);
        }
        let optimal = Self::nothing(Status::Optimal);
        match (output.trim().parse::<u32>().ok(), objective) {
            (pushes @ Some(_), Objective::Pushes) => Self { pushes, ..optimal },
            (moves @ Some(_), Objective::Moves) => Self { moves, ..optimal },
            _ if output.trim() == "-1" => Self::nothing(Status::Unsolvable),
            _ if candidates.is_empty() => Self::nothing(Status::GaveUp),
            _ => Self::nothing(Status::Wrong),
        }
    }
}

/// Each run of whole lines of LURD letters, and each such word that has a push.
pub fn lurd_in(text: &str) -> Vec<String> {
    let is_lurd = |word: &str| !word.is_empty() && word.chars().all(|c| "lurdLURD".contains(c));
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let blocks = lines.split(|line| !is_lurd(line)).map(<[_]>::concat);
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words.filter(|word| word.contains(char::is_uppercase)).map(str::to_owned);
    blocks.chain(words).filter(|lurd| is_lurd(lurd)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board() -> Board {
        Board::split("#######\n#@ $ .#\n#######\n").remove(0)
    }

    #[test]
    fn a_peers_solution_is_found_and_replayed() {
        let status = |text, objective| Answer::from_text(text, &board(), objective).status;
        assert_eq!(status("Solution\nrR\nR\n\nTime: 1", Objective::None), Status::Solved);
        assert_eq!(status("found \"rRR\" in 1 s", Objective::Moves), Status::Optimal);
        assert_eq!(status("Solution\nrR\n", Objective::None), Status::Wrong);
        assert_eq!(status("No solution, a dull result", Objective::None), Status::GaveUp);
        assert_eq!(status("2\n", Objective::Pushes), Status::Optimal);
    }

    #[test]
    fn our_counts_must_match_the_replay() {
        for (pushes, status) in [(2, Status::Solved), (1, Status::Wrong)] {
            let json =
                format!(r#"{{"status":"solved","solution":"rRR","pushes":{pushes},"moves":3}}"#);
            assert_eq!(Answer::from_json(&json, &board()).status, status);
        }
    }
}
