//! The sizes at which the engines change their ways.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The conflicts between restarts, and between guesses, are these times Luby's sequence.
    pub restart_unit: u64,
    pub guess_unit: u64,
    /// The least conflicts between two reductions of the learnt clauses.
    pub reduction_interval: u64,
    /// The learning search lists a closure's combinations up to this many, and then asks it
    /// instead.
    pub max_listed_tuples: usize,
    /// Past this, branch and bound goes depth first.
    pub max_bytes_set_aside: usize,
    /// Beyond this many edges, SAT states a sum by adders. They are far smaller, but propagate
    /// little.
    pub max_diagram_edges: i128,
    /// Up to here varisat notices a deadline within milliseconds.
    pub max_clauses_in_place: usize,
    /// The learning search visits solutions for this long before a count is first tried.
    pub ticks_before_counting: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            restart_unit: 100,
            guess_unit: 300,
            reduction_interval: 800,
            max_listed_tuples: 50_000,
            max_bytes_set_aside: 48 << 20,
            max_diagram_edges: 200_000,
            max_clauses_in_place: 100_000,
            ticks_before_counting: 2_000_000,
        }
    }
}

#[cfg(test)]
impl Tuning {
    /// So that problems small enough for brute force go through it all.
    pub const TINY: Self = Self {
        restart_unit: 2,
        guess_unit: 8,
        reduction_interval: 10,
        max_listed_tuples: 1,
        max_bytes_set_aside: 5000,
        max_diagram_edges: 60,
        max_clauses_in_place: 300,
        ticks_before_counting: 1,
    };
}
