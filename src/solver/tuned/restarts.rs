//! When a search that finds nothing starts afresh.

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
        unit: 100,
    };

    /// The backtracks of the attempt after restart number `restart`, from 1.
    pub fn backtracks_after(self, restart: u64) -> u64 {
        self.unit * luby(restart)
    }
}

/// Luby's sequence, from position 1, which is within a logarithm of the best fixed cutoff.
///
/// Position `2^k - 1` holds `2^(k-1)`, and after it the sequence repeats from its start.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luby_repeats_itself_and_then_doubles() {
        let sequence: Vec<u64> = (1..=15).map(luby).collect();
        assert_eq!(sequence, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
