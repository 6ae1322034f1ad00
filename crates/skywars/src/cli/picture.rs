//! A map and its new blocks as SVG or PNG, under their number and over a legend.

use std::path::Path;

use anyhow::bail;
use grid_core::draw::{Color, Sheet, Sprite};
use grid_core::{Grid, Position, Size};
use skywars::Map;
use skywars::report::Placement;

/// A longer map is shrunk to this many squares a side.
const MOST_SQUARES: usize = 512;
/// Up to this many squares a side, each is large enough for a drawing. Beyond, it is one colour.
const MOST_DETAILED_SQUARES: usize = 100;

const SKY: Color = Color::hex(0xeaf4fb);
const STONE: Color = Color::hex(0x7d8899);
const ORANGE: Color = Color::hex(0xf0a63c);
const BROWN: Color = Color::hex(0x96560f);
const RUST: Color = Color::hex(0xd55e00);
const BLUE: Color = Color::hex(0x1668b0);
const YELLOW: Color = Color::hex(0xffd23f);
const INK: Color = Color::hex(0x16222c);

#[derive(Clone, Copy)]
pub enum PictureFormat {
    Svg,
    Png,
}

impl PictureFormat {
    /// About the most memory that drawing the map takes. A PNG's grid is held as a byte a pixel.
    pub fn bytes_to_draw(self, map: &Map) -> usize {
        const PIXELS_A_CELL: usize = 48;
        const LONGEST_SIDE: usize = 2048;
        let pixels = |cells: usize| cells.saturating_mul(PIXELS_A_CELL).min(LONGEST_SIDE);
        match self {
            Self::Svg => 0,
            Self::Png => pixels(map.size().width) * pixels(map.size().height),
        }
    }

    /// The format that a file's name asks for, or `None` for text.
    pub fn of(path: &Path) -> anyhow::Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "svg" => Ok(Some(Self::Svg)),
            "png" => Ok(Some(Self::Png)),
            "gif" | "html" | "jpg" | "jpeg" | "pdf" | "webp" | "bmp" => {
                bail!("cannot draw {}: a picture is .svg or .png", path.display())
            }
            _ => Ok(None),
        }
    }
}

/// In the order of the sprites.
#[derive(Clone, Copy)]
enum Square {
    Empty,
    Block,
    Placed,
    Enemy,
    Player,
    /// Only in the legend.
    Warning,
}

pub fn draw(map: &Map, placement: &Placement) -> Sheet {
    let Size { width, height } = map.size();
    let scale = width.max(height).div_ceil(MOST_SQUARES);
    let size = Size::new(width.div_ceil(scale), height.div_ceil(scale));
    let shrunk = |cell: &Position| Position::new(cell.row / scale, cell.column / scale);
    let mut squares = Grid::from_fn(size, |Position { row, column }| {
        let is_block = map.is_block(Position::new(row * scale, column * scale));
        (if is_block { Square::Block } else { Square::Empty }) as u8
    });

    // Where squares are small, a player covers several so as to be seen.
    let reach = (size.width.max(size.height) - 1) / MOST_DETAILED_SQUARES;
    for (index, player) in map.players().iter().map(shrunk).enumerate().rev() {
        let around = |at: usize, end: usize| at.saturating_sub(reach)..end.min(at + reach + 1);
        for row in around(player.row, size.height) {
            for column in around(player.column, size.width) {
                let square = if index == 0 { Square::Player } else { Square::Enemy };
                squares[Position::new(row, column)] = square as u8;
            }
        }
    }
    for &[row, column] in &placement.placed {
        squares[shrunk(&Position::new(row, column))] = Square::Placed as u8;
    }
    let sprites = if reach == 0 { detailed_sprites() } else { flat_sprites() };
    let sprites = sprites.into_iter().chain([warning_sprite()]).collect();

    let mut sheet = Sheet::new(sprites).with_title(placement.to_string());
    sheet.add(caption(placement), squares);
    let mut add_key = |square: Square, meaning: &str| sheet.add_key(square as u8, meaning);
    if !placement.optimal {
        add_key(Square::Warning, &format!("lower bound {}", placement.lower_bound));
    }
    add_key(Square::Player, "player");
    add_key(Square::Enemy, "enemy");
    add_key(Square::Block, "block");
    add_key(Square::Placed, "new block");
    if scale > 1 {
        add_key(Square::Empty, &format!("{scale}x{scale} cells"));
    }
    sheet
}

/// Short enough for the narrowest picture.
fn caption(placement: &Placement) -> String {
    if placement.optimal {
        placement.to_string()
    } else {
        format!("NOT PROVEN: {}", placement.count())
    }
}

/// Each differs from the others in shape as well as colour.
fn detailed_sprites() -> [Sprite; 5] {
    const CENTRE: (f32, f32) = (16.0, 16.0);
    let slab = |color| Sprite::new(SKY).rectangle((1.0, 1.0), (30.0, 30.0), 3.0, color);
    let badge = |color| slab(STONE).circle(CENTRE, 13.5, Color::WHITE).circle(CENTRE, 12.0, color);
    let marked = |sprite: Sprite, strokes: [[(f32, f32); 2]; 2], color| {
        strokes.into_iter().fold(sprite, |sprite, [from, to]| sprite.line(from, to, 3.0, color))
    };
    let plus = [[(10.0, 16.0), (22.0, 16.0)], [(16.0, 10.0), (16.0, 22.0)]];
    let cross = [[(11.5, 11.5), (20.5, 20.5)], [(20.5, 11.5), (11.5, 20.5)]];
    let tee = [[(11.0, 11.0), (21.0, 11.0)], [(16.0, 11.0), (16.0, 22.0)]];
    [
        Sprite::new(SKY).circle(CENTRE, 1.2, SKY.mix(STONE, 0.4)),
        slab(STONE),
        marked(slab(ORANGE), plus, BROWN),
        marked(badge(INK), cross, Color::WHITE),
        marked(badge(BLUE), tee, Color::WHITE),
    ]
}

/// An exclamation mark.
fn warning_sprite() -> Sprite {
    let disc = Sprite::new(Color::WHITE).circle((16.0, 16.0), 15.5, YELLOW);
    disc.line((16.0, 8.0), (16.0, 17.0), 4.0, INK).circle((16.0, 24.0), 2.4, INK)
}

fn flat_sprites() -> [Sprite; 5] {
    [SKY, SKY.mix(STONE, 0.35), RUST, INK, BLUE].map(Sprite::new)
}
