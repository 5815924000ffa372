//! Tells the host of failures, on standard error. A full disk fails every request, so a message is
//! written once in a period, and its repeats are counted.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::SystemTime;

use super::lock;
use crate::words::printable;

/// Bounds a period's lines when no two messages are alike.
const MAX_MESSAGES: usize = 20;

static PERIOD: Mutex<Period> = Mutex::new(Period::new());

pub(super) fn report(message: impl Display) {
    let message = printable(&message.to_string());
    let is_news = lock(&PERIOD).admit(&message);
    if is_news {
        write_line(&message);
    }
}

/// Writes how much was held back, and starts a new period.
pub(super) fn end_period() {
    let ended = std::mem::replace(&mut *lock(&PERIOD), Period::new());
    for line in ended.summary() {
        write_line(&line);
    }
}

fn write_line(message: &str) {
    let time = humantime::format_rfc3339_seconds(SystemTime::now());
    // The log may be on the very disk that is full.
    _ = io::stderr().write_all(format!("{time} {message}\n").as_bytes());
}

struct Period {
    repeats: BTreeMap<String, usize>,
    /// Failures past `MAX_MESSAGES`.
    unlisted: usize,
}

impl Period {
    const fn new() -> Self {
        Self {
            repeats: BTreeMap::new(),
            unlisted: 0,
        }
    }

    /// Whether to write `message`. If not, it is counted.
    fn admit(&mut self, message: &str) -> bool {
        if let Some(repeats) = self.repeats.get_mut(message) {
            *repeats += 1;
            return false;
        }
        if self.repeats.len() == MAX_MESSAGES {
            self.unlisted += 1;
            return false;
        }
        self.repeats.insert(message.to_owned(), 0);
        true
    }

    fn summary(&self) -> Vec<String> {
        let repeated = self.repeats.iter().filter(|&(_, &repeats)| repeats > 0);
        let mut lines: Vec<_> = repeated
            .map(|(message, repeats)| format!("{message} ({repeats} more)"))
            .collect();
        if self.unlisted > 0 {
            lines.push(format!("other failures ({} more)", self.unlisted));
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_and_floods_are_counted_instead_of_written() {
        let mut period = Period::new();
        assert_eq!(
            ["full"; 3].map(|message| period.admit(message)),
            [true, false, false]
        );
        let written = (0..100)
            .filter(|number| period.admit(&format!("task {number}")))
            .count();
        assert_eq!(written, 19);
        assert_eq!(
            period.summary(),
            ["full (2 more)", "other failures (81 more)"]
        );
    }
}
