//! The built-in strategies, by name.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::belief::Effort;
use super::defence::Doctrine;
use super::expert::{Expert, Policy};
use super::simple::{self, Simple};
use super::strategy::Strategy;
use crate::game::{Difficulty, Rules};
use crate::text::{ParseValueError, serde_as_text};

/// One of the strategies that come with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Builtin(Roster);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
enum Roster {
    Random,
    Sweep,
    Neighbour,
    HuntTarget,
    Parity,
    Density,
    DensityParity,
    WeightedDensity,
    Greedy,
    Exact,
}

impl Builtin {
    /// Every built-in strategy.
    pub fn all() -> impl Iterator<Item = Self> {
        Roster::VARIANTS.iter().copied().map(Self)
    }

    /// The strategy with this name, or that `easy`, `medium` or `hard` stands for.
    pub fn named(name: &str) -> Option<Self> {
        match name.parse() {
            Ok(difficulty) => Some(Self::of_difficulty(difficulty)),
            Err(_) => name.parse().ok().map(Self),
        }
    }

    /// The strategy's name.
    pub fn name(self) -> &'static str {
        self.0.into()
    }

    /// A player that follows the strategy. Only `greedy` and `exact` heed `effort`.
    pub fn player(self, effort: Effort) -> Box<dyn Strategy + Send> {
        match self.0 {
            Roster::Random => Box::new(Simple(simple::random)),
            Roster::Sweep => Box::new(Simple(simple::sweep)),
            Roster::Neighbour => Box::new(Simple(simple::neighbour)),
            Roster::HuntTarget => Box::new(Simple(simple::hunt_target)),
            Roster::Parity => Box::new(Simple(simple::parity)),
            Roster::Density => Box::new(Simple(simple::density)),
            Roster::DensityParity => Box::new(Simple(simple::density_parity)),
            Roster::WeightedDensity => Box::new(Simple(simple::weighted_density)),
            Roster::Greedy => Box::new(Expert::new(
                Policy::Greedy,
                effort,
                Doctrine::fitted().clone(),
            )),
            Roster::Exact => Doctrine::fitted().player(effort),
        }
    }

    /// What `computer` means under `rules`.
    pub fn computer(rules: &Rules) -> Self {
        Self::of_difficulty(rules.computer())
    }

    fn of_difficulty(difficulty: Difficulty) -> Self {
        Self(match difficulty {
            Difficulty::Easy => Roster::HuntTarget,
            Difficulty::Medium => Roster::WeightedDensity,
            Difficulty::Hard => Roster::Exact,
        })
    }

    /// Every name that [`Builtin::named`] takes, for a message.
    pub(super) fn choices() -> String {
        let difficulties = Difficulty::VARIANTS.join(", ");
        let strategies = Self::all().join(", ");
        format!("{difficulties}, or a strategy ({strategies})")
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Builtin {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<Self, ParseValueError> {
        Self::named(name.trim())
            .ok_or_else(|| ParseValueError(format!("expected {}", Self::choices())))
    }
}

serde_as_text!(Builtin);
