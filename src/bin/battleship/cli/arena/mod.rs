//! `battleship arena`

mod games;
mod histogram;
mod lead;
mod ratings;
mod records;
mod standings;
mod timed;
mod tournament;

use std::cmp::Ordering;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use games::GameRow;
use itertools::Itertools;
use lead::Lead;
use records::RecordFolder;
use serde::Serialize;
use standings::{Row, Standing};
use tournament::{Appearance, Format, Tournament};

use super::console::Console;
use super::contender::Contender;
use super::destination::{Destination, Overwrite};
use super::exit::{Exit, Failure, Outcome};
use super::files::read_rules;
use super::options::{self, Thinking, at_least_one, seconds};
use super::progress::progress_bar;
use super::{json, table};
use battleship::ai::{Builtin, Defender, Effort};
use battleship::game::{Habit, Rules};
use battleship::text::counted;

/// With --until-clear, the lead is tested after each so many games.
const BATCH: u32 = 50;

/// Measure strategies and bots on the same fleets, or against each other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship arena --rules classic --games 200 --plot turns.svg
  battleship arena --defender evader --players exact,greedy --games 2000 --until-clear
  battleship arena --round-robin --players easy,medium,hard --effort fast
  battleship arena --duel --players exact,'cmd:python3 my_bot.py'")]
pub(super) struct Args {
    #[arg(long, default_value = "v2", value_name = "NAME|FILE", help = options::rules_help())]
    rules: PathBuf,
    /// Strategies, or cmd:PROGRAM for an outside bot [default: all ten strategies]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    players: Vec<Contender>,
    /// How many games each player plays, against each opponent
    #[arg(long, value_parser = at_least_one::<NonZeroU32>, default_value = "100", value_name = "N")]
    games: NonZeroU32,
    /// Play full games between two players, who take turns to start
    #[arg(long)]
    duel: bool,
    /// Play duels between every two of the players, and rate them
    #[arg(long, conflicts_with_all = ["duel", "fleets", "until_clear"])]
    round_robin: bool,
    /// Fire at a fleet that scans and moves by this script
    #[arg(long, value_parser = options::one_of(Defender::ALL), ignore_case = true, conflicts_with_all = ["duel", "round_robin", "fleets"])]
    defender: Option<Defender>,
    /// With two players: stop before --games once one is ahead by more than chance
    #[arg(long)]
    until_clear: bool,
    /// How the fleets that are fired at are placed: anyhow, each ship on an edge, or no two
    /// touching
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
    #[command(flatten)]
    overwrite: Overwrite,
    /// Write each game's record, which `replay` shows, and a table of the games into this new or
    /// empty folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
}

