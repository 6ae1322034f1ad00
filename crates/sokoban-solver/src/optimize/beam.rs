//! A beam search for cheaper moves through a window.
//!
//! It is Gouëzel's vicinity search with a beam in place of a radius. A layer holds the states after
//! one number of moves, in classes by their [strays](super::anchors), and the most promising of each
//! class are expanded. So the near states are never crowded out by far ones that only look good,
//! and a far one that comes back has changed the order of play.
//!
//! Without a width it is A*, with a layer for each bound on the first measure.

use grid_core::{Cell, CellSet, Direction};

use super::anchors::{Anchors, Nearness};
use super::estimate::{Estimate, Rest, Weights};
use super::frontier::{Candidate, Frontier};
use super::level_view::{LevelView, Rules};
use super::scale::{Scale, WalkEnd};
use super::walker::Walker;
use super::window::{Boxes, Window};
use crate::board::{BoxMove, Layout, Sides, WALL};
use crate::table::Index;
use crate::work::{Held, Work};

const UNITS_PER_STATE: u64 = 6;
/// A state takes one more unit for so many boxes, or words of its set.
const BOXES_PER_UNIT: usize = 8;
/// A beam gives up after the layers of the known moves, and this part of them more.
const SPARE_LAYERS: usize = 4;
/// Enough to get to the far side of a box in the open, or to the next box.
const STEPS_ROUND_A_BOX: u16 = 6;

/// How much a search may expand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breadth {
    /// The states for each layer and class. With `None`, the search misses nothing.
    pub width: Option<usize>,
    /// The numbers of strays that have classes of their own. The last takes any more too.
    pub strays: usize,
    /// The classes for each of those, by [streak](Node::streak).
    pub streaks: usize,
    /// How many steps farther the player may walk than to the next known move.
    pub reach: u16,
}

impl Breadth {
    pub const COMPLETE: Self = Self { width: None, strays: 0, streaks: 1, reach: u16::MAX };

    /// Leaves at most so many `states` to a layer, and says whether it had more.
    pub fn narrow(&mut self, states: usize) -> bool {
        let (before, widest) = (self.width, (states / self.classes()).max(1));
        self.width = before.min(Some(widest));
        self.width < before
    }

    /// The most in a layer.
    pub fn states(&self) -> usize {
        self.width.map_or(usize::MAX, |width| width * self.classes())
    }

    /// The first is for the known moves.
    fn classes(&self) -> usize {
        1 + self.strays * self.streaks
    }

    /// Streaks are told apart by their logarithms: below 8, below 32, and so on.
    #[inline]
    fn class_of(&self, node: &Node) -> usize {
        let streak = ((node.streak / 4).max(1).ilog2() as usize).div_ceil(2).min(self.streaks - 1);
        1 + usize::from(node.nearness.strays).min(self.strays).saturating_sub(1) * self.streaks
            + streak
    }
}

#[derive(Clone, Copy)]
struct Node {
    price: u64,
    rest: Rest,
    /// The root is its own.
    parent: u32,
    layer: u32,
    /// The known moves made since its last other one. Old strays that lead nowhere would otherwise
    /// keep new ones out of the beam.
    streak: u16,
    nearness: Nearness,
    /// The boxes that are not on targets.
    misplaced: u16,
    walk_end: WalkEnd,
}

pub(super) struct Beam<'a> {
    layout: &'a Layout,
    sides: &'a Sides,
    rules: &'a mut dyn Rules,
    work: &'a Work,
    window: &'a Window,
    scale: Scale,
    breadth: Breadth,
    estimate: Estimate,
    anchors: Anchors,
    walker: Walker<'a>,
    frontier: Frontier,
    nodes: Vec<Node>,
    /// The boxes of each node in turn.
    words: Vec<u64>,
    index: Index,
    /// Of the current state.
    boxes: Boxes,
    /// The moves of the current bucket.
    moves: Vec<Candidate>,
    weights: Weights,
    last_layer: usize,
    known_price: u64,
    /// Only a lower price is of use.
    limit: u64,
    best: Option<u32>,
    held: Held,
}

impl<'a> Beam<'a> {
    /// It looks for moves that cost no more than the window's own, which must be some.
    pub async fn new(
        LevelView { layout, sides, rules, work }: &'a mut LevelView,
        window: &'a Window,
        scale: Scale,
        breadth: Breadth,
        weights: Weights,
    ) -> Self {
        let mut walker = Walker::new(layout, scale.objective);
        let prices = window.prices(&scale, &mut walker, work).await;
        let estimate = Estimate::new(layout, sides, window, &prices, &scale, weights, work).await;
        let known_price = prices[prices.len() - 1];
        let layers = window.moves.len();
        let rules = &mut *rules[window.search];
        rules.catch_up();
        let root = Node {
            price: 0,
            rest: estimate.at_origins,
            parent: 0,
            layer: 0,
            streak: 0,
            nearness: Nearness::default(),
            misplaced: (&window.origins - &window.targets).len() as u16,
            walk_end: window.entry,
        };
        let mut beam = Self {
            layout,
            sides,
            rules,
            work,
            window,
            scale,
            breadth,
            estimate,
            anchors: Anchors::new(window),
            walker,
            frontier: Frontier::new(breadth.classes(), breadth.width),
            nodes: Vec::new(),
            words: Vec::new(),
            index: Index::new(),
            boxes: window.origins.clone(),
            moves: Vec::new(),
            weights,
            last_layer: layers + layers / SPARE_LAYERS + 8,
            known_price,
            limit: scale.just_above(known_price),
            best: None,
            held: work.hold(),
        };
        beam.visit(root);
        beam
    }

