//! What to decide next: the most active variable, with the value that it has in the *target*.
//!
//! The target starts as a guess at a solution. It then becomes the longest assignment that has had
//! no conflict (Biere and Fleury, 2020), until a fresh guess replaces it.

use super::activity::Activities;
use super::integers::{Integers, Side};
use super::propagator::Propagator;
use super::trail::Value;
use crate::csp::encoding::Literals;
use varisat::Lit;

const CONTRARY_WEIGHT: f32 = 0.2;

pub(super) struct Brancher {
    activities: Activities,
    /// By variable, what a conflict adds to its activity.
    weights: Vec<f32>,
    target: Vec<bool>,
    /// How many literals an assignment must have to become the target.
    target_length: usize,
    /// By integer, the value that decides the rungs of a range.
    pub phases: Vec<i64>,
    /// Whether a variable that has a weight of its own gets [`CONTRARY_WEIGHT`] instead.
    pub is_contrary: bool,
}

impl Brancher {
    /// With a weight for each variable.
    pub fn new(weights: Vec<f32>, integers: usize) -> Self {
        Self {
            is_contrary: false,
            phases: vec![0; integers],
            activities: Activities::new(weights.len()),
            target: vec![false; weights.len()],
            weights,
            target_length: 0,
        }
    }

    /// `None` if every variable has a value.
    pub fn choose(&mut self, state: &Propagator) -> Option<Lit> {
        loop {
            let variable = self.activities.pop()?;
            let literal = Lit::from_index(variable, true);
            if state.trail.value(literal) == Value::Open && !state.integers.is_passing(variable) {
                let rung = state
                    .integers
                    .meaning(literal)
                    .filter(|it| state.integers.is_range(it.side));
                let is_true = rung.map_or(self.target[variable], |it| {
                    self.phases[it.side.integer()] >= it.least
                });
                return Some(literal ^ !is_true);
            }
        }
    }

    /// Makes room for the variables that the search has added.
    pub fn grow(&mut self, variables: usize) {
        self.activities.grow(variables);
        self.weights.resize(variables, 1.0);
        self.target.resize(variables, false);
    }

    /// Puts a value of an integer in the target.
    pub fn aim_integer(&mut self, side: Side, value: i64, integers: &Integers) {
        self.phases[side.integer()] = value;
        for (least, literal) in integers.rungs(side) {
            self.aim_at(literal ^ (value < least));
        }
    }

    /// Puts a value of each variable in the target, by its index.
    pub fn aim_at_all(&mut self, assignment: &[usize], literals: &Literals) {
        for ((takes, integer), &value) in literals
            .takes
            .iter()
            .zip(&literals.integers)
            .zip(assignment)
        {
            takes.iter().for_each(|&it| self.aim_at(!it));
            match *integer {
                Some(integer) => self.phases[integer] = value as i64,
                None => self.aim_at(takes[value]),
            }
        }
    }

    pub fn aims_at(&self, literal: Lit) -> bool {
        self.target[literal.index()] == literal.is_positive()
    }

    pub fn reopen(&mut self, literal: Lit) {
        self.activities.insert(literal.index());
    }

    /// `sound` is the assignment before the decision that led to the conflict.
    pub fn note_conflict(&mut self, involved: impl Iterator<Item = usize>, sound: &[Lit]) {
        for variable in involved {
            let weight = self.weights[variable];
            let is_overruled = self.is_contrary && weight != 1.0;
            self.activities.bump(
                variable,
                if is_overruled {
                    CONTRARY_WEIGHT
                } else {
                    weight
                },
            );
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
