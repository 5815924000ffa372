//! Makes puzzles of a given grade: take a solution, choose hints for it, and start again if the
//! puzzle is too easy or its score is out of range.
//!
//! The bounds here are on work and not on time, so that a seed has one outcome.

mod error;
mod fleet;
mod hide;
mod hints;
mod start;
mod usual_fleet;

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IteratorRandom;

pub use error::GenerateError;
pub use fleet::Fleet;
use hints::{HintChooser, Thinning};
use start::{Solutions, Start};
use usual_fleet::usual_fleet;

use super::caveat::{Caveat, qualified};
use super::diagnose::{Impossible, diagnose};
use super::explain::Grade;
use super::givens::Givens;
use super::judge::{read_ships, ships_touch};
use super::line::hulls;
use super::mark::Mark;
use super::solitaire::Puzzle;
use crate::Budget;
use crate::board::{Grid, Size};
use crate::model::Violation;
use crate::seed::stream_rng;

/// The attempts that are made, times the board's area: a larger board gets fewer.
const MAX_ATTEMPTED_CELLS: usize = 150_000;
/// The same where each attempt is scored, which takes a whole proof.
const MAX_SCORED_CELLS: usize = 60_000;
/// The attempts at an expert puzzle with no hint that uniqueness could spare, times the square of
/// the area: 15 on 10x10, and none on 20x20.
const BOLD_ATTEMPTS_BY_AREA_SQUARED: usize = 150_000;
/// The attempts at fewer hints for a given start, times the area.
const COMPARED_CELLS: usize = 4_000;

/// A recipe for puzzles with exactly one solution, and no hint that their grade could do without.
#[derive(Clone, Debug)]
pub struct Generator {
    /// The board, the fleet, and any clues that must stay.
    base: Givens,
    /// The ships to put in `base`, for each seed afresh.
    fleet: Option<Fleet>,
    name: Option<String>,
    /// What was assumed in reading `base`.
    caveats: Vec<Caveat>,
    start: Start,
    grade: Option<Grade>,
    scores: Option<RangeInclusive<u32>>,
    hidden_counts: usize,
    budget: Budget,
}

impl Generator {
    /// Medium puzzles with every count, and the usual fleet for the size: 4, 3, 2, 1 on 10x10.
    pub fn new(size: Size) -> Self {
        Self::starting(Givens::blank(size, usual_fleet(size)), Start::Blank)
    }

    /// Puzzles of any grade whose solution is `drawing`, with as few hints as are found. A cell
    /// that isn't ship is water.
    pub fn from_fleet(drawing: &Grid<Mark>) -> Result<Self, GenerateError> {
        let drawing = Grid::from_fn(drawing.size(), |cell| match drawing[cell].is_ship() {
            true => Mark::Ship,
            false => Mark::Water,
        });
        let mut base = Givens::blank(drawing.size(), Vec::new());
        for hull in hulls(&drawing) {
            base.bent
                .add_ship(&mut base.fleet, hull)
                .map_err(Impossible::new)?;
        }
        let layout = read_ships(&base, &drawing).map_err(Impossible::new)?;
        if let Err(Violation::Touch(one, other)) = base.problem().check(&layout) {
            return Err(Impossible::new(ships_touch([one, other])).into());
        }
        let solution = base.draw(&layout);
        Ok(Self::starting(base, Start::Fleet(solution)))
    }

    /// Puzzles of any grade with the name and the clues of `puzzle`, and as few more hints as are found.
    pub fn from_puzzle(puzzle: &Puzzle) -> Self {
        Self {
            name: puzzle.name.clone(),
            caveats: puzzle.caveats.clone(),
            ..Self::starting(puzzle.givens.clone(), Start::Clues)
        }
    }

    fn starting(base: Givens, start: Start) -> Self {
        Self {
            base,
            fleet: None,
            name: None,
            caveats: Vec::new(),
            start,
            grade: None,
            scores: None,
            hidden_counts: 0,
            budget: Budget::default(),
        }
    }

