//! A short greedy search from the end of one half toward the end of the other.

use std::ops::Range;

use grid_core::{Cell, CellSet, Words};
use rand::Rng;

use super::half::Half;
use crate::board::{BoxMove, Problem, WALL};
use crate::cpu::accelerated;
use crate::deadlock::{Deadlocks, urgent_boxes, urgent_boxes_near};
use crate::heuristic::{Pair, Pairing, Windows};
use crate::search::move_queue::{Edge, MoveQueue, Rating, Weights};
use crate::search::restarts::any_cell;
use crate::table::Index;
use crate::work::Work;

const COUNTERS: usize = 1 << 13;
/// Its memory is counted once in so many nodes.
const NODES_PER_ACCOUNT: usize = 1024;
const UNITS_PER_REPAIR: u64 = 60;
/// A state takes a unit more for so many loose boxes, and for so many moves.
const UNITS_PER_STATE: u64 = 7;
const BOXES_PER_UNIT: usize = 8;
const MOVES_PER_UNIT: usize = 3;

/// The end of the other half, and how the way to it is measured.
pub(super) struct Aim<'a, W: Words> {
    pub targets: &'a CellSet<W>,
    pub region: &'a CellSet<W>,
    pub pairing: &'a Pairing,
    pub windows: &'a Windows,
    pub weights: Weights,
    /// What a defect costs on each cell.
    pub prices: &'a [i32],
}

impl<W: Words> Aim<'_, W> {
    pub fn is_reached(&self, boxes: &CellSet<W>, region: &CellSet<W>) -> bool {
        boxes == self.targets && region.intersects(self.region)
    }

    #[inline(always)]
    fn price_change(&self, step: BoxMove) -> i32 {
        let of_box = |cell: Cell| match self.prices[cell.index()] {
            price if self.targets.contains(cell) => -price,
            price => price,
        };
        of_box(step.to) - of_box(step.from)
    }
}

struct Node<W: Words> {
    boxes: CellSet<W>,
    region: CellSet<W>,
    edge: Edge,
    /// Its assignment, in [`Repair::pairs`].
    pairs: Range<u32>,
    /// How much more its defects cost than the root's.
    price: i32,
}

pub(super) struct Repair<'a, W: Words> {
    problem: &'a Problem<W>,
    aim: &'a Aim<'a, W>,
    deadlocks: &'a mut Deadlocks<W>,
    /// If there are any, only these boxes move, and those beside a change.
    movers: Option<&'a CellSet<W>>,
    nodes: Vec<Node<W>>,
    pairs: Vec<Pair>,
    index: Index,
    queue: MoveQueue<'a>,
    /// The assignment of the newest node, and by spot the place of each box in it.
    newest: Vec<Pair>,
    places: Vec<u16>,
    moves: Vec<BoxMove>,
    work: &'a Work,
}

impl<'a, W: Words> Repair<'a, W> {
    pub fn new(
        problem: &'a Problem<W>,
        aim: &'a Aim<'a, W>,
        deadlocks: &'a mut Deadlocks<W>,
        movers: Option<&'a CellSet<W>>,
        work: &'a Work,
    ) -> Self {
        work.spend(UNITS_PER_REPAIR);
        let queue = MoveQueue::new(&problem.board.layout, aim.windows, aim.weights, COUNTERS);
        let (index, places) = (Index::new(), vec![0; problem.board.sides.table_len()]);
        let (nodes, pairs, newest, moves) = Default::default();
        Self {
            problem,
            aim,
            deadlocks,
            movers,
            nodes,
            pairs,
            index,
            queue,
            newest,
            places,
            moves,
            work,
        }
    }

    /// Extends `half` to the best state that it finds, and gives that state's rating without the
    /// prices. It ends after `patience` of work without a gain.
    pub async fn run(
        mut self,
        half: &mut Half<'_, W>,
        patience: u64,
        random: &mut impl Rng,
    ) -> i32 {
        let (problem, work, mut held) = (self.problem, self.work, self.work.hold());
        let mut next = Some(self.root(half, random).await);
        let (mut best, mut least, mut last_gain) = (0, i32::MAX, 0);
        loop {
            if let Some(node) = next {
                let (number, rating) = (self.nodes.len(), accelerated!(|| self.rate(&node)));
                if self.aim.is_reached(&node.boxes, &node.region) {
                    half.extend(&node.edge.moves(problem, |node| self.nodes[node].edge));
                    return rating.total - node.price;
                }
                let is_best = rating.total < least;
                if !is_best || number == 0 || self.may_be_alive(&node).await {
                    if is_best {
                        (best, least, last_gain) = (number, rating.total, work.units());
                    }
                    accelerated!(|| self.expand(&node, rating, random.next_u64()));
                }
                self.index.insert(node.boxes.salted_hash(0), number as u32);
                self.nodes.push(node);
                if number % NODES_PER_ACCOUNT == 0 {
                    held.set(self.bytes());
                }
            }
            work.checkpoint().await;
            match self.queue.pop() {
                Some(edge) if work.units() - last_gain < patience => {
                    next = accelerated!(|| self.play(edge));
                }
                _ => break,
            }
        }
        half.extend(&self.nodes[best].edge.moves(problem, |node| self.nodes[node].edge));
        least - self.nodes[best].price
    }

