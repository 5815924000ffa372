//! The sums that a solution must meet exactly: the options of each group, and the counts.

use itertools::Itertools;

use crate::bit_set::BitSet;
use crate::csp::cover::Cover;

pub(super) struct Quota {
    pub total: usize,
    /// What each option adds.
    pub shares: Vec<usize>,
}

/// `None` if some quota plainly can't be met.
pub(super) fn quotas(cover: &Cover) -> Option<Vec<Quota>> {
    let mut quotas = group_quotas(cover)?;
    for (index, &total) in cover.totals.iter().enumerate() {
        let shares = cover
            .options()
            .map(|option| cover.share(option, index))
            .collect();
        quotas.push(Quota {
            total: total as usize,
            shares,
        });
    }
    let is_in_reach = |quota: &Quota| quota.total == 0 || quota.shares.iter().any(|&it| it > 0);
    quotas.iter().all(is_in_reach).then_some(quotas)
}

/// A quota for each group.
///
/// Primary items that only one group can use, and no two of which one option can, each take an
/// option of that group. Leaving those out of its quota keeps states from spending them elsewhere.
fn group_quotas(cover: &Cover) -> Option<Vec<Quota>> {
    let users = cover.users();
    let mut wanted = cover.wanted.clone();
    let mut reserved = BitSet::with_capacity(cover.ids.len());
    for &item in &cover.primary {
        let coverers = users
            .get(item as usize)
            .iter()
            .map(|&it| it as usize)
            .collect_vec();
        if let Ok(group) = coverers.iter().map(|&it| cover.group(it)).all_equal_value()
            && !coverers.iter().any(|&option| reserved.contains(option))
        {
            wanted[group] = wanted[group].checked_sub(1)?;
            reserved.extend(coverers.iter().copied());
        }
    }
    let quotas = wanted.into_iter().enumerate().map(|(group, total)| {
        let mut shares = vec![0; cover.ids.len()];
        for option in cover.of_group(group) {
            shares[option] = usize::from(!reserved.contains(option));
        }
        Quota { total, shares }
    });
    Some(quotas.collect())
}
