//! Many episodes, played side by side.

use grid_core::{Budget, Position};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::action::{Action, letter};
use super::episode::{Episode, Rules, Transition};
use super::error::EnvError;
use super::legend::Legend;
use crate::label::{Distance, Label, Oracle};
use crate::level::{Game, Level};

/// Environments that each play one level after another, drawn at random from one set.
///
/// As in Gymnasium, the step after an episode's last starts the next, and ignores its action.
///
/// ```
/// use sokoban_solver::environment::{Legend, Rules, VectorEnv};
///
/// let (levels, legend) = (["#####\n#@$.#\n#####".parse()?], Legend::named("envpool")?);
/// let mut envs = VectorEnv::new(&levels, 2, legend.clone(), Rules::default())?;
/// let transitions = envs.step(&[legend.action(3)?, legend.action(0)?])?;
/// assert_eq!((transitions[0].terminated, transitions[1].reward), (true, -0.1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct VectorEnv {
    levels: Vec<Level>,
    legend: Legend,
    rules: Rules,
    slots: Vec<Slot>,
    /// Each level's start as the legend's numbers, one after another.
    starts: Vec<u8>,
    /// The same for each environment's position. A step rewrites only the cells that it changes.
    boards: Vec<u8>,
    transitions: Vec<Transition>,
}

#[derive(Clone, Debug)]
struct Slot {
    seed: u64,
    draws: u64,
    level: usize,
    episode: Episode,
    label: Option<Label>,
    has_moved_since_label: bool,
}

/// All that one environment's future depends on. Pickles hold it, so its fields only grow.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct EnvState {
    /// Of its sequence of levels.
    pub seed: u64,
    /// How many levels it has drawn.
    pub draws: u64,
    /// The index of the level being played.
    pub level: usize,
    /// The actions played there, blocked or not.
    pub actions: u64,
    /// The steps that they made, in LURD.
    pub moves: String,
}

impl VectorEnv {
    /// The most bytes of one batch of boards.
    pub const MOST_BYTES: usize = 1 << 31;

    /// `count` environments, with the seeds 0, 1, 2 and so on.
    ///
    /// # Errors
    /// If there is no level, environment or step, or the legend's environment cannot play a level.
    pub fn new(
        levels: &[Level],
        count: usize,
        legend: Legend,
        rules: Rules,
    ) -> Result<Self, EnvError> {
        if levels.is_empty() || count == 0 || rules.max_steps == Some(0) {
            return Err(String::from("it takes at least one level, environment and step").into());
        }
        let levels = legend.fit(levels)?;
        let bytes_each = size_of::<Slot>() + levels[0].size().area() * (1 + legend.planes());
        if count > Self::MOST_BYTES / bytes_each {
            return Err(format!("{count} environments take more than 2 GiB").into());
        }
        let starts: Vec<u8> = levels.iter().flat_map(|level| legend.numbers(level)).collect();
        let slot = |seed| Slot::new(seed, 0, 0, Episode::new(&levels[0]));
        let mut envs = Self {
            slots: (0..count as u64).map(slot).collect(),
            boards: vec![0; starts.len() / levels.len() * count],
            transitions: vec![Transition::default(); count],
            levels,
            legend,
            rules,
            starts,
        };
        (0..count).for_each(|index| envs.start_next(index));
        Ok(envs)
    }

    /// Its levels, at the one size that they are played at.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// How its boards and actions are written.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// Each environment's level, by its index, and the episode on it.
    pub fn episodes(&self) -> impl ExactSizeIterator<Item = (usize, &Episode)> {
        self.slots.iter().map(|slot| (slot.level, &slot.episode))
    }

