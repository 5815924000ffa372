//! How far the first of two players leads the second, game by game.

use serde::Serialize;

use super::matches::ByMatch;
use battleship::stats::{Interval, Stopping};

#[derive(Serialize)]
pub(super) struct Lead {
    /// In turns saved on the same fleet, or in a duel, the win rate above a half.
    mean: f64,
    standard_error: f64,
    /// Whether the interval leaves out 0.
    pub is_clear: bool,
    /// The 95% interval of `mean`, unless the games are too few.
    low: Option<f64>,
    high: Option<f64>,
    #[serde(skip)]
    is_duel: bool,
}

impl Lead {
    /// From the turns that the first player saved in each game. `None` with fewer than two matches.
    pub fn in_turns(saved: &ByMatch, stopping: Stopping) -> Option<Self> {
        Self::new(saved, saved.interval_of_mean(stopping), false)
    }

    /// From the first player's wins. `None` with fewer than two matches.
    pub fn in_duels(wins: &ByMatch, stopping: Stopping) -> Option<Self> {
        let rate = wins.interval_of_rate(stopping);
        let interval = Interval {
            low: rate.low - 0.5,
            high: rate.high - 0.5,
        };
        Self::new(wins, Some(interval), true)
    }

    fn new(leads: &ByMatch, interval: Option<Interval>, is_duel: bool) -> Option<Self> {
        Some(Self {
            mean: leads.mean()? - if is_duel { 0.5 } else { 0.0 },
            standard_error: leads.standard_error()?,
            is_clear: interval.is_some_and(|it| it.excludes(0.0)),
            low: interval.map(|it| it.low),
            high: interval.map(|it| it.high),
            is_duel,
        })
    }

    /// `unit` is what the independent results are: games, or matches.
    pub fn sentence(&self, [first, second]: [&str; 2], unit: &str) -> String {
        let is_first_ahead = self.mean >= 0.0;
        let leader = match (first == second, is_first_ahead) {
            (true, true) => "the first",
            (true, false) => "the second",
            (false, true) => first,
            (false, false) => second,
        };
        let figure = |lead: f64| match self.is_duel {
            true => format!("{:.1}", 100.0 * (0.5 + lead)),
            false => format!("{lead:.2}"),
        };
        let lead = figure(self.mean.abs());
        let claim = match self.is_duel {
            true => format!("In these duels {leader} wins {lead}%"),
            false => format!("On the same fleets {leader} saves {lead} turns"),
        };
        let Some((low, high)) = self.low.zip(self.high) else {
            return format!("{claim}, but these are too few {unit} to test that.");
        };
        let [low, high] = match is_first_ahead {
            true => [low, high].map(figure),
            false => [0.0 - high, 0.0 - low].map(figure),
        };
        let verdict = match self.is_clear {
            true => "is more than chance",
            false => "may be chance",
        };
        format!("{claim} (95% interval {low} to {high}), which {verdict}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duels_verdict_is_that_of_its_interval() {
        let sentence = |wins, stopping| {
            let mut games = ByMatch::default();
            (0..20).for_each(|game| games.add(f64::from(game < wins)));
            Lead::in_duels(&games, stopping)
                .unwrap()
                .sentence(["a", "b"], "games")
        };
        assert_eq!(
            sentence(15, Stopping::Fixed),
            "In these duels a wins 75.0% (95% interval 50.5 to 90.5), which is more than chance."
        );
        assert_eq!(
            sentence(6, Stopping::Fixed),
            "In these duels b wins 70.0% (95% interval 45.6 to 87.2), which may be chance."
        );
        assert!(sentence(15, Stopping::Sequential).ends_with("may be chance."));
    }
}
