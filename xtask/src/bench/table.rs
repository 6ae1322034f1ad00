//! Markdown tables, and the figures that go in them.

use std::fmt;

/// Rows of named cells. It displays as Markdown, without the columns that are empty throughout.
#[derive(Default)]
pub struct Table(Vec<Vec<(&'static str, String)>>);

impl Table {
    /// Adds a row of (heading, cell). Every row has the same headings.
    pub fn push(&mut self, row: impl Into<Vec<(&'static str, String)>>) {
        self.0.push(row.into());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![String::from("|"); self.0.len() + 2];
        for (column, (heading, _)) in self.0.first().into_iter().flatten().enumerate() {
            let cells = || self.0.iter().map(|row| row[column].1.as_str());
            let Some(widest @ 1..) = cells().map(|cell| cell.chars().count()).max() else {
                continue;
            };
            let width = widest.max(heading.len());
            let rule = "-".repeat(width);
            for (line, cell) in lines.iter_mut().zip([*heading, &rule].into_iter().chain(cells())) {
                *line += &format!(" {cell:width$} |");
            }
        }
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Seconds, to about three figures.
pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        ..100.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.0} s"),
    }
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

/// How many times `ours` goes into `theirs`. It is empty if there is nothing to compare.
pub fn ratio(theirs: f64, ours: f64) -> String {
    if ours > 0.0 && theirs > 0.0 { format!("{:.2}x", theirs / ours) } else { String::new() }
}

/// The middle value, or 0 of none.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => 0.0,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_column_is_left_out() {
        let mut table = Table::default();
        let middle = median([0.004, 9.0, 0.0, 0.002]);
        table.push([("time", time(middle)), ("none", ratio(1.0, 0.0)), ("x", ratio(3.0, 2.0))]);
        let expected = "| time    | x     |\n| ------- | ----- |\n| 3.00 ms | 1.50x |\n";
        assert_eq!(table.to_string(), expected);
    }
}
