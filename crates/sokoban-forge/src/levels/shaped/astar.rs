//! A* for the fewest pushes of a draft, on the sum of the boxes' distances to the nearest goal.
//!
//! A level takes thousands of drafts, so this works on their bitboards and keeps its tables, where
//! the solver would build new ones for each board.
//!
//! In a warehouse a box leaves the board at a gate. One that can get there with no detour, while
//! the others stay put, goes at once. That loses nothing: it costs the least that the box can cost,
//! and only frees floor. So the search sees only the positions in which the player is stuck.

use grid_core::{Cell, Direction};
use rustc_hash::FxHashMap;

use super::distances::Distances;
use super::draft::Draft;
use super::pruning::{corral, is_frozen};
use crate::cells::{Bitboard, Cells, Push};

/// A solution with the fewest pushes.
#[derive(Clone)]
pub(super) struct Line<const WORDS: usize> {
    pub pushes: Vec<Push<WORDS>>,
    /// How many more they are than the boxes would take if each were alone.
    pub detours: usize,
    /// The states that the search expanded.
    pub states: usize,
}

struct State<const WORDS: usize> {
    boxes: Cells<WORDS>,
    region: Cells<WORDS>,
    reached_by: Option<Candidate>,
    /// The state before it whose boxes have the same hash.
    alike: Option<u32>,
}

#[derive(Clone, Copy)]
struct Candidate {
    parent: u32,
    from: Cell,
    way: Direction,
}

/// It keeps its tables from draft to draft.
#[derive(Default)]
pub(super) struct AStar<const WORDS: usize> {
    states: Vec<State<WORDS>>,
    /// The last state with each hash of the boxes.
    last: FxHashMap<u64, u32>,
    /// A stack for each number of detours.
    open: Vec<Vec<Candidate>>,
    /// The states of all its searches.
    pub expanded: u64,
}

impl<const WORDS: usize> AStar<WORDS> {
    /// With room for lists to have doubled, and for a dozen candidates.
    pub const BYTES_PER_STATE: usize =
        2 * (size_of::<State<WORDS>>() + 12 * size_of::<Candidate>() + 24);

    /// `None` if there is no solution that short, or none is found in so many states.
    pub fn solve(
        &mut self,
        draft: &Draft<WORDS>,
        most_pushes: u32,
        most_states: usize,
    ) -> Option<Line<WORDS>> {
        let distances = Distances::new(draft.floor, draft.goals | draft.gates);
        let bound = draft.boxes.iter().map(|cell| distances.of(cell, draft.player));
        let slack = bound.sum::<Option<u32>>().and_then(|bound| most_pushes.checked_sub(bound));
        let slack = slack? as usize;
        self.states.clear();
        self.last.clear();
        self.open.iter_mut().for_each(Vec::clear);

        let (mut detours, mut next) = (0, None);
        loop {
            if let Some(state) = self.reach(draft, &distances, next) {
                if state.boxes == draft.goals {
                    let states = self.states.len();
                    return Some(Line {
                        pushes: self.line(draft, &distances, next),
                        detours,
                        states,
                    });
                }
                if self.states.len() >= most_states {
                    return None;
                }
                self.expand(draft, &distances, state, detours, slack);
            }
            let fewest = (detours..self.open.len()).find(|&at| !self.open[at].is_empty());
            detours = fewest?;
            next = self.open[detours].pop();
        }
    }

    /// The boxes and the player after a push, or at the start.
    fn after(&self, draft: &Draft<WORDS>, push: Option<Candidate>) -> [Cells<WORDS>; 2] {
        push.map_or([draft.boxes, draft.player], |Candidate { parent, from, way }| {
            let boxes = &self.states[parent as usize].boxes;
            [boxes.moved(from, Cells::<WORDS>::ahead(from, way)), Cells::EMPTY.with(from)]
        })
    }

