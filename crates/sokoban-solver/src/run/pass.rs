//! Searches each level once, in order, holding little more than the results.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use std::time::Duration;

use anyhow::{Result, ensure};
use grid_core::jobs::{COLLECTING_INTERVAL, InOrder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::certificates::Certificates;
use super::job::{Finished, Refusal, Searcher};
use super::outputs::Outputs;
use crate::format::SavedGame;
use crate::level::Level;
use crate::report::{Report, Status, Summary};
use crate::session::{Batch, Settings};
use crate::store::{Entry, Inputs, Recalled};

/// Results that wait for a slow level or a slow reader take at most this part of the memory.
const WAITING_SHARE: usize = 8;

/// What the output held before the run, by slot.
#[derive(Default)]
struct Earlier {
    /// The levels that need no search.
    settled: FxHashSet<usize>,
    /// The solutions of the others.
    games: FxHashMap<usize, Vec<SavedGame>>,
}

struct Pass<'a> {
    searcher: &'a Searcher<'a>,
    settings: &'a Settings,
    certificates: Option<&'a Certificates>,
    uses_stored: bool,
    is_saved: bool,
}

pub(super) fn run(
    searcher: &Searcher,
    settings: &Settings,
    certificates: Option<&Certificates>,
    inputs: &Inputs,
    outputs: &mut Outputs,
    summary: &mut Summary,
) -> Result<()> {
    let (start, limits) = (searcher.start, searcher.limits);
    let has_moves =
        || inputs.count() == 0 || inputs.entries().any(|entry| start.has_moves_for(&entry));
    ensure!(
        !start.improves || outputs.resumes || has_moves(),
        "there is no solution to improve: `solve` finds one"
    );
    let pass = Pass {
        searcher,
        settings,
        certificates,
        uses_stored: outputs.are_inputs,
        is_saved: !outputs.is_empty(),
    };
    let earlier = if outputs.resumes { pass.recall(outputs, summary) } else { Earlier::default() };
    let left = inputs.count() - earlier.settled.len();

    let most_waiting = (limits.memory() / WAITING_SHARE / Outputs::bytes_for(1)).max(1);
    let reserved = Outputs::bytes_for(if pass.is_saved { left } else { left.min(most_waiting) });
    limits.check_room(reserved, format_args!("holding the results of {left} levels"))?;
    let batch = searcher.batch(left, reserved);
    searcher.observer.begin(inputs.count(), left);

    let (mut order, released) = (InOrder::default(), AtomicUsize::new(0));
    let has_room = |index: usize| {
        while index >= released.load(Relaxed) + most_waiting && !batch.is_stopped() {
            std::thread::sleep(COLLECTING_INTERVAL);
        }
        !batch.is_stopped()
    };
    let jobs = inputs.entries().filter(|entry| !earlier.settled.contains(&entry.slot));
    let jobs = jobs.enumerate().take_while(|&(index, _)| pass.is_saved || has_room(index));
    let work = |(index, entry): (usize, Entry)| {
        (index, entry.slot, pass.search(&entry, earlier.games.get(&entry.slot), &batch))
    };
    // Only `--resume` has a use for a note that nothing was gained.
    let skips_idle = start.improves && outputs.are_inputs && !outputs.resumes;
    batch.run(jobs, work, |arrived| {
        searcher.observer.advance(arrived.len());
        let mut due = Vec::new();
        for (index, slot, (finished, level, is_wrong_solution)) in arrived {
            summary.add(&finished.report);
            summary.wrong_solutions += usize::from(is_wrong_solution);
            if !(skips_idle && finished.report.and_also().all(|it| it.gain() == Some([0; 6]))) {
                outputs.add(slot, level.as_ref(), &finished.report);
            }
            // A saved result need not wait, unless there is more to say of it.
            let is_plain =
                finished.report.status == Status::Solved && finished.report.stats.is_none();
            let shown = (!pass.is_saved || !is_plain).then(|| Box::new(finished));
            due.extend(order.add(index, shown).flatten().map(|finished| *finished));
        }
        released.store(order.released(), Relaxed);
        searcher.observer.results(due)?;
        outputs.save(searcher)
    })
}

