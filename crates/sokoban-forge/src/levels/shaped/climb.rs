//! Anneals one draft: edits it, solves it, walls up what the solution does not use, and keeps the
//! result unless it rates much lower.

use grid_core::{Budget, Limit};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sokoban_solver::difficulty;

use super::astar::AStar;
use super::design::Design;
use super::draft::{Draft, Solved};
use super::effort::Effort;
use super::score::{Rated, difficulty_worth};
use crate::cells::{Bitboard, Board, Cells};
use crate::levels::export::level;
use crate::levels::pulls::PullSearch;
use crate::levels::spec::Spec;

/// Attempts at a design.
const DESIGNS: usize = 100;
/// After each round the draft is trimmed whole, and kept if it is fair.
const ROUNDS: usize = 12;
/// The first rounds keep their spare floor, so that the boxes can spread over it.
const UNTRIMMED_ROUNDS: usize = 2;
/// A symmetric draft whose halves are still apart after the untrimmed rounds seldom joins them, so it
/// gives way to a new design, so many times.
const SYMMETRIC_DESIGNS: usize = 12;
/// Climbs in one room often end alike, so they keep this many of the drafts on their way.
const RUNNERS_UP: usize = 24;
/// The most score that an edit may lose. It falls from round to round.
const HEAT: usize = 40;
/// A draft's difficulty is measured only if gaining this much by it would be enough.
const HOPE: i64 = 30;
/// One edit in so many is followed by a search by pulls, while those are complete and while not.
const PULL_ODDS: u32 = 2;
const CUT_PULL_ODDS: u32 = 20;
/// The work of measuring a difficulty: at least, and at 0. It doubles with every ten points.
const LEAST_JUDGING: u64 = 500;
const JUDGING: u64 = 40;
/// From this difficulty on, its searches give up at the same point.
const DEAREST: u32 = 130;

/// Fair levels for `spec`, in its band or not. The best of a design is its last.
pub(super) fn climb<const WORDS: usize>(
    spec: &Spec,
    budget: Budget,
) -> Result<Vec<Solved<WORDS>>, Limit> {
    let (rng, effort) = (&mut spec.rng.clone(), Effort::of(spec));
    let (mut levels, mut designs) = (Vec::new(), 0);
    for _ in 0..SYMMETRIC_DESIGNS.max(effort.designs) {
        let found = (0..DESIGNS).find_map(|_| Design::random(spec, rng, budget));
        budget.check(0, 0)?;
        let Some((ref design, first)) = found else { break };
        let climb = Climb {
            spec,
            design,
            budget,
            effort,
            rng,
            astar: AStar::default(),
            pulls: PullSearch::default(),
            pull_odds: PULL_ODDS,
            fair: Vec::new(),
            work: 0,
        };
        if let Some(fair) = climb.run(first)? {
            let whole = |it: &Rated<WORDS>| design.goal_rooms.joined_to(it.bare, &it.line.pushes);
            levels.extend(fair.iter().map(whole));
            designs += 1;
        }
        if designs == effort.designs {
            break;
        }
    }
    Ok(levels)
}

struct Climb<'a, const WORDS: usize> {
    spec: &'a Spec,
    design: &'a Design<WORDS>,
    budget: Budget<'a>,
    effort: Effort,
    rng: &'a mut Xoshiro256PlusPlus,
    astar: AStar<WORDS>,
    pulls: PullSearch<WORDS>,
    pull_odds: u32,
    fair: Vec<Rated<WORDS>>,
    /// The work done, but for the states of A*.
    work: u64,
}

