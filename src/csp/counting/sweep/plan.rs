//! How the sweep's states are packed into a word, and each step as arithmetic on that word.
//!
//! ```text
//! high   guard | quota 1's field | guard | quota 0's field | items taken   low
//! ```
//!
//! The items are in the order that they are last needed, so each step shifts out those that nothing
//! further can use. A quota's field starts so far below its guard bit that meeting the quota fills
//! it with ones, and going over sets the guard. A field for a quota of 5 goes from `010` to `111`.

use itertools::Itertools;

use super::forecast::forecast;
use super::quotas::Quota;
use super::schedule::Schedule;
use crate::csp::cover::{Cover, Item};

pub(super) struct SweepPlan {
    pub steps: Vec<SweepStep>,
    /// The state before anything is placed.
    pub start: u128,
    /// A mask of the guard bits.
    pub guards: u128,
    /// A mask of the items' bits.
    pub item_bits: u128,
    /// How many low bits a state uses.
    state_bits: u32,
}

/// The choice among the options that start at one item, or none of them.
pub(super) struct SweepStep {
    pub options: Vec<PackedOption>,
    /// The bits of the primary items that no later step can cover.
    pub primary_due: u128,
    /// How many items no later step can use.
    pub expired: u32,
    /// In each field, one more than the later steps can add. A state that can still meet every
    /// quota reaches every guard when this is added.
    pub headroom: u128,
    /// The states from this one up have met every quota, and nothing that they can still take or
    /// must still cover is near. So their items no longer matter, and they are one state.
    pub finished: u128,
    /// A forecast of the number of states after the step.
    pub states: f64,
}

/// An option, as it acts on a state at its step.
pub(super) struct PackedOption {
    /// Its index in the cover.
    pub index: usize,
    /// The bits that must be clear.
    pub items: u128,
    /// Those bits, and what the option adds to each field.
    pub addition: u128,
}

impl SweepPlan {
    /// `None` if a state doesn't fit in 128 bits.
    pub fn new(cover: &Cover, schedule: &Schedule, quotas: &[Quota]) -> Option<Self> {
        let order = ExpiryOrder::new(schedule);
        let item_width = order.width(cover, schedule);
        let mut plan = Self {
            steps: Vec::new(),
            start: 0,
            guards: 0,
            item_bits: 1u128.checked_shl(item_width)? - 1,
            state_bits: item_width,
        };
        // A quota of zero needs no field: the options that add to it are left out.
        let mut fields = Vec::new();
        for quota in quotas.iter().filter(|quota| quota.total > 0) {
            let shift = plan.state_bits;
            let width = quota.total.ilog2() + 1;
            plan.guards |= 1u128.checked_shl(shift + width)?;
            plan.start |= ((1 << width) - 1 - quota.total as u128) << shift;
            plan.state_bits += width + 1;
            fields.push(QuotaField::new(quota, shift, schedule));
        }
        let all_met =
            1u128.unbounded_shl(plan.state_bits).wrapping_sub(1) & !plan.guards & !plan.item_bits;
        let is_near = near_unfinished_business(cover, schedule, quotas);
        let forecast = forecast(cover, schedule, &quotas[..cover.wanted.len()]);
        for (step, options) in schedule.steps.iter().enumerate() {
            let fits = |&option: &usize| quotas.iter().all(|it| it.shares[option] <= it.total);
            let options = options.iter().copied().filter(fits);
            plan.steps.push(SweepStep {
                finished: if is_near[step] { u128::MAX } else { all_met },
                states: forecast[step],
                ..pack_step(step, options, cover, &order, &fields)
            });
        }
        Some(plan)
    }

    /// Whether a state fits in 64 bits.
    pub fn is_narrow(&self) -> bool {
        self.state_bits < u64::BITS
    }
}

