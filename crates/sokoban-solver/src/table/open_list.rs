//! What a best-first search has generated and not yet expanded.

use crate::cost::Cost;

/// An emptied stack keeps room for so many entries, for the next new cost.
const KEPT_ENTRIES: usize = 64;
const RECENT: usize = 128;

/// A bucket queue. Among equal costs the newest entry comes first, which makes a search
/// depth-first where its bound is exact.
pub(crate) struct OpenList<E> {
    buckets: Buckets,
    stacks: Vec<Vec<E>>,
    len: usize,
    most: usize,
}

/// Which stack holds each cost. It is apart so that it is compiled only once.
struct Buckets {
    /// The dearest first, since nearly all come and go at the cheap end.
    by_cost: Vec<(Cost, usize)>,
    /// Some entries of `by_cost`, each in the place that its cost hashes to.
    recent: [Option<(Cost, usize)>; RECENT],
    emptied: Vec<usize>,
}

impl Buckets {
    #[inline]
    fn stack_for(&mut self, cost: Cost) -> usize {
        match *self.recent(cost) {
            Some((recent, stack)) if recent == cost => stack,
            _ => self.look_up(cost),
        }
    }

    #[inline]
    fn recent(&mut self, cost: Cost) -> &mut Option<(Cost, usize)> {
        &mut self.recent[cost.first.wrapping_add(cost.second.wrapping_mul(5)) as usize % RECENT]
    }

    fn look_up(&mut self, cost: Cost) -> usize {
        // Most new costs are the least.
        let place = match self.by_cost.last() {
            Some(&(least, _)) if least <= cost => {
                self.by_cost.partition_point(|&(other, _)| other > cost)
            }
            _ => self.by_cost.len(),
        };
        if self.by_cost.get(place).is_none_or(|&(other, _)| other != cost) {
            let stack = self.emptied.pop().unwrap_or(self.by_cost.len());
            self.by_cost.insert(place, (cost, stack));
        }
        let stack = self.by_cost[place].1;
        *self.recent(cost) = Some((cost, stack));
        stack
    }

    fn remove_least(&mut self) {
        if let Some((cost, stack)) = self.by_cost.pop() {
            self.emptied.push(stack);
            *self.recent(cost) = None;
        }
    }
}

impl<E> Default for OpenList<E> {
    fn default() -> Self {
        let buckets = Buckets { by_cost: Vec::new(), recent: [None; RECENT], emptied: Vec::new() };
        Self { buckets, stacks: Vec::new(), len: 0, most: 0 }
    }
}

impl<E> OpenList<E> {
    #[inline(always)]
    pub fn push(&mut self, cost: Cost, entry: E) {
        let stack = self.buckets.stack_for(cost);
        if stack == self.stacks.len() {
            self.stacks.push(Vec::new());
        }
        self.stacks[stack].push(entry);
        self.len += 1;
        self.most = self.most.max(self.len);
    }

    /// The cheapest entry, if it is cheaper than `upper_bound`.
    #[inline(always)]
    pub fn pop(&mut self, upper_bound: Cost) -> Option<(Cost, E)> {
        let &(cost, stack) = self.buckets.by_cost.last().filter(|least| least.0 < upper_bound)?;
        let entry = self.stacks[stack].pop()?;
        if self.stacks[stack].is_empty() {
            self.stacks[stack].shrink_to(KEPT_ENTRIES);
            self.buckets.remove_least();
        }
        self.len -= 1;
        Some((cost, entry))
    }

    /// The entries of the least cost. The last comes first, unless another is pushed.
    #[inline]
    pub fn upcoming(&self) -> &[E] {
        self.buckets.by_cost.last().map_or(&[], |&(_, stack)| &self.stacks[stack])
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn least(&self) -> Cost {
        self.buckets.by_cost.last().map_or(Cost::INFINITE, |&(cost, _)| cost)
    }

    /// Drained stacks hold their pages for a while, hence the half as much again.
    pub fn bytes(&self) -> usize {
        self.most * size_of::<E>() * 3 / 2
    }
}