impl Pass<'_> {
    fn recall(&self, outputs: &mut Outputs, summary: &mut Summary) -> Earlier {
        let (mut earlier, mut borrowed) = (Earlier::default(), Vec::new());
        let memory = self.searcher.batch(summary.levels, 0).memory_each();
        outputs.recall(&mut |Recalled { entry, level, results, games }| {
            let settling =
                level.ok().filter(|_| results.iter().next().is_some()).and_then(|level| {
                    let mut known = self.searcher.known(level, self.settings.clone(), memory);
                    self.searcher.start.apply(&entry, &mut known, self.uses_stored).ok()?;
                    known.add(&games);
                    let is_certified = |it: &Report| {
                        self.certificates.is_none_or(|folder| folder.has(&entry.name(it.clone())))
                    };
                    results.settling(&known).filter(is_certified).map(|report| (report, known))
                });
            match settling {
                Some((report, known)) => {
                    if results.is_borrowed() {
                        borrowed.push((entry.slot, known.level().clone(), report.clone()));
                    }
                    summary.add_kept(report);
                    earlier.settled.insert(entry.slot);
                }
                None if games.is_empty() => {}
                None => drop(earlier.games.insert(entry.slot, games)),
            }
        });
        borrowed.iter().for_each(|(slot, level, report)| outputs.add(*slot, Some(level), report));
        earlier
    }

    /// Also gives the level if it is to be saved, and says whether a solution was wrong.
    fn search(
        &self,
        entry: &Entry,
        earlier: Option<&Vec<SavedGame>>,
        batch: &Batch,
    ) -> (Finished, Option<Level>, bool) {
        let named = Report { objective: self.settings.optimize, ..entry.named() };
        let level = match entry.level() {
            Ok(level) => level,
            Err(fault) => return (Finished::refused(named, fault), None, false),
        };
        let saved = self.is_saved.then(|| level.clone());
        let mut settings = self.settings.clone();
        if self.certificates.is_some() {
            settings.time_limit = Certificates::time_for_search(settings.time_limit);
        }
        let mut known = self.searcher.known(level, settings, batch.memory_each());
        let applied = self.searcher.start.apply(entry, &mut known, self.uses_stored);
        let has_earlier = known.add(earlier.into_iter().flatten());
        match applied {
            Err(Refusal { fault, is_wrong_solution }) if !(is_wrong_solution && has_earlier) => {
                (Finished::refused(named, fault), saved, is_wrong_solution)
            }
            _ => {
                let to_certify = self.certificates.map(|folder| (folder, known.level().clone()));
                let mut report =
                    self.searcher.search(batch, entry.slot, known, named, self.is_saved);
                to_certify
                    .inspect(|(folder, level)| self.certify(folder, level, &mut report, batch));
                (Finished::new(report), saved, false)
            }
        }
    }

    fn certify(&self, folder: &Certificates, level: &Level, report: &mut Report, batch: &Batch) {
        let (began, nodes) =
            ((self.searcher.clock)(), self.settings.node_limit.unwrap_or(u64::MAX));
        let left = self.settings.time_limit.saturating_sub(Duration::from_secs_f64(report.seconds));
        let added = batch
            .with_budget(Some(left), |budget| folder.add(level, report, budget.with_nodes(nodes)));
        report.seconds += ((self.searcher.clock)() - began).as_micros() as f64 / 1e6;
        let lack = match added {
            Err(error) => format!("no certificate: {error:#}"),
            Ok(()) if report.certified.is_none() => {
                "no certificate, since a limit came first".into()
            }
            Ok(())
                if (report.is_proven() || report.status == Status::Unsolvable)
                    && !folder.has(report) =>
            {
                "only a bound is certified, since a limit came first".into()
            }
            Ok(()) => return,
        };
        self.searcher.observer.warn(&format!("{}: {lack}", report.name(false)));
    }
}
