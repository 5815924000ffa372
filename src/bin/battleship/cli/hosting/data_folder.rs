//! The flag that names where a server keeps its games.

use std::path::PathBuf;

use crate::cli::printing::exit::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct DataFolder {
    /// The folder that holds the games [default: battleship, in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(self) -> Outcome<PathBuf> {
        let path = self
            .data
            .or_else(|| Some(dirs::data_local_dir()?.join("battleship")));
        path.ok_or_else(|| Failure::bad_input("you have no data folder; name one with --data"))
    }
}
