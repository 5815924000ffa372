//! Searches the weights of a defence by an evolution strategy (Salimans and others, 2017).
//!
//! Each generation tries pairs of opposite random changes, both on one seed, and steps towards
//! those that did better. A game is a noisy measure, so each weight is also pulled back towards its
//! start: only one that keeps paying off gets far.

use battleship::ai::defence::Defence;
use battleship::seeded_rng;
use rand::{Rng, RngExt};
use rayon::prelude::*;
use serde_json::Value;

/// In a weight's own spread: the step for a change that explains all of the difference in a pair,
/// and the pull.
const STEP: f64 = 1.5;
const PULL: f64 = 0.07;

/// A weight by its place in the doctrine's file, and how far it is changed in a trial.
pub type Weight = (&'static str, f64);

pub const MOVES: &[Weight] = &[
    ("/moving/just_hit", 2.5),
    ("/moving/found", 2.0),
    ("/moving/unfound", 1.5),
    ("/moving/large", 5.0),
    ("/moving/last_part", 2.0),
    ("/moving/others_hidden", 3.0),
    ("/moving/hunted", 2.0),
    ("/moving/stage", 2.0),
    ("/hiding/whole_on_shot", 1.5),
    ("/hiding/damaged_on_shot", 1.5),
    ("/hiding/on_recent_shot", 1.5),
    ("/hiding/on_edge", 1.5),
    ("/hiding/beside_a_hit", 1.5),
    ("/hiding/near_latest_shot", 1.5),
    ("/scanning/opening", 2.5),
    ("/scanning/later", 1.5),
    ("/scanning/just_hit", 2.0),
];

pub const PLACES: &[Weight] = &[
    ("/placing/reaches_edge", 0.7),
    ("/placing/edge", 0.7),
    ("/placing/small_on_edge", 1.0),
    ("/placing/corner", 1.5),
    ("/placing/second_ring", 0.7),
    ("/placing/touching", 1.0),
];

pub struct Search<'a> {
    pub weights: &'a [Weight],
    pub generations: usize,
    pub pairs: usize,
    pub seed: u64,
}

impl Search<'_> {
    /// `score` is given the generation's defence, a trial one and a seed. The result is the mean of
    /// the last third of the generations.
    pub fn run(
        &self,
        start: &Defence,
        score: impl Fn(&Defence, &Defence, u64) -> f64 + Sync,
    ) -> Defence {
        let rng = &mut seeded_rng(self.seed, 0);
        let mut offsets = vec![0.0; self.weights.len()];
        let mut mean = offsets.clone();
        let averaged = self.generations.div_ceil(3);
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
                *offset -= offset.clamp(-PULL, PULL);
                if generation + averaged >= self.generations {
                    mean[index] += *offset / averaged as f64;
                }
            }
        }
        self.changed(start, &mean)
    }

    /// `offsets` are in each weight's spread.
    fn changed(&self, start: &Defence, offsets: &[f64]) -> Defence {
        let mut tree = serde_json::to_value(start).expect("a defence is numbers");
        for (&(path, spread), offset) in self.weights.iter().zip(offsets) {
            let weight = tree.pointer_mut(path).expect("a defence has this weight");
            let changed = weight.as_f64().unwrap_or(0.0) + spread * offset;
            *weight = Value::from((10.0 * changed).round() / 10.0);
        }
        serde_json::from_value(tree).expect("only numbers were changed")
    }
}
