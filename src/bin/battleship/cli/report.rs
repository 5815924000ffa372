//! Words and figures for a finished run, shared by the commands that solve.

use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::Named;
use battleship::Budget;
use battleship::solver::{Ending, Method, Report, Solver};
use battleship::text::printable;

/// Why a puzzle that is known to have no solution has none.
pub(super) fn why_unsolvable(named: &Named, budget: &Budget) -> String {
    const PATIENCE: Duration = Duration::from_millis(500);
    let reason = named.puzzle.why_unsolvable();
    let solver = Solver::default().budget(budget.clone().timeout(PATIENCE));
    let swapped = named
        .puzzle
        .swapped()
        .filter(|swapped| swapped.diagnose().is_ok());
    if !swapped.is_some_and(|swapped| matches!(solver.first(&swapped.problem()), Ok((Some(_), _))))
    {
        return reason.to_string();
    }
    format!(
        "{reason}. The count lines look swapped: it has a solution {}",
        swap_advice(named)
    )
}

pub(super) fn swap_advice(named: &Named) -> &'static str {
    if named.columns_first {
        "without --columns-first"
    } else {
        "with --columns-first"
    }
}

pub(super) const TIME_RAN_OUT: &str = "the time ran out; allow more with --timeout";

pub(super) fn why_gave_up(report: &Report) -> &'static str {
    match report.ending {
        Ending::TimedOut => TIME_RAN_OUT,
        Ending::Enough => "stopped at the --limit",
        _ => "local search gave up, which proves nothing; try another --method or --seed",
    }
}

pub(super) fn status(report: &Report) -> &'static str {
    match report.solutions {
        0 if report.is_unsolvable() => "unsolvable",
        0 => "unknown",
        _ => "solved",
    }
}

/// Writes a message about a puzzle, and passes `exit` on.
pub(super) fn tell(named: &Named, message: &str, exit: Exit, console: &mut dyn Console) -> Exit {
    console.err(&format!("{}: {message}\n", named.label()));
    exit
}

/// The JSON object for a puzzle that can't be read, with the keys of `blank_answer` too.
pub(super) fn invalid(failure: &Failure, blank_answer: &Value) -> Value {
    let mut object = match failure {
        Failure::Parse(origin, error) => json!({
            "name": printable(error.subject().unwrap_or(origin)),
            "status": "invalid",
            "reason": error.message(),
            "file": printable(origin),
            "line": error.line(),
            "column": error.column(),
        }),
        _ => {
            json!({ "name": null, "status": "invalid", "reason": printable(&failure.to_string()) })
        }
    };
    for (key, value) in blank_answer.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
    object
}

/// `text` as a field that a spreadsheet shows as it is, and doesn't run as a formula.
pub(super) fn spreadsheet_text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}

/// A puzzle's name and a tab, to start a line of columns.
pub(super) fn name_column(named: &Named) -> String {
    let name = spreadsheet_text(&named.name);
    // An opening quote would join this line to the next.
    format!("{}{name}\t", if name.starts_with('"') { "'" } else { "" })
}

/// The line that `--stats` shows.
pub(super) fn stats(method: Method, report: &Report) -> String {
    let counters = report
        .counters
        .named(method)
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name} {}", value?)));
    format!(
        "{}, {}, {}",
        method.name(),
        duration(report.elapsed),
        counters.format(", ")
    )
}

/// Adds `method`, `seconds` and the method's counters to a JSON object.
pub(super) fn add_stats(object: &mut Map<String, Value>, method: Method, report: &Report) {
    object.insert("method".into(), method.name().into());
    object.insert("seconds".into(), report.elapsed.as_secs_f64().into());
    object.extend(
        report
            .counters
            .named(method)
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?.into()))),
    );
}

/// A time to about three figures.
pub(super) fn duration(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds >= 0.9995 => (seconds, "s"),
        seconds if seconds >= 0.0009995 => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "us"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

/// Rows of figures under a header, with the first `labels` columns to the left.
pub(super) fn table(
    header: &[&str],
    labels: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.to_vec())
        .add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 1 }, 0));
        column.set_cell_alignment(if index < labels {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    format!("{}\n", table.trim_fmt())
}

/// Objects with the same keys as CSV. Text that a spreadsheet would run as a formula is defused.
pub(super) fn csv(rows: &[Map<String, Value>]) -> Outcome<String> {
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(text),
        other => other.to_string(),
    };
    let failed = |error: &dyn std::error::Error| Failure::Message(Exit::Fault, error.to_string());
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = rows.first().map(|row| row.keys().cloned().collect_vec());
    for record in header
        .into_iter()
        .chain(rows.iter().map(|row| row.values().map(field).collect()))
    {
        writer
            .write_record(record)
            .map_err(|error| failed(&error))?;
    }
    Ok(String::from_utf8_lossy(&writer.into_inner().map_err(|error| failed(&error))?).into_owned())
}

/// `text` broken at spaces into lines of at most `columns`.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// A progress bar on standard error, drawn only on a terminal.
pub(super) fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let style =
        indicatif::ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    let bar = indicatif::ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()));
    // The time goes on while one long step holds the bar still.
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_figures() {
        let shown = [7_500, 999_600, 12_340_000, 250_000_000, 61_000_000_000]
            .map(|nanos| duration(Duration::from_nanos(nanos)));
        assert_eq!(shown, ["7.50 us", "1.00 ms", "12.3 ms", "250 ms", "61.0 s"]);
    }
}
