//! The events of a search on a fleet problem, with what a person needs to follow them.

use std::fmt;

use itertools::Itertools;

use super::names::{AGREE, IN_ORDER, KEEP_CLEAR, count_name, hit_name};
use super::value::FleetValue;
use crate::board::Cell;
use crate::csp::{Arc, Event, State};
use crate::model::Problem;
use crate::solver::method::Encoding;

/// Steps that are deeper are indented no further, so that a trace stays readable.
const MAX_INDENTED_DEPTH: usize = 20;

/// An event of a textbook method. It displays as a line of a trace, indented by its depth.
#[non_exhaustive]
pub struct Moment<'a, 's> {
    /// What happened.
    pub event: Event<'a, FleetValue>,
    /// The search as that left it.
    pub state: &'a State<'s, FleetValue>,
    /// Whether this is a pruning that only propagation finds: it follows from other prunings, or
    /// from a constraint on two unassigned variables, so forward checking would not make it here.
    pub is_propagated: bool,
    pub(super) encoding: Encoding,
    pub(super) problem: &'a Problem,
}

impl Moment<'_, '_> {
    /// Whether a short trace has it. Revisions and wipe-outs show in the prunings.
    pub fn is_notable(&self) -> bool {
        !matches!(self.event, Event::Revise { .. } | Event::WipeOut { .. })
    }

    /// `value` in words. A cell's value says which ship it is, and a ship's need not.
    pub fn value_name(&self, value: &FleetValue) -> String {
        match (self.encoding, value.cells().len()) {
            (Encoding::Cells, length @ 1..) => format!("ship{length} at {value}"),
            _ => value.to_string(),
        }
    }

    /// What `arc` asks of its variable, in words.
    pub fn reason(&self, arc: Arc) -> String {
        let network = self.state.network();
        let other = network.other_end(arc).map(|it| network.variable_name(it));
        match (network.constraint_name(arc.constraint), other) {
            (KEEP_CLEAR, Some(other)) => format!("keeps clear of {other}"),
            (AGREE, Some(other)) => format!("agrees with {other}"),
            (IN_ORDER, Some(other)) => format!("{IN_ORDER}: {other}"),
            (name, _) => name.to_owned(),
        }
    }

    /// The cells of the count or the hint that `arc` stands for. A constraint between two
    /// variables has none.
    pub fn clue_cells(&self, arc: Arc) -> Vec<Cell> {
        let name = self.state.network().constraint_name(arc.constraint);
        let mut counts = self.problem.counts().iter();
        let count = counts.find(|rule| count_name(rule) == name);
        let is_in_clue = |&cell: &Cell| match count {
            Some(rule) => rule.region.contains(cell),
            None => hit_name(cell) == name,
        };
        self.problem.size().cells().filter(is_in_clue).collect()
    }
}

impl fmt::Display for Moment<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |var| self.state.network().variable_name(var);
        // An assignment stands level with its backtrack, and what it causes is indented.
        let is_assignment = matches!(self.event, Event::Assign { .. });
        let depth = self.state.depth() - usize::from(is_assignment);
        write!(f, "{:1$}", "", 2 * depth.min(MAX_INDENTED_DEPTH))?;
        match self.event {
            Event::Assign { var, value, .. } => {
                write!(f, "assign {} = {}", name(var), self.value_name(value))
            }
            Event::Reject { arc, value, .. } => {
                let value = self.value_name(value);
                let reason = self.reason(arc);
                write!(
                    f,
                    "reject {} = {value} (could no longer be met: {reason})",
                    name(arc.var)
                )
            }
            Event::Revise { arc, .. } => {
                write!(f, "revise {} ({})", name(arc.var), self.reason(arc))
            }
            Event::Prune { arc, values, .. } => {
                let values = values.iter().map(|it| self.value_name(it)).join(", ");
                let left = self.state.domain_size(arc.var);
                let reason = self.reason(arc);
                write!(
                    f,
                    "prune {} ({reason}): {values}; {left} left",
                    name(arc.var)
                )?;
                f.write_str(if self.is_propagated {
                    " [propagation]"
                } else {
                    ""
                })
            }
            Event::WipeOut { var, .. } => write!(f, "wipe out {}", name(var)),
            Event::Backtrack { var, .. } => write!(f, "backtrack {}", name(var)),
            Event::Solution | Event::Improvement { .. } => f.write_str("solution"),
            Event::Start { conflicts, .. } => write!(f, "start; conflicts {conflicts}"),
            Event::Move {
                var,
                value,
                conflicts,
                ..
            } => {
                let value = self.value_name(value);
                write!(f, "reassign {} = {value}; conflicts {conflicts}", name(var))
            }
            Event::Restart => f.write_str("restart"),
        }
    }
}

/// Tells AC-3's first wave of revisions from the later ones.
///
/// At the start and after an assignment, the queue begins with just the arcs that forward checking
/// revises, in the same order, and it is first in, first out. So whatever is pruned after those is
/// owed to propagation.
#[derive(Default)]
pub(super) enum Wave {
    /// No arc has been taken from a queue, as in any method but AC-3.
    #[default]
    NoQueue,
    JustAssigned,
    First {
        arcs_left: usize,
    },
    Later,
}

impl Wave {
    /// Follows `event`, and says whether it is a pruning that only propagation finds.
    pub fn follow(&mut self, event: &Event<FleetValue>, state: &State<FleetValue>) -> bool {
        let is_not_binary = |arc: &Arc| state.network().other_end(*arc).is_none();
        match (event, &*self) {
            (Event::Assign { .. }, _) => *self = Self::JustAssigned,
            (Event::Revise { arc, .. }, Self::NoQueue) if is_not_binary(arc) => {
                let arcs_left = state.queue().filter(is_not_binary).count();
                *self = Self::First { arcs_left };
            }
            (Event::Revise { .. }, Self::JustAssigned) => {
                let arcs_left = state.queue().len();
                *self = Self::First { arcs_left };
            }
            (
                Event::Revise { .. },
                &Self::First {
                    arcs_left: left @ 1..,
                },
            ) => {
                *self = Self::First {
                    arcs_left: left - 1,
                };
            }
            (Event::Revise { .. }, _) => *self = Self::Later,
            (Event::Prune { .. }, Self::Later) => return true,
            _ => {}
        }
        false
    }
}
