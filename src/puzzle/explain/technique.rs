//! The techniques by name, and the grades that they fall into.

use crate::text::named_enum;

/// How hard a puzzle is: the least level of technique that finishes it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// Line counts, and what a ship's parts say about the cells around them.
    Easy,
    /// Which ships are left, and where there is room for them.
    Medium,
    /// What all remaining placements agree on, and counts over several lines.
    Hard,
    /// Fitting several ships or lines together, or supposing something and reaching a contradiction.
    Expert,
}

named_enum!(Grade);

/// A kind of deduction, as a reader is told it. `docs/techniques.md` has an example of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the manual has a section for each")]
pub enum Technique {
    CountMet,
    CountNeedsAll,
    Piece,
    Corners,
    OnlyPlace,
    TooLong,
    UsedUp,
    Total,
    Crowding,
    NoRoom,
    Overlap,
    Through,
    Capacity,
    Parity,
    LineFill,
    Together,
    Area,
    Suppose,
    Cases,
    /// One placement that [`Technique::Cases`] rules out.
    Case,
}

named_enum!(Technique);

impl Technique {
    /// The least grade of a puzzle that needs it.
    pub fn grade(self) -> Grade {
        match self {
            Self::CountMet | Self::CountNeedsAll | Self::Piece | Self::Corners => Grade::Easy,
            Self::OnlyPlace | Self::TooLong | Self::UsedUp => Grade::Medium,
            Self::Total | Self::Crowding | Self::NoRoom | Self::Overlap | Self::Through => {
                Grade::Hard
            }
            Self::Capacity | Self::Parity | Self::LineFill | Self::Together | Self::Area => {
                Grade::Expert
            }
            Self::Suppose | Self::Cases | Self::Case => Grade::Expert,
        }
    }
}
