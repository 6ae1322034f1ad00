//! Several grids on one picture, with captions and a legend, and where each part goes.

use super::Sprite;
use super::font::{LETTER_WIDTH, LINE_HEIGHT};
use crate::Grid;

// All in pixels.
const MARGIN: usize = 16;
const CAPTION_GAP: usize = 4;
const WIDEST: usize = 2048;
/// A cell of a grid that is alone on its sheet, and of one among several.
const LARGE_CELL: usize = 48;
const SMALL_CELL: usize = 20;
/// Room for a short title over the narrowest grid.
const NARROWEST_COLUMN: usize = 24 * LETTER_WIDTH;
/// The side of a sprite in the legend.
pub(super) const KEY_SIDE: usize = 20;

/// Grids of the same sprites, set out in rows under their captions, over a legend.
///
/// ```
/// use grid_core::draw::{Color, Sheet, Sprite};
/// use grid_core::{Grid, Size};
///
/// let mut sheet = Sheet::new(vec![Sprite::new(Color::hex(0x0072b2))]);
/// sheet.add("A pond", Grid::filled(Size::new(3, 2), 0));
/// sheet.add_key(0, "water");
///
/// let mut svg = Vec::new();
/// sheet.write_svg(&mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains(">A pond</text>"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) sprites: Vec<Sprite>,
    pub(super) title: String,
    panels: Vec<Panel>,
    keys: Vec<Panel>,
}

/// A grid with its caption, or one sprite with its meaning.
#[derive(Clone, Debug)]
struct Panel {
    text: String,
    cells: Grid<u8>,
}

/// A sheet as strips from top to bottom, so that only one need be held as pixels.
pub(super) struct Arrangement<'a> {
    pub width: usize,
    /// The pixels along a cell of the grids.
    pub side: usize,
    pub strips: Vec<Strip<'a>>,
}

pub(super) struct Strip<'a> {
    pub height: usize,
    /// Each with its left and top, from the strip's own corner.
    pub parts: Vec<(usize, usize, Part<'a>)>,
}

pub(super) enum Part<'a> {
    Grid(&'a Grid<u8>),
    Key(&'a Grid<u8>),
    Text(String),
}

impl Sheet {
    /// An empty sheet, whose cells will be indices into `sprites`.
    pub fn new(sprites: Vec<Sprite>) -> Self {
        Self { sprites, title: String::new(), panels: Vec::new(), keys: Vec::new() }
    }

    /// Names the picture, in the formats that can hold a name. Any text is safe.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Adds a grid. Its caption may be empty, and is cut if it is too long. Any text is safe.
    ///
    /// # Panics
    /// If there is no cell, or an index is past the end of the sprites.
    pub fn add(&mut self, caption: impl Into<String>, cells: Grid<u8>) {
        self.panels.push(self.panel(caption.into(), cells));
    }

    /// Adds a sprite to the legend.
    ///
    /// # Panics
    /// If the index is past the end of the sprites.
    pub fn add_key(&mut self, sprite: u8, meaning: impl Into<String>) {
        self.keys.push(self.panel(meaning.into(), Grid::filled(crate::Size::new(1, 1), sprite)));
    }

    fn panel(&self, text: String, cells: Grid<u8>) -> Panel {
        super::check_indices(&cells, &self.sprites);
        Panel { text, cells }
    }

    pub(super) fn arrange(&self) -> Arrangement<'_> {
        self.arrange_within(if self.panels.len() > 1 { SMALL_CELL } else { LARGE_CELL }, WIDEST)
    }

    /// With cells of `usual` pixels, or as many as keep every grid within `longest`.
    pub(super) fn arrange_within(&self, usual: usize, longest: usize) -> Arrangement<'_> {
        let sizes = self.panels.iter().map(|panel| panel.cells.size());
        let most_cells = sizes.map(|size| size.width.max(size.height)).max().unwrap_or(1);
        let side = ((longest - 2 * MARGIN) / most_cells).clamp(1, usual);

        // Nine grids in ten fit one column, and a wider one takes several.
        let mut widths: Vec<_> =
            self.panels.iter().map(|it| it.cells.size().width * side).collect();
        widths.sort_unstable();
        let usual_width = widths.get(widths.len() * 9 / 10).copied().unwrap_or(0);
        let pitch = usual_width.max(NARROWEST_COLUMN) + MARGIN;
        let room_for = |width: usize| (width + MARGIN).next_multiple_of(pitch) - MARGIN;
        let columns = (widths.len().saturating_sub(1).isqrt() + 1).min((longest - MARGIN) / pitch);
        let widest = widths.last().copied().unwrap_or(0);
        let width = (columns.max(1) * pitch + MARGIN).max(widest + 2 * MARGIN);

        let mut arrangement = Arrangement { width, side, strips: Vec::new() };
        arrangement.flow(self.panels.iter().map(|Panel { text, cells }| {
            let room = room_for(cells.size().width * side).min(width - 2 * MARGIN);
            let top = if text.is_empty() { 0 } else { LINE_HEIGHT + CAPTION_GAP };
            let parts = [(0, 0, Part::Text(cut(text, room))), (0, top, Part::Grid(cells))];
            (room, Strip { height: top + cells.size().height * side, parts: parts.into() })
        }));
        arrangement.flow(self.keys.iter().map(|Panel { text, cells }| {
            let (left, top) = (KEY_SIDE + LETTER_WIDTH, (KEY_SIDE - LINE_HEIGHT) / 2);
            let text = cut(text, width - 2 * MARGIN - left);
            let room = left + text.chars().map(letter_width).sum::<usize>();
            let parts = [(0, 0, Part::Key(cells)), (left, top, Part::Text(text))];
            (room, Strip { height: KEY_SIDE, parts: parts.into() })
        }));
        arrangement.strips.push(Strip { height: MARGIN, parts: Vec::new() });
        arrangement
    }
}

