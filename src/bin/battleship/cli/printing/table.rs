//! Rows and columns, for a person or a spreadsheet.

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
use serde_json::Value;

use super::exit::{Failure, Outcome};
use crate::words::printable;

/// Stands in a table for a figure that doesn't exist.
pub(crate) const NO_FIGURE: &str = "-";

/// Rows of a label and its figures, lined up under a header.
pub(crate) fn aligned(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.to_vec())
        .add_rows(rows);
    let mut columns = table.column_iter_mut();
    if let Some(labels) = columns.next() {
        labels.set_padding((0, 0));
    }
    for figures in columns {
        figures.set_padding((1, 0));
        figures.set_cell_alignment(CellAlignment::Right);
    }
    format!("{}\n", table.trim_fmt())
}

/// Structs as CSV, with the keys and values that their JSON has.
pub(crate) fn csv(rows: &[impl Serialize]) -> Outcome<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (index, row) in rows.iter().enumerate() {
        // The writer's own serializer can't take flattened fields, and wouldn't defuse formulas.
        let Value::Object(row) = serde_json::to_value(row).map_err(Failure::fault)? else {
            return Err(Failure::fault("a row of a table has no column names"));
        };
        if index == 0 {
            writer.write_record(row.keys()).map_err(Failure::fault)?;
        }
        let fields = row.values().map(csv_field);
        writer.write_record(fields).map_err(Failure::fault)?;
    }
    let bytes = writer.into_inner().map_err(Failure::fault)?;
    String::from_utf8(bytes).map_err(Failure::fault)
}

fn csv_field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(text),
        other => other.to_string(),
    }
}

/// A name and a tab, to start a line of columns.
pub(crate) fn name_column(name: &str) -> String {
    let name = spreadsheet_text(name);
    // An opening quote would join this line to the next.
    let guard = if name.starts_with('"') { "'" } else { "" };
    format!("{guard}{name}\t")
}

/// `text` as a field that a spreadsheet shows as it is, and doesn't run as a formula.
fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}
