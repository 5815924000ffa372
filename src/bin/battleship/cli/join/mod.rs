//! `battleship join`

mod client;
mod link;
mod proxy;
mod remote;
mod transport_error;

use client::Client;
use link::Link;
use remote::Remote;

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::options::{self, Thinking, fresh_seed};
use super::play::dialogue::{Dialogue, Talk};
use super::play::host::Host;
use super::play::person::prompt;
use super::play::terminal::Terminal;
use crate::server::protocol::{Guest, Mode, NewGame, Phase};
use battleship::ai::{Builtin, Strategy};
use battleship::game::Stage;
use battleship::text::printable;

/// Take a seat in a game on a server, as a person or with a strategy playing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship join http://127.0.0.1:8080/join/6f1c0a9e52b7d3488a10 --name Ada
  battleship join http://127.0.0.1:8080/ --rules classic --strategy exact")]
pub(super) struct Args {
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
    /// The seed for random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let effort = args.thinking.effort.unwrap_or_default();
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let strategy = args.strategy.map(|builtin| builtin.player(effort));
    let client = args.take_seat()?;
    let resume = format!("battleship join \"{}\"", client.resume_link());
    console.err(&format!("If you are cut off, go on with: {resume}\n"));
    let mut dialogue = Dialogue::new(console);
    let played = Remote::new(client, seed, &mut dialogue)
        .and_then(|remote| play(&mut Terminal::new(remote, dialogue, effort), strategy));
    played.map_or_else(|stop| stop.outcome(Some(resume)), |()| Ok(Exit::Done))
}

impl Args {
    fn take_seat(self) -> Outcome<Client> {
        let name = self
            .name
            .or(self.strategy.map(|builtin| builtin.name().to_owned()));
        let Some(game) = self.url.game.clone() else {
            let mode = if self.invite {
                Mode::Invite
            } else {
                Mode::Quick
            };
            return Client::sit(
                self.url,
                "/api/games",
                &NewGame {
                    mode,
                    rules: self.rules,
                    name,
                    opponent: None,
                },
            );
        };
        if self.invite || self.rules.is_some() {
            return Err(Failure::bad_input(
                "--rules and --invite are for a new game; give the server's own URL",
            ));
        }
        match self.url.token {
            Some(_) => Client::new(self.url),
            None => Client::sit(
                self.url,
                &format!("/api/games/{game}/seats"),
                &Guest { name },
            ),
        }
    }
}

fn play(terminal: &mut Terminal<Remote>, mut strategy: Option<Box<dyn Strategy + Send>>) -> Talk {
    let seat = terminal.host.latest.seat;
    terminal.dialogue.say(&format!(
        "You are Player {seat}, under the {} rules.",
        printable(&terminal.host.latest.rules)
    ))?;
    if terminal.host.latest.phase == Phase::Waiting {
        terminal.dialogue.say(&format!(
            "Your opponent can join at {}",
            terminal.host.client.invitation()
        ))?;
    }
    let mut has_met = false;
    loop {
        if let Some(opponent) = terminal.host.latest.opponent.as_ref().filter(|_| !has_met) {
            has_met = true;
            terminal
                .dialogue
                .say(&format!("Your opponent is {}.", printable(&opponent.name)))?;
        }
        let news = terminal.host.take_news();
        terminal.report(news)?;
        if let Some(winner) = terminal.host.latest.winner {
            return terminal.dialogue.say(&format!(
                "Player {winner} wins! You {}.",
                if winner == seat { "won" } else { "lost" }
            ));
        }
        if terminal.host.view(seat).stage() == Stage::Ready
            && terminal.host.latest.turn != Some(seat)
        {
            if strategy.is_none() {
                terminal.dialogue.say("Waiting for your opponent...")?;
            }
            terminal.host.wait(&mut terminal.dialogue)?;
        } else if let Some(strategy) = &mut strategy {
            let results = terminal.host.let_play(strategy, &mut terminal.dialogue)?;
            terminal.report(results)?;
        } else {
            prompt(terminal, seat)?;
        }
    }
}
