//! The files that a run saves its results in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use grid_core::cli::{Autosave, Destination, Document, Output, Pace, is_same_file};

use super::job::{Observer, Searcher};
use crate::format::Format;
use crate::level::Level;
use crate::report::Report;
use crate::session::Settings;
use crate::store::{
    InputFile, Inputs, LevelFile, LurdLines, Reading, Recalled, ResultFile, ResultLines,
    why_no_solutions,
};

const COMMAND: &str = "sokoban-solver solve";
/// About the memory for each result that is held, with a short solution.
const BYTES_A_RESULT: usize = 800;

/// Where a run's results go.
#[derive(Debug, Default)]
pub enum Target {
    /// Only to its observer.
    #[default]
    Observer,
    /// To one file, or to a stream when the run ends.
    Output {
        /// The file or the stream.
        output: Output,
        /// `None` leaves it to the file's name.
        format: Option<OutputFormat>,
        /// Whether to replace the file whatever it holds.
        is_forced: bool,
    },
    /// Each to its level's file. See [`read_for_saving_in_place`].
    InPlace,
}

/// A way to write results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum OutputFormat {
    /// A line a result
    Text,
    /// An object a result
    Json,
    /// The levels, with their solutions
    Sok,
    /// The moves alone
    Lurd,
}

/// Like [`Inputs::read`], but a file whose format cannot hold solutions is merged into a SOK file
/// beside it, which takes its place.
///
/// # Errors
/// Also if one of them is standard input, or that SOK file cannot be written.
pub fn read_for_saving_in_place(paths: &[PathBuf], reading: Reading) -> Result<Inputs> {
    ensure!(
        !paths.is_empty() && !paths.contains(&"-".into()),
        "standard input cannot be changed in place"
    );
    let mut inputs = Inputs::read(paths, reading)?;
    let (mut seen, files) = (BTreeSet::new(), std::mem::take(&mut inputs.files));
    let (own, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|it| it.puzzles().own_format().is_some());
    let copies = others.into_iter().map(copy_beside).collect::<Result<Vec<_>>>()?;
    for file in copies.into_iter().chain(own) {
        if seen.insert(file.path.canonicalize()?) {
            inputs.files.push(file);
        }
    }
    inputs.files.sort_by_key(|file| {
        (paths.iter().position(|it| file.path.starts_with(it)), file.path.clone())
    });
    Ok(inputs)
}

/// `NAME.sok`, unless that is some other collection.
fn copy_beside(file: InputFile) -> Result<InputFile> {
    let names = [file.path.with_extension("sok"), file.path.with_added_extension("sok")];
    let (errors, skipped, reading) = Default::default();
    let original = Inputs { files: vec![file], errors, skipped, reading };
    for path in &names {
        let mut autosave =
            Autosave::new(Destination::new(COMMAND, Output::open(Some(path))?, false));
        let mut copy = LevelFile::new(&original, None, Format::Sok);
        if autosave.destination.filled_file().is_none()
            || copy.merge(path).is_ok() && copy.shares_a_level()
        {
            autosave.note_change();
            autosave.finish(&mut copy)?;
            return Ok(InputFile::read(path, &original.reading)?);
        }
    }
    bail!("{} holds something else, so there is no place for solutions", names[1].display())
}

pub(super) struct Outputs<'a> {
    inputs: &'a Inputs,
    /// Each with the end of the slots that it is for.
    files: Vec<(usize, Autosave, Box<dyn ResultFile + 'a>)>,
    /// Whether they are the inputs.
    pub are_inputs: bool,
    /// Whether what they held is to be gone on from.
    pub resumes: bool,
    pace: Pace,
    warned: BTreeSet<String>,
}

