//! Lowers the measures that an objective leaves open, with a small and fixed amount of work.

use super::beam::Breadth;
use super::estimate::Weights;
use super::level_view::LevelView;
use super::pass::Pass;
use super::scale::Scale;
use crate::board::{Push, SearchDirection};
use crate::outcome::Objective;

/// In pushes. Windows overlap by a quarter.
const WINDOW: usize = 128;
/// It takes at most this part of the memory limit.
const PARTS_OF_MEMORY: usize = 8;

/// Sweeps along a solution with ever wider beams, and takes only what is better by all six measures
/// in the objective's order.
pub(crate) struct Tidy {
    pub pushes: Vec<Push>,
    scale: Scale,
    sweep: u32,
    window_start: usize,
    is_complete: bool,
}

impl Tidy {
    /// There must be some `pushes`.
    pub fn new(pushes: Vec<Push>, objective: Objective) -> Self {
        let scale = Scale::with_tie_breaks(objective);
        Self { pushes, scale, sweep: 0, window_start: 0, is_complete: false }
    }

    /// Goes on to the end of a sweep that gains, and says whether there was one. It gives up when
    /// there is nothing to gain, or the work reaches `until`.
    pub async fn gain(&mut self, view: &mut LevelView, until: u64) -> bool {
        let most_bytes = view.work.memory().limit() / PARTS_OF_MEMORY;
        let mut has_gained = false;
        while !self.is_complete && view.work.units() < until {
            let (pass, length) = (self.next_pass(), self.pushes.len());
            let found = pass.run(&self.pushes, &[], self.scale, view, until, most_bytes).await;
            self.is_complete = found.is_out_of_memory || found.is_complete && length <= WINDOW;
            if let Some(pushes) = found.pushes.filter(|_| found.has_gained) {
                (self.pushes, has_gained) = (pushes, true);
            }
            self.window_start += WINDOW - WINDOW / 4;
            if pass.range.end == length || self.window_start >= self.pushes.len() {
                (self.sweep, self.window_start) = (self.sweep + 1, 0);
                if has_gained {
                    break;
                }
            }
        }
        has_gained
    }

    fn next_pass(&self) -> Pass {
        let range = self.window_start..self.pushes.len().min(self.window_start + WINDOW);
        let width = Some(3 << (2 * self.sweep).min(20));
        let weights = Weights { second: 8, seed: self.sweep.into(), ..Weights::default() };
        Pass {
            range,
            search: SearchDirection::BOTH[self.sweep as usize % 2],
            breadth: Breadth { width, strays: 3, streaks: 1, reach: u16::MAX },
            weights,
            fixes_idle_boxes: false,
            parking_percent: 100,
        }
    }
}
