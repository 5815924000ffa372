//! Guesses at a solution, with no search.
//!
//! The weights of greatest entropy are a blur of all solutions. Raising them to a power a little
//! above 1 between rounds of fitting, with some noise, sharpens it towards one of them.

use rand::{Rng, RngExt};

use super::matrix::Matrix;
use super::subproblem::Subproblem;
use super::system::System;
use crate::csp::cover::Cover;

const BLURRED_FITS: usize = 6;
const SHARPENING_FITS: usize = 15;
const ROUNDS_PER_FIT: usize = 3;
const SHARPENING_POWER: f64 = 1.1;
const NOISE: f64 = 0.25;
/// Keeps a weight clear of the subnormal numbers, which are slow.
const MIN_WEIGHT: f64 = 1e-12;

pub(in crate::csp) struct Guesser {
    system: System,
    blur: Subproblem,
}

impl Guesser {
    /// For the options that are `possible`.
    pub fn new(cover: &Cover, possible: impl Fn(usize) -> bool) -> Self {
        let system = System::new(cover);
        let mut blur = Subproblem::whole(&system);
        blur.retain(|_, option| possible(option as usize));
        Matrix::of_sums(&system, &blur, 0.0).fit(&mut blur, ROUNDS_PER_FIT);
        for _ in 0..BLURRED_FITS {
            fit(&system, &mut blur);
        }
        Self { system, blur }
    }

    /// A chance for each option, most of them near 0 or 1. Each call gives another guess.
    pub fn guess(&self, rng: &mut impl Rng) -> Vec<f32> {
        let mut guess = self.blur.clone();
        for _ in 0..SHARPENING_FITS {
            for weight in &mut guess.weights {
                let noise = 1.0 + NOISE * rng.random::<f64>();
                *weight = (weight.powf(SHARPENING_POWER) * noise).max(MIN_WEIGHT);
            }
            fit(&self.system, &mut guess);
        }
        let mut chances = vec![0.0; self.system.shares.len()];
        for &option in &guess.taken {
            chances[option as usize] = 1.0;
        }
        for (&option, &weight) in guess.open.iter().zip(&guess.weights) {
            chances[option as usize] = weight.min(1.0) as f32;
        }
        chances
    }
}

fn fit(system: &System, subproblem: &mut Subproblem) {
    if let Some(matrix) = Matrix::of(system, subproblem, 0.0) {
        matrix.fit(subproblem, ROUNDS_PER_FIT);
    }
}
