//! `cargo xtask tune`: fits the solver's table of parameters.
//!
//! As in SPSA (Spall), the two sides of a pair have every knob turned at random in opposite
//! directions, so each pair says a little about all of them. Unlike there, a knob stays where it is
//! until its own evidence is significant, so the table changes only for a reason.

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::knob::{Evidence, Factor, Knob};
use super::levels::Levels;
use super::table::{self, Values};
use super::trial::{Request, Score, Trial};
use crate::bench::board::Board;
use crate::bench::contestant::Build;
use crate::bench::table::Table;
use crate::workspace::root;

/// `fess.advisors` is a set, in which listing one twice would change nothing.
const QUICK_SEARCH: &str = "share.,patterns.,fess.,no-fess.advisors,greedy.corral,greedy.wide.,greedy.local.,lns.,no-lns.most_floor,deadlock.corral_steps,deadlock.deep,deadlock.shrinking";
/// A level is tuned on if it takes between this part of the most work and all of it.
const PARTS_OF_WORK: u64 = 20;
/// A search that does not end counts as so many times the most work.
const PENALTY: u64 = 2;
/// One lucky restart counts for no more than this in the logarithm.
const MOST_DIFFERENCE: f64 = 2.0;
/// An ablation is in one pair of so many, since it may do much harm.
const PAIRS_PER_ABLATION: u32 = 6;

/// Fit the solver's table of parameters to a collection, and write it
#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    collection: Levels,
    /// Keeps the run. If it exists, the run goes on from there
    #[arg(long, value_name = "FILE")]
    state: PathBuf,
    /// Stop after so long
    #[arg(long, default_value_t = 60.0)]
    minutes: f64,
    /// Tune the rows whose names start with one of these; no-PREFIX leaves some out
    #[arg(long, default_value = QUICK_SEARCH, value_delimiter = ',', value_name = "PREFIXES")]
    rows: Vec<String>,
    /// Also measure what these flags cost, as in '--set fess.uses_bipartite=0'; may be repeated
    #[arg(long, allow_hyphen_values = true, value_name = "FLAGS")]
    ablate: Vec<String>,
    /// Tune on so many levels of middling difficulty
    #[arg(long, default_value_t = 400)]
    levels: usize,
    /// Run this many pairs at once
    #[arg(long, default_value = "1", value_name = "N")]
    jobs: NonZeroUsize,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    build: Build,
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    /// How many levels have been tried, and those that are of middling difficulty.
    screened: usize,
    levels: Vec<usize>,
    pairs: u64,
    values: Values,
    /// Of each knob since it last moved, and of each ablation.
    evidence: BTreeMap<String, Evidence>,
}

struct Tuner<'a> {
    options: &'a Tune,
    solver: PathBuf,
    boards: Vec<Board>,
    knobs: Vec<Knob<'a>>,
    state: Mutex<State>,
}

impl Tune {
    /// Writes the table, and prints what each knob and ablation does to the work.
    pub fn run(self) -> Result<()> {
        let (path, solver) = (root().join(table::PATH), self.build.program("sokoban-solver")?);
        let mut rows = table::rows(&fs::read_to_string(&path)?)?;
        let is_listed = |name: &str| self.rows.iter().any(|prefix| name.starts_with(prefix));
        rows.retain(|row| is_listed(&row.name) && !is_listed(&format!("no-{}", row.name)));
        let mut state = State::read(&self.state)?;
        state.values.retain(|name, _| rows.iter().any(|row| row.name == *name));
        for row in &rows {
            state.values.entry(row.name.clone()).or_insert_with(|| row.numbers.clone());
        }
        let (boards, knobs) =
            (self.collection.read(&solver, false)?, rows.iter().flat_map(Knob::all_of).collect());
        let tuner = Tuner { options: &self, solver, boards, knobs, state: state.into() };

        let start = Instant::now();
        let steps = std::iter::repeat(())
            .take_while(|()| start.elapsed().as_secs_f64() < 60.0 * self.minutes);
        grid_core::jobs::for_each(0..self.jobs.get(), steps, |_, ()| tuner.step())?;

        let state = tuner.state();
        fs::write(&path, table::with_values(&fs::read_to_string(&path)?, &state.values))?;
        print!("{}", state.effects(tuner.knobs.iter().map(Knob::name).chain(self.ablate.clone())));
        println!("{} pairs on {} levels; wrote {}", state.pairs, state.levels.len(), table::PATH);
        Ok(())
    }
}

