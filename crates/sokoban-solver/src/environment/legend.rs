//! How each environment writes its boards and its actions.

use grid_core::Direction::{self, Down, Left, Right, Up};
use grid_core::{ByDirection, Size};

use super::action::Action;
use super::episode::Rules;
use super::error::EnvError;
use crate::level::Tile;

/// The order in which a legend lists its symbols, which is gym-sokoban's numbering.
pub const TILES: [Tile; 7] = [
    Tile::Wall,
    Tile::Floor,
    Tile::Goal,
    Tile::BoxOnGoal,
    Tile::Box,
    Tile::Player,
    Tile::PlayerOnGoal,
];

const USUAL_ORDER: [Direction; 4] = [Up, Down, Left, Right];
const ROOM_STATE: [[u8; 1]; 7] = [[0], [1], [2], [3], [4], [5], [6]];
/// `room_fixed` and `room_state`. gym-sokoban starts a box on a goal as 4 and later makes it 3, so
/// only the first tells.
const FIXED_AND_STATE: [[u8; 2]; 7] = [[0, 0], [1, 1], [2, 2], [2, 3], [1, 4], [1, 5], [2, 5]];
const ALSO_FIXED_AND_STATE: [([u8; 2], Tile); 3] =
    [([2, 4], Tile::BoxOnGoal), ([1, 3], Tile::Box), ([2, 6], Tile::PlayerOnGoal)];
/// What moves, and what lies under it.
const JUMANJI: [[u8; 2]; 7] = [[0, 1], [0, 0], [0, 2], [4, 2], [4, 0], [3, 0], [3, 2]];
const COLOURS: [[u8; 3]; 7] = [
    [0, 0, 0],
    [243, 248, 238],
    [254, 126, 125],
    [254, 95, 56],
    [142, 121, 56],
    [160, 212, 56],
    [219, 212, 56],
];
/// A digit must be enough to name an action.
const MOST_ACTIONS: usize = 10;

/// An environment's way to write boards and actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    name: &'static str,
    pub(super) symbols: Symbols,
    /// By number.
    pub(super) actions: Vec<Action>,
    pub(super) notation: Notation,
    pub(super) shape: Shape,
}

/// What stands for each of the [`TILES`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// Each cell has the same count of numbers, one for each plane.
    Numbers {
        /// Those written.
        tiles: [Vec<u8>; 7],
        /// Others that are read.
        also: Vec<(Vec<u8>, Tile)>,
    },
    /// A line for each row.
    Text {
        /// Those written. The player may look the same on a goal as off it.
        tiles: [String; 7],
        /// Others that are read.
        also: Vec<(String, Tile)>,
        /// What stands between two cells.
        separator: String,
    },
}

/// How an agent gives its actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// By their numbers.
    Numbers,
    /// As the capitals `LURD`. Any other character is passed over.
    Capitals,
    /// As words.
    Words {
        /// Those written.
        words: ByDirection<String>,
        /// Others that are read.
        keys: Option<ByDirection<&'static str>>,
        /// What stands between two words.
        separator: String,
    },
}

/// The boards that an environment can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Any,
    Square,
    Fixed { size: Size, boxes: usize },
}

impl Legend {
    /// The environments that [`named`](Self::named) knows.
    pub const NAMES: [&str; 9] = [
        "gym-sokoban",
        "gym-sokoban-rgb",
        "envpool",
        "envpool-rgb",
        "jumanji",
        "reasoning-gym",
        "ragen",
        "lmgame",
        "textarena",
    ];

    /// The legend of one of the [`NAMES`](Self::NAMES).
    ///
    /// # Errors
    /// For any other name.
    pub fn named(name: &str) -> Result<Self, EnvError> {
        let name = Self::NAMES
            .into_iter()
            .find(|&known| known == name)
            .ok_or_else(|| format!("env is one of {}, not {name:?}", Self::NAMES.join(", ")))?;
        let steps = |order: [Direction; 4]| order.map(Action::Step).to_vec();
        let four = steps(USUAL_ORDER);
        let five = [&[Action::Wait], &four[..]].concat();
        let nine = [&five[..], &USUAL_ORDER.map(Action::Walk)].concat();
        let (symbols, actions) = match name {
            "gym-sokoban" => (numbers(FIXED_AND_STATE, &ALSO_FIXED_AND_STATE), nine),
            "gym-sokoban-rgb" => (numbers(COLOURS, &[]), nine),
            "envpool" => (numbers(ROOM_STATE, &[]), four),
            "envpool-rgb" => (numbers(COLOURS, &[]), four),
            "jumanji" => (numbers(JUMANJI, &[]), steps([Up, Right, Down, Left])),
            "reasoning-gym" => (text("+-X$@*%", "", " "), steps(Direction::ALL)),
            "ragen" => (text("#_O√XPS", "", ""), five),
            "lmgame" => (text("# ?*$@+", "", ""), nine),
            // Its legend has an `S`, but its boards show a `P` on a goal too.
            _ => (text("#_O√XPP", "S", " "), four),
        };
        let notation = match name {
            "reasoning-gym" => Notation::Capitals,
            "ragen" | "lmgame" => words(["Left", "Up", "Right", "Down"], None, " || "),
            "textarena" => {
                words(["[left]", "[up]", "[right]", "[down]"], Some(["a", "w", "d", "s"]), " ")
            }
            _ => Notation::Numbers,
        };
        let shape = match name {
            "envpool" | "envpool-rgb" => Shape::Square,
            "jumanji" => Shape::Fixed { size: Size::new(10, 10), boxes: 4 },
            _ => Shape::Any,
        };
        Ok(Self { name, symbols, actions, notation, shape })
    }

