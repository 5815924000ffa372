//! The file that keeps a game's record.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::cli::contender::COMMAND_PREFIX;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::replace::replace;
use battleship::game::Record;
use battleship::text::printable;

pub(super) struct SaveFile {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that they aren't replaced.
    target: PathBuf,
}

/// A path typed at a prompt, where no shell has removed its quotes or expanded its `~`.
pub(in crate::cli) fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    let path = Path::new(unquoted);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => path.to_owned(),
    }
}

impl SaveFile {
    /// Saves `record`, unless that would overwrite something that can't be had again.
    pub fn create(path: &Path, record: &Record) -> Outcome<Self> {
        if let Some(reason) = reason_to_keep(path, record) {
            return Err(Failure::cannot("save to", path.display(), reason));
        }
        let save = Self {
            name: path.to_owned(),
            target: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
        };
        save.write(record).map(|()| save)
    }

    pub fn write(&self, record: &Record) -> Outcome<()> {
        replace(&self.target, &record.to_string()).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                Failure::cannot("save to", self.name.display(), "its folder doesn't exist")
            }
            kind => Failure::cannot("save to", self.name.display(), kind),
        })
    }

    pub fn resume_command(&self, record: &Record) -> String {
        let name = self.name.to_string_lossy();
        let is_plain =
            |character: char| character.is_alphanumeric() || "./\\:_-".contains(character);
        let quote = if name.chars().all(is_plain) { "" } else { "\"" };
        let mut command = format!("battleship play --resume {quote}{name}{quote}");
        // An outside bot can't take up a game in the middle.
        for (flag, player) in ["--a", "--b"].into_iter().zip(&record.players) {
            if player.starts_with(COMMAND_PREFIX) {
                command += &format!(" {flag} computer");
            }
        }
        printable(&command)
    }
}

/// Why what is at `path` mustn't give way to `record`.
fn reason_to_keep(path: &Path, record: &Record) -> Option<&'static str> {
    let existing = fs::metadata(path).ok()?;
    if !existing.is_file() {
        return Some("it is not an ordinary file");
    }
    if existing.len() == 0 {
        return None;
    }
    let Ok(Ok(old)) = File::open(path).map(Record::read) else {
        return Some(
            "it holds something other than a game record; choose another name, or delete it",
        );
    };
    let is_continued = record.game.history().starts_with(old.game.history());
    if old.game.winner().is_some() || is_continued {
        None
    } else if old.game.is_solo() {
        Some("it holds an unfinished solo game; choose another name, or delete it")
    } else {
        Some("it holds an unfinished game; --resume that, choose another name, or delete it")
    }
}
