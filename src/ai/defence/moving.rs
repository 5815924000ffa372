//! When a defence moves which ship, where to, and when it scans.
//!
//! Each choice has odds of `e` to the power of a sum: each weight here, times the feature of the
//! same name. On a turn, each ship afloat moves with its odds against 1 for no move.

use serde::{Deserialize, Serialize};

use super::placing::smallness;
use super::pursuit::{Pursuit, Shelter};

/// Keeps odds finite, whatever the weights.
const MAX_LOG_ODDS: f64 = 30.0;

/// Whether the hunter knows where a ship is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ai) enum Exposure {
    JustHit,
    /// It was hit earlier, where it lies now.
    Found,
    Unfound,
}

/// A ship that might move.
pub(in crate::ai) struct Quarry {
    pub kind: usize,
    pub whole_parts: usize,
    pub exposure: Exposure,
}

/// The logarithm of the odds that a ship moves on a turn. The default never moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moving {
    /// For a ship that the last shot hit.
    pub just_hit: f64,
    /// For one that was hit earlier, where it lies.
    pub found: f64,
    /// For any other.
    pub unfound: f64,
    /// Added for a very large ship, and less of it down to none for the smallest.
    pub large: f64,
    /// Added for a ship with one whole part.
    pub last_part: f64,
    /// Added while a small ship has never been hit.
    pub others_hidden: f64,
    /// Added for an unfound ship, as the hunt since the last special action grows long.
    pub hunted: f64,
    /// Added as the share of the fleet that has been hit grows.
    pub stage: f64,
}

impl Default for Moving {
    fn default() -> Self {
        Self {
            just_hit: -MAX_LOG_ODDS,
            found: -MAX_LOG_ODDS,
            unfound: -MAX_LOG_ODDS,
            large: 0.0,
            last_part: 0.0,
            others_hidden: 0.0,
            hunted: 0.0,
            stage: 0.0,
        }
    }
}

impl Moving {
    pub(in crate::ai) fn odds(&self, ship: &Quarry, pursuit: &Pursuit) -> f64 {
        let by_exposure = match ship.exposure {
            Exposure::JustHit => self.just_hit,
            Exposure::Found => self.found,
            Exposure::Unfound => self.unfound + self.hunted * pursuit.hunted(),
        };
        odds(
            by_exposure
                + self.large * (1.0 - smallness(pursuit.rules, ship.kind))
                + self.last_part * f64::from(ship.whole_parts == 1)
                + self.others_hidden * pursuit.hidden()
                + self.stage * pursuit.stage(),
        )
    }
}

/// The logarithm of a destination's weight. Each is added in full if it holds for all the parts that
/// it speaks of. The default goes anywhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hiding {
    /// The whole parts lie on cells that were shot.
    pub whole_on_shot: f64,
    /// The damaged parts do.
    pub damaged_on_shot: f64,
    /// The ship lies on cells that were shot lately.
    pub on_recent_shot: f64,
    /// It lies on the edge.
    pub on_edge: f64,
    /// It lies beside cells that were hit.
    pub beside_a_hit: f64,
    /// It lies near the latest shot.
    pub near_latest_shot: f64,
}

impl Hiding {
    pub(in crate::ai) fn weight(&self, shelter: &Shelter) -> f64 {
        odds(
            self.whole_on_shot * shelter.whole_on_shot
                + self.damaged_on_shot * shelter.damaged_on_shot
                + self.on_recent_shot * shelter.on_recent_shot
                + self.on_edge * shelter.on_edge
                + self.beside_a_hit * shelter.beside_a_hit
                + self.near_latest_shot * shelter.near_latest_shot,
        )
    }
}

/// The logarithm of the odds of a scan, on a turn without a move. The hunter can't tell one from a
/// move, so a scan is also a feint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scanning {
    /// Before the hunter's fourth shot.
    pub opening: f64,
    /// After it.
    pub later: f64,
    /// Added just after a hit.
    pub just_hit: f64,
}

/// Mostly at once, as a scan tells most at the start.
impl Default for Scanning {
    fn default() -> Self {
        Self {
            opening: 1.0,
            later: -3.5,
            just_hit: 0.0,
        }
    }
}

impl Scanning {
    pub(in crate::ai) fn chance(&self, pursuit: &Pursuit) -> f64 {
        let by_time = if pursuit.is_opening() {
            self.opening
        } else {
            self.later
        };
        let odds = odds(by_time + self.just_hit * f64::from(pursuit.fresh_hit().is_some()));
        odds / (1.0 + odds)
    }
}

pub(super) fn odds(logarithm: f64) -> f64 {
    logarithm.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS).exp()
}
