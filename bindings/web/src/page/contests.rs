//! The other two contests: long one-box maps, and Skywars.

use std::time::Duration;

use grid_core::text::decode;
use serde_json::json;
use skywars::Solution;
use skywars::session::{Request, read_map};
use sokoban_forge::Map;
use sokoban_forge::report::MapReport;
use sokoban_forge::session::CONTEST_MARK;

use super::board;
use crate::reply::{Answer, Host};

const SKYWARS_TIME: Duration = Duration::from_secs(10);

pub fn check_map(text: String) -> Answer {
    let map = Map::from_any_format(&decode(text.into())?)?;
    let report = MapReport::new(&map, map.size(), CONTEST_MARK);
    Ok(json!({ "board": board::write(&map.to_level()), "report": report }))
}

pub fn skywars_rows(text: String) -> Answer {
    Ok(read_map(text)?.to_string().lines().collect())
}

pub fn place_blocks(text: String, host: Host) -> Answer {
    let (map, request) = (read_map(text)?, Request { show: true });
    let report = |best: &Solution| (host.progress)(json!(request.report(&map, best.clone())));
    Ok(json!(host.within(SKYWARS_TIME, |budget| request.answer(&map, budget, report))))
}
