//! The methods and their settings, by name.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::csp::Counters;
use crate::text::{ParseValueError, named_enum, serde_as_text};

/// A way to solve a problem.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The tuned search, which branch and bound and [`Method::Learning`] join once it stalls. Those
    /// two take the problems that aren't puzzles with straight ships.
    #[default]
    Auto,
    /// Checks the constraints as it assigns.
    Backtracking,
    /// Prunes the other domains after each assignment.
    ForwardChecking,
    /// Keeps every arc consistent throughout the search.
    Ac3,
    /// Local search. It can find solutions, but never proves that there are no more.
    MinConflicts,
    /// Clause learning, by varisat.
    Sat,
    /// Our own clause learning, with counts as constraints of their own.
    Learning,
}

named_enum!(Method);

impl Method {
    /// Whether the method takes an [`Encoding`] and [`Heuristics`].
    pub fn takes_settings(self) -> bool {
        matches!(self, Self::Backtracking | Self::ForwardChecking | Self::Ac3)
    }
}

impl Counters {
    /// Every counter by name, with its value if `method` keeps it.
    pub fn named(&self, method: Method) -> [(&'static str, Option<u64>); 7] {
        let textbook = method.takes_settings();
        let auto = matches!(method, Method::Auto | Method::Learning);
        let local = method == Method::MinConflicts;
        let sat = method == Method::Sat;
        [
            ("nodes", (!sat).then_some(self.nodes)),
            ("backtracks", (textbook || auto).then_some(self.backtracks)),
            ("checks", (textbook || local).then_some(self.checks)),
            ("prunings", textbook.then_some(self.prunings)),
            ("restarts", (auto || local).then_some(self.restarts)),
            ("variables", sat.then_some(self.variables)),
            ("clauses", sat.then_some(self.clauses)),
        ]
    }
}

/// What the variables of a textbook method stand for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Encoding {
    /// A variable per ship; its values are placements.
    #[default]
    Ships,
    /// A variable per cell; its values are water and the pieces of ships.
    Cells,
}

named_enum!(Encoding);

/// The heuristics of a textbook method. The default is all but `lcv`.
/// They display as `mrv+degree` or `none`, and parse with commas too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Heuristics {
    /// Minimum remaining values: take the variable with the fewest legal values.
    pub mrv: bool,
    /// Take the variable that shares the most constraints with unassigned ones. It breaks
    /// `mrv`'s ties.
    pub degree: bool,
    /// Take the longest ship first, where the others leave a tie. Without it, ships go in the
    /// order of the fleet.
    pub longest: bool,
    /// Least constraining value: try first the value that rules out the fewest others.
    pub lcv: bool,
    /// Keep equal ships in order, so that a layout is searched once and not once per permutation.
    pub symmetry: bool,
}

impl Heuristics {
    /// All switched off.
    pub const NONE: Self = Self {
        mrv: false,
        degree: false,
        longest: false,
        lcv: false,
        symmetry: false,
    };

    /// Each heuristic by name.
    fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        let Self {
            mrv,
            degree,
            longest,
            lcv,
            symmetry,
        } = self;
        [
            ("mrv", mrv),
            ("degree", degree),
            ("longest", longest),
            ("lcv", lcv),
            ("symmetry", symmetry),
        ]
    }
}

impl Default for Heuristics {
    fn default() -> Self {
        Self {
            mrv: true,
            degree: true,
            longest: true,
            lcv: false,
            symmetry: true,
        }
    }
}

impl fmt::Display for Heuristics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut copy = *self;
        let chosen = copy.switches().into_iter().filter(|(_, is_on)| **is_on);
        let names = chosen.map(|(name, _)| name).join("+");
        f.pad(if names.is_empty() { "none" } else { &names })
    }
}

impl FromStr for Heuristics {
    type Err = ParseValueError;

    fn from_str(list: &str) -> Result<Self, ParseValueError> {
        const EXPECTED: &str = "expected some of mrv, degree, longest, lcv and symmetry, \
            separated by commas, or else none";
        let mut heuristics = Self::NONE;
        if list.trim().eq_ignore_ascii_case("none") {
            return Ok(heuristics);
        }
        for word in list.split([',', '+']) {
            let word = word.trim().to_ascii_lowercase();
            let word = word.replace("longest-first", "longest");
            let switch = heuristics
                .switches()
                .into_iter()
                .find(|(name, _)| *name == word);
            let (_, is_on) = switch.ok_or_else(|| ParseValueError(EXPECTED.to_owned()))?;
            *is_on = true;
        }
        Ok(heuristics)
    }
}

serde_as_text!(Heuristics);