    /// A legend of one's own, with the `numbers` of its steps. A lower one that is left out waits.
    ///
    /// # Errors
    /// If two symbols or numbers are alike, or one cannot be written.
    pub fn with_numbers(symbols: Symbols, numbers: ByDirection<usize>) -> Result<Self, EnvError> {
        symbols.check()?;
        let last = numbers.0.into_iter().max().unwrap_or(0);
        if !are_distinct(&numbers.0) || last >= MOST_ACTIONS {
            return Err(
                format!("the actions are four different numbers below {MOST_ACTIONS}").into()
            );
        }
        let mut actions = vec![Action::Wait; last + 1];
        Direction::ALL.into_iter().for_each(|way| actions[numbers[way]] = Action::Step(way));
        let (name, notation, shape) = ("this legend", Notation::Numbers, Shape::Any);
        Ok(Self { name, symbols, actions, notation, shape })
    }

    /// The same, with a word or a sign for each step. Up, down, left and right are also 0 to 3.
    ///
    /// # Errors
    /// If two symbols or words are alike, or one cannot be written.
    pub fn with_words(symbols: Symbols, words: ByDirection<String>) -> Result<Self, EnvError> {
        let bare = words.0.each_ref().map(|word| bare(word));
        let is_one = |word: &String| match word.chars().count() {
            1 => !word.trim().is_empty(),
            length => length > 0 && word.chars().all(char::is_alphabetic),
        };
        if !are_distinct(&bare) || !bare.iter().all(is_one) {
            return Err(String::from("the actions are four different words or signs").into());
        }
        let notation = Notation::Words { words, keys: None, separator: " ".into() };
        Ok(Self { notation, ..Self::with_numbers(symbols, ByDirection([2, 0, 3, 1]))? })
    }

    /// The environment's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What stands for each tile.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Its actions, by number.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The four steps among its actions, with their numbers.
    pub fn steps(&self) -> impl Iterator<Item = (usize, Direction)> {
        self.actions.iter().enumerate().filter_map(|(number, &action)| match action {
            Action::Step(direction) => Some((number, direction)),
            _ => None,
        })
    }

    /// The word for a step and what follows it, unless its agents give numbers.
    pub fn word(&self, direction: Direction) -> Option<(&str, &str)> {
        match &self.notation {
            Notation::Numbers => None,
            Notation::Capitals => Some((["L", "U", "R", "D"][direction as usize], "")),
            Notation::Words { words, separator, .. } => Some((&words[direction], separator)),
        }
    }

    /// How a whole answer is played. reasoning-gym looks at the board only after the last action.
    pub fn rules(&self) -> Rules {
        Rules { ends_at_win: self.notation != Notation::Capitals, ..Rules::default() }
    }

    pub(super) fn has_walks(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Walk(_)))
    }
}

impl Symbols {
    fn check(&self) -> Result<(), String> {
        let (is_unambiguous, is_writable) = match self {
            Self::Numbers { tiles, .. } => (
                are_distinct_tiles(tiles),
                tiles.iter().all(|it| it.len() == tiles[0].len() && (1..=4).contains(&it.len())),
            ),
            Self::Text { tiles, separator, .. } => (
                are_distinct_tiles(tiles) && !tiles.contains(separator),
                tiles.iter().all(|it| !it.is_empty() && !it.contains('\n'))
                    && !separator.contains('\n'),
            ),
        };
        match (is_unambiguous, is_writable) {
            (_, false) => {
                Err("each symbol is a text on one line, or each has 1 to 4 numbers".into())
            }
            (false, _) => Err("two symbols of the legend are alike".into()),
            _ => Ok(()),
        }
    }
}

/// A word as it is compared.
pub(super) fn bare(word: &str) -> String {
    word.trim_matches(['[', ']']).to_lowercase()
}

/// A goal under the player need not show, since the count of boxes tells.
fn are_distinct_tiles<T: PartialEq>(tiles: &[T; 7]) -> bool {
    let [others @ .., player, on_goal] = tiles;
    are_distinct(others) && !others.contains(player) && !others.contains(on_goal)
}

fn are_distinct<T: PartialEq>(values: &[T]) -> bool {
    values.iter().enumerate().all(|(place, value)| !values[..place].contains(value))
}

fn numbers<const N: usize>(tiles: [[u8; N]; 7], also: &[([u8; N], Tile)]) -> Symbols {
    let also = also.iter().map(|(numbers, tile)| (numbers.to_vec(), *tile)).collect();
    Symbols::Numbers { tiles: tiles.map(Vec::from), also }
}

fn text(tiles: &str, also_player_on_goal: &str, separator: &str) -> Symbols {
    let tiles: Vec<String> = tiles.chars().map(String::from).collect();
    Symbols::Text {
        tiles: tiles.try_into().expect("there is a symbol for each tile"),
        also: also_player_on_goal.chars().map(|it| (it.into(), Tile::PlayerOnGoal)).collect(),
        separator: separator.into(),
    }
}

fn words(words: [&str; 4], keys: Option<[&'static str; 4]>, separator: &str) -> Notation {
    let words = ByDirection(words.map(String::from));
    Notation::Words { words, keys: keys.map(ByDirection), separator: separator.into() }
}
