//! Deductions as JSON, the same for the command line and the server.

use serde_json::{Value, json};

use super::Deduction;
use crate::board::Cell;
use crate::puzzle::Mark;

pub(crate) fn cell_json(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}

pub(crate) fn step_json(step: &Deduction) -> Value {
    let decision = |&(cell, mark): &(Cell, Mark)| json!({ "row": cell.row, "column": cell.col, "value": if mark.is_ship() { "ship" } else { "water" } });
    json!({
        "technique": step.technique,
        "grade": step.grade.name(),
        "text": step.text,
        "because": Value::from_iter(step.because.iter().copied().map(cell_json)),
        "decides": Value::from_iter(step.decides.iter().map(decision)),
        "depth": step.depth(),
        "chain": Value::from_iter(step.chain.iter().map(step_json)),
    })
}
