//! What sampling gives: marginals from weighted draws, and how far they can be trusted.

use super::count::ModelCount;
use crate::board::BitSet;
use crate::model::Ship;

/// The parts of a ship that have been hit, by their positions in its hull.
pub(crate) type DamagedParts = BitSet<[u64; 1]>;

/// The number of layouts and each placement's chance, from weighted random draws.
#[derive(Debug, Default)]
pub(crate) struct Estimate {
    /// The number of layouts; for histories, each weighted by the chance of its moves.
    pub layouts: f64,
    /// The effective sample size: how many equally weighted draws would be as good.
    pub draws: f64,
    /// Only the placements that some draw had.
    pub marginals: Vec<Marginal>,
}

/// The chance that a ship lies somewhere, with some damage.
#[derive(Debug)]
pub(crate) struct Marginal {
    pub ship: Ship,
    /// Filled in only for histories. Where nothing has moved, the hits on its cells say as much.
    pub damage: DamagedParts,
    pub chance: f64,
}

/// A count is as good as infinitely many draws.
impl From<&ModelCount> for Estimate {
    fn from(count: &ModelCount) -> Self {
        let marginals = count.marginals.iter().map(|marginal| Marginal {
            ship: marginal.ship,
            damage: DamagedParts::EMPTY,
            chance: marginal.layouts as f64 / count.layouts as f64,
        });
        Self {
            layouts: count.layouts as f64,
            draws: f64::INFINITY,
            marginals: marginals.collect(),
        }
    }
}

/// Running sums over the importance weights `w` of some tries. A failed try has `w = 0`.
#[derive(Default)]
pub(super) struct WeightSums {
    pub tries: f64,
    /// `Σw`
    pub weight: f64,
    /// `Σw²`
    squared_weight: f64,
}

impl WeightSums {
    /// Records the weight of a try that succeeded.
    pub fn add(&mut self, weight: f64) {
        self.weight += weight;
        self.squared_weight += weight * weight;
    }

    /// The marginal of a ship whose draws weigh `weight` together, if it was drawn at all.
    pub fn marginal(&self, ship: Ship, damage: DamagedParts, weight: f64) -> Option<Marginal> {
        (weight > 0.0).then(|| Marginal {
            ship,
            damage,
            chance: weight / self.weight,
        })
    }

    /// `outcomes` is the total weight of everything that a try could have drawn. The layouts are
    /// then `outcomes × Σw / tries`, and the effective sample size is `(Σw)² / Σw²`.
    pub fn estimate(&self, outcomes: f64, marginals: impl Iterator<Item = Marginal>) -> Estimate {
        if self.squared_weight == 0.0 {
            return Estimate::default();
        }
        Estimate {
            layouts: outcomes * self.weight / self.tries,
            draws: self.weight * self.weight / self.squared_weight,
            marginals: marginals.collect(),
        }
    }
}
