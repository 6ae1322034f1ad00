//! Checks a certificate that a Sokoban level takes so many pushes, or has no solution.
//!
//! This file stands alone: `rustc -O sokoban-check.rs` builds it. It follows the certificate's
//! hints and searches for nothing. `docs/certificates.md` defines the format, and gives in full the
//! six facts that the comments here cite.
//!
//! The argument in brief. Each place of a box has a *price*, which no push lowers by more than one.
//! So a solution takes the fall in prices from start to end, and more for each push that lowers no
//! price: twice its *reduced cost*. Two relaxed games, in which boxes vanish, pay for different
//! pushes of the solution. *Lemmas* show the least reduced cost that each game has to pay.

use std::env;
use std::fs;
use std::process::ExitCode;
use std::str::FromStr;

const USAGE: &str = "\
Checks a certificate from `sokoban-solver solve --certificate FOLDER`

Usage: sokoban-check BOARD CERTIFICATE

BOARD is a plain XSB file that has the certificate's board among its levels.
Prints `optimal N`, `at least N` or `unsolvable`, where N counts pushes.
Exits with 0 if that is proven, 1 if it is not, and 2 if an input cannot be read.";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if arguments.iter().any(|word| word == "--help" || word == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    } else if arguments == ["--version"] {
        println!("sokoban-check {}", option_env!("CARGO_PKG_VERSION").unwrap_or("(built alone)"));
        return ExitCode::SUCCESS;
    } else if arguments.len() != 2 {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    let mut texts = Vec::new();
    for path in &arguments {
        match fs::read(path) {
            Ok(bytes) => texts.push(String::from_utf8_lossy(&bytes).into_owned()),
            Err(error) => {
                eprintln!("error: cannot read {path:?}: {error}");
                return ExitCode::from(2);
            }
        }
    }
    let boards = drawings(&texts[0]);
    if boards.is_empty() {
        eprintln!("error: {:?} has no board in plain XSB and UTF-8", arguments[0]);
        eprintln!("hint: `sokoban-solver convert --to xsb` writes that");
        return ExitCode::from(2);
    }
    match check(&boards, &texts[1]) {
        Ok((place, claim)) => {
            if boards.len() > 1 {
                eprintln!("board {} of {}", place + 1, boards.len());
            }
            println!("{claim}");
            ExitCode::SUCCESS
        }
        Err(fault) => {
            eprintln!("not proven: {fault}");
            ExitCode::from(1)
        }
    }
}

/// The error says what is wrong.
type Checked<T> = Result<T, String>;

fn require(holds: bool, fault: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(fault.to_string()) }
}

/// Which of the `boards` the certificate is for, and the claim that it proves of that board.
pub fn check(boards: &[Drawing], text: &str) -> Checked<(usize, String)> {
    let mut lines = (1..).zip(lines_of(text));
    let is_known = lines.next().is_some_and(|(_, line)| line == "sokoban-certificate 1");
    require(is_known, "the first line is not `sokoban-certificate 1`")?;
    let own = drawing(lines_of(text).skip(1).take_while(|line| is_row(line)));
    let place = boards.iter().position(|board| *board == own);
    let place = place.ok_or("the certificate is for another board")?;
    let board = Board::new(&boards[place])?;

    let mut certificate = Certificate::new(&board);
    for (number, line) in lines.skip_while(|&(_, line)| is_row(line)) {
        certificate.read(&board, line).map_err(|fault| format!("line {number}: {fault}"))?;
    }
    let claim = certificate.claim.ok_or("there is no claim")?;
    if let Claim::Optimal(pushes) = claim {
        let made = board.replay(certificate.solution)?;
        require(made == pushes, &format!("the solution has {made} pushes, not {pushes}"))?;
    }
    let proven = match (claim, lower_bound(&board, &certificate)?) {
        (Claim::Unsolvable, None) => "unsolvable".to_string(),
        (Claim::Optimal(pushes), Some(bound)) if bound >= pushes => format!("optimal {pushes}"),
        (Claim::AtLeast(pushes), bound) if bound.unwrap_or(pushes) >= pushes => {
            format!("at least {pushes}")
        }
        (_, Some(bound)) => return Err(format!("it shows only {bound} pushes")),
        (_, None) => return Err("it has a solution, and shows that there is none".to_string()),
    };
    Ok((place, proven))
}

