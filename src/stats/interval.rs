//! 95% intervals for games. A verdict is only ever read off one of them, so the two agree.

use super::summary::{Summary, Z_95, wilson_bound};

/// Fewer games say too little of their own deviation.
const MIN_GAMES_FOR_A_MEAN: usize = 20;
/// The decimal places that are shown of a win rate and of turns.
const RATE_PLACES: i32 = 3;
const TURN_PLACES: i32 = 2;

/// When the games end, which decides how wide an interval must be.
#[derive(Clone, Copy)]
pub enum Stopping {
    /// After a number that was chosen beforehand.
    Fixed,
    /// As soon as the lead is clear, so the interval must hold at every look.
    Sequential,
}

impl Stopping {
    /// How many standard errors an interval reaches to each side.
    ///
    /// The sequential one is Robbins's normal mixture boundary,
    /// `√((n + ρ) / n × ln((n + ρ) / (ρ α²)))`.
    fn critical_value(self, games: f64) -> f64 {
        const RISK: f64 = 0.05;
        /// The boundary is tightest at about ten times this many games.
        const RHO: f64 = 50.0;
        match self {
            Self::Fixed => Z_95,
            Self::Sequential => {
                let evidence = ((games + RHO) / (RHO * RISK * RISK)).ln();
                ((games + RHO) / games * evidence).sqrt()
            }
        }
    }
}

/// A 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Wilson's, with the continuity correction. Without that, 4 wins of 4 would be a clear lead.
    pub fn of_win_rate(wins: usize, games: usize, stopping: Stopping) -> Self {
        let wins = wins as f64;
        let games = games as f64;
        let z = stopping.critical_value(games);
        let low = wilson_bound((wins - 0.5).max(0.0), games, -z);
        let high = wilson_bound((wins + 0.5).min(games), games, z);
        Self::rounded_outward(low, high, RATE_PLACES)
    }

    /// Student's, for whole numbers of turns, but for outliers, which can't make a clear loss look like chance.
    pub fn of_mean(turns: &Summary, stopping: Stopping) -> Option<Self> {
        if turns.count() < MIN_GAMES_FOR_A_MEAN {
            return None;
        }
        let games = turns.count() as f64;
        let t = student(stopping.critical_value(games), games - 1.0);
        let low = -upper_bound(&turns.map(|it| -it), t)?;
        let high = upper_bound(turns, t)?;
        Some(Self::rounded_outward(low, high, TURN_PLACES))
    }

    /// Whether `value` lies outside it.
    pub fn excludes(self, value: f64) -> bool {
        value < self.low || self.high < value
    }

    /// So that a verdict also agrees with the digits that are shown.
    fn rounded_outward(low: f64, high: f64, places: i32) -> Self {
        let scale = 10_f64.powi(places);
        // Adding 0 turns -0 into 0.
        Self {
            low: (low * scale).floor() / scale + 0.0,
            high: (high * scale).ceil() / scale + 0.0,
        }
    }
}

/// The quantile of Student's t that matches the normal one `z`, by Fisher's expansion.
fn student(z: f64, freedom: f64) -> f64 {
    let first = (z.powi(3) + z) / 4.0;
    let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0;
    z + first / freedom + second / freedom.powi(2)
}

/// The mean plus `t` standard errors, made monotone: lowering a value never raises it.
///
/// One very low value, such as a forfeit, adds more to the error than it takes off the mean, and so
/// would pass a clear loss off as chance. A bound for higher values is a bound for these too, so
/// the lowest are raised (winsorised) for as long as that lowers it.
fn upper_bound(turns: &Summary, t: f64) -> Option<f64> {
    let mut floor = turns.percentile(0)?;
    let mut bound = f64::INFINITY;
    loop {
        let raised = turns.map(|it| it.max(floor));
        let next = raised.mean()? + t * raised.standard_error()?;
        if next >= bound {
            return Some(bound);
        }
        bound = next;
        floor += 1.0;
    }
}

#[cfg(test)]
mod tests {
    use crate::seeded_rng;
    use rand::{Rng, RngExt};

    use super::*;

    /// Turns saved on one fleet, 0 on average.
    fn even_game(rng: &mut impl Rng) -> f64 {
        let [first, second] = [(); 2].map(|()| rng.random_range(0..20) + rng.random_range(0..20));
        f64::from(first - second)
    }

    #[test]
    fn win_rates_match_worked_examples() {
        let ends = |wins, games| {
            let Interval { low, high } = Interval::of_win_rate(wins, games, Stopping::Fixed);
            [low, high]
        };
        assert_eq!(ends(15, 20), [0.505, 0.905]);
        assert_eq!(ends(4, 4), [0.395, 1.0]);
        assert_eq!(ends(0, 4), [0.0, 0.605]);
    }

    #[test]
    fn even_duels_are_called_clear_at_most_once_in_twenty() {
        let mut chances = vec![1.0];
        for games in 1..=300 {
            let before = |wins: usize| chances.get(wins).copied().unwrap_or(0.0);
            let after =
                |wins: usize| (before(wins) + wins.checked_sub(1).map_or(0.0, before)) / 2.0;
            chances = (0..=games).map(after).collect();
            let is_clear =
                |&wins: &usize| Interval::of_win_rate(wins, games, Stopping::Fixed).excludes(0.5);
            let risk: f64 = (0..=games).filter(is_clear).map(|wins| chances[wins]).sum();
            assert!(risk <= 0.05, "{risk} in {games} games");
        }
    }

    #[test]
    fn the_sequential_test_is_seldom_fooled_and_finds_a_real_lead() {
        let stops = |chance: f64, seed: u64| {
            let rng = &mut seeded_rng(seed, 0);
            let mut wins = 0;
            (1..=20).any(|batch| {
                wins += (0..50).filter(|_| rng.random_bool(chance)).count();
                Interval::of_win_rate(wins, 50 * batch, Stopping::Sequential).excludes(0.5)
            })
        };
        assert!((0..200).filter(|&seed| stops(0.5, seed)).count() <= 10);
        assert!((0..200).filter(|&seed| stops(0.6, seed)).count() >= 190);
    }

    #[test]
    fn an_interval_for_a_mean_covers_it_19_times_in_20() {
        let rng = &mut seeded_rng(1, 0);
        for games in [20, 100] {
            let misses = (0..4000).filter(|_| {
                let saved = Summary::new((0..games).map(|_| even_game(rng)));
                Interval::of_mean(&saved, Stopping::Fixed)
                    .unwrap()
                    .excludes(0.0)
            });
            let misses = misses.count();
            assert!((160..=240).contains(&misses), "{misses} in {games} games");
        }
        let few = Summary::new([1.0; 19]);
        assert_eq!(Interval::of_mean(&few, Stopping::Fixed), None);
    }

    #[test]
    fn a_forfeit_never_raises_either_end() {
        let rng = &mut seeded_rng(2, 0);
        for stopping in [Stopping::Fixed, Stopping::Sequential] {
            let mut saved = Vec::from_iter((0..50).map(|_| even_game(rng) - 15.0));
            let interval =
                |saved: &[f64]| Interval::of_mean(&Summary::new(saved.to_vec()), stopping).unwrap();
            for game in 0..saved.len() {
                let before = interval(&saved);
                saved[game] = -900.0;
                let after = interval(&saved);
                assert!(after.low <= before.low && after.high <= before.high);
                assert!(after.high < 0.0);
            }
        }
    }
}
