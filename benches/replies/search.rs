//! Searches the weights of a defence or a shooter by an evolution strategy (Salimans and others, 2017).
//!
//! Each generation tries pairs of opposite random changes, both on one seed, and steps towards
//! those that did better. A game is a noisy measure, so each weight is also pulled back towards its
//! start: only one that keeps paying off gets far.

use battleship::seeded_rng;
use rand::{Rng, RngExt};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use Spread::{One, Plus, Times};

/// The step, in a weight's own spread, for a change that explains all of the difference in a pair.
const STEP: f64 = 1.5;
/// The pull, as a share of the step that luck alone gives, which is `STEP / √pairs`.
const PULL: f64 = 0.2;

/// A weight by its place in the doctrine's file, and how far it is changed in a trial.
pub type Weight = (&'static str, Spread);

#[derive(Clone, Copy)]
pub enum Spread {
    /// So much is added or taken off.
    Plus(f64),
    /// A chance is multiplied or divided by so much.
    Times(f64),
    /// A count gains or loses one.
    One,
}

impl Spread {
    /// `offset` is in spreads.
    fn change(self, weight: f64, offset: f64) -> Value {
        // Adding zero turns -0.0 into 0.0.
        let rounded = |value: f64, parts: f64| Value::from((parts * value).round() / parts + 0.0);
        match self {
            Plus(step) => rounded(weight + step * offset, 10.0),
            Times(factor) => rounded(weight * factor.powf(offset), 1000.0),
            One => Value::from((weight + offset).round() as u64),
        }
    }
}

pub const TIMING: &[Weight] = &[
    ("/moving/just_hit", Plus(2.5)),
    ("/moving/found", Plus(2.0)),
    ("/moving/unfound", Plus(1.5)),
    ("/moving/large", Plus(5.0)),
    ("/moving/last_part", Plus(2.0)),
    ("/moving/others_hidden", Plus(3.0)),
    ("/moving/hunted", Plus(2.0)),
    ("/moving/stage", Plus(2.0)),
    ("/scanning/opening", Plus(2.5)),
    ("/scanning/later", Plus(1.5)),
    ("/scanning/just_hit", Plus(2.0)),
];

pub const HIDING: &[Weight] = &[
    ("/hiding/whole_on_shot", Plus(1.5)),
    ("/hiding/damaged_on_shot", Plus(1.5)),
    ("/hiding/on_recent_shot", Plus(1.5)),
    ("/hiding/on_edge", Plus(1.5)),
    ("/hiding/beside_a_hit", Plus(1.5)),
    ("/hiding/near_latest_shot", Plus(1.5)),
];

pub const PLACES: &[Weight] = &[
    ("/placing/reaches_edge", Plus(0.7)),
    ("/placing/edge", Plus(0.7)),
    ("/placing/small_on_edge", Plus(1.0)),
    ("/placing/corner", Plus(1.5)),
    ("/placing/second_ring", Plus(0.7)),
    ("/placing/touching", Plus(1.0)),
];

/// What a shooter expects, and when it scans.
pub const SHOOTING: &[Weight] = &[
    ("/scans_kept", One),
    ("/mirror_chance", Times(3.0)),
    ("/edge_chance", Times(3.0)),
    ("/greed", Times(2.0)),
    ("/hideouts/0/chance", Times(2.0)),
    ("/timings/0/chance", Times(2.0)),
    ("/timings/1/chance", Times(2.0)),
    ("/timings/2/chance", Times(2.0)),
];

pub struct Search<'a> {
    pub weights: &'a [Weight],
    pub generations: usize,
    pub pairs: usize,
    pub seed: u64,
}

impl Search<'_> {
    /// `score` is given the generation's weights, trial ones and a seed. The result is the mean of
    /// the last third of the generations.
    pub fn run<T>(&self, start: &T, score: impl Fn(&T, &T, u64) -> f64 + Sync) -> T
    where
        T: Serialize + DeserializeOwned + Sync,
    {
        let rng = &mut seeded_rng(self.seed, 0);
        let mut offsets = vec![0.0; self.weights.len()];
        let mut mean = offsets.clone();
        let averaged = self.generations.div_ceil(3);
        let pull = PULL * STEP / (self.pairs as f64).sqrt();
        for generation in 0..self.generations {
            let present = self.changed(start, &offsets);
            let sign = |rng: &mut dyn Rng| if rng.random() { 1.0 } else { -1.0 };
            let trials = (0..self.pairs).map(|_| {
                (
                    Vec::from_iter(offsets.iter().map(|_| sign(rng))),
                    rng.next_u64(),
                )
            });
            let trials = Vec::from_iter(trials);
            let difference = |(signs, seed): &(Vec<f64>, u64)| {
                let [up, down] = [1.0, -1.0].map(|way| {
                    let trial = offsets
                        .iter()
                        .zip(signs)
                        .map(|(offset, sign)| offset + way * sign);
                    score(
                        &present,
                        &self.changed(start, &Vec::from_iter(trial)),
                        *seed,
                    )
                });
                up - down
            };
            let differences: Vec<f64> = trials.par_iter().with_max_len(1).map(difference).collect();
            let norm =
                (self.pairs as f64 * differences.iter().map(|it| it * it).sum::<f64>()).sqrt();
            for (index, offset) in offsets.iter_mut().enumerate() {
                let gains = trials
                    .iter()
                    .zip(&differences)
                    .map(|(trial, gain)| trial.0[index] * gain);
                *offset += STEP * gains.sum::<f64>() / norm.max(1.0);
                *offset -= offset.clamp(-pull, pull);
                if generation + averaged >= self.generations {
                    mean[index] += *offset / averaged as f64;
                }
            }
            eprintln!("{} of {}: {offsets:.1?}", generation + 1, self.generations);
        }
        self.changed(start, &mean)
    }

    /// `offsets` are in each weight's spread.
    fn changed<T: Serialize + DeserializeOwned>(&self, start: &T, offsets: &[f64]) -> T {
        let mut tree = serde_json::to_value(start).expect("weights are numbers");
        for (&(path, spread), offset) in self.weights.iter().zip(offsets) {
            let weight = tree.pointer_mut(path).expect("there is such a weight");
            *weight = spread.change(weight.as_f64().unwrap_or(0.0), *offset);
        }
        serde_json::from_value(tree).expect("only numbers were changed")
    }
}
