//! The time and the work of a solver's run.

use std::fmt;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};

use battleship::solver::{Method, Report};

/// It displays as the line of `--stats`, and has keys for a JSON object.
#[derive(Clone, Copy)]
pub(crate) struct Stats<'a>(pub Method, pub &'a Report);

impl Stats<'_> {
    /// Only those that the method keeps.
    fn counters(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let Self(method, report) = *self;
        let all = report.counters.named(method).into_iter();
        all.filter_map(|(name, value)| Some((name, value?)))
    }
}

impl fmt::Display for Stats<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(method, report) = self;
        write!(f, "{method}, {}", duration(report.elapsed))?;
        for (name, value) in self.counters() {
            write!(f, ", {name} {value}")?;
        }
        Ok(())
    }
}

impl Serialize for Stats<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(method, report) = self;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("method", method)?;
        object.serialize_entry("seconds", &report.elapsed.as_secs_f64())?;
        for (name, value) in self.counters() {
            object.serialize_entry(name, &value)?;
        }
        object.end()
    }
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
