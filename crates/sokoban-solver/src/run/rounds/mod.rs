//! Searches the levels of a collection in rounds of growing limits, with new seeds.
//!
//! Levels without a solution and levels with one each have a share of the time. Within each, the level
//! goes next whose round promises most for its time. A failed round makes the next longer, so no easy
//! level waits behind a hard one.

mod group;
mod member;
mod queue;

use std::collections::hash_map::Entry;
use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::job::{Finished, Searcher};
use super::outputs::Outputs;
use crate::report::{Change, Report, Summary};
use crate::session::Settings;
use group::Group;
use member::{Member, Unsaved};
use queue::Queue;

/// About the memory for a level that is held, and for its result in the output.
const BYTES_A_LEVEL: usize = 4_000;
/// Less time than this is not worth a round.
const LEAST_ROUND: Duration = Duration::from_millis(20);

pub(super) fn run(
    searcher: &Searcher,
    settings: &Settings,
    total_time: Option<Duration>,
    outputs: &mut Outputs,
    summary: &mut Summary,
) -> Result<Vec<Change>> {
    let Searcher { clock, observer, limits, .. } = *searcher;
    let levels = summary.levels;
    limits.check_room(levels * BYTES_A_LEVEL, format_args!("holding {levels} levels"))?;
    let (mut groups, mut invalid) = gather(searcher, settings, total_time.is_some(), outputs);
    let mut unsaved = Unsaved::new();
    groups.iter_mut().for_each(|group| group.share_known(settings, &mut unsaved));
    unsaved.iter().for_each(|(slot, level, report)| outputs.add(*slot, Some(level), report));

    let left: usize = groups.iter().map(Group::open_members).sum();
    let batch = searcher
        .batch(groups.iter().filter(|it| it.open_members() > 0).count(), Outputs::bytes_for(left));
    observer.begin(levels, left);
    // Saving the files takes about as long as reading them did.
    let end = total_time.map(|total| total.saturating_sub(clock().min(total / 2)));
    let time_left = || end.map_or(Duration::MAX, |end| end.saturating_sub(clock()));
    let is_saved = !outputs.is_empty();

    let queue = Queue::new(groups);
    let jobs =
        std::iter::from_fn(|| queue.take(|| batch.is_stopped() || time_left() < LEAST_ROUND));
    let work = |mut group: Group| {
        let (open, was_solved, began) = (group.open_members(), group.is_solved(), clock());
        let unsaved =
            group.play_round(settings, total_time.map(|_| time_left()), |member, settings| {
                let mut known = searcher.known(member.level.clone(), settings, batch.memory_each());
                known.add(&member.games);
                searcher.search(&batch, member.slot, known, member.named.clone(), is_saved)
            });
        let closed = open - group.open_members();
        queue.charge(was_solved, clock() - began);
        queue.put_back(group);
        (unsaved, closed)
    };
    batch.run(
        jobs,
        |group| queue.guarded(|| work(group)),
        |arrived: Vec<(Unsaved, usize)>| {
            for (unsaved, closed) in arrived {
                observer.advance(closed);
                unsaved
                    .iter()
                    .for_each(|(slot, level, report)| outputs.add(*slot, Some(level), report));
            }
            outputs.save(searcher)
        },
    )?;

    let mut members: Vec<Member> = queue.into_groups().flat_map(Group::into_members).collect();
    members.sort_by_key(|member| member.slot);
    let mut changes = Vec::new();
    invalid.iter().for_each(|(_, finished)| summary.add(&finished.report));
    for member in members {
        let Some(report) = member.report(settings) else { continue };
        if member.is_kept() {
            summary.add_kept(report.clone())
        } else {
            summary.add(&report)
        }
        changes.extend(member.change(&report));
        invalid.extend((!is_saved).then(|| (member.slot, Finished::new(report))));
    }
    invalid.sort_by_key(|&(slot, _)| slot);
    observer.results(invalid.into_iter().map(|(_, finished)| finished).collect())?;
    Ok(changes)
}

/// The copies of each level, and by slot the results of those that cannot be searched.
fn gather(
    searcher: &Searcher,
    settings: &Settings,
    has_rounds: bool,
    outputs: &Outputs,
) -> (Vec<Group>, Vec<(usize, Finished)>) {
    let (mut groups, mut invalid, mut by_id) =
        (Vec::<Group>::new(), Vec::new(), FxHashMap::<_, usize>::default());
    let memory = searcher.batch(usize::MAX, 0).memory_each();
    outputs.recall(&mut |recalled| {
        let (slot, named) = (
            recalled.entry.slot,
            Report { objective: settings.optimize, ..recalled.entry.named() },
        );
        let level = match &recalled.level {
            Ok(level) => level.clone(),
            Err(fault) => return invalid.push((slot, Finished::refused(named, fault.clone()))),
        };
        let (id, known) = (level.id(), searcher.known(level, settings.clone(), memory));
        let member = Member::new(recalled, named, known, searcher.start.given.as_ref(), has_rounds);
        match by_id.entry(id) {
            Entry::Occupied(index) => groups[*index.get()].add(member),
            Entry::Vacant(index) => {
                index.insert(groups.len());
                groups.push(Group::new(member, settings));
            }
        }
    });
    (groups, invalid)
}
