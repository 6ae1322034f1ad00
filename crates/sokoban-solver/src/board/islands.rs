//! Which obstacles hang together, with any one box lifted off.
//!
//! One search for cut vertices answers that for every box of a position.

use std::ops::Range;

use super::cuts::CutSearch;

/// Ends a list of contacts or of spans.
const END: u32 = 0;

/// The connected parts of a graph of obstacles. A part is searched when it is first asked for.
pub(super) struct Islands {
    /// By node, where its two lists start.
    first_contacts: Vec<u32>,
    first_spans: Vec<u32>,
    /// For each node a linked list: an obstacle that it touches, and the next entry.
    contacts: Vec<(u32, u32)>,
    /// Likewise, the entry numbers of a part that only this node joins to its island.
    spans: Vec<(Range<u32>, u32)>,
    search: CutSearch,
    /// By entry number, the first of its island.
    firsts: Vec<u32>,
}

impl Islands {
    pub fn new(nodes: usize) -> Self {
        Self {
            first_contacts: vec![END; nodes],
            first_spans: vec![END; nodes],
            contacts: vec![(0, END)],
            spans: vec![(0..0, END)],
            search: CutSearch::new(nodes),
            firsts: vec![0],
        }
    }

    /// The most that it may come to hold.
    pub fn bytes(&self) -> usize {
        self.first_spans.len() * 48
    }

    /// Takes all contacts away.
    pub fn clear(&mut self) {
        let touching = self.contacts[1..].iter().map(|contact| contact.0);
        self.search.forget(touching.clone());
        for node in touching {
            (self.first_contacts[node as usize], self.first_spans[node as usize]) = (END, END);
        }
        self.contacts.truncate(1);
        self.spans.truncate(1);
        self.firsts.truncate(1);
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        for (node, other) in [(a, b), (b, a)] {
            let first = &mut self.first_contacts[node as usize];
            let next = std::mem::replace(first, self.contacts.len() as u32);
            self.contacts.push((other, next));
        }
    }

    /// A name for the island of `node`, without the node `absent`.
    #[inline(always)]
    pub fn of(&mut self, node: u32, absent: u32) -> u32 {
        if self.search.entered[node as usize] == 0 {
            if self.first_contacts[node as usize] == END {
                return !node;
            }
            self.search_from(node);
        }
        let entered = self.search.entered[node as usize];
        let (mut name, mut place) =
            (self.firsts[entered as usize], self.first_spans[absent as usize]);
        while place != END {
            let (span, next) = &self.spans[place as usize];
            if span.contains(&entered) {
                name = span.start;
            }
            place = *next;
        }
        name
    }

    #[inline(never)]
    fn search_from(&mut self, root: u32) {
        let Self { first_contacts, first_spans, contacts, spans, search, firsts } = self;
        // The cursor is the contact last given.
        let neighbour = |node: u32, last: &mut u32| {
            *last = if *last == END {
                first_contacts[node as usize]
            } else {
                contacts[*last as usize].1
            };
            (*last != END).then(|| contacts[*last as usize].0)
        };
        let island = search.run(root, neighbour, |node, span| {
            let next = std::mem::replace(&mut first_spans[node as usize], spans.len() as u32);
            spans.push((span, next));
        });
        firsts.resize(island.end as usize, island.start);
    }
}