    /// From now on, only moves that cost less than `price` are of use.
    pub fn demand(&mut self, price: u64) {
        self.limit = self.limit.min(price);
    }

    /// Expands the states along other `moves` from the window's start, so that the search can cross
    /// from those to the known ones. It has to come before [`Self::advance`].
    pub async fn follow(&mut self, moves: &[BoxMove]) {
        let reach = std::mem::replace(&mut self.breadth.reach, u16::MAX);
        self.walker.explore(self.boxes.view(), self.window.entry, WALL, reach);
        for (parent, &step) in (0..).zip(moves) {
            let Some(node) = self.child(parent, step) else { break };
            self.boxes.remove(step.from);
            self.boxes.insert(step.to);
            if !self.visit(node) {
                break;
            }
            self.work.checkpoint().await;
        }
        self.breadth.reach = reach;
    }

    /// Searches the next bucket, and returns its layer. `None` once the search is over.
    pub async fn advance(&mut self) -> Option<usize> {
        let layer = self.frontier.pop(&mut self.moves)?;
        if self.breadth.width.is_some() && layer > self.last_layer {
            self.frontier.has_dropped_any = true;
            return None;
        }
        let enough = self.nodes.len().saturating_add(self.frontier.width().unwrap_or(usize::MAX));
        for place in 0..self.moves.len() {
            if self.nodes.len() == enough {
                self.frontier.has_dropped_any = true;
                break;
            }
            self.try_move(self.moves[place]);
            self.held.set(self.bytes());
            self.work.checkpoint().await;
        }
        Some(layer)
    }

    /// The cheapest moves that it has found.
    pub fn best(&self) -> Option<Vec<BoxMove>> {
        let (mut id, mut moves) = (self.best?, Vec::new());
        while id != 0 {
            let Node { parent, walk_end, .. } = self.nodes[id as usize];
            let from = self.layout.step(walk_end.held_box, walk_end.direction?.opposite());
            moves.push(self.window.search.box_move(self.layout, from, walk_end.direction?));
            id = parent;
        }
        moves.reverse();
        Some(moves)
    }

    /// Whether those are cheaper than the known ones.
    pub fn has_gained(&self) -> bool {
        self.scale.is_below(self.limit, self.known_price)
    }

    /// The price that moves now have to be below.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Whether it has left out no state that might have led to cheaper moves.
    pub fn is_complete(&self) -> bool {
        !self.frontier.has_dropped_any
    }

    pub fn bytes(&self) -> usize {
        let states = size_of_val(&self.nodes[..]) + size_of_val(&self.words[..]);
        states + self.index.bytes() + self.frontier.bytes() + self.anchors.bytes()
    }

    /// The memory for one state.
    pub fn bytes_each(layout: &Layout) -> usize {
        size_of::<Node>() + layout.words * size_of::<u64>() + size_of::<Candidate>()
    }

    fn try_move(&mut self, Candidate { price, parent, from, direction, .. }: Candidate) {
        let (step, words) =
            (self.window.search.box_move(self.layout, from, direction), self.layout.words);
        self.work.spend(1 + words as u64 / 16);
        let Some(node) = self.child_at(parent, step, price) else { return };
        self.boxes.0.copy_from_slice(&self.words[parent as usize * words..][..words]);
        self.boxes.remove(step.from);
        if !self.rules.rejects(self.boxes.view(), step, self.work) {
            self.boxes.insert(step.to);
            self.visit(node);
        }
    }

    /// For a move of the current state. `None` if it is illegal, or too dear.
    #[inline(always)]
    fn child(&self, parent: u32, step: BoxMove) -> Option<Node> {
        let (old, next) = (&self.nodes[parent as usize], WalkEnd::before(step));
        let is_free = |cell| cell != WALL && !self.boxes.contains(cell);
        if !(self.walker.reaches(step.stand) && is_free(step.needs) && is_free(step.stand)) {
            return None;
        }
        let walk = self.walker.to(next)?;
        self.child_at(parent, step, old.price + self.scale.price(old.walk_end, walk, next))
    }

