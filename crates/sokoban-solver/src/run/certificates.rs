//! The folder that a run writes its certificates in.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use grid_core::Budget;
use grid_core::cli::OutputFile;

use crate::certificate::{Claim, certify};
use crate::level::Level;
use crate::outcome::Objective;
use crate::report::{Report, Status};

/// The part of a level's time that its search may take. The prover has all the rest.
const SEARCH_SHARE: f64 = 0.4;

/// A file's name says its board and its claim, so none ever takes the place of another.
#[derive(Debug)]
pub struct Certificates(PathBuf);

impl Certificates {
    /// # Errors
    /// If the folder cannot be made.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self(folder.to_owned()))
    }

    pub(super) fn time_for_search(time_limit: Duration) -> Duration {
        time_limit.mul_f64(SEARCH_SHARE)
    }

    /// Whether it has a proof of the whole answer in `report`.
    pub(super) fn has(&self, report: &Report) -> bool {
        let claim = match report.pushes {
            Some(pushes) => Claim::Optimal(pushes),
            None => Claim::Unsolvable,
        };
        self.path(report, claim).is_file()
    }

    /// Proves what it can of `report`, which gains any higher bound.
    pub(super) fn add(&self, level: &Level, report: &mut Report, budget: Budget) -> Result<()> {
        let solution = report.game().and_then(|game| game.solution_on(level));
        let Some(certificate) = certify(level, solution.as_ref(), budget) else { return Ok(()) };
        let (claim, path) = (certificate.claim(), self.path(report, certificate.claim()));
        if !path.exists() {
            OutputFile::new(&path)?.replace(certificate.as_str())?;
        }
        (report.certificate, report.certified) =
            (Some(path.display().to_string()), Some(claim.to_string()));
        match claim {
            Claim::Unsolvable if report.status != Status::Unsolvable => {
                report.copy_closest(&Report::default());
                report.set_cause(&crate::Cause::find(level, crate::Unsolvable::Exhausted, budget));
                (report.lower_bound, report.limit) = (None, None);
            }
            Claim::Optimal(bound) | Claim::AtLeast(bound)
                if report.status != Status::Unsolvable =>
            {
                report.lower_bound = report.lower_bound.max(Some(bound));
                if report.objective == Objective::Pushes && claim == Claim::Optimal(bound) {
                    (report.optimal, report.limit) = (Some(true), None);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn path(&self, report: &Report, claim: Claim) -> PathBuf {
        let stem = Path::new(&report.file).file_stem().unwrap_or_default().to_string_lossy();
        let stem: String =
            stem.chars().filter(|it| it.is_alphanumeric() || "-_".contains(*it)).take(40).collect();
        let board = report.board_hash.map(|hash| hash.to_string()).unwrap_or_default();
        self.0.join(format!("{stem}-{}-{board}-{claim}.cert", report.level).replace(' ', "-"))
    }
}
