//! The rule sets and records that a command's arguments name.

use std::path::Path;

use itertools::Itertools;

use super::input::{is_standard_input, open};
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::game::{Position, Record, Rules, View};

/// A preset by name, or else a rule file.
pub(crate) fn read_rules(name: &Path) -> Outcome<Rules> {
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

pub(crate) fn read_record(path: &Path) -> Outcome<Record> {
    let (origin, input) = open(path)?;
    Record::read(input).map_err(|error| Failure::reading(&origin, error))
}

/// What the player of `position`, which was read from `path`, knows. A rule file is looked for
/// beside the position first.
pub(crate) fn view_of(position: &Position, path: &Path, origin: &str) -> Outcome<View> {
    let name = position.rules_name();
    let beside = path.with_file_name(name);
    let is_beside = Rules::preset(name).is_none() && beside.is_file();
    let located = |error| Failure::Parse(origin.to_owned(), error);
    let rules = match read_rules(if is_beside { &beside } else { Path::new(name) }) {
        Err(Failure::Message(_, message)) => return Err(located(position.rules_error(message))),
        found => found?,
    };
    position.view(&rules).map_err(located)
}
