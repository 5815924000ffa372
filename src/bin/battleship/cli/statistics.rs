//! Means, percentiles and intervals.

/// Some measurements, in order.
pub(super) struct Summary(Vec<f64>);

impl Summary {
    pub fn new(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }

    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    /// Of the mean: the root of the sample variance over the count.
    pub fn standard_error(&self) -> Option<f64> {
        if self.0.len() < 2 {
            return None;
        }
        let mean = self.mean()?;
        let count = self.0.len() as f64;
        let squares: f64 = self.0.iter().map(|value| (value - mean).powi(2)).sum();
        let variance = squares / (count - 1.0);
        Some((variance / count).sqrt())
    }

    /// Fewer values say too little of their own deviation: after two wins it is 0.
    pub fn is_enough_to_test(&self) -> bool {
        self.0.len() >= 20
    }

    /// Whether the mean differs from 0, by a test at 5% that may be repeated after every game.
    ///
    /// It is Robbins's normal mixture boundary, with the sample's deviation `σ` for the true one:
    /// `|mean| > σ √((n + ρ) ln((n + ρ) / (ρ α²))) / n`.
    pub fn differs_from_zero(&self) -> bool {
        const RISK: f64 = 0.05;
        /// The boundary is tightest at about ten times this many games.
        const RHO: f64 = 50.0;
        let (Some(mean), Some(error)) = (self.mean(), self.standard_error()) else {
            return false;
        };
        if !self.is_enough_to_test() {
            return false;
        }
        let games = self.0.len() as f64;
        let deviation = error * games.sqrt();
        let spread = (games + RHO) * ((games + RHO) / (RHO * RISK * RISK)).ln();
        mean.abs() > deviation * spread.sqrt() / games
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: usize) -> Option<f64> {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.checked_sub(1)?).copied()
    }
}

/// Wilson's 95% interval for a win rate. Unlike the usual one, it holds near 0 and 1.
///
/// For w wins in n games its ends are (w + z²/2 ± z √(w (n - w) / n + z²/4)) / (n + z²).
pub(super) fn wilson_interval(wins: usize, games: usize) -> [f64; 2] {
    /// 95% of a normal distribution lies within this many standard deviations.
    const Z: f64 = 1.96;
    let wins = wins as f64;
    let games = games as f64;
    let centre = wins + Z * Z / 2.0;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [centre - spread, centre + spread].map(|end| (end / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thousandths(value: f64) -> f64 {
        (value * 1000.0).round()
    }

    #[test]
    fn figures_match_worked_examples() {
        let summary = Summary::new([9.0, 2.0, 4.0, 5.0]);
        let percentiles = [50, 90, 100].map(|percent| summary.percentile(percent));
        assert_eq!(percentiles, [Some(4.0), Some(9.0), Some(9.0)]);
        assert_eq!(summary.mean(), Some(5.0));
        assert_eq!(summary.standard_error().map(thousandths), Some(1472.0));
        assert_eq!(wilson_interval(8, 10).map(thousandths), [490.0, 943.0]);
    }

    #[test]
    fn the_sequential_test_is_seldom_fooled_and_finds_a_real_lead() {
        use rand::RngExt;
        let stops = |chance: f64, seed: u64| {
            let rng = &mut battleship::seeded_rng(seed, 0);
            let wins = Vec::from_iter((0..1000).map(|_| f64::from(rng.random_bool(chance)) - 0.5));
            (1..=20).any(|batch| Summary::new(wins[..50 * batch].to_vec()).differs_from_zero())
        };
        assert!(!Summary::new([0.5; 4]).differs_from_zero());
        assert!((0..200).filter(|&seed| stops(0.5, seed)).count() <= 10);
        assert!((0..200).filter(|&seed| stops(0.6, seed)).count() >= 190);
    }

    #[test]
    fn too_few_values_give_no_figure() {
        assert_eq!(Summary::new([]).percentile(50), None);
        assert_eq!(Summary::new([1.0]).standard_error(), None);
    }
}
