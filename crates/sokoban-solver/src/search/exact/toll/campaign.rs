//! Decides which games to climb and which scripts to follow, in rounds of growing effort.

use grid_core::Limit;

use super::excerpt::excerpt;
use super::follow::Follower;
use super::games::{Cut, Games};
use super::script::Script;
use super::tolls::Tolls;
use crate::analysis::{Board, Floor, Way};
use crate::search::{Cost, Lane, Meter, Record, Turn};

/// The unit of a task's work in the first round, and at most.
const FIRST_EFFORT: u64 = 15_000;
const MOST_EFFORT: u64 = 500_000;
/// Where the first objective is moves, the rounds that are worth more than the least share.
const ROUNDS_FOR_MOVES: u64 = 4;

/// The forward and the backward game that a search follows, round by round.
const FOLLOWED: [[Cut; 2]; 7] = [
    [Cut::Main, Cut::Main],
    [Cut::Deep, Cut::Main],
    [Cut::Main, Cut::Deep],
    [Cut::Deep, Cut::Deep],
    [Cut::Main, Cut::Main],
    [Cut::Deep, Cut::Far],
    [Cut::Far, Cut::Main],
];

/// One turn's work.
#[derive(Clone, Copy)]
enum Task {
    Climb(Way, Cut),
    /// Searches this way with the prover of the game that runs this way, by the other's script.
    Follow(Way, [Cut; 2], Source),
}

/// Where a script comes from.
#[derive(Clone, Copy)]
enum Source {
    CheapestWin,
    BestSolution,
}

/// The tasks of a round, each with its units of effort. Once every pair of games has been followed,
/// the bound is likely too low, and only the whole level's game can always raise it.
fn tasks(round: u64) -> Vec<(Task, u64)> {
    let round = round as usize;
    let pair = FOLLOWED[round % FOLLOWED.len()];
    vec![
        (Task::Climb(Way::Push, Cut::Main), 6),
        (Task::Follow(Way::Push, pair, Source::CheapestWin), 2),
        (Task::Follow(Way::Pull, pair, Source::CheapestWin), 2),
        (Task::Climb(Way::Push, Cut::Deep), 2),
        (Task::Climb(Way::Pull, [Cut::Main, Cut::Deep, Cut::Far][round % 3]), 1),
        (Task::Climb(Way::Push, Cut::Far), if round < FOLLOWED.len() { 1 } else { 5 }),
        (Task::Follow(Way::Push, pair, Source::BestSolution), 3),
        (Task::Follow(Way::Pull, pair, Source::BestSolution), 2),
    ]
}

/// The whole search by tolls, as one lane.
pub(super) struct Campaign<'a, const W: usize> {
    board: &'a Board<'a>,
    floor: Floor<W>,
    /// Made in the first turn, which an easy level never gets to.
    field: Option<(Tolls<'a, W>, Games<W>)>,
    /// The rounds begun, and what is left of the last.
    rounds: u64,
    tasks: std::vec::IntoIter<(Task, u64)>,
    seed: u64,
}

impl<'a, const W: usize> Campaign<'a, W> {
    pub fn new(board: &'a Board<'a>, floor: Floor<W>) -> Self {
        Self { board, floor, field: None, rounds: 0, tasks: Vec::new().into_iter(), seed: 0 }
    }

    /// The next task, and the nodes that it may take.
    fn next_task(&mut self) -> (Task, u64) {
        if self.tasks.len() == 0 {
            self.tasks = tasks(self.rounds).into_iter();
            self.rounds += 1;
        }
        self.seed += 1;
        let (task, units) = self.tasks.next().expect("a round has tasks");
        (task, units * MOST_EFFORT.min(FIRST_EFFORT * (1 + self.rounds) / 2))
    }
}

impl<const W: usize> Lane for Campaign<'_, W> {
    fn share(&self, record: &Record) -> u32 {
        if !record.objective.ranks_pushes_first() {
            if self.rounds > ROUNDS_FOR_MOVES { 1 } else { 3 }
        } else if self.field.is_none() {
            // The first turn comes early, as it usually gives the highest bound.
            60
        } else if record.least_pushes() >= record.bound().first {
            24
        } else {
            3
        }
    }

    fn advance(&mut self, record: &Record, meter: &mut Meter) -> Result<Turn, Limit> {
        let (task, nodes) = self.next_task();
        let (tolls, games) = match &mut self.field {
            Some(field) => field,
            none => {
                let Some(tolls) = Tolls::new(self.board, self.floor.clone(), meter)? else {
                    record.prove(Cost::ENDLESS);
                    return Ok(Turn::Done);
                };
                let games = Games::new(&tolls, meter)?;
                none.insert((tolls, games))
            }
        };
        let ended = meter.attempt(nodes, |meter| match task {
            Task::Climb(way, cut) => games.climb(way, cut, record.fewest_pushes(), meter),
            Task::Follow(way, cuts, source) => {
                follow(tolls, games, (way, cuts, source), self.seed, record, meter)
            }
        });
        record.prove_pushes(games.bound());
        ended?;
        Ok(if record.least_pushes() >= record.fewest_pushes() { Turn::Done } else { Turn::More })
    }

    fn bytes(&self) -> usize {
        self.field.as_ref().map_or(0, |(_, games)| games.bytes())
    }
}

fn follow<const W: usize>(
    tolls: &Tolls<W>,
    games: &mut Games<W>,
    (way, [forward, backward], source): (Way, [Cut; 2], Source),
    seed: u64,
    record: &Record,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let [forward, backward] = games.both(forward, backward);
    let (guide, author) = if way == Way::Push { (forward, backward) } else { (backward, forward) };
    let win = match source {
        Source::CheapestWin => {
            author.vary_win(seed, meter)?;
            author.win.clone()
        }
        Source::BestSolution => {
            let best = record.best_below(Cost::ENDLESS);
            best.and_then(|(_, pushes)| excerpt(tolls, &author.prover.half, &pushes))
        }
    };
    let Some((start, steps)) = &win else { return Ok(()) };
    let script = Script::new(tolls, &author.prover.half, *start, steps);
    let mut follower =
        Follower::new(tolls, &mut guide.prover, script, record.fewest_pushes(), seed);
    follower
        .run(&tolls.starts(way), record.least_pushes(), meter, |pushes| _ = record.offer(pushes))
}
