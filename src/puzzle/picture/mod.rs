//! Puzzles and solutions to print.
//!
//! `hull` and `figure` make a `drawing` of one puzzle. `sheet` lays those out for SVG, and
//! `booklet` for `pdf`.

#[cfg(feature = "pdf")]
mod booklet;
mod figure;
mod hull;
#[cfg(feature = "pdf")]
mod pdf;
mod sheet;

#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper, TitleError};
pub use figure::Figure;
pub use sheet::{sheet, sheet_cell_mm};
