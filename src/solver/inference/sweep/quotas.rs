//! The sums that a layout must meet exactly: the ships of each type, and the region counts.

use itertools::Itertools;

use crate::board::BitSet;
use crate::solver::inference::exact_cover::ExactCover;

/// A state bounds the ships of each type of the vector in one byte of a word, below a guard bit.
const MAX_TYPES: usize = 8;
pub(super) const MAX_SHIPS: usize = 127;

pub(super) struct Quota {
    pub total: usize,
    /// What each option adds.
    pub shares: Vec<usize>,
}

/// A cover's quotas, by where the sweep keeps track of them.
pub(super) struct Quotas {
    /// Ship types, of which each option adds one to at most one.
    pub in_vector: Vec<Quota>,
    pub in_state: Vec<Quota>,
}

impl Quotas {
    /// With a vector of at most `max_length` fleets. `None` if some quota plainly can't be met.
    pub fn new(cover: &ExactCover, max_length: usize) -> Option<Self> {
        let mut in_vector = Vec::new();
        let mut in_state = Vec::new();
        let mut length = 1;
        for quota in ship_quotas(cover)? {
            let has_room = length * (quota.total + 1) <= max_length && in_vector.len() < MAX_TYPES;
            if has_room && (1..=MAX_SHIPS).contains(&quota.total) {
                length *= quota.total + 1;
                in_vector.push(quota);
            } else {
                in_state.push(quota);
            }
        }
        for (index, &total) in cover.counts.iter().enumerate() {
            let shares = cover.options.iter().map(|it| it.shares[index]).collect();
            in_state.push(Quota { total, shares });
        }
        let is_in_reach = |quota: &Quota| quota.total == 0 || quota.shares.iter().any(|&it| it > 0);
        let are_in_reach = in_vector.iter().chain(&in_state).all(is_in_reach);
        are_in_reach.then_some(Self {
            in_vector,
            in_state,
        })
    }

    /// The number of fleets that might be left.
    pub fn vector_length(&self) -> usize {
        self.in_vector.iter().map(|it| it.total + 1).product()
    }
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
