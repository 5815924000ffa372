//! The textbook methods: a fleet problem as a network of the toolkit, through its public API.
//!
//! `by_ship` and `by_cell` are the two encodings. The trace is an observer like any other.

mod by_cell;
mod by_ship;
mod moment;
mod names;
mod value;

use std::collections::HashSet;
use std::ops::ControlFlow;

pub use moment::Moment;
use moment::Wave;
pub use value::FleetValue;
use value::FleetValues;

use super::method::{Encoding, Heuristics};
use super::run::{Run, Search, Stop};
use crate::csp::{self, Algorithm, Cutoff, Degree, Ending, Lcv, Mrv, Network, NetworkError};
use crate::model::{Layout, Problem};

/// How a textbook method is run.
#[derive(Clone, Copy)]
pub(super) struct TextbookSearch {
    pub algorithm: Algorithm,
    pub encoding: Encoding,
    pub heuristics: Heuristics,
    pub seed: u64,
    /// For min-conflicts, where they aren't the toolkit's defaults.
    pub noise: Option<f64>,
    pub restart_after: Option<usize>,
}

impl TextbookSearch {
    /// Whether several solutions of the network can be one layout.
    fn finds_repeats(self) -> bool {
        self.encoding == Encoding::Ships && !self.heuristics.symmetry
    }
}

pub(super) fn network(
    problem: &Problem,
    encoding: Encoding,
    heuristics: Heuristics,
) -> Result<Network<FleetValue>, NetworkError> {
    if problem.is_overfull() {
        // An absurd fleet gets no variable for each ship.
        let mut network = Network::new();
        network.add_predicate("the board has room for the fleet", [], |_| false)?;
        return Ok(network);
    }
    let values = FleetValues::new(problem);
    match encoding {
        Encoding::Ships => by_ship::encode(problem, &values, heuristics),
        Encoding::Cells => by_cell::encode(problem, &values, heuristics.longest),
    }
}

/// The caller's callback for each step.
pub(super) type Watcher<'a> = Option<&'a mut dyn FnMut(&Moment) -> ControlFlow<()>>;

pub(super) fn solve(
    problem: &Problem,
    settings: TextbookSearch,
    run: &mut Run,
    watcher: Watcher,
) -> Search {
    let network = network(problem, settings.encoding, settings.heuristics)?;
    let report = if run.wants_layouts() || settings.finds_repeats() {
        visit(problem, &network, settings, run, watcher)?
    } else {
        let solver = solver(settings, run);
        let report = solver.limit(run.solutions_wanted()).count(&network)?;
        run.counters = report.counters;
        run.counted(report.solutions as u64)?;
        report
    };
    match report.limit {
        Some(limit) => Err(limit.into()),
        None if report.ending == Ending::Enough => Err(Cutoff::Enough.into()),
        None => Ok(()),
    }
}

fn solver<'a>(settings: TextbookSearch, run: &Run) -> csp::Solver<'a, FleetValue> {
    let mut solver = csp::Solver::new(settings.algorithm)
        .seed(settings.seed)
        .budget(run.budget().clone());
    if let Some(chance) = settings.noise {
        solver = solver.noise(chance);
    }
    if let Some(moves) = settings.restart_after {
        solver = solver.restart_after(moves);
    }
    if settings.heuristics.mrv {
        solver = solver.variable_order(Mrv);
    }
    if settings.heuristics.degree {
        solver = solver.variable_order(Degree);
    }
    if settings.heuristics.lcv {
        solver = solver.value_order(Lcv);
    }
    solver
}

/// Hands `run` each layout, and the `watcher` each step.
fn visit(
    problem: &Problem,
    network: &Network<FleetValue>,
    settings: TextbookSearch,
    run: &mut Run,
    watcher: Watcher,
) -> Search<csp::Report> {
    let mut solver = solver(settings, run);
    if let Some(watch) = watcher {
        let mut wave = Wave::default();
        solver = solver.observer(move |event, state| {
            watch(&Moment {
                is_propagated: wave.follow(&event, state),
                event,
                state,
                encoding: settings.encoding,
                problem,
            })
        });
    }
    let mut seen = HashSet::new();
    let mut stop: Option<Stop> = None;
    let report = solver.for_each(network, |solution| {
        let layout = Layout::from(&solution);
        if !settings.finds_repeats() || seen.insert(layout.clone()) {
            stop = run.found(Vec::from(layout)).err();
        }
        match stop {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    })?;
    run.counters = report.counters;
    stop.map_or(Ok(report), Err)
}
