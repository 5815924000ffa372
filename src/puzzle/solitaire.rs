//! A solitaire puzzle, and all that can be asked of one.

use super::bent::BentShips;
use super::caveat::{Caveat, qualified};
use super::diagnose::{self, Impossible};
use super::explain::{self, ExplainError, Explanation, Uniqueness};
use super::givens::Givens;
use super::judge::{self, Verdict};
use super::mark::{Alphabet, Mark};
use crate::Budget;
use crate::board::{Cell, Grid, Size, SizeError};
use crate::model::{Layout, Problem, ShipType};
use crate::solver::SolveError;

/// A solitaire puzzle: a count for each line, a fleet, and some given cells.
///
/// A puzzle may have bent ships, which are turned and mirrored, and corners
/// among its hints. A corner shows as [`Mark::Ship`].
///
/// It parses from any [`Format`](super::Format), and displays in the native one. Serde writes and
/// reads that text.
///
/// ```
/// use battleship::puzzle::Puzzle;
///
/// let puzzle: Puzzle = "201\n1110\n11\n<000\n0000\n0000".parse()?;
/// assert_eq!(puzzle.to_string(), "2 0 1\n1 1 1 0\n1 1\n<000\n0000\n0000\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Puzzle {
    pub(super) name: Option<String>,
    pub(super) givens: Givens,
    pub(super) alphabet: Alphabet,
    pub(super) caveats: Vec<Caveat>,
}

/// Caveats are about a file, and don't make another puzzle.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.givens, self.alphabet) == (&other.name, &other.givens, other.alphabet)
    }
}

impl Puzzle {
    /// A puzzle with no cell given. `None` is a count that isn't given, and `fleet` is the number
    /// of ships of each length from 1.
    pub fn new(
        rows: Vec<Option<u32>>,
        columns: Vec<Option<u32>>,
        fleet: Vec<u32>,
    ) -> Result<Self, SizeError> {
        let size = Size::new(rows.len(), columns.len())?;
        Ok(Self::unnamed(Givens {
            rows,
            columns,
            ..Givens::blank(size, fleet)
        }))
    }

    pub(super) fn unnamed(givens: Givens) -> Self {
        Self {
            name: None,
            givens,
            alphabet: Alphabet::Symbols,
            caveats: Vec::new(),
        }
    }

    /// The same puzzle with each cell given as `hint` says.
    pub fn with_hints(mut self, hint: impl FnMut(Cell) -> Mark) -> Self {
        self.givens.hints = Grid::from_fn(self.size(), hint);
        let Givens { hints, bent, .. } = &mut self.givens;
        bent.corners.retain(|&(cell, _)| hints[cell] == Mark::Ship);
        self
    }

    /// The same puzzle with a person's `marks` as further hints, wherever they say more.
    pub fn with_marks(&self, marks: &Grid<Mark>) -> Self {
        let marks = self.givens.fitted(marks);
        self.clone()
            .with_hints(|cell| match (self.hints()[cell], marks[cell]) {
                (hint @ (Mark::Part(_) | Mark::Water), _) | (hint, Mark::Unknown) => hint,
                (_, mark) => mark,
            })
    }

    /// The same puzzle under this name.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The puzzle with its row and column counts exchanged, if that gives another puzzle.
    pub fn swapped(&self) -> Option<Self> {
        if self.rows().len() != self.columns().len() || self.rows() == self.columns() {
            return None;
        }
        let mut swapped = self.clone();
        std::mem::swap(&mut swapped.givens.rows, &mut swapped.givens.columns);
        Some(swapped)
    }

    /// Whether it has no bent ship, and no corner among its hints.
    pub fn is_straight(&self) -> bool {
        self.givens.bent.is_empty()
    }

    /// The puzzle, for what takes only straight ships.
    pub fn straight(&self) -> Result<&Self, BentShips> {
        self.is_straight().then_some(self).ok_or(BentShips)
    }

    /// The name that its file gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.givens.size()
    }

    /// The row counts, from the top.
    pub fn rows(&self) -> &[Option<u32>] {
        &self.givens.rows
    }

    /// The column counts, from the left.
    pub fn columns(&self) -> &[Option<u32>] {
        &self.givens.columns
    }

    /// The number of straight ships of each length, from 1 to the longest.
    pub fn fleet(&self) -> &[u32] {
        &self.givens.fleet
    }

    /// The types of bent ship, each of which may be turned and mirrored.
    pub fn bent_ships(&self) -> &[ShipType] {
        &self.givens.bent.ships
    }

    /// The given cells.
    pub fn hints(&self) -> &Grid<Mark> {
        &self.givens.hints
    }

    /// The letters that its file used.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// What was assumed or left out in reading it.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// The puzzle as a fleet problem. A straight ship's type is its length less one, and the bent
    /// types come last.
    pub fn problem(&self) -> Problem {
        self.givens.problem()
    }

    /// The grid that a solution of [`Puzzle::problem`] draws.
    pub fn draw(&self, layout: &Layout) -> Grid<Mark> {
        self.givens.draw(layout)
    }

    /// Looks for a plain reason why the puzzle can't be solved. `Ok` doesn't mean that it can.
    pub fn diagnose(&self) -> Result<(), Impossible> {
        diagnose::diagnose(&self.givens).map_err(|reason| qualified(reason, &self.caveats))
    }

    /// Why the puzzle has no solution, given that it has none: the plain reason if there is one.
    pub fn why_unsolvable(&self) -> Impossible {
        qualified(diagnose::why_unsolvable(&self.givens), &self.caveats)
    }

    /// Names a rule that a full grid breaks, or the first wrong mark of one that has blanks. Only
    /// the latter searches.
    ///
    /// ```
    /// use battleship::Budget;
    /// use battleship::puzzle::{GridReader, Puzzle, Verdict};
    ///
    /// let puzzle: Puzzle = "201\n1110\n11\n<000\n0000\n0000".parse()?;
    /// let mut reader = GridReader::new("<>..\n....\n0000".as_bytes());
    /// let grid = reader.read(puzzle.size())?.ok_or("no grid")?;
    /// assert_eq!(puzzle.judge(&grid, &Budget::default())?, Verdict::RightSoFar { blanks: 4 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&self, grid: &Grid<Mark>, budget: &Budget) -> Result<Verdict, SolveError> {
        judge::judge(&self.givens, grid, budget)
    }

    /// Searches for a solution, and for a second one.
    pub fn uniqueness(&self, budget: &Budget) -> Result<Uniqueness, ExplainError> {
        Ok(explain::uniqueness(&self.givens, budget)?)
    }

    /// The steps to the solution, or else a full account of why there isn't just one. For one step
    /// alone, ask the solution of [`Puzzle::uniqueness`] for a [hint](super::Solution::hint).
    pub fn explain(&self, budget: &Budget) -> Result<Explanation, ExplainError> {
        explain::explain(&self.givens, budget)
    }
}
