//! Sequences of macro moves, and their expansion into single pushes.

use grid_core::{Direction, Limit};

use super::{Bits, Cell, Course, Floor, State};
use crate::analysis::Push;
use crate::search::quick::effort::Effort;

/// One macro move. It names only its ends; the steps between are found when they are needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Leg {
    pub from: Cell,
    pub to: Cell,
    /// A cell of the player's region afterwards.
    pub player: Cell,
}

impl Leg {
    /// The move of the other [`Way`](crate::analysis::Way) that takes it back, to a player on `player`.
    pub fn undone(self, player: Cell) -> Self {
        Self { from: self.to, to: self.from, player }
    }
}

/// Pushes or pulls as macro moves, in order, for a player who starts on `player`.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub player: Cell,
    pub legs: Vec<Leg>,
}

impl Route {
    /// The same moves from the far end, with pushes for pulls and pulls for pushes.
    pub fn reversed(mut self) -> Self {
        for leg in &mut self.legs {
            (*leg, self.player) = (leg.undone(self.player), leg.player);
        }
        self.legs.reverse();
        self
    }

    pub fn followed_by(mut self, rest: Self) -> Self {
        self.legs.extend(rest.legs);
        self
    }

    /// Plays the legs as pushes from the start of `forward`. `None` unless they solve the level.
    pub fn pushes<const N: usize>(
        &self,
        forward: &Course<N>,
        effort: &Effort,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let mut state = forward.roots[0];
        let mut pushes = Vec::new();
        for &leg in &self.legs {
            let others = state.boxes.without(leg.from);
            if others == state.boxes {
                return Ok(None);
            }
            let Some(steps) = steps(&forward.floor, others, state.player, leg, effort)? else {
                return Ok(None);
            };
            pushes.extend(steps);
            state = State { boxes: others.with(leg.to), player: leg.player };
        }
        Ok((state.boxes == forward.targets).then_some(pushes))
    }
}

/// The fewest pushes that make `leg`, by a breadth-first search.
fn steps<const N: usize>(
    floor: &Floor<N>,
    others: Bits<N>,
    player: Cell,
    leg: Leg,
    effort: &Effort,
) -> Result<Option<Vec<Push>>, Limit> {
    let free = floor.all - others;
    let mut entered = [Bits::<N>::EMPTY; 4];
    // The box, the player, and the entry that this one was pushed from, with the direction.
    let mut queue = vec![(leg.from, player, None)];
    let mut next = 0;
    while let Some(&(at, player, _)) = queue.get(next) {
        effort.spend(1)?;
        let reach = floor.reach(player, others.with(at));
        if at == leg.to && reach.contains(leg.player) {
            let mut pushes = Vec::new();
            while let (_, from, Some((before, direction))) = queue[next] {
                pushes.push(Push { from: floor.square(from), direction });
                next = before;
            }
            pushes.reverse();
            return Ok(Some(pushes));
        }
        for direction in Direction::ALL {
            let (to, entered) = (floor.step(at, direction), &mut entered[direction as usize]);
            let behind = floor.step(at, direction.opposite());
            if reach.contains(behind) && free.contains(to) && !entered.contains(to) {
                *entered = entered.with(to);
                queue.push((to, at, Some((next, direction))));
            }
        }
        next += 1;
    }
    Ok(None)
}
