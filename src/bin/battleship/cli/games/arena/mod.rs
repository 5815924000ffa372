//! `battleship arena`

mod entry;
mod games;
mod histogram;
mod interrupt;
mod lead;
mod matches;
mod records;
mod scoreboard;
mod standings;
mod timed;
mod tournament;

use std::cmp::Ordering;
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use battleship::stats::Stopping;
use entry::{Contender, Entry};
use games::GameRow;
use interrupt::Interrupt;
use itertools::Itertools;
use lead::Lead;
use records::RecordFolder;
use scoreboard::Scoreboard;
use serde::Serialize;
use standings::{Row, Standing};
use tournament::Tournament;

use crate::cli::files::destination::{Destination, Overwrite};
use crate::cli::files::game_files::read_rules;
use crate::cli::options::{self, Thinking, at_least_one, seconds};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::{json, table};
use crate::words::counted;
use battleship::ai::arena::max_turns;
use battleship::ai::{Builtin, Defender, Effort};
use battleship::game::{Habit, Rules};

/// With --until-clear, the lead is tested after each so many games.
const BATCH: u32 = 50;
const DEFAULT_GAMES: u32 = 100;

/// Measure strategies and bots on the same fleets, or against each other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship arena --rules classic --games 200 --plot turns.svg
  battleship arena --defender evader --players exact,greedy --games 2000 --until-clear
  battleship arena --rules classic --duel --players exact,density --match 10 --games 200
  battleship arena --round-robin --players easy,medium,hard --effort fast
  battleship arena --duel --players exact,'mine=cmd:python3 my_bot.py'")]
pub(crate) struct Args {
    #[arg(long, default_value = "v2", value_name = "NAME|FILE", help = options::rules_help())]
    rules: PathBuf,
    /// Strategies, or cmd:PROGRAM for an outside bot; NAME= before one names it [default: all ten
    /// strategies]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    players: Vec<Entry>,
    /// How many games each player plays, against each opponent [default: 100, or enough more to
    /// finish a match]
    #[arg(long, value_parser = at_least_one::<NonZeroU32>, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Play the games as matches of this many, through which each player keeps its memory, and an
    /// outside bot its process
    #[arg(long = "match", value_parser = at_least_one::<NonZeroU32>, value_name = "N", conflicts_with = "until_clear")]
    match_length: Option<NonZeroU32>,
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
    /// Print the table, and a row for each game, as JSON
    #[arg(long)]
    json: bool,
    /// Draw a histogram of the turns to win
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Write each game's record, which `replay` shows, and a table of the games into this folder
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
    rows: &'a [GameRow],
    /// What a forfeited game counts as.
    forfeit_turns: usize,
    interrupted: bool,
    /// The games in a match.
    r#match: u32,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let rules = read_rules(&args.rules)?;
    let entries = args.entries()?;
    if args.defender.is_some() && rules.moves() == 0 {
        console.err("note: these rules allow no moves, so the defender only places its fleet\n");
    }
    let inputs = [args.rules.clone()];
    let open = |path| Destination::open_for("svg", path, &inputs, args.overwrite);
    let plot = args.plot.as_deref().map(open).transpose()?;
    let settings = args.settings(&rules, &entries)?;
    let games = args.games();
    let create = |path| RecordFolder::create(path, games, &settings, &inputs, args.overwrite);
    let mut records = args.records.as_deref().map(create).transpose()?;
    let mut scoreboard = Scoreboard::new(
        &entries,
        args.has_duels(),
        args.match_length(),
        args.stopping(),
    );
    // Kept only for `--json`.
    let mut game_rows = Vec::new();

    let interrupt = Interrupt::hold().map_err(|error| Failure::cannot("catch", "Ctrl-C", error))?;
    let tournament = Tournament {
        args: &args,
        rules: &rules,
        entries: &entries,
        is_cancelled: &interrupt.is_cancelled,
    };
    let outcome = tournament.play(|round| {
        for game in round {
            let written = records.as_mut().map(|it| it.write(game, &entries));
            let written = written.transpose()?;
            if args.json {
                game_rows.extend(games::rows(game, written.as_deref(), &entries));
            }
        }
        scoreboard.add(round);
        let is_tested = args.until_clear && scoreboard.rounds.is_multiple_of(BATCH);
        if is_tested && scoreboard.lead().is_some_and(|it| it.is_clear) {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    });
    // Even a run that failed keeps its games so far.
    let saved = records.map(|it| it.finish(matches!(outcome, Ok(true)), console));
    let is_complete = outcome?;
    saved.transpose()?;

    let has_results = scoreboard.rounds > 0;
    if let Some(mut plot) = plot.filter(|_| has_results) {
        plot.append(histogram::svg(&scoreboard.standings, &rules))?;
        plot.finish(is_complete || args.overwrite.force, console)?;
    }
    // A run that was stopped goes on to its table even if the signal comes twice, as `timeout`
    // sends it.
    if is_complete {
        interrupt.release();
    } else {
        let games = counted(games as usize, "game");
        let rounds = scoreboard.rounds;
        console.err(&format!("note: stopped after {rounds} of {games}\n"));
    }
    let standings = &scoreboard.standings;
    for message in standings.iter().filter_map(Standing::forfeit_message) {
        console.err(&format!("{message}\n"));
    }
    if has_results {
        console.out(&args.report(&rules, &scoreboard, &game_rows, is_complete)?)?;
        console.flush()?;
    }
    interrupt.deliver();
    Ok(Exit::Done)
}

impl Args {
    fn effort(&self) -> Effort {
        self.thinking.effort.unwrap_or_default()
    }