/// For each step, whether a primary item is live after it, or an item of an option that adds to no
/// quota.
fn near_unfinished_business(cover: &Cover, schedule: &Schedule, quotas: &[Quota]) -> Vec<bool> {
    let is_free = |&option: &usize| quotas.iter().all(|quota| quota.shares[option] == 0);
    let free_options = (0..cover.ids.len()).filter(is_free);
    let items = free_options.flat_map(|option| cover.items.get(option));
    let mut is_near = vec![false; schedule.steps.len()];
    for &item in items.chain(&cover.primary) {
        if let Some(lifetime) = schedule.lifetimes[item as usize] {
            is_near[lifetime.first..lifetime.last].fill(true);
        }
    }
    is_near
}

fn pack_step(
    step: usize,
    options: impl Iterator<Item = usize>,
    cover: &Cover,
    order: &ExpiryOrder,
    fields: &[QuotaField],
) -> SweepStep {
    let expiring = order.expired_before(step)..order.expired_before(step + 1);
    let bit = |&item: &Item| 1u128 << (order.rank(item) - expiring.start);
    let options = options.map(|index| {
        let items = cover.items.get(index).iter().map(bit).sum();
        let shares: u128 = fields.iter().map(|field| field.share(index)).sum();
        PackedOption {
            index,
            items,
            addition: items + shares,
        }
    });
    let is_due = |&&item: &&Item| expiring.contains(&order.rank(item));
    SweepStep {
        options: options.collect(),
        primary_due: cover.primary.iter().filter(is_due).map(bit).sum(),
        expired: expiring.len() as u32,
        headroom: fields.iter().map(|field| field.headroom(step)).sum(),
        finished: u128::MAX,
        states: 0.0,
    }
}

/// The items in the order of their last steps. At any step, an item's bit is its rank in this order
/// less the number of items that have expired.
struct ExpiryOrder {
    /// For each item.
    ranks: Vec<usize>,
    /// For each rank.
    last_steps: Vec<usize>,
}

impl ExpiryOrder {
    fn new(schedule: &Schedule) -> Self {
        let lifetimes = schedule.lifetimes.iter().enumerate();
        let used = lifetimes.filter_map(|(item, lifetime)| Some((lifetime.as_ref()?.last, item)));
        let mut ranks = vec![0; schedule.lifetimes.len()];
        let mut last_steps = Vec::new();
        for (last_step, item) in used.sorted_unstable() {
            ranks[item] = last_steps.len();
            last_steps.push(last_step);
        }
        Self { ranks, last_steps }
    }

    fn rank(&self, item: Item) -> usize {
        self.ranks[item as usize]
    }

    fn expired_before(&self, step: usize) -> usize {
        self.last_steps.partition_point(|&last| last < step)
    }

    /// The number of bits that the items need at the widest step.
    fn width(&self, cover: &Cover, schedule: &Schedule) -> u32 {
        let mut width = 0;
        for (step, options) in schedule.steps.iter().enumerate() {
            let expired = self.expired_before(step);
            for &item in options.iter().flat_map(|&it| cover.items.get(it)) {
                width = width.max(self.rank(item) - expired + 1);
            }
        }
        width as u32
    }
}

/// Where a state keeps a quota.
struct QuotaField<'a> {
    quota: &'a Quota,
    shift: u32,
    /// For each step, the most that it can add.
    max_shares: Vec<usize>,
}

impl<'a> QuotaField<'a> {
    fn new(quota: &'a Quota, shift: u32, schedule: &Schedule) -> Self {
        let max_shares = schedule.steps.iter().map(|options| {
            let shares = options.iter().map(|&option| quota.shares[option]);
            shares.max().unwrap_or(0)
        });
        Self {
            quota,
            shift,
            max_shares: max_shares.collect(),
        }
    }

    fn share(&self, option: usize) -> u128 {
        (self.quota.shares[option] as u128) << self.shift
    }

    /// This field's part of [`SweepStep::headroom`].
    fn headroom(&self, step: usize) -> u128 {
        let to_come: usize = self.max_shares[step + 1..].iter().sum();
        (to_come.min(self.quota.total) as u128 + 1) << self.shift
    }
}
