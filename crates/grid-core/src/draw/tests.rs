//! Each format is decoded again, and its pixels are checked.

use std::io::Cursor;
use std::time::Duration;

use super::*;

const BLUE: Color = Color::hex(0x0072b2);

/// A row of white cells, with a blue dot on one.
fn dot_at(column: usize, width: usize) -> Picture {
    let empty = Sprite::new(Color::WHITE);
    let dot = empty.clone().circle((16.0, 16.0), 12.0, BLUE);
    Picture::new(Size::new(width, 1), vec![empty, dot], |cell| u8::from(cell.column == column))
}

fn decode_png(picture: &Picture) -> Grid<Color> {
    let mut file = Vec::new();
    picture.write_png(&mut file).unwrap();
    decode_png_file(file)
}

fn decode_png_file(file: Vec<u8>) -> Grid<Color> {
    let mut decoder = ::png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(::png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let size = Size::new(frame.width as usize, frame.height as usize);
    Grid::from_cells(size, bytes.as_chunks().0.iter().map(|&rgb| Color(rgb)).collect())
}

/// The screen after all the frames.
fn decode_gif(file: &[u8]) -> Grid<Color> {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let size = Size::new(decoder.width().into(), decoder.height().into());
    let mut screen = Grid::filled(size, Color::hex(0));
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let cells = Size::new(frame.width.into(), frame.height.into()).positions();
        for (at, &index) in cells.zip(frame.buffer.iter()) {
            if Some(index) != frame.transparent {
                let (top, left) = (usize::from(frame.top), usize::from(frame.left));
                screen[Position::new(top + at.row, left + at.column)] =
                    Color(palette[usize::from(index)]);
            }
        }
    }
    screen
}

#[test]
fn a_png_has_each_sprite_in_its_cell() {
    let pixels = decode_png(&dot_at(1, 3));
    assert_eq!(pixels.size(), Size::new(144, 48));
    let centres = [24, 72, 120].map(|x| pixels[Position::new(24, x)]);
    assert_eq!(centres, [Color::WHITE, BLUE, Color::WHITE]);
    assert_eq!(pixels[Position::new(8, 56)], Color::WHITE, "the dot is round");
}

#[test]
fn a_huge_grid_gets_a_pixel_a_cell() {
    assert_eq!(decode_png(&dot_at(0, 200_000)).size(), Size::new(200_000, 1));
    assert!(Animation::new(&dot_at(0, 200_000), Vec::new()).is_err());
}

#[test]
fn changed_frames_add_up_to_the_last_picture() {
    let animate = |start: usize, path: &[usize]| {
        let mut file = Vec::new();
        let mut animation = Animation::new(&dot_at(start, 4), &mut file).unwrap();
        animation.show(Duration::ZERO).unwrap();
        let mut at = start;
        for &column in path {
            animation.set(Position::new(0, std::mem::replace(&mut at, column)), 0);
            animation.set(Position::new(0, column), 1);
            animation.show(Duration::ZERO).unwrap();
        }
        animation.finish().unwrap();
        decode_gif(&file)
    };
    assert!(animate(0, &[1, 1, 3, 2]) == animate(2, &[]));
    assert_eq!(animate(2, &[])[Position::new(16, 80)], BLUE);
}

#[test]
fn an_svg_keeps_its_title_as_text() {
    let mut file = Vec::new();
    dot_at(1, 3).with_title("<b>&\u{1}").write_svg(&mut file).unwrap();
    let svg = String::from_utf8(file).unwrap();
    assert!(svg.contains("<title>&#60;b&#62;&#38;\u{FFFD}</title>"), "{svg}");
    assert!(svg.contains(r##"<use href="#s1" x="1" y="0"/>"##), "{svg}");
}

/// A blue grid of each of these sizes, and a legend.
fn sheet_of(sizes: &[(usize, usize)], caption: &str) -> Sheet {
    let mut sheet = Sheet::new(vec![Sprite::new(BLUE), Sprite::new(Color::hex(0xff0000))]);
    for &(width, height) in sizes {
        sheet.add(caption, Grid::filled(Size::new(width, height), 0));
    }
    sheet.add_key(1, caption);
    sheet
}

#[test]
fn nothing_on_a_sheet_covers_anything_else() {
    let mut mixed = vec![(9, 7); 30];
    mixed.extend([(255, 3), (3, 255), (1, 1)]);
    for sizes in [&[(1, 1)][..], &[(255, 255)], &[(5, 3), (40, 2), (7, 9)], &mixed] {
        let sheet = sheet_of(sizes, &"A long caption, 小仓库. ".repeat(40));
        let mut file = Vec::new();
        sheet.write_png(&mut file).unwrap();
        let pixels = decode_png_file(file);
        let count = |color| pixels.cells().iter().filter(|&&pixel| pixel == color).count();
        let cells: usize = sizes.iter().map(|(width, height)| width * height).sum();
        assert_eq!(count(BLUE), cells * sheet.arrange().side.pow(2), "{sizes:?}");
        assert_eq!(count(Color::hex(0xff0000)), sheet::KEY_SIDE.pow(2));
        assert!(count(font::INK) > 0 && pixels.size().width <= 2048);
    }
}

#[test]
fn an_animation_on_a_sheet_changes_only_its_grid() {
    let last_screen = |change: bool| {
        let mut file = Vec::new();
        let mut animation = Animation::on_sheet(&sheet_of(&[(2, 1)], "key"), &mut file).unwrap();
        animation.set(Position::new(0, 1), u8::from(change));
        animation.show(Duration::ZERO).unwrap();
        animation.finish().unwrap();
        decode_gif(&file)
    };
    let (before, after) = (last_screen(false), last_screen(true));
    let changed: Vec<_> = before.iter().filter(|&(at, &color)| after[at] != color).collect();
    assert_eq!(changed.len(), 32 * 32);
    assert!(changed.iter().all(|&(_, &color)| color == BLUE));
}
