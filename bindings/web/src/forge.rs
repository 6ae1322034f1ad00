//! The forge's requests, each with a `time_limit` beside its own fields.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use sokoban_forge::levels::Ending;
use sokoban_forge::report::{LevelReport, MapReport};
use sokoban_forge::session::{CONTEST_MARK, LevelsRequest, MapRequest};
use sokoban_solver::session::{Settings, Time};

use crate::reply::{Answer, Host, Refusal};

#[derive(Deserialize)]
pub struct Timed {
    time_limit: Option<Time>,
    /// Read apart, since a flattened request would take a misspelt field in silence.
    #[serde(flatten)]
    request: Map<String, Value>,
}

impl Timed {
    fn read<R: DeserializeOwned>(self) -> Result<(R, Option<Duration>), Refusal> {
        let time = self.time_limit.as_ref().map(Time::duration).transpose();
        let time = time.map_err(|error| Refusal::new(format!("time_limit: {error}")))?;
        Ok((serde_json::from_value(self.request.into())?, time))
    }
}

pub fn levels(request: Timed, host: Host) -> Answer {
    let (mut request, time) = request.read::<LevelsRequest>()?;
    // The answer comes whole, so the set must have an end. Rooms give it one.
    request.count = request.count.or(request.room.is_none().then_some(1));
    let (recipe, mut levels) = (request.recipe()?, Vec::new());
    let ending = host.within(time.unwrap_or(Settings::default().time_limit), |budget| {
        recipe.forge(budget, |forged| {
            levels.push(LevelReport::from(&forged));
            ControlFlow::Continue(())
        })
    });
    let advice = (ending != Ending::Enough).then(|| request.advice(ending, str::to_owned));
    Ok(json!({ "levels": levels, "advice": advice }))
}

pub fn map(request: Timed, host: Host) -> Answer {
    let (request, time) = request.read::<MapRequest>()?;
    let (search, tries) = (request.search()?, request.tries.unwrap_or(u64::MAX));
    let forged = host.within(time.or(request.usual_time()).unwrap_or(Duration::MAX), |budget| {
        let progress =
            |rows: String| (host.progress)(json!({ "map": Value::from_iter(rows.lines()) }));
        search.run(budget.with_nodes(tries), |map, _| progress(map.to_string()))
    });
    Ok(json!(MapReport::new(&forged.map, forged.map.size(), CONTEST_MARK)))
}
