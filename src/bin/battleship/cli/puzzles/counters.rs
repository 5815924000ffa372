//! The time and the work of a solver's run.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use battleship::solver::{Method, Report};

/// It displays as the line of `--stats`, and has keys for a JSON object.
#[derive(Serialize)]
pub(crate) struct Stats {
    method: Method,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    elapsed: Duration,
    #[serde(flatten)]
    counters: NamedCounters<u64>,
}

impl Stats {
    /// With only the counters that `method` keeps.
    pub fn new(method: Method, report: &Report) -> Self {
        let all = report.counters.named(method).into_iter();
        let kept = all.filter_map(|(name, value)| Some((name, value?)));
        Self {
            method,
            elapsed: report.elapsed,
            counters: NamedCounters(kept.collect()),
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.method, duration(self.elapsed))?;
        for (name, value) in &self.counters.0 {
            write!(f, ", {name} {value}")?;
        }
        Ok(())
    }
}

/// Each becomes a key of the JSON object that this is flattened into.
pub(crate) struct NamedCounters<T>(pub Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for NamedCounters<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn as_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

/// A time to about three figures. Each bound is where rounding would reach the next power of ten.
pub(crate) fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (value, unit) = match seconds {
        0.9995.. => (seconds, "s"),
        0.0009995.. => (seconds * 1e3, "ms"),
        _ => (seconds * 1e6, "us"),
    };
    let decimals = match value {
        99.95.. => 0,
        9.995.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$} {unit}")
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
