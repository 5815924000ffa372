//! `battleship bot`

use std::io;
use std::path::Path;

use crate::cli::files::game_files::read_rules;
use crate::cli::options::{self, Thinking, fresh_seed};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use battleship::ai::{Bot, Builtin};
use battleship::text::Lines;

/// Play over standard input and output, by the bot protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'rules classic\\nmiss E4\\ngo\\n' | battleship bot")]
pub(crate) struct Args {
    /// The strategy to play by
    #[arg(long, value_parser = options::strategy, default_value = "exact", value_name = "NAME")]
    strategy: Builtin,
    /// The seed for random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let player = args
        .strategy
        .player(args.thinking.effort.unwrap_or_default());
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let mut bot = Bot::new(args.strategy.name(), player, seed);
    let find_rules =
        |name: &str| read_rules(Path::new(name)).map_err(|failure| failure.to_string());
    let mut previous_number = 0;
    for line in Lines::new(io::stdin()) {
        let line = line.map_err(|error| Failure::cannot("read", "standard input", error))?;
        // An overlong line comes in pieces, and gets one answer.
        if line.number == previous_number {
            continue;
        }
        previous_number = line.number;
        if line.content().eq_ignore_ascii_case("quit") {
            break;
        }
        if let Some(answer) = bot.hear(&line.text, find_rules) {
            console.out(&format!("{answer}\n"))?;
            console.flush()?;
        }
    }
    Ok(Exit::Done)
}
