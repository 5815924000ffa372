//! Makes puzzles of a given grade: hide a fleet, add hints until the grade's techniques finish it,
//! take away each hint that isn't needed, and start again if the grade below finishes it too.

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::explain::Knowledge;
use super::{Grade, Impossible, Line, Mark, Puzzle};
use crate::board::{Cell, Grid, Shape, Size};
use crate::model::Ship;
use crate::seed::stream_rng;
use crate::solver::Solver;
use crate::{Budget, Limit};

/// Bounds are on work and not on time, so that a seed has one outcome.
const CELLS_OF_ATTEMPTS: usize = 150_000;
const CELLS_OF_PLACINGS: usize = 200_000;
const MOST_NODES: u64 = 300_000;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The fleet plainly can't fit.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// No way to place the fleet was found.
    #[error("the fleet can't fit, or is too crowded to place at random")]
    Crowded,
    /// There are fewer counts than were to be hidden.
    #[error("the board has only {0} counts to hide")]
    TooFewCounts(usize),
    /// Searches for a second solution kept running out of work.
    #[error(
        "on a board this large, proving that an expert puzzle needs each of its hints takes too long"
    )]
    Unproved,
    /// No puzzle of this grade was found.
    #[error("no {} puzzle was found for this size and fleet", .0.name())]
    Grade(Grade),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// A recipe for puzzles with exactly one solution, and no hint that their grade could do without.
#[derive(Clone, Debug)]
pub struct Generator {
    size: Size,
    fleet: Vec<u32>,
    grade: Grade,
    hidden_counts: usize,
    budget: Budget,
}

impl Generator {
    /// Medium puzzles with every count, and the usual fleet for the size: 4, 3, 2, 1 on 10x10.
    pub fn new(size: Size) -> Self {
        let is_roomy = |&longest: &usize| {
            longest * (longest + 1) * (longest + 2) / 6 * 100 <= size.area() * 32
                && longest < size.height().min(size.width())
        };
        let longest = (1..=2 + size.area().isqrt() / 4)
            .take_while(is_roomy)
            .last()
            .unwrap_or(1) as u32;
        Self {
            size,
            fleet: (1..=longest).rev().collect(),
            grade: Grade::Medium,
            hidden_counts: 0,
            budget: Budget::default(),
        }
    }

    /// Sets the number of ships of each length, from 1.
    pub fn fleet(self, fleet: Vec<u32>) -> Self {
        Self { fleet, ..self }
    }

    /// Sets the grade.
    pub fn grade(self, grade: Grade) -> Self {
        Self { grade, ..self }
    }

    /// Hides this many of the row and column counts.
    pub fn hidden_counts(self, hidden_counts: usize) -> Self {
        Self {
            hidden_counts,
            ..self
        }
    }

    /// Gives up at the deadline or the signal of `budget`. A puzzle that is finished before then is the same as without.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The puzzle for `seed`.
    pub fn generate(&self, seed: u64) -> Result<Puzzle, GenerateError> {
        let blank = Puzzle::blank(self.size, self.fleet.clone());
        blank.diagnose()?;
        let lines = self.size.height() + self.size.width();
        if self.hidden_counts > lines {
            return Err(GenerateError::TooFewCounts(lines));
        }
        // Each grade has its own stream, so that one seed doesn't hide the same fleet at every grade.
        let rng = &mut stream_rng(seed, self.grade as u64);
        let (mut placings, mut failure) =
            (CELLS_OF_PLACINGS / self.size.area(), GenerateError::Crowded);
        // Searches that run out of nodes are slow, so few are allowed.
        let mut searches = 5;
        for _ in 0..CELLS_OF_ATTEMPTS / self.size.area() {
            let Some(solution) = std::iter::from_fn(|| {
                placings = placings
                    .checked_sub(1)
                    .filter(|_| !self.budget.is_spent())?;
                Some(hide_fleet(&blank, rng))
            })
            .flatten()
            .next() else {
                break;
            };
            (placings, failure) = (placings + 1, GenerateError::Grade(self.grade));
            let puzzle = self.set_clues(&blank, &solution, rng);
            let is_hard_enough = puzzle
                .as_ref()
                .is_some_and(|puzzle| self.is_hard_enough(puzzle));
            self.budget.check()?;
            match puzzle {
                Some(puzzle) if is_hard_enough => return Ok(puzzle),
                Some(_) => {}
                None if searches == 0 => return Err(GenerateError::Unproved),
                None => searches -= 1,
            }
        }
        self.budget.check()?;
        Err(failure)
    }

