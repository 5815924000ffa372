//! The list of formats, and the functions that read and write each.

use super::source::Lookahead;
use super::{bimaru, boats, csplib, janko, minizinc, native, puzzlink};
use crate::puzzle::Puzzle;
use crate::text::{Line, ReadError, named_enum};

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

named_enum!(Format);

/// A puzzle has something that a format can't say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} format can't express this puzzle: {reason}", format.name())]
pub struct WriteError {
    format: Format,
    reason: &'static str,
}

/// What each format other than the native one provides.
pub(super) struct Codec {
    pub format: Format,
    /// Whether a puzzle seems to start on the next line.
    pub starts: fn(&mut dyn Lookahead) -> bool,
    /// Reads the puzzle that starts with this line.
    pub read: fn(Line, &mut dyn Lookahead) -> Result<Puzzle, ReadError>,
    /// Fails with the reason why the format can't express the puzzle.
    write: fn(&Puzzle) -> Result<String, &'static str>,
}

macro_rules! codec {
    ($format:ident, $module:ident) => {
        Codec {
            format: Format::$format,
            starts: $module::starts,
            read: $module::read,
            write: $module::write,
        }
    };
}

/// In the order that they are tried.
pub(super) const FOREIGN: [Codec; 6] = [
    codec!(Bimaru, bimaru),
    codec!(Csplib, csplib),
    codec!(Minizinc, minizinc),
    codec!(Janko, janko),
    codec!(Boats, boats),
    codec!(Puzzlink, puzzlink),
];

impl Format {
    /// `puzzle` in this format, ending in a newline. What the format can't express is refused,
    /// never altered.
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let written = match self.codec() {
            Some(codec) => (codec.write)(puzzle),
            None => native::write(puzzle),
        };
        written.map_err(|reason| WriteError {
            format: self,
            reason,
        })
    }

    /// Whether `text` is a whole puzzle of the kind that fits on one line, such as a URL.
    pub fn is_one_liner(text: &str) -> bool {
        boats::is_id(text) || puzzlink::is_url(text)
    }

    pub(super) fn fits_one_line(self) -> bool {
        matches!(self, Self::Boats | Self::Puzzlink)
    }

    /// `None` for the native format.
    pub(super) fn codec(self) -> Option<&'static Codec> {
        FOREIGN.iter().find(|codec| codec.format == self)
    }
}
