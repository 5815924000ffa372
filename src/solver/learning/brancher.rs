//! What to decide next: the most active variable, with the value that it has in the *target*.
//!
//! The target starts as a guess at a layout. It then becomes the longest assignment that has had no
//! conflict (Biere and Fleury, 2020), until a fresh guess replaces it.

use super::activity::Activities;
use super::encode::Variables;
use super::literal::Lit;
use super::trail::{Trail, Value};
use crate::model::{PlacementTable, Problem};

/// A placement or a cell is in the target if its chance is above this.
const LIKELY_PLACEMENT: f32 = 0.3;
const LIKELY_CELL: f32 = 0.5;

pub(super) struct Brancher {
    activities: Activities,
    /// By variable, what a conflict adds to its activity.
    weights: Vec<f32>,
    target: Vec<bool>,
    /// How many literals an assignment must have to become the target.
    target_length: usize,
}

impl Brancher {
    pub fn new(count: usize, problem: &Problem, table: &PlacementTable) -> Self {
        let variables = Variables::of(problem);
        let weight = |variable| {
            let placement = variables
                .as_placement(variable)
                .and_then(|it| table.all.get(it));
            match placement.map(|it| (&problem.fleet()[it.ship.kind].shape, it.cells.len())) {
                // A longer ship decides more.
                Some((shape, length)) if shape.is_straight() => 0.5 * (length as f32).powf(1.5),
                // Bent ships have so many placements that ruling one out says little.
                Some(_) => 0.3,
                None => 1.0,
            }
        };
        Self {
            activities: Activities::new(count),
            weights: (0..count).map(weight).collect(),
            target: vec![false; count],
            target_length: 0,
        }
    }

    /// `None` if every variable has a value.
    pub fn choose(&mut self, trail: &Trail) -> Option<Lit> {
        loop {
            let variable = self.activities.pop()?;
            let literal = Lit::new(variable, self.target[variable]);
            if trail.value(literal) == Value::Open {
                return Some(literal);
            }
        }
    }

    pub fn reopen(&mut self, literal: Lit) {
        self.activities.insert(literal.variable());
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
                self.target[literal.variable()] = literal.is_positive();
            }
        }
    }

    /// Aims at the layout that has these `chances` for the placements.
    pub fn aim_at(&mut self, chances: &[f32], variables: Variables, table: &PlacementTable) {
        for (placement, &chance) in chances.iter().enumerate() {
            let variable = variables.placement(placement).variable();
            self.target[variable] = chance > LIKELY_PLACEMENT;
            self.activities
                .bump(variable, chance * self.weights[variable]);
        }
        for (cell, covering) in table.covering.iter() {
            let chance: f32 = covering.iter().map(|&it| chances[it]).sum();
            self.target[variables.cell(cell).variable()] = chance > LIKELY_CELL;
        }
        self.target_length = 0;
    }

    /// Keeps the target as it is until the next [`Brancher::aim_at`].
    pub fn hold_target(&mut self) {
        self.target_length = usize::MAX;
    }
}
