//! `battleship join`

mod client;
mod link;
mod listener;
mod my_games;
mod proxy;
mod rematches;
mod remote;
mod transport_error;

use client::Client;
use link::Link;
use remote::Remote;

use crate::cli::games::play::terminal::Terminal;
use crate::cli::games::talk::{Dialogue, Talk};
use crate::cli::options::{self, Columns, Thinking, fresh_seed, with_numbering};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::Builtin;
use battleship::service::protocol::{Guest, Mode, NewGame};

/// Take a seat in a game on a server, as a person or with a strategy playing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship join http://127.0.0.1:8080/join/6f1c0a9e52b7d3488a10 --name Ada
  battleship join http://127.0.0.1:8080/ --rules classic --strategy exact
  battleship join \"http://127.0.0.1:8080/player#KEY\" --opponent hard")]
pub(crate) struct Args {
    /// An invitation, a server's own URL for a quick match, the link that resumes a seat, or your
    /// private link from the page's "My games"
    url: Link,
    /// Your private link, to take an invitation as that player
    #[arg(long, value_name = "LINK")]
    player: Option<Link>,
    /// Play the server's computer, at this level or by this strategy
    #[arg(long, value_name = "NAME", conflicts_with_all = ["invite", "clock"])]
    opponent: Option<String>,
    /// The name that your opponent sees [default: the strategy's, or your seat's]
    #[arg(long)]
    name: Option<String>,
    /// Let this strategy play [default: you play]
    #[arg(long, value_parser = options::strategy, value_name = "NAME")]
    strategy: Option<Builtin>,
    /// For a new game, one of the built-in rule sets [default: that of whoever is waiting, or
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
    let mut dialogue = Dialogue::new(console, numbering);
    let client = match args.take_seat(&mut dialogue) {
        Ok(client) => client,
        Err(stop) => return dialogue.finish(Err(stop), None),
    };
    let resume = with_numbering(client.resume_command(), numbering);
    dialogue.note(&format!("If you are cut off, go on with: {resume}"));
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
    fn take_seat(self, dialogue: &mut Dialogue) -> Talk<Client> {
        let link = self.link()?;
        let is_for_new_game =
            self.invite || self.rules.is_some() || self.clock.is_some() || self.opponent.is_some();
        let name = self
            .name
            .or(self.strategy.map(|builtin| builtin.name().to_owned()));
        let token = Some(format!("{:016x}{:016x}", fresh_seed()?, fresh_seed()?));
        let client = Client::new(link.clone())?;
        match link.game {
            Some(_) if is_for_new_game => {
                let reason = "--rules, --clock, --invite and --opponent are for a new game; give the server's own URL";
                return Err(Failure::bad_input(reason).into());
            }
            Some(_) if link.token.is_some() => return Ok(client),
            Some(game) => {
                return Ok(client.sit(&format!("/api/games/{game}/seats"), &Guest { name, token })?);
            }
            None if link.key.is_some() && !is_for_new_game && self.strategy.is_none() => {
                if let Some(game) = my_games::choose(client.games()?, dialogue)? {
                    return Ok(client.seated(&game.game, Some(game.seat)));
                }
            }
            None => {}
        }
        let request = NewGame {
            mode: match self.opponent {
                Some(_) => Mode::Computer,
                None if self.invite => Mode::Invite,
                None => Mode::Quick,
            },
            rules: self.rules,
            name,
            opponent: self.opponent,
            clock: self.clock,
            token,
        };
        Ok(client.sit("/api/games", &request)?)
    }

    /// With the key of `--player`, which no other server may see.
    fn link(&self) -> Outcome<Link> {
        match &self.player {
            None => Ok(self.url.clone()),
            Some(Link { key: None, .. }) => Err(Failure::bad_input(
                "--player takes your private link, which the page has under \"My games\"",
            )),
            Some(player) if !player.server.eq_ignore_ascii_case(&self.url.server) => {
                Err(Failure::bad_input(format!(
                    "your private link is for {}, and not for {}; leave --player out",
                    player.server, self.url.server
                )))
            }
            Some(player) => Ok(Link {
                key: player.key.clone(),
                ..self.url.clone()
            }),
        }
    }
}
