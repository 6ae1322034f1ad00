//! The look of one cell: flat shapes on a background.

use std::fmt;

/// An opaque sRGB colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub(super) [u8; 3]);

impl Color {
    /// `#ffffff`
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The colour written `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour a `share`, from 0 to 1, of the way from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// `(x, y)` from the top left corner of a cell.
type Point = (f32, f32);

/// The drawing on one cell, which is [`Sprite::SIDE`] units a side. Points are `(x, y)` from its
/// top left corner. Each shape covers those before it, and must stay within the cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub(super) background: Color,
    pub(super) shapes: Vec<(Shape, Color)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Rectangle { corner: Point, size: Point, radius: f32 },
    Line { from: Point, to: Point, width: f32 },
}

impl Sprite {
    /// The units along a side of a cell.
    pub const SIDE: f32 = 32.0;

    /// A cell of one colour.
    pub fn new(background: Color) -> Self {
        Self { background, shapes: Vec::new() }
    }

    /// Adds a rectangle, from its top left `corner`, with corners rounded by `radius`.
    #[must_use]
    pub fn rectangle(mut self, corner: Point, size: Point, radius: f32, color: Color) -> Self {
        let radius = radius.min(size.0.min(size.1) / 2.0);
        self.shapes.push((Shape::Rectangle { corner, size, radius }, color));
        self
    }

    /// Adds a disc.
    #[must_use]
    pub fn circle(self, (x, y): Point, radius: f32, color: Color) -> Self {
        self.rectangle((x - radius, y - radius), (2.0 * radius, 2.0 * radius), radius, color)
    }

    /// Adds a straight stroke with round ends.
    #[must_use]
    pub fn line(mut self, from: Point, to: Point, width: f32, color: Color) -> Self {
        self.shapes.push((Shape::Line { from, to, width }, color));
        self
    }

    pub(super) fn color_at(&self, point: Point) -> Color {
        let top = self.shapes.iter().rfind(|(shape, _)| shape.contains(point));
        top.map_or(self.background, |&(_, color)| color)
    }
}

impl Shape {
    /// Either shape is all the points within some reach of a core: a rectangle or a segment.
    fn contains(self, (x, y): Point) -> bool {
        let (nearest, reach) = match self {
            Self::Rectangle { corner, size, radius } => {
                let inward = |at: f32, from: f32, length: f32| {
                    at.max(from + radius).min(from + length - radius)
                };
                ((inward(x, corner.0, size.0), inward(y, corner.1, size.1)), radius)
            }
            Self::Line { from, to, width } => {
                let (dx, dy) = (to.0 - from.0, to.1 - from.1);
                let length_squared = (dx * dx + dy * dy).max(f32::EPSILON);
                let along = ((x - from.0) * dx + (y - from.1) * dy) / length_squared;
                let along = along.clamp(0.0, 1.0);
                ((from.0 + along * dx, from.1 + along * dy), width / 2.0)
            }
        };
        let (dx, dy) = (x - nearest.0, y - nearest.1);
        dx * dx + dy * dy <= reach * reach
    }
}
