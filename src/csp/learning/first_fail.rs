//! Deciding by the network's variables: the one with the fewest values left for the conflicts that it
//! has had (Boussemart and others, 2004).

use rand::Rng;
use rand::seq::SliceRandom;
use varisat::Lit;

use super::brancher::Brancher;
use super::propagator::Propagator;
use super::trail::Value;
use crate::csp::lists::Lists;

pub(super) struct FirstFail {
    /// By variable, like the weights: its literals, in the order that they are tried.
    choices: Lists<Lit>,
    weights: Vec<f32>,
    /// The variables with more than two values.
    candidates: Vec<u32>,
}

impl FirstFail {
    /// `ranked` has each variable's values in order. Without it, their order is random.
    pub fn new(takes: &Lists<Lit>, ranked: Option<&[Vec<usize>]>, rng: &mut impl Rng) -> Self {
        let candidates = takes.iter().zip(0..).filter(|it| it.0.len() > 2);
        let candidates = Vec::from_iter(candidates.map(|it| it.1));
        let variables = candidates.last().map_or(0, |&last| last as usize + 1);
        let mut choices = Lists::new();
        for (var, literals) in takes.iter().enumerate().take(variables) {
            let mut order = literals.to_vec();
            match ranked {
                Some(ranked) => {
                    order = ranked[var]
                        .iter()
                        .filter_map(|&it| literals.get(it).copied())
                        .collect()
                }
                None => order.shuffle(rng),
            }
            choices.push(order);
        }
        Self {
            choices,
            weights: vec![1.0; variables],
            candidates,
        }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// A value that is in the `brancher`'s target comes first.
    pub fn choose(&self, state: &Propagator, brancher: &Brancher) -> Option<Lit> {
        let mut best = None;
        let mut lowest = f32::INFINITY;
        for &var in &self.candidates {
            let size = state.sizes[var as usize];
            if size > 1 && (size as f32) < lowest * self.weights[var as usize] {
                lowest = size as f32 / self.weights[var as usize];
                best = Some(var);
            }
        }
        let choices = self.choices.get(best? as usize).iter().copied();
        let mut open = choices.filter(|&it| state.trail.value(it) == Value::Open);
        let aimed_at = open.clone().find(|&it| brancher.aims_at(it));
        aimed_at.or_else(|| open.next())
    }

    pub fn note_conflict(&mut self, variables: impl Iterator<Item = usize>) {
        for var in variables {
            if let Some(weight) = self.weights.get_mut(var) {
                *weight += 1.0;
            }
        }
    }
}
