//! The events of a search as lines of text.

use itertools::Itertools;

use super::value::FleetValue;
use crate::csp::{Arc, Event, Network, State};
use crate::solver::method::Encoding;

pub(super) struct TraceLine {
    pub depth: usize,
    pub text: String,
}

/// `None` for the events that would only lengthen a trace.
pub(super) fn describe(
    event: Event<FleetValue>,
    state: &State<FleetValue>,
    encoding: Encoding,
) -> Option<TraceLine> {
    let network = state.network();
    let name = |var| network.variable_name(var);
    // A cell's value must say which ship it is, and a ship's need not.
    let value_name = |value: &FleetValue| match (encoding, value.cells().len()) {
        (Encoding::Cells, length @ 1..) => format!("ship{length} at {value}"),
        _ => value.to_string(),
    };
    let mut depth = state.depth();
    let text = match event {
        Event::Assign { var, value, .. } | Event::Move { var, value, .. } => {
            // An assignment stands level with its backtrack, and what it causes is indented.
            depth = depth.saturating_sub(1);
            format!("assign {} = {}", name(var), value_name(value))
        }
        Event::Reject { arc, value, .. } => {
            let value = value_name(value);
            format!(
                "reject {} = {value} ({})",
                name(arc.var),
                reason(network, arc)
            )
        }
        Event::Prune { arc, values, .. } => {
            let mut values = values.iter().map(|it| value_name(it));
            format!(
                "prune {} ({}): {}; {} left",
                name(arc.var),
                reason(network, arc),
                values.join(", "),
                state.domain_size(arc.var)
            )
        }
        Event::Backtrack { var, .. } => format!("backtrack {}", name(var)),
        Event::Solution => "solution".to_owned(),
        Event::Restart => "restart".to_owned(),
        _ => return None,
    };
    Some(TraceLine { depth, text })
}

/// The other variable of a binary constraint, or else the constraint.
fn reason(network: &Network<FleetValue>, arc: Arc) -> &str {
    match network.other_end(arc) {
        Some(other) => network.variable_name(other),
        None => network.constraint_name(arc.constraint),
    }
}
