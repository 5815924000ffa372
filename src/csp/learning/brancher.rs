//! What to decide next: the most active variable, with the value that it has in the *target*.
//!
//! The target starts as a guess at a solution. It then becomes the longest assignment that has had
//! no conflict (Biere and Fleury, 2020), until a fresh guess replaces it.

use super::activity::Activities;
use super::trail::{Trail, Value};
use varisat::Lit;

pub(super) struct Brancher {
    activities: Activities,
    /// By variable, what a conflict adds to its activity.
    weights: Vec<f32>,
    target: Vec<bool>,
    /// How many literals an assignment must have to become the target.
    target_length: usize,
}

impl Brancher {
    /// With a weight for each variable.
    pub fn new(weights: Vec<f32>) -> Self {
        Self {
            activities: Activities::new(weights.len()),
            target: vec![false; weights.len()],
            weights,
            target_length: 0,
        }
    }

    /// `None` if every variable has a value.
    pub fn choose(&mut self, trail: &Trail) -> Option<Lit> {
        loop {
            let variable = self.activities.pop()?;
            let literal = Lit::from_index(variable, self.target[variable]);
            if trail.value(literal) == Value::Open {
                return Some(literal);
            }
        }
    }

    pub fn reopen(&mut self, literal: Lit) {
        self.activities.insert(literal.index());
    }

    /// `sound` is the assignment before the decision that led to the conflict.
    pub fn note_conflict(&mut self, involved: &[usize], sound: &[Lit]) {
        for &variable in involved {
            self.activities.bump(variable, self.weights[variable]);
        }
        self.activities.age();
        if sound.len() > self.target_length {
            self.target_length = sound.len();
            for literal in sound {
                self.target[literal.index()] = literal.is_positive();
            }
        }
    }

    /// Puts `literal` in the target.
    pub fn aim_at(&mut self, literal: Lit) {
        self.target[literal.index()] = literal.is_positive();
    }

    /// Has the variable of `literal` decided sooner, as by this share of a conflict.
    pub fn favour(&mut self, literal: Lit, share: f32) {
        let variable = literal.index();
        self.activities
            .bump(variable, share * self.weights[variable]);
    }

    /// Whether the target stays as it is, or gives way to the next assignment.
    pub fn hold_target(&mut self, is_held: bool) {
        self.target_length = if is_held { usize::MAX } else { 0 };
    }
}
