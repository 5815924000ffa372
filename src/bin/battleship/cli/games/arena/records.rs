//! The folder of `--records`: a file for each game, and a table of them.
//!
//! A run owns the files with the names that it gives, and touches no others. It may replace those
//! of a run with the same settings, but only once it is complete: until then it writes into a
//! subfolder. So two runs never mix, and a stopped run costs the earlier one nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::entry::{Contender, Entry};
use super::games;
use super::tournament::Finished;
use crate::cli::files::destination::{Overwrite, needs_force, refuse_input};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::cli::printing::table;
use crate::new_file::NewFile;
use crate::words::printable;
use battleship::ai::Builtin;

const TABLE: &str = "games.csv";
/// Holds the settings of the run that wrote the folder.
const SETTINGS: &str = ".arena.json";
const STAGING: &str = "unfinished";
/// Stands for an outside bot, as a command may hold anything, and a file's name may not.
const BOT: &str = "cmd";
const DUEL: &str = "duel";

pub(super) struct RecordFolder {
    path: PathBuf,
    /// Where this run writes: `path`, unless that holds an earlier run.
    staging: PathBuf,
    /// Games' numbers are padded to this many digits, so that the files sort in order.
    digits: usize,
    table: NewFile,
    has_rows: bool,
}

impl RecordFolder {
    pub fn create(
        path: &Path,
        games: u32,
        settings: &str,
        inputs: &[PathBuf],
        overwrite: Overwrite,
    ) -> Outcome<Self> {
        if path.exists() && !path.is_dir() {
            return Err(failure(path, "it is not a folder; choose another name"));
        }
        // Whether `folder` holds a run, which must be one that may be replaced.
        let holds_a_run = |folder: &Path| -> Outcome<bool> {
            fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
            let names = own_files(folder).map_err(|error| failure(folder, error))?;
            for name in &names {
                refuse_input(&folder.join(name), inputs)?;
            }
            let is_same_run =
                fs::read(folder.join(SETTINGS)).is_ok_and(|it| it == settings.as_bytes());
            if !names.is_empty() && !is_same_run && !overwrite.force {
                return Err(needs_force(folder, "the games of another run"));
            }
            Ok(!names.is_empty())
        };
        let mut staging = path.to_owned();
        if holds_a_run(path)? {
            staging.push(STAGING);
            holds_a_run(&staging)?;
        }
        let table = begin(&staging, settings).map_err(|error| failure(&staging, error))?;
        Ok(Self {
            path: path.to_owned(),
            staging,
            digits: games.to_string().len(),
            table,
            has_rows: false,
        })
    }

    /// Writes the game's record and its rows of the table, and returns the record's file name.
    pub fn write(&mut self, game: &Finished, entries: &[Entry]) -> Outcome<String> {
        let prefix = prefix(game, entries);
        let (number, digits) = (game.round + 1, self.digits);
        let name = format!("{prefix}-{number:0digits$}.txt");
        let path = self.staging.join(&name);
        let text = game.record.as_deref().unwrap_or_default();
        // This can't replace anything, so it does without `NewFile`, whose wait for the disk takes
        // longer than most games.
        File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Failure::cannot("write", path.display(), error))?;
        let csv = table::csv(&games::rows(game, Some(&name), entries))?;
        let lines = match csv.split_once('\n') {
            Some((_header, lines)) if self.has_rows => lines,
            _ => &csv,
        };
        self.has_rows = true;
        let written = self.table.write_all(lines.as_bytes());
        written.map_err(|error| failure(&self.staging, error))?;
        Ok(name)
    }

    pub fn finish(self, is_complete: bool, console: &mut dyn Console) -> Outcome<()> {
        if !self.has_rows {
            drop(self.table);
            _ = fs::remove_file(self.staging.join(SETTINGS));
            if self.staging != self.path {
                _ = fs::remove_dir(&self.staging);
            }
            return Ok(());
        }
        self.table
            .commit()
            .map_err(|error| failure(&self.staging, error))?;
        if self.staging == self.path {
            return Ok(());
        }
        if is_complete {
            return replace_run(&self.staging, &self.path)
                .map_err(|error| failure(&self.path, error));
        }
        let [path, staging] = [self.path, self.staging].map(|it| printable(&it.to_string_lossy()));
        console.err(&format!(
            "note: the earlier games in {path} are left as they were, and these are in {staging}\n"
        ));
        Ok(())
    }
}

fn failure(folder: &Path, reason: impl std::fmt::Display) -> Failure {
    Failure::cannot("keep records in", folder.display(), reason)
}

/// Clears `folder` for a new run, and opens its table.
fn begin(folder: &Path, settings: &str) -> io::Result<NewFile> {
    // The table goes first, so that it never lists a record that is gone.
    let mut names = own_files(folder)?;
    itertools::partition(&mut names, |name| name == TABLE);
    for name in names {
        fs::remove_file(folder.join(name))?;
    }
    NewFile::write_whole(&folder.join(SETTINGS), settings)?;
    NewFile::create(&folder.join(TABLE))
}

fn replace_run(staging: &Path, folder: &Path) -> io::Result<()> {
    let old = own_files(folder)?;
    let new = own_files(staging)?;
    for name in new.iter().map(String::as_str).chain([SETTINGS]) {
        fs::rename(staging.join(name), folder.join(name))?;
    }
    for name in old.iter().filter(|name| new.binary_search(name).is_err()) {
        fs::remove_file(folder.join(name))?;
    }
    // It stays if the user has put something there.
    _ = fs::remove_dir(staging);
    Ok(())
}

/// The names of a run's table and records in `folder`, sorted.
fn own_files(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().into_string().ok();
        names.extend(name.filter(|name| name == TABLE || is_record_name(name)));
    }
    names.sort_unstable();
    Ok(names)
}

/// Who played `game`, for its file's name.
fn prefix(game: &Finished, entries: &[Entry]) -> String {
    let positions = game.performances.iter().map(|it| it.entry + 1);
    let positions = positions.sorted_unstable().join("-");
    match &game.performances[..] {
        [alone] => match entries[alone.entry].contender {
            Contender::Builtin(builtin) => format!("{positions}-{}", builtin.name()),
            Contender::Outside(_) => format!("{positions}-{BOT}"),
        },
        _ if entries.len() == 2 => DUEL.to_owned(),
        _ => format!("{DUEL}-{positions}"),
    }
}

/// Whether `name` is a [`prefix`] and a game's number.
fn is_record_name(name: &str) -> bool {
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_player = |word: &str| word == BOT || Builtin::all().any(|it| it.name() == word);
    let Some((prefix, game)) = name.strip_suffix(".txt").and_then(|it| it.rsplit_once('-')) else {
        return false;
    };
    let is_prefix = match prefix.split_once('-') {
        None => prefix == DUEL,
        Some((DUEL, pair)) => pair
            .split_once('-')
            .is_some_and(|(a, b)| is_number(a) && is_number(b)),
        Some((position, player)) => is_number(position) && is_player(player),
    };
    is_prefix && is_number(game)
}
