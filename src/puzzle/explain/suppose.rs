//! What to suppose when the plain techniques stall: something about a cell, or where a ship lies.

use itertools::Itertools;

use super::chain::{Case, Link};
use super::knowledge::{Knowledge, Stretch};
use super::{ExplainError, Grade};
use crate::board::{Cell, Grid};
use crate::puzzle::Mark;

/// How many of the shortest chains are pared down, to see which becomes the shortest of all.
const CHAINS_COMPARED: usize = 10;

/// Where putting a ship at some place leads by the plain techniques.
struct Trial<'a> {
    case: Case,
    /// `None` once there is a contradiction.
    stalled: Option<Knowledge<'a>>,
}

impl<'a> Knowledge<'a> {
    /// The lengths that have ships left, with the fewest places to spare for their size first.
    fn lengths_to_try(&self) -> Vec<usize> {
        let survey = self.survey();
        let spare = |length: usize| {
            (survey.roomy.of(length).len() as f64 - survey.left_of(length) as f64)
                / (length * length) as f64
        };
        (1..=survey.longest_left())
            .filter(|&length| survey.left_of(length) > 0)
            .sorted_by(|&a, &b| spare(a).total_cmp(&spare(b)))
            .collect()
    }

    fn try_places(&self, length: usize) -> Result<Vec<Trial<'a>>, ExplainError> {
        let try_out = |berth: Stretch| {
            self.budget.check()?;
            let mut chain = Vec::new();
            let stalled = self.placing(berth).follow(&mut chain);
            Ok(Trial {
                case: (berth, chain),
                stalled,
            })
        };
        self.other_places(length, |_| false)
            .0
            .into_iter()
            .map(try_out)
            .collect()
    }

    /// A link for each of `claims` that the plain techniques refute.
    fn failed_cells(
        &self,
        claims: impl Iterator<Item = (Cell, bool)>,
    ) -> Result<Vec<Link>, ExplainError> {
        let mut links = Vec::new();
        for (cell, is_ship) in claims {
            self.budget.check()?;
            let mut chain = Vec::new();
            if self.supposing(cell, is_ship).follow(&mut chain).is_none() {
                links.push(Link::Suppose {
                    cell,
                    is_ship,
                    chain,
                });
            }
        }
        Ok(links)
    }

    /// The open cells left after `link` and the plain techniques; none if they reach a contradiction.
    fn open_after(&self, link: &Link) -> usize {
        let mut after = self.clone();
        if after.replay(link) {
            0
        } else {
            after
                .follow(&mut Vec::new())
                .map_or(0, |after| after.open_cells().count())
        }
    }

    /// The trials that have failed as one link, if that decides anything.
    fn failed_cases(&self, length: usize, trials: &[Trial]) -> Option<Link> {
        let cases = trials
            .iter()
            .filter(|trial| trial.stalled.is_none())
            .map(|trial| trial.case.clone())
            .collect_vec();
        let (_, decisions) =
            self.other_places(length, |berth| cases.iter().any(|case| case.0 == berth));
        decisions
            .is_none_or(|decisions| !decisions.is_empty())
            .then_some(Link::Cases { length, cases })
    }

    /// The steps that finish the grid by the plain techniques and, each time they stall, the next of `suppositions`.
    fn finish_with(&self, suppositions: &[Link]) -> Option<Vec<Link>> {
        let mut steps = Vec::new();
        let mut known = self.clone().follow(&mut steps)?;
        for link in suppositions {
            let decisions = known.outcome(link)?;
            if !decisions.is_empty() {
                known.accept(&decisions);
                steps.push(link.clone());
                known = known.follow(&mut steps)?;
            }
        }
        known.is_complete().then_some(steps)
    }
}

pub(super) struct Prover<'a> {
    /// The most steps that the result may have, with those inside suppositions.
    pub max_steps: usize,
    /// How many suppositions have been made inside others.
    pub nested: usize,
    /// Says which suppositions are false, and so worth following. No step relies on it.
    pub solution: &'a Grid<Mark>,
}

