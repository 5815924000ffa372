//! Figures with their 95% intervals.
//!
//! Repeats on one puzzle are more alike than runs on different ones, so each puzzle gives one value.
//! An interval says what other puzzles from the same source would show.

use itertools::Itertools;
use rand::RngExt;

use super::censored::{Bound, Measure, mean};
use crate::order::InOrder;
use crate::seeded_rng;

/// The chance that the truth lies beyond one given end.
const TAIL: f64 = 0.025;
/// With fewer, even the least and the greatest value miss the median too often: 2 / 2⁵ > 5%.
pub const MIN_PUZZLES: usize = 6;
/// Fewer too often hold none of the rare hard puzzles that move a mean.
pub const MIN_PUZZLES_FOR_RATIO: usize = 30;

/// A figure with its interval.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// The figure.
    pub measure: Measure,
    /// An end is missing if there is no interval, or if cut-off runs leave it open.
    pub low: Option<f64>,
    /// The other end.
    pub high: Option<f64>,
}

/// What a ratio's interval shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It is below 1.
    Less,
    /// It is above 1.
    More,
    /// It has 1 in it.
    Unclear,
    /// There is none.
    NoInterval,
}

impl Estimate {
    /// For a ratio.
    pub fn verdict(self) -> Verdict {
        // An end that is printed as 1.00 shows no difference.
        match (self.low, self.high) {
            (None, None) => Verdict::NoInterval,
            (_, Some(..0.995)) => Verdict::Less,
            (Some(1.005..), _) => Verdict::More,
            _ => Verdict::Unclear,
        }
    }

    /// The interval is the sign test's, which holds for any distribution: it leaves out the k lowest
    /// and k highest of n values, for the largest k with P(Binomial(n, ½) ≤ k) ≤ 2.5%.
    pub fn of_median(puzzles: &[Measure]) -> Self {
        let count = puzzles.len();
        let left_out = binomial_cdf(count, 0.5).take_while(|&it| it <= TAIL);
        let left_out = left_out.count().checked_sub(1);
        Estimate {
            measure: Measure::median(puzzles),
            low: left_out.map(|rank| Measure::ranked(puzzles, rank).value),
            high: left_out.and_then(|rank| Measure::ranked(puzzles, count - 1 - rank).exact()),
        }
    }

    /// The geometric mean of each puzzle's ratio.
    pub fn of_ratios(ratios: &[Measure]) -> Option<Self> {
        if ratios.is_empty() {
            return None;
        }
        let measure = Measure::geometric_mean(ratios);
        let logs = ratios.iter().map(|it| it.value.ln()).collect_vec();
        let spread = margin(&logs).map(f64::exp).filter(|it| it.is_finite());
        let has_low = matches!(measure.bound(), Bound::Exact | Bound::AtLeast);
        let has_high = matches!(measure.bound(), Bound::Exact | Bound::AtMost);
        Some(Estimate {
            measure,
            low: spread.filter(|_| has_low).map(|it| measure.value / it),
            high: spread.filter(|_| has_high).map(|it| measure.value * it),
        })
    }
}

/// Half the width of the symmetric bootstrap-t interval for the mean m of values with deviation s:
/// s times a high percentile of |m* - m| / s*, where a star marks a resample.
fn margin(values: &[f64]) -> Option<f64> {
    const RESAMPLES: usize = 1000;
    /// The 99.8th percentile. The 95th covers far less than 95% where a few puzzles are much harder
    /// than the rest.
    const RANK: usize = 998;
    if values.len() < MIN_PUZZLES_FOR_RATIO {
        return None;
    }
    let (centre, deviation) = mean_and_deviation(values);
    if deviation == 0.0 {
        return Some(0.0);
    }
    let rng = &mut seeded_rng(0, 0);
    let studentised = |_| {
        let draw = |_| values[rng.random_range(0..values.len())];
        let resample = (0..values.len()).map(draw).collect_vec();
        let (its_centre, its_deviation) = mean_and_deviation(&resample);
        (its_centre - centre).abs() / its_deviation
    };
    let mut errors = (0..RESAMPLES).map(studentised).in_order_by(f64::total_cmp);
    Some(deviation * errors.nth(RANK)?)
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let centre = mean(values.to_vec());
    let squares = values.iter().map(|it| (it - centre).powi(2));
    (centre, mean(squares.collect()).sqrt())
}

/// Clopper and Pearson's interval for the share of runs that succeed, with each puzzle as one trial.
pub fn success_rate(successes: usize, puzzles: usize, repeats: usize) -> Option<[f64; 2]> {
    let failures = puzzles * repeats - successes;
    let highest = |runs: usize| highest_chance(runs.div_ceil(repeats), puzzles);
    (puzzles >= MIN_PUZZLES).then(|| [1.0 - highest(failures), highest(successes)])
}

