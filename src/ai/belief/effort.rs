//! How much work a belief may take.

use crate::game::Rules;
use crate::model::Spacing;
use crate::text::named_enum;

/// How much work one decision may take. It is counted, not timed, so a seed gives the same game on
/// any machine.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Effort {
    /// A second or two for a whole 20x10 game.
    Fast,
    /// About a second for the slowest move.
    #[default]
    Normal,
}

named_enum!(Effort);

/// The work for each way of inferring, in the steps of [`Budget::work`](crate::Budget::work).
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// For counting the layouts.
    pub counting: u64,
    /// For drawing them, where that fails.
    pub drawing: u64,
    /// For counting and drawing histories in which a ship may have moved.
    pub moves: u64,
}

impl Effort {
    /// With up to this many layouts left, shots are played out against them all.
    pub(in crate::ai) const fn layouts_to_play_out(self) -> u128 {
        match self {
            Self::Fast => 20_000,
            Self::Normal => 200_000,
        }
    }

    /// The same time for a move, shared out to suit `rules`.
    pub(super) fn allowance_under(self, rules: &Rules) -> Allowance {
        let usual = self.allowance();
        let needs_more_draws = rules.spacing() == Spacing::Apart || rules.draft_budget().is_some();
        match self {
            // The cases in which a ship moved need time too.
            Self::Fast if rules.moves() > 0 => Allowance {
                counting: 25_000,
                ..usual
            },
            Self::Normal if rules.moves() > 0 => Allowance {
                counting: 3_800_000,
                ..usual
            },
            // Most draws are rejected, or many fleets share them. So many keep the margin within 0.01.
            Self::Normal if needs_more_draws => Allowance {
                counting: 5_000_000,
                drawing: 4_000_000,
                ..usual
            },
            _ => usual,
        }
    }

    pub(super) const fn allowance(self) -> Allowance {
        match self {
            Self::Fast => Allowance {
                counting: 30_000,
                drawing: 20_000,
                moves: 30_000,
            },
            Self::Normal => Allowance {
                counting: 16_000_000,
                drawing: 1_000_000,
                moves: 8_000_000,
            },
        }
    }
}
