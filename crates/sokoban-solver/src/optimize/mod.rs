//! Shortening a solution. Only [`LevelView::new`] is compiled for each storage of the board.

mod anchors;
mod beam;
mod estimate;
mod exhaustive;
mod frontier;
mod level_view;
mod line;
mod optimizer;
mod pass;
mod population;
mod scale;
#[cfg(test)]
mod tests;
mod tidy;
mod walker;
mod window;

pub(crate) use exhaustive::Exhaustive;
pub(crate) use level_view::LevelView;
pub(crate) use optimizer::Optimizer;
pub(crate) use pass::LONGEST_WINDOW;
pub(crate) use scale::MOST_MOVES;
pub(crate) use tidy::Tidy;
pub(crate) use walker::walked;
pub(crate) use window::Window;
