//! What a player asks of a position.

use serde::Deserialize;
use serde_json::json;
use sokoban_solver::draw::{Drawing, Format};
use sokoban_solver::{Direction, Game, Level, Opening, SavedGame};

use super::board;
use crate::reply::{Answer, Refusal};

/// A level, and the moves made on it.
#[derive(Deserialize)]
pub struct Line {
    board: String,
    moves: String,
}

pub fn is_moves(text: String) -> bool {
    let has_steps = |game: &SavedGame| game.iter_steps().is_ok_and(|steps| steps.len() > 0);
    SavedGame::parse_all(&text).is_ok_and(|games| games.iter().any(has_steps))
}

/// Takes the moves as a person pastes them.
pub fn read_moves(Line { board, moves }: Line) -> Answer {
    let first = SavedGame::parse_all(&moves)?.into_iter().next();
    describe(&board::read(&board)?, &first.map_or_else(|| "".parse(), Ok)?)
}

/// Animates the moves if they solve the level, and else shows where they lead.
pub fn gif(Line { board, moves }: Line, file: &mut Vec<u8>) -> Answer {
    let (level, game) = (board::read(&board)?, moves.parse::<SavedGame>()?);
    let drawing = match game.solution_on(&level) {
        Some(solution) => Drawing::new(level).with_solution(solution),
        None => Drawing::new(game.opening_on(&level)?.position().clone()),
    };
    Ok(drawing.write(Format::Gif, file)?.into())
}

#[derive(Deserialize)]
pub struct Act {
    board: String,
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    Step(String),
    Walk(usize),
    Push(usize, usize),
}

/// The moves that it takes, or none if it cannot be done.
pub fn act(Act { board, action }: Act) -> Answer {
    let level = board::read(&board)?;
    let (game, at) = (Game::new(&level), |index| board::position(level.size(), index));
    let directions = match action {
        Action::Step(letters) => Some(directions(&letters.parse()?)?),
        Action::Walk(to) => game.walk_to(at(to)),
        Action::Push(from, to) => game.route_box(at(from), at(to)),
    };
    let played = directions.and_then(|directions| Opening::new(&level, directions).ok());
    Ok(played.map(|played| played.to_string()).unwrap_or_default().into())
}

/// A game in plain LURD, with a capital for each push.
pub fn describe(level: &Level, game: &SavedGame) -> Answer {
    let played = Opening::new(level, directions(game)?)?;
    let solves = Game::new(played.position()).is_solved();
    Ok(json!({ "moves": played.to_string(), "solves": solves, "position": game.position() }))
}

fn directions(game: &SavedGame) -> Result<Vec<Direction>, Refusal> {
    Ok(game.iter_steps()?.map(|step| step.direction).collect())
}
