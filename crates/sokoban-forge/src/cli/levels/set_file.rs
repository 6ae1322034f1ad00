//! Writes a set as its levels come, and loses nothing that the file held.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use grid_core::cli::{self, Decoding, Destination, Journal, Output, Pace};
use sokoban_forge::levels::{Forged, SetFormat, StoredSet};
use sokoban_forge::report::counted;
use sokoban_forge::session::LevelsRequest;
use sokoban_solver::{Collection, Reader, store};

pub struct SetFile {
    journal: Journal,
    path: PathBuf,
    format: SetFormat,
    /// Whether the file held only what this command wrote.
    is_unedited: bool,
    old: Old,
    /// The levels that this run has numbered, or that the file holds.
    count: u64,
    /// The text of the levels that are not in the file yet.
    unsaved: Vec<u8>,
    pace: Pace,
    fault: Option<anyhow::Error>,
}

/// What the file held.
enum Old {
    /// Nothing that still matters.
    Gone,
    /// Another run's levels. They stay until this run is complete or has as many, so that one which
    /// is cut short costs nothing. An edited file also has to be the start of the new text.
    Replaced {
        text: String,
        levels: u64,
    },
    Resumed(Box<Resumed>),
}

struct Resumed {
    stored: StoredSet,
    /// The levels of an ordered set so far, among which the stored ones may move.
    ordered: Vec<Forged>,
    /// Whether the set is known to be the stored one.
    is_same: bool,
    has_grown: bool,
}

impl Resumed {
    /// Writes an ordered set anew.
    fn save(&self, journal: &mut Journal, is_unedited: bool) -> Result<()> {
        if !self.has_grown || !self.is_same {
            return Ok(());
        }
        let text = self.stored.merged(&self.ordered);
        journal
            .start(&text, is_unedited)
            .or_else(|error| Output::open(None)?.write(text).and(Err(error)))
    }
}

impl SetFile {
    pub fn open(destination: Destination, format: Option<SetFormat>, resume: bool) -> Result<Self> {
        let journal = Journal::new(destination)?;
        let destination = &journal.destination;
        let file = destination.filled_file().filter(|_| !destination.is_forced());
        let path = file.map(|file| file.path().to_owned()).unwrap_or_default();
        let no_levels = || Destination::refusal(&path, "what it holds, which is not a set");
        let text = file.map(|_| Decoding::default().read(Some(&path)).map_err(|_| no_levels()));
        let text = text.transpose()?.map(|input| input.text).filter(|it| !it.trim().is_empty());
        let (old, count, format) = match text {
            None => (Old::Gone, 0, format),
            Some(text) if resume => {
                let cannot = || format!("cannot resume {}", path.display());
                let stored = StoredSet::read(text).with_context(cannot)?;
                let own = stored.format();
                ensure!(format.is_none_or(|it| it == own), "{}: it has another --format", cannot());
                let count = stored.collection().puzzles.len() as u64;
                let (ordered, is_same) = (vec![], stored.made_by().is_some());
                let resumed = Resumed { stored, ordered, is_same, has_grown: false };
                (Old::Resumed(resumed.into()), count, Some(own))
            }
            Some(text) => {
                let levels = Reader::new(&text).map_err(|_| no_levels())?.count() as u64;
                (Old::Replaced { text, levels }, 0, format)
            }
        };
        let (format, is_unedited) =
            (format.unwrap_or(SetFormat::Sok), destination.is_replaceable());
        Ok(Self {
            journal,
            path,
            format,
            is_unedited,
            old,
            count,
            unsaved: vec![],
            pace: Pace::default(),
            fault: None,
        })
    }

    pub fn format(&self) -> SetFormat {
        self.format
    }

    /// The set that is resumed.
    pub fn stored(&self) -> Option<&StoredSet> {
        if let Old::Resumed(resumed) = &self.old { Some(&resumed.stored) } else { None }
    }

