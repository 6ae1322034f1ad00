//! One player's moves on one level, with undo and redo.

use grid_core::cli::Limits;
use sokoban_solver::{Direction, Game, Level, Solution, Step};

use super::adviser::{Adviser, Push};

pub struct Attempt {
    start: Level,
    game: Game,
    made: Vec<Step>,
    /// The next step to redo is the last.
    undone: Vec<Step>,
    pub adviser: Adviser,
}

impl Attempt {
    pub fn new(level: &Level, limits: &Limits) -> Self {
        let (start, game, adviser) = (level.clone(), Game::new(level), Adviser::new(level, limits));
        Self { start, game, made: Vec::new(), undone: Vec::new(), adviser }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn steps(&self) -> &[Step] {
        &self.made
    }

    /// The moves so far, if they solve the level.
    pub fn solution(&self) -> Option<Solution> {
        let directions = self.game.is_solved().then(|| self.made.iter().map(|step| step.direction));
        Solution::replay(&self.start, directions?).ok()
    }

    /// Takes a step if the rules allow it. Any but the next one to redo ends the redoing.
    pub fn step(&mut self, direction: Direction) {
        let Ok(step) = self.game.step(direction) else { return };
        self.made.push(step);
        if self.undone.pop() != Some(step) {
            self.undone.clear();
        }
        if step.pushes {
            let now = self.game.level();
            self.adviser.follow(Push { from: now.player(), direction }, now);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.undone.last() {
            self.step(step.direction);
        }
    }

    pub fn undo(&mut self) {
        self.rewind_to(self.made.len().saturating_sub(1));
    }

    /// Undoes every step, so a slip of the finger can be redone.
    pub fn restart(&mut self) {
        self.rewind_to(0);
    }

    fn rewind_to(&mut self, length: usize) {
        let moved_a_box = self.made[length..].iter().any(|step| step.pushes);
        self.undone.extend(self.made.drain(length..).rev());
        self.game = Game::new(&self.start);
        for step in &self.made {
            self.game.step(step.direction).expect("this step was taken before");
        }
        if moved_a_box {
            self.adviser.start_over(self.game.level());
        }
    }
}
