//! The defence that the AI plays, and those that it suspects its opponent of.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Defence;
use crate::ai::belief::Effort;
use crate::ai::expert::{Expert, Policy};
use crate::ai::strategy::Strategy;

pub(in crate::ai) const SUSPECTS: usize = 5;

/// What `cargo bench --bench replies -- fit` writes.
static FITTED: LazyLock<Doctrine> = LazyLock::new(|| {
    toml::from_str(include_str!("doctrine.toml")).expect("the tests read this same text")
});

/// The weights behind the `exact` strategy. [`Doctrine::fitted`] has those that it plays by; others
/// are for searching for better ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Doctrine {
    /// It keeps so many scans for a ship that has fled, while the opponent is likely to flee.
    pub scans_kept: usize,
    /// The chance that the opponent places as the AI itself does.
    pub mirror_chance: f64,
    /// The chance that the opponent puts small ships on the edge, under rules with moves. A hunt comes
    /// to the edge last, and a ship that is found late and flees starts a hunt all of its own.
    pub edge_chance: f64,
    /// The defence that it plays. It scans when that helps its own hunt.
    pub own: Defence,
    /// The prior on how the opponent moves and scans.
    pub suspects: [Suspect; SUSPECTS],
}

/// A defence that the opponent may be playing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    /// Its chance, before anything is seen.
    pub chance: f64,
    /// The defence.
    pub defence: Defence,
}

impl Doctrine {
    /// The one that `exact` plays by.
    pub fn fitted() -> &'static Self {
        &FITTED
    }

    /// The `exact` strategy, with these weights.
    pub fn player(&self, effort: Effort) -> Box<dyn Strategy + Send> {
        Box::new(Expert::new(Policy::Exact, effort, self.clone()))
    }
}
