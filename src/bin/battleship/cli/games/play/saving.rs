//! The file that keeps a game's record.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::cli::files::destination::{Content, needs_force};
use crate::cli::games::outside::COMMAND_PREFIX;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::new_file::NewFile;
use crate::words::printable;
use battleship::game::Record;

pub(crate) struct SaveFile {
    path: PathBuf,
    /// A longer record from the same seed and players, which stays for as long as this game
    /// repeats it.
    repeated: Option<Record>,
    is_of_rematch: bool,
}

impl SaveFile {
    /// What `path` holds, if that can't be had again once `record` replaces it.
    pub fn at_risk(path: &Path, record: &Record) -> Option<&'static str> {
        match (Content::of(path), read(path)) {
            (Content::Nothing, _) => None,
            (_, Some(old)) if continues(record, &old) || repeats(record, &old) => None,
            (_, Some(old)) if old.game.winner().is_none() => Some("an unfinished game"),
            (content, _) => Some(content.noun()),
        }
    }

    /// Saves `record`. It replaces what is [at risk](Self::at_risk) only by `force`.
    pub fn create(path: &Path, record: &Record, force: bool) -> Outcome<Self> {
        if let Some(held) = Self::at_risk(path, record).filter(|_| !force) {
            return Err(needs_force(path, held));
        }
        let repeated = read(path).filter(|old| !force && repeats(record, old));
        let mut save = Self {
            path: path.to_owned(),
            repeated,
            is_of_rematch: false,
        };
        save.write(record).map(|()| save)
    }

    /// Saves the next game of a match under the first free name like this one's: `game-2.txt` after
    /// `game.txt`. A device or a pipe takes it as it did the last.
    pub fn beside(&self, record: &Record) -> Outcome<Self> {
        if self.path.exists() && !self.path.is_file() {
            return Self::create(&self.path, record, false);
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem
            .rsplit_once('-')
            .filter(|(_, number)| number.parse::<u16>().is_ok());
        let stem = numbered
            .filter(|_| self.is_of_rematch)
            .map_or(&*stem, |it| it.0);
        let extension = self.path.extension().map(|it| format!(".{}", it.display()));
        let named = |number: u32| {
            let name = format!(
                "{stem}-{number}{}",
                extension.as_deref().unwrap_or_default()
            );
            self.path.with_file_name(name)
        };
        let free = (2..)
            .map(named)
            .find(|path| !path.exists())
            .unwrap_or_default();
        Ok(Self {
            is_of_rematch: true,
            ..Self::create(&free, record, false)?
        })
    }

    pub fn is_at(&self, other: &Self) -> bool {
        same_file::is_same_file(&self.path, &other.path).unwrap_or(false)
    }

    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy())
    }

    pub fn write(&mut self, record: &Record) -> Outcome<()> {
        match &self.repeated {
            Some(old) if continues(record, old) => self.repeated = None,
            Some(old) if repeats(record, old) => return Ok(()),
            Some(_) => return Err(needs_force(&self.path, Content::Record.noun())),
            None => {}
        }
        save_text(&self.path, &record.to_string())
    }

    pub fn resume_command(&self, record: &Record) -> String {
        let name = self.path.to_string_lossy();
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

pub(crate) fn save_text(path: &Path, text: &str) -> Outcome<()> {
    NewFile::write_whole(path, text).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Failure::cannot("save to", path.display(), "its folder doesn't exist")
        }
        kind => Failure::cannot("save to", path.display(), kind),
    })
}

fn read(path: &Path) -> Option<Record> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    Record::read(file).ok()
}

/// Whether `record` has every action of `old`.
fn continues(record: &Record, old: &Record) -> bool {
    record.game.history().starts_with(old.game.history())
}

/// Whether `record` is so far the same game as `old`, played again.
fn repeats(record: &Record, old: &Record) -> bool {
    let setup = |it: &Record| (it.seed, it.players.clone(), it.game.rules().clone());
    setup(record) == setup(old) && continues(old, record)
}
