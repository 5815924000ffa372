//! Puzzles and solutions to print.
//!
//! `hull` and `figure` make a `drawing` of one puzzle. `sheet` lays those out for `svg`, and
//! `booklet` for `pdf`.

#[cfg(feature = "pdf")]
mod booklet;
mod drawing;
mod figure;
mod hull;
#[cfg(feature = "pdf")]
mod pdf;
mod sheet;
mod svg;

#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper, TitleError};
pub use figure::Figure;
pub use sheet::{sheet, sheet_cell_mm};
