//! `battleship rules`

use std::path::PathBuf;

use crate::cli::files::game_files::read_rules;
use crate::cli::printing::console::{Console, Look};
use crate::cli::printing::exit::{Exit, Outcome};
use battleship::game::Rules;

/// List the rule sets, print one to start your own from, or check a rule file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship rules classic > mine.toml")]
pub(crate) struct Args {
    /// A rule set's name, or a rule file
    #[arg(value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    match args.rules {
        Some(name) => console.out(read_rules(&name)?.text())?,
        None => {
            let is_for_a_person = Look::of_stdout().is_terminal;
            for rules in Rules::preset_names().filter_map(Rules::preset) {
                let [name, title] = [rules.name(), rules.title()];
                console.out(&if is_for_a_person {
                    format!("{name:14}{title}\n")
                } else {
                    format!("{name}\n")
                })?;
            }
        }
    }
    Ok(Exit::Done)
}
