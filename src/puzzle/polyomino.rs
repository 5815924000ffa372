//! A solitaire puzzle whose ships may have any shape.

use std::fmt;

use super::caveat::Caveat;
use super::diagnose::Impossible;
use super::judge::Verdict;
use super::mark::{Alphabet, Mark};
use super::solitaire::Puzzle;
use crate::Budget;
use crate::board::{Grid, Size};
use crate::model::{Layout, Problem};
use crate::solver::SolveError;

/// A solitaire puzzle whose ships may be any polyominoes, turned and mirrored, with corners among
/// its hints. Every [`Puzzle`] is one. It displays in the native format.
///
/// ```
/// use battleship::puzzle::PolyominoPuzzle;
/// use battleship::solver::Solver;
///
/// let link = "https://puzz.link/p?battleship/5/4/2112243017y/3/22s/22u/11g";
/// let puzzle: PolyominoPuzzle = link.parse()?;
/// assert!(puzzle.as_straight().is_none());
/// let (layout, _) = Solver::default().first(&puzzle.problem())?;
/// let grid = puzzle.draw(&layout.ok_or("no solution")?);
/// assert_eq!(puzzle.alphabet().write(&grid), "*>.**\nv..**\n.....\n..S..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolyominoPuzzle(pub(super) Puzzle);

impl From<Puzzle> for PolyominoPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        Self(puzzle)
    }
}

impl fmt::Display for PolyominoPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PolyominoPuzzle {
    /// `None` if it has a bent ship or a corner hint.
    pub fn as_straight(&self) -> Option<&Puzzle> {
        self.0.givens.bent.is_empty().then_some(&self.0)
    }

    /// The same puzzle under this name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self(self.0.with_name(name))
    }

    /// As [`Puzzle::swapped`].
    pub fn swapped(&self) -> Option<Self> {
        self.0.swapped().map(Self)
    }

    /// The name that its file gave it.
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.0.size()
    }

    /// The row counts, from the top.
    pub fn rows(&self) -> &[Option<u32>] {
        self.0.rows()
    }

    /// The column counts, from the left.
    pub fn columns(&self) -> &[Option<u32>] {
        self.0.columns()
    }

    /// The given cells. A corner shows as [`Mark::Ship`].
    pub fn hints(&self) -> &Grid<Mark> {
        self.0.hints()
    }

    /// The letters that its file used.
    pub fn alphabet(&self) -> Alphabet {
        self.0.alphabet()
    }

    /// What was assumed or left out in reading it.
    pub fn caveats(&self) -> &[Caveat] {
        self.0.caveats()
    }

    /// The puzzle as a fleet problem: a type for each length from 1, and then for each bent shape.
    pub fn problem(&self) -> Problem {
        self.0.problem()
    }

    /// The grid that a solution of its problem draws. A corner shows as [`Mark::Ship`].
    pub fn draw(&self, layout: &Layout) -> Grid<Mark> {
        self.0.draw(layout)
    }

    /// As [`Puzzle::diagnose`].
    pub fn diagnose(&self) -> Result<(), Impossible> {
        self.0.diagnose()
    }

    /// As [`Puzzle::why_unsolvable`].
    pub fn why_unsolvable(&self) -> Impossible {
        self.0.why_unsolvable()
    }

    /// As [`Puzzle::judge`]. A corner may be marked as some part, or as a middle.
    pub fn judge(&self, grid: &Grid<Mark>, budget: &Budget) -> Result<Verdict, SolveError> {
        self.0.judge(grid, budget)
    }
}
