//! The other two contests: long one-box maps, and Skywars.

use grid_core::text::decode;
use serde::Deserialize;
use serde_json::json;
use skywars::Solution;
use skywars::session::{Request, read_map};
use sokoban_forge::{Budget, Map, Search, Size};

use crate::{Answer, board, host};

const SKYWARS_MILLISECONDS: f64 = 10_000.0;

#[derive(Deserialize)]
pub struct MapText {
    text: String,
}

impl MapText {
    /// Takes the contest's letters or a level with one box. The error is that of the letters.
    pub fn check_one_box(self) -> Answer {
        let text = decode(self.text.into())?;
        let as_level = || Map::from_level(&text.parse().ok()?);
        let map: Map = text.parse().or_else(|error| as_level().ok_or(error))?;
        Ok(json!({
            "board": board::write(&map.to_level()),
            "width": map.size().width,
            "height": map.size().height,
            "solution": map.solve().map(|solution| solution.to_string()),
        }))
    }

    pub fn skywars_rows(self) -> Answer {
        Ok(read_map(self.text)?.to_string().lines().collect())
    }

    pub fn place_blocks(self) -> Answer {
        let (map, request) = (read_map(self.text)?, Request { show: true });
        let late = host::after(SKYWARS_MILLISECONDS);
        let budget = Budget::new().with_memory(host::MOST_BYTES).with_stop(&late);
        let report = |best: &Solution| host::report(json!(request.report(&map, best.clone())));
        Ok(json!(request.answer(&map, budget, report)))
    }
}

#[derive(Deserialize)]
pub struct ForgeMap {
    side: usize,
    seed: u64,
    milliseconds: f64,
}

impl ForgeMap {
    pub fn answer(self) -> Answer {
        let search = Search::new(Size::new(self.side, self.side))?.with_seed(self.seed);
        let late = host::after(self.milliseconds);
        let budget = Budget::new().with_memory(host::MOST_BYTES).with_stop(&late);
        let forged = search.run(budget, |map, _| host::report(map.to_string().into()));
        Ok(forged.map.to_string().into())
    }
}
