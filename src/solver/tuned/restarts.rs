//! When a search that finds nothing starts afresh.

use crate::csp::luby;

/// How many backtracks without a solution each attempt is allowed.
#[derive(Clone, Copy)]
pub(super) struct RestartPolicy {
    /// The backtracks before a search counts as stalled, and first restarts.
    pub patience: u64,
    /// The backtracks of the shortest attempt after that.
    pub unit: u64,
}

impl RestartPolicy {
    pub const STANDARD: Self = Self {
        patience: 300,
        unit: 200,
    };

    /// The backtracks of the attempt after restart number `restart`, from 1.
    pub fn backtracks_after(self, restart: u64) -> u64 {
        self.unit * luby(restart)
    }
}