impl<const WORDS: usize> Climb<'_, WORDS> {
    /// `None` if the design is given up.
    fn run(mut self, first: Draft<WORDS>) -> Result<Option<Vec<Rated<WORDS>>>, Limit> {
        let mut current = self.solved(first, u32::MAX, 1).expect("no box has to move");
        for round in 0..ROUNDS {
            if round == UNTRIMMED_ROUNDS && !current.is_linked {
                return Ok(None);
            }
            let end = self.spent() + self.effort.work / ROUNDS as u64;
            while self.spent() < end {
                self.budget.check(0, 0)?;
                current = self.step(&current, round)?.unwrap_or(current);
            }
            if round >= UNTRIMMED_ROUNDS {
                let trimmed = self.trimmed(current, self.design.site)?;
                current = self.judged(trimmed)?;
                if current.is_fair {
                    self.fair.push(current.clone());
                }
            }
        }
        self.fair.sort_by_key(Rated::total);
        Ok(Some(self.fair))
    }

    fn spent(&self) -> u64 {
        self.work + self.astar.expanded * self.effort.per_state
    }

    /// An edit of `current`, if it is accepted. The cheap tests come first.
    fn step(
        &mut self,
        current: &Rated<WORDS>,
        round: usize,
    ) -> Result<Option<Rated<WORDS>>, Limit> {
        let is_trimming = round >= UNTRIMMED_ROUNDS;
        let loss = self.rng.random_range(0..=HEAT * (ROUNDS - round) / ROUNDS) as i64;
        let hope = if self.effort.most_difficulty > 0 { HOPE } else { 0 };
        let is_hopeful = |next: &Rated<WORDS>| {
            next.score + hope >= current.score - loss && !(is_trimming && next.bare == current.bare)
        };
        // A draft that takes all the states allowed can hardly grow, so they are let out by degrees.
        let most_states = self.effort.most_states * (round + 1) / ROUNDS;
        let next = self.edited(current).and_then(|draft| self.solved(draft, u32::MAX, most_states));
        if let Some(next) = next.as_ref().filter(|_| is_trimming) {
            self.keep_runner_up(next);
        }
        let Some(mut next) = next.filter(is_hopeful) else { return Ok(None) };
        if is_trimming {
            let added = next.bare.floor - current.bare.floor;
            next = self.trimmed(next, added)?;
        }
        let next = is_hopeful(&next).then(|| self.judged(next)).transpose()?;
        next.iter().filter(|_| is_trimming).for_each(|next| self.keep_runner_up(next));
        Ok(next.filter(|next| next.total() >= current.total() - loss))
    }

    fn keep_runner_up(&mut self, rated: &Rated<WORDS>) {
        let is_better =
            |known: &Rated<WORDS>| known.bare == rated.bare && known.total() >= rated.total();
        if self.design.given.is_room() && rated.is_fair && !self.fair.iter().any(is_better) {
            self.fair.retain(|known| known.bare != rated.bare);
            self.fair.push(rated.clone());
            self.fair.sort_by_key(|rated| -rated.total());
            self.fair.truncate(RUNNERS_UP);
        }
    }

    fn edited(&mut self, current: &Rated<WORDS>) -> Option<Draft<WORDS>> {
        self.work += 1;
        let must_grow = self.spec.must_fill && !current.is_filled;
        let draft = self.design.edited(&current.draft, self.spec.boxes, must_grow, self.rng)?;
        if self.effort.most_pulled > 0 && self.rng.random_ratio(1, self.pull_odds) {
            self.with_best_start(draft)
        } else {
            Some(draft)
        }
    }

    /// With the boxes and the player where a search by pulls of the room finds them most promising.
    fn with_best_start(&mut self, draft: Draft<WORDS>) -> Option<Draft<WORDS>> {
        let room = Board { floor: draft.floor, goals: draft.goals };
        let states = self.pulls.run(room, *self.spec.pushes.end(), self.effort.most_pulled);
        let (design, salt) = (self.design, self.rng.random());
        let starts = states.iter().filter(|state| design.symmetry.holds_for(state.boxes));
        let best = *starts.max_by_key(|state| design.promise(state, room.goals, salt))?;
        let is_complete = self.pulls.seen() <= self.effort.most_pulled;
        self.pull_odds = if is_complete { PULL_ODDS } else { CUT_PULL_ODDS };
        self.work += self.pulls.seen() as u64;
        Some(Draft { boxes: best.boxes, player: best.region.lowest(), ..draft })
    }

    fn solved(
        &mut self,
        draft: Draft<WORDS>,
        most_pushes: u32,
        most_states: usize,
    ) -> Option<Rated<WORDS>> {
        self.work += self.effort.per_search;
        let line = self.astar.solve(&draft, most_pushes, most_states)?;
        self.work += 2 * self.effort.per_search;
        self.design.goal_rooms.hold(&line.pushes).then(|| self.design.rate(self.spec, draft, line))
    }

    /// Walls each of `cells`, with its images, that the fewest pushes can do without.
    fn trimmed(
        &mut self,
        mut rated: Rated<WORDS>,
        mut cells: Cells<WORDS>,
    ) -> Result<Rated<WORDS>, Limit> {
        // The boxes that are yet to be placed will need the spare floor.
        if !rated.is_placed {
            return Ok(rated);
        }
        loop {
            self.budget.check(0, 0)?;
            let bare = rated.bare;
            let cell = (bare.empty_floor() & (cells - self.design.given.floor)).pick(self.rng);
            if cell.is_empty() {
                return Ok(Rated { draft: bare, ..rated });
            }
            let walled = self.design.symmetry.closure(cell);
            cells -= walled;
            let player =
                if walled.intersects(&bare.player) { bare.region() - walled } else { bare.player };
            let less = Draft { floor: bare.floor - walled, player: player.lowest(), ..bare };
            let (pushes, states) = (rated.line.pushes.len() as u32, self.effort.most_trim_states());
            rated = less
                .connected()
                .filter(|less| self.design.given.floor.is_subset(&less.floor))
                .and_then(|less| self.solved(less, pushes, states))
                .filter(|less| less.is_placed)
                .unwrap_or(rated);
        }
    }

    /// With the worth of its difficulty.
    fn judged(&mut self, rated: Rated<WORDS>) -> Result<Rated<WORDS>, Limit> {
        let (bare, most) = (rated.bare, self.effort.most_difficulty);
        if most == 0 || !rated.is_placed {
            return Ok(rated);
        }
        let budget = self.budget.with_nodes(4 << (most / 10));
        let measured = difficulty(&level(&bare.tiles()), budget).map_or(most, |it| it.min(most));
        self.budget.check(0, 0)?;
        self.work +=
            self.effort.judging * (LEAST_JUDGING + (JUDGING << (measured.min(DEAREST) / 10)));
        Ok(Rated { judgement: difficulty_worth(self.spec, measured), ..rated })
    }
}
