//! `battleship play`

mod advice;
pub(super) mod desk;
pub(super) mod dialogue;
mod guidance;
mod local;
pub(super) mod ocean;
mod saving;
mod setup;
mod turn;

use std::path::PathBuf;

use desk::Desk;
use dialogue::{Dialogue, Talk};
use local::Local;
use saving::SaveFile;

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::files::{read_record, read_rules};
use super::options::{Thinking, fresh_seed};
use battleship::ai::{Driver, PlayerKind};
use battleship::game::{Game, Record, Rules, Seat};

/// Play the two-player game, against a person or the computer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship play
  battleship play --rules classic --a human --b computer --save game.txt
  battleship play --resume game.txt")]
pub(super) struct Args {
    /// v1, v2, classic, russian, draft-easy, draft-medium, draft-hard, or a rule file
    #[arg(long, default_value = "v2", value_name = "NAME|FILE")]
    rules: PathBuf,
    /// Who plays first: human, computer, easy, medium, hard, or one of the strategies random, sweep, neighbour,
    /// hunt-target, parity, density, density-parity, weighted-density, greedy and exact [default: ask]
    #[arg(long, value_name = "WHO")]
    a: Option<String>,
    /// Who plays second [default: ask]
    #[arg(long, value_name = "WHO")]
    b: Option<String>,
    /// The seed for random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
    /// Keep the game's record in this file, after every action
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving to the same file unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    resume: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let mut dialogue = Dialogue::new(console);
    let (record, players) = match args.seat_players(&mut dialogue) {
        Ok(seated) => seated,
        Err(stop) => return stop.outcome(None),
    };
    let save = args
        .save
        .as_ref()
        .or(args.resume.as_ref())
        .map(|path| SaveFile::create(path, &record))
        .transpose()?;
    let local = Local::new(Driver::new(record), players, save);
    let mut desk = Desk::new(local, dialogue, args.thinking.effort.unwrap_or_default());
    desk.play().map_or_else(
        |stop| stop.outcome(desk.host.resume_command()),
        |()| Ok(Exit::Done),
    )
}

impl Args {
    fn seat_players(&self, dialogue: &mut Dialogue) -> Talk<(Record, [PlayerKind; 2])> {
        let resumed = self.resume.as_deref().map(read_record).transpose()?;
        let game = match &resumed {
            Some(record) => record.game.clone(),
            None => Game::new(read_rules(&self.rules)?),
        };
        // Both names are checked before anyone is asked for one.
        let read_name = |seat: Seat, given: &Option<String>| {
            let recorded = resumed
                .as_ref()
                .map(|record| &record.players[seat as usize]);
            let name = given.as_ref().or(recorded);
            name.map(|name| PlayerKind::read(name, game.rules()))
                .transpose()
                .map_err(Failure::bad_input)
        };
        let named = [read_name(Seat::A, &self.a)?, read_name(Seat::B, &self.b)?];
        let mut players = [PlayerKind::Human; 2];
        for seat in Seat::BOTH {
            let player =
                named[seat as usize].map_or_else(|| ask_who(seat, game.rules(), dialogue), Ok)?;
            players[seat as usize] = self
                .thinking
                .effort
                .map_or(player, |effort| player.with_effort(effort));
        }
        let seed = self
            .seed
            .or(resumed.map(|record| record.seed))
            .map_or_else(fresh_seed, Ok)?;
        Ok((
            Record::new(game, seed, players.map(|player| player.to_string())),
            players,
        ))
    }
}

fn ask_who(seat: Seat, rules: &Rules, dialogue: &mut Dialogue) -> Talk<PlayerKind> {
    loop {
        let answer = dialogue.ask(&format!(
            "Is Player {seat} a human or the computer? (h or c)"
        ))?;
        match PlayerKind::read(&answer, rules) {
            Ok(who) => return Ok(who),
            Err(_) if answer.eq_ignore_ascii_case("help") => {
                dialogue.say("Type h for a human, or for the computer c, easy, medium or hard.")?
            }
            Err(_) if answer.to_ascii_lowercase().starts_with("save") => {
                dialogue.say("There is no game to save yet.")?
            }
            Err(reason) => dialogue.explain(&reason)?,
        }
    }
}
