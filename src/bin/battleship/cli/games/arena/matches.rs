//! Results match by match. Players learn within a match, so only whole matches are independent, and
//! every error and interval comes from them.

use battleship::stats::{Interval, Stopping, Summary};

/// The total of some figure over each match. Without `--match`, each game is a match.
#[derive(Clone)]
pub(super) struct ByMatch {
    length: u32,
    finished: Summary,
    /// Of the match in progress.
    total: f64,
    games: u32,
}

impl Default for ByMatch {
    fn default() -> Self {
        Self::new(1)
    }
}

impl ByMatch {
    pub fn new(length: u32) -> Self {
        Self {
            length,
            finished: Summary::default(),
            total: 0.0,
            games: 0,
        }
    }

    pub fn add(&mut self, value: f64) {
        self.total += value;
        self.games += 1;
        if self.games == self.length {
            self.finished.add(std::mem::take(&mut self.total));
            self.games = 0;
        }
    }

    /// For one game.
    pub fn mean(&self) -> Option<f64> {
        let finished = self.finished.count() as f64;
        let total = self.finished.mean().unwrap_or(0.0) * finished + self.total;
        let games = finished * f64::from(self.length) + f64::from(self.games);
        (games > 0.0).then(|| total / games)
    }

    /// Of that mean. `None` with fewer than two matches.
    pub fn standard_error(&self) -> Option<f64> {
        Some(self.totals().standard_error()? / f64::from(self.length))
    }

    pub fn interval_of_mean(&self, stopping: Stopping) -> Option<Interval> {
        let Interval { low, high } = Interval::of_mean(&self.totals(), stopping)?;
        let length = f64::from(self.length);
        Some(Interval {
            low: low / length,
            high: high / length,
        })
    }

    /// For values of 0 and 1. With too few matches to tell how they vary, each is taken as a single
    /// game, which varies most.
    pub fn interval_of_rate(&self, stopping: Stopping) -> Interval {
        if let Some(Interval { low, high }) = self
            .interval_of_mean(stopping)
            .filter(|it| self.length > 1 && it.low < it.high)
        {
            return Interval {
                low: low.max(0.0),
                high: high.min(1.0),
            };
        }
        let matches = self.totals().count();
        let won = (self.mean().unwrap_or(0.0) * matches as f64 * 1e6).round() / 1e6;
        Interval {
            low: Interval::of_win_rate(won.floor() as usize, matches, stopping).low,
            high: Interval::of_win_rate(won.ceil() as usize, matches, stopping).high,
        }
    }

    /// An unfinished match is scaled up to a whole one.
    fn totals(&self) -> Summary {
        let mut totals = self.finished.clone();
        if self.games > 0 {
            totals.add(self.total * f64::from(self.length) / f64::from(self.games));
        }
        totals
    }
}
