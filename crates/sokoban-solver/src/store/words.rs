//! Reads a result that is stored as text, by any release.
//!
//! A line is clauses with `, ` between them, as [`Report::in_words`] writes them. A solution follows
//! after `: `, and the result for a second objective after `; also `.

use crate::outcome::Objective;
use crate::report::{Continuation, Report, Shortage, Status, UNITS};

const STATUSES: [Status; 7] = [
    Status::Solved,
    Status::Unsolvable,
    Status::OutOfTime,
    Status::OutOfMemory,
    Status::OutOfNodes,
    Status::Interrupted,
    Status::Invalid,
];

/// Reads a result without its level's name.
pub(super) fn read(text: &str) -> Option<Report> {
    let is_solved = text.starts_with(Status::Solved.in_words());
    let (words, rest) = text.split_once(": ").filter(|_| is_solved).unwrap_or((text, ""));
    let (solution, also) = rest.split_once("; also ").map_or((rest, None), |(a, b)| (a, Some(b)));
    let mut report = Report::default();
    let mut clauses: Vec<_> = words.split(", ").collect();
    let status = without_opening(clauses.remove(0), &mut report)?;
    report.status = STATUSES.into_iter().find(|it| it.in_words() == status)?;

    while clauses.pop_if(|clause| read_condition(clause, &mut report).is_some()).is_some() {}
    let is_search = clauses.iter().all(|clause| read_finding(clause, &mut report).is_some());
    if is_solved {
        let is_lurd = solution.bytes().all(|byte| b"lurdLURD".contains(&byte));
        (is_search && is_lurd).then_some(())?;
        if let Some(from) = report.from.as_mut().filter(|from| from.lurd.is_empty()) {
            from.lurd = solution.chars().take(from.moves).collect();
        }
        report.solution = Some(solution.into());
    } else if !is_search {
        report.error = Some(clauses.join(", "));
    }
    if let Some(also) = also {
        report.also = Some(read(also).filter(|it| it.also.is_none())?.into());
    }
    Some(report)
}

/// Reads a whole line. A title may hold anything, so each `: ` is tried as its end.
#[cfg(feature = "files")]
pub(super) fn read_line(line: &str) -> Option<Report> {
    line.match_indices(": ").find_map(|(end, _)| {
        let mut report = read(&line[end + 2..])?;
        (report.file, report.level, report.title) = read_name(&line[..end])?;
        Some(report)
    })
}

/// The file, the number and the title in `a.xsb level 3 (The Tap)`. The file may be empty.
#[cfg(feature = "files")]
fn read_name(name: &str) -> Option<(String, usize, Option<String>)> {
    name.match_indices("level").find_map(|(start, word)| {
        let (file, rest) = (&name[..start], &name[start + word.len()..]);
        let (number, title) = match rest.split_once(" (") {
            Some((number, title)) => (number, Some(title.strip_suffix(')')?.to_owned())),
            None => (rest, None),
        };
        let (file, number) = match file.strip_suffix("a former ").filter(|_| number.is_empty()) {
            Some(file) => (file, 0),
            None => (file, number.strip_prefix(' ')?.parse().ok()?),
        };
        Some((file.trim_end().to_owned(), number, title))
    })
}

/// One of the closing clauses: the work, and what the claims hold for.
fn read_condition(clause: &str, report: &mut Report) -> Option<()> {
    match clause.split_once(' ')? {
        ("board", hash) => report.board_hash = Some(hash.parse().ok()?),
        ("version", version) => report.version = Some(version.into()),
        ("opening", lurd) => report.from.get_or_insert_default().lurd = lurd.into(),
        ("certified", claim) => report.certified = Some(claim.into()),
        ("closest", lurd) if lurd.parse::<crate::SavedGame>().is_ok() => {
            report.closest = Some(lurd.into())
        }
        ("packed", rest) => {
            let (packed, order) = rest.split_once(" of ")?;
            let cell = |cell: &str| {
                let (row, column) = cell.split_once(':')?;
                Some([
                    row.parse::<usize>().ok()?.checked_sub(1)?,
                    column.parse::<usize>().ok()?.checked_sub(1)?,
                ])
            };
            report.packing_order = Some(order.split(' ').map(cell).collect::<Option<_>>()?);
            report.packed = Some(packed.parse().ok()?);
        }
        ("seed", seed) => report.seed = seed.parse().ok()?,
        ("short", rest) => {
            let (size, names) = rest.strip_prefix("of memory in ")?.split_once(" MiB")?;
            let dropped = names.split_whitespace().skip(2).map(str::to_owned).collect();
            report.short_of_memory =
                Some(Shortage { mebibytes: size.parse().ok()?, dropped }.into());
        }
        (count, "node" | "nodes") => report.nodes = count.parse().ok()?,
        (count, "s") => report.seconds = count.parse().ok()?,
        _ => return None,
    }
    Some(())
}

/// A clause on what the search found.
fn read_finding(clause: &str, report: &mut Report) -> Option<()> {
    match clause.split_once(' ')? {
        (claim @ ("proven" | "sought"), question) => {
            report.objective = Objective::from_words(without_opening(question, report)?)?;
            report.set_proof((report.status == Status::Solved).then_some(claim == "proven"), None);
        }
        ("no", rest) => {
            let bound = rest.strip_prefix("solution has fewer than ")?.split(' ').next()?;
            let optimal = (report.status == Status::Solved).then_some(false);
            report.set_proof(optimal, Some(bound.parse().ok()?));
        }
        ("gained", words) => report.set_gain(read_gain(words)?),
        (count, unit) => {
            let Report {
                pushes,
                moves,
                box_lines,
                box_changes,
                pushing_sessions,
                player_lines,
                ..
            } = report;
            let fields = [pushes, moves, box_lines, box_changes, pushing_sessions, player_lines];
            *fields[measure_of(unit)?] = Some(count.parse().ok()?);
        }
    }
    Some(())
}

/// As in `2 pushes and 1 box line for 4 more moves`.
fn read_gain(words: &str) -> Option<[i64; 6]> {
    let mut gain = [0; 6];
    for part in words.split(" for ").flat_map(|it| it.split(" and ")).filter(|&it| it != "nothing")
    {
        let (count, unit) = part.split_once(' ')?;
        let (sign, unit) = unit.strip_prefix("more ").map_or((1, unit), |unit| (-1, unit));
        gain[measure_of(unit)?] = sign * i64::from(count.parse::<u32>().ok()?);
    }
    Some(gain)
}

fn measure_of(unit: &str) -> Option<usize> {
    UNITS.iter().position(|&(one, many)| unit == one || unit == many)
}

/// Takes `after move 12` off the end of a clause.
fn without_opening<'a>(clause: &'a str, report: &mut Report) -> Option<&'a str> {
    let Some((rest, moves)) = clause.split_once(" after move ") else { return Some(clause) };
    report.from.get_or_insert_with(Box::<Continuation>::default).moves = moves.parse().ok()?;
    Some(rest)
}