impl<'a> Outputs<'a> {
    /// Refuses an output that would lose anything.
    pub fn open(
        inputs: &'a Inputs,
        target: Target,
        resume: bool,
        settings: &Settings,
        other_inputs: &[PathBuf],
    ) -> Result<Self> {
        let (files, pace, warned) = Default::default();
        let mut outputs = Self { inputs, files, are_inputs: false, resumes: resume, pace, warned };
        match target {
            Target::Observer => {}
            Target::InPlace => {
                outputs.resumes = true;
                for (index, file) in inputs.files.iter().enumerate() {
                    let format =
                        file.puzzles().own_format().context("this file cannot hold solutions")?;
                    outputs.add_input(index, format, false)?;
                }
            }
            Target::Output { output, format, is_forced } => {
                let path = output.file().map(|file| file.path().to_owned());
                let is_output =
                    |input: &Path| path.as_ref().is_some_and(|it| is_same_file(Some(input), it));
                let input = inputs.files.iter().position(|file| is_output(&file.path));
                let cause = input.and_then(|index| why_not_over(inputs, index, format));
                if let (Some(index), None) = (input, cause) {
                    outputs.add_input(index, Format::Sok, is_forced)?;
                    return Ok(outputs);
                }
                if let Some(cause) = cause.filter(|_| !is_forced) {
                    bail!("--output is an input file, and {cause}");
                }
                let is_lost = other_inputs.iter().any(|it| is_output(it)) && !resume && !is_forced;
                ensure!(!is_lost, "--output is the solution file, which would be lost");
                let named = || {
                    if input.is_some() {
                        OutputFormat::Sok
                    } else {
                        OutputFormat::of(path.as_deref())
                    }
                };
                let format = format.unwrap_or_else(named);
                format.check(settings, resume)?;
                outputs.add_output(Destination::new(COMMAND, output, is_forced), format)?;
            }
        }
        Ok(outputs)
    }

    fn add_input(&mut self, index: usize, format: Format, is_forced: bool) -> Result<()> {
        let file = &self.inputs.files[index];
        let destination = Destination::new(COMMAND, Output::open(Some(&file.path))?, is_forced);
        let (autosave, document) = (
            Autosave::since(destination, file.revision),
            LevelFile::new(self.inputs, Some(index), format),
        );
        self.files.push((self.inputs.slots_of(index).end, autosave, Box::new(document)));
        self.are_inputs = true;
        Ok(())
    }

