//! The native format: row counts, column counts, the fleet, and the grid.
//!
//! People lay these out in two ways, `stacked` and `framed`. Each reads the lines ahead without
//! consuming them, and gives a [`Candidate`] with its evidence. `find` weighs them, and decides
//! whether the first line starts a puzzle or is only a title.

pub(super) mod bent;
mod caption;
mod counts;
mod evidence;
mod find;
mod frame;
mod framed;
mod grid;
mod header;
mod label;
#[cfg(test)]
mod layout_tests;
mod row;
mod sheet;
mod solutions;
mod stacked;
#[cfg(test)]
mod tests;
mod write;

pub(super) use evidence::{Agreement, Candidate, is_one_line};
pub(super) use find::{MAX_LINES, find};
pub(super) use grid::starts_with_solution;
pub(super) use header::are_count_lines;
pub(super) use sheet::has_empty_field;
pub use solutions::GridReader;
pub(super) use stacked::{continues_table, find_ordinary};
pub(super) use write::write;

/// The format in a sentence, for help with an error.
pub(super) const LAYOUT: &str =
    "a puzzle is a line of row counts, a line of column counts, the fleet, and then the grid";
