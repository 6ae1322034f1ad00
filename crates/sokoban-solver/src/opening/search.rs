//! The search of the position after an opening, told in whole solutions.

use grid_core::Budget;

use super::Opening;
use crate::{Event, Objective, Options, Outcome, ReplayError, Solution, Solver, Verdict};

/// Two objectives take turns of this many nodes.
const NODES_PER_TURN: u64 = 100_000;

impl Opening {
    /// Solves its position. The solutions of `options`, of the events and of the outcome are whole
    /// ones, and the lower bound is for those that start with these moves. A known solution that
    /// starts otherwise is left out.
    ///
    /// A line or a session may run on from the opening. For those objectives the bound allows for
    /// that, and no solution is called optimal unless the opening is empty.
    ///
    /// # Errors
    /// If the opening is empty, and a known solution does not solve the level.
    pub fn solve(
        &self,
        options: Options,
        budget: Budget,
        mut on_event: impl FnMut(Event),
    ) -> Result<Outcome, ReplayError> {
        let mut search = Search::new(self, options)?;
        let outcome = search.run(budget, &mut on_event);
        Ok(search.whole(outcome))
    }

    /// Like [`solve`](Self::solve), for two objectives at once. They share the budget equally until
    /// one is proven, and each works on the other's solutions too. An event comes with 0 or 1, for
    /// whose it is.
    ///
    /// ```
    /// use sokoban_solver::{Budget, Level, Objective, Opening, Options};
    ///
    /// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
    /// let both = [Objective::Moves, Objective::Pushes].map(Options::new);
    /// let outcomes = Opening::new(&level, [])?.solve_both(both, Budget::new(), |_, _| {})?;
    /// assert_eq!(outcomes.map(|outcome| outcome.lower_bound), [Some(3), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_both(
        &self,
        [first, second]: [Options; 2],
        budget: Budget,
        mut on_event: impl FnMut(usize, Event),
    ) -> Result<[Outcome; 2], ReplayError> {
        let mut searches = [Search::new(self, first)?, Search::new(self, second)?];
        let budget = budget.with_memory(budget.memory() / 2);
        let (mut nodes, mut is_running, mut limit) = ([0; 2], [true; 2], None);
        while is_running.contains(&true) {
            for (own, other) in [(0, 1), (1, 0)] {
                let left = budget.nodes().saturating_sub(nodes[0] + nodes[1]);
                let turn = NODES_PER_TURN.min(left.div_ceil(2));
                if !is_running[own] {
                    continue;
                }
                let before = searches[own].solver.best().map(Solution::metrics);
                let outcome =
                    searches[own].run(budget.with_nodes(turn), &mut |it| on_event(own, it));
                is_running[own] = turn > 0 && outcome.nodes >= nodes[own] + turn;
                nodes[own] = outcome.nodes;
                match outcome.verdict {
                    Verdict::Unsolvable(_) => return Ok([outcome.clone(), outcome]),
                    Verdict::OutOfBudget(reason) => limit = Some(reason),
                    Verdict::Solved { solution, .. } if Some(solution.metrics()) != before => {
                        searches[other].solver.suggest(solution);
                    }
                    Verdict::Solved { .. } => {}
                }
            }
        }
        // A run of no nodes takes in the other's last solution.
        Ok([0, 1].map(|own| {
            let mut outcome = searches[own].run(budget.with_nodes(0), &mut |it| on_event(own, it));
            if let (Verdict::OutOfBudget(reason), Some(limit)) = (&mut outcome.verdict, limit) {
                *reason = limit;
            }
            searches[own].whole(outcome)
        }))
    }
}

struct Search<'a> {
    opening: &'a Opening,
    objective: Objective,
    solver: Solver,
    /// The best known solution that starts with the opening, unless that is empty.
    known: Option<Solution>,
}

impl<'a> Search<'a> {
    fn new(opening: &'a Opening, mut options: Options) -> Result<Self, ReplayError> {
        let (objective, mut known) = (options.objective, None);
        if !opening.steps.is_empty() {
            options.solutions =
                options.solutions.iter().filter_map(|it| opening.rest_of(it)).collect();
            let wholes = options.solutions.iter().filter_map(|rest| opening.complete(rest).ok());
            known = wholes.min_by_key(|whole| objective.rank(whole.metrics()));
        }
        Ok(Self { opening, objective, known, solver: Solver::new(&opening.position, options)? })
    }

    /// Its outcome is about the position.
    fn run(&mut self, budget: Budget, on_event: &mut dyn FnMut(Event)) -> Outcome {
        let Self { opening, objective, solver, known } = self;
        solver.run(budget, |event| match event {
            Event::Solution(rest) if !opening.steps.is_empty() => {
                let whole = opening.complete(rest).expect("it solves the position");
                let rank = |solution: &Solution| objective.rank(solution.metrics());
                if known.as_ref().is_none_or(|known| rank(&whole) < rank(known)) {
                    on_event(Event::Solution(known.insert(whole)));
                }
            }
            event => on_event(event),
        })
    }

    fn whole(&mut self, mut outcome: Outcome) -> Outcome {
        let (objective, steps) = (self.objective, &self.opening.steps);
        let pushes = steps.iter().filter(|step| step.pushes).count() as u32;
        let mut spent = objective.cost(pushes, steps.len() as u32).first;
        if let (Verdict::Solved { solution, optimal }, Some(whole)) =
            (&mut outcome.verdict, self.known.take())
        {
            if !objective.is_additive() {
                let [of_whole, of_rest] =
                    [&whole, &*solution].map(|it| objective.rank(it.metrics())[0]);
                (spent, *optimal) = (of_whole.saturating_sub(of_rest + 1), false);
            }
            *solution = whole;
        }
        outcome.lower_bound = outcome.lower_bound.map(|bound| bound + spent);
        outcome
    }
}
