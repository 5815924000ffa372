//! Each entry's results, as figures and as a table.

use std::time::Duration;

use serde::Serialize;

use super::entry::{Contender, Entry};
use super::matches::ByMatch;
use super::timed::Performance;
use crate::cli::printing::table::{self, NO_FIGURE};
use crate::cli::puzzles::counters::duration;
use crate::words::counted;
use battleship::stats::{Stopping, Summary};

/// A move is precise if its margin is no more than this.
const PRECISE_MARGIN: f64 = 0.001;

/// Running totals, whose size doesn't grow with the games.
#[derive(Default)]
pub(super) struct Standing {
    pub name: String,
    is_outside: bool,
    games: usize,
    wins: usize,
    pub wins_by_match: ByMatch,
    /// Of the same games as `turns`.
    turns_by_match: ByMatch,
    pub forfeits: usize,
    first_forfeit: Option<String>,
    pub walkovers: usize,
    /// Of each game but the duels that it lost fairly.
    turns: Summary,
    move_seconds: Summary,
    slowest_move: Option<Duration>,
    all_turns: usize,
    exact_turns: usize,
    precise_turns: usize,
    widest_margin: Option<f64>,
}

/// A standing's figures, which the table, the CSV and the JSON all show.
#[derive(Serialize)]
pub(super) struct Row {
    player: String,
    games: usize,
    forfeits: usize,
    /// This and the next four are of [`Standing::turns_to_win`].
    mean: Option<f64>,
    standard_error: Option<f64>,
    median: Option<u64>,
    p90: Option<u64>,
    worst: Option<u64>,
    /// `None` after a forfeit, as the moves that were never made might have been the slow ones.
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

impl Standing {
    pub fn new(entry: &Entry, match_length: u32) -> Self {
        Self {
            wins_by_match: ByMatch::new(match_length),
            turns_by_match: ByMatch::new(match_length),
            name: entry.to_string(),
            is_outside: matches!(entry.contender, Contender::Outside(_)),
            ..Self::default()
        }
    }

    pub fn add(&mut self, game: &Performance, is_duel: bool) {
        self.games += 1;
        self.wins += usize::from(game.has_won);
        self.wins_by_match.add(f64::from(game.has_won));
        self.walkovers += usize::from(game.is_walkover);
        if let Some(reason) = &game.forfeit {
            self.forfeits += 1;
            self.first_forfeit.get_or_insert_with(|| reason.clone());
        }
        if !is_duel || game.has_won || game.forfeit.is_some() {
            self.turns.add(game.turns as f64);
            self.turns_by_match.add(game.turns as f64);
        }
        for &time in &game.times {
            self.move_seconds.add(three_digits(time).as_secs_f64());
            self.slowest_move = self.slowest_move.max(Some(time));
        }
        self.all_turns += game.turns;
        self.exact_turns += game.exact_turns;
        for &margin in &game.margins {
            self.precise_turns += usize::from(margin <= PRECISE_MARGIN);
            self.widest_margin = Some(self.widest_margin.map_or(margin, |it| it.max(margin)));
        }
    }

    /// `None` after a walkover: nobody knows how long that game would have been, and the others
    /// are those that were short enough to finish.
    pub fn turns_to_win(&self) -> Option<&Summary> {
        (self.walkovers == 0).then_some(&self.turns)
    }

    /// A message, if the player forfeited any game.
    pub fn forfeit_message(&self) -> Option<String> {
        let first = self.first_forfeit.as_ref()?;
        let games = counted(self.forfeits, "game");
        let name = &self.name;
        Some(format!("{name} forfeited {games}; in the first, {first}"))
    }

    pub fn row(&self, is_duel: bool, stopping: Stopping) -> Row {
        let turns = self.turns_to_win();
        let whole_turns = |percent| turns?.percentile(percent).map(|turns| turns as u64);
        let move_seconds = |seconds: Option<f64>| seconds.filter(|_| self.forfeits == 0);
        let share =
            |turns: usize| (!self.is_outside).then(|| turns as f64 / self.all_turns.max(1) as f64);
        Row {
            player: self.name.clone(),
            games: self.games,
            forfeits: self.forfeits,
            mean: turns.and_then(Summary::mean),
            standard_error: turns.and(self.turns_by_match.standard_error()),
            median: whole_turns(50),
            p90: whole_turns(90),
            worst: whole_turns(100),
            median_move_seconds: move_seconds(self.move_seconds.percentile(50)),
            worst_move_seconds: move_seconds(self.slowest_move.map(|it| it.as_secs_f64())),
            exact_share: share(self.exact_turns),
            precise_share: share(self.precise_turns),
            widest_margin: self.widest_margin,
            rating: None,
            duels: is_duel.then(|| self.duels(stopping)),
        }
    }

    fn duels(&self, stopping: Stopping) -> Duels {
        let interval = self.wins_by_match.interval_of_rate(stopping);
        Duels {
            wins: self.wins,
            win_rate: self.wins as f64 / self.games as f64,
            win_rate_low: interval.low,
            win_rate_high: interval.high,
        }
    }
}

/// Cuts `time` to three significant digits, so that there are few distinct times to keep.
fn three_digits(time: Duration) -> Duration {
    let nanos = time.as_nanos() as u64;
    let unit = 10_u64.pow(nanos.max(1).ilog10().saturating_sub(2));
    Duration::from_nanos(nanos / unit * unit)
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
    let header = [&["player"], rating, results, &["forfeits"], &moves].concat();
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
    cells.push(Some(row.forfeits.to_string()));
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
