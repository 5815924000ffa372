//! `battleship play`

mod guidance;
pub(crate) mod host;
mod local;
mod panel;
mod rounds;
pub(crate) mod saving;
mod seats;
mod setup;
pub(crate) mod terminal;
mod turn;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::talk::{Dialogue, Talk};
use itertools::Itertools;
use local::Local;
use saving::SaveFile;
use seats::Occupant;
use terminal::Terminal;

use crate::cli::files::destination::{Overwrite, refuse_input};
use crate::cli::files::game_files::{read_record, read_rules};
use crate::cli::options::{self, Columns, Thinking, fresh_seed, seconds};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::{Builtin, PlayerKind};
use battleship::game::{Game, Record, Rules, Seat};

/// Play the two-player game, against a person or the computer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship play
  battleship play --rules classic --a human --b computer --save game.txt
  battleship play --resume game.txt")]
pub(crate) struct Args {
    #[arg(long, default_value = "v2", value_name = "NAME|FILE", help = options::rules_help())]
    rules: PathBuf,
    #[arg(long, value_name = "WHO", help = first_player_help())]
    a: Option<String>,
    /// Who plays second [default: ask]
    #[arg(long, value_name = "WHO")]
    b: Option<String>,
    /// The seed for random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
    #[command(flatten)]
    columns: Columns,
    /// How long an outside bot may take to answer
    #[arg(long, value_parser = seconds, default_value = "10", value_name = "SECONDS")]
    move_time: Duration,
    /// Keep the game's record in this file, after every action
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Go on with a saved game, and keep saving to the same file unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    resume: Option<PathBuf>,
}

fn first_player_help() -> String {
    format!(
        "Who plays first: human, computer, easy, medium, hard, cmd:PROGRAM for an outside bot, or one \
         of the strategies {} [default: ask]",
        Builtin::all().join(", ")
    )
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let mut dialogue = Dialogue::new(console, args.columns.columns_from);
    let (record, players) = match args.seat_players(&mut dialogue) {
        Ok(seated) => seated,
        Err(stop) => return dialogue.finish(Err(stop), None),
    };
    let save = match args.save.as_ref().or(args.resume.as_ref()) {
        Some(path) => {
            refuse_input(path, std::slice::from_ref(&args.rules))?;
            Some(SaveFile::create(path, &record, args.overwrite.force)?)
        }
        None => None,
    };
    let [a, b] = players.map(|it| it.start(&args.rules, args.move_time));
    let local = Local::new(record, [a?, b?], [save, None])?;
    let mut terminal = Terminal::new(local, dialogue, args.thinking.effort.unwrap_or_default());
    let played = rounds::play(&mut terminal);
    let resume = terminal.host.resume_command();
    terminal.dialogue.finish(played, resume)
}

impl Args {
    fn seat_players(&self, dialogue: &mut Dialogue) -> Talk<(Record, [Occupant; 2])> {
        let resumed = self.resume.as_deref().map(read_resumable).transpose()?;
        let game = match &resumed {
            Some(record) => record.game.clone(),
            None => Game::new(read_rules(&self.rules)?),
        };
        // Both names are checked before anyone is asked for one.
        let a = self.named_player(Seat::A, resumed.as_ref(), game.rules())?;
        let b = self.named_player(Seat::B, resumed.as_ref(), game.rules())?;
        let mut or_ask = |named: Option<Occupant>, seat, other: Option<&Occupant>| match named {
            Some(player) => Ok(player),
            None => {
                let meets_person = matches!(other, Some(Occupant::Known(PlayerKind::Human)));
                let usual = if meets_person { "c" } else { "h" };
                ask_who(seat, usual, game.rules(), dialogue).map(Occupant::Known)
            }
        };
        let a = or_ask(a, Seat::A, b.as_ref())?;
        let b = or_ask(b, Seat::B, Some(&a))?;
        let players = [a, b].map(|player| player.with_effort(self.thinking.effort));
        let known_seed = self.seed.or(resumed.as_ref().map(|record| record.seed));
        let seed = known_seed.map_or_else(fresh_seed, Ok)?;
        let names = players.each_ref().map(Occupant::to_string);
        let mut record = Record::new(game, seed, names);
        record.memories = resumed.map(|it| it.memories).unwrap_or_default();
        Ok((record, players))
    }

    /// Who the command line, or else the record, puts in `seat`.
    fn named_player(
        &self,
        seat: Seat,
        resumed: Option<&Record>,
        rules: &Rules,
    ) -> Outcome<Option<Occupant>> {
        let given = [&self.a, &self.b][seat as usize].as_ref();
        let recorded = resumed.map(|record| &record.players[seat as usize]);
        let player = given.or(recorded).map(|name| Occupant::read(name, rules));
        match player.transpose()? {
            // Nor may a record from elsewhere ever run a program.
            Some(Occupant::Outside(_)) if resumed.is_some() => Err(Failure::bad_input(format!(
                "an outside bot can't take up a game in the middle; give Player {seat} to another, \
                 as with --{} computer",
                seat.to_string().to_lowercase()
            ))),
            player => Ok(player),
        }
    }
}

fn read_resumable(path: &Path) -> Outcome<Record> {
    let record = read_record(path)?;
    if record.game.is_solo() {
        let reason = "it is a solo game, and `play` is for two; `battleship replay` shows it";
        return Err(Failure::cannot("resume", path.display(), reason));
    }
    Ok(record)
}

/// Enter gives the `usual` answer.
fn ask_who(seat: Seat, usual: &str, rules: &Rules, dialogue: &mut Dialogue) -> Talk<PlayerKind> {
    let mut question = format!("Is Player {seat} a human or the computer? (h or c)");
    if dialogue.is_interactive {
        question += &format!(" [{usual}]");
    }
    loop {
        let answer = dialogue.ask(&question)?;
        match PlayerKind::read(if answer.is_empty() { usual } else { &answer }, rules) {
            Ok(player) => return Ok(player),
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
