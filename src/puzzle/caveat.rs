//! What a reader should be told of a puzzle that was read.

use std::fmt;

use itertools::Itertools;

use super::diagnose::Impossible;
use crate::board::Size;

/// A way in which a puzzle may differ from what its setter meant. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caveat {
    /// Its link says or shows that further rules apply. This is the first sign of them, in words.
    ExtraRules(String),
    /// Its link has no fleet that fits its counts, and they add up to this usual one.
    UsualFleet(Vec<u32>),
    /// It has a fleet of its own, which isn't the one that its reader was given.
    OwnFleet,
    /// Its sheet leaves open whether an empty line at an edge is the board's. It was read at this
    /// size.
    BlankEdge(Size),
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ExtraRules(found) => write!(
                f,
                "this is a variant with extra rules ({found}), and only the usual ones are applied"
            ),
            Self::OwnFleet => f.write_str("it has a fleet of its own, so the given one isn't used"),
            Self::BlankEdge(size) => write!(
                f,
                "the board is read as {size}; if it has a further row or column at an edge, write \
                 `?` as that line's count"
            ),
            Self::UsualFleet(fleet) => write!(
                f,
                "the link has no fleet that fits its counts, so the usual {} is guessed from them",
                fleet.iter().format(",")
            ),
        }
    }
}

/// `reason`, which also says if the fleet was guessed, as the fault may then be ours.
pub(super) fn qualified(reason: Impossible, caveats: &[Caveat]) -> Impossible {
    for caveat in caveats {
        if let Caveat::UsualFleet(fleet) = caveat {
            return Impossible::new(format!(
                "{reason}; the fleet {} was only guessed, so give the right one with --fleet, or \
                 as `fleet` in the API",
                fleet.iter().format(",")
            ));
        }
    }
    reason
}