// ---- The bound ----

/// A sum of reduced costs. It saturates at `DEAD`, far above any sum of a file's 32-bit numbers.
type Cost = u64;
/// The cost of a game that cannot be won.
const DEAD: Cost = Cost::MAX;

/// No solution has fewer pushes. `None` if there is no solution.
fn lower_bound(board: &Board, certificate: &Certificate) -> Checked<Option<i64>> {
    let graph = SpotGraph::new(board);
    let spots = |boxes: &[Cell], player| -> Vec<Spot> {
        boxes.iter().map(|&cell| board.spot(cell, player)).collect()
    };
    // Fact 2: each box needs a goal of its own, and stays between a start and a goal.
    let crowded = graph.after(&spots(&certificate.crowd, board.player));
    let is_reached = |&&goal: &&Cell| spots_of(goal).any(|spot| crowded.has(spot));
    let goals_reached = board.goals.iter().filter(is_reached).count();
    if board.is_walled_off || goals_reached < certificate.crowd.len() {
        return Ok(None);
    }
    let starts = spots(&board.boxes, board.player);
    let ends: Vec<Spot> = board.goals.iter().flat_map(|&goal| spots_of(goal)).collect();
    let (after_start, before_end) = (graph.after(&starts), graph.before(&ends));
    let is_live = |spot: Spot| after_start.has(spot) && before_end.has(spot);

    // Fact 3: pushes >= the prices at the start - those at the end + 2 * the reduced costs.
    let mut priced = Vec::new();
    for push in graph.pushes.iter().filter(|push| is_live(push.before) && is_live(push.after)) {
        let waste = 1 + certificate.prices[push.after] - certificate.prices[push.before];
        require(waste >= 0, "a push lowers a price by more than one")?;
        priced.push((push, waste / 2));
    }
    let price = |spots: &[Spot]| spots.iter().map(|&spot| certificate.prices[spot]).sum::<i64>();

    // Fact 4: the two games pay for different pushes, so their costs add.
    let forward = Game::new(board, certificate, Way::Forward, &priced)?;
    let backward = Game::new(board, certificate, Way::Backward, &priced)?;
    forward.check_lemmas()?;
    backward.check_lemmas()?;
    let first_cost = forward.root_cost(&board.boxes, &starts, board.player)?;
    let mut bound = None;
    for player in board.final_regions() {
        let ends = spots(&board.goals, player);
        let cost = first_cost.saturating_add(backward.root_cost(&board.goals, &ends, player)?);
        if cost != DEAD && starts.iter().chain(&ends).all(|&spot| is_live(spot)) {
            let pushes = price(&starts) - price(&ends) + 2 * cost as i64;
            bound = Some(pushes.max(0).min(bound.unwrap_or(i64::MAX)));
        }
    }
    Ok(bound)
}

/// Forward, boxes are pushed from the start, and vanish inside the zone. Backward, they are pulled
/// from the solved board, and vanish outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Forward,
    Backward,
}

/// A push or pull. It is legal if the player can walk to `stand`, and no box is on `needs`.
#[derive(Clone, Copy)]
struct Move {
    direction: Direction,
    to: Cell,
    stand: Cell,
    needs: Cell,
    /// Where it leaves the player.
    after: Cell,
    cost: Cost,
}

/// One of the two relaxed games, and what the certificate says of it.
struct Game<'a> {
    board: &'a Board,
    way: Way,
    half: &'a Half,
    /// A box vanishes on these cells.
    exits: Set,
    /// It may end on these.
    rests: Set,
    /// By the cell of their box.
    moves: Vec<Vec<Move>>,
}

