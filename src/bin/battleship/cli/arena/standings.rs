//! Each contender's results, as figures and as a table.

use std::time::Duration;

use serde::Serialize;

use super::timed::Performance;
use super::tournament::Appearance;
use crate::cli::contender::Contender;
use crate::cli::statistics::{Summary, wilson_interval};
use crate::cli::stats::duration;
use crate::cli::table::{self, NO_FIGURE};
use battleship::text::{counted, printable};

/// A move is precise if its margin is no more than this.
const PRECISE_MARGIN: f64 = 0.001;

pub(super) struct Standing<'a> {
    pub name: String,
    is_outside: bool,
    games: Vec<&'a Performance>,
}

/// A standing's figures, which the table, the CSV and the JSON all show.
#[derive(Serialize)]
pub(super) struct Row {
    player: String,
    games: usize,
    forfeits: usize,
    /// This and the next four are of the turns in the games won.
    mean: Option<f64>,
    standard_error: Option<f64>,
    median: Option<u64>,
    p90: Option<u64>,
    worst: Option<u64>,
    median_move_seconds: Option<f64>,
    worst_move_seconds: Option<f64>,
    /// `None` for an outside bot, which doesn't say.
    exact_share: Option<f64>,
    /// Of the moves that are exact, or have a margin of at most 0.001.
    precise_share: Option<f64>,
    widest_margin: Option<f64>,
    #[serde(flatten)]
    duels: Option<Duels>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
}

#[derive(Serialize)]
struct Duels {
    wins: usize,
    win_rate: f64,
    win_rate_low: f64,
    win_rate_high: f64,
}

impl<'a> Standing<'a> {
    /// For the contender at `position`.
    pub fn new(contender: &Contender, position: usize, appearances: &'a [Appearance]) -> Self {
        let own = appearances.iter().filter(|it| it.contender == position);
        Self {
            name: contender.to_string(),
            is_outside: contender.is_outside(),
            games: own.map(|it| &it.performance).collect(),
        }
    }

    /// The length of each game won.
    pub fn turns_to_win(&self) -> impl Iterator<Item = usize> {
        let won = self.games.iter().filter(|game| game.has_won);
        won.map(|game| game.times.len())
    }

    fn forfeits(&self) -> impl Iterator<Item = &str> {
        self.games.iter().filter_map(|game| game.forfeit.as_deref())
    }

    /// A message, if the player forfeited any game.
    pub fn forfeit_message(&self) -> Option<String> {
        let first = printable(self.forfeits().next()?);
        let games = counted(self.forfeits().count(), "game");
        Some(format!(
            "{} forfeited {games}; in the first, {first}",
            self.name
        ))
    }

    pub fn row(&self, is_duel: bool) -> Row {
        let turns = Summary::new(self.turns_to_win().map(|turns| turns as f64));
        let whole_turns = |percent| turns.percentile(percent).map(|turns| turns as u64);
        let move_times = self.games.iter().flat_map(|game| &game.times);
        let move_seconds = Summary::new(move_times.map(Duration::as_secs_f64));
        let exact_turns = self.games.iter().map(|game| game.exact_turns).sum();
        let margins = self.games.iter().flat_map(|game| &game.margins);
        let precise = margins.clone().filter(|&&it| it <= PRECISE_MARGIN);
        Row {
            player: self.name.clone(),
            games: self.games.len(),
            forfeits: self.forfeits().count(),
            mean: turns.mean(),
            standard_error: turns.standard_error(),
            median: whole_turns(50),
            p90: whole_turns(90),
            worst: whole_turns(100),
            median_move_seconds: move_seconds.percentile(50),
            worst_move_seconds: move_seconds.percentile(100),
            exact_share: (!self.is_outside).then(|| self.share_of_turns(exact_turns)),
            precise_share: (!self.is_outside).then(|| self.share_of_turns(precise.count())),
            widest_margin: margins.copied().reduce(f64::max),
            rating: None,
            duels: is_duel.then(|| self.duels()),
        }
    }

    fn share_of_turns(&self, turns: usize) -> f64 {
        let all: usize = self.games.iter().map(|game| game.times.len()).sum();
        turns as f64 / all.max(1) as f64
    }

    fn duels(&self) -> Duels {
        let wins = self.turns_to_win().count();
        let [win_rate_low, win_rate_high] = wilson_interval(wins, self.games.len());
        Duels {
            wins,
            win_rate: wins as f64 / self.games.len() as f64,
            win_rate_low,
            win_rate_high,
        }
    }
}

pub(super) fn table(rows: &[Row], is_duel: bool) -> String {
    let results: &[&str] = if is_duel {
        &["wins", "rate", "95% interval"]
    } else {
        &["turns", "s.e.", "median", "90th", "worst"]
    };
    let is_rated = rows.iter().any(|row| row.rating.is_some());
    let rating: &[&str] = if is_rated { &["rating"] } else { &[] };
    let moves = ["move", "slowest", "exact", "precise"];
    let header = [&["player"], rating, results, &moves].concat();
    table::aligned(&header, rows.iter().map(table_cells))
}

fn table_cells(row: &Row) -> Vec<String> {
    let mut cells = vec![Some(row.player.clone())];
    cells.extend(row.rating.map(|rating| Some(format!("{rating:.0}"))));
    if let Some(duels) = &row.duels {
        let percent = duels.wins as f64 * 100.0 / row.games as f64;
        let low = duels.win_rate_low * 100.0;
        let high = duels.win_rate_high * 100.0;
        cells.push(Some(duels.wins.to_string()));
        cells.push(Some(format!("{percent:.1}%")));
        cells.push(Some(format!("{low:.1} to {high:.1}")));
    } else {
        for turns in [row.mean, row.standard_error] {
            cells.push(turns.map(|turns| format!("{turns:.2}")));
        }
        for turns in [row.median, row.p90, row.worst] {
            cells.push(turns.map(|turns| turns.to_string()));
        }
    }
    for seconds in [row.median_move_seconds, row.worst_move_seconds] {
        cells.push(seconds.map(Duration::from_secs_f64).map(duration));
    }
    for share in [row.exact_share, row.precise_share] {
        cells.push(share.map(|share| format!("{:.0}%", share * 100.0)));
    }
    cells
        .into_iter()
        .map(|cell| cell.unwrap_or_else(|| NO_FIGURE.to_owned()))
        .collect()
}
