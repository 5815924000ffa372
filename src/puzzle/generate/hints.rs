//! Chooses hints for one solution: enough that a grade's techniques finish, less each that isn't
//! needed.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::board::{Cell, Grid};
use crate::puzzle::bent::Piece;
use crate::puzzle::explain::{Grade, Knowledge, advance, has_short_proof, rate};
use crate::puzzle::givens::Givens;
use crate::puzzle::mark::Mark;
use crate::solver::Solver;
use crate::{Budget, Limit};

/// The work for each search for a second solution. A hint that takes more stays.
const MAX_WORK: u64 = 5_000_000;
/// The proofs that one puzzle may try, times the square of its area: 50 on 10x10, 3 on 20x20.
const MAX_PROOFS_BY_AREA_SQUARED: usize = 500_000;
/// The work that a proof may take for each square of the area, so that its explanation comes soon:
/// about half a second on 10x10. It is bent fleets, with their many placements, that get there.
const PROOF_WORK_PER_AREA_SQUARED: u64 = 500;
const MIN_PROOF_WORK: u64 = 5_000_000;

/// How an expert puzzle is kept from being too hard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thinning {
    /// Each hint that uniqueness can spare goes, and the puzzle is then checked once.
    Bold,
    /// It is checked as each hint goes.
    Careful,
}

pub(super) struct HintChooser<'a> {
    pub solution: &'a Grid<Mark>,
    pub grade: Grade,
    /// With none, an expert puzzle may need only short suppositions.
    pub max_score: Option<u32>,
    pub budget: &'a Budget,
}

impl HintChooser<'_> {
    /// `givens` with hints added. `None` if that makes no puzzle of the grade.
    pub fn choose(
        &self,
        mut givens: Givens,
        thinning: Thinning,
        rng: &mut impl Rng,
    ) -> Result<Option<Givens>, Limit> {
        let mut added = self.enough_hints(&givens, rng)?;
        for &cell in &added {
            givens.reveal(cell, self.solution);
        }
        added.shuffle(rng);
        // A technique can apply with fewer hints where it didn't with more, so go round until none
        // can go.
        while drop_hints(&mut givens, &mut added, |it| {
            self.is_finished_by(it, self.grade)
        })? {}
        match thinning {
            _ if self.grade != Grade::Expert => {}
            Thinning::Careful => self.thin_carefully(&mut givens, &mut added)?,
            Thinning::Bold => {
                drop_hints(&mut givens, &mut added, |it| Ok(self.is_unique(it)))?;
                if !self.can_be_followed(&givens)? {
                    return Ok(None);
                }
            }
        }
        Ok(self.is_hard_enough(&givens)?.then_some(givens))
    }

    /// `None` if it has far more than the most points, or takes too long to prove.
    pub fn score(&self, givens: &Givens) -> Result<Option<u32>, Limit> {
        // Every step has a point or more.
        let max_steps = self.max_score.map_or(usize::MAX, |it| it as usize);
        let rating = self.prove(givens, |known| rate(known, self.solution, max_steps).ok())?;
        Ok(rating.map(|it| it.score))
    }

    /// What `prover` finds within the work for a proof.
    fn prove<T>(
        &self,
        givens: &Givens,
        prover: impl FnOnce(&Knowledge) -> Option<T>,
    ) -> Result<Option<T>, Limit> {
        let work = PROOF_WORK_PER_AREA_SQUARED * givens.size().area().pow(2) as u64;
        let budget = self.budget.clone().work(work.max(MIN_PROOF_WORK));
        let found = prover(&Knowledge::new(givens, &budget));
        self.budget.check()?;
        Ok(found)
    }

    /// Cells whose hints let the techniques finish: a random open one for each time that they
    /// stall.
    fn enough_hints(&self, givens: &Givens, rng: &mut impl Rng) -> Result<Vec<Cell>, Limit> {
        let mut known = Knowledge::new(givens, self.budget);
        let mut hinted = Vec::new();
        loop {
            advance(&mut known, self.grade);
            self.budget.check()?;
            let Some(cell) = known.open_cells().choose(rng) else {
                return Ok(hinted);
            };
            known.reveal(
                cell,
                self.solution[cell],
                Piece::in_solution(self.solution, cell),
            );
            hinted.push(cell);
        }
    }

    fn thin_carefully(&self, givens: &mut Givens, added: &mut Vec<Cell>) -> Result<(), Limit> {
        let mut proofs_left = MAX_PROOFS_BY_AREA_SQUARED / givens.size().area().pow(2);
        drop_hints(givens, added, |fewer| {
            if proofs_left == 0 || !self.is_unique(fewer) {
                return Ok(false);
            }
            proofs_left -= 1;
            self.can_be_followed(fewer)
        })?;
        Ok(())
    }

    fn is_unique(&self, givens: &Givens) -> bool {
        let solver = Solver::default()
            .limit(2)
            .budget(self.budget.clone().work(MAX_WORK));
        let report = solver.count(&givens.problem());
        report.is_ok_and(|report| !report.gave_up() && report.solutions == 1)
    }

    /// For a puzzle with one solution.
    fn can_be_followed(&self, givens: &Givens) -> Result<bool, Limit> {
        match self.max_score {
            Some(max) => Ok(self.score(givens)?.is_some_and(|score| score <= max)),
            None => {
                let is_short = self.prove(givens, |it| has_short_proof(it, self.solution).ok())?;
                Ok(is_short == Some(true))
            }
        }
    }

    /// Whether the techniques of the grade below stall.
    fn is_hard_enough(&self, givens: &Givens) -> Result<bool, Limit> {
        match Grade::ALL.iter().rfind(|&&grade| grade < self.grade) {
            Some(&below) => Ok(!self.is_finished_by(givens, below)?),
            None => Ok(true),
        }
    }

    /// The techniques are sound, so a puzzle that they finish has one solution.
    fn is_finished_by(&self, givens: &Givens, grade: Grade) -> Result<bool, Limit> {
        let mut known = Knowledge::new(givens, self.budget);
        advance(&mut known, grade);
        // A spent budget makes the techniques stall, which would pass for a hard puzzle.
        self.budget.check()?;
        Ok(known.is_complete())
    }
}

/// Takes away, in order, each of the `added` hints that `can_spare` agrees to. Says whether any went.
fn drop_hints(
    givens: &mut Givens,
    added: &mut Vec<Cell>,
    mut can_spare: impl FnMut(&Givens) -> Result<bool, Limit>,
) -> Result<bool, Limit> {
    let tried = std::mem::take(added);
    for &cell in &tried {
        let (mark, corner) = (givens.hints[cell], givens.bent.corner_at(cell));
        givens.set_hint(cell, Mark::Unknown, None);
        if !can_spare(givens)? {
            givens.set_hint(cell, mark, corner);
            added.push(cell);
        }
    }
    Ok(added.len() < tried.len())
}
