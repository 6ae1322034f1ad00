//! One self-contained web page that lists levels and plays their solutions.
//!
//! All that comes from a level file is escaped text or an attribute. None of it enters the script.
//! The page of `bindings/web` shares the files in `page/`, but for `index.html` and `page.*`.

use std::io::{self, Write};
use std::path::Path;

use grid_core::draw::escape;
use grid_core::page::{fill_slots, join_scripts};

use super::sprites::Ground;
use super::{Drawing, sprites};

const SCRIPTS: [(&str, &str); 6] = [
    ("address.js", include_str!("page/address.js")),
    ("board.js", include_str!("page/board.js")),
    ("dom.js", include_str!("page/dom.js")),
    ("page.js", include_str!("page/page.js")),
    ("player.js", include_str!("page/player.js")),
    ("replay.js", include_str!("page/replay.js")),
];
const STYLE: &str = concat!(
    include_str!("page/theme.css"),
    include_str!("page/stage.css"),
    include_str!("page/player.css"),
    include_str!("page/page.css"),
);

/// Writes a page called `title`, with a list of the `drawings` and a player for their solutions.
///
/// # Errors
/// If `out` fails.
pub fn write_page(title: &str, drawings: &[Drawing], mut out: impl Write) -> io::Result<()> {
    let (before, after) =
        include_str!("page/index.html").split_once("{{levels}}").expect("the page has a list");
    let fill = |slot: &str| match slot {
        "title" if title.is_empty() => Ok("Sokoban".into()),
        "title" => Ok(escape(title).to_string()),
        "style" => Ok(STYLE.into()),
        "script" => join_scripts(Path::new("page.js"), read_script),
        "player" => Ok(include_str!("page/player.html").into()),
        slot => unreachable!("index.html has an unknown slot, {slot}"),
    };
    out.write_all(fill_slots(before, fill)?.as_bytes())?;
    drawings.iter().try_for_each(|drawing| write_entry(drawing, &mut out))?;
    out.write_all(fill_slots(after, fill)?.as_bytes())
}

fn read_script(path: &Path) -> io::Result<String> {
    let script = SCRIPTS.iter().find(|(name, _)| path == *name).ok_or(io::ErrorKind::NotFound)?;
    Ok(script.1.into())
}

fn write_entry(drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let (most, tiles) = (drawing.most_visits(), drawing.level.tiles());
    let (mut board, mut shades) = (String::new(), String::new());
    for (cell, ground) in drawing.grounds(most).iter() {
        board.extend((cell.row > 0 && cell.column == 0).then_some('|'));
        let (symbol, shade) = match *ground {
            Ground::Floor { shade } => (tiles[cell].symbol(), shade),
            _ => ('-', 0),
        };
        board.push(symbol);
        shades.extend(char::from_digit(shade.into(), 10).filter(|_| most > 0));
    }
    let moves: String = drawing.steps().iter().map(|step| step.letter()).collect();
    write!(out, r#"<button data-board="{board}" data-shades="{shades}" data-moves="{moves}">"#)?;
    let (title, result) = (escape(&drawing.title), escape(&result(drawing)));
    write!(out, "<b>{title}</b><small>{result}</small>")?;
    // The script copies these keys under the title, and shades the board by them.
    for (shade, meaning) in sprites::legend(most).into_iter().filter(|_| most > 0) {
        let color = sprites::floor_color(shade);
        write!(out, r#"<i data-shade="{shade}" style="--shade:{color}">{meaning}</i>"#)?;
    }
    writeln!(out, "</button>")
}

fn result(drawing: &Drawing) -> String {
    let remark = drawing.result.as_str();
    let Some(solution) = &drawing.solution else {
        return if remark.is_empty() { "no solution given" } else { remark }.to_owned();
    };
    let (pushes, moves) = (solution.metrics().pushes, solution.metrics().moves);
    let pushes = format!("{pushes} push{}", if pushes == 1 { "" } else { "es" });
    let moves = format!("{moves} move{}", if moves == 1 { "" } else { "s" });
    [&pushes, &moves, remark].join(", ").trim_end_matches(", ").to_owned()
}
