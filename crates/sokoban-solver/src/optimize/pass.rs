//! One beam search through one window of a solution.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::beam::{Beam, Breadth};
use super::estimate::Weights;
use super::level_view::LevelView;
use super::scale::Scale;
use super::window::Window;
use crate::board::{Push, SearchDirection};
use crate::parameters::{Parameters, named};

/// In pushes.
const SHORTEST_WINDOW: usize = 24;
pub(crate) const LONGEST_WINDOW: usize = 1024;

/// Idle boxes always stay where measuring the distances of all would take half as long as the search.
const DISTANCES_PER_STATE: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub range: Range<usize>,
    pub search: SearchDirection,
    pub breadth: Breadth,
    pub weights: Weights,
    /// Whether the boxes that the window leaves alone have to stay.
    pub fixes_idle_boxes: bool,
    /// Of the cells where the window parks no box, those where the search may.
    pub parking_percent: u32,
}

/// What a pass has found.
pub(super) struct Found {
    /// The whole solution, if it found one that costs no more.
    pub pushes: Option<Vec<Push>>,
    pub has_gained: bool,
    /// Whether a wider beam would have found nothing more.
    pub is_complete: bool,
    pub is_out_of_memory: bool,
}

impl Pass {
    /// For a solution of so many `pushes`, with about so many `states` for each. No one setting
    /// suits every level, or the same solution twice, so they are drawn from those that gain most.
    pub fn draw(
        pushes: usize,
        states: usize,
        parameters: &Parameters,
        random: &mut impl Rng,
    ) -> Self {
        let mut pick =
            |parameter| *parameters.list(parameter).choose(random).expect("there are some");
        let halvings = pick(named!("pass.halvings"));
        let [strays, streaks] =
            [named!("pass.strays"), named!("pass.streaks")].map(|it| pick(it) as usize);
        // A shorter window can afford a wider beam.
        let width = Some(usize::max(1, (states << (halvings / 2)) / (strays * streaks)));
        let breadth = Breadth { width, strays, streaks, reach: pick(named!("pass.reach")) as u16 };
        let fixes_idle_boxes = halvings > 0 && pick(named!("pass.fixes_idle_boxes")) == 1;
        let parking_percent = pick(named!("pass.parking"));
        let weights = Weights {
            second: pick(named!("pass.weight.second")) as i32,
            pushes: pick(named!("pass.weight.pushes")) as i32,
            returns: pick(named!("pass.weight.returns")) as i32,
            surplus: pick(named!("pass.weight.surplus")) as i32,
            noise: pick(named!("pass.weight.noise")) as i32,
            switching: pick(named!("pass.weight.switching")) as i32,
            seed: random.random(),
        };
        let length = (pushes.min(LONGEST_WINDOW) >> halvings).max(SHORTEST_WINDOW).min(pushes);
        // A window may hang over an end, which would otherwise seldom be in one.
        let start = random.random_range(0..(pushes - length / 2) as u32) as usize;
        let start = start.saturating_sub(length / 4).min(pushes - length);
        let search = SearchDirection::BOTH
            [usize::from(random.random_ratio(parameters[named!("pass.backward")], 100))];
        Self {
            range: start..start + length,
            search,
            breadth,
            weights,
            fixes_idle_boxes,
            parking_percent,
        }
    }

    /// It may start along `another` solution, if the window is the whole. It gives up once the work
    /// reaches `until`, or it holds `most_bytes`.
    pub async fn run(
        &self,
        solution: &[Push],
        another: &[Push],
        scale: Scale,
        view: &mut LevelView,
        until: u64,
        most_bytes: usize,
    ) -> Found {
        let (layout, work) = (view.layout.clone(), view.work.clone());
        let mut window = Window::new(&layout, solution, self.range.clone(), self.search);
        work.spend((solution.len() / 8) as u64);
        let states = self.breadth.states().saturating_mul(self.range.len());
        let distances = layout.starts.len() * layout.floor().len();
        if self.fixes_idle_boxes || distances / DISTANCES_PER_STATE > states {
            window.fixed = window.idle_boxes(&layout);
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!self.weights.seed);
        let cells = window.cells_without_a_stop(&layout).into_iter();
        window.passed.extend(cells.filter(|_| !random.random_ratio(self.parking_percent, 100)));
        let mut beam = Beam::new(view, &window, scale, self.breadth, self.weights).await;
        beam.follow(&self.search.moves_of(&layout, another)).await;
        let mut has_ended = false;
        while !has_ended && work.units() < until && beam.bytes() < most_bytes {
            has_ended = beam.advance().await.is_none();
        }
        let (before, after) = (&solution[..self.range.start], &solution[self.range.end..]);
        Found {
            pushes: beam.best().map(|moves| [before, &self.search.pushes(&moves), after].concat()),
            has_gained: beam.has_gained(),
            is_complete: has_ended && beam.is_complete(),
            is_out_of_memory: beam.bytes() >= most_bytes,
        }
    }
}
