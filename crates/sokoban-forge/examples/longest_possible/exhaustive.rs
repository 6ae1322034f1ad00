//! The longest map of a size, by branch and bound. It shares no code with the forge.
//!
//! This is shortest-path interdiction. For each player, box and target, it begins with no walls. A
//! wall never makes a solution shorter, so any longer map has a wall on the present shortest
//! solution. The search branches on which of its cells is the first such wall.

/// A set of cells in reading order, with a clear bit after each row.
type Cells = u64;

/// The most steps, and a map that takes them. `None` if a side is under 3 or the board too large.
pub fn longest_possible(width: usize, height: usize) -> Option<(usize, String)> {
    if width.min(height) < 3 || (width + 1) * height > Cells::BITS as usize {
        return None;
    }
    let stride = width + 1;
    let cells: Vec<_> = (0..stride * height).filter(|cell| cell % stride < width).collect();
    let board = cells.iter().fold(0, |board, cell| board | 1 << cell);
    let mirrored = |cell: usize, way: usize| {
        let (row, column) = (cell / stride, cell % stride);
        let row = if way & 1 == 0 { row } else { height - 1 - row };
        let column = if way & 2 == 0 { column } else { width - 1 - column };
        if way & 4 == 0 { row * stride + column } else { column * stride + row }
    };
    let ways = if width == height { 8 } else { 4 };

    let mut search = Search { stride, ..Search::default() };
    let pairs = || cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b)));
    for ends @ [player, the_box, target] in
        pairs().flat_map(|(a, b)| cells.iter().map(move |&c| [a, b, c]))
    {
        let is_first = (0..ways).all(|way| ends <= ends.map(|cell| mirrored(cell, way)));
        if is_first && player != the_box && player != target && the_box != target {
            search.ends = ends;
            search.branch(board, 1 << player | 1 << the_box | 1 << target);
        }
    }
    let Longest { steps, floor, ends } = search.longest;
    let letter = |cell: usize| match ends.iter().position(|&end| end == cell) {
        Some(end) => ['P', '*', 'O'][end],
        None if cell % stride == width => '\n',
        None => ['#', '.'][(floor >> cell & 1) as usize],
    };
    Some((steps, (0..stride * height).map(letter).collect()))
}

#[derive(Default)]
struct Longest {
    steps: usize,
    floor: Cells,
    ends: [usize; 3],
}

#[derive(Default)]
struct Search {
    stride: usize,
    /// The player, the box and the target.
    ends: [usize; 3],
    longest: Longest,
    /// The positions that the last solving reached, soonest first.
    reached: Vec<Positions>,
}

/// A cell of the box, and cells of the player that are first reached with it after so many steps.
#[derive(Clone, Copy)]
struct Positions {
    steps: usize,
    the_box: usize,
    players: Cells,
}

impl Search {
    /// Tries the maps whose floor lies within `floor` and holds all of `kept`.
    fn branch(&mut self, floor: Cells, mut kept: Cells) {
        // No shortest solution uses a dead end, so the same map with a wall there is as long.
        let floor = self.without_dead_ends(floor);
        if kept & !floor != 0 {
            return;
        }
        let Some(last) = self.solve(floor) else { return };
        if last.steps > self.longest.steps {
            self.longest = Longest { steps: last.steps, floor, ends: self.ends };
        }
        for cell in self.cells_walked(last, kept) {
            self.branch(floor & !cell, kept);
            kept |= cell;
        }
    }

    fn without_dead_ends(&self, mut floor: Cells) -> Cells {
        let [player, _, target] = self.ends;
        loop {
            let [a, b, c, d] = self.moved(floor);
            let trimmed = floor & (a & b | c & d | (a | b) & (c | d) | 1 << player | 1 << target);
            if std::mem::replace(&mut floor, trimmed) == trimmed {
                return floor;
            }
        }
    }

    /// The last position of a shortest solution, by breadth-first search.
    fn solve(&mut self, floor: Cells) -> Option<Positions> {
        let [player, the_box, target] = self.ends;
        let mut seen: [Cells; Cells::BITS as usize] = [0; _];
        seen[the_box] = 1 << player;
        self.reached.clear();
        self.reached.push(Positions { steps: 0, the_box, players: 1 << player });
        for next in 0.. {
            let Positions { steps, the_box, players } = *self.reached.get(next)?;
            let (stepped, here) = (self.moved(players), 1 << the_box);
            let beyond = self.moved(here);
            let mut reach = |the_box: usize, players: Cells| {
                let players = players & !seen[the_box];
                seen[the_box] |= players;
                self.reached.extend((players != 0).then_some(Positions {
                    steps: steps + 1,
                    the_box,
                    players,
                }));
            };
            reach(the_box, stepped.iter().fold(0, |all, cells| all | cells) & floor & !here);
            for (stepped, beyond) in stepped.into_iter().zip(beyond) {
                if stepped & here != 0 && beyond & floor != 0 {
                    reach(beyond.trailing_zeros() as usize, here);
                }
            }
            if seen[target] != 0 {
                break;
            }
        }
        self.reached.iter().rev().find(|positions| positions.the_box == target).copied()
    }

    /// The cells that a solution with that end walks, but for those `kept`, each as a set. The
    /// box's cells are among them, as the player follows it.
    fn cells_walked(&self, last: Positions, mut kept: Cells) -> Vec<Cells> {
        let mut cells = Vec::from_iter((last.players & kept == 0).then_some(last.players));
        let mut now = last;
        kept |= last.players;
        for earlier in self.reached.iter().rev() {
            if earlier.steps + 1 != now.steps {
                continue;
            }
            let ways = self.moved(now.players);
            let from = if earlier.the_box == now.the_box {
                ways.iter().fold(0, |all, cells| all | cells)
            } else if now.players == 1 << earlier.the_box {
                (0..4).find(|&way| ways[way] == 1 << now.the_box).map_or(0, |way| ways[way ^ 1])
            } else {
                0
            } & earlier.players;
            if from != 0 {
                // A solution with fewer new cells has fewer branches.
                let from = if from & kept == 0 { from } else { from & kept };
                now = Positions { players: from & from.wrapping_neg(), ..*earlier };
                cells.extend((now.players & kept == 0).then_some(now.players));
                kept |= now.players;
            }
        }
        cells
    }

    /// `cells` moved a step each way. Opposite ways are side by side.
    fn moved(&self, cells: Cells) -> [Cells; 4] {
        [cells << 1, cells >> 1, cells << self.stride, cells >> self.stride]
    }
}
