//! Writes down the events of a search.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crate::csp::{Arc, Event};
use crate::model::{Problem, Ship};
use crate::solver::{FleetValue, Moment, SolveError, Solver};

use crate::service::limits::{MAX_RECORDED_NODES, MAX_RECORDING_SIZE};
use crate::service::protocol::{
    SearchArc, SearchChange, SearchEnding, SearchEvent, SearchRecording, SearchValue,
    SearchVariable,
};

#[derive(Default)]
struct Recorder {
    recording: SearchRecording,
    /// Positions in the recording's lists.
    values: HashMap<Option<Ship>, usize>,
    arcs: HashMap<Arc, usize>,
    size: usize,
}

/// The search for a first solution, as far as the limits on a recording allow.
pub(super) fn record(solver: &Solver, problem: &Problem) -> Result<SearchRecording, SolveError> {
    let mut recorder = Recorder::default();
    let stop = |_| ControlFlow::Break(());
    let report = solver.observe(problem, stop, |moment| recorder.add(moment))?;
    recorder.recording.ending = match report.solutions {
        0 if report.is_unsolvable() => SearchEnding::Unsolvable,
        0 => SearchEnding::Cut,
        _ => SearchEnding::Solved,
    };
    Ok(recorder.recording)
}

impl Recorder {
    fn add(&mut self, moment: &Moment) -> ControlFlow<()> {
        let counters = moment.state.counters();
        if self.size >= MAX_RECORDING_SIZE || counters.nodes > MAX_RECORDED_NODES {
            return ControlFlow::Break(());
        }
        if self.recording.events.is_empty() {
            self.add_variables(moment);
        }
        let Some(change) = self.change(moment) else {
            return ControlFlow::Continue(());
        };
        let waited = self.recording.events.last().map_or(0, |it| it.waiting);
        let taken = usize::from(matches!(change, SearchChange::Revise { .. }));
        let joined = moment.state.queue().skip(waited.saturating_sub(taken));
        let queued: Vec<_> = joined.map(|arc| self.arc(arc, moment)).collect();
        self.size += 1 + queued.len();
        self.recording.events.push(SearchEvent {
            change,
            checks: counters.checks,
            queued,
            waiting: moment.state.queue().len(),
        });
        ControlFlow::Continue(())
    }

    fn add_variables(&mut self, moment: &Moment) {
        let network = moment.state.network();
        for var in network.variables() {
            let variable = SearchVariable {
                name: network.variable_name(var).to_owned(),
                domain: self.all_values(network.domain(var), moment),
            };
            self.recording.variables.push(variable);
        }
    }

    fn change(&mut self, moment: &Moment) -> Option<SearchChange> {
        Some(match moment.event {
            Event::Assign { var, value, .. } => SearchChange::Assign {
                variable: var.index(),
                value: self.value(value, moment),
            },
            Event::Reject { arc, value, .. } => SearchChange::Reject {
                arc: self.arc(arc, moment),
                value: self.value(value, moment),
            },
            Event::Revise { arc, .. } => SearchChange::Revise {
                arc: self.arc(arc, moment),
            },
            Event::Prune { arc, values, .. } => SearchChange::Prune {
                arc: self.arc(arc, moment),
                values: self.all_values(values.iter().copied(), moment),
                propagated: moment.is_propagated,
            },
            Event::WipeOut { var, .. } => SearchChange::WipeOut {
                variable: var.index(),
            },
            Event::Backtrack { var, .. } => SearchChange::Backtrack {
                variable: var.index(),
            },
            Event::Solution => SearchChange::Solution,
            Event::Start { conflicts, .. } => {
                let variables = moment.state.network().variables();
                let values = variables.filter_map(|var| moment.state.value(var));
                SearchChange::Start {
                    values: self.all_values(values, moment),
                    conflicts,
                }
            }
            Event::Move {
                var,
                value,
                conflicts,
                ..
            } => SearchChange::Move {
                variable: var.index(),
                value: self.value(value, moment),
                conflicts,
            },
            Event::Restart => SearchChange::Restart,
            _ => return None,
        })
    }

    fn all_values<'a>(
        &mut self,
        values: impl IntoIterator<Item = &'a FleetValue>,
        moment: &Moment,
    ) -> Vec<usize> {
        let position = |value| self.value(value, moment);
        let values: Vec<_> = values.into_iter().map(position).collect();
        self.size += values.len();
        values
    }

    fn value(&mut self, value: &FleetValue, moment: &Moment) -> usize {
        let list = &mut self.recording.values;
        *self.values.entry(value.ship()).or_insert_with(|| {
            list.push(SearchValue {
                name: moment.value_name(value),
                cells: value.cells().to_vec(),
            });
            list.len() - 1
        })
    }

    fn arc(&mut self, arc: Arc, moment: &Moment) -> usize {
        let list = &mut self.recording.arcs;
        *self.arcs.entry(arc).or_insert_with(|| {
            list.push(SearchArc {
                variable: arc.var.index(),
                reason: moment.reason(arc),
                other: moment.state.network().other_end(arc).map(|it| it.index()),
                cells: moment.clue_cells(arc),
            });
            list.len() - 1
        })
    }
}
