//! The programs that take part in a benchmark.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::{self, Finished};
use crate::workspace::{Programs, file_name};

/// The name of our own program in tables and rows.
pub const OURS: &str = "ours";

/// How long past its own time limit a program may take to print its best.
pub const GRACE: Duration = Duration::from_secs(1);

/// Which build of our programs is timed.
#[derive(clap::Args)]
pub struct Build {
    /// Build our programs with this cargo profile
    #[arg(long, default_value = "release")]
    profile: String,

    /// Build nothing, and take our programs from this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "profile")]
    programs: Option<PathBuf>,
}

impl Build {
    /// The executable of one of our programs.
    pub fn program(&self, name: &str) -> Result<PathBuf> {
        match &self.programs {
            Some(folder) => Ok(path::absolute(folder.join(name))?),
            None => {
                let programs = Programs::build(&["--profile", &self.profile, "--package", name])?;
                Ok(programs.path(name)?.to_owned())
            }
        }
    }
}

/// Our build, and the peers that it runs against.
#[derive(clap::Args)]
pub struct Field {
    #[command(flatten)]
    pub build: Build,

    /// Also time this command, as in 'festival {file} -out_file {out}'; may be repeated
    #[arg(long = "peer", value_name = "[NAME=]COMMAND")]
    peers: Vec<Contestant>,
}

impl Field {
    /// Ours first, then the peers.
    pub fn contestants(&self, ours: Contestant) -> Result<Vec<Contestant>> {
        let mut all = vec![ours];
        for peer in &self.peers {
            let is_new = all.iter().all(|other| other.name != peer.name);
            ensure!(is_new, "two programs are called {}; write --peer NAME=COMMAND", peer.name);
            all.push(peer.clone());
        }
        Ok(all)
    }
}

/// A command with `{placeholders}`. `{file}` is the input, which is otherwise standard input, and
/// `{out}` is a file for the answer, which is otherwise standard output.
#[derive(Clone, Debug, PartialEq)]
pub struct Contestant {
    pub name: String,
    program: PathBuf,
    arguments: Vec<String>,
}

impl Contestant {
    /// One of our programs, with arguments parted by spaces.
    pub fn ours(program: &Path, arguments: &str) -> Self {
        let arguments = arguments.split_whitespace().map(str::to_owned).collect();
        Self { name: OURS.to_owned(), program: program.to_owned(), arguments }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Runs it in a folder of its own, and kills it after `limit`. `values` fill the placeholders.
    /// The result's `stdout` is the answer, wherever it was written.
    pub fn run(
        &self,
        input: Option<&Path>,
        values: &[(&str, String)],
        limit: Duration,
    ) -> Result<Finished> {
        let scratch = tempfile::tempdir()?;
        let out = scratch.path().join("answer.txt");
        let input = input.map(path::absolute).transpose()?;
        let mut values = values.to_vec();
        values.push(("{out}", out.display().to_string()));
        values.extend(input.iter().map(|input| ("{file}", input.display().to_string())));

        let mut command = Command::new(&self.program);
        command.current_dir(&scratch).args(self.arguments.iter().map(|word| {
            values.iter().fold(word.clone(), |word, (name, value)| word.replace(name, value))
        }));
        let uses = |name| self.arguments.iter().any(|word| word.contains(name));
        let stdin = input.as_deref().filter(|_| !uses("{file}"));
        let mut run = process::run(&mut command, stdin, limit)?;
        if uses("{out}") {
            run.stdout = String::from_utf8_lossy(&fs::read(out).unwrap_or_default()).into_owned();
        }
        Ok(run)
    }

    /// The answer of a run that is not being timed, and has to succeed.
    pub fn answer(&self, input: &Path) -> Result<String> {
        let run = self.run(Some(input), &[], Duration::from_secs(24 * 60 * 60))?;
        ensure!(run.code == Some(0), "{:?} failed on {input:?}: {}", self.program, run.stderr);
        Ok(run.stdout)
    }
}

impl FromStr for Contestant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = text.split_once('=').filter(|(name, _)| !name.contains([' ', '/']));
        let command = named.map_or(text, |(_, command)| command);
        let mut words = shlex::split(command).context("a quote is not closed")?.into_iter();
        let mut program = PathBuf::from(words.next().context("the command is empty")?);
        if program.components().count() > 1 {
            program = path::absolute(program)?;
        }
        let name = named.map_or_else(|| file_name(&program), |(name, _)| name.to_owned());
        Ok(Self { name, program, arguments: words.collect() })
    }
}

/// Reads a flag's number of seconds, such as `10` or `0.5s`.
pub fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.trim_end_matches('s').parse()?)?)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_peer_reads_and_writes_where_its_command_says() {
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(&input, "level").unwrap();
        for (command, name) in [("cat", "cat"), ("copy=cp {file} {out}", "copy")] {
            let peer: Contestant = command.parse().unwrap();
            assert_eq!((&*peer.name, &*peer.answer(input.path()).unwrap()), (name, "level"));
        }
    }

    #[test]
    fn a_peer_is_stopped_from_outside() {
        let peer: Contestant = "sleep {seconds}".parse().unwrap();
        let run = peer.run(None, &[("{seconds}", "600".into())], Duration::ZERO).unwrap();
        assert_eq!((run.timed_out, run.code), (true, None));
    }
}
