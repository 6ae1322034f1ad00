//! The commands, each with an input that presses on its limits.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

/// A random level that is soon solved, but whose proof outlasts the usual time limit.
const HARD_LEVEL: &str = include_str!("hard.xsb");

pub struct Case {
    pub name: &'static str,
    pub program: &'static str,
    /// Long outputs go to a file, since what is read back counts toward the next run's peak.
    pub arguments: &'static str,
    /// Whether the time limit is for the whole run, and not for each of many levels.
    pub is_timed: bool,
    input: Input,
}

const SOLVER: &str = "sokoban-solver";
const FORGE: &str = "sokoban-forge";

pub const CASES: [Case; 19] = [
    timed("judge, a hard level", SOLVER, "{file}", hard),
    timed("solve, a hard level", SOLVER, "solve {file} -o out.json", hard),
    timed(
        "solve for moves, a hard level",
        SOLVER,
        "solve {file} --optimize moves -o out.sok",
        hard,
    ),
    timed("solve, 1,023 placed boxes", SOLVER, "solve {file} -o out.txt", placed_boxes),
    timed("serve, a hard level", SOLVER, "serve --optimize moves", request),
    timed("draw, a hard level", SOLVER, "draw {file} --solve -o out.svg", hard),
    timed("improve, 30 solutions of 8M moves", SOLVER, "improve {file} -o out.txt", long_walks),
    timed("improve, 1.8M pushes", SOLVER, "improve {file} -o out.txt", many_pushes),
    untimed("judge, 100,000 levels", SOLVER, "{file} -o out.txt", many_levels),
    untimed("solve, 100,000 levels to SOK", SOLVER, "solve {file} -o out.sok", many_levels),
    untimed("solve, 100,000 levels to JSON", SOLVER, "solve {file} -o out.json", many_levels),
    timed("skywars, 31 enemies", "skywars", "{file} --format json -o out.json", many_players),
    untimed("skywars, a row of 10M cells", "skywars", "{file} --format json -o out.json", long_row),
    timed("forge, 20x20", FORGE, "-o out.txt", nothing),
    timed("forge, from an open 100x100", FORGE, "--from {file} -o out.txt", open_map),
    timed("forge, levels", FORGE, "levels --count 100000 -o out.sok", nothing),
    timed("forge, levels of 6 boxes", FORGE, "levels --count 1000 --boxes 6 -o out.sok", nothing),
    timed(
        "forge, compact levels",
        FORGE,
        "levels --style compact --count 1000 -o out.sok",
        nothing,
    ),
    timed("forge, hardest levels", FORGE, "levels --hardest --count 1000 -o out.sok", nothing),
];

/// Writes an input, given a hard level.
type Input = fn(&str, &mut dyn Write) -> io::Result<()>;

const fn timed(
    name: &'static str,
    program: &'static str,
    arguments: &'static str,
    input: Input,
) -> Case {
    Case { name, program, arguments, is_timed: true, input }
}

const fn untimed(
    name: &'static str,
    program: &'static str,
    arguments: &'static str,
    input: Input,
) -> Case {
    Case { is_timed: false, ..timed(name, program, arguments, input) }
}

impl Case {
    /// Writes its input into `folder`, in place of the last case's.
    pub fn write_input(&self, folder: &Path, hard_level: Option<&Path>) -> Result<PathBuf> {
        let level = hard_level.map_or(Ok(HARD_LEVEL.into()), fs::read_to_string)?;
        let path = folder.join("input.txt");
        let mut file = BufWriter::new(File::create(&path)?);
        (self.input)(&level, &mut file)?;
        file.flush()?;
        Ok(path)
    }
}

fn nothing(_: &str, _: &mut dyn Write) -> io::Result<()> {
    Ok(())
}

fn hard(level: &str, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(level.as_bytes())
}

fn request(level: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", serde_json::json!({ "board": level }))
}

/// One push solves it.
fn placed_boxes(_: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "131#\n#@$.126-#")?;
    (0..33).try_for_each(|_| writeln!(out, "#129-#\n#5-31(*3-)#\n#129-#"))?;
    writeln!(out, "131#")
}

fn long_walks(_: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "6#|#@$-.#|#4-#|6#")?;
    (4_000_000..4_000_030).try_for_each(|turns| writeln!(out, "\nSolution\n{turns}(du)RR"))
}

fn many_pushes(_: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "8#|#6-#|#@$-.--#|#6-#|8#\n\nSolution\n900000(RurrdLulld)RR")
}

fn many_levels(_: &str, out: &mut dyn Write) -> io::Result<()> {
    (0..100_000)
        .try_for_each(|number| out.write_all(crate::bench::resume::level(number).as_bytes()))
}

fn many_players(_: &str, out: &mut dyn Write) -> io::Result<()> {
    const SIDE: usize = 400;
    let mut cells = vec![b'.'; SIDE * SIDE];
    // Multiplying by a large prime scatters them.
    (1..32).for_each(|enemy| cells[enemy * enemy * 48_271 % (SIDE * SIDE)] = b'*');
    cells[0] = b'T';
    cells.chunks(SIDE).try_for_each(|row| out.write_all(&[row, b"\n"].concat()))
}

fn long_row(_: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "T*")?;
    (0..9_999).try_for_each(|_| out.write_all(&[b'.'; 1_000]))?;
    writeln!(out, "*")
}

fn open_map(_: &str, out: &mut dyn Write) -> io::Result<()> {
    let row = |start: &str| format!("{start:.<100}");
    writeln!(out, "{}\n{}", row(""), row(".P*"))?;
    (2..99).try_for_each(|_| writeln!(out, "{}", row("")))?;
    writeln!(out, "{:.>100}", "O")
}
