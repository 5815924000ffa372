//! The puzzles that a command's arguments name: files, folders and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::iter;
use std::path::{Path, PathBuf};

use itertools::Either;
use walkdir::{DirEntry, WalkDir};

use super::console::Console;
use super::exit::{Failure, Outcome};
use super::options::one_of;
use battleship::puzzle::{Format, Puzzle, Reader};
use battleship::text::printable;

const STANDARD_INPUT: &str = "standard input";
const ARGUMENT: &str = "argument";

/// How to read puzzle files.
#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct Reading {
    /// The format of the puzzles [default: detected from each one's text]
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true)]
    format: Option<Format>,
    /// In the native format, the column counts come before the row counts
    #[arg(long)]
    columns_first: bool,
}

/// A puzzle, and what to call it.
pub(super) struct Named {
    /// Its own name, or else where it came from.
    pub name: String,
    pub puzzle: Puzzle,
    pub columns_first: bool,
}

impl Named {
    /// The name, safe for a terminal.
    pub fn label(&self) -> String {
        printable(&self.name)
    }
}

impl Reading {
    /// The puzzles of each path in turn, read as they are needed. No path means standard input.
    pub fn puzzles(
        self,
        paths: &[PathBuf],
        console: &mut dyn Console,
    ) -> impl Iterator<Item = Outcome<Named>> + Send + use<> {
        let paths = if paths.is_empty() { vec![PathBuf::from("-")] } else { paths.to_vec() };
        if paths.iter().any(|path| is_standard_input(path)) && io::stdin().is_terminal() {
            console.err("Type or paste a puzzle, then end the input (Ctrl-D, or Ctrl-Z and Enter on Windows).\n");
        }
        paths.into_iter().flat_map(|path| files(&path)).flat_map(move |file| match file.and_then(|file| open(&file)) {
            Ok((origin, input)) => Either::Left(self.read(origin, input)),
            Err(failure) => Either::Right(iter::once(Err(failure))),
        })
    }

    /// The puzzles of one stream. A stream without any is an error.
    pub fn read<R: Read>(self, origin: String, input: R) -> impl Iterator<Item = Outcome<Named>> + use<R> {
        let mut reader = Reader::new(input).format(self.format).columns_first(self.columns_first);
        (1..).map_while(move |position: u64| {
            let puzzle = match reader.next() {
                Some(Ok(puzzle)) => puzzle,
                Some(Err(error)) => return Some(Err(Failure::reading(&origin, error))),
                None => {
                    return (position == 1).then(|| Err(Failure::bad_input(format!("there is no puzzle in {origin}"))));
                }
            };
            let name = puzzle.name().map(str::to_owned).unwrap_or_else(|| match position {
                _ if origin == STANDARD_INPUT => format!("puzzle-{position}"),
                1 => origin.clone(),
                _ => format!("{origin}-{position}"),
            });
            Some(Ok(Named { name, puzzle, columns_first: self.columns_first }))
        })
    }
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file, standard input for `-`, or the puzzle that the argument itself spells out, with its name for messages.
pub(super) fn open(path: &Path) -> Outcome<(String, Box<dyn Read + Send>)> {
    if is_standard_input(path) {
        return Ok((STANDARD_INPUT.to_owned(), Box::new(io::stdin())));
    }
    if let Some(text) = path.to_str().filter(|text| Format::is_one_liner(text) && !path.exists()) {
        return Ok((ARGUMENT.to_owned(), Box::new(io::Cursor::new(text.to_owned()))));
    }
    if path.to_string_lossy().contains("://") && !path.exists() {
        return Err(Failure::cannot(
            "read",
            path.display(),
            "only links with `?battleship/` in them are puzzles, and none is ever visited",
        ));
    }
    let file = File::open(path).map_err(|error| Failure::cannot("read", path.display(), error))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// Whether a file in a folder is taken for puzzles: not solutions, notes or our own reports.
pub(super) fn holds_puzzles(path: &Path) -> bool {
    const OTHER_ENDINGS: [&str; 8] =
        [".solution", ".solutions.txt", ".counts.tsv", ".md", ".json", ".svg", ".png", "~"];
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !OTHER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// `path` itself, or the puzzle files below it in name order.
fn files(path: &Path) -> Vec<Outcome<PathBuf>> {
    if is_standard_input(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible);
    let mut files = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() && holds_puzzles(entry.path()) => {
                files.push(Ok(entry.into_path()))
            }
            Ok(_) => {}
            Err(error) => files.push(Err(Failure::cannot("read", path.display(), error))),
        }
    }
    if files.is_empty() {
        files.push(Err(Failure::bad_input(format!("there is no puzzle file in {}", path.display()))));
    }
    files
}
