//! Running one variant of the search to its end.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::Budget;
use crate::model::{Layout, Problem};
use crate::solver::run::Run;
use crate::solver::schedule;
use crate::solver::tuned::portfolio::Started;
use crate::solver::tuned::restarts::RestartPolicy;
use crate::solver::tuned::{Solitaire, TunedSettings};
use crate::solver::tuning::Tuning;
use crate::solver::{Counters, Ending, Method, Solver};

pub(super) type SearchFn = for<'a> fn(&'a Solitaire, TunedSettings, &mut Run) -> Started<'a>;

/// The solutions in the order found, and the work that they took.
#[derive(Debug, PartialEq)]
pub(super) struct Listing {
    pub layouts: Vec<Layout>,
    pub counters: Counters,
}

impl Listing {
    pub fn new(search: SearchFn, problem: &Problem, settings: TunedSettings) -> Self {
        let mut layouts = Vec::new();
        let mut keep = |layout| {
            layouts.push(layout);
            ControlFlow::Continue(())
        };
        let mut run = Run::new(
            problem,
            Some(&mut keep),
            Budget::default(),
            None,
            settings.tuning.max_remembered,
        );
        let puzzle = Solitaire::recognise(problem).unwrap();
        let result = search(&puzzle, settings, &mut run).and_then(|rounds| match rounds {
            Some(mut rounds) => schedule::with_tuned(
                problem,
                rounds.as_mut(),
                settings.seed,
                &settings.tuning,
                &mut run,
            ),
            None => Ok(()),
        });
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

/// Settings that share a small puzzle out, but restart as usual.
pub(super) fn patient(seed: u64) -> TunedSettings {
    TunedSettings::new(seed, 1, Tuning::TINY)
}

/// Settings that stall and restart at once, so that small puzzles do too.
pub(super) fn impatient(seed: u64) -> TunedSettings {
    TunedSettings {
        restarts: RestartPolicy {
            patience: 1,
            unit: 1,
        },
        ..patient(seed)
    }
}

pub(super) fn solutions_by_sat(problem: &Problem) -> BTreeSet<Layout> {
    let (layouts, report) = Solver::new(Method::Sat).all(problem).unwrap();
    assert_eq!(report.ending, Ending::Exhausted);
    layouts.into_iter().collect()
}
