//! `battleship restore`

use std::path::PathBuf;

use super::data_folder::DataFolder;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::server;
use crate::words::counted;

/// Replace a stopped server's games with a backup, keeping the old ones in a subfolder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship restore games-backup.sqlite
  battleship restore /mnt/backups/monday.sqlite --data /var/lib/battleship")]
pub(crate) struct Args {
    /// A file that `backup` wrote, or a copy of a server's games.sqlite
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.file.as_os_str() == "-" {
        return Err(Failure::bad_input(
            "a backup can't come from standard input; save it as a file, and name that",
        ));
    }
    let data = args.data.path()?;
    let places = format!("{} to {}", args.file.display(), data.display());
    let is_new = !data.exists();
    let restored = server::restore(&data, &args.file)
        .map_err(|error| Failure::cannot("restore", &places, error))?;
    let games = counted(restored.games as usize, "game");
    console.out(&format!("Restored {games} from {places}.\n"))?;
    if restored.is_log_left_out {
        console.err(&format!(
            "note: {}-wal doesn't belong with that file, and was left out\n",
            args.file.display()
        ));
    }
    if is_new {
        console.out("That folder didn't exist, and has been made.\n")?;
    }
    if let Some(replaced) = restored.replaced {
        console.out(&format!(
            "The database that was there is now in {}.\n",
            replaced.display()
        ))?;
    }
    Ok(Exit::Done)
}