    fn add_output(&mut self, destination: Destination, format: OutputFormat) -> Result<()> {
        ensure!(!self.resumes || destination.file().is_some(), "--resume needs a file as --output");
        let mut autosave = Autosave::new(destination);
        let (destination, inputs, resumes) = (&autosave.destination, self.inputs, self.resumes);
        destination.check_inputs(resumes || inputs.errors.is_empty())?;
        let stored = destination.filled_file().map(|file| file.path());
        let stored = stored.filter(|_| resumes || !destination.is_forced());
        let refusal = |path: &Path| match Destination::lost_line(path, &[]) {
            Ok(line) => Destination::refusal(path, &line.unwrap_or_default()),
            Err(error) => error,
        };
        let mut document: Box<dyn ResultFile> = match (format, stored.filter(|_| !resumes)) {
            (OutputFormat::Lurd, _) => Box::new(LurdLines(inputs, Default::default())),
            (OutputFormat::Sok, replaced) => {
                let mut levels = LevelFile::new(inputs, None, Format::Sok);
                // It is merged, which loses nothing, if it is a file of these levels.
                if let Some(path) = replaced.filter(|path| !holds_only_results(inputs, path)) {
                    levels.merge(path).map_err(|_| refusal(path))?;
                    levels
                        .other_level()
                        .map_or(Ok(()), |it| Err(Destination::refusal(path, &it)))?;
                }
                Box::new(levels)
            }
            (_, Some(path))
                if !destination.is_replaceable() && !holds_only_results(inputs, path) =>
            {
                return Err(refusal(path));
            }
            _ => Box::new(ResultLines::new(inputs, format == OutputFormat::Json)),
        };
        if let Some(path) = stored.filter(|_| resumes) {
            document
                .merge(path)
                .with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        // Levels may have moved, joined files may be out of order, and an empty shard leaves a file.
        if resumes || inputs.count() == 0 || format == OutputFormat::Sok {
            autosave.note_change();
        }
        self.files.push((usize::MAX, autosave, document));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The memory to hold so many results.
    pub fn bytes_for(results: usize) -> usize {
        results * BYTES_A_RESULT
    }

    /// Gives each selected level, with what is to be gone on from.
    pub fn recall(&self, each: &mut dyn FnMut(Recalled<'_>)) {
        match self.resumes && !self.is_empty() {
            true => self.files.iter().for_each(|(.., document)| document.recall(each)),
            false => self.inputs.entries().map(Recalled::nothing).for_each(each),
        }
    }

    pub fn add(&mut self, slot: usize, level: Option<&Level>, report: &Report) {
        let index = self.files.partition_point(|&(end, ..)| end <= slot);
        if let Some((_, autosave, document)) = self.files.get_mut(index) {
            document.add(slot, level, report);
            autosave.note_change();
        }
    }

    /// Saves what has been added, with the gains of the running searches, unless it just has.
    pub fn save(&mut self, searcher: &Searcher) -> Result<()> {
        for (slot, gain) in searcher.take_gains() {
            self.add(slot, Some(&gain.level), &gain.report);
        }
        self.pace.when_due(|| {
            self.files.iter_mut().try_for_each(|(_, autosave, document)| {
                autosave
                    .save(&mut **document)
                    .map(|it| it.iter().for_each(|it| searcher.observer.warn(it)))
            })
        })?;
        self.warn_of_withdrawn(searcher.observer);
        Ok(())
    }

    /// Saves for the last time. One file's failure does not cost the others.
    pub fn finish(&mut self, observer: &dyn Observer) -> Result<()> {
        let saved =
            self.files.iter_mut().map(|(_, autosave, document)| autosave.finish(&mut **document));
        let saved: Vec<_> = saved.collect();
        self.warn_of_withdrawn(observer);
        saved.into_iter().collect()
    }

    fn warn_of_withdrawn(&mut self, observer: &dyn Observer) {
        for (name, claim) in self.files.iter_mut().flat_map(|(.., it)| it.take_withdrawn()) {
            let warning = format!(
                "{name}: a solution refutes the stored claim \"{claim}\", which is removed"
            );
            if self.warned.insert(warning.clone()) {
                observer.warn(&warning);
            }
        }
    }
}

impl OutputFormat {
    /// The format that a file's name asks for.
    pub fn of(path: Option<&Path>) -> Self {
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("sok") => Self::Sok,
            Some("json" | "jsonl") => Self::Json,
            _ => Self::Text,
        }
    }

    /// # Errors
    /// If it cannot hold what a run is to find.
    pub fn check(self, settings: &Settings, resume: bool) -> Result<()> {
        let is_lurd = self == Self::Lurd;
        ensure!(
            !is_lurd || settings.also.is_none(),
            "a line of --format lurd has no room for the solution of --also"
        );
        ensure!(
            !is_lurd || !resume,
            "--resume cannot tell which level a line of --format lurd is for"
        );
        Ok(())
    }
}

/// Why an input cannot also be the one output, as the end of a sentence.
fn why_not_over(
    inputs: &Inputs,
    index: usize,
    format: Option<OutputFormat>,
) -> Option<&'static str> {
    if inputs.are_several() {
        Some("the other files' levels would be added to it")
    } else if format.is_some_and(|format| format != OutputFormat::Sok) {
        Some("only --format sok keeps its levels")
    } else {
        why_no_solutions(&inputs.files[index].puzzles())
    }
}

fn holds_only_results(inputs: &Inputs, path: &Path) -> bool {
    ResultLines::holds_only_results(path, inputs.reading.limits.as_ref()).unwrap_or(false)
}
