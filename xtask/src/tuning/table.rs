//! The solver's table of parameters, as a file to read and to write.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

/// From the top of the checkout.
pub const PATH: &str = "crates/sokoban-solver/src/parameters/table.txt";
/// Where a row's least value ends.
const END_OF_LEAST: usize = 58;

/// Each parameter's numbers, by name.
pub type Values = BTreeMap<String, Vec<u32>>;

pub struct Row {
    pub name: String,
    pub numbers: Vec<u32>,
    pub least: u32,
    pub most: u32,
}

pub fn rows(text: &str) -> Result<Vec<Row>> {
    let row = |line: &str| {
        let mut words = line.split_whitespace();
        let name = words.next()?.to_owned();
        let numbers = words.next()?.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        Some(Row {
            name,
            numbers,
            least: words.next()?.parse().ok()?,
            most: words.next()?.parse().ok()?,
        })
    };
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| row(line).with_context(|| format!("this is no row: {line}"))).collect()
}

/// `text` with these defaults.
pub fn with_values(text: &str, values: &Values) -> String {
    let line = |line: &str| {
        let mut words = line.split_whitespace();
        let (numbers, old) = (values.get(words.next()?)?, words.next()?);
        let name_end = line.find(' ')?;
        let start = name_end + line[name_end..].find(old)?;
        let (least, rest) = line[start + old.len()..].trim_start().split_once(' ')?;
        let head = format!("{}{}", &line[..start], joined(numbers));
        let width = (END_OF_LEAST - 1).saturating_sub(head.len());
        Some(format!("{head} {least:>width$} {rest}"))
    };
    text.lines().map(|old| line(old).unwrap_or_else(|| old.to_owned()) + "\n").collect()
}

pub fn joined(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_values_are_rewritten() {
        let text = std::fs::read_to_string(crate::workspace::root().join(PATH)).unwrap();
        let values = |text: &str| -> Values {
            rows(text).unwrap().into_iter().map(|row| (row.name, row.numbers)).collect()
        };
        let mut changed = values(&text);
        changed.insert("fess.round".into(), vec![1; 15]);
        let written = with_values(&text, &changed);
        assert_eq!(values(&written), changed);
        assert_eq!(with_values(&written, &values(&text)), text);
    }
}
