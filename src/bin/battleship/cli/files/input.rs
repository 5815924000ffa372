//! The puzzles that a command's arguments name: files, folders and standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::iter;
use std::path::{Path, PathBuf};

use itertools::{Either, Itertools};

use super::folder::{self, Wanted};
use crate::cli::options::one_of;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::new_file::is_own_stream;
use crate::words::printable;
use battleship::puzzle::{Caveat, Format, Puzzle, Reader};

const STANDARD_INPUT: &str = "standard input";
const ARGUMENT: &str = "argument";
const TYPING_ADVICE: &str =
    "Type or paste a puzzle, then end the input (Ctrl-D, or Ctrl-Z and Enter on Windows).\n";

/// Any stream. A reader is compiled anew for each type that it reads.
pub(crate) type Input = Box<dyn Read + Send>;

/// How to read puzzle files.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct Reading {
    /// The format of the puzzles; janko is the puzzlekit data set's form of janko.at's puzzles
    /// [default: detected from each one's text]
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true)]
    format: Option<Format>,
    /// In the native format, the column counts come before the row counts
    #[arg(long)]
    pub columns_first: bool,
    /// The file that the command writes, which is no puzzle of a folder
    #[arg(skip)]
    pub output: Option<PathBuf>,
    /// For a Penpa+ link that draws none: the number of ships of each length, from 1, such as 4,3,2,1
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub fleet: Option<Vec<u32>>,
    /// Read a link with extra rules, such as shaded cells, by the usual rules alone
    #[arg(long)]
    pub ignore_extra_rules: bool,
}

/// A puzzle, and what to call it.
pub(crate) struct NamedPuzzle {
    /// Its own name, or else where it came from.
    pub name: String,
    pub puzzle: Puzzle,
    pub columns_first: bool,
}

impl NamedPuzzle {
    /// The name, safe for a terminal.
    pub fn label(&self) -> String {
        printable(&self.name)
    }

    /// The puzzle, for a `command` that can't take bent ships.
    pub fn straight(&self, command: &str) -> Outcome<&Puzzle> {
        self.puzzle.straight().map_err(|_| {
            Failure::bad_input(format!(
                "{}: {command} takes straight ships only; the other commands take bent ones",
                self.name
            ))
        })
    }

    /// Says what was assumed or left out in reading it.
    pub fn tell_caveats(&self, console: &mut dyn Console) {
        for caveat in self.puzzle.caveats() {
            let advice = if matches!(caveat, Caveat::UsualFleet(_)) {
                "; --fleet gives another"
            } else {
                ""
            };
            self.tell(format_args!("warning: {caveat}{advice}"), console);
        }
    }

    /// Writes a message about this puzzle.
    pub fn tell(&self, message: impl Display, console: &mut dyn Console) {
        console.err(&format!("{}: {message}\n", self.label()));
    }
}

impl Reading {
    /// The puzzles of each path in turn, read as they are needed. No path means standard input.
    pub fn puzzles(
        &self,
        paths: &[PathBuf],
        console: &mut dyn Console,
    ) -> impl Iterator<Item = Outcome<NamedPuzzle>> + Send + use<> {
        let reading = self.clone();
        self.files(paths, Wanted::Puzzles, console)
            .into_iter()
            .flat_map(move |file| match file.and_then(|file| open(&file)) {
                Ok((origin, input)) => Either::Left(reading.read(origin, input)),
                Err(failure) => Either::Right(iter::once(Err(failure))),
            })
    }

    /// The puzzles of one stream. A stream without any is an error.
    pub fn read(
        &self,
        origin: String,
        input: Input,
    ) -> impl Iterator<Item = Outcome<NamedPuzzle>> + use<> {
        let columns_first = self.columns_first;
        let mut reader = Reader::new(input)
            .format(self.format)
            .columns_first(columns_first)
            .fleet(self.fleet.clone())
            .ignore_extra_rules(self.ignore_extra_rules);
        (1..).map_while(move |position: u64| {
            let puzzle = match reader.next() {
                Some(Ok(puzzle)) => puzzle,
                Some(Err(error)) => return Some(Err(Failure::reading(&origin, error))),
                None if position == 1 => {
                    let message = format!("there is no puzzle in {origin}");
                    return Some(Err(Failure::bad_input(message)));
                }
                None => return None,
            };
            let name = match puzzle.name() {
                Some(name) => name.to_owned(),
                None => default_name(&origin, position),
            };
            Some(Ok(NamedPuzzle {
                name,
                puzzle,
                columns_first,
            }))
        })
    }

    /// Each of `paths`, or the files below it that hold what is `wanted`. No path means standard
    /// input.
    pub fn files(
        &self,
        paths: &[PathBuf],
        wanted: Wanted,
        console: &mut dyn Console,
    ) -> Vec<Outcome<PathBuf>> {
        let paths = or_standard_input(paths);
        if paths.iter().any(|path| is_standard_input(path)) && io::stdin().is_terminal() {
            console.err(TYPING_ADVICE);
        }
        let mut files = Vec::new();
        for path in paths {
            if is_standard_input(&path) || !path.is_dir() {
                files.push(Ok(path));
            } else {
                files.extend(folder::puzzle_files(&path, wanted, self, console));
            }
        }
        files
    }
}

/// For a puzzle without a name, at `position` from 1 in its stream.
fn default_name(origin: &str, position: u64) -> String {
    match position {
        _ if origin == STANDARD_INPUT => format!("puzzle-{position}"),
        1 => origin.to_owned(),
        _ => format!("{origin}-{position}"),
    }
}

/// Whether an argument is meant for puzzles, and is no mistyped command.
pub(crate) fn names_puzzles(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_like_a_path = argument.contains(['.', '/', '\\']) && !argument.starts_with('-');
    is_like_a_path || is_standard_input(path) || Format::is_one_liner(argument) || path.exists()
}

/// No path means standard input.
pub(super) fn or_standard_input(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().cloned().pad_using(1, |_| "-".into()).collect()
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file, standard input for `-`, or the puzzle that the argument itself spells out, with its name
/// for messages.
pub(crate) fn open(path: &Path) -> Outcome<(String, Input)> {
    if is_standard_input(path) {
        return Ok((STANDARD_INPUT.to_owned(), Box::new(io::stdin())));
    }
    if let Some(text) = path.to_str()
        && Format::is_one_liner(text)
        && !path.exists()
    {
        let input = io::Cursor::new(text.to_owned());
        return Ok((ARGUMENT.to_owned(), Box::new(input)));
    }
    if path.to_string_lossy().contains("://") && !path.exists() {
        return Err(Failure::cannot(
            "read",
            path.display(),
            "only the links of puzz.link, Penpa+, Boats and our own page hold puzzles, and none is ever visited",
        ));
    }
    if is_own_stream(path) {
        let reason = "this command's output goes there too; send that to another file";
        return Err(Failure::cannot("read", path.display(), reason));
    }
    let file = File::open(path).map_err(|error| Failure::cannot("read", path.display(), error))?;
    Ok((path.display().to_string(), Box::new(file)))
}
