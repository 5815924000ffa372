//! Figures from runs that may have been cut off (censored data).
//!
//! A run that was cut off needs at least what it spent, and may need any amount more. So a figure
//! carries the range in which the truth lies, and a statistic that rises with its inputs is applied
//! to each end of that range.

use itertools::Itertools;
use serde::Serialize;

/// A figure from runs that may have been cut off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    /// With each cut-off run counted at what it spent.
    pub value: f64,
    least: f64,
    most: f64,
}

/// How the truth relates to a [`Measure::value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    /// They are equal.
    Exact,
    /// The truth may be higher.
    AtLeast,
    /// The truth may be lower.
    AtMost,
    /// Cut-off runs pull both ways.
    Neither,
}

impl Measure {
    /// What one run spent.
    pub fn new(value: f64, is_cut_off: bool) -> Self {
        Self {
            value,
            least: value,
            most: if is_cut_off { f64::INFINITY } else { value },
        }
    }

    /// `statistic` must never fall when one of its inputs rises.
    fn combine(measures: &[Self], statistic: impl Fn(Vec<f64>) -> f64) -> Self {
        let of = |part: fn(&Self) -> f64| statistic(measures.iter().map(part).collect());
        Self {
            value: of(|it| it.value),
            least: of(|it| it.least),
            most: of(|it| it.most),
        }
    }

    /// There must be some, as for every statistic here.
    pub fn median(measures: &[Self]) -> Self {
        let count = measures.len();
        let middle = [(count - 1) / 2, count / 2].map(|rank| Self::ranked(measures, rank));
        Self::combine(&middle, mean)
    }

    /// The arithmetic mean.
    pub fn mean(measures: &[Self]) -> Self {
        Self::combine(measures, mean)
    }

    /// The one that `rank` others come before.
    pub(super) fn ranked(measures: &[Self], rank: usize) -> Self {
        Self::combine(measures, |mut values| {
            *values.select_nth_unstable_by(rank, f64::total_cmp).1
        })
    }

    /// By nearest rank.
    pub fn percentile(measures: &[Self], percent: usize) -> Self {
        Self::ranked(measures, (measures.len() * percent).div_ceil(100) - 1)
    }

    /// All must be above 0.
    pub fn geometric_mean(measures: &[Self]) -> Self {
        Self::combine(measures, |values| {
            mean(values.into_iter().map(f64::ln).collect_vec()).exp()
        })
    }

    /// Both must be above 0.
    pub fn over(self, divisor: Self) -> Self {
        Self {
            value: self.value / divisor.value,
            least: self.least / divisor.most,
            most: self.most / divisor.least,
        }
    }

    /// Which way the truth may lie.
    pub fn bound(self) -> Bound {
        match (self.least < self.value, self.most > self.value) {
            (false, false) => Bound::Exact,
            (false, true) => Bound::AtLeast,
            (true, false) => Bound::AtMost,
            (true, true) => Bound::Neither,
        }
    }

    /// The value, if it is the truth.
    pub fn exact(self) -> Option<f64> {
        (self.bound() == Bound::Exact).then_some(self.value)
    }

    /// For a table, such as `≥12 ms`.
    pub fn cell(self, write: fn(f64) -> String) -> String {
        let sign = match self.bound() {
            Bound::Exact => "",
            Bound::AtLeast => "≥",
            Bound::AtMost => "≤",
            Bound::Neither => "~",
        };
        format!("{sign}{}", write(self.value))
    }

    /// For a sentence, such as `at least 12 ms`.
    pub fn phrase(self, write: fn(f64) -> String) -> String {
        let qualifier = match self.bound() {
            Bound::Exact => "",
            Bound::AtLeast => "at least ",
            Bound::AtMost => "at most ",
            Bound::Neither => "more or less than ",
        };
        format!("{qualifier}{}", write(self.value))
    }
}

pub(super) fn mean(values: Vec<f64>) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finished(value: f64) -> Measure {
        Measure::new(value, false)
    }

    fn cut_off(value: f64) -> Measure {
        Measure::new(value, true)
    }

    fn cell(measure: Measure) -> String {
        measure.cell(|it| format!("{it:.1}"))
    }

    #[test]
    fn a_figure_is_a_bound_only_if_a_cut_off_run_could_move_it() {
        let runs = [finished(1.0), finished(2.0), cut_off(9.0)];
        assert_eq!(cell(Measure::median(&runs)), "2.0");
        assert_eq!(cell(Measure::median(&runs[1..])), "≥5.5");
        assert_eq!(cell(Measure::combine(&runs, mean)), "≥4.0");
        assert_eq!(cell(Measure::percentile(&runs, 100)), "≥9.0");
    }

    #[test]
    fn a_ratio_is_bounded_by_the_side_that_was_cut_off() {
        let above = cut_off(8.0).over(finished(2.0));
        let below = finished(2.0).over(cut_off(8.0));
        let of = |ratios: [Measure; 2]| cell(Measure::geometric_mean(&ratios));
        assert_eq!(of([above, finished(1.0)]), "≥2.0");
        assert_eq!(of([below, finished(1.0)]), "≤0.5");
        assert_eq!(of([above, below]), "~1.0");
    }
}
