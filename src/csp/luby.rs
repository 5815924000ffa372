//! How long each attempt of a restarting search is.

/// Luby's sequence, from position 1, which is within a logarithm of the best fixed cutoff.
///
/// Position `2^k - 1` holds `2^(k-1)`, and after it the sequence repeats from its start.
pub(crate) fn luby(mut position: u64) -> u64 {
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