impl<'a> Game<'a> {
    /// `priced` has every push that a solution can make, with its reduced cost.
    fn new(
        board: &'a Board,
        certificate: &'a Certificate,
        way: Way,
        priced: &[(&Push, i64)],
    ) -> Checked<Self> {
        let (half, is_forward) = (&certificate.halves[way as usize], way == Way::Forward);
        let cells = || 0..board.size();
        let exits = board.set(cells().filter(|&cell| certificate.zone.has(cell) == is_forward));
        let rests = board.set(if is_forward { &board.goals } else { &board.boxes }.iter().copied());

        // Fact 5: a box pays its lone cost in advance, and gets it back move by move.
        let mut ends = cells().filter(|&cell| exits.has(cell) || rests.has(cell));
        let is_paid_back = ends.all(|cell| spots_of(cell).all(|spot| half.lone[spot] == 0));
        require(is_paid_back, "a box has a lone cost where it may end")?;
        let mut moves = vec![Vec::new(); board.size()];
        for &(push, reduced_cost) in priced {
            let Push { stand, from, to, direction, before, after } = *push;
            let fall = half.lone[before] - half.lone[after];
            // The push into the zone may be the forward game's, so undoing it is free.
            let undoing = if exits.has(from) { 0 } else { reduced_cost };
            let (cell, cost, direction, [to, stand, needs, after]) = match way {
                Way::Forward => (from, reduced_cost - fall, direction, [to, stand, to, from]),
                Way::Backward => {
                    (to, undoing + fall, opposite(direction), [from, from, stand, stand])
                }
            };
            if !exits.has(cell) {
                require(cost >= 0, "a move gets back more than it pays")?;
                moves[cell].push(Move { direction, to, stand, needs, after, cost: cost as Cost });
            }
        }
        Ok(Game { board, way, half, exits, rests, moves })
    }

    /// Fact 6: if every lemma passes this check, all are true, even where they cite each other.
    fn check_lemmas(&self) -> Checked<()> {
        for (number, lemma) in (1..).zip(&self.half.lemmas) {
            let named = |fault| format!("{:?} lemma {number}: {fault}", self.way);
            self.check_lemma(lemma).map_err(named)?;
        }
        Ok(())
    }

    fn check_lemma(&self, lemma: &Lemma) -> Checked<()> {
        let is_at_rest = lemma.boxes.iter().all(|&cell| self.rests.has(cell));
        let can_end = self.way == Way::Forward || lemma.region.has(self.board.player);
        require(!(is_at_rest && can_end), "its boxes have won already")?;
        let boxes = self.board.set(lemma.boxes.iter().copied());
        for &from in &lemma.boxes {
            for step in &self.moves[from] {
                if !lemma.region.has(step.stand) || boxes.has(step.needs) {
                    continue;
                }
                let mut after = boxes.clone();
                after.remove(from);
                if !self.exits.has(step.to) {
                    after.insert(step.to);
                }
                let hints = lemma.hints.iter().filter(|hint| hint.0 == (from, step.direction));
                let rest = self.cited_cost(hints.map(|hint| hint.1), after, step.after)?;
                if step.cost.saturating_add(rest) < lemma.cost {
                    let letter = &LETTERS[step.direction..=step.direction];
                    return Err(format!("the move {from}{letter} may cost too little"));
                }
            }
        }
        Ok(())
    }

    /// What the game costs from `boxes`, which are on `spots` for a player on `player`.
    fn root_cost(&self, boxes: &[Cell], spots: &[Spot], player: Cell) -> Checked<Cost> {
        let lone: i64 = spots.iter().map(|&spot| self.half.lone[spot]).sum();
        let region = self.board.region(player, &self.board.set(boxes.iter().copied()));
        let root = self.half.roots.iter().find(|root| region.has(root.0));
        let cited = root.iter().flat_map(|root| root.1.iter().copied());
        let left = self.board.set(boxes.iter().copied().filter(|&cell| !self.exits.has(cell)));
        let named = |fault| format!("{:?} root: {fault}", self.way);
        Ok(self.cited_cost(cited, left, player).map_err(named)?.saturating_add(lone as Cost))
    }

