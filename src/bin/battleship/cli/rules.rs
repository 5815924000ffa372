//! `battleship rules`

use std::path::PathBuf;

use super::console::Console;
use super::exit::{Exit, Outcome};
use super::files::read_rules;
use battleship::game::Rules;

/// List the rule sets, print one to start your own from, or check a rule file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship rules classic > mine.toml")]
pub(super) struct Args {
    /// A rule set's name, or a rule file
    #[arg(value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    match args.rules {
        Some(name) => console.out(read_rules(&name)?.text())?,
        None => Rules::preset_names().try_for_each(|name| console.out(&format!("{name}\n")))?,
    }
    Ok(Exit::Done)
}
