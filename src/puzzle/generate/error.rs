//! Why no puzzle was made.

use std::ops::RangeInclusive;

use crate::Limit;
use crate::puzzle::bent::ShipTooLarge;
use crate::puzzle::diagnose::Impossible;
use crate::puzzle::explain::Grade;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The fleet plainly can't fit, or what was to be started from breaks the rules.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// No way to place the fleet was found.
    #[error("the fleet can't fit: no way to place it was found")]
    Crowded,
    /// There are fewer counts than were to be hidden.
    #[error("the board has only {0} counts to hide")]
    TooFewCounts(usize),
    /// The search for a solution of the puzzle to start from ran out of work.
    #[error("no solution of the puzzle was found within the work allowed")]
    Unproved,
    /// No puzzle of this grade was found.
    #[error("no {} puzzle was found for this size and fleet", .0.name())]
    Grade(Grade),
    /// No puzzle had a score in the range. These are the least and the greatest that were found.
    #[error("no puzzle with such a score was found; the others scored {} to {}", .0.start(), .0.end())]
    Score(RangeInclusive<u32>),
    /// A bent ship is too large for the techniques.
    #[error(transparent)]
    ShipTooLarge(#[from] ShipTooLarge),
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
}
