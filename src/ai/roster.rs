//! The built-in strategies, by name.

use super::Strategy;
use super::simple::{self, Simple};
use crate::game::{Difficulty, Rules};

/// One of the strategies that come with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Builtin(usize);

type Constructor = fn() -> Box<dyn Strategy + Send>;

const ROSTER: [(&str, Constructor); 8] = [
    ("random", || Box::new(Simple(simple::random))),
    ("sweep", || Box::new(Simple(simple::sweep))),
    ("neighbour", || Box::new(Simple(simple::neighbour))),
    ("hunt-target", || Box::new(Simple(simple::hunt_target))),
    ("parity", || Box::new(Simple(simple::parity))),
    ("density", || Box::new(Simple(simple::density))),
    ("density-parity", || Box::new(Simple(simple::density_parity))),
    ("weighted-density", || Box::new(Simple(simple::weighted_density))),
];

/// The names that stand for a strategy.
const LEVELS: [(&str, &str); 3] = [("easy", "hunt-target"), ("medium", "weighted-density"), ("hard", "density-parity")];

impl Builtin {
    /// Every built-in strategy.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROSTER.len()).map(Self)
    }

    /// The strategy with this name, or that `easy`, `medium` or `hard` stands for.
    pub fn named(name: &str) -> Option<Self> {
        let name =
            LEVELS.iter().find(|(level, _)| level.eq_ignore_ascii_case(name)).map_or(name, |(_, strategy)| strategy);
        Self::all().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
    }

    /// The strategy's name.
    pub fn name(self) -> &'static str {
        ROSTER[self.0].0
    }

    /// A player that follows the strategy.
    pub fn player(self) -> Box<dyn Strategy + Send> {
        ROSTER[self.0].1()
    }

    /// What `computer` means under `rules`.
    pub(crate) fn computer(rules: &Rules) -> Option<Self> {
        Self::named(match rules.computer() {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        })
    }
}
