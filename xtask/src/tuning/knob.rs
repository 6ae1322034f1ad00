//! One thing that the tuner turns up on one side of a pair and down on the other.

use serde::{Deserialize, Serialize};

use super::table::Row;

/// A list of numbers up to this names choices, and is not a list of amounts.
const MOST_CHOICE: u32 = 7;
/// The solver takes no longer list.
const LONGEST_LIST: usize = 15;
/// A knob moves once its effect is so many standard deviations from none.
const SIGNIFICANT: f64 = 1.5;
/// Most knobs matter little, so each starts as if so many pairs had shown no effect.
const PRIOR_PAIRS: f64 = 800.0;

/// The factor of a probe, and the smaller one of a move.
#[derive(Clone, Copy)]
pub struct Factor(f64);

impl Factor {
    pub const PROBE: Self = Self(1.6);
    pub const MOVE: Self = Self(1.3);
}

pub struct Knob<'a> {
    pub row: &'a Row,
    /// How often the list has this choice, or else the size of all its numbers.
    choice: Option<u32>,
}

impl<'a> Knob<'a> {
    /// A switch has none.
    pub fn all_of(row: &'a Row) -> Vec<Self> {
        match row.numbers.len() {
            1 if row.most == 1 => Vec::new(),
            2.. if row.most <= MOST_CHOICE => {
                (row.least..=row.most).map(|choice| Self { row, choice: Some(choice) }).collect()
            }
            _ => vec![Self { row, choice: None }],
        }
    }

    pub fn name(&self) -> String {
        match self.choice {
            Some(choice) => format!("{} has {choice}", self.row.name),
            None => self.row.name.clone(),
        }
    }

    /// Changes the `numbers` of its row.
    pub fn turn(&self, numbers: &mut Vec<u32>, is_up: bool, Factor(factor): Factor) {
        let Some(choice) = self.choice else {
            // A zero among other numbers leaves a measure out on purpose.
            let is_all_zero = numbers.iter().all(|&number| number == 0);
            for number in numbers.iter_mut().filter(|number| **number > 0 || is_all_zero) {
                *number = scaled(*number, is_up, factor).clamp(self.row.least, self.row.most);
            }
            return;
        };
        // The first is that of the usual restarts, and stays.
        match numbers[1..].iter().rposition(|&number| number == choice) {
            _ if is_up && numbers.len() < LONGEST_LIST => numbers.push(choice),
            Some(place) if !is_up && numbers.len() > 2 => drop(numbers.remove(place + 1)),
            _ => {}
        }
    }
}

/// To two figures, and by at least one.
fn scaled(number: u32, is_up: bool, factor: f64) -> u32 {
    let exact = f64::from(number) * if is_up { factor } else { 1.0 / factor };
    let unit = 10f64.powi((exact as u32).max(10).ilog10() as i32 - 1);
    let rounded = ((exact / unit).round() * unit) as u32;
    if is_up {
        rounded.max(number.saturating_add(1))
    } else {
        rounded.min(number.saturating_sub(1))
    }
}

/// What the pairs say of one knob or ablation. A difference is in the logarithm of the work.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub pairs: u32,
    sum: f64,
    squares: f64,
}

impl Evidence {
    pub fn add(&mut self, difference: f64) {
        self.pairs += 1;
        self.sum += difference;
        self.squares += difference * difference;
    }

    /// The mean difference and its standard error.
    pub fn effect(&self) -> (f64, f64) {
        let pairs = f64::from(self.pairs.max(1));
        (self.sum / pairs, self.squares.sqrt() / pairs)
    }

    /// Whether up is better than down, once that is clear.
    pub fn prefers_up(&self) -> Option<bool> {
        let (mean, error) = self.effect();
        let doubt = (1.0 + PRIOR_PAIRS / f64::from(self.pairs)).sqrt();
        (mean.abs() > SIGNIFICANT * doubt * error).then_some(mean < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned(numbers: &[u32], most: u32, knob: usize, is_up: bool) -> Vec<u32> {
        let row = Row { name: String::new(), numbers: numbers.into(), least: 0, most };
        let mut numbers = numbers.into();
        Knob::all_of(&row)[knob].turn(&mut numbers, is_up, Factor::MOVE);
        numbers
    }

    #[test]
    fn amounts_are_scaled_and_choices_counted() {
        assert_eq!(turned(&[1, 0, 50, 59], 60, 0, true), [2, 0, 60, 60]);
        assert_eq!(turned(&[60_000], 99_000, 0, false), [46_000]);
        assert_eq!(turned(&[0, 0], 60, 0, true), [1, 1]);
        assert_eq!(turned(&[0, 1, 0, 2], 3, 0, false), [0, 1, 2]);
        assert_eq!(turned(&[0, 1, 2], 3, 0, false), [0, 1, 2]);
        assert_eq!(turned(&[0, 1], 3, 1, false), [0, 1]);
        assert_eq!(turned(&[0, 1], 3, 3, true), [0, 1, 3]);
    }
}
