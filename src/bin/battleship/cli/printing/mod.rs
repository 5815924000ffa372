//! What goes to the terminal: results, failures, tables, plots and signs of progress.

pub(super) mod activity;
pub(super) mod console;
pub(super) mod exit;
pub(super) mod json;
pub(super) mod plot;
pub(super) mod progress;
pub(super) mod table;
pub(super) mod wrap;
