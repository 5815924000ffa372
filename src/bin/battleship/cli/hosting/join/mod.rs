//! `battleship join`

mod client;
mod link;
mod listener;
mod proxy;
mod rematches;
mod remote;
mod transport_error;

use client::Client;
use link::Link;
use remote::Remote;

use crate::cli::games::play::terminal::Terminal;
use crate::cli::games::talk::Dialogue;
use crate::cli::options::{self, Columns, Thinking, fresh_seed, with_numbering};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::server::protocol::{Guest, Mode, NewGame};
use crate::server::secret;
use battleship::ai::Builtin;

/// Take a seat in a game on a server, as a person or with a strategy playing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship join http://127.0.0.1:8080/join/6f1c0a9e52b7d3488a10 --name Ada
  battleship join http://127.0.0.1:8080/ --rules classic --strategy exact")]
pub(crate) struct Args {
    /// An invitation, a server's own URL for a quick match, or the link that resumes a seat
    url: Link,
    /// The name that your opponent sees [default: the strategy's, or your seat's]
    #[arg(long)]
    name: Option<String>,
    /// Let this strategy play [default: you play]
    #[arg(long, value_parser = options::strategy, value_name = "NAME")]
    strategy: Option<Builtin>,
    /// For a quick match, one of the built-in rule sets [default: that of whoever is waiting, or
    /// v2]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// Open a game and print its invitation, instead of taking a quick match
    #[arg(long)]
    invite: bool,
    /// For a new game: a turn clock, which gives each turn this many seconds
    #[arg(long, value_name = "SECONDS")]
    clock: Option<u16>,
    #[command(flatten)]
    columns: Columns,
    /// The seed for random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let effort = args.thinking.effort.unwrap_or_default();
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let strategy = args.strategy.map(|builtin| builtin.player(effort));
    let numbering = args.columns.columns_from;
    let client = args.take_seat()?;
    let resume = with_numbering(client.resume_command(), numbering);
    console.err(&format!("If you are cut off, go on with: {resume}\n"));
    let mut dialogue = Dialogue::new(console, numbering);
    // A strategy's game scrolls by, and asks nothing.
    dialogue.is_interactive &= strategy.is_none();
    let remote = match Remote::new(client.clone(), seed, &mut dialogue) {
        Ok(remote) => remote,
        Err(stop) => return dialogue.finish(Err(stop), Some(client.resume_command())),
    };
    let mut terminal = Terminal::new(remote, dialogue, effort);
    let played = rematches::play(&mut terminal, strategy);
    let Terminal { host, dialogue, .. } = terminal;
    let is_interactive = dialogue.is_interactive;
    // A rematch has another seat.
    let resume = host.client.resume_command();
    let outcome = dialogue.finish(played, Some(resume.clone()));
    host.client.leave();
    if is_interactive && !host.is_over() {
        let resume = with_numbering(resume, numbering);
        _ = console.out(&format!("Go on with: {resume}\n"));
        _ = console.flush();
    }
    outcome
}

impl Args {
    fn take_seat(self) -> Outcome<Client> {
        let name = self
            .name
            .or(self.strategy.map(|builtin| builtin.name().to_owned()));
        let token =
            secret::token().map_err(|error| Failure::cannot("get", "a random token", error))?;
        let token = Some(token);
        let Some(game) = self.url.game.clone() else {
            let mode = if self.invite {
                Mode::Invite
            } else {
                Mode::Quick
            };
            let request = NewGame {
                mode,
                rules: self.rules,
                name,
                opponent: None,
                clock: self.clock,
                token,
            };
            return Client::sit(self.url, "/api/games", &request);
        };
        if self.invite || self.rules.is_some() || self.clock.is_some() {
            return Err(Failure::bad_input(
                "--rules, --clock and --invite are for a new game; give the server's own URL",
            ));
        }
        let seats = format!("/api/games/{game}/seats");
        match self.url.token {
            Some(_) => Client::new(self.url),
            None => Client::sit(self.url, &seats, &Guest { name, token }),
        }
    }
}
