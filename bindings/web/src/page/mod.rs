//! The requests that only the page makes.

mod board;
mod contests;
mod edit;
mod files;
mod migration;
mod play;
mod work;

use serde_json::{Value, from_slice};
use sokoban_solver::Collection;

use crate::reply::{Host, Refusal};

#[derive(Default)]
pub struct Page {
    /// The file that comes with a request, or goes with its answer.
    pub file: Vec<u8>,
    collection: Collection,
}

impl Page {
    /// `None` if the request is not one of the page's.
    pub fn answer(
        &mut self,
        name: &str,
        json: &[u8],
        host: Host,
    ) -> Result<Option<Value>, Refusal> {
        let Self { file, collection } = self;
        let answer = match name {
            "decode" => files::decode(file),
            "open" => files::open(from_slice(json)?, file, collection),
            "sok" => files::sok(from_slice(json)?, collection),
            "keep" => work::keep(from_slice(json)?),
            "known" => work::known(from_slice(json)?, collection),
            "card" => work::card(from_slice(json)?, collection),
            "combine" => work::combine(from_slice(json)?),
            "migrate" => migration::migrate(from_slice(json)?),
            "gif" => play::gif(from_slice(json)?, file),
            "isMoves" => Ok(play::is_moves(from_slice(json)?).into()),
            "readMoves" => play::read_moves(from_slice(json)?),
            "act" => play::act(from_slice(json)?),
            "deadSquares" => edit::dead_squares(from_slice(json)?),
            "check" => edit::check(from_slice(json)?),
            "difficulty" => edit::difficulty(from_slice(json)?, host),
            "checkMap" => contests::check_map(from_slice(json)?),
            "readSkywars" => contests::skywars_rows(from_slice(json)?),
            "skywars" => contests::place_blocks(from_slice(json)?, host),
            _ => return Ok(None),
        };
        answer.map(Some)
    }
}
