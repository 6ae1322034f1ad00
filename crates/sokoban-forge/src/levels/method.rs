//! How a level is solved, apart from how it looks: which box goes which way, in order.

use grid_core::Direction;

use super::Forged;

/// Two methods are alike if this percent of their box lines, on average, are in both in one order.
const ALIKE_PERCENT: usize = 66;
/// Comparing takes the square of the lines, so only the first are kept.
const MOST_LINES: usize = 100;

/// A solution's box lines. Boxes and axes are numbered as they first come, and an axis' first way is
/// forward, so turning or mirroring the level changes nothing.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Method(Vec<BoxLine>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct BoxLine {
    which_box: u8,
    axis: u8,
    is_forward: bool,
}

impl Method {
    pub fn of(Forged { level, solution, .. }: &Forged) -> Self {
        let ahead = |cell, way| level.size().step(cell, way).expect("a level is enclosed");
        let (mut boxes, mut axes, mut lines) = (Vec::new(), Vec::<Direction>::new(), Vec::new());
        let mut player = level.player();
        for step in solution.steps() {
            let way = step.direction;
            player = ahead(player, way);
            if step.pushes {
                let which_box = number(&mut boxes, player, |&cell| cell == player);
                boxes[which_box] = ahead(player, way);
                let axis = number(&mut axes, way, |&first| first == way || first == way.opposite());
                let is_forward = axes[axis] == way;
                lines.push(BoxLine { which_box: which_box as u8, axis: axis as u8, is_forward });
            }
        }
        lines.dedup();
        lines.truncate(MOST_LINES);
        Self(lines)
    }

    /// By their longest common subsequence.
    pub fn is_like(&self, other: &Self) -> bool {
        let mut common = vec![0; other.0.len() + 1];
        for line in &self.0 {
            let mut diagonal = 0;
            for (at, other_line) in other.0.iter().enumerate() {
                let longest = (diagonal + usize::from(line == other_line)).max(common[at]);
                diagonal = common[at + 1];
                common[at + 1] = diagonal.max(longest);
            }
        }
        200 * common[other.0.len()] >= ALIKE_PERCENT * (self.0.len() + other.0.len())
    }
}

/// The place of the first item that `is_it`, which is `new` if there was none.
fn number<T>(known: &mut Vec<T>, new: T, is_it: impl Fn(&T) -> bool) -> usize {
    known.iter().position(is_it).unwrap_or_else(|| {
        known.push(new);
        known.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use sokoban_solver::{Budget, Level, Objective, Verdict, solve};

    use super::*;
    use crate::levels::forged::Par;

    fn method(level: Level) -> Method {
        let outcome = solve(&level, Objective::PushesMoves, Budget::new(), |_| {});
        let Verdict::Solved { solution, .. } = outcome.verdict else { panic!("{level}") };
        Method::of(&Forged::new(level, solution, Par::Proven))
    }

    #[test]
    fn a_turned_or_stretched_level_has_the_same_method_and_another_does_not() {
        let level = |text: &str| text.parse::<Level>().unwrap();
        let corner = level("6#|3#--#|#@$--#|3#--#|4#.#|6#");
        let stretched = level("8#|5#--#|#@$4-#|5#--#|6#.#|8#");
        let two_boxes = level("9#|#.$-@-$.#|9#");
        assert_eq!(method(corner.clone()), method(stretched.oriented(5)));
        assert!(method(corner.clone()).is_like(&method(stretched)));
        assert!(!method(corner).is_like(&method(two_boxes)));
    }
}
