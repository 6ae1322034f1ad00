//! The values of flags that several commands take.

use grid_core::Size;

/// Reads a size such as `20x10`, width first. Each command checks its own limits.
pub fn parse_sides(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    sides.ok_or_else(|| "expected a width and a height, as in 20x20".into())
}

pub fn parse_map_size(text: &str) -> Result<Size, String> {
    sokoban_forge::Map::check_size(parse_sides(text)?).map_err(|error| error.to_string())
}

pub fn parse_range(text: &str) -> Result<[usize; 2], &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| text.parse().or(Err("expected a number or a range, as in 4 or 2-6"));
    Ok([number(least)?, number(most)?])
}
