//! The rule sets and records that a command's arguments name.

use std::path::Path;

use itertools::Itertools;

use super::exit::{Failure, Outcome};
use super::input::{is_standard_input, open};
use battleship::game::{Record, Rules};

/// A preset by name, or else a rule file.
pub(super) fn read_rules(name: &Path) -> Outcome<Rules> {
    if let Some(preset) = name.to_str().and_then(Rules::preset) {
        return Ok(preset);
    }
    if !name.exists() || is_standard_input(name) {
        let presets = Rules::preset_names().join(", ");
        return Err(Failure::bad_input(format!(
            "`{}` is neither a rule file nor one of {presets}",
            name.display()
        )));
    }
    let (origin, input) = open(name)?;
    Rules::read(input).map_err(|error| Failure::reading(&origin, error))
}

pub(super) fn read_record(path: &Path) -> Outcome<Record> {
    let (origin, input) = open(path)?;
    Record::read(input).map_err(|error| Failure::reading(&origin, error))
}