    /// The sum of the `cited` lemmas. Each must have `player` in its region, and its own share of
    /// the `boxes`.
    fn cited_cost(
        &self,
        cited: impl Iterator<Item = usize>,
        mut boxes: Set,
        player: Cell,
    ) -> Checked<Cost> {
        let mut sum: Cost = 0;
        for number in cited {
            let lemma = self.half.lemmas.get(number.wrapping_sub(1));
            let lemma = lemma.ok_or_else(|| format!("there is no lemma {number}"))?;
            if !lemma.region.has(player) || !lemma.boxes.iter().all(|&cell| boxes.remove(cell)) {
                return Err(format!("lemma {number} does not apply"));
            }
            sum = sum.saturating_add(lemma.cost);
        }
        Ok(sum)
    }
}

// ---- The pushes of a lone box ----

/// A box's cell, with the side of it that the player is on. See [`Board::spot`].
type Spot = usize;

fn spots_of(cell: Cell) -> impl Iterator<Item = Spot> {
    4 * cell..4 * cell + 4
}

/// The player on `stand` pushes a box from one cell to the next, and so from spot to spot.
#[derive(Clone, Copy)]
struct Push {
    stand: Cell,
    from: Cell,
    to: Cell,
    direction: Direction,
    before: Spot,
    after: Spot,
}

/// Every push that no wall forbids.
struct SpotGraph {
    pushes: Vec<Push>,
    /// By spot and direction: where a push leads, and where one comes from.
    next: Vec<Neighbours>,
    previous: Vec<Neighbours>,
}

impl SpotGraph {
    fn new(board: &Board) -> Self {
        let none = vec![[None; 4]; 4 * board.size()];
        let mut graph = SpotGraph { pushes: Vec::new(), next: none.clone(), previous: none };
        for (from, beside) in board.next.iter().enumerate() {
            for direction in 0..4 {
                if let (Some(stand), Some(to)) = (beside[opposite(direction)], beside[direction]) {
                    let (before, after) = (board.spot(from, stand), board.spot(to, from));
                    graph.pushes.push(Push { stand, from, to, direction, before, after });
                    graph.next[before][direction] = Some(after);
                    graph.previous[after][direction] = Some(before);
                }
            }
        }
        graph
    }

    /// The spots that pushes lead to from `spots`, those included.
    fn after(&self, spots: &[Spot]) -> Set {
        flood(self.next.len(), spots, |spot| self.next[spot])
    }

    /// The spots from which pushes lead to `spots`, those included.
    fn before(&self, spots: &[Spot]) -> Set {
        flood(self.previous.len(), spots, |spot| self.previous[spot])
    }
}

// ---- The board ----

/// The cells that the player could ever reach are numbered in reading order, from 0.
type Cell = usize;
/// A place in `LETTERS`: left, up, right or down.
type Direction = usize;
const LETTERS: &str = "lurd";
/// By direction.
type Neighbours = [Option<usize>; 4];

fn opposite(direction: Direction) -> Direction {
    (direction + 2) % 4
}

struct Board {
    next: Vec<Neighbours>,
    player: Cell,
    boxes: Vec<Cell>,
    goals: Vec<Cell>,
    /// Whether an empty goal, or a box off a goal, lies where the player can never come.
    is_walled_off: bool,
}

