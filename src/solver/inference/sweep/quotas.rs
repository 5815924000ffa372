//! The sums that a layout must meet exactly: the ships of each type, and the region counts.

use itertools::Itertools;

use crate::board::BitSet;
use crate::solver::inference::exact_cover::ExactCover;

pub(super) struct Quota {
    pub total: usize,
    /// What each option adds.
    pub shares: Vec<usize>,
}

/// `None` if some quota plainly can't be met.
pub(super) fn quotas(cover: &ExactCover) -> Option<Vec<Quota>> {
    let mut quotas = ship_quotas(cover)?;
    for (index, &total) in cover.counts.iter().enumerate() {
        let shares = cover.options.iter().map(|it| it.shares[index]).collect();
        quotas.push(Quota { total, shares });
    }
    let is_in_reach = |quota: &Quota| quota.total == 0 || quota.shares.iter().any(|&it| it > 0);
    quotas.iter().all(is_in_reach).then_some(quotas)
}

/// A quota for each type.
///
/// Hits that only one type can cover, and no two of which one ship can, each use up a ship of that
/// type. Leaving those ships out of its quota keeps states from spending them elsewhere.
fn ship_quotas(cover: &ExactCover) -> Option<Vec<Quota>> {
    let users = cover.users();
    let mut fleet = cover.fleet.clone();
    let mut reserved = BitSet::with_capacity(cover.options.len());
    for &hit in &cover.hits {
        let coverers = &users[usize::from(hit)];
        if let Ok(kind) = coverers.iter().map(|&it| cover.kind(it)).all_equal_value()
            && !coverers.iter().any(|&option| reserved.contains(option))
        {
            fleet[kind] = fleet[kind].checked_sub(1)?;
            reserved.extend(coverers.iter().copied());
        }
    }
    let quotas = fleet.into_iter().enumerate().map(|(kind, total)| {
        let mut shares = vec![0; cover.options.len()];
        for option in cover.of_kind(kind) {
            shares[option] = usize::from(!reserved.contains(option));
        }
        Quota { total, shares }
    });
    Some(quotas.collect())
}
