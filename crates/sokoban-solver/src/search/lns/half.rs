//! Half of a solution: legal pushes from the start, or pulls from the solved board.

use std::ops::Range;

use grid_core::{Cell, CellSet, Words};

use crate::board::{BoxMove, MacroMove, Path, Problem, Route, State, WALL};
use crate::deadlock::Deadlocks;
use crate::work::Work;

/// The moves of one box in a row, and where they lead.
#[derive(Clone)]
struct Run<W> {
    moves: Range<usize>,
    boxes: CellSet<W>,
}

#[derive(Clone)]
pub(super) struct Half<'a, W: Words> {
    problem: &'a Problem<W>,
    moves: Vec<BoxMove>,
    runs: Vec<Run<W>>,
}

impl<'a, W: Words> Half<'a, W> {
    pub fn new(problem: &'a Problem<W>) -> Self {
        Self { problem, moves: Vec::new(), runs: Vec::new() }
    }

    /// The single moves of a `path` of `problem`.
    pub async fn along(problem: &'a Problem<W>, path: &Path<W>, work: &Work) -> Self {
        let mut half = Self::new(problem);
        if let Some(route) = Route::along(path)
            && let Some((moves, _)) = route.box_moves(problem, route.player, work).await
        {
            half.extend(&moves);
        }
        half
    }

    /// With a macro move for each run. Empty if it has none.
    pub fn path(&self) -> Path<W> {
        let Some(first) = self.moves.first() else { return Path::new() };
        let state = |boxes: &CellSet<W>, player| {
            State::new(boxes.clone(), &self.problem.board.region(player, boxes))
        };
        let steps = self.runs.iter().rev().map(|Run { moves, boxes }| {
            let (first, last) = (self.moves[moves.start], self.moves[moves.end - 1]);
            let state = state(boxes, last.after);
            let step = MacroMove { from: first.from, to: last.to, player: state.player };
            (state, Some(step))
        });
        steps.chain([(state(&self.problem.origins, first.stand), None)]).collect()
    }

    pub fn problem(&self) -> &'a Problem<W> {
        self.problem
    }

    pub fn moves(&self) -> &[BoxMove] {
        &self.moves
    }

    /// How many runs it has.
    pub fn len(&self) -> usize {
        self.runs.len()
    }

    pub fn run(&self, number: usize) -> &[BoxMove] {
        &self.moves[self.runs[number].moves.clone()]
    }

    pub fn runs_from(&self, first: usize) -> impl Iterator<Item = &[BoxMove]> {
        self.runs[first..].iter().map(|run| &self.moves[run.moves.clone()])
    }

    /// After all its moves.
    pub fn boxes(&self) -> &CellSet<W> {
        self.boxes_after(self.len())
    }

    /// The cells in which its end differs from `targets`.
    pub fn defects(&self, targets: &CellSet<W>) -> CellSet<W> {
        self.boxes() ^ targets
    }

    pub fn region(&self) -> CellSet<W> {
        self.region_after(self.len())
    }

    /// Where the player can be after so many runs. Before the first pull, that is anywhere.
    pub fn region_after(&self, runs: usize) -> CellSet<W> {
        let (board, boxes) = (&self.problem.board, self.boxes_after(runs));
        match self.player_after(runs) {
            WALL => &board.floor - boxes,
            player => board.region(player, boxes),
        }
    }

    /// Its first so many runs.
    pub fn prefix(&self, runs: usize) -> Self {
        let end = self.runs[..runs].last().map_or(0, |run| run.moves.end);
        let (moves, runs) = (self.moves[..end].to_vec(), self.runs[..runs].to_vec());
        Self { problem: self.problem, moves, runs }
    }

    /// Adds moves that are known to be legal.
    pub fn extend(&mut self, moves: &[BoxMove]) {
        for run in moves.chunk_by(|step, next| step.to == next.from) {
            let (mut first, mut boxes) = (self.moves.len(), self.boxes().clone());
            boxes.remove(run[0].from);
            boxes.insert(run[run.len() - 1].to);
            if self.moves.last().is_some_and(|last| last.to == run[0].from) {
                first = self.runs.pop().map_or(first, |last| last.moves.start);
            }
            self.moves.extend(run);
            self.runs.push(Run { moves: first..self.moves.len(), boxes });
            self.cut_loop();
        }
    }

    /// Adds a run of another half, if it is legal here and leads to no known deadlock.
    pub fn replay(&mut self, run: &[BoxMove], deadlocks: &Deadlocks<W>, work: &Work) -> bool {
        let (board, last) = (&self.problem.board, run[run.len() - 1]);
        let (others, mut player) =
            (self.boxes().without(run[0].from), self.player_after(self.len()));
        work.spend(board.pace());
        let is_legal = self.boxes().contains(run[0].from)
            && !run.iter().any(|step| others.contains(step.needs) || others.contains(step.stand))
            && run.iter().all(|step| {
                let start = std::mem::replace(&mut player, step.after);
                [step.stand, WALL].contains(&start) || {
                    work.spend(board.pace());
                    board.connects(&others.with(step.from), start, step.stand)
                }
            })
            && !deadlocks.rejects_move(&others, last.to, last.after);
        if is_legal {
            self.extend(run);
        }
        is_legal
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.moves[..])
            + self.runs.len() * (size_of::<Run<W>>() + self.problem.board.heap_bytes())
    }

    /// Drops the last few runs, if they have come back to where they began.
    fn cut_loop(&mut self) {
        const LONGEST_LOOP: usize = 16;
        let (last, board) = (self.len(), &self.problem.board);
        let is_same = |&runs: &usize| {
            let (boxes, player) = (self.boxes_after(runs), self.player_after(runs));
            boxes == self.boxes()
                && (player == WALL || board.connects(boxes, player, self.player_after(last)))
        };
        if let Some(runs) = (last.saturating_sub(LONGEST_LOOP)..last).find(is_same) {
            self.moves.truncate(self.runs[runs].moves.start);
            self.runs.truncate(runs);
        }
    }

    fn boxes_after(&self, runs: usize) -> &CellSet<W> {
        self.runs[..runs].last().map_or(&self.problem.origins, |run| &run.boxes)
    }

    /// A wall if he may be anywhere.
    fn player_after(&self, runs: usize) -> Cell {
        match self.runs[..runs].last() {
            Some(run) => self.moves[run.moves.end - 1].after,
            None if self.problem.is_forward() => self.problem.board.layout.player,
            None => WALL,
        }
    }
}