impl Board {
    fn new(rows: &Drawing) -> Checked<Self> {
        let width = rows.iter().map(String::len).max().unwrap_or(0);
        require(width.max(rows.len()) <= 255, "the board is over 255 a side")?;
        let drawn: Vec<u8> =
            rows.iter().flat_map(|row| format!("{row:width$}").into_bytes()).collect();
        let mut squares = drawn.clone();
        let all = 0..squares.len();
        let find = |symbols: &[u8]| -> Vec<usize> {
            all.clone().filter(|&at| symbols.contains(&drawn[at])).collect()
        };
        let (players, boxes, goals) = (find(b"@+"), find(b"$*"), find(b".*+"));
        require(players.len() == 1, "the board must have one player")?;
        require(boxes.len() == goals.len(), "the board must have as many boxes as goals")?;
        let is_edge = |at: usize| {
            at < width || at + width >= all.end || [0, width - 1].contains(&(at % width))
        };
        let beside = |at: usize| [at - 1, at - width, at + 1, at + width];
        let reach = |squares: &[u8]| {
            let open = |at: usize| Some(at).filter(|&at| squares[at] != b'#');
            flood(
                all.end,
                &players,
                |at| if is_edge(at) { [None; 4] } else { beside(at).map(open) },
            )
        };
        let inside = reach(&squares);
        require(!all.clone().any(|at| is_edge(at) && inside.has(at)), "the wall is open")?;

        // Fact 1: boxes on goals that walls and each other hold on both axes are as good as walls.
        let mut frozen: Vec<usize> = find(b"*").into_iter().filter(|&at| inside.has(at)).collect();
        frozen.iter().for_each(|&at| squares[at] = b'#');
        while let Some(place) = frozen.iter().position(|&at| {
            let [left, up, right, down] = beside(at).map(|side| squares[side] != b'#');
            left && right || up && down
        }) {
            squares[frozen.swap_remove(place)] = b'*';
        }

        let floor = reach(&squares);
        let cells: Vec<usize> = all.clone().filter(|&at| floor.has(at)).collect();
        let cell = |at: usize| cells.binary_search(&at).ok();
        Ok(Board {
            next: cells.iter().map(|&at| beside(at).map(cell)).collect(),
            player: cell(players[0]).ok_or("the player is off the floor")?,
            boxes: boxes.into_iter().filter_map(cell).collect(),
            goals: goals.into_iter().filter_map(cell).collect(),
            is_walled_off: find(b"$.").iter().any(|&at| !floor.has(at)),
        })
    }

    fn size(&self) -> usize {
        self.next.len()
    }

    fn set(&self, cells: impl Iterator<Item = Cell>) -> Set {
        let mut set = Set::new(self.size());
        cells.for_each(|cell| set.insert(cell));
        set
    }

    /// Where a player on `player` can walk among `boxes`.
    fn region(&self, player: Cell, boxes: &Set) -> Set {
        let free = |next: Option<Cell>| next.filter(|&cell| !boxes.has(cell));
        flood(self.size(), &[player], |cell| self.next[cell].map(free))
    }

    /// A cell of each region of the solved board. A solution leaves the player in one of them.
    fn final_regions(&self) -> Vec<Cell> {
        let goals = self.set(self.goals.iter().copied());
        let mut regions: Vec<(Cell, Set)> = Vec::new();
        for cell in (0..self.size()).filter(|&cell| !goals.has(cell)) {
            if !regions.iter().any(|region| region.1.has(cell)) {
                regions.push((cell, self.region(cell, &goals)));
            }
        }
        regions.iter().map(|region| region.0).collect()
    }

    /// The spot of a box on `cell`, for a player on another cell. It is named by the first side of
    /// the box that he could walk to if it were alone, and so stays the same until the box moves.
    fn spot(&self, cell: Cell, player: Cell) -> Spot {
        let sides = self.next[cell];
        let (first_side, mut is_done) = (sides.iter().find_map(|&side| side), false);
        let reached = flood(self.size(), &[player], |at| {
            is_done |= Some(at) == first_side;
            self.next[at].map(|next| next.filter(|&next| next != cell && !is_done))
        });
        let side = sides.iter().position(|side| side.is_some_and(|side| reached.has(side)));
        4 * cell + side.expect("the floor is connected")
    }

    /// The pushes of a solution, by the plain rules.
    fn replay(&self, lurd: &str) -> Checked<i64> {
        let (mut boxes, mut player) = (self.set(self.boxes.iter().copied()), self.player);
        let mut pushes = 0;
        for letter in lurd.chars() {
            let direction = LETTERS.find(letter.to_ascii_lowercase());
            let direction = direction.ok_or("the solution is not LURD")?;
            player = self.next[player][direction].ok_or("the solution walks into a wall")?;
            if boxes.remove(player) {
                let to = self.next[player][direction].filter(|&to| !boxes.has(to));
                boxes.insert(to.ok_or("the solution makes a push that is blocked")?);
                pushes += 1;
            }
        }
        let is_solved = !self.is_walled_off && self.goals.iter().all(|&goal| boxes.has(goal));
        require(is_solved, "the solution leaves a goal empty")?;
        Ok(pushes)
    }
}

