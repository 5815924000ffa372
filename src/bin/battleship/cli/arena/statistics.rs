//! The figures that the arena reports.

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

    pub fn standard_error(&self) -> Option<f64> {
        let (mean, count) = (self.mean()?, self.0.len() as f64);
        (count > 1.0).then(|| {
            (self
                .0
                .iter()
                .map(|value| (value - mean).powi(2))
                .sum::<f64>()
                / (count - 1.0)
                / count)
                .sqrt()
        })
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: usize) -> Option<f64> {
        self.0
            .get((self.0.len() * percent).div_ceil(100).checked_sub(1)?)
            .copied()
    }
}

/// Wilson's 95% interval for a win rate. Unlike the usual one, it holds near 0 and 1.
pub(super) fn wilson_interval(wins: usize, games: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|side| ((wins + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
#[test]
fn figures_match_worked_examples() {
    let summary = Summary::new([9.0, 2.0, 4.0, 5.0]);
    assert_eq!(
        [50, 90, 100].map(|percent| summary.percentile(percent)),
        [Some(4.0), Some(9.0), Some(9.0)]
    );
    assert_eq!(
        (
            summary.mean(),
            summary
                .standard_error()
                .map(|error| (error * 1000.0).round())
        ),
        (Some(5.0), Some(1472.0))
    );
    assert_eq!(
        wilson_interval(8, 10).map(|bound| (bound * 1000.0).round()),
        [490.0, 943.0]
    );
    assert_eq!(
        (
            Summary::new([]).percentile(50),
            Summary::new([1.0]).standard_error()
        ),
        (None, None)
    );
}
