//! Makes puzzles of a given grade: hide a fleet, add hints until the grade's techniques finish it,
//! take away each hint that isn't needed, and start again if the grade below finishes it too.
//!
//! The bounds here are on work and not on time, so that a seed has one outcome.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::diagnose::{Impossible, diagnose};
use super::explain::{Grade, Knowledge, advance};
use super::givens::Givens;
use super::hide::FleetHider;
use super::mark::Mark;
use super::solitaire::Puzzle;
use crate::board::{Cell, Grid, Size};
use crate::seed::stream_rng;
use crate::solver::Solver;
use crate::{Budget, Limit};

/// The hidden fleets that are tried, times the board's area: a larger board gets fewer attempts.
const MAX_ATTEMPTED_CELLS: usize = 150_000;
/// The nodes for each search for a second solution.
const MAX_NODES: u64 = 300_000;
/// How many attempts may end in a search that runs out of nodes. Each is slow, so it is few.
const MAX_UNPROVED_ATTEMPTS: usize = 5;
/// How much of the board the usual fleet may cover.
const MAX_FLEET_PERCENT: usize = 32;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The fleet plainly can't fit.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// No way to place the fleet was found.
    #[error("the fleet can't fit: no way to place it was found")]
    Crowded,
    /// There are fewer counts than were to be hidden.
    #[error("the board has only {0} counts to hide")]
    TooFewCounts(usize),
    /// Searches for a second solution kept running out of work.
    #[error(
        "on a board this large, proving that an expert puzzle needs each of its hints \
         takes too long"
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
        Self {
            size,
            fleet: usual_fleet(size),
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

    /// Gives up at the deadline or the signal of `budget`. A puzzle that is finished before then
    /// is the same as without.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The puzzle for `seed`.
    pub fn generate(&self, seed: u64) -> Result<Puzzle, GenerateError> {
        let blank = Givens::blank(self.size, self.fleet.clone());
        diagnose(&blank)?;
        let lines = self.size.height() + self.size.width();
        if self.hidden_counts > lines {
            return Err(GenerateError::TooFewCounts(lines));
        }
        // Each grade has its own stream, so that a seed doesn't hide the same fleet at every grade.
        let rng = &mut stream_rng(seed, self.grade as u64);
        let mut hider = FleetHider::new(&blank);
        let mut failure = GenerateError::Crowded;
        let mut unproved_attempts = 0;
        for _ in 0..MAX_ATTEMPTED_CELLS / self.size.area() {
            let Some(solution) = hider.hide(&self.budget, rng) else {
                break;
            };
            failure = GenerateError::Grade(self.grade);
            let candidate = self.choose_clues(&blank, &solution, rng);
            let is_hard_enough = candidate
                .as_ref()
                .is_some_and(|givens| self.is_hard_enough(givens));
            // A spent budget makes the techniques stall, which would pass for a hard puzzle.
            self.budget.check()?;
            match candidate {
                Some(givens) if is_hard_enough => return Ok(Puzzle::unnamed(givens)),
                Some(_) => {}
                None => unproved_attempts += 1,
            }
            if unproved_attempts > MAX_UNPROVED_ATTEMPTS {
                return Err(GenerateError::Unproved);
            }
        }
        self.budget.check()?;
        Err(failure)
    }

    /// Counts and hints that lead to `solution` at this grade, with no hint to spare. `None`, here
    /// and below, means that the budget is spent or a search ran out of nodes.
    fn choose_clues(
        &self,
        blank: &Givens,
        solution: &Grid<Mark>,
        rng: &mut impl Rng,
    ) -> Option<Givens> {
        let mut givens = self.with_counts(blank, solution, rng);
        let mut hinted = self.enough_hints(&givens, solution, rng)?;
        for &cell in &hinted {
            givens.hints[cell] = solution[cell];
        }
        hinted.shuffle(rng);
        self.without_spare_hints(givens, hinted)
    }

    /// `blank` with the counts of `solution`, but for the hidden ones.
    fn with_counts(&self, blank: &Givens, solution: &Grid<Mark>, rng: &mut impl Rng) -> Givens {
        let lines = || blank.lines().map(|(line, _)| line);
        let hidden = lines().sample(rng, self.hidden_counts);
        let mut givens = blank.clone();
        for line in lines().filter(|line| !hidden.contains(line)) {
            let ship_cells = line.cells(self.size).filter(|&at| solution[at].is_ship());
            givens.set_count(line, ship_cells.count() as u32);
        }
        givens
    }

    /// Cells whose hints let the techniques finish: a random open one for each time that they
    /// stall.
    fn enough_hints(
        &self,
        givens: &Givens,
        solution: &Grid<Mark>,
        rng: &mut impl Rng,
    ) -> Option<Vec<Cell>> {
        let mut known = Knowledge::new(givens, &self.budget);
        let mut hinted = Vec::new();
        loop {
            advance(&mut known, self.grade.min(Grade::Hard));
            self.budget.check().ok()?;
            let Some(cell) = known.open_cells().choose(rng) else {
                return Some(hinted);
            };
            known.reveal(cell, solution[cell]);
            hinted.push(cell);
        }
    }

    /// Takes away, in the order of `hinted`, each hint that the grade can do without.
    fn without_spare_hints(&self, mut givens: Givens, mut hinted: Vec<Cell>) -> Option<Givens> {
        loop {
            let mut needed = Vec::new();
            for &cell in &hinted {
                let hint = std::mem::replace(&mut givens.hints[cell], Mark::Unknown);
                if !self.can_finish(&givens)? {
                    givens.hints[cell] = hint;
                    needed.push(cell);
                }
            }
            // A technique can apply with fewer hints where it didn't with more, so go round until
            // none can go. A hint that rules out a second solution always will, so for an expert
            // puzzle one round is enough.
            if needed.len() == hinted.len() || self.grade == Grade::Expert {
                return Some(givens);
            }
            hinted = needed;
        }
    }

    /// Whether the grade's techniques finish the puzzle. They are sound, so it then has one
    /// solution. Supposing finishes any puzzle that has, so for that grade a search answers.
    fn can_finish(&self, givens: &Givens) -> Option<bool> {
        self.budget.check().ok()?;
        if self.grade < Grade::Expert {
            return Some(self.is_finished_by(givens, self.grade));
        }
        let budget = self.budget.clone().work(MAX_NODES);
        let solver = Solver::default().limit(2).budget(budget);
        let report = solver.count(&givens.problem()).ok()?;
        (!report.gave_up()).then_some(report.solutions == 1)
    }

    /// Whether the techniques of the grade below stall.
    fn is_hard_enough(&self, givens: &Givens) -> bool {
        let below = Grade::ALL.iter().rfind(|&&grade| grade < self.grade);
        below.is_none_or(|&below| !self.is_finished_by(givens, below))
    }

    fn is_finished_by(&self, givens: &Givens, grade: Grade) -> bool {
        let mut known = Knowledge::new(givens, &self.budget);
        advance(&mut known, grade);
        known.is_complete()
    }
}

/// One ship of the longest length, two of the next, and so on down to length 1. The longest grows
/// by one for every four cells of a square board's side, as long as the fleet leaves enough room.
fn usual_fleet(size: Size) -> Vec<u32> {
    let leaves_room = |&longest: &usize| {
        // 1 * longest + 2 * (longest - 1) + ... + longest * 1
        let ship_cells = longest * (longest + 1) * (longest + 2) / 6;
        ship_cells * 100 <= size.area() * MAX_FLEET_PERCENT
            && longest < size.height().min(size.width())
    };
    let lengths = 1..=2 + size.area().isqrt() / 4;
    let longest = lengths.take_while(leaves_room).last().unwrap_or(1);
    (1..=longest as u32).rev().collect()
}
