//! Aims the search at guesses from the network's relaxation.

use std::sync::Arc;

use rand::Rng;

use super::brancher::Brancher;
use super::propagator::Propagator;
use super::trail::Value;
use crate::csp::cover::Cover;
use crate::csp::network::Var;
use crate::csp::relaxation::Guesser;

/// A guess takes a value whose chance is above this. The chance of a value that follows from others
/// is the sum of theirs, so it takes more.
const LIKELY: f32 = 0.3;
const LIKELY_IF_DEFINED: f32 = 0.5;

pub(super) struct Guide {
    cover: Arc<Cover>,
    guesser: Option<Guesser>,
}

impl Guide {
    pub fn new(cover: Arc<Cover>) -> Self {
        Self {
            cover,
            guesser: None,
        }
    }

    /// Has the next guess leave out what has been ruled out by then.
    pub fn refresh(&mut self) {
        self.guesser = None;
    }

    pub fn aim(&mut self, brancher: &mut Brancher, state: &Propagator, rng: &mut impl Rng) {
        let cover = &self.cover;
        let takes = |var: Var, value: usize| state.literals.takes.get(var.0)[value];
        let is_possible = |option| {
            let value = cover.dictionary.value_of(cover.ids[option]);
            value.is_none_or(|(var, value)| state.trail.value(takes(var, value)) != Value::False)
        };
        let guesser = self
            .guesser
            .get_or_insert_with(|| Guesser::new(cover, is_possible));
        let chances = cover.by_id(&guesser.guess(rng), 1.0);
        for choice in cover.dictionary.choices() {
            let chance: f32 = choice.ids.iter().map(|&id| chances[id as usize]).sum();
            let literal = takes(choice.var, choice.value);
            let likely = if choice.is_defined {
                LIKELY_IF_DEFINED
            } else {
                LIKELY
            };
            brancher.aim_at(literal ^ (chance <= likely));
            if !choice.is_defined {
                brancher.favour(literal, chance);
            }
        }
    }
}
