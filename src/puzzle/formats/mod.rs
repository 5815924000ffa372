//! Puzzle files: a module for each format.
//!
//! `source` gives a stream's lines, each with its `look`. `reader` walks them, asks each format
//! whether a puzzle starts there, and leaves the other lines to `between`. `fields` and `tokens`
//! are what the foreign formats share.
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
mod look;
mod minizinc;
mod native;
mod penpa;
mod puzzlink;
mod reader;
mod source;
mod supplement;
#[cfg(test)]
mod tests;
mod tokens;

pub use drawing::read_drawing;
pub use format::{Format, WriteError};
pub use native::GridReader;
pub use reader::Reader;
