//! A certificate, and how its file is written.

use std::fmt::{self, Write};

use grid_core::{Cell, Direction};

use crate::board::SearchDirection::{self, Backward, Forward};
use crate::board::{Layout, Sides, WALL};
use crate::level::{Level, Solution, Step};
use crate::search::reduced_cost::{Derivation, Half};
use crate::work::{Held, Work};

/// What a certificate proves of a level. It displays as `sokoban-check` prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claim {
    /// A solution has so many pushes, and none has fewer.
    Optimal(u32),
    /// No solution has fewer pushes.
    AtLeast(u32),
    /// There is no solution.
    Unsolvable,
}

/// A proof of a [`Claim`]. It displays as the file that `sokoban-check` reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    claim: Claim,
    text: String,
}

impl Certificate {
    /// What it proves.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The text of its file.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal(pushes) => write!(f, "optimal {pushes}"),
            Self::AtLeast(pushes) => write!(f, "at least {pushes}"),
            Self::Unsolvable => f.write_str("unsolvable"),
        }
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Certificate {
    /// The head of the file: the board, the claim, and the solution of an optimum.
    pub(super) fn bare(level: &Level, claim: Claim, solution: Option<&Solution>) -> Self {
        let version = env!("CARGO_PKG_VERSION");
        let mut text =
            format!("sokoban-certificate 1\n{level}; sokoban-solver {version}\n{claim}\n");
        if let (Claim::Optimal(1..), Some(solution)) = (claim, solution) {
            text += &format!("solution {solution}\n");
        }
        Self { claim, text }
    }
}

/// Adds the proof to a bare certificate.
pub(super) struct ProofWriter<'a> {
    certificate: Certificate,
    layout: &'a Layout,
    /// By cell: its number in the file.
    numbers: Vec<u32>,
    work: &'a Work,
    held: Held,
}

impl<'a> ProofWriter<'a> {
    pub fn new(certificate: Certificate, layout: &'a Layout, work: &'a Work) -> Self {
        let mut numbers = vec![0; layout.table_len()];
        (0..).zip(layout.floor()).for_each(|(number, cell)| numbers[cell.index()] = number);
        Self { certificate, layout, numbers, work, held: work.hold() }
    }

    /// The certificate, with its entry in the account of memory.
    pub fn finish(self) -> (Certificate, Held) {
        (self.certificate, self.held)
    }

    /// These boxes reach too few goals.
    pub fn crowd(&mut self, boxes: &[Cell]) {
        self.write("crowd");
        boxes.iter().for_each(|&cell| self.cell(" $", cell));
        self.write("\n");
    }

    pub async fn derivation(&mut self, derivation: &Derivation, sides: &Sides) {
        self.write("zone");
        derivation.zone.iter().for_each(|&cell| self.cell(" ", cell));
        self.write("\n");
        for &cell in self.layout.floor() {
            self.spots(cell, derivation, sides);
            self.end_item(1).await;
        }
        for search in SearchDirection::BOTH {
            if let Some(half) =
                derivation.halves[search].as_ref().filter(|it| !it.lemmas.is_empty())
            {
                self.write(if search == Forward { "forward\n" } else { "backward\n" });
                self.half(half).await;
            }
        }
    }

    /// A line for each spot of `cell` that has a price, named by the first side that it has.
    fn spots(&mut self, cell: Cell, derivation: &Derivation, sides: &Sides) {
        for spot in sides.spots(cell) {
            let side = Direction::ALL.into_iter().find(|&side| {
                let player = self.layout.step(cell, side);
                player != WALL && sides.spot(cell, player) == spot
            });
            let (Some(side), Some(price)) = (side, derivation.prices[spot.index()]) else {
                continue;
            };
            let lone =
                |search| derivation.halves[search].as_ref().map_or(0, |it| it.lone[spot.index()]);
            self.cell("spot ", cell);
            self.write(format_args!(
                "{} {price} {} {}\n",
                letter(side),
                lone(Forward),
                lone(Backward)
            ));
        }
    }

    async fn half(&mut self, half: &Half) {
        for (player, cited) in &half.roots {
            self.cell("root @", *player);
            cited.iter().for_each(|place| self.write(format_args!(" {}", place + 1)));
            self.write("\n");
        }
        for (number, lemma) in (1..).zip(&half.lemmas) {
            match lemma.reduced_cost {
                Some(reduced_cost) => self.write(format_args!("{number}: {reduced_cost}")),
                None => self.write(format_args!("{number}: dead")),
            }
            self.cell(" @", lemma.player);
            lemma.boxes.iter().for_each(|&cell| self.cell(" $", cell));
            for hints in lemma.hints.chunk_by(|one, next| (one.0, one.1) == (next.0, next.1)) {
                self.cell(" ", hints[0].0);
                self.write(letter(hints[0].1));
                hints.iter().for_each(|hint| self.write(format_args!(" {}", hint.2 + 1)));
            }
            self.write("\n");
            self.end_item(8).await;
        }
    }

    async fn end_item(&mut self, units: u64) {
        self.held.set(self.certificate.text.len());
        self.work.spend(units);
        self.work.checkpoint().await;
    }

    fn cell(&mut self, prefix: &str, cell: Cell) {
        self.certificate.text += prefix;
        self.write(self.numbers[cell.index()]);
    }

    fn write(&mut self, text: impl fmt::Display) {
        write!(self.certificate.text, "{text}").expect("a string takes any text");
    }
}

fn letter(direction: Direction) -> char {
    Step { direction, pushes: false }.letter()
}
