//! Which files a command may replace: never its input, and what can't be made again only if the
//! user says so.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::folder;
use super::input::is_standard_input;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::new_file::{NewFile, is_own_stream};
use crate::words::printable;
use battleship::game::{Position, Record, Rules};

/// Of an SQLite database, and of its log in either byte order.
const DATABASE_SIGNATURES: [&[u8]; 3] = [
    b"SQLite format 3\0",
    b"\x37\x7f\x06\x82",
    b"\x37\x7f\x06\x83",
];
/// Our MiniZinc model would otherwise pass for a mistyped puzzle.
const MODEL_SIGNATURE: &[u8] = b"% Battleship Solitaire, with a Boolean for each cell.";
const PICTURE_SIGNATURES: [&[u8]; 3] = [b"<svg", b"<!DOCTYPE html", b"%PDF"];

/// The flag of every command that writes a file.
#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct Overwrite {
    /// Replace a file even if it holds something that can't be made again
    #[arg(long)]
    pub force: bool,
}

/// What a file holds, as far as that matters before replacing it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    /// It is missing or empty, or a device or a pipe.
    Nothing,
    Puzzles,
    Record,
    Position,
    Rules,
    Database,
    /// Such as solutions or a report.
    Other,
}

impl Content {
    pub fn of(path: &Path) -> Self {
        let has_bytes = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let is_read = |read: fn(File) -> bool| File::open(path).is_ok_and(read);
        if !has_bytes || is_own_stream(path) {
            Self::Nothing
        } else if starts_with_any(path, &DATABASE_SIGNATURES) {
            Self::Database
        } else if is_read(|file| Record::read(file).is_ok()) {
            Self::Record
        } else if is_read(|file| Position::read(file).is_ok()) {
            Self::Position
        } else if is_read(|file| Rules::read(file).is_ok()) {
            Self::Rules
        } else if starts_with_any(path, &[MODEL_SIGNATURE]) {
            Self::Other
        } else if folder::reason_to_skip(path, false).is_none() {
            Self::Puzzles
        } else {
            Self::Other
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Puzzles => "a puzzle",
            Self::Record => "another game's record",
            Self::Position => "another game's position",
            Self::Rules => "a rule set",
            Self::Database => "a database",
            Self::Nothing | Self::Other => "something else",
        }
    }
}

fn starts_with_any(path: &Path, signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|&signature| {
        let mut start = vec![0; signature.len()];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == signature
    })
}

/// Fails if `path` is one of `inputs` by any name, or is what standard input reads for a `-`.
pub(crate) fn refuse_input(path: &Path, inputs: &[PathBuf]) -> Outcome<()> {
    let is_input = |input: &PathBuf| match is_standard_input(input) {
        true => {
            Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|it| it == stdin))
        }
        false => folder::is_same(input, path),
    };
    if path.is_file() && inputs.iter().any(is_input) {
        return Err(is_an_input(path));
    }
    Ok(())
}

pub(crate) fn is_an_input(path: &Path) -> Failure {
    let reason = "it is an input of this command; choose another name";
    Failure::cannot("write", path.display(), reason)
}

/// The refusal to replace what `path` `holds`.
pub(crate) fn needs_force(path: &Path, holds: &str) -> Failure {
    let reason = format!("it holds {holds}; choose another name, or pass --force to replace it");
    Failure::cannot("write", path.display(), reason)
}

/// A file that is opened before a long run, so that a bad path doesn't waste the run.
pub(crate) struct Destination {
    path: PathBuf,
    file: NewFile,
}

impl Destination {
    /// For results that are this `content`. It may replace its like, and what is nothing special.
    pub fn open(
        path: &Path,
        content: Content,
        inputs: &[PathBuf],
        overwrite: Overwrite,
    ) -> Outcome<Self> {
        refuse_input(path, inputs)?;
        let held = Content::of(path);
        if !overwrite.force && ![Content::Nothing, Content::Other, content].contains(&held) {
            return Err(needs_force(path, held.noun()));
        }
        Self::create(path)
    }

    fn create(path: &Path) -> Outcome<Self> {
        let file = NewFile::create(path)
            .map_err(|error| Failure::cannot("write", path.display(), error))?;
        Ok(Self {
            path: path.to_owned(),
            file,
        })
    }

    /// For a picture or a report, of the `kind` that its name usually ends in.
    pub fn open_for(
        kind: &str,
        path: &Path,
        inputs: &[PathBuf],
        overwrite: Overwrite,
    ) -> Outcome<Self> {
        const KINDS: [&str; 7] = ["html", "jpeg", "jpg", "md", "pdf", "png", "svg"];
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != kind && KINDS.iter().any(|&other| ending == other) {
            let format = kind.to_uppercase();
            let reason = format!("it will be {format}; give it a name that ends in .{kind}");
            return Err(Failure::cannot("write", path.display(), reason));
        }
        refuse_input(path, inputs)?;
        let held = Content::of(path);
        if ending != kind
            && held != Content::Nothing
            && !overwrite.force
            && !starts_with_any(path, &PICTURE_SIGNATURES)
        {
            return Err(needs_force(path, held.noun()));
        }
        // A report may quote a puzzle, so its content isn't held against it.
        Self::create(path)
    }

    pub fn append(&mut self, content: impl AsRef<[u8]>) -> Outcome<()> {
        let written = self.file.write_all(content.as_ref());
        written.map_err(failure_in(&self.path))
    }

    pub fn flush(&mut self) -> Outcome<()> {
        self.file.flush().map_err(failure_in(&self.path))
    }

    /// Results that aren't complete don't take the place of others.
    pub fn finish(mut self, is_complete: bool, console: &mut dyn Console) -> Outcome<()> {
        let failure = failure_in(&self.path);
        if is_complete || !self.file.changes_content().map_err(&failure)? {
            return self.file.commit().map_err(failure);
        }
        let name = printable(&self.path.to_string_lossy());
        console.err(&format!(
            "note: {name} is left as it was, as the new results are incomplete; --force replaces it all the same\n"
        ));
        Ok(())
    }

    /// Writes the whole file.
    pub fn write(mut self, content: impl AsRef<[u8]>) -> Outcome<()> {
        self.append(content)?;
        self.file.commit().map_err(failure_in(&self.path))
    }
}

fn failure_in(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| {
        let message = format!("{}: {error}", path.display());
        Failure::Output(io::Error::new(error.kind(), message))
    }
}
