//! Medians and paired ratios, with 95% intervals by the percentile bootstrap.
//!
//! Repeats on one puzzle are more alike than runs on different ones. So a resample draws puzzles,
//! and then the repeats within each, and every puzzle counts once, by its median.

use rand::{Rng, RngExt};

use battleship::seeded_rng;

const RESAMPLES: usize = 1000;
/// So that thousands of puzzles aren't slow to sum up.
const MAX_DRAWS: usize = 2_000_000;
const MIN_RESAMPLES: usize = 200;
/// Fewer runs than this say too little of their own spread.
const MIN_RUNS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => f64::NAN,
        count => f64::midpoint(values[(count - 1) / 2], values[count / 2]),
    }
}

/// The median over puzzles of each one's median.
pub(super) fn median_of_medians(puzzles: &[Vec<f64>]) -> Option<Estimate> {
    estimate(puzzles, |values| median(values.iter().copied()))
}

/// The geometric mean over puzzles of each one's median ratio.
pub(super) fn mean_ratio(puzzles: &[Vec<f64>]) -> Option<Estimate> {
    let logs = |ratios: &Vec<f64>| ratios.iter().map(|ratio| ratio.ln()).collect();
    let puzzles: Vec<_> = puzzles.iter().map(logs).collect();
    estimate(&puzzles, |logs| {
        (logs.iter().sum::<f64>() / logs.len() as f64).exp()
    })
}

fn estimate(puzzles: &[Vec<f64>], statistic: impl Fn(&[f64]) -> f64) -> Option<Estimate> {
    let runs = puzzles.len() * puzzles.first()?.len();
    let medians: Vec<_> = puzzles.iter().map(|it| median(it.clone())).collect();
    let rng = &mut seeded_rng(0, 0);
    let resamples = (MAX_DRAWS / runs).clamp(MIN_RESAMPLES, RESAMPLES);
    let interval = (runs >= MIN_RUNS).then(|| {
        let resampled = (0..resamples).map(|_| statistic(&resample(puzzles, rng)));
        let mut values: Vec<_> = resampled.collect();
        values.sort_by(f64::total_cmp);
        let tail = resamples / 40;
        [values[tail], values[resamples - 1 - tail]]
    });
    Some(Estimate {
        value: statistic(&medians),
        interval,
    })
}

fn resample(puzzles: &[Vec<f64>], rng: &mut impl Rng) -> Vec<f64> {
    let mut medians = Vec::with_capacity(puzzles.len());
    for _ in puzzles {
        let repeats = &puzzles[rng.random_range(0..puzzles.len())];
        let draw = |_| repeats[rng.random_range(0..repeats.len())];
        medians.push(median((0..repeats.len()).map(draw)));
    }
    medians
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_that_cancel_have_a_mean_of_one() {
        let ratio = mean_ratio(&[vec![4.0], vec![0.25]]).unwrap();
        assert!((ratio.value - 1.0).abs() < 1e-12 && ratio.interval.is_none());
    }

    #[test]
    fn the_interval_holds_the_true_median_about_as_often_as_it_says() {
        let rng = &mut seeded_rng(1, 0);
        let mut held = 0;
        for _ in 0..200 {
            // Puzzles differ far more than repeats do, and the true median is 0.5.
            let mut puzzle = |_| {
                let typical: f64 = rng.random();
                [(); 3]
                    .map(|()| typical + rng.random_range(-0.01..0.01))
                    .to_vec()
            };
            let puzzles: Vec<_> = (0..25).map(&mut puzzle).collect();
            let [low, high] = median_of_medians(&puzzles).unwrap().interval.unwrap();
            held += usize::from((low..=high).contains(&0.5));
        }
        assert!((180..200).contains(&held), "{held}");
    }
}