    fn match_length(&self) -> u32 {
        let length = self.match_length.map_or(1, NonZeroU32::get);
        self.games.map_or(length, |games| length.min(games.get()))
    }

    fn games(&self) -> u32 {
        let whole_matches = DEFAULT_GAMES.next_multiple_of(self.match_length());
        self.games.map_or(whole_matches, NonZeroU32::get)
    }

    fn entries(&self) -> Outcome<Vec<Entry>> {
        let entries = if self.players.is_empty() {
            let unnamed = |contender| Entry {
                name: None,
                contender,
            };
            Builtin::all()
                .map(Contender::Builtin)
                .map(unnamed)
                .collect()
        } else {
            self.players.clone()
        };
        let names = entries.iter().filter_map(|it| it.name.as_deref());
        let others = entries.iter().filter(|it| it.name.is_none());
        let others = others.map(Entry::to_string).unique();
        if let Some(name) = names.map_into().chain(others).duplicates().next() {
            let message = format!("two --players are named `{name}`; give each its own name");
            return Err(Failure::bad_input(message));
        }
        let complaint = match entries.len() {
            2 => return Ok(entries),
            _ if self.duel => {
                "--duel needs two --players, such as --players exact,density; for more, use \
                 --round-robin"
            }
            _ if self.until_clear => "--until-clear needs two --players",
            1 if self.round_robin => "--round-robin needs at least two --players",
            _ => return Ok(entries),
        };
        Err(Failure::bad_input(complaint))
    }

    fn has_duels(&self) -> bool {
        self.duel || self.round_robin
    }

    fn stopping(&self) -> Stopping {
        match self.until_clear {
            true => Stopping::Sequential,
            false => Stopping::Fixed,
        }
    }

    /// All that decides which games are played, by which a run knows its own earlier records.
    fn settings(&self, rules: &Rules, entries: &[Entry]) -> Outcome<String> {
        let mut settings = serde_json::json!({
            "rules": rules.text(),
            "players": entries.iter().map(|it| it.contender.to_string()).collect_vec(),
            "games": self.games(),
            "duel": self.has_duels(),
            "defender": self.defender,
            "fleets": self.fleets,
            "until_clear": self.until_clear,
            "move_time": self.move_time.as_secs_f64(),
            "effort": self.effort(),
            "seed": self.seed.to_string(),
        });
        if self.match_length() > 1 {
            settings["match"] = self.match_length().into();
        }
        json::line(&settings)
    }

    fn report(
        &self,
        rules: &Rules,
        scoreboard: &Scoreboard,
        game_rows: &[GameRow],
        is_complete: bool,
    ) -> Outcome<String> {
        let rows = scoreboard.rows(self.round_robin);
        if self.json {
            return json::line(&JsonResults {
                rules: rules.name(),
                games: scoreboard.rounds,
                seed: self.seed.to_string(),
                effort: self.effort(),
                duel: self.has_duels(),
                fleets: self.fleets,
                defender: self.defender,
                players: rows,
                lead: scoreboard.lead(),
                rows: game_rows,
                forfeit_turns: max_turns(rules),
                interrupted: !is_complete,
                r#match: self.match_length(),
            });
        }
        if self.csv {
            return table::csv(&rows);
        }
        Ok(self.text(rules, scoreboard, rows))
    }

    fn text(&self, rules: &Rules, scoreboard: &Scoreboard, mut rows: Vec<Row>) -> String {
        let standings = &scoreboard.standings;
        let noun = if self.has_duels() { "duel" } else { "game" };
        let whom = match self.defender {
            Some(defender) => format!(" against the {defender} defender"),
            None if self.round_robin => " for each pair".to_owned(),
            None => String::new(),
        };
        let matches = match self.match_length() {
            1 => String::new(),
            length => format!(" in matches of {length}"),
        };
        rows.sort_by(|a, b| b.rating.partial_cmp(&a.rating).unwrap_or(Ordering::Equal));
        let mut text = format!(
            "{}, {}{matches}{whom}, {} effort\n\n{}",
            rules.name(),
            counted(scoreboard.rounds as usize, noun),
            self.effort(),
            standings::table(&rows, self.has_duels())
        );
        if !self.has_duels() && standings.iter().any(|it| it.forfeits > 0) {
            let limit = max_turns(rules);
            text +=
                &format!("\nA forfeit counts as {limit} turns, the most that a game may take.\n");
        }
        if let Some(lead) = scoreboard.lead() {
            let names = [0, 1].map(|it| &*standings[it].name);
            let unit = if self.match_length() > 1 {
                "matches"
            } else {
                "games"
            };
            text += &format!("\n{}\n", lead.sentence(names, unit));
        } else if self.match_length() > 1 && scoreboard.rounds <= self.match_length() {
            text += "\nThe games of one match aren't independent. To compare, play 20 matches, with --games.\n";
        }
        text
    }
}
