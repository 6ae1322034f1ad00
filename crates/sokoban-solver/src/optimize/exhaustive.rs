//! A complete search for any objective: the beam without a width, over the whole level.
//!
//! It is slower than the searches that know only pushes and moves, and serves the other objectives.

use super::beam::{Beam, Breadth};
use super::estimate::Weights;
use super::level_view::LevelView;
use super::scale::Scale;
use super::window::Window;
use crate::board::{Push, SearchDirection};
use crate::cost::Cost;
use crate::outcome::Objective;

pub(crate) struct Exhaustive<'a> {
    beam: Beam<'a>,
    scale: Scale,
    /// Of the solutions that it has yet to look at.
    least: Cost,
}

impl<'a> Exhaustive<'a> {
    pub async fn new(whole: &'a Window, objective: Objective, view: &'a mut LevelView) -> Self {
        let (scale, breadth) = (Scale::exact(objective), Breadth::COMPLETE);
        let beam = Beam::new(view, whole, scale, breadth, Weights::default()).await;
        Self { beam, scale, least: Cost::default() }
    }

    /// Searches a little, and returns any solution that it finds below `upper_bound`.
    pub async fn advance(&mut self, upper_bound: Cost) -> Option<Vec<Push>> {
        self.beam.demand(Scale::joined(upper_bound));
        let limit = self.beam.limit();
        let layer = self.beam.advance().await;
        self.least = layer.map_or(Cost::INFINITE, |layer| Cost { first: layer as u32, second: 0 });
        let moves = (self.beam.limit() < limit).then(|| self.beam.best())??;
        Some(SearchDirection::Forward.pushes(&moves))
    }

    /// No solution costs less.
    pub fn bound(&self) -> Cost {
        self.least.min(self.scale.cost(self.beam.limit()))
    }
}