impl Tuner<'_> {
    /// Looks for one more level while they are too few, and then plays a pair.
    fn step(&self) -> Result<()> {
        let mut state = self.state();
        if state.levels.len() < self.options.levels && state.screened < self.boards.len() {
            let (level, flags) = (state.screened, flags(&state.values));
            state.screened += 1;
            drop(state);
            let trial = Trial::new(&self.boards[level], &mut self.random(!(level as u64)));
            let (score, _) = trial.run(&self.solver, &self.options.request, &flags)?;
            if !score.is_open && score.work * PARTS_OF_WORK >= self.options.request.work {
                self.state().levels.push(level);
            }
        } else {
            ensure!(!state.levels.is_empty(), "no level is of middling difficulty; see --work");
            let (pair, values) = (state.pairs, state.values.clone());
            let level = state.levels[pair as usize % state.levels.len()];
            state.pairs += 1;
            drop(state);
            self.play(&self.boards[level], values, &mut self.random(pair))?;
        }
        self.state().write(&self.options.state)
    }

    fn play(&self, board: &Board, values: Values, random: &mut impl Rng) -> Result<()> {
        let (trial, mut sides) = (Trial::new(board, random), [values.clone(), values.clone()]);
        // For each, the side on which it is up or applied.
        let ups: Vec<usize> = self.knobs.iter().map(|_| random.random_range(0..2)).collect();
        for (knob, &up) in self.knobs.iter().zip(&ups) {
            for (side, values) in sides.iter_mut().enumerate() {
                knob.turn(numbers_of(values, knob), side == up, Factor::PROBE);
            }
        }
        let (mut sides, mut ablated) = (sides.each_ref().map(flags), Vec::new());
        for ablation in &self.options.ablate {
            if random.random_ratio(1, PAIRS_PER_ABLATION) {
                let side = random.random_range(0..2);
                sides[side] += ablation;
                sides[side].push(' ');
                ablated.push((ablation, side));
            }
        }
        let [first, second] =
            sides.map(|flags| trial.run(&self.solver, &self.options.request, &flags));
        let ((first, strategies), (second, _)) = (first?, second?);
        let family = strategies.first().map_or("", |it| &it.family);
        let difference =
            (self.loss(first) - self.loss(second)).clamp(-MOST_DIFFERENCE, MOST_DIFFERENCE);
        let differences = [difference, -difference];

        let mut state = self.state();
        for (ablation, side) in ablated {
            state.evidence.entry(ablation.clone()).or_default().add(differences[side]);
        }
        for (knob, up) in self.knobs.iter().zip(ups) {
            // A family's shares have no bearing on the levels of another.
            let name = &knob.row.name;
            if name.matches('.').count() < 2
                || name.strip_prefix("share.").is_none_or(|it| it.starts_with(family))
            {
                state.note(knob, differences[up]);
            }
        }
        Ok(())
    }

    fn loss(&self, score: Score) -> f64 {
        let work = if score.is_open { PENALTY * self.options.request.work } else { score.work };
        (work.max(1) as f64).ln()
    }

    fn random(&self, number: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(number ^ self.options.collection.seed.rotate_left(32))
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().expect("no worker panics")
    }
}

impl State {
    fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_slice(&fs::read(path)?)
            .with_context(|| format!("{path:?} is not the tuner's"))
    }

    /// In one step, so that a run can be killed at any time.
    fn write(&self, path: &Path) -> Result<()> {
        let file = tempfile::NamedTempFile::new_in(std::path::absolute(path)?.with_file_name(""))?;
        fs::write(&file, serde_json::to_vec(self)?)?;
        file.persist(path)?;
        Ok(())
    }

    /// Adds a pair in which `knob` being up made this `difference`, and moves it if that settles it.
    fn note(&mut self, knob: &Knob, difference: f64) {
        let evidence = self.evidence.entry(knob.name()).or_default();
        evidence.add(difference);
        let Some(is_up) = evidence.prefers_up() else { return };
        let numbers = numbers_of(&mut self.values, knob);
        let old = numbers.clone();
        knob.turn(numbers, is_up, Factor::MOVE);
        if *numbers != old {
            eprintln!("pair {}: {} = {}", self.pairs, knob.row.name, table::joined(numbers));
            *evidence = Evidence::default();
        }
    }

    fn effects(&self, names: impl Iterator<Item = String>) -> Table {
        let mut effects = Table::default();
        for name in names {
            let evidence = self.evidence.get(&name).copied().unwrap_or_default();
            let (mean, error) = evidence.effect();
            effects.push([
                ("up against down, or ablation", name),
                ("pairs", evidence.pairs.to_string()),
                ("work", format!("{:+.1}%", 100.0 * mean.exp_m1())),
                ("standard error", format!("{:.1}%", 100.0 * error)),
            ]);
        }
        effects
    }
}

fn numbers_of<'v>(values: &'v mut Values, knob: &Knob) -> &'v mut Vec<u32> {
    values.get_mut(&knob.row.name).expect("every row has a value")
}

fn flags(values: &Values) -> String {
    values
        .iter()
        .map(|(name, numbers)| format!("--set {name}={} ", table::joined(numbers)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_knob_comes_near_its_best_through_noise() {
        let row = table::Row { name: "a".into(), numbers: vec![10], least: 1, most: 10_000 };
        let (knob, mut random) = (&Knob::all_of(&row)[0], Xoshiro256PlusPlus::seed_from_u64(0));
        let mut state = State { values: [("a".into(), vec![10])].into(), ..State::default() };
        for _ in 0..20_000 {
            let [up, down] = [true, false].map(|is_up| {
                let mut numbers = state.values["a"].clone();
                knob.turn(&mut numbers, is_up, Factor::PROBE);
                0.2 * (f64::from(numbers[0]) / 200.0).ln().powi(2) + random.random_range(-1.0..1.0)
            });
            state.note(knob, up - down);
        }
        assert!((130..300).contains(&state.values["a"][0]), "{:?}", state.values);
    }
}