    /// Sets the puzzles' name.
    pub fn name(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// Sets the ships, on an empty board. A `Vec` is the number of each length, from 1.
    pub fn fleet(self, fleet: impl Into<Fleet>) -> Self {
        Self {
            fleet: Some(fleet.into()),
            caveats: Vec::new(),
            start: Start::Blank,
            ..self
        }
    }

    /// Sets the grade. An expert puzzle has no nested supposition and none of over 15 steps, unless
    /// [`Generator::scores`] is set.
    pub fn grade(self, grade: Grade) -> Self {
        Self {
            grade: Some(grade),
            ..self
        }
    }

    /// Asks for a [score](super::Rating::score) in this range, at any grade unless one is set.
    pub fn scores(self, scores: RangeInclusive<u32>) -> Self {
        Self {
            scores: Some(scores),
            ..self
        }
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
        let mut recipe = self.clone();
        if let Some(fleet) = &self.fleet {
            recipe.base = fleet.on(
                self.base.size(),
                &mut stream_rng(seed, Grade::ALL.len() as u64),
            );
        }
        recipe.search(seed).map_err(|error| match error {
            GenerateError::Impossible(reason) => qualified(reason, &self.caveats).into(),
            other => other,
        })
    }

    fn search(&self, seed: u64) -> Result<Puzzle, GenerateError> {
        diagnose(&self.base)?;
        self.base.bent.check_explainable()?;
        // Each grade has its own stream, so that a seed doesn't hide the same fleet at every grade.
        let rng = &mut stream_rng(seed, self.grade_for(0) as u64);
        let mut solutions = Solutions::new(&self.start, &self.base, &self.budget)?;
        let mut failure = GenerateError::Crowded;
        let mut missed_scores = Vec::new();
        let mut best: Option<Givens> = None;
        for attempt in 0..self.max_attempts() {
            if best.is_some() && attempt >= self.compared_attempts() {
                break;
            }
            let Some(solution) = solutions.next(&self.budget, rng) else {
                break;
            };
            let chooser = HintChooser {
                solution: &solution,
                grade: self.grade_for(attempt),
                max_score: self.scores.as_ref().map(|scores| *scores.end()),
                budget: &self.budget,
            };
            failure = GenerateError::Grade(self.grade_for(0));
            let counted = self.with_counts(&solution, rng)?;
            let Some(givens) = chooser.choose(counted, self.thinning(attempt), rng)? else {
                continue;
            };
            if let Some(scores) = &self.scores {
                let score = chooser.score(&givens)?;
                if !score.is_some_and(|score| scores.contains(&score)) {
                    missed_scores.extend(score);
                    continue;
                }
            }
            best = best
                .into_iter()
                .chain([givens])
                .min_by_key(|it| it.hinted_cells().count());
        }
        self.budget.check()?;
        if let Some((least, greatest)) = missed_scores.into_iter().minmax().into_option() {
            failure = GenerateError::Score(least..=greatest);
        }
        let name = self.name.clone();
        Ok(Puzzle {
            name,
            ..Puzzle::unnamed(best.ok_or(failure)?)
        })
    }

    fn area(&self) -> usize {
        self.base.size().area()
    }

    fn max_attempts(&self) -> usize {
        match self.scores {
            Some(_) => MAX_SCORED_CELLS / self.area(),
            None => MAX_ATTEMPTED_CELLS / self.area(),
        }
    }

    /// How many attempts are made even if the first succeeds.
    fn compared_attempts(&self) -> usize {
        match self.start {
            Start::Blank => 1,
            Start::Fleet(_) | Start::Clues => COMPARED_CELLS / self.area(),
        }
    }

    /// Where any grade will do, they take turns.
    fn grade_for(&self, attempt: usize) -> Grade {
        match (self.grade, &self.start, &self.scores) {
            (Some(grade), ..) => grade,
            (None, Start::Blank, None) => Grade::Medium,
            (None, ..) => Grade::ALL[attempt % Grade::ALL.len()],
        }
    }

    fn thinning(&self, attempt: usize) -> Thinning {
        match attempt < BOLD_ATTEMPTS_BY_AREA_SQUARED / self.area().pow(2) {
            true => Thinning::Bold,
            false => Thinning::Careful,
        }
    }

    /// The base with the counts of `solution`, but for the hidden ones.
    fn with_counts(
        &self,
        solution: &Grid<Mark>,
        rng: &mut impl Rng,
    ) -> Result<Givens, GenerateError> {
        let is_wanted = |count: Option<u32>| count.is_some() || !matches!(self.start, Start::Clues);
        let lines = self.base.lines().filter(|&(_, count)| is_wanted(count));
        let lines = lines.map(|(line, _)| line).collect_vec();
        if self.hidden_counts > lines.len() {
            return Err(GenerateError::TooFewCounts(lines.len()));
        }
        let hidden = lines.iter().sample(rng, self.hidden_counts);
        let mut givens = self.base.clone();
        givens.rows.fill(None);
        givens.columns.fill(None);
        for &line in lines.iter().filter(|line| !hidden.contains(line)) {
            let ship_cells = line
                .cells(solution.size())
                .filter(|&at| solution[at].is_ship());
            givens.set_count(line, ship_cells.count() as u32);
        }
        Ok(givens)
    }
}