    async fn root(&mut self, half: &Half<'_, W>, random: &mut impl Rng) -> Node<W> {
        let (board, aim, boxes) = (&self.problem.board, self.aim, half.boxes().clone());
        // Before the first pull, this picks the region too.
        let player = any_cell(&half.region(), random);
        self.newest =
            aim.pairing.assign(&board.sides, &boxes, player, aim.targets, self.work).await;
        let region = board.region(player, &boxes);
        Node { boxes, region, edge: Edge::ROOT, pairs: self.keep_assignment(), price: 0 }
    }

    /// The state after a move, unless it is old or dead.
    #[inline(always)]
    fn play(&mut self, edge: Edge) -> Option<Node<W>> {
        let (problem, board, aim) = (self.problem, &self.problem.board, self.aim);
        self.work.spend(board.pace());
        let (step, parent) =
            (problem.box_move(edge.from, edge.direction), &self.nodes[edge.parent as usize]);
        let others = parent.boxes.without(step.from);
        let boxes = others.with(step.to);
        let is_same = |node: &Node<W>| node.boxes == boxes && node.region.contains(step.after);
        if self.index.candidates(boxes.salted_hash(0)).any(|old| is_same(&self.nodes[old as usize]))
            || self.deadlocks.rejects_move(&others, step.to, step.after)
        {
            return None;
        }
        let units = UNITS_PER_STATE * board.pace() + (parent.pairs.len() / BOXES_PER_UNIT) as u64;
        self.work.count(1, units);
        let region = board.region_after(&parent.region, step, &boxes);
        if self.deadlocks.has_dead_corral_if_due(&boxes, &region, step.to) {
            return None;
        }
        self.newest.clear();
        self.newest.extend(&self.pairs[parent.pairs.start as usize..parent.pairs.end as usize]);
        aim.pairing.reassign(problem, &mut self.newest, aim.targets, step);
        let price = parent.price + aim.price_change(step);
        Some(Node { boxes, region, edge, pairs: self.keep_assignment(), price })
    }

    #[inline(always)]
    fn keep_assignment(&mut self) -> Range<u32> {
        let first = self.pairs.len() as u32;
        self.pairs.extend(&self.newest);
        first..self.pairs.len() as u32
    }

    /// Of the newest node.
    #[inline(always)]
    fn rate(&self, Node { boxes, price, .. }: &Node<W>) -> Rating {
        let (board, weights) = (&self.problem.board, self.aim.weights);
        let distance: i32 = self.newest.iter().map(|pair| i32::from(pair.steps)).sum();
        let estimate = weights.distance * distance + weights.loose * self.newest.len() as i32;
        let obstruction = weights.euler_number * board.euler_number(&(&board.floor - boxes));
        Rating { estimate, total: estimate + obstruction + price }
    }

    /// The bipartite test is too dear for any state but a new best.
    async fn may_be_alive(&mut self, node: &Node<W>) -> bool {
        self.work.spend(8 * self.problem.board.pace());
        self.deadlocks.live_cells(&node.boxes, &self.problem.targets).await.is_some()
    }

    /// Queues the moves of the newest node. The bits of `noise` break ties, so that repairs differ.
    #[inline(always)]
    fn expand(&mut self, node: &Node<W>, rating: Rating, mut noise: u64) {
        let (problem, board, aim) = (self.problem, &self.problem.board, self.aim);
        let (Node { boxes, region, edge, .. }, parent) = (node, self.nodes.len() as u32);
        let rating = self.queue.visit(*edge, boxes, aim.targets, rating);
        problem.list_moves(&self.movers(node), region, &(&board.floor - boxes), &mut self.moves);
        for (place, pair) in self.newest.iter().enumerate() {
            self.places[pair.spot.index()] = place as u16;
        }
        for &step @ BoxMove { from, direction, .. } in &self.moves {
            let (left, entered) = board.sides.of_move(problem.search, step);
            let detour = if aim.targets.contains(from) {
                1
            } else {
                let own = self.newest[usize::from(self.places[left.index()])];
                i32::from(aim.pairing.pair(entered, own.target).steps) - i32::from(own.steps)
            };
            noise = noise.rotate_left(1);
            let change = aim.weights.change(step, aim.targets, detour) + aim.price_change(step);
            self.queue.push(
                Edge { parent, from, direction },
                boxes,
                rating + change + (noise & 1) as i32,
            );
        }
        self.work.spend((self.moves.len() / MOVES_PER_UNIT) as u64);
    }

    #[inline(always)]
    fn movers(&self, Node { boxes, region, edge, .. }: &Node<W>) -> CellSet<W> {
        let (problem, board) = (self.problem, &self.problem.board);
        let urgent = match edge.from {
            WALL => urgent_boxes(problem, boxes, region, &problem.targets),
            from => urgent_boxes_near(problem, boxes, region, board.step(from, edge.direction)),
        };
        let Some(movers) = self.movers.filter(|_| urgent == *boxes) else { return urgent };
        let root = self.nodes.first().map_or(boxes, |root| &root.boxes);
        (board.around(&(root ^ boxes)) | movers) & boxes
    }

    fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node<W>>() + 2 * self.problem.board.heap_bytes())
            + size_of_val(&self.pairs[..])
            + self.index.bytes()
            + self.queue.bytes()
    }
}