#[derive(Serialize)]
struct JsonResults<'a> {
    rules: &'a str,
    games: u32,
    /// A string, as many readers of JSON round a large number.
    seed: String,
    effort: Effort,
    duel: bool,
    fleets: Habit,
    defender: Option<Defender>,
    players: Vec<Row>,
    /// If there are two players.
    lead: Option<Lead>,
    rows: Vec<GameRow<'a>>,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let rules = read_rules(&args.rules)?;
    let contenders = args.contenders()?;
    if args.defender.is_some() && rules.moves() == 0 {
        console.err("note: these rules allow no moves, so the defender only places its fleet\n");
    }
    let inputs = [args.rules.clone()];
    let open = |path| Destination::open_for("svg", path, &inputs, args.overwrite);
    let plot = args.plot.as_deref().map(open).transpose()?;
    let records = args.records.as_deref();
    let records = records.map(|path| RecordFolder::create(path, args.games.get()));
    let records = records.transpose()?;
    let appearances = args.play(&rules, &contenders, records.as_ref())?;

    let standing = |(position, contender)| Standing::new(contender, position, &appearances);
    let standings = contenders.iter().enumerate().map(standing).collect_vec();
    for message in standings.iter().filter_map(Standing::forfeit_message) {
        console.err(&format!("{message}\n"));
    }
    let rows = appearances.iter().map(|it| GameRow::new(it, &contenders));
    let rows = rows.collect_vec();
    if let Some(records) = &records {
        records.write_table(&table::csv(&rows)?)?;
    }
    console.out(&args.results(&rules, &standings, &appearances, rows)?)?;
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
        let complaint = match contenders.len() {
            2 => return Ok(contenders),
            _ if self.duel => {
                "--duel needs two --players, such as --players exact,density; for more, use \
                 --round-robin"
            }
            _ if self.until_clear => "--until-clear needs two --players",
            1 if self.round_robin => "--round-robin needs at least two --players",
            _ => return Ok(contenders),
        };
        Err(Failure::bad_input(complaint))
    }

    fn has_duels(&self) -> bool {
        self.duel || self.round_robin
    }

    fn play(
        &self,
        rules: &Rules,
        contenders: &[Contender],
        records: Option<&RecordFolder>,
    ) -> Outcome<Vec<Appearance>> {
        let games = self.games.get();
        let tournament = Tournament {
            rules,
            rules_argument: &self.rules,
            contenders,
            format: match self.defender {
                _ if self.has_duels() => Format::Duels,
                Some(defender) => Format::Siege(defender),
                None => Format::Solo(self.fleets),
            },
            seed: self.seed,
            effort: self.effort(),
            move_time: self.move_time,
            records,
            progress: progress_bar(0),
        };
        let fixtures = tournament.fixtures().len() as u64;
        tournament.progress.set_length(u64::from(games) * fixtures);
        let batch = if self.until_clear { BATCH } else { games };
        let appearances = options::thread_pool(self.threads)?.install(|| {
            let mut appearances = Vec::new();
            for first in (0..games).step_by(batch as usize) {
                appearances.extend(tournament.play(first..games.min(first.saturating_add(batch)))?);
                if self.until_clear && Lead::new(&appearances).is_some_and(|it| it.is_clear) {
                    break;
                }
            }
            Ok(appearances)
        });
        tournament.progress.finish_and_clear();
        appearances
    }

    fn results(
        &self,
        rules: &Rules,
        standings: &[Standing],
        appearances: &[Appearance],
        game_rows: Vec<GameRow>,
    ) -> Outcome<String> {
        let rows = standings.iter().map(|it| it.row(self.has_duels()));
        let mut rows = rows.collect_vec();
        if self.round_robin {
            for (row, rating) in rows.iter_mut().zip(rate(standings.len(), appearances)) {
                row.rating = Some(rating);
            }
        }
        let games = appearances.iter().map(|it| it.game + 1).max().unwrap_or(0);
        let lead = Lead::new(appearances).filter(|_| standings.len() == 2);
        if self.json {
            return json::line(&JsonResults {
                rules: rules.name(),
                games,
                seed: self.seed.to_string(),
                effort: self.effort(),
                duel: self.has_duels(),
                fleets: self.fleets,
                defender: self.defender,
                players: rows,
                lead,
                rows: game_rows,
            });
        }
        if self.csv {
            return table::csv(&rows);
        }
        let noun = if self.has_duels() { "duel" } else { "game" };
        let whom = match self.defender {
            Some(defender) => format!(" against the {defender} defender"),
            None if self.round_robin => " for each pair".to_owned(),
            None => String::new(),
        };
        rows.sort_by(|a, b| b.rating.partial_cmp(&a.rating).unwrap_or(Ordering::Equal));
        let mut text = format!(
            "{}, {}{whom}, {} effort\n\n{}",
            rules.name(),
            counted(games as usize, noun),
            self.effort(),
            standings::table(&rows, self.has_duels())
        );
        if let Some(lead) = lead {
            text += &format!(
                "\n{}\n",
                lead.sentence([0, 1].map(|it| &*standings[it].name))
            );
        }
        Ok(text)
    }
}

fn rate(players: usize, appearances: &[Appearance]) -> Vec<f64> {
    let mut wins = vec![vec![0; players]; players];
    for appearance in appearances.iter().filter(|it| it.performance.has_won) {
        if let Some(opponent) = appearance.opponent {
            wins[appearance.contender][opponent] += 1;
        }
    }
    ratings::ratings(&wins)
}