    /// `None` if nothing cheap enough can come of it.
    #[inline(always)]
    fn child_at(&self, parent: u32, step: BoxMove, price: u64) -> Option<Node> {
        let (old, window) = (&self.nodes[parent as usize], self.window);
        let (from, to) = self.sides.of_move(window.search, step);
        let rest = self.estimate.after(old.rest, from, to)?;
        let is_misplaced = |cell| u16::from(!window.targets.contains(cell));
        let misplaced = old.misplaced + is_misplaced(step.to) - is_misplaced(step.from);
        // Each misplaced box takes a line and a change, but for the one that the player holds.
        let least = price
            + self.scale.of_pushes(rest.pushes.max(misplaced.into()) as u32)
            + self.scale.of_boxes((misplaced - is_misplaced(step.to)).into());
        if !self.scale.is_below(least, self.limit) {
            return None;
        }
        let layer =
            if self.breadth.width.is_some() { old.layer + 1 } else { Scale::split(least).first };
        let (nearness, walk_end) = (self.anchors.after(old.nearness, step), WalkEnd::after(step));
        let streak = if nearness.anchor > old.nearness.anchor { old.streak + 1 } else { 0 };
        Some(Node { price, rest, parent, layer, streak, nearness, misplaced, walk_end })
    }

    /// Stores and expands the current state, unless an expanded one is as good.
    fn visit(&mut self, mut node: Node) -> bool {
        let hash = self.boxes.salted_hash(self.weights.seed);
        let is_beaten = |price| !self.scale.is_below(node.price, price);
        if self.rivals(hash).any(|rival| rival.walk_end == node.walk_end && is_beaten(rival.price))
        {
            return false;
        }
        if self.breadth.width.is_some() {
            node.nearness = self.anchors.nearest(node.nearness, self.boxes.view());
        }
        let size = (self.layout.starts.len() + self.layout.words) / BOXES_PER_UNIT;
        let (until, beyond) = self.extent_of_walk(&node);
        let walked = self.walker.explore(self.boxes.view(), node.walk_end, until, beyond);
        self.work.count(1, UNITS_PER_STATE + size as u64 + walked);
        let can_catch_up = |rival: &Node| {
            let walk = self.walker.to(WalkEnd::idle(rival.walk_end.player));
            walk.is_some_and(|walk| is_beaten(rival.price + self.scale.of_catching_up(walk.steps)))
        };
        if self.rivals(hash).any(can_catch_up) {
            return false;
        }
        let id = self.nodes.len() as u32;
        self.index.insert(hash, id);
        self.nodes.push(node);
        self.words.extend_from_slice(self.boxes.words());
        if node.misplaced == 0
            && let Some(walk) = self.walker.to_end(self.window.exit)
        {
            let price = node.price + self.scale.price(node.walk_end, walk, self.window.exit);
            if self.scale.is_below(price, self.limit) {
                (self.limit, self.best) = (price, Some(id));
            }
        }
        self.expand(id, hash);
        true
    }

    /// A cell that the player must get to, and how much farther he may go.
    #[inline]
    fn extent_of_walk(&self, node: &Node) -> (Cell, u16) {
        let WalkEnd { player, held_box, .. } = node.walk_end;
        match self.window.moves.get(node.nearness.anchor as usize) {
            _ if node.misplaced == 0 || self.breadth.reach == u16::MAX => (WALL, u16::MAX),
            _ if node.streak == 0
                && node.nearness.strays > 0
                && self.window.passed.contains(held_box) =>
            {
                (player, STEPS_ROUND_A_BOX)
            }
            next => (next.map_or(WALL, |next| next.stand), self.breadth.reach),
        }
    }

    /// The expanded states that have the current boxes.
    #[inline]
    fn rivals(&self, hash: u64) -> impl Iterator<Item = &Node> {
        let words = self.layout.words;
        let is_same = move |&id: &u32| {
            CellSet(&self.words[id as usize * words..][..words]) == self.boxes.view()
        };
        self.index.candidates(hash).filter(is_same).map(|id| &self.nodes[id as usize])
    }

    fn expand(&mut self, parent: u32, hash: u64) {
        let (old, mut lot) = (self.nodes[parent as usize], hash);
        for from in self.boxes.iter().filter(|&from| !self.window.fixed.contains(from)) {
            for direction in Direction::ALL {
                let step = self.window.search.box_move(self.layout, from, direction);
                let Some(node) = self.child(parent, step) else { continue };
                let (class, guess) = self.judge(&old, step, &node);
                lot = lot.rotate_left(7);
                let score = i64::from(guess) << 32 | i64::from(lot as u32);
                let candidate = Candidate { price: node.price, score, parent, from, direction };
                self.frontier.push(node.layer as usize, class, candidate);
            }
        }
    }

    /// The class of a `node`, and the guess to rank it by. A known move from a state of the known
    /// moves has a class to itself, so that no gain is ever crowded out.
    #[inline]
    fn judge(&self, old: &Node, step: BoxMove, node: &Node) -> (usize, i32) {
        let (anchor, is_known) = (node.nearness.anchor as usize, node.streak > 0);
        if is_known && old.nearness.strays == 0 {
            return (0, self.estimate.exact(node.price, anchor));
        }
        let guess = self.estimate.guess(node.price, node.rest, step, anchor);
        let switches = !is_known && step.from != old.walk_end.held_box;
        (self.breadth.class_of(node), guess + if switches { self.weights.switching } else { 0 })
    }
}
