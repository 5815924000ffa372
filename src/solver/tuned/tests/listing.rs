//! Running one variant of the search to its end.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::Budget;
use crate::model::{Layout, Problem};
use crate::solver::run::{Run, Search};
use crate::solver::tuned::restarts::RestartPolicy;
use crate::solver::tuned::{Settings, Solitaire};
use crate::solver::{Counters, Ending, Method, Solver};

pub(super) type SearchFn = fn(&Solitaire, Settings, &mut Run) -> Search;

/// The solutions in the order found, and the work that they took.
#[derive(Debug, PartialEq)]
pub(super) struct Listing {
    pub layouts: Vec<Layout>,
    pub counters: Counters,
}

impl Listing {
    pub fn new(search: SearchFn, problem: &Problem, settings: Settings) -> Self {
        let mut layouts = Vec::new();
        let mut keep = |layout| {
            layouts.push(layout);
            ControlFlow::Continue(())
        };
        let mut run = Run::new(problem, Some(&mut keep), Budget::default(), None);
        let result = search(&Solitaire::recognise(problem).unwrap(), settings, &mut run);
        let report = run.finish(result).unwrap();
        assert_eq!(report.ending, Ending::Exhausted);
        Self {
            layouts,
            counters: report.counters,
        }
    }

    /// Fails if a solution is missing, wrong or repeated.
    pub fn assert_is(&self, expected: &BTreeSet<Layout>, problem: &Problem) {
        let found = self.layouts.len();
        let wanted = expected.len();
        assert!(
            self.layouts.iter().sorted().eq(expected),
            "found {found} of {wanted}: {problem:?}"
        );
    }
}

/// Settings that stall and restart at once, so that small puzzles do too.
pub(super) fn impatient(seed: u64) -> Settings {
    Settings {
        restarts: RestartPolicy {
            patience: 1,
            unit: 1,
        },
        ..Settings::new(seed, 1)
    }
}

pub(super) fn solutions_by_sat(problem: &Problem) -> BTreeSet<Layout> {
    let (layouts, report) = Solver::new(Method::Sat).all(problem).unwrap();
    assert_eq!(report.ending, Ending::Exhausted);
    layouts.into_iter().collect()
}
