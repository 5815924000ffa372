//! Puzzle files: a module for each format.
//!
//! `source` gives a stream's lines, each as a `row` of a table. `walk` asks each format whether a
//! puzzle starts there, and leaves the other rows to `between`. `reader` reads it. `fields` and
//! `tokens` are what the foreign formats share.
//!
//! To add a format, write `starts`, `read` and `write` as the others do, and list them in `format`.

mod between;
mod bimaru;
mod boats;
mod csplib;
mod drawing;
mod fields;
mod format;
mod janko;
#[cfg(test)]
mod link_tests;
mod listed_hints;
mod minizinc;
mod native;
mod penpa;
mod puzzlink;
mod reader;
mod row;
mod source;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod walk;

pub use drawing::{DrawnFleet, read_drawing};
pub use format::{Format, WriteError};
pub use native::GridReader;
pub use reader::Reader;