    /// The state after a push, unless it is known or dead.
    fn reach(
        &self,
        draft: &Draft<WORDS>,
        distances: &Distances<WORDS>,
        push: Option<Candidate>,
    ) -> Option<State<WORDS>> {
        let [pushed, player] = self.after(draft, push);
        if self.is_known(pushed, player) || is_frozen(draft, distances.live, pushed) {
            return None;
        }
        let [boxes, region] = deliver(draft, distances, pushed, player, |_| {});
        let is_new = boxes == pushed || !self.is_known(boxes, player);
        is_new.then_some(State { boxes, region, reached_by: push, alike: None })
    }

    fn is_known(&self, boxes: Cells<WORDS>, player: Cells<WORDS>) -> bool {
        let state = |number: u32| &self.states[number as usize];
        let last = self.last.get(&boxes.salted_hash(0)).copied().map(state);
        std::iter::successors(last, |known| known.alike.map(state))
            .any(|known| known.boxes == boxes && known.region.intersects(&player))
    }

    fn expand(
        &mut self,
        draft: &Draft<WORDS>,
        distances: &Distances<WORDS>,
        state: State<WORDS>,
        detours: usize,
        slack: usize,
    ) {
        let State { boxes, region, reached_by, .. } = state;
        let parent = self.states.len() as u32;
        let alike = self.last.insert(boxes.salted_hash(0), parent);
        self.states.push(State { alike, ..state });
        self.expanded += 1;

        let movers = corral(draft, distances.live, boxes, region).unwrap_or(boxes);
        let last_box = reached_by.map(|push| Cells::<WORDS>::ahead(push.from, push.way));
        let last_box = last_box.map_or(Cells::EMPTY, |cell| Cells::EMPTY.with(cell)) & movers;
        // The box just pushed is listed last and so tried first, which keeps box changes few.
        for group in [movers - last_box, last_box] {
            for way in Direction::ALL {
                let has_room = (distances.live - boxes).shifted(way.opposite());
                for from in group & region.shifted(way) & has_room {
                    let total = distances.detour(from, way).map(|detour| detours + detour);
                    let Some(total) = total.filter(|&total| total <= slack) else { continue };
                    if self.open.len() <= total {
                        self.open.resize_with(total + 1, Vec::new);
                    }
                    self.open[total].push(Candidate { parent, from, way });
                }
            }
        }
    }

    /// All pushes up to `last`, with the deliveries between them.
    fn line(
        &self,
        draft: &Draft<WORDS>,
        distances: &Distances<WORDS>,
        last: Option<Candidate>,
    ) -> Vec<Push<WORDS>> {
        let earlier = |push: &Candidate| self.states[push.parent as usize].reached_by;
        let mut steps: Vec<_> = std::iter::successors(last, earlier).map(Some).collect();
        steps.push(None);
        let mut line = Vec::new();
        for push in steps.into_iter().rev() {
            let [boxes, player] = self.after(draft, push);
            line.extend(push.map(|push| (player, push.way)));
            deliver(draft, distances, boxes, player, |route| line.extend(route));
        }
        line
    }
}

/// The boxes and the player's region, once every box that can has gone straight to a gate.
fn deliver<const WORDS: usize>(
    draft: &Draft<WORDS>,
    distances: &Distances<WORDS>,
    mut boxes: Cells<WORDS>,
    player: Cells<WORDS>,
    mut record: impl FnMut(Vec<Push<WORDS>>),
) -> [Cells<WORDS>; 2] {
    let mut region = player.flood(draft.floor - boxes);
    while !draft.gates.is_empty() {
        let route = |cell| distances.route(cell, region, draft.floor - boxes.without(cell), None);
        let advancing = boxes & distances.advancing(region, draft.floor - boxes);
        let Some(route) = advancing.into_iter().find_map(route) else { break };
        boxes -= route[0].0;
        region = region.flood(draft.floor - boxes);
        record(route);
    }
    [boxes, region]
}
