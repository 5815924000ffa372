//! The methods and their settings, by name.

/// A way to solve a problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The tuned search. It hands problems that aren't solitaire puzzles to [`Method::Sat`].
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
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Backtracking, Self::ForwardChecking, Self::Ac3, Self::MinConflicts, Self::Sat];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Backtracking => "backtracking",
            Self::ForwardChecking => "forward-checking",
            Self::Ac3 => "ac3",
            Self::MinConflicts => "min-conflicts",
            Self::Sat => "sat",
        }
    }

    /// Whether the method takes an [`Encoding`] and [`Heuristics`].
    pub(crate) fn takes_settings(self) -> bool {
        matches!(self, Self::Backtracking | Self::ForwardChecking | Self::Ac3)
    }
}

/// What the variables of a textbook method stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// A variable per ship; its values are placements.
    #[default]
    Ships,
    /// A variable per cell; its values are water and the pieces of ships.
    Cells,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: &[Self] = &[Self::Ships, Self::Cells];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ships => "ships",
            Self::Cells => "cells",
        }
    }
}

/// The heuristics of a textbook method. The default is `mrv`, `degree` and `symmetry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Heuristics {
    /// Minimum remaining values: take the variable with the fewest legal values.
    pub mrv: bool,
    /// Take the variable that shares the most constraints with unassigned ones. It breaks `mrv`'s ties.
    pub degree: bool,
    /// Least constraining value: try first the value that rules out the fewest others.
    pub lcv: bool,
    /// Keep equal ships in order, so that a layout is searched once and not once per permutation.
    pub symmetry: bool,
}

impl Heuristics {
    /// All switched off.
    pub const NONE: Self = Self { mrv: false, degree: false, lcv: false, symmetry: false };
}

impl Default for Heuristics {
    fn default() -> Self {
        Self { mrv: true, degree: true, lcv: false, symmetry: true }
    }
}