    /// Each environment's position.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Level> {
        self.slots.iter().map(|slot| slot.episode.game().level())
    }

    /// Whether the next step would start a new episode anywhere.
    pub fn is_any_over(&self) -> bool {
        self.slots.iter().any(|slot| slot.episode.is_over(&self.rules))
    }

    /// Each environment's [numbers](Legend::numbers), one after another.
    pub fn boards(&self) -> &[u8] {
        &self.boards
    }

    /// Starts a new episode in one environment: on `level`, or else on the next that it draws.
    /// The same `seed` gives the same draws, on every machine.
    ///
    /// # Errors
    /// If there is no such environment or level.
    pub fn reset(
        &mut self,
        index: usize,
        seed: Option<u64>,
        level: Option<usize>,
    ) -> Result<(), EnvError> {
        check("environments", index, self.slots.len())?;
        check("levels", level.unwrap_or(0), self.levels.len())?;
        if let Some(seed) = seed {
            (self.slots[index].seed, self.slots[index].draws) = (seed, 0);
        }
        match level {
            Some(level) => self.start(index, level),
            None => self.start_next(index),
        }
        Ok(())
    }

    /// Plays an action in each environment.
    ///
    /// # Errors
    /// If there is not one for each.
    pub fn step(&mut self, actions: &[Action]) -> Result<&[Transition], EnvError> {
        self.check_count("actions", actions.len())?;
        for (index, &action) in actions.iter().enumerate() {
            let slot = &mut self.slots[index];
            if slot.episode.is_over(&self.rules) {
                self.start_next(index);
                self.transitions[index] = Transition::default();
                continue;
            }
            let from = slot.episode.game().level().player();
            self.transitions[index] = slot.episode.play(action, &self.rules);
            if let Some(step) = self.transitions[index].step {
                slot.has_moved_since_label = true;
                let position = slot.episode.game().level();
                let (to, size) = (position.player(), position.size());
                let mut redraw = |at: Position| {
                    let numbers = self.legend.numbers_of(position.tiles()[at]);
                    let cell = index * size.area() + at.row * size.width + at.column;
                    // A call to copy so few bytes would cost more than the step.
                    for (plane, &number) in numbers.iter().enumerate() {
                        self.boards[cell * numbers.len() + plane] = number;
                    }
                };
                redraw(from);
                redraw(to);
                size.step(to, step.direction).filter(|_| step.pushes).map(redraw);
            }
        }
        Ok(&self.transitions)
    }

    /// Each position's label, if `oracle` can give all of them without a search. One that a limit
    /// left unproven is not asked for again until the player moves.
    pub fn recall(
        &mut self,
        oracle: &mut Oracle,
    ) -> Option<impl Iterator<Item = &Label> + use<'_>> {
        for slot in self.slots.iter_mut().filter(|slot| slot.has_moved_since_label) {
            let position = slot.episode.game().level();
            let label = match slot.label.as_ref().map(Label::distance) {
                Some(Distance::Unsolvable) => Label::lost(position, oracle.measure()),
                _ => oracle.recall(position),
            };
            (slot.has_moved_since_label, slot.label) = (!label.is_proven(), Some(label));
        }
        let is_known = self.slots.iter().all(|slot| !slot.has_moved_since_label);
        is_known.then(|| self.slots.iter().flat_map(|slot| &slot.label))
    }

    /// Each position's label, as far as the budget goes.
    pub fn label(
        &mut self,
        oracle: &mut Oracle,
        budget: Budget,
    ) -> impl Iterator<Item = &Label> + use<'_> {
        let open: Vec<_> = self.slots.iter_mut().filter(|it| it.has_moved_since_label).collect();
        let labels = oracle.label(open.iter().map(|slot| slot.episode.game().level()), budget);
        // What the clock or a signal cut short may be proven next time.
        let may_ask_again = budget.is_stopped();
        for (slot, label) in open.into_iter().zip(labels) {
            slot.has_moved_since_label = may_ask_again && !label.is_proven();
            slot.label = Some(label);
        }
        self.slots.iter().flat_map(|slot| &slot.label)
    }

    /// What [`restore`](Self::restore) goes back to.
    pub fn state(&self) -> Vec<EnvState> {
        let state = |Slot { seed, draws, level, episode, .. }: &Slot| EnvState {
            seed: *seed,
            draws: *draws,
            level: *level,
            actions: episode.actions(),
            moves: episode.game().steps().iter().map(|step| step.letter()).collect(),
        };
        self.slots.iter().map(state).collect()
    }

    /// Gives each environment a state of one with the same levels. Several may get the same.
    ///
    /// # Errors
    /// If there is not one for each, or one does not fit its level. Nothing has then changed.
    pub fn restore(&mut self, states: &[EnvState]) -> Result<(), EnvError> {
        self.check_count("states", states.len())?;
        let slot = |state: &EnvState| {
            check("levels", state.level, self.levels.len())?;
            let mut game = Game::new(&self.levels[state.level]);
            if !state.moves.chars().all(|it| letter(it).is_some_and(|way| game.step(way).is_ok())) {
                return Err(format!("the moves {:?} are not those of this level", state.moves));
            }
            Ok(Slot::new(
                state.seed,
                state.draws,
                state.level,
                Episode::resume(game, state.actions),
            ))
        };
        self.slots = states.iter().map(slot).collect::<Result<_, _>>()?;
        self.boards = self.positions().flat_map(|position| self.legend.numbers(position)).collect();
        Ok(())
    }

    fn start_next(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        // Each draw has a generator of its own, so that a state is two plain numbers.
        let stream: u64 = Xoshiro256PlusPlus::seed_from_u64(slot.seed).random();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(stream.wrapping_add(slot.draws));
        slot.draws = slot.draws.wrapping_add(1);
        self.start(index, random.random_range(0..self.levels.len() as u64) as usize);
    }

    fn start(&mut self, index: usize, level: usize) {
        let slot = &mut self.slots[index];
        *slot = Slot::new(slot.seed, slot.draws, level, Episode::new(&self.levels[level]));
        let length = self.starts.len() / self.levels.len();
        self.boards[index * length..][..length]
            .copy_from_slice(&self.starts[level * length..][..length]);
    }

    fn check_count(&self, what: &str, count: usize) -> Result<(), String> {
        match self.slots.len() {
            wanted if wanted == count => Ok(()),
            wanted => {
                Err(format!("expected {wanted} {what}, one for each environment, not {count}"))
            }
        }
    }
}

impl Slot {
    fn new(seed: u64, draws: u64, level: usize, episode: Episode) -> Self {
        Self { seed, draws, level, episode, label: None, has_moved_since_label: true }
    }
}

fn check(what: &str, index: usize, count: usize) -> Result<(), String> {
    if index < count {
        Ok(())
    } else {
        Err(format!("the {what} are 0 to {}, not {index}", count - 1))
    }
}
