//! The numbers that steer the searches. `table.txt` has each one's name, default, range and meaning.

mod rows;

use std::ops::Index;
use std::sync::Arc;

use rows::{COUNT, Numbers, ROWS};

/// A row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Parameter(usize);

impl Parameter {
    pub const fn find(name: &str) -> Option<Self> {
        match rows::place_of(name.as_bytes()) {
            Some(place) => Some(Self(place)),
            None => None,
        }
    }
}

/// The [`Parameter`] of this name. A name that the table lacks fails the build.
macro_rules! parameter_named {
    ($name:literal) => {
        const { $crate::parameters::Parameter::find($name).expect($name) }
    };
}
pub(crate) use parameter_named as named;

/// A value for every parameter. Indexing gives a single number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters(Option<Arc<[Numbers; COUNT]>>);

impl Parameters {
    #[inline]
    pub fn list(&self, Parameter(place): Parameter) -> &[u32] {
        self.0.as_ref().map_or(&ROWS[place].default, |values| &values[place]).as_slice()
    }

    /// A number that is compared with counts of work.
    #[inline]
    pub fn wide(&self, parameter: Parameter) -> u64 {
        self[parameter].into()
    }

    #[inline]
    pub fn is_on(&self, switch: Parameter) -> bool {
        self[switch] != 0
    }

    /// Takes `NAME=VALUE`. The error is a message for the user.
    pub fn set(&mut self, assignment: &str) -> Result<(), String> {
        let (name, value) = assignment.split_once('=').ok_or("expected NAME=VALUE")?;
        let Parameter(place) =
            Parameter::find(name).ok_or_else(|| format!("there is no parameter `{name}`"))?;
        let (row, is_list) = (&ROWS[place], ROWS[place].default.as_slice().len() > 1);
        let numbers = Numbers::parse(value.as_bytes())
            .filter(|numbers| row.allows(numbers) && (is_list || numbers.as_slice().len() == 1));
        let what = if is_list { "a short list of numbers" } else { "a number" };
        let numbers = numbers
            .ok_or_else(|| format!("`{name}` takes {what} from {} to {}", row.least, row.most))?;
        let defaults = || Arc::new(ROWS.each_ref().map(|row| row.default));
        Arc::make_mut(self.0.get_or_insert_with(defaults))[place] = numbers;
        Ok(())
    }
}

impl Index<Parameter> for Parameters {
    type Output = u32;

    #[inline]
    fn index(&self, parameter: Parameter) -> &u32 {
        &self.list(parameter)[0]
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_value_is_held_to_its_row() {
        let mut parameters = Parameters::default();
        parameters.set("fess.stalls=8").unwrap();
        parameters.set("fess.round=5,0").unwrap();
        for wrong in ["fess.stalls", "fess.stall=1", "fess.stalls=9", "fess.stalls=1,2"] {
            assert!(parameters.set(wrong).is_err(), "{wrong}");
        }
        for wrong in ["", "1,", ",1", "-1", "4294967296", &["1"; 40].join(",")] {
            assert!(parameters.set(&format!("fess.round={wrong}")).is_err(), "{wrong}");
        }
        assert_eq!(parameters[named!("fess.stalls")], 8);
        assert_eq!(parameters.list(named!("fess.round")), [5, 0]);
        assert_eq!(parameters[named!("tidy.share")], Parameters::default()[named!("tidy.share")]);
    }

    fn source(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
        }
    }

    #[test]
    fn every_row_is_read_and_has_a_name_of_its_own() {
        let source = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        for (place, row) in ROWS.iter().enumerate() {
            let name = String::from_utf8_lossy(row.name);
            assert!(source.contains(&format!("named!(\"{name}\")")), "{name}");
            assert_eq!(rows::place_of(row.name), Some(place), "{name}");
        }
    }
}
