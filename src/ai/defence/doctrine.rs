//! The defence that the AI plays, and those that it suspects its opponent of.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Defence, Hiding, Moving, Scanning};
use crate::ai::belief::Effort;
use crate::ai::expert::{Expert, Policy};
use crate::ai::strategy::Strategy;

pub(in crate::ai) const SUSPECTS: usize = 5;

/// From `cargo bench --bench replies`, as "Fitting" in `docs/inference.md` describes.
static FITTED: LazyLock<Doctrine> = LazyLock::new(|| {
    serde_json::from_slice(include_bytes!("doctrine.json")).expect("the tests read this same file")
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
    /// In the hunt for a ship that has fled, it draws its shot with a weight to this power: the
    /// higher, the more it keeps to the best.
    pub greed: f64,
    /// The defence that it plays. It scans when that helps its own hunt.
    pub own: Defence,
    /// The prior on when the opponent moves and scans. Under the first, it never moves.
    pub timings: [Timing; 3],
    /// The prior on where its ships move to.
    pub hideouts: [Hideout; 2],
}

/// Where an opponent may move to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hideout {
    /// Its chance, before anything is seen.
    pub chance: f64,
    /// How it weighs each destination.
    pub hiding: Hiding,
}

/// When an opponent may move and scan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Its chance, before anything is seen.
    pub chance: f64,
    /// When it moves which ship.
    pub moving: Moving,
    /// When it scans.
    pub scanning: Scanning,
}

/// A defence that the opponent may be playing.
#[derive(Clone, Debug, PartialEq)]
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

    /// Each timing with each way to hide. If when a ship moved told anything of where to, an opponent
    /// could copy one suspect's timing and hide where that one doesn't.
    pub fn suspects(&self) -> [Suspect; SUSPECTS] {
        let suspect = |timing: &Timing, hideout: &Hideout| Suspect {
            chance: timing.chance * hideout.chance,
            defence: Defence {
                moving: timing.moving.clone(),
                scanning: timing.scanning.clone(),
                hiding: hideout.hiding.clone(),
                ..Defence::default()
            },
        };
        let [still, first, second] = &self.timings;
        let [on_shot, unshot] = &self.hideouts;
        let anywhere = Hideout {
            chance: 1.0,
            hiding: Hiding::default(),
        };
        [
            suspect(still, &anywhere),
            suspect(first, on_shot),
            suspect(first, unshot),
            suspect(second, on_shot),
            suspect(second, unshot),
        ]
    }

    /// The `exact` strategy, with these weights.
    pub fn player(&self, effort: Effort) -> Box<dyn Strategy + Send> {
        Box::new(Expert::new(Policy::Exact, effort, self.clone()))
    }
}
