//! Keeps a run of hints from going round in circles.
//!
//! Two searches from neighbouring positions may each lead back to the other's start, unless their
//! solutions are the shortest. So a search starts from the rest of an earlier answer that passes
//! through its position. It can then only get shorter.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::level::{Game, Level, Solution, Tile};
use crate::outcome::Objective;

/// The oldest answers are forgotten when all have more steps and cells than this.
const MOST_HELD: usize = 1 << 19;
/// So many of the latest answers in one room are looked at.
const MOST_REPLAYED: usize = 64;

/// The latest solutions that were given out.
#[derive(Debug, Default)]
pub struct Hints {
    answers: VecDeque<Answer>,
    held: usize,
}

#[derive(Debug)]
struct Answer {
    /// A hash of the walls, the goals and the objective.
    room: u64,
    start: Level,
    solution: Solution,
}

impl Hints {
    /// Keeps a `solution` of the position `start`.
    pub fn remember(&mut self, objective: Objective, start: Level, solution: Solution) {
        let answer = Answer { room: room_of(objective, &start), start, solution };
        self.held += answer.size();
        self.answers.push_back(answer);
        while self.held > MOST_HELD && self.answers.len() > 1 {
            self.held -= self.answers.pop_front().map_or(0, |oldest| oldest.size());
        }
    }

    /// The shortest rest of an answer that passes through `position`. One that starts there is
    /// left out, so that a question which is repeated gets the same answer.
    pub fn rest_from(&self, objective: Objective, position: &Level) -> Option<Solution> {
        let room = room_of(objective, position);
        let answers = self.answers.iter().rev().filter(|it| it.room == room).take(MOST_REPLAYED);
        let rests = answers.filter(|it| it.start != *position).filter_map(|it| it.rest(position));
        rests.min_by_key(|rest| objective.rank(rest.metrics()))
    }
}

impl Answer {
    fn size(&self) -> usize {
        self.start.size().area() + self.solution.steps().len()
    }

    /// From the last push that it makes with the boxes of `position`, after a walk there.
    fn rest(&self, position: &Level) -> Option<Solution> {
        let (mut game, steps) = (Game::new(&self.start), self.solution.steps());
        let mut last = None;
        for (made, step) in steps.iter().enumerate() {
            if step.pushes && game.level().boxes().eq(position.boxes()) {
                let walk = Game::new(position).walk_to(game.level().player());
                last = walk.map(|walk| (walk, made)).or(last);
            }
            game.advance(step.direction).ok()?;
        }
        let (walk, made) = last?;
        let rest = steps[made..].iter().map(|step| step.direction);
        Solution::replay(position, walk.into_iter().chain(rest)).ok()
    }
}

fn room_of(objective: Objective, level: &Level) -> u64 {
    let mut hasher = FxHasher::default();
    (objective, level.size()).hash(&mut hasher);
    level
        .tiles()
        .cells()
        .iter()
        .for_each(|&tile| (tile == Tile::Wall, tile.is_goal()).hash(&mut hasher));
    hasher.finish()
}
