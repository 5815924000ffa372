//! Puzzle files: a module for each format.
//!
//! To add one, write `starts`, `read` and `write` as the others do, and give it a line in `FOREIGN`.

mod between;
mod bimaru;
mod boats;
mod csplib;
mod fields;
mod janko;
mod look;
mod minizinc;
pub(super) mod native;
mod puzzlink;
mod reader;
mod source;
#[cfg(test)]
mod tests;
mod tokens;

pub use reader::Reader;
use source::Lookahead;

use super::Puzzle;
use crate::text::{Line, ReadError};

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// This program's own.
    Native,
    /// The Lisbon AI course's.
    Bimaru,
    /// CSPLib problem 014.
    Csplib,
    /// Data for the MiniZinc `solbat` model.
    Minizinc,
    /// The puzzlekit data set's form of janko.at's puzzles.
    Janko,
    /// A game ID of the Boats puzzle.
    Boats,
    /// A puzz.link URL.
    Puzzlink,
}

/// A puzzle has something that a format can't say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} format can't express this puzzle: {reason}", format.name())]
pub struct WriteError {
    format: Format,
    reason: &'static str,
}

/// What each format other than the native one provides.
struct Codec {
    format: Format,
    /// Whether a puzzle seems to start on the next line.
    starts: fn(&mut dyn Lookahead) -> bool,
    /// Reads the puzzle that starts with this line.
    read: fn(Line, &mut dyn Lookahead) -> Result<Puzzle, ReadError>,
    write: fn(&Puzzle) -> Result<String, &'static str>,
}

macro_rules! codecs {
    ($($format:ident $module:ident),*) => {
        [$(Codec { format: Format::$format, starts: $module::starts, read: $module::read, write: $module::write }),*]
    };
}

const FOREIGN: [Codec; 6] = codecs![Bimaru bimaru, Csplib csplib, Minizinc minizinc, Janko janko, Boats boats, Puzzlink puzzlink];

crate::text::named_enum!(Format);

impl Format {
    /// `puzzle` in this format, ending in a newline. What the format can't express is refused, never altered.
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        self.codec()
            .map_or(native::write as fn(&_) -> _, |codec| codec.write)(puzzle)
        .map_err(|reason| WriteError {
            format: self,
            reason,
        })
    }

    /// Whether `text` is a whole puzzle of the kind that fits on one line, such as a URL.
    pub fn is_one_liner(text: &str) -> bool {
        boats::is_id(text) || puzzlink::is_url(text)
    }

    fn fits_one_line(self) -> bool {
        matches!(self, Self::Boats | Self::Puzzlink)
    }

    fn codec(self) -> Option<&'static Codec> {
        FOREIGN.iter().find(|codec| codec.format == self)
    }
}
