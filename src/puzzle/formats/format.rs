//! The list of formats, and the functions that read and write each.

use super::source::Lookahead;
use super::{bimaru, boats, csplib, janko, minizinc, native, penpa, puzzlink};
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
    /// A game ID of the Boats puzzle. Its links and saved games are read too.
    Boats,
    /// A puzz.link URL. Its saved files are read too.
    Puzzlink,
    /// A Penpa+ link. It is never written.
    Penpa,
}

named_enum!(Format);

/// A puzzle has something that a format can't say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {} format can't express this puzzle: {reason}", format.name())]
pub struct WriteError {
    format: Format,
    reason: &'static str,
}

/// How to read one form of a format.
pub(super) struct Codec {
    pub format: Format,
    /// Whether a puzzle seems to start on the next line.
    pub starts: fn(&mut dyn Lookahead) -> bool,
    /// Reads the puzzle that starts with this line.
    pub read: fn(Line, &mut dyn Lookahead) -> Result<Puzzle, ReadError>,
    pub is_one_line: bool,
}

macro_rules! codec {
    ($format:ident, $($module:ident)::+, is_one_line: $is_one_line:expr) => {
        Codec {
            format: Format::$format,
            starts: $($module)::+::starts,
            read: $($module)::+::read,
            is_one_line: $is_one_line,
        }
    };
}

/// In the order that they are tried. A format's main form is its first.
pub(super) const FOREIGN: [Codec; 10] = [
    codec!(Bimaru, bimaru, is_one_line: false),
    codec!(Csplib, csplib, is_one_line: false),
    codec!(Minizinc, minizinc, is_one_line: false),
    codec!(Janko, janko, is_one_line: false),
    codec!(Boats, boats, is_one_line: true),
    codec!(Puzzlink, puzzlink, is_one_line: true),
    codec!(Penpa, penpa, is_one_line: true),
    codec!(Boats, boats::link, is_one_line: true),
    codec!(Boats, boats::saved, is_one_line: false),
    codec!(Puzzlink, puzzlink::saved, is_one_line: false),
];

impl Format {
    /// `puzzle` in this format, ending in a newline. What the format can't express is refused,
    /// never altered.
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let written = match self {
            Self::Native => native::write(puzzle),
            Self::Puzzlink => puzzlink::write(puzzle),
            _ if !puzzle.givens.bent.is_empty() => Err("it has only straight ships"),
            Self::Bimaru => bimaru::write(puzzle),
            Self::Csplib => csplib::write(puzzle),
            Self::Minizinc => minizinc::write(puzzle),
            Self::Janko => janko::write(puzzle),
            Self::Boats => boats::write(puzzle),
            Self::Penpa => Err("its links are only read"),
        };
        written.map_err(|reason| WriteError {
            format: self,
            reason,
        })
    }

    /// Whether `text` is a whole puzzle of the kind that fits on one line, such as a URL.
    pub fn is_one_liner(text: &str) -> bool {
        boats::is_id(text)
            || boats::link::is_link_or_seed(text)
            || puzzlink::is_url(text)
            || penpa::is_url(text)
    }
}
