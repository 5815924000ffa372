//! How long the searches' turns are.

use crate::csp;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub engines: csp::Tuning,
    /// From the side of a bitboard, and whether the puzzle has hints.
    pub pace: fn(usize, bool) -> Pace,
    /// The learning search's turn.
    pub ticks_per_turn: u64,
    /// With the tuned search, and without.
    pub beside_tuned: Split,
    pub alone: Split,
    /// Layouts are many once there are more than this.
    pub max_remembered: usize,
    /// The searches wait once they hold this many layouts, which bounds their memory.
    pub max_held: usize,
}

/// How branch and bound shares its time with the learning search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    /// Its ticks before the learning search is set up, which most problems don't outlast.
    pub head_start_ticks: i64,
    /// After that, its ticks for each of the learning search's.
    pub share: i64,
}

/// How soon the tuned search stalls, and how the work is then shared with the others.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// A worker looks at the clock between slices.
    pub steps_per_slice: u64,
    /// At most this many backtracks count as a stall.
    pub patience: u64,
    /// How long the first worker searches alone.
    pub head_start_slices: usize,
    /// The other searches need as long as so many rounds to set up and get anywhere.
    pub rounds_alone: usize,
    /// Their ticks for each slice of a round, at first and at most. The longer the tuned search
    /// fails, the less likely it is to finish.
    pub others_ticks: u64,
    pub most_others_ticks: u64,
}

/// On a small board the tuned search mostly finishes first, and has about half of the time. On a
/// large one it is quick or hopeless, and the others have nearly all. Hints make it likelier to be
/// hopeless, as they leave few solutions.
fn usual_pace(side: usize, has_hints: bool) -> Pace {
    let small = Pace {
        steps_per_slice: 256,
        patience: u64::MAX,
        head_start_slices: 32,
        rounds_alone: 16,
        others_ticks: 560_000,
        most_others_ticks: 4_500_000,
    };
    let large = Pace {
        patience: 30,
        head_start_slices: if has_hints { 2 } else { 32 },
        rounds_alone: 0,
        others_ticks: 28_000_000,
        most_others_ticks: 28_000_000,
        ..small
    };
    if side <= 16 { small } else { large }
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            engines: csp::Tuning::default(),
            pace: usual_pace,
            ticks_per_turn: 180_000,
            // A straight fleet that outlasts the head start is often the learning search's.
            beside_tuned: Split {
                head_start_ticks: 15_000_000,
                share: 2,
            },
            alone: Split {
                head_start_ticks: 40_000_000,
                share: 10,
            },
            max_remembered: 32,
            max_held: 2000,
        }
    }
}

#[cfg(test)]
impl Tuning {
    /// So that problems small enough for brute force go through it all.
    pub const TINY: Self = Self {
        engines: csp::Tuning::TINY,
        pace: |_, _| Pace {
            steps_per_slice: 1,
            patience: u64::MAX,
            head_start_slices: 2,
            rounds_alone: 1,
            others_ticks: 2800,
            most_others_ticks: 5600,
        },
        ticks_per_turn: 2800,
        beside_tuned: Split {
            head_start_ticks: 4200,
            share: 1,
        },
        alone: Split {
            head_start_ticks: 4200,
            share: 1,
        },
        max_remembered: 4,
        max_held: 8,
    };
}
