//! Decides which games to climb and which scripts to follow, in rounds of growing effort.

use grid_core::Limit;

use super::climb::Climb;
use super::follow::Follower;
use super::half::{Half, deepest_goals, zone};
use super::script::Script;
use super::tolls::Tolls;
use crate::Objective;
use crate::analysis::{Bits, Board, Floor, Way};
use crate::search::{Cost, Lane, Meter, Record, Turn};

/// The margins around the goals that the zone is tried with, and the work that each gets.
const MARGINS: [u32; 5] = [0, 1, 2, 3, 4];
const MARGIN_NODES: u64 = 10_000;
/// The work for a climb or a script in the first round, and at most.
const FIRST_EFFORT: u64 = 30_000;
const MOST_EFFORT: u64 = 1_000_000;

/// The whole search by tolls, as one lane.
pub(super) struct Campaign<'a, const W: usize> {
    board: &'a Board<'a>,
    floor: Floor<W>,
    /// Made in the first turn, which an easy level never gets to.
    tolls: Option<Tolls<'a, W>>,
    forward: Vec<Climb<W>>,
    backward: Vec<Climb<W>>,
    turn: usize,
}

impl<'a, const W: usize> Campaign<'a, W> {
    pub fn new(board: &'a Board<'a>, floor: Floor<W>) -> Self {
        Self { board, floor, tolls: None, forward: Vec::new(), backward: Vec::new(), turn: 0 }
    }

    /// Cuts the level at the smallest zone that shows all that packing the goals costs. False if
    /// there is no solution.
    fn prepare(&mut self, meter: &mut Meter) -> Result<bool, Limit> {
        let Some(tolls) = Tolls::new(self.board, self.floor.clone(), meter)? else {
            return Ok(false);
        };
        let mut zones: Vec<Bits<W>> = MARGINS.iter().map(|&margin| zone(&tolls, margin)).collect();
        zones.dedup();
        let mut best: Option<(u32, Bits<W>, Climb<W>)> = None;
        for zone in zones {
            let mut climb = Climb::new(&tolls, Half::new(&tolls, Way::Pull, zone), 0);
            meter.attempt(MARGIN_NODES, |meter| climb.run(u32::MAX, meter))?;
            let Some(bound) = climb.bound() else { return Ok(false) };
            if best.as_ref().is_none_or(|&(highest, ..)| bound > highest) {
                best = Some((bound, zone, climb));
            }
        }
        let (packed, cut, packing) = best.expect("there is a margin");
        let finishes =
            tolls.starts(Way::Pull).into_iter().map(|end| tolls.floor.square(end.player));
        let free = finishes.filter_map(|finish| tolls.free_pushes(finish)).min().unwrap_or(0);
        let forward =
            |exits, earlier| Climb::new(&tolls, Half::new(&tolls, Way::Push, exits), earlier);
        let backward = |zone| Climb::new(&tolls, Half::new(&tolls, Way::Pull, zone), 0);
        self.forward = vec![
            forward(cut, packed),
            forward(deepest_goals(&tolls), free),
            forward(Bits::EMPTY, free),
        ];
        self.backward = vec![packing, backward(zone(&tolls, 3)), backward(zone(&tolls, 8))];
        self.tolls = Some(tolls);
        Ok(true)
    }

    fn climb(
        &mut self,
        way: Way,
        index: usize,
        effort: u64,
        record: &Record,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let climb =
            if way == Way::Push { &mut self.forward[index] } else { &mut self.backward[index] };
        let ended = meter.attempt(effort, |meter| climb.run(record.fewest_pushes(), meter));
        record.prove_pushes(climb.bound());
        ended.map(drop)
    }

    /// Follows the script of one game, with the prover of a game of the other way.
    fn follow(
        &mut self,
        way: Way,
        [forward, backward]: [usize; 2],
        effort: u64,
        record: &Record,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let tolls = self.tolls.as_ref().expect("prepared in the first turn");
        let (forward, backward) = (&mut self.forward[forward], &mut self.backward[backward]);
        let (guide, author) =
            if way == Way::Push { (forward, backward) } else { (backward, forward) };
        let Some((start, steps)) = &author.win else { return Ok(()) };
        let script = Script::new(tolls, &author.prover.half, *start, steps);
        let mut follower = Follower::new(
            tolls,
            &mut guide.prover,
            script,
            record.fewest_pushes(),
            self.turn as u64,
        );
        let found = |pushes| _ = record.offer(pushes);
        meter
            .attempt(effort, |meter| {
                follower.run(&tolls.starts(way), record.least_pushes(), meter, found)
            })
            .map(drop)
    }
}

impl<const W: usize> Lane for Campaign<'_, W> {
    fn share(&self, record: &Record) -> u32 {
        let is_late = self.turn > 24;
        match record.objective {
            Objective::Pushes | Objective::PushesMoves
                if record.least_pushes() >= record.bound().first =>
            {
                8
            }
            _ if is_late => 1,
            _ => 3,
        }
    }

    fn advance(&mut self, record: &Record, meter: &mut Meter) -> Result<Turn, Limit> {
        if self.tolls.is_none() && !self.prepare(meter)? {
            record.prove(Cost::ENDLESS);
            return Ok(Turn::Done);
        }
        let (round, task) = (self.turn / 6, self.turn % 6);
        let effort = MOST_EFFORT.min(FIRST_EFFORT + FIRST_EFFORT * round as u64 / 2);
        let pair = [[0, 0], [1, 0], [0, 1], [1, 1], [0, 0], [1, 2], [2, 0]][round % 7];
        match task {
            0 => self.climb(Way::Push, 0, 3 * effort, record, meter)?,
            1 => self.follow(Way::Push, pair, effort, record, meter)?,
            2 => self.follow(Way::Pull, pair, effort, record, meter)?,
            3 => self.climb(Way::Push, 1, effort, record, meter)?,
            4 => self.climb(Way::Pull, round % 3, effort / 2, record, meter)?,
            _ => self.climb(Way::Push, 2, effort / 2, record, meter)?,
        }
        self.turn += 1;
        Ok(if record.least_pushes() >= record.fewest_pushes() { Turn::Done } else { Turn::More })
    }

    fn bytes(&self) -> usize {
        self.forward.iter().chain(&self.backward).map(|climb| climb.prover.patterns.bytes()).sum()
    }
}
