//! Text as people save and read it: numbered lines in any encoding, and errors that point into
//! them.

mod error;
mod line;
mod lines;
mod list;
mod value;
mod words;

pub use error::{NotAPuzzle, ParseError, ReadError};
pub use line::Line;
pub use lines::Lines;
pub(crate) use list::list;
pub use value::ParseValueError;
pub(crate) use value::{named_enum, quote, serde_as_text};
pub(crate) use words::{capitalised, counted, first_word, printable, with_article};
