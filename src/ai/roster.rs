//! The built-in strategies, by name.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::expert::Expert;
use super::simple::{self, Simple};
use super::{Effort, Strategy};
use crate::game::{Difficulty, Rules};
use crate::text::ParseValueError;
use crate::text::serde_as_text;

/// One of the strategies that come with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Builtin(usize);

type Constructor = fn(Effort) -> Box<dyn Strategy + Send>;

const ROSTER: [(&str, Constructor); 10] = [
    ("random", |_| Box::new(Simple(simple::random))),
    ("sweep", |_| Box::new(Simple(simple::sweep))),
    ("neighbour", |_| Box::new(Simple(simple::neighbour))),
    ("hunt-target", |_| Box::new(Simple(simple::hunt_target))),
    ("parity", |_| Box::new(Simple(simple::parity))),
    ("density", |_| Box::new(Simple(simple::density))),
    ("density-parity", |_| {
        Box::new(Simple(simple::density_parity))
    }),
    ("weighted-density", |_| {
        Box::new(Simple(simple::weighted_density))
    }),
    ("greedy", |effort| Box::new(Expert::greedy(effort))),
    ("exact", |effort| Box::new(Expert::exact(effort))),
];

/// The names that stand for a strategy.
const LEVELS: [(&str, &str); 3] = [
    ("easy", "hunt-target"),
    ("medium", "weighted-density"),
    ("hard", "exact"),
];

impl Builtin {
    /// Every built-in strategy.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROSTER.len()).map(Self)
    }

    /// The strategy with this name, or that `easy`, `medium` or `hard` stands for.
    pub fn named(name: &str) -> Option<Self> {
        let name = LEVELS
            .iter()
            .find(|(level, _)| level.eq_ignore_ascii_case(name))
            .map_or(name, |(_, strategy)| strategy);
        Self::all().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
    }

    /// The strategy's name.
    pub fn name(self) -> &'static str {
        ROSTER[self.0].0
    }

    /// A player that follows the strategy. Only `greedy` and `exact` heed `effort`.
    pub fn player(self, effort: Effort) -> Box<dyn Strategy + Send> {
        ROSTER[self.0].1(effort)
    }

    /// What `computer` means under `rules`.
    pub fn computer(rules: &Rules) -> Self {
        let level = match rules.computer() {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        };
        Self::named(level).expect("each level names a strategy")
    }

    /// Every name that [`Builtin::named`] takes, for a message.
    pub(super) fn choices() -> String {
        format!(
            "easy, medium, hard, or a strategy ({})",
            Self::all().format(", ")
        )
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