    /// Breaks if the file cannot take it.
    pub fn add(&mut self, forged: Forged, request: &LevelsRequest) -> ControlFlow<()> {
        if self.fault.is_none() {
            self.fault = self.try_to_add(forged, request.curve || request.sort).err();
        } else {
            self.unsaved.extend(self.format.text(self.count, &forged));
            self.count += 1;
        }
        // A sorted set is made by now, so what the file cannot take of it is printed.
        let goes_on = self.fault.is_none() || request.sort && !self.unsaved.is_empty();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn try_to_add(&mut self, forged: Forged, is_ordered: bool) -> Result<()> {
        if let Old::Resumed(resumed) = &mut self.old {
            let is_held = resumed.stored.holds(&forged);
            // An ordered set that was cut short may lack its first level.
            resumed.is_same |= is_held;
            ensure!(resumed.is_same || is_ordered, other_set(&self.path));
            if is_ordered {
                resumed.ordered.push(forged);
                resumed.has_grown |= !is_held;
                let (journal, is_unedited) = (&mut self.journal, self.is_unedited);
                return self.pace.when_due(|| resumed.save(journal, is_unedited));
            } else if is_held {
                return Ok(());
            } else if !std::mem::replace(&mut resumed.has_grown, true) {
                self.journal.start(resumed.stored.before(&forged).as_bytes(), self.is_unedited)?;
            }
        }
        let checked = self.unsaved.len();
        self.unsaved.extend(self.format.text(self.count, &forged));
        self.count += 1;
        if let Old::Replaced { text, levels } = &self.old {
            let (old, new) = (text.trim_end().as_bytes(), &self.unsaved);
            let agrees = old.iter().zip(new).skip(checked).all(|(old, new)| old == new);
            if !self.is_unedited && !agrees {
                return Err(self.refusal(self.count));
            } else if self.count < *levels || !self.is_unedited && new.len() < old.len() {
                return Ok(());
            }
            self.old = Old::Gone;
        }
        self.journal.add(&self.unsaved).map(|()| self.unsaved.clear())
    }

    /// Names what an edited file holds in its first `levels` that the new text does not.
    fn refusal(&mut self, levels: u64) -> anyhow::Error {
        let new = std::mem::take(&mut self.unsaved);
        let by_content = || {
            let Old::Replaced { text, .. } = &self.old else { return None };
            let mut old: Collection = text.parse().ok()?;
            old.puzzles.truncate(usize::try_from(levels).unwrap_or(usize::MAX));
            store::lost(&old, &Collection::from_bytes(new.clone()).ok()?)
        };
        let lost = by_content().or_else(|| Destination::lost_line(&self.path, &new).ok()?);
        Destination::refusal(&self.path, lost.as_deref().unwrap_or("the edits that it has had"))
    }

    /// What the file cannot take goes to standard output.
    pub fn finish(mut self, is_complete: bool) -> Result<()> {
        let saved = self.fault.take().map_or_else(|| self.save_rest(is_complete), Err);
        if self.unsaved.is_empty() || self.journal.destination.file().is_none() {
            return saved;
        }
        Output::open(None)?.write(&self.unsaved)?;
        saved
    }

    fn save_rest(&mut self, is_complete: bool) -> Result<()> {
        match &self.old {
            Old::Gone => Ok(()),
            Old::Resumed(resumed) if is_complete && !resumed.is_same => {
                Err(anyhow!(other_set(&self.path)))
            }
            Old::Resumed(resumed) if resumed.ordered.is_empty() => Ok(()),
            Old::Resumed(resumed) => resumed.save(&mut self.journal, self.is_unedited),
            Old::Replaced { .. } if is_complete && !self.is_unedited => Err(self.refusal(u64::MAX)),
            Old::Replaced { .. } if is_complete => {
                self.journal.add(&self.unsaved).map(|()| self.unsaved.clear())
            }
            Old::Replaced { text, levels } => {
                if text.as_bytes().starts_with(&self.unsaved) {
                    self.unsaved.clear();
                }
                let (name, levels) = (self.path.display(), counted(*levels, "level", "levels"));
                cli::warn(format_args!("{name} keeps its {levels}; --resume goes on with them"));
                Ok(())
            }
        }
    }
}

fn other_set(path: &Path) -> String {
    format!("cannot resume {}: these settings make another set", path.display())
}
