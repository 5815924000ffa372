//! A time limit that is shown before each prompt.

use std::fmt;
use std::time::Instant;

pub(crate) struct Countdown {
    label: &'static str,
    seconds: u64,
    since: Instant,
}

impl Countdown {
    #[cfg_attr(
        not(feature = "web"),
        expect(dead_code, reason = "only a server sets limits")
    )]
    pub fn new(label: &'static str, seconds: u64) -> Self {
        Self {
            label,
            seconds,
            since: Instant::now(),
        }
    }
}

/// As it stands now, such as `[your time 0:14]`.
impl fmt::Display for Countdown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let left = self.seconds.saturating_sub(self.since.elapsed().as_secs());
        write!(f, "[{} {}:{:02}]", self.label, left / 60, left % 60)
    }
}
