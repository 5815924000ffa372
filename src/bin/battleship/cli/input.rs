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
use battleship::text::{NotAPuzzle, ReadError, printable};

const STANDARD_INPUT: &str = "standard input";
const ARGUMENT: &str = "argument";

/// How to read puzzle files.
#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct Reading {
    /// The format of the puzzles; janko is the puzzlekit data set's form of janko.at's puzzles [default: detected
    /// from each one's text]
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
        let paths = if paths.is_empty() {
            vec![PathBuf::from("-")]
        } else {
            paths.to_vec()
        };
        if paths.iter().any(|path| is_standard_input(path)) && io::stdin().is_terminal() {
            console.err("Type or paste a puzzle, then end the input (Ctrl-D, or Ctrl-Z and Enter on Windows).\n");
        }
        let files: Vec<_> = paths
            .iter()
            .flat_map(|path| self.files(path, console))
            .collect();
        files
            .into_iter()
            .flat_map(move |file| match file.and_then(|file| open(&file)) {
                Ok((origin, input)) => Either::Left(self.read(origin, input)),
                Err(failure) => Either::Right(iter::once(Err(failure))),
            })
    }

    /// The puzzles of one stream. A stream without any is an error.
    pub fn read<R: Read>(
        self,
        origin: String,
        input: R,
    ) -> impl Iterator<Item = Outcome<Named>> + use<R> {
        let mut reader = Reader::new(input)
            .format(self.format)
            .columns_first(self.columns_first);
        (1..).map_while(move |position: u64| {
            let puzzle = match reader.next() {
                Some(Ok(puzzle)) => puzzle,
                Some(Err(error)) => return Some(Err(Failure::reading(&origin, error))),
                None => {
                    return (position == 1).then(|| {
                        Err(Failure::bad_input(format!(
                            "there is no puzzle in {origin}"
                        )))
                    });
                }
            };
            let name = puzzle
                .name()
                .map(str::to_owned)
                .unwrap_or_else(|| match position {
                    _ if origin == STANDARD_INPUT => format!("puzzle-{position}"),
                    1 => origin.clone(),
                    _ => format!("{origin}-{position}"),
                });
            Some(Ok(Named {
                name,
                puzzle,
                columns_first: self.columns_first,
            }))
        })
    }

    /// `path` itself, or the puzzle files below it in name order. The others get a note.
    fn files(self, path: &Path, console: &mut dyn Console) -> Vec<Outcome<PathBuf>> {
        if is_standard_input(path) || !path.is_dir() {
            return vec![Ok(path.to_owned())];
        }
        let is_visible = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let entries = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_visible);
        let mut files = Vec::new();
        for entry in entries {
            match entry {
                Ok(entry) if entry.file_type().is_file() && holds_puzzles(entry.path()) => {
                    match self.reason_to_skip(entry.path()) {
                        Some(reason) => {
                            let name = printable(&entry.path().to_string_lossy());
                            console.err(&format!("note: skipped {name}, which {reason}\n"));
                        }
                        None => files.push(Ok(entry.into_path())),
                    }
                }
                Ok(_) => {}
                Err(error) => files.push(Err(Failure::cannot("read", path.display(), error))),
            }
        }
        if files.is_empty() {
            files.push(Err(Failure::bad_input(format!(
                "there is no puzzle file in {}",
                path.display()
            ))));
        }
        files
    }

    /// Why a file in a folder is left out. One that is malformed or unreadable stays in, to be reported.
    fn reason_to_skip(self, path: &Path) -> Option<&'static str> {
        if is_program(path) {
            return Some("is a program");
        }
        // Without --format, so that a puzzle in another format is reported too.
        let mut reader = Reader::new(File::open(path).ok()?).columns_first(self.columns_first);
        let content = match reader.next() {
            None => return Some("holds no puzzle"),
            Some(Err(ReadError::Parse(error))) => error.found_instead()?,
            Some(_) => return None,
        };
        reader.next().is_none().then_some(match content {
            NotAPuzzle::Solution => "holds only a solution",
            _ => "is in no known puzzle format",
        })
    }
}

/// Whether an argument is meant for puzzles, and is no mistyped command.
pub(super) fn names_puzzles(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_like_a_path = argument.contains(['.', '/', '\\']) && !argument.starts_with('-');
    is_like_a_path || is_standard_input(path) || Format::is_one_liner(argument) || path.exists()
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file, standard input for `-`, or the puzzle that the argument itself spells out, with its name for messages.
pub(super) fn open(path: &Path) -> Outcome<(String, Box<dyn Read + Send>)> {
    if is_standard_input(path) {
        return Ok((STANDARD_INPUT.to_owned(), Box::new(io::stdin())));
    }
    if let Some(text) = path
        .to_str()
        .filter(|text| Format::is_one_liner(text) && !path.exists())
    {
        return Ok((
            ARGUMENT.to_owned(),
            Box::new(io::Cursor::new(text.to_owned())),
        ));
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
    const OTHER_ENDINGS: [&str; 8] = [
        ".solution",
        ".solutions.txt",
        ".counts.tsv",
        ".md",
        ".json",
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

/// Whether a file is source or compiled code, by its ending. Prolog's `.pl` is left out, as CSPLib's puzzles use it.
fn is_program(path: &Path) -> bool {
    const ENDINGS: &str = "bat c cc class cmd cpp cs cxx dll dylib exe go h hpp hs ipynb jar java jl js kt lisp lua m \
        mjs ml mzn o php ps1 py pyc r rb rkt rs scala sh so swift ts";
    path.extension()
        .is_some_and(|ending| ENDINGS.split(' ').any(|it| ending.eq_ignore_ascii_case(it)))
}
