//! Means, percentiles and intervals.

use itertools::Itertools;

use crate::order::InOrder;

/// 95% of a normal distribution lies within this many standard deviations.
pub(super) const Z_95: f64 = 1.96;

/// Some measurements: each distinct value, in order, and how often it came.
#[derive(Clone, Default)]
pub struct Summary(Vec<(f64, usize)>);

impl Summary {
    #[cfg(test)]
    pub(super) fn new(values: impl IntoIterator<Item = f64>) -> Self {
        Self::from_frequencies(values.into_iter().map(|value| (value, 1)))
    }

    /// From some values, each with how often it came.
    pub fn from_frequencies(frequencies: impl IntoIterator<Item = (f64, usize)>) -> Self {
        let present = frequencies.into_iter().filter(|&(_, count)| count > 0);
        let sorted = present.in_order_by(|a, b| a.0.total_cmp(&b.0));
        let merged = sorted.coalesce(|a, b| match a.0 == b.0 {
            true => Ok((a.0, a.1 + b.1)),
            false => Err((a, b)),
        });
        Self(merged.collect())
    }

    /// Adds one measurement.
    pub fn add(&mut self, value: f64) {
        match self.0.binary_search_by(|(it, _)| it.total_cmp(&value)) {
            Ok(index) => self.0[index].1 += 1,
            Err(index) => self.0.insert(index, (value, 1)),
        }
    }

    /// The same measurements, each put through `change`.
    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self::from_frequencies(self.0.iter().map(|&(value, count)| (change(value), count)))
    }

    /// The values in order, each with how often it came.
    pub fn frequencies(&self) -> &[(f64, usize)] {
        &self.0
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.iter().map(|(_, count)| count).sum()
    }

    fn sum_of(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.0
            .iter()
            .map(|&(value, count)| term(value) * count as f64)
            .sum()
    }

    /// `None` if there are none.
    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.sum_of(|value| value) / self.count() as f64)
    }

    /// Of the mean: the root of the sample variance over the count.
    pub fn standard_error(&self) -> Option<f64> {
        if self.count() < 2 {
            return None;
        }
        let mean = self.mean()?;
        let count = self.count() as f64;
        let variance = self.sum_of(|value| (value - mean).powi(2)) / (count - 1.0);
        Some((variance / count).sqrt())
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: usize) -> Option<f64> {
        let rank = (self.count() * percent).div_ceil(100);
        let mut passed = 0;
        self.0.iter().find_map(|&(value, count)| {
            passed += count;
            (passed >= rank).then_some(value)
        })
    }
}

/// An end of Wilson's interval, the lower one if `z` is negative.
///
/// For w wins in n games it is (w + z²/2 + z √(w (n - w) / n + z²/4)) / (n + z²).
pub(super) fn wilson_bound(wins: f64, games: f64, z: f64) -> f64 {
    let centre = wins + z * z / 2.0;
    let spread = z * (wins * (games - wins) / games + z * z / 4.0).sqrt();
    ((centre + spread) / (games + z * z)).clamp(0.0, 1.0)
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
        let interval = [-Z_95, Z_95].map(|z| wilson_bound(8.0, 10.0, z));
        assert_eq!(interval.map(thousandths), [490.0, 943.0]);
    }

    #[test]
    fn a_repeated_value_counts_each_time_and_is_stored_once() {
        let mut summary = Summary::new([1.0, 5.0, 1.0]);
        summary.add(1.0);
        assert_eq!(summary.frequencies(), [(1.0, 3), (5.0, 1)]);
        assert_eq!(summary.mean(), Some(2.0));
        assert_eq!(summary.standard_error(), Some(1.0));
        assert_eq!(
            [75, 76].map(|it| summary.percentile(it)),
            [Some(1.0), Some(5.0)]
        );
    }

    #[test]
    fn too_few_values_give_no_figure() {
        assert_eq!(Summary::new([]).percentile(50), None);
        assert_eq!(Summary::new([1.0]).standard_error(), None);
    }
}
