//! `battleship backup`

use std::path::PathBuf;

use super::data_folder::DataFolder;
use crate::cli::files::destination::Overwrite;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::server;
use crate::words::counted;

/// Copy a server's games to one file, whether or not it is running
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship backup games-backup.sqlite
  battleship backup /mnt/backups/monday.sqlite --data /var/lib/battleship")]
pub(crate) struct Args {
    /// The file to write; an earlier backup of the same games is replaced
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.file.as_os_str() == "-" {
        return Err(Failure::bad_input(
            "a backup can't go to standard output; name a file, such as games-backup.sqlite",
        ));
    }
    let data = args.data.path()?;
    let places = format!("{} to {}", data.display(), args.file.display());
    let games = server::backup(&data, &args.file, args.overwrite.force)
        .map_err(|error| Failure::cannot("back up", &places, error))?;
    let games = counted(games as usize, "game");
    console.out(&format!("Backed up {games} from {places}.\n"))?;
    Ok(Exit::Done)
}
