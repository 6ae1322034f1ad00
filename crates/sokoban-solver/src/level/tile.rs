/// What stands on one cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tile {
    /// A space: empty floor, inside the walls or out.
    Floor,
    /// `#`
    Wall,
    /// `.`
    Goal,
    /// `$`
    Box,
    /// `*`
    BoxOnGoal,
    /// `@`
    Player,
    /// `+`
    PlayerOnGoal,
}

impl Tile {
    /// The tile for one of the seven usual XSB characters.
    #[inline]
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            ' ' => Self::Floor,
            '#' => Self::Wall,
            '.' => Self::Goal,
            '$' => Self::Box,
            '*' => Self::BoxOnGoal,
            '@' => Self::Player,
            '+' => Self::PlayerOnGoal,
            _ => return None,
        })
    }

    /// Its usual XSB character.
    #[inline]
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => ' ',
            Self::Wall => '#',
            Self::Goal => '.',
            Self::Box => '$',
            Self::BoxOnGoal => '*',
            Self::Player => '@',
            Self::PlayerOnGoal => '+',
        }
    }

    /// Whether it is a goal, covered or not.
    #[inline]
    pub const fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    /// Whether a box stands here.
    #[inline]
    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    /// Whether the player stands here.
    #[inline]
    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }

    pub(crate) const fn emptied(self) -> Self {
        if self.is_goal() { Self::Goal } else { Self::Floor }
    }

    pub(crate) const fn with_box(self) -> Self {
        if self.is_goal() { Self::BoxOnGoal } else { Self::Box }
    }

    pub(crate) const fn with_player(self) -> Self {
        if self.is_goal() { Self::PlayerOnGoal } else { Self::Player }
    }
}
