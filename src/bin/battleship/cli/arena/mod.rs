//! `battleship arena`

mod outside;
mod process;
mod standings;
mod statistics;
mod timed;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use itertools::Itertools;
use outside::Outside;
use rand::Rng;
use rayon::prelude::*;
use standings::Standing;
use timed::{Contender, Performance, Timed};

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::files::read_rules;
use super::options::{self, Thinking, at_least_one, seconds};
use super::plot::Destination;
use super::report;
use battleship::ai::arena::{Entrant, duel, solo};
use battleship::ai::{Builtin, Effort};
use battleship::game::{Habit, Rules, Seat};
use battleship::seeded_rng;
use battleship::text::{counted, printable};

/// Measure strategies and bots on the same fleets, or against each other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship arena --rules classic --games 200 --plot turns.svg
  battleship arena --duel --players exact,'cmd:python3 my_bot.py'")]
pub(super) struct Args {
    /// v1, v2, classic, russian, draft-easy, draft-medium, draft-hard, or a rule file
    #[arg(long, default_value = "v2", value_name = "NAME|FILE")]
    rules: PathBuf,
    /// Strategies, or cmd:PROGRAM for an outside bot [default: all ten strategies]
    #[arg(long, value_parser = player, value_delimiter = ',', value_name = "LIST")]
    players: Vec<Player>,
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
}

#[derive(Clone)]
enum Player {
    Builtin(Builtin),
    /// A program and its arguments.
    Outside(Vec<String>),
}

fn player(text: &str) -> Result<Player, String> {
    let Some(command) = text.strip_prefix("cmd:") else {
        return options::strategy(text)
            .map(Player::Builtin)
            .map_err(|error| error.to_string());
    };
    process::split_command(command)
        .map(Player::Outside)
        .ok_or("expected a program after `cmd:`, with any quotes closed".to_owned())
}

impl Player {
    fn name(&self) -> String {
        match self {
            Self::Builtin(builtin) => builtin.name().to_owned(),
            Self::Outside(words) => printable(&format!("cmd:{}", words.join(" "))),
        }
    }
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let rules = read_rules(&args.rules)?;
    let players = if args.players.is_empty() {
        Builtin::all().map(Player::Builtin).collect()
    } else {
        args.players.clone()
    };
    if args.duel && players.len() != 2 {
        return Err(Failure::bad_input(
            "--duel needs two --players, such as --players exact,density",
        ));
    }
    if args.rules.to_string_lossy().contains('#')
        && players
            .iter()
            .any(|player| matches!(player, Player::Outside(_)))
    {
        return Err(Failure::bad_input(
            "an outside bot would take the `#` in the rule file's path for a comment; rename it",
        ));
    }
    let plot = args.plot.as_deref().map(Destination::open).transpose()?;
    let threads = options::thread_pool(args.threads)?;
    let progress = report::progress_bar(
        u64::from(args.games.get()) * if args.duel { 1 } else { players.len() as u64 },
    );
    let results = threads.install(|| args.play(&rules, &players, &progress));
    progress.finish_and_clear();
    let standings = players
        .iter()
        .zip(results?)
        .map(|(player, games)| Standing::new(player.name(), games))
        .collect_vec();

    standings
        .iter()
        .filter_map(Standing::forfeits)
        .for_each(|message| console.err(&format!("{message}\n")));
    let (rows, effort) = (
        standings
            .iter()
            .map(|standing| standing.row(args.duel))
            .collect_vec(),
        args.effort().name(),
    );
    if args.json {
        let (games, seed) = (args.games.get(), args.seed.to_string());
        let object = serde_json::json!({ "rules": rules.name(), "games": games, "seed": seed, "effort": effort, "duel": args.duel, "fleets": args.fleets.name(), "players": rows });
        console.out(&format!("{object}\n"))?;
    } else if args.csv {
        console.out(&report::csv(&rows)?)?;
    } else {
        let games = counted(
            args.games.get() as usize,
            if args.duel { "duel" } else { "game" },
        );
        console.out(&format!(
            "{}, {games}, {effort} effort\n\n{}",
            rules.name(),
            standings::table(&standings, args.duel)
        ))?;
    }
    if let Some(plot) = plot {
        plot.write(&standings::histogram(&standings, &rules)?)?;
    }
    Ok(Exit::Done)
}

impl Args {
    fn effort(&self) -> Effort {
        self.thinking.effort.unwrap_or_default()
    }

    fn enter(&self, player: &Player) -> Outcome<Timed> {
        Ok(Timed::new(match player {
            Player::Builtin(builtin) => Contender::Builtin(builtin.player(self.effort())),
            Player::Outside(words) => {
                let started = Outside::start(words, &self.rules.to_string_lossy(), self.move_time);
                Contender::Outside(
                    started.map_err(|error| Failure::cannot("start", &words[0], error))?,
                )
            }
        }))
    }

    /// A game's seed depends on its number alone, and so not on the threads.
    fn game_seed(&self, game: u32) -> u64 {
        seeded_rng(self.seed, game.into()).next_u64()
    }

    /// Each player's games.
    fn play(
        &self,
        rules: &Rules,
        players: &[Player],
        progress: &ProgressBar,
    ) -> Outcome<Vec<Vec<Performance>>> {
        let games = || (0..self.games.get()).into_par_iter().with_max_len(1);
        if self.duel {
            let duels = games()
                .map(|game| self.play_duel(rules, players, game))
                .inspect(|_| progress.inc(1));
            let (first, second) = duels.collect::<Outcome<(Vec<_>, Vec<_>)>>()?;
            return Ok(vec![first, second]);
        }
        let all_games = |player: &Player| {
            progress.set_message(player.name());
            games()
                .map(|game| self.play_solo(rules, player, game))
                .inspect(|_| progress.inc(1))
                .collect()
        };
        players.iter().map(all_games).collect()
    }

    fn play_solo(&self, rules: &Rules, player: &Player, game: u32) -> Outcome<Performance> {
        let mut shooter = self.enter(player)?;
        let entrant = Entrant {
            name: &player.name(),
            player: &mut shooter,
        };
        let played = solo(rules, self.fleets, entrant, self.game_seed(game)).map_err(|_| {
            Failure::bad_input("this fleet is too crowded to place that way; choose other --fleets")
        })?;
        Ok(shooter.into_performance(&played, Seat::A))
    }

    /// The performances of the two players, in the order of `players`, who take turns to start.
    fn play_duel(
        &self,
        rules: &Rules,
        players: &[Player],
        game: u32,
    ) -> Outcome<(Performance, Performance)> {
        let starter = game as usize % 2;
        let mut first = self.enter(&players[starter])?;
        let mut second = self.enter(&players[1 - starter])?;
        let entrants = [
            Entrant {
                name: &players[starter].name(),
                player: &mut first,
            },
            Entrant {
                name: &players[1 - starter].name(),
                player: &mut second,
            },
        ];
        let played = duel(rules, entrants, self.game_seed(game));
        let first = first.into_performance(&played, Seat::A);
        let second = second.into_performance(&played, Seat::B);
        Ok(if starter == 0 {
            (first, second)
        } else {
            (second, first)
        })
    }
}
