//! What is known of one position.

use grid_core::{ByDirection, Direction};

use crate::level::{Game, Level, Step};

/// The five distances of a label: after no step, and after each.
pub(super) const STEPS: [Option<Direction>; 5] = [
    None,
    Some(Direction::Left),
    Some(Direction::Up),
    Some(Direction::Right),
    Some(Direction::Down),
];

/// What a distance counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Every step.
    Moves,
    /// The steps that move a box.
    Pushes,
}

/// The length of a position's shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// It is proven.
    Exact(u32),
    /// It is proven that there is no solution.
    Unsolvable,
    /// There is a solution of this length, and a limit came before the proof.
    AtMost(u32),
    /// A limit came before any answer.
    Unknown,
}

/// The distance of a position, and of the positions a step away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    measure: Measure,
    steps: ByDirection<Option<Step>>,
    distance: Distance,
    /// Only for the steps that can change the distance.
    after: ByDirection<Distance>,
}

impl Measure {
    pub(super) fn of(self, step: Step) -> u32 {
        u32::from(step.pushes || self == Self::Moves)
    }
}

impl Distance {
    /// Whether it is exact, or proven to have no solution.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Exact(_) | Self::Unsolvable)
    }

    /// Whether a solution has been found.
    pub fn is_solvable(self) -> bool {
        matches!(self, Self::Exact(_) | Self::AtMost(_))
    }

    /// As a number that compares and averages truly: infinite without a solution, and not a number
    /// without a proof.
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Exact(length) => length.into(),
            Self::Unsolvable => f64::INFINITY,
            Self::AtMost(_) | Self::Unknown => f64::NAN,
        }
    }

    /// The more telling of two true statements about one position.
    pub(super) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::AtMost(ours), Self::AtMost(theirs)) => Self::AtMost(ours.min(theirs)),
            _ if self.is_proven() || other == Self::Unknown => self,
            _ => other,
        }
    }
}

impl Label {
    /// With the legal steps, and no distance yet.
    pub(crate) fn new(position: &Level, measure: Measure) -> Self {
        let steps = ByDirection::from_fn(|way| position.step(way).ok());
        let after = ByDirection([Distance::Unknown; 4]);
        Self { measure, steps, distance: Distance::Unknown, after }
    }

    /// For a position that is known to have no solution.
    pub(crate) fn lost(position: &Level, measure: Measure) -> Self {
        Self { distance: Distance::Unsolvable, ..Self::new(position, measure) }
    }

    /// The position's own distance.
    pub fn distance(&self) -> Distance {
        self.distance
    }

    /// The distance after a step. One that the rules forbid leaves the position as it is.
    pub fn after(&self, direction: Direction) -> Distance {
        if self.is_counted(direction) && self.distance != Distance::Unsolvable {
            self.after[direction]
        } else {
            self.distance
        }
    }

    /// Whether the rules allow the step.
    pub fn is_legal(&self, direction: Direction) -> bool {
        self.steps[direction].is_some()
    }

    /// Whether a shortest solution starts with this step, if that is proven. In pushes every legal
    /// walk does, since it is free. A solved position has no such step.
    pub fn is_optimal(&self, direction: Direction) -> Option<bool> {
        match (self.steps[direction], self.distance, self.after(direction)) {
            (None, ..) | (_, Distance::Exact(0), _) | (.., Distance::Unsolvable) => Some(false),
            (Some(step), Distance::Exact(now), Distance::Exact(then)) => {
                Some(now == then + self.measure.of(step))
            }
            _ => None,
        }
    }

    /// The step that the rules allow, if any.
    pub(crate) fn step(&self, direction: Direction) -> Option<Step> {
        self.steps[direction]
    }

    /// Whether all five distances are proven.
    pub fn is_proven(&self) -> bool {
        self.open().next().is_none()
    }

    /// Whether the distance after `step` needs a search of its own. `None` is the position's.
    pub(super) fn is_open(&self, step: Option<Direction>) -> bool {
        let Some(direction) = step else { return !self.distance.is_proven() };
        self.is_counted(direction) && !self.after(direction).is_proven()
    }

    /// Only such a step can change the distance: a free one is a walk, and can be taken back.
    fn is_counted(&self, direction: Direction) -> bool {
        self.steps[direction].is_some_and(|step| self.measure.of(step) > 0)
    }

    /// The steps that are [open](Self::is_open), after the position itself if that is.
    pub(super) fn open(&self) -> impl Iterator<Item = Option<Direction>> {
        STEPS.into_iter().filter(|&step| self.is_open(step))
    }

    /// Learns what `distance` says of each open step.
    pub(super) fn learn_all(&mut self, mut distance: impl FnMut(Option<Direction>) -> Distance) {
        for step in STEPS {
            // If the position has turned out to be lost, so are its steps.
            if self.is_open(step) {
                self.learn(step, distance(step));
            }
        }
    }

    pub(super) fn learn(&mut self, step: Option<Direction>, distance: Distance) {
        let known = step.map_or(&mut self.distance, |direction| &mut self.after[direction]);
        *known = known.or(distance);
    }
}

/// The position after a legal step, or after none.
pub(super) fn after(position: &Level, step: Option<Direction>) -> Level {
    let mut game = Game::new(position);
    if let Some(direction) = step {
        game.advance(direction).expect("only legal steps are open");
    }
    game.level().clone()
}
