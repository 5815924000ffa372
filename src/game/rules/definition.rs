//! What a rule file says, as plain data.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::board::{Shape, Size};
use crate::model::Spacing;

/// What a hit tells the shooter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum HitReport {
    /// Only that there is a ship.
    #[default]
    Hit,
    /// The ship's type too.
    Type,
}

/// What a shot that sinks a ship tells the shooter, beyond a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum SinkingReport {
    /// Sinking isn't announced.
    Nothing,
    /// That it sank, and its type.
    #[default]
    Type,
    /// That it sank, and its cells.
    Cells,
}

/// How well the `computer` plays under a rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    #[default]
    Hard,
}

/// A type of ship in a rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShipClass {
    /// Such as "submarine".
    pub name: String,
    /// Such as "submarines".
    pub plural: String,
    /// What boards show for it.
    pub letter: char,
    /// The hull.
    pub shape: Shape,
    /// How many each player has; 0 where players draft their fleets.
    pub count: usize,
}

impl ShipClass {
    /// Whether `word` is its name or its letter, in either case.
    pub(super) fn is_called(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        self.name.to_lowercase() == word || self.letter.to_lowercase().eq(word.chars())
    }
}

/// The values of a rule file. The method of `Rules` with the same name describes each.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Definition {
    pub text: String,
    pub name: String,
    pub size: Size,
    pub ships: Vec<ShipClass>,
    pub spacing: Spacing,
    pub hit_reports: HitReport,
    pub sinking_reports: SinkingReport,
    pub hit_earns_shot: bool,
    pub is_salvo: bool,
    pub moves: usize,
    pub scans: usize,
    pub barrels: RangeInclusive<usize>,
    pub draft_budget: Option<usize>,
    pub computer: Difficulty,
}
