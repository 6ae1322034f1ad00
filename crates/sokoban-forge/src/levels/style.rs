//! The kinds of level, and the sizes and boxes that suit each.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use grid_core::Size;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

/// A kind of level. All but `Tight` fill their size, have a wall one cell thick and no floor that
/// plays no part, and start the player in the open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Narrow passages in a solid rectangle.
    #[default]
    Tight,
    /// Small, with few boxes and one good trick.
    Compact,
    /// Rooms, doors and a goal area that has to be packed in order.
    Warehouse,
    /// Mirrored or turned walls, goals and boxes.
    Symmetric,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Tight, Self::Compact, Self::Warehouse, Self::Symmetric];

    /// The word that it is parsed from and displayed as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tight => "tight",
            Self::Compact => "compact",
            Self::Warehouse => "warehouse",
            Self::Symmetric => "symmetric",
        }
    }

    /// The least and the greatest size, each with its longer side as the width.
    pub(super) fn sizes(self) -> (Size, Size) {
        match self {
            Self::Tight | Self::Compact => (Size::new(5, 5), Size::new(16, 16)),
            Self::Warehouse => (Size::new(8, 8), Size::new(30, 20)),
            Self::Symmetric => (Size::new(5, 5), Size::new(20, 20)),
        }
    }

    pub(super) fn boxes(self) -> RangeInclusive<usize> {
        match self {
            Self::Tight | Self::Compact => 1..=8,
            Self::Warehouse => 1..=24,
            Self::Symmetric => 1..=12,
        }
    }

    pub(super) fn hardest_boxes(self) -> usize {
        match self {
            Self::Tight | Self::Compact => 6,
            Self::Warehouse => 20,
            Self::Symmetric => 8,
        }
    }

    pub(super) fn usual_boxes(self, on_curve: bool) -> RangeInclusive<usize> {
        match (self, on_curve) {
            (Self::Tight, false) => 4..=4,
            (Self::Compact, false) => 3..=4,
            (Self::Tight | Self::Compact, true) => 2..=6,
            (Self::Warehouse, false) => 10..=10,
            (Self::Warehouse, true) => 2..=12,
            (Self::Symmetric, false) => 4..=12,
            (Self::Symmetric, true) => 2..=8,
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Style {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}
