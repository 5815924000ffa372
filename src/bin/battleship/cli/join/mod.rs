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
use super::play::desk::{Desk, Host};
use super::play::dialogue::{Dialogue, Talk};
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
    /// For a quick match, one of the built-in rule sets [default: that of whoever is waiting, or v2]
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
        .and_then(|remote| play(&mut Desk::new(remote, dialogue, effort), strategy));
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

fn play(desk: &mut Desk<Remote>, mut strategy: Option<Box<dyn Strategy + Send>>) -> Talk {
    let seat = desk.host.latest.seat;
    desk.dialogue.say(&format!(
        "You are Player {seat}, under the {} rules.",
        printable(&desk.host.latest.rules)
    ))?;
    if desk.host.latest.phase == Phase::Waiting {
        desk.dialogue.say(&format!(
            "Your opponent can join at {}",
            desk.host.client.invitation()
        ))?;
    }
    let mut has_met = false;
    loop {
        if let Some(opponent) = desk.host.latest.opponent.as_ref().filter(|_| !has_met) {
            has_met = true;
            desk.dialogue
                .say(&format!("Your opponent is {}.", printable(&opponent.name)))?;
        }
        let news = desk.host.take_news();
        desk.report(news)?;
        if let Some(winner) = desk.host.latest.winner {
            return desk.dialogue.say(&format!(
                "Player {winner} wins! You {}.",
                if winner == seat { "won" } else { "lost" }
            ));
        }
        if desk.host.view(seat).stage() == Stage::Ready && desk.host.latest.turn != Some(seat) {
            if strategy.is_none() {
                desk.dialogue.say("Waiting for your opponent...")?;
            }
            desk.host.wait(&mut desk.dialogue)?;
        } else if let Some(strategy) = &mut strategy {
            let results = desk.host.let_play(strategy, &mut desk.dialogue)?;
            desk.report(results)?;
        } else {
            desk.prompt(seat)?;
        }
    }
}