// ---- Reading ----

/// A board's rows, without the plain floor around them.
pub type Drawing = Vec<String>;

fn drawing<'a>(rows: impl Iterator<Item = &'a str>) -> Drawing {
    let rows: Vec<String> = rows.map(|row| row.replace(['-', '_'], " ")).collect();
    let rows: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
    let top = rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
    let bottom = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let left = rows.iter().filter_map(|row| row.find(|c| c != ' ')).min().unwrap_or(0);
    rows[top..bottom].iter().map(|row| row.get(left..).unwrap_or("").to_string()).collect()
}

/// The boards of an XSB file: each run of rows that has a player.
pub fn drawings(text: &str) -> Vec<Drawing> {
    let lines: Vec<&str> = lines_of(text).collect();
    let runs = lines.split(|line| !is_row(line));
    let boards = runs.filter(|rows| rows.iter().any(|row| row.contains(['@', '+'])));
    boards.map(|rows| drawing(rows.iter().copied())).collect()
}

fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim_end)
}

fn is_row(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|symbol| "#@+$*. -_".contains(symbol))
}

#[derive(Clone, Copy)]
enum Claim {
    Optimal(i64),
    AtLeast(i64),
    Unsolvable,
}

/// What the file says. Nothing in it is believed yet.
struct Certificate<'a> {
    claim: Option<Claim>,
    solution: &'a str,
    /// Boxes of the start, none twice, that are said to reach too few goals.
    crowd: Vec<Cell>,
    zone: Set,
    /// By spot.
    prices: Vec<i64>,
    /// By way.
    halves: [Half; 2],
    /// The game that the lines being read are about.
    way: Way,
}

/// What the file says of one game.
struct Half {
    /// By spot: what a box there has to pay even if it is alone.
    lone: Vec<i64>,
    lemmas: Vec<Lemma>,
    /// A cell of the player, and the lemmas that apply if he begins in its region.
    roots: Vec<(Cell, Vec<usize>)>,
}

/// These boxes, alone on the board, pay at least `cost` if the player is in `region`.
struct Lemma {
    cost: Cost,
    boxes: Vec<Cell>,
    region: Set,
    /// A move, and the number of a lemma that applies after it.
    hints: Vec<((Cell, Direction), usize)>,
}

impl<'a> Certificate<'a> {
    fn new(board: &Board) -> Self {
        let zeros = vec![0; 4 * board.size()];
        let half = || Half { lone: zeros.clone(), lemmas: Vec::new(), roots: Vec::new() };
        Certificate {
            claim: None,
            solution: "",
            crowd: Vec::new(),
            zone: Set::new(board.size()),
            halves: [half(), half()],
            prices: zeros,
            way: Way::Forward,
        }
    }

    fn read(&mut self, board: &Board, line: &'a str) -> Checked<()> {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let half = &mut self.halves[self.way as usize];
        let count = |word| number::<u32>(word).map(i64::from);
        let is_first = self.claim.is_none();
        match words[..] {
            [] | [";", ..] => {}
            ["optimal", pushes] if is_first => self.claim = Some(Claim::Optimal(count(pushes)?)),
            ["at", "least", pushes] if is_first => {
                self.claim = Some(Claim::AtLeast(count(pushes)?))
            }
            ["unsolvable"] if is_first => self.claim = Some(Claim::Unsolvable),
            ["solution", lurd] => self.solution = lurd,
            ["crowd", ref cells @ ..] => {
                let crowd = board.set(read_cells(board, cells, "$")?.into_iter());
                self.crowd = board.boxes.iter().copied().filter(|&cell| crowd.has(cell)).collect();
            }
            ["zone", ref cells @ ..] => {
                self.zone = board.set(read_cells(board, cells, "")?.into_iter());
            }
            ["spot", name, price, forward, backward] => {
                let (cell, side) = read_move(board, name)?;
                let spot = board.spot(cell, board.next[cell][side].ok_or("that side is a wall")?);
                self.prices[spot] = number::<i32>(price)?.into();
                self.halves[Way::Forward as usize].lone[spot] = count(forward)?;
                self.halves[Way::Backward as usize].lone[spot] = count(backward)?;
            }
            ["forward"] => self.way = Way::Forward,
            ["backward"] => self.way = Way::Backward,
            ["root", player, ref cited @ ..] => {
                let cited = cited.iter().map(|word| number(word)).collect::<Checked<_>>()?;
                half.roots.push((read_cell(board, player, "@")?, cited));
            }
            [label, cost, player, ref rest @ ..] if label.ends_with(':') => {
                let is_next = number::<usize>(&label[..label.len() - 1])? == half.lemmas.len() + 1;
                require(is_next, "the lemmas are not numbered in order")?;
                let cost = if cost == "dead" { DEAD } else { number::<u32>(cost)?.into() };
                half.lemmas.push(read_lemma(board, cost, read_cell(board, player, "@")?, rest)?);
            }
            _ => return Err("no such line is expected".to_string()),
        }
        Ok(())
    }
}

