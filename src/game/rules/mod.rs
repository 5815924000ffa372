//! Rule sets. A rule file is read into a definition, checked, and shared as [`Rules`].

mod definition;
mod fault;
mod file;
mod fit;
mod presets;
mod rule_set;
mod rulebook;
mod ship_entry;
#[cfg(test)]
mod tests;

pub(crate) use definition::Difficulty;
pub use definition::{HitReport, ShipClass, SinkingReport};
pub use rule_set::Rules;