/// The p at which P(Binomial(trials, p) ≤ successes) falls to 2.5%, by bisection.
fn highest_chance(successes: usize, trials: usize) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..30 {
        let chance = f64::midpoint(low, high);
        if binomial_cdf(trials, chance).nth(successes) > Some(TAIL) {
            low = chance;
        } else {
            high = chance;
        }
    }
    high
}

/// P(Binomial(trials, chance) ≤ k) for each k from 0. Logarithms keep the first terms from vanishing.
fn binomial_cdf(trials: usize, chance: f64) -> impl Iterator<Item = f64> {
    let odds = chance / (1.0 - chance);
    let mut log_term = trials as f64 * (1.0 - chance).ln();
    let mut sum = 0.0;
    (0..=trials).map(move |k| {
        sum += log_term.exp();
        log_term += (odds * (trials - k) as f64 / (k + 1) as f64).ln();
        sum
    })
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    const TRIALS: u64 = 400;
    /// 95%, less two standard errors of so many trials.
    const MIN_COVERAGE: f64 = 0.928;

    fn exact(value: f64) -> Measure {
        Measure::new(value, false)
    }

    /// With mean 1 and median ln 2.
    fn exponential(rng: &mut dyn Rng) -> f64 {
        -(1.0 - rng.random::<f64>()).ln()
    }

    fn coverage(holds: impl Fn(&mut dyn Rng) -> bool) -> f64 {
        let held = (0..TRIALS).filter(|&trial| holds(&mut seeded_rng(1, trial)));
        held.count() as f64 / TRIALS as f64
    }

    fn holds(estimate: Estimate, truth: f64) -> bool {
        (estimate.low.unwrap()..=estimate.high.unwrap()).contains(&truth)
    }

    #[test]
    fn intervals_match_worked_examples() {
        let times = (1..=20).map(|it| exact(it.into())).collect_vec();
        let estimate = Estimate::of_median(&times);
        assert_eq!([estimate.low, estimate.high], [Some(6.0), Some(15.0)]);
        let rate = success_rate(8, 10, 1).unwrap();
        assert_eq!(rate.map(|it| (it * 1000.0).round()), [444.0, 975.0]);
    }

    #[test]
    fn too_few_puzzles_get_no_interval() {
        let values = (1..30).map(|it| exact(it.into())).collect_vec();
        assert_eq!(Estimate::of_median(&values[..5]).low, None);
        assert_eq!(success_rate(250, 5, 100), None);
        assert_eq!(
            Estimate::of_ratios(&values).unwrap().verdict(),
            Verdict::NoInterval
        );
    }

    #[test]
    fn the_median_is_covered_on_times_with_a_heavy_tail() {
        for puzzles in [MIN_PUZZLES, 10, 40] {
            let covered = coverage(|rng| {
                let times = (0..puzzles).map(|_| exact((3.0 * exponential(rng)).exp()));
                holds(Estimate::of_median(&times.collect_vec()), 8.0)
            });
            assert!(covered >= MIN_COVERAGE, "{covered} on {puzzles}");
        }
    }

    #[test]
    fn the_ratio_is_covered_where_a_few_puzzles_are_far_harder() {
        // The logarithm of each is skewed, with a mean of 1.
        let logs: [fn(&mut dyn Rng) -> f64; 2] = [exponential, |rng| {
            let is_hard = rng.random_bool(0.2);
            rng.random::<f64>() + f64::from(is_hard) * 2.5 * exponential(rng)
        }];
        for (log, puzzles) in logs.iter().cartesian_product([MIN_PUZZLES_FOR_RATIO, 40]) {
            let covered = coverage(|rng| {
                let ratios = (0..puzzles).map(|_| exact(log(rng).exp())).collect_vec();
                holds(Estimate::of_ratios(&ratios).unwrap(), 1f64.exp())
            });
            assert!(covered >= MIN_COVERAGE, "{covered} on {puzzles}");
        }
    }

    #[test]
    fn the_success_rate_is_covered_where_repeats_go_alike() {
        for puzzles in [MIN_PUZZLES, 40] {
            let covered = coverage(|rng| {
                let easy = (0..puzzles).filter(|_| rng.random_bool(0.8)).count();
                let [low, high] = success_rate(10 * easy, puzzles, 10).unwrap();
                (low..=high).contains(&0.8)
            });
            assert!(covered >= MIN_COVERAGE, "{covered} on {puzzles}");
        }
    }
}
