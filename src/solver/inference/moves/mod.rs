//! The moved-ship model: importance sampling over the histories of a fleet in which a ship moved.
//!
//! An *epoch* is a stretch of time in which nothing moves. Between two epochs, one ship that is
//! afloat may move, and it takes its damage along. A *history* is a first layout and its moves. It
//! must have a move, agree with every epoch's evidence, and leave a ship afloat. Its weight is
//!
//! ```text
//! p = timing × Π over its moves of (s / S) × (d / D_free)
//! ```
//!
//! with `timing`, `s` and `d` from the caller's [`MoveWeights`]: `s` is the moved ship's weight and
//! `S` that of all ships afloat, and `d` is the destination's weight and `D_free` that of all the
//! destinations that no other ship blocks. The ship's old place is one of them.
//!
//! A *plan* says which type moved when. Under it a moved ship is several *segments*, each of which
//! lies still for some epochs and must agree only with those. Each plan has a sampling graph, so
//! draws agree with all the evidence however unlikely it made them. But `S` and `D_free` aren't
//! known until the whole fleet is drawn. So histories are drawn as if each of the `n` ships were as
//! likely to move and nothing blocked any destination, and then get an importance weight:
//!
//! ```text
//! q = timing × Π (1 / n) × (d / D_all)        w = p / q = Π (n × s / S) × (D_all / D_free)
//! ```
//!
//! A draw in which two ships clash has `w = 0`. `D_all / D_free` is approximate: it is measured on
//! the first draw that needs it, once for each type and epoch.
//!
//! # Example
//!
//! A row `A B C D` holds a ship of two cells and one of one, which may touch. In the first epoch
//! the long ship is hit at `A`, and `C` is a miss, so they lie at `AB` and `D`. Nothing is seen in
//! the second. Let `timing` be 1/2, `s` be 3 if damaged and `d` be 2 if on `C`, and otherwise 1.
//! For either ship `D_all` is 5 and `D_free` is 3.
//!
//! ```text
//! move          p / timing          q / timing    w
//! long to AB    3/4 × 1/3 = 1/4     1/2 × 1/5     5/2
//! long to BC    3/4 × 2/3 = 1/2     1/2 × 2/5     5/2
//! short to C    1/4 × 2/3 = 1/6     1/2 × 2/5     5/6
//! short to D    1/4 × 1/3 = 1/12    1/2 × 1/5     5/6
//! ```
//!
//! The histories weigh 1/2 in all. The long ship is at `BC` with the chance 1/2, and the short one
//! at `C` with the chance 1/6.

mod epochs;
mod histories;
mod plans;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use epochs::Epoch;
use epochs::EpochTables;
use histories::HistorySampler;
use itertools::Itertools;
use plans::PlanSet;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
pub(crate) use weights::{EpochSet, MoveWeights};

use super::estimate::Estimate;
use super::exact_cover::MAX_ITEM_WORDS;
use crate::board::BitSet;
use crate::model::Fact;

/// Where the ships lie after the last of `epochs`, given that at least one has moved. `None` if the
/// evidence is impossible even so.
///
/// `work` is spent once on plans and again on draws. There must be an epoch, and there should be
/// few: some tables have an entry for every set of them.
pub(crate) fn estimate_moved(
    epochs: &[Epoch],
    weights: &dyn MoveWeights,
    work: u64,
    rng: &mut dyn Rng,
) -> Option<Estimate> {
    let tables = EpochTables::new(epochs);
    let kinds = (0..tables.fleet().len()).collect_vec();
    // Where all evidence names a type, each type's plans can be weighed on their own.
    let factors = if epochs.iter().all(names_every_type) {
        kinds.chunks(1).collect()
    } else {
        vec![&kinds[..]]
    };
    let plan =
        |kinds: &&[usize]| PlanSet::new(&tables, weights, kinds, work / factors.len() as u64);
    let plan_sets = factors.iter().map(plan).collect_vec();
    let sampler = HistorySampler::new(&tables, weights, &plan_sets);
    if sampler.outcomes() == 0.0 {
        let may_have_missed_a_plan = plan_sets.iter().any(|set| set.is_cut_short);
        return may_have_missed_a_plan.then(Estimate::not_found);
    }
    let rng = &mut Xoshiro256PlusPlus::from_rng(rng);
    let size = epochs[0].size();
    let corners = (size.height() + 1) * (size.width() + 1);
    Some(match corners.div_ceil(BitSet::WORD_BITS) {
        ..=4 => sampler.estimate::<4>(work, rng),
        5..=MAX_ITEM_WORDS => sampler.estimate::<MAX_ITEM_WORDS>(work, rng),
        _ => Estimate::not_found(),
    })
}

/// Whether each hit and each count says which type it is about.
fn names_every_type(epoch: &Epoch) -> bool {
    let facts = epoch.facts();
    let has_kind = |cell| {
        let mut facts = facts.iter();
        facts.any(|(at, fact)| at == cell && matches!(fact, Fact::Kind(_)))
    };
    let mut hits = facts.iter().filter(|(_, fact)| *fact != Fact::Water);
    hits.all(|(cell, _)| has_kind(cell)) && epoch.counts().iter().all(|rule| rule.kind.is_some())
}
