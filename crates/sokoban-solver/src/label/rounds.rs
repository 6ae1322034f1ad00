//! The turns of the two methods.

use std::iter;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grid_core::{Budget, jobs};

use super::answer::{self, Measure};
use super::cache::Cache;
use super::room::{Member, Room};
use super::searches::Searches;

/// The work for each open distance in the first round.
const FIRST_ROUND_NODES: u64 = 256;
/// Each round allows this many times the work of the last.
const ROUND_GROWTH: u64 = 4;
/// A retrograde analysis settles about so many states in the time of one of the solver's nodes.
const STATES_PER_NODE: u64 = 32;
/// A new table that will be kept gets the work of so many distances, since more will be asked for.
const EXPECTED_DISTANCES: usize = 256;

/// A room, and its positions that are still open.
pub(super) struct Group<'a> {
    pub room: &'a mut Room,
    pub members: Vec<Member<'a>>,
}

/// Works until every member is proven, or the budget is spent.
pub(super) fn settle(mut groups: Vec<Group>, measure: Measure, cache: &mut Cache, budget: Budget) {
    let mut nodes = FIRST_ROUND_NODES.min(budget.nodes());
    loop {
        let round = budget.with_nodes(nodes);
        let mut needs_more_work = analyse(&mut groups, measure, cache, round);
        groups.retain_mut(Group::is_open);
        needs_more_work |= search(&mut groups, measure, round);
        if cache.keeps_any() {
            groups.iter_mut().for_each(|group| group.remember(cache, budget));
        }
        groups.retain_mut(Group::is_open);
        if !needs_more_work || nodes == budget.nodes() || budget.is_stopped() {
            return;
        }
        nodes = nodes.saturating_mul(ROUND_GROWTH).min(budget.nodes());
    }
}

/// Runs each room's retrograde analysis, and says whether more work would take any further.
pub(super) fn analyse(
    groups: &mut [Group],
    measure: Measure,
    cache: &mut Cache,
    budget: Budget,
) -> bool {
    let (keeps_any, cache) = (cache.keeps_any(), Mutex::new(cache));
    share_out(groups.iter_mut(), budget, |Group { room, members }, share| {
        let asked: usize = members.iter().map(|(_, label)| label.open().count()).sum();
        let expected = if keeps_any && !room.has_table() { EXPECTED_DISTANCES } else { 0 };
        let work = share.nodes().saturating_mul(STATES_PER_NODE * asked.max(expected) as u64);
        let before = room.bytes();
        let needs_more_work = room.analyse(members, measure, share.with_nodes(work));
        cache.lock().expect("nothing panics under this lock").keep(room, before);
        needs_more_work
    })
}

/// Gives each open distance to the solver, and says whether more work would take any further.
pub(super) fn search(groups: &mut [Group], measure: Measure, budget: Budget) -> bool {
    let members: Vec<_> = groups.iter_mut().flat_map(|group| &mut group.members).collect();
    let open = members.iter().take_while(|_| !budget.is_stopped());
    let open = open.flat_map(|(at, label)| label.open().map(|step| answer::after(at, step)));
    let searches = Searches::new(open, measure);
    share_out(members.into_iter(), budget, |(position, label), share| {
        searches.fill(position, label, share)
    })
}

impl Group<'_> {
    /// Lets go of the members that are settled, and says whether any is left.
    fn is_open(&mut self) -> bool {
        self.members.retain(|(_, label)| !label.is_proven());
        !self.members.is_empty()
    }

    fn remember(&mut self, cache: &mut Cache, budget: Budget) {
        let before = self.room.bytes();
        for (position, label) in self.members.iter().take_while(|_| !budget.is_stopped()) {
            self.room.remember(position, label);
        }
        cache.keep(self.room, before);
    }
}

/// Does each job with a share of the budget, until that says stop. Returns whether `work` was true
/// for any.
fn share_out<T>(
    all: impl ExactSizeIterator<Item = T> + Send,
    budget: Budget,
    work: impl Fn(T, Budget) -> bool + Sync,
) -> bool {
    let (workers, any) = (budget.threads().min(all.len()).max(1), AtomicBool::new(false));
    let shares = iter::repeat_n(budget.shared_by(workers), workers);
    let Ok(()) = jobs::for_each(shares, all.take_while(|_| !budget.is_stopped()), |share, job| {
        any.fetch_or(work(job, *share), Relaxed);
        Ok::<_, std::convert::Infallible>(())
    });
    any.into_inner()
}
