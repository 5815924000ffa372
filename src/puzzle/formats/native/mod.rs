//! The native format: row counts, column counts, the fleet and the grid, in one grammar.
//!
//! ```text
//! puzzle = rows columns fleet [grid]     labelled parts may come in any order
//!        | columns frame fleet           the columns above or below, the fleet before or after
//! grid   = [heading] ([name] cell*)+
//! frame  = [heading] ([name] count cell*)+     the count at the left or the right
//! ```
//!
//! | Step | Module | What it does |
//! |---|---|---|
//! | 1 | `outline` | Gives each row to a part, by its shape alone |
//! | 2 | `parts`, `lists` | Read the counts, and each fleet that its line may mean |
//! | 3 | `table`, `axis` | Find each way in which the board can lie in the table |
//! | 4 | `readings` | Keeps those whose totals agree, and takes one or shows two |
//!
//! `parse` takes these steps for one layout, and `grammar` finds the longest match among all.
//! `solutions` does so for a grid whose size is known. `plain` is a shortcut for the commonest file.

mod axis;
mod expected;
#[cfg(test)]
mod generated_tests;
mod grammar;
#[cfg(test)]
mod layout_tests;
mod lists;
mod outline;
mod parse;
mod parts;
mod plain;
mod readings;
mod solutions;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub(super) use expected::Expected;
pub(super) use grammar::parse;
pub(super) use parse::Parse;
pub(super) use plain::read_plain;
pub use solutions::GridReader;
pub(super) use write::write;

/// The format in a sentence, for help with an error.
pub(super) const LAYOUT: &str =
    "a puzzle is a line of row counts, a line of column counts, the fleet, and then the grid";