/// `words` are its boxes, and then each move with the lemmas that it cites.
fn read_lemma(board: &Board, cost: Cost, player: Cell, words: &[&str]) -> Checked<Lemma> {
    let count = words.iter().take_while(|word| word.starts_with('$')).count();
    let boxes = read_cells(board, &words[..count], "$")?;
    require(!boxes.contains(&player), "the player is on a box")?;
    let (mut hints, mut step) = (Vec::new(), None);
    for word in &words[count..] {
        if word.ends_with(|last: char| last.is_ascii_digit()) {
            hints.push((step.ok_or("a lemma is cited before any move")?, number(word)?));
        } else {
            step = Some(read_move(board, word)?);
        }
    }
    let region = board.region(player, &board.set(boxes.iter().copied()));
    Ok(Lemma { cost, boxes, region, hints })
}

/// A cell and a direction, as in `14u`.
fn read_move(board: &Board, word: &str) -> Checked<(Cell, Direction)> {
    let direction = word.chars().next_back().and_then(|letter| LETTERS.find(letter));
    let direction = direction.ok_or_else(|| format!("{word:?} does not end in l, u, r or d"))?;
    Ok((read_cell(board, &word[..word.len() - 1], "")?, direction))
}

fn read_cells(board: &Board, words: &[&str], prefix: &str) -> Checked<Vec<Cell>> {
    words.iter().map(|word| read_cell(board, word, prefix)).collect()
}

fn read_cell(board: &Board, word: &str, prefix: &str) -> Checked<Cell> {
    let cell =
        number(word.strip_prefix(prefix).ok_or_else(|| format!("{word:?} lacks {prefix}"))?)?;
    if cell < board.size() { Ok(cell) } else { Err(format!("the board has no cell {cell}")) }
}

fn number<T: FromStr>(word: &str) -> Checked<T> {
    word.parse().map_err(|_| format!("{word:?} is not a number in range"))
}

// ---- Sets ----

/// A set of small numbers.
#[derive(Clone)]
struct Set(Vec<u64>);

impl Set {
    /// An empty one, with room for the numbers below `size`.
    fn new(size: usize) -> Self {
        Set(vec![0; size / 64 + 1])
    }

    fn has(&self, member: usize) -> bool {
        self.0[member / 64] & (1 << (member % 64)) != 0
    }

    fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    /// Says whether it was there.
    fn remove(&mut self, member: usize) -> bool {
        let was_there = self.has(member);
        self.0[member / 64] &= !(1 << (member % 64));
        was_there
    }
}

/// The `seeds`, and all numbers below `size` that steps by `next` lead to from them, nearest first.
fn flood(size: usize, seeds: &[usize], mut next: impl FnMut(usize) -> Neighbours) -> Set {
    let (mut reached, mut queue) = (Set::new(size), Vec::with_capacity(size));
    queue.extend(seeds);
    seeds.iter().for_each(|&seed| reached.insert(seed));
    let mut done = 0;
    while let Some(&from) = queue.get(done) {
        done += 1;
        for &to in next(from).iter().flatten() {
            if !reached.has(to) {
                reached.insert(to);
                queue.push(to);
            }
        }
    }
    reached
}