impl<'a> Arrangement<'a> {
    pub fn height(&self) -> usize {
        self.strips.iter().map(|strip| strip.height).sum()
    }

    /// Every part, with its left and top on the whole sheet.
    pub fn parts(&self) -> impl Iterator<Item = (usize, usize, &Part<'a>)> {
        let mut bottom = 0;
        self.strips.iter().flat_map(move |strip| {
            let above = bottom;
            bottom += strip.height;
            strip.parts.iter().map(move |(left, top, part)| (*left, above + top, part))
        })
    }

    /// Sets blocks of the given widths side by side in new strips, as words are set in lines.
    fn flow(&mut self, blocks: impl Iterator<Item = (usize, Strip<'a>)>) {
        let mut next = self.width;
        for (width, block) in blocks {
            if next + width + MARGIN > self.width {
                self.strips.push(Strip { height: 0, parts: Vec::new() });
                next = MARGIN;
            }
            let strip = self.strips.last_mut().expect("the first block starts one");
            strip.height = strip.height.max(MARGIN + block.height);
            let parts = block.parts.into_iter();
            strip.parts.extend(parts.map(|(left, top, part)| (next + left, MARGIN + top, part)));
            next += width + MARGIN;
        }
    }
}

/// As much of `text` as fits in `room`.
fn cut(text: &str, room: usize) -> String {
    const ELLIPSIS: &str = "...";
    let text = crate::text::printable(text);
    let first_past = |room: usize| {
        let mut used = 0;
        let is_past = |&(_, letter): &(usize, char)| {
            used += letter_width(letter);
            used > room
        };
        text.char_indices().find(is_past).map(|(offset, _)| offset)
    };
    match first_past(room).and_then(|_| first_past(room - ELLIPSIS.len() * LETTER_WIDTH)) {
        Some(end) => format!("{}{ELLIPSIS}", &text[..end]),
        None => text.into_owned(),
    }
}

/// The scripts of East Asia, which start here, are twice as wide.
fn letter_width(letter: char) -> usize {
    if letter < '\u{2E80}' { LETTER_WIDTH } else { 2 * LETTER_WIDTH }
}