impl Prover<'_> {
    /// The steps from `start` to the solution, without the suppositions that the rest can do without.
    pub fn solve(
        &mut self,
        start: &Knowledge,
        most_steps: Option<usize>,
    ) -> Result<Vec<Link>, ExplainError> {
        let (mut known, mut steps, mut suppositions) = (start.clone(), Vec::new(), Vec::new());
        while !known.is_complete() && most_steps.is_none_or(|most| steps.len() < most) {
            let link = match known.next_finding(Grade::Hard) {
                Some(finding) => Link::Rule(finding.rule),
                None => self
                    .simplest_supposition(&known)
                    .inspect(|link| suppositions.push(link.clone()))?,
            };
            known.replay(&link);
            steps.push(link);
        }
        for index in (0..suppositions.len())
            .rev()
            .take_while(|_| most_steps.is_none())
        {
            start.budget.check()?;
            let dropped = suppositions.remove(index);
            match start.finish_with(&suppositions) {
                Some(shorter) => steps = shorter,
                None => suppositions.insert(index, dropped),
            }
        }
        start.pare_each(&mut steps);
        start.budget.check()?;
        if steps.iter().map(Link::steps).sum::<usize>() > self.max_steps {
            return Err(ExplainError::TooLong);
        }
        Ok(steps)
    }

    /// The shortest supposition found, with others inside it only if every one needs them.
    fn simplest_supposition(&mut self, known: &Knowledge) -> Result<Link, ExplainError> {
        let mut links = known.failed_cells(
            known
                .open_cells()
                .map(|cell| (cell, !self.solution[cell].is_ship())),
        )?;
        for length in known
            .lengths_to_try()
            .into_iter()
            .filter(|&length| length > 1)
        {
            links.extend(known.failed_cases(length, &known.try_places(length)?));
        }
        let mut links = links
            .into_iter()
            .k_smallest_by_key(CHAINS_COMPARED, Link::steps)
            .collect_vec();
        links.chunks_mut(1).for_each(|link| known.pare_each(link));
        // Of equally short chains, the one that lets the plain techniques do most.
        let solution = self.solution;
        let is_true = |berth: Stretch| {
            berth.with_ring().all(|cell| {
                solution.get(cell).is_some_and(|it| it.is_ship()) == berth.contains(cell)
            })
        };
        let shortest = links
            .into_iter()
            .min_set_by_key(Link::steps)
            .into_iter()
            .min_by_key(|link| known.open_after(link));
        shortest.map_or_else(|| self.split(known, &is_true), Ok)
    }

    /// A supposition with none inside it if there is one. Otherwise it rules out places for the
    /// tightest length, nearest to a contradiction first, until that decides something.
    fn split(
        &mut self,
        known: &Knowledge,
        is_true: &dyn Fn(Stretch) -> bool,
    ) -> Result<Link, ExplainError> {
        const LENGTHS_TRIED: usize = 3;
        known.budget.check()?;
        // Paring keeps most nested suppositions, and several steps of each.
        self.nested += 1;
        if self.nested > self.max_steps {
            return Err(ExplainError::TooLong);
        }
        let mut tightest = None;
        for length in known.lengths_to_try().into_iter().take(LENGTHS_TRIED) {
            let trials = known.try_places(length)?;
            if let Some(link) = known.failed_cases(length, &trials) {
                return Ok(link);
            }
            tightest.get_or_insert((length, trials));
        }
        let flat = known.failed_cells(
            known
                .open_cells()
                .flat_map(|cell| [(cell, true), (cell, false)]),
        )?;
        if let Some(link) = flat
            .into_iter()
            .min_by_key(|link| (known.open_after(link), link.steps()))
        {
            return Ok(link);
        }
        // Neither `None` can happen: a stalled grid has a ship left, and its true places decide something.
        let (length, mut trials) = tightest.ok_or(ExplainError::TimedOut)?;
        trials.sort_by_key(|trial| {
            (
                is_true(trial.case.0),
                trial
                    .stalled
                    .as_ref()
                    .map(|known| known.open_cells().count()),
            )
        });
        for index in 0..trials.len() {
            let Trial {
                case: (_, chain),
                stalled,
            } = &mut trials[index];
            while let Some(mut known) = stalled.take() {
                let link = self.split(&known, &|_| false)?;
                let is_refuted = known.replay(&link);
                chain.push(link);
                *stalled = if is_refuted {
                    None
                } else {
                    known.follow(chain)
                };
            }
            if let Some(link) = known.failed_cases(length, &trials) {
                return Ok(link);
            }
        }
        Err(ExplainError::TimedOut)
    }
}
