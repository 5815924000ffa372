//! Which files of a folder hold puzzles.

use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use same_file::is_same_file;
use walkdir::{DirEntry, WalkDir};

use super::input::{Input, Reading};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::words::printable;
use battleship::game::Position;
use battleship::puzzle::Reader;
use battleship::text::{NotAPuzzle, ReadError};

/// What a command takes from a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Puzzles,
    PuzzlesAndPositions,
}

/// The puzzle files below `folder`, in name order, without the command's own output. Those that
/// only look like one get a note.
pub(crate) fn puzzle_files(
    folder: &Path,
    wanted: Wanted,
    reading: &Reading,
    console: &mut dyn Console,
) -> Vec<Outcome<PathBuf>> {
    let mut files = Vec::new();
    for file in candidates(folder) {
        let path = match file {
            Ok(path) if reading.output.as_ref().is_some_and(|it| is_same(it, &path)) => continue,
            Ok(path) => path,
            Err(error) => {
                files.push(Err(Failure::cannot("read", folder.display(), error)));
                continue;
            }
        };
        let is_position = || File::open(&path).is_ok_and(|file| Position::read(file).is_ok());
        match reason_to_skip(&path, reading.columns_first) {
            Some(_) if wanted == Wanted::PuzzlesAndPositions && is_position() => {
                files.push(Ok(path));
            }
            Some(reason) => {
                let name = printable(&path.to_string_lossy());
                console.err(&format!("note: skipped {name}, which {reason}\n"));
            }
            None => files.push(Ok(path)),
        }
    }
    if files.is_empty() {
        let message = format!("there is no puzzle file in {}", folder.display());
        files.push(Err(Failure::bad_input(message)));
    }
    files
}

/// What is in `folder` or below it and isn't hidden, in name order.
pub(crate) fn visible_entries(
    folder: &Path,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    entries.into_iter().filter_entry(is_visible)
}

/// Whether `file` is among those that `folder` stands for, by any name.
pub(crate) fn holds_file(folder: &Path, file: &Path) -> bool {
    folder.is_dir() && candidates(folder).flatten().any(|it| is_same(&it, file))
}

/// The files below `folder` whose names allow them to hold puzzles.
fn candidates(folder: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
    visible_entries(folder)
        .filter_ok(|entry| entry.file_type().is_file() && holds_puzzles(entry.path()))
        .map_ok(DirEntry::into_path)
}

/// Whether both name one regular file. A pipe isn't opened to find out, as that would wait.
pub(super) fn is_same(one: &Path, other: &Path) -> bool {
    one.is_file() && is_same_file(one, other).unwrap_or(false)
}

fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Why a file is left out. One that is malformed or unreadable stays in, to be reported.
pub(crate) fn reason_to_skip(path: &Path, columns_first: bool) -> Option<&'static str> {
    if is_program(path) {
        return Some("is a program");
    }
    // Without --format, so that a puzzle in another format is reported too.
    let input: Input = Box::new(File::open(path).ok()?);
    let mut reader = Reader::new(input).columns_first(columns_first);
    let content = match reader.next() {
        None => return Some("holds no puzzle"),
        Some(Err(ReadError::Parse(error))) => error.found_instead()?,
        Some(_) => return None,
    };
    if reader.next().is_some() {
        return None;
    }
    Some(match content {
        NotAPuzzle::Solution => "holds only a solution",
        _ => "is in no known puzzle format",
    })
}

/// Whether a file in a folder is taken for puzzles: not solutions, notes or our own reports.
fn holds_puzzles(path: &Path) -> bool {
    const OTHER_ENDINGS: [&str; 10] = [
        ".solution",
        ".solutions.txt",
        ".counts.tsv",
        ".md",
        ".json",
        ".html",
        ".pdf",
        ".svg",
        ".png",
        "~",
    ];
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    !OTHER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file is source or compiled code, by its ending. Prolog's `.pl` is left out, as
/// CSPLib's puzzles use it.
fn is_program(path: &Path) -> bool {
    const ENDINGS: &str = "bat c cc class cmd cpp cs cxx dll dylib exe go h hpp hs ipynb jar java jl js kt lisp lua m \
        mjs ml mzn o php ps1 py pyc r rb rkt rs scala sh so swift ts";
    path.extension()
        .is_some_and(|ending| ENDINGS.split(' ').any(|it| ending.eq_ignore_ascii_case(it)))
}
