//! `battleship arena`

mod contender;
mod histogram;
mod outside;
mod process;
mod records;
mod standings;
mod statistics;
mod timed;
mod tournament;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use contender::Contender;
use itertools::Itertools;
use records::RecordFolder;
use serde::Serialize;
use standings::{Row, Standing};
use tournament::Tournament;

use super::console::Console;
use super::destination::Destination;
use super::exit::{Exit, Failure, Outcome};
use super::files::read_rules;
use super::options::{self, Thinking, at_least_one, seconds};
use super::progress::progress_bar;
use super::{json, table};
use battleship::ai::{Builtin, Effort};
use battleship::game::{Habit, Rules};
use battleship::text::counted;

/// Measure strategies and bots on the same fleets, or against each other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship arena --rules classic --games 200 --plot turns.svg
  battleship arena --duel --players exact,'cmd:python3 my_bot.py'")]
pub(super) struct Args {
    #[arg(long, default_value = "v2", value_name = "NAME|FILE", help = options::rules_help())]
    rules: PathBuf,
    /// Strategies, or cmd:PROGRAM for an outside bot [default: all ten strategies]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    players: Vec<Contender>,
    /// How many games each player plays
    #[arg(long, value_parser = at_least_one::<NonZeroU32>, default_value = "100", value_name = "N")]
    games: NonZeroU32,
    /// Play full games between two players, who take turns to start
    #[arg(long)]
    duel: bool,
    /// How the fleets that are fired at are placed: anyhow, each ship on an edge, or no two touching
    #[arg(long, value_parser = options::one_of(Habit::ALL), default_value = "uniform", ignore_case = true, conflicts_with = "duel")]
    fleets: Habit,
    /// How long an outside bot may take to answer
    #[arg(long, value_parser = seconds, default_value = "10", value_name = "SECONDS")]
    move_time: Duration,
    #[command(flatten)]
    thinking: Thinking,
    /// The seed for the fleets and for random choices
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
    /// Draw a histogram of the turns to win
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write each game's record, which `replay` shows, into this new or empty folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
}

#[derive(Serialize)]
struct JsonResults<'a> {
    rules: &'a str,
    games: NonZeroU32,
    /// A string, as many readers of JSON round a large number.
    seed: String,
    effort: Effort,
    duel: bool,
    fleets: Habit,
    players: Vec<Row>,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let rules = read_rules(&args.rules)?;
    let contenders = args.contenders()?;
    let plot = args.plot.as_deref().map(Destination::open).transpose()?;
    let standings = args.play(&rules, &contenders)?;
    for message in standings.iter().filter_map(Standing::forfeit_message) {
        console.err(&format!("{message}\n"));
    }
    console.out(&args.results(&rules, &standings)?)?;
    if let Some(plot) = plot {
        plot.write(&histogram::svg(&standings, &rules)?)?;
    }
    Ok(Exit::Done)
}

impl Args {
    fn effort(&self) -> Effort {
        self.thinking.effort.unwrap_or_default()
    }

    fn contenders(&self) -> Outcome<Vec<Contender>> {
        let contenders = if self.players.is_empty() {
            Builtin::all().map(Contender::Builtin).collect()
        } else {
            self.players.clone()
        };
        if self.duel && contenders.len() != 2 {
            return Err(Failure::bad_input(
                "--duel needs two --players, such as --players exact,density",
            ));
        }
        let has_outside_bot = contenders.iter().any(Contender::is_outside);
        if has_outside_bot && self.rules.to_string_lossy().contains('#') {
            return Err(Failure::bad_input(
                "an outside bot would take the `#` in the rule file's path for a comment; rename it",
            ));
        }
        Ok(contenders)
    }

    fn play(&self, rules: &Rules, contenders: &[Contender]) -> Outcome<Vec<Standing>> {
        let games = self.games.get();
        let records = match &self.records {
            Some(path) => Some(RecordFolder::create(path, games)?),
            None => None,
        };
        let threads = options::thread_pool(self.threads)?;
        let rounds = if self.duel { 1 } else { contenders.len() };
        let tournament = Tournament {
            rules,
            rules_argument: &self.rules.to_string_lossy(),
            games,
            seed: self.seed,
            effort: self.effort(),
            move_time: self.move_time,
            records,
            progress: progress_bar(u64::from(games) * rounds as u64),
        };
        let performances = threads.install(|| match contenders {
            [first, second] if self.duel => tournament.play_duels([first, second]),
            _ => tournament.play_solos(contenders, self.fleets),
        });
        tournament.progress.finish_and_clear();
        let standings = contenders.iter().zip(performances?);
        Ok(standings
            .map(|(contender, games)| Standing::new(contender, games))
            .collect())
    }

    fn results(&self, rules: &Rules, standings: &[Standing]) -> Outcome<String> {
        let rows = standings
            .iter()
            .map(|standing| standing.row(self.duel))
            .collect_vec();
        if self.json {
            return json::line(&JsonResults {
                rules: rules.name(),
                games: self.games,
                seed: self.seed.to_string(),
                effort: self.effort(),
                duel: self.duel,
                fleets: self.fleets,
                players: rows,
            });
        }
        if self.csv {
            return table::csv(&rows);
        }
        let noun = if self.duel { "duel" } else { "game" };
        Ok(format!(
            "{}, {}, {} effort\n\n{}",
            rules.name(),
            counted(self.games.get() as usize, noun),
            self.effort(),
            standings::table(&rows, self.duel)
        ))
    }
}
