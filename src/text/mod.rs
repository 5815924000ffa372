//! Text as people save and read it: numbered lines in any encoding, errors that point into them,
//! and the wording of our messages, for a front end that adds its own.

mod error;
mod line;
mod lines;
mod value;
mod words;

pub use error::{NotAPuzzle, ParseError, ReadError};
pub use line::Line;
pub use lines::Lines;
pub use value::ParseValueError;
pub(crate) use value::{named_enum, serde_as_text};
pub(crate) use words::escape_xml;
pub use words::{capitalised, counted, first_word, printable, quote, with_article};
