//! The file that keeps a game's record.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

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
pub(super) fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    let at_home = || Some(std::env::home_dir()?.join(Path::new(unquoted).strip_prefix("~").ok()?));
    at_home().unwrap_or_else(|| unquoted.into())
}

impl SaveFile {
    /// Saves `record`, unless that would overwrite something that can't be had again.
    pub fn create(path: &Path, record: &Record) -> Outcome<Self> {
        let refuse = |reason: &str| Err(Failure::cannot("save to", path.display(), reason));
        match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => return refuse("it is not an ordinary file"),
            Ok(existing) if existing.len() > 0 => {
                match File::open(path)
                    .ok()
                    .and_then(|file| Record::read(file).ok())
                {
                    None => {
                        return refuse(
                            "it holds something other than a game record; choose another name, or delete it",
                        );
                    }
                    Some(old)
                        if old.game.winner().is_none()
                            && !record.game.history().starts_with(old.game.history()) =>
                    {
                        return refuse(
                            "it holds an unfinished game; --resume that, choose another name, or delete it",
                        );
                    }
                    Some(_) => {}
                }
            }
            _ => {}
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

    pub fn resume_command(&self) -> String {
        let name = self.name.to_string_lossy();
        let quote = if name.contains(|it: char| !it.is_alphanumeric() && !"./\\:_-".contains(it)) {
            "\""
        } else {
            ""
        };
        printable(&format!("battleship play --resume {quote}{name}{quote}"))
    }
}
