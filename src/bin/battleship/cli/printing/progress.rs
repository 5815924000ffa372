//! The progress bar of a run whose length is known.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::activity::is_in_foreground;

/// The time shown goes on at this pace, even while one long step holds the bar still.
const TICK: Duration = Duration::from_millis(250);

/// A bar on standard error, drawn only on a terminal, and not for a job started in the background.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    if !is_in_foreground() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
