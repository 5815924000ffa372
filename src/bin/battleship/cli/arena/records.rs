//! The folder of `--records`, which gets a file for each game as it ends, and then a table of them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::exit::{Failure, Outcome};
use crate::new_file::NewFile;
use battleship::ai::Played;
use battleship::text::printable;

pub(super) struct RecordFolder {
    path: PathBuf,
    /// Games' numbers are padded to this many digits, so that the files sort in order.
    digits: usize,
}

impl RecordFolder {
    /// The folder must be new or empty, so that nothing is overwritten and two runs never mix.
    pub fn create(path: &Path, games: u32) -> Outcome<Self> {
        let refuse = |reason: String| Failure::cannot("keep records in", path.display(), reason);
        if path.exists() && !path.is_dir() {
            return Err(refuse("it is not a folder; choose another name".into()));
        }
        let mut entries = fs::create_dir_all(path)
            .and_then(|()| fs::read_dir(path))
            .map_err(|error| refuse(error.to_string()))?;
        if entries.next().is_some() {
            return Err(refuse(
                "it is not empty; choose another folder, or empty it".into(),
            ));
        }
        Ok(Self {
            path: path.to_owned(),
            digits: games.to_string().len(),
        })
    }

    /// Returns the file's name.
    pub fn write(&self, prefix: &str, game: u32, played: &Played) -> Outcome<String> {
        let mut text = played.record.to_string();
        // In the actions, a forfeit is only a resignation.
        if let Some(reason) = &played.forfeit {
            text += &format!("# forfeited: {}\n", printable(&reason.to_string()));
        }
        let name = format!("{prefix}-{:0digits$}.txt", game + 1, digits = self.digits);
        self.write_file(&name, &text)?;
        Ok(name)
    }

    pub fn write_table(&self, csv: &str) -> Outcome<()> {
        self.write_file("games.csv", csv)
    }

    fn write_file(&self, name: &str, text: &str) -> Outcome<()> {
        let path = self.path.join(name);
        NewFile::write_whole(&path, text)
            .map_err(|error| Failure::cannot("write", path.display(), error))
    }
}
