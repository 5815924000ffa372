//! How far the first of two players leads the second, game by game.

use serde::Serialize;

use super::tournament::Appearance;
use crate::cli::statistics::Summary;

#[derive(Serialize)]
pub(super) struct Lead {
    /// In turns saved on the same fleet, or in a duel, the win rate above a half.
    mean: f64,
    standard_error: f64,
    /// By the sequential test.
    pub is_clear: bool,
    #[serde(skip)]
    is_duel: bool,
    #[serde(skip)]
    was_tested: bool,
}

impl Lead {
    /// Of the appearances of two contenders. `None` with fewer than two games to go by.
    pub fn new(appearances: &[Appearance]) -> Option<Self> {
        let of = |position| {
            appearances
                .iter()
                .filter(move |it| it.contender == position)
        };
        let is_duel = appearances.first()?.opponent.is_some();
        let leads = of(0).zip(of(1)).filter_map(|(first, second)| {
            let [first, second] = [&first.performance, &second.performance];
            if is_duel {
                return Some(f64::from(first.has_won) - 0.5);
            }
            let saved = second.times.len() as f64 - first.times.len() as f64;
            (first.has_won && second.has_won).then_some(saved)
        });
        let summary = Summary::new(leads);
        Some(Self {
            mean: summary.mean()?,
            standard_error: summary.standard_error()?,
            is_clear: summary.differs_from_zero(),
            is_duel,
            was_tested: summary.is_enough_to_test(),
        })
    }

    pub fn sentence(&self, [first, second]: [&str; 2]) -> String {
        let leader = match (first == second, self.mean >= 0.0) {
            (true, true) => "the first",
            (true, false) => "the second",
            (false, true) => first,
            (false, false) => second,
        };
        let verdict = if self.is_clear {
            "which is more than chance"
        } else if self.was_tested {
            "which may be chance"
        } else {
            "but these are too few games to test that"
        };
        let lead = self.mean.abs();
        let error = self.standard_error;
        if self.is_duel {
            let percent = 100.0 * (0.5 + lead);
            format!("In these duels {leader} wins {percent:.1}%, {verdict}.")
        } else {
            format!("On the same fleets {leader} saves {lead:.2} ± {error:.2} turns, {verdict}.")
        }
    }
}
