//! What the contest says of a map.

use sokoban_forge::{Map, Size, Solution};

use super::counted;

/// The contest's size and pass mark.
pub const CONTEST_SIZE: Size = Size::new(20, 20);
pub const CONTEST_MARK: u32 = 114;

pub struct Verdict {
    /// `None` if the input was no map.
    pub map: Option<Map>,
    pub solution: Option<Solution>,
    /// Why it fails.
    pub fault: Option<String>,
}

#[derive(serde::Serialize)]
struct Record<'a> {
    map: Option<Vec<String>>,
    steps: Option<u32>,
    pushes: Option<u32>,
    solution: Option<String>,
    passes: bool,
    error: Option<&'a str>,
}

impl Verdict {
    /// Solves `map`, and holds it to `size` and to the mark.
    pub fn of(map: Map, size: Size, at_least: u32) -> Self {
        let solution = map.solve();
        let fault = match solution.as_ref().map(|solution| solution.metrics().moves) {
            _ if map.size() != size => {
                Some(format!("wrong size: the map is {}, and --size is {size}", map.size()))
            }
            None => Some("unsolvable: the box cannot be pushed to the target".into()),
            Some(steps) if steps < at_least => {
                let steps = counted(steps, "step", "steps");
                Some(format!("too short: {steps}, and the mark is {at_least}"))
            }
            Some(_) => None,
        };
        Self { map: Some(map), solution, fault }
    }

    pub fn steps(&self) -> Option<u32> {
        self.solution.as_ref().map(|solution| solution.metrics().moves)
    }

    pub fn pushes(&self) -> Option<u32> {
        self.solution.as_ref().map(|solution| solution.metrics().pushes)
    }

    pub fn json_line(&self) -> String {
        let record = Record {
            map: self.map.as_ref().map(|map| map.to_string().lines().map(String::from).collect()),
            steps: self.steps(),
            pushes: self.pushes(),
            solution: self.solution.as_ref().map(Solution::to_string),
            passes: self.fault.is_none(),
            error: self.fault.as_deref(),
        };
        serde_json::to_string(&record).expect("a record is plain data") + "\n"
    }
}