    /// `None` if a search for a second solution runs out of nodes, or the budget is spent.
    fn set_clues(
        &self,
        blank: &Puzzle,
        solution: &Grid<Mark>,
        rng: &mut impl Rng,
    ) -> Option<Puzzle> {
        let hidden = blank
            .lines()
            .map(|(line, _)| line)
            .sample(rng, self.hidden_counts);
        let count = |line: Line| {
            (!hidden.contains(&line)).then(|| {
                line.cells(self.size)
                    .filter(|&cell| solution[cell].is_ship())
                    .count() as u32
            })
        };
        let mut counts = blank.lines().map(|(line, _)| count(line)).collect_vec();
        let columns = counts.split_off(self.size.height());
        let mut puzzle = Puzzle {
            rows: counts,
            columns,
            ..blank.clone()
        };

        let (mut known, mut hinted) = (Knowledge::new(&puzzle, &self.budget), Vec::new());
        loop {
            known.advance(self.grade.min(Grade::Hard));
            self.budget.check().ok()?;
            let Some(cell) = known.open_cells().choose(rng) else {
                break;
            };
            known.reveal(cell, solution[cell]);
            hinted.push(cell);
        }
        hinted
            .iter()
            .for_each(|&cell| puzzle.hints[cell] = solution[cell]);
        hinted.shuffle(rng);
        // A technique can fire with fewer hints where it didn't with more, so go round until none can go.
        loop {
            let before = hinted.len();
            for cell in std::mem::take(&mut hinted) {
                puzzle.hints[cell] = Mark::Unknown;
                if !self.can_finish(&puzzle)? {
                    puzzle.hints[cell] = solution[cell];
                    hinted.push(cell);
                }
            }
            if hinted.len() == before || self.grade == Grade::Expert {
                return Some(puzzle);
            }
        }
    }

    /// The techniques are sound, so a puzzle that they finish has one solution. Supposing finishes any that has.
    fn can_finish(&self, puzzle: &Puzzle) -> Option<bool> {
        self.budget.check().ok()?;
        if self.grade < Grade::Expert {
            return Some(self.is_finished_by(puzzle, self.grade));
        }
        let report = Solver::default()
            .limit(2)
            .budget(self.budget.clone().work(MOST_NODES))
            .count(&puzzle.problem())
            .ok()?;
        (!report.gave_up()).then_some(report.solutions == 1)
    }

    fn is_hard_enough(&self, puzzle: &Puzzle) -> bool {
        Grade::ALL
            .iter()
            .rfind(|&&grade| grade < self.grade)
            .is_none_or(|&below| !self.is_finished_by(puzzle, below))
    }

    fn is_finished_by(&self, puzzle: &Puzzle, grade: Grade) -> bool {
        let mut known = Knowledge::new(puzzle, &self.budget);
        known.advance(grade);
        known.is_complete()
    }
}

/// Places each ship at random among the places left, longest first. `None` if one has none.
fn hide_fleet(blank: &Puzzle, rng: &mut impl Rng) -> Option<Grid<Mark>> {
    let (size, mut ships) = (blank.size(), Vec::new());
    let mut is_taken = Grid::filled(size, false);
    for (kind, &count) in blank.fleet.iter().enumerate().rev() {
        let shape = Shape::line(kind + 1);
        let mut places = shape.placements(size).collect_vec();
        for _ in 0..count {
            places.retain(|&placement| shape.cells(placement).all(|cell| !is_taken[cell]));
            let placement = *places.choose(rng)?;
            shape
                .cells(placement)
                .flat_map(|cell: Cell| size.around(cell).chain([cell]))
                .for_each(|cell| is_taken[cell] = true);
            ships.push(Ship { kind, placement });
        }
    }
    Some(blank.draw(&ships.into_iter().collect()))
}
