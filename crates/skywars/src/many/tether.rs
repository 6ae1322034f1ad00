//! Upper bounds on what a set of terminals is worth, after Hougardy, Silvanus and Vygen.
//!
//! Cut a branch off a tree, and the rest still joins all the other terminals. If the branch's own
//! terminals can be tied to any of those for less than the branch cost, the tree was not cheapest.

use super::Set;

/// Blocks that join every terminal of some set to a terminal outside it.
#[derive(Clone, Copy)]
pub(super) struct Tether {
    pub cost: u32,
    /// The outside terminals that it ties them to.
    pub anchors: Set,
}

impl Tether {
    /// A tether for two sets together, unless each may be anchored only in the other.
    pub fn join((a, of_a): (Set, Self), (b, of_b): (Set, Self)) -> Option<Self> {
        (of_a.anchors & b == 0 || of_b.anchors & a == 0).then_some(Self {
            cost: of_a.cost + of_b.cost,
            anchors: (of_a.anchors | of_b.anchors) & !(a | b),
        })
    }
}

/// The cost of the cheapest way between each two terminals.
pub(super) struct Links(pub Vec<Vec<u32>>);

impl Links {
    /// The cheapest tether made of links, by Prim's rule from all the outside terminals at once.
    pub fn tether(&self, set: Set) -> Tether {
        let members = |set: Set| (0..self.0.len()).filter(move |index| set >> index & 1 != 0);
        let link = |from: usize, to: usize| (self.0[from][to], to);
        let mut loose: Vec<_> = members(set)
            .filter_map(|from| Some((members(!set).map(|to| link(from, to)).min()?, from)))
            .collect();
        let mut tether = Tether { cost: 0, anchors: 0 };
        while let Some(index) = (0..loose.len()).min_by_key(|&index| loose[index]) {
            let ((cost, to), tied) = loose.swap_remove(index);
            tether.cost += cost;
            tether.anchors |= 1 << to & !set;
            loose.iter_mut().for_each(|(best, from)| *best = link(*from, tied).min(*best));
        }
        tether
    }
}
