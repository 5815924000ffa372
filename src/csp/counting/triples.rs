//! The ways to make three picks, by inclusion and exclusion.
//!
//! An option is *open* if it clashes with none that the caller has chosen already. The caller
//! tries each option for a fourth pick, and each leaves another set of open options.
//!
//! Take an option `a` of the first pick. Let `B` and `C` be the options open to the second and
//! third, and `b` and `c` those among them that clash with `a`: its *neighbours*. Let `E(X, Y)` be
//! the number of pairs from `X` and `Y` that clash. The number of solutions with `a` is the pairs
//! that avoid it, less those of them that clash with each other:
//!
//! ```text
//! marginal(a) = (|B| − |b|) × (|C| − |c|) − E(B, C) + E(b, C) + E(B, c) − E(b, c)
//! ```
//!
//! `E(B, C)` is the same for every `a`, and the other terms are sums over its few neighbours. This
//! is done for [`LANES`] sets of open options at once. Each has a lane of its own in every sum,
//! which the compiler turns into vector code.
//!
//! # Example
//!
//! Of four items in a row, the first pick takes two that are next to each other, and two other
//! picks take one each. With `a` on the first two, `|B| = |C| = 4` and `|b| = |c| = 2`. The short
//! options clash only on the same item, so `marginal(a) = 2 × 2 − 4 + 2 + 2 − 2 = 2`: they take the
//! last two, either way round. The first pick has three such options, which makes 6 solutions.

use std::ops::Range;

use itertools::Itertools;
use multiversion::multiversion;

use crate::bit_set::BitSet;

/// How many sets of open options are counted at once.
pub(super) const LANES: usize = 32;

/// A number for each set. Sums wrap on the way, and come out right because every result fits.
type Lanes = [u16; LANES];
const ZEROS: Lanes = [0; LANES];

/// For summing over one list of shared neighbours, beside a unit for each of its entries.
const TICKS_PER_LIST: u64 = 4;

/// Some options of one group, counted from the first of that group.
type Neighbours = Vec<u16>;

/// One of the three picks, as the first of the formula. The next two, cyclically, are its second
/// and third.
struct Role {
    options: Range<usize>,
    /// For each option.
    neighbourhoods: Vec<Neighbourhood>,
}

/// What clashes with one option, open or not.
struct Neighbourhood {
    seconds: Neighbours,
    thirds: Neighbours,
    /// For each of `seconds`, those of `thirds` that clash with it too.
    shared: Vec<Neighbours>,
}

impl Role {
    fn new(picks: [&Range<usize>; 3], clash: impl Fn(usize, usize) -> bool) -> Self {
        let [own, second_pick, third_pick] = picks;
        let neighbours = |option: usize, pick: &Range<usize>| -> Neighbours {
            let clashing = pick.clone().positions(|other| clash(option, other));
            clashing.map(|index| index as u16).collect()
        };
        let neighbourhoods = own.clone().map(|option| {
            let seconds = neighbours(option, second_pick);
            let thirds = neighbours(option, third_pick);
            let shared = seconds.iter().map(|&second| {
                let second = second_pick.start + usize::from(second);
                let clashes = |&third: &u16| clash(second, third_pick.start + usize::from(third));
                thirds.iter().copied().filter(clashes).collect()
            });
            Neighbourhood {
                shared: shared.collect(),
                seconds,
                thirds,
            }
        });
        Self {
            options: own.clone(),
            neighbourhoods: neighbourhoods.collect(),
        }
    }
}

/// The tables for three picks of given groups.
pub(super) struct Triples {
    roles: [Role; 3],
    /// The formula tells equal picks apart, and so finds each solution this many times.
    orders: u64,
    /// The price of one call of [`Triples::count`].
    pub work: u64,
}

impl Triples {
    /// From each pick's options. `None` if they are too many. An option must clash with itself.
    pub fn new(picks: [Range<usize>; 3], clash: impl Fn(usize, usize) -> bool) -> Option<Self> {
        if !picks.iter().all(|options| Self::can_hold(options.len())) {
            return None;
        }
        let [x, y, z] = &picks;
        let roles = [[x, y, z], [y, z, x], [z, x, y]].map(|picks| Role::new(picks, &clash));
        let neighbourhoods = roles.iter().flat_map(|role| &role.neighbourhoods);
        let lists = neighbourhoods.flat_map(|it| &it.shared);
        let work = lists.map(|list| list.len() as u64 + TICKS_PER_LIST).sum();
        let orders = match picks.iter().unique().count() {
            1 => 6,
            2 => 2,
            _ => 1,
        };
        Some(Self {
            roles,
            orders,
            work,
        })
    }

    /// Whether groups with this many options can be counted. A marginal is at most that number
    /// squared, and must fit a lane.
    pub fn can_hold(options: usize) -> bool {
        options <= usize::from(u16::MAX.isqrt())
    }

    /// The solutions of each of up to [`LANES`] sets of open options. Adds each option's
    /// solutions, over all the sets, to `marginals`.
    pub fn count(&self, open: &[BitSet], marginals: &mut [u128]) -> [u64; LANES] {
        count_in_lanes(self, open, marginals)
    }
}

/// For each option of a role, some numbers that are 0 in the lanes where it isn't open.
#[derive(Default)]
struct RoleLanes {
    /// 1 in the lanes where it is open.
    is_open: Vec<Lanes>,
    /// `|b|`: its open neighbours in the next role.
    second_degrees: Vec<Lanes>,
    /// `|c|`: those in the role after.
    third_degrees: Vec<Lanes>,
}

/// This and all that it calls are inlined plain loops: only those get the wider instructions.
#[multiversion(targets("x86_64+avx2"))]
fn count_in_lanes(triples: &Triples, open: &[BitSet], marginals: &mut [u128]) -> [u64; LANES] {
    let Triples { roles, orders, .. } = triples;
    let lanes = fill_lanes(roles, open);
    let mut solutions = [0u32; LANES];
    for (index, role) in roles.iter().enumerate() {
        // Equal picks have equal marginals, so the first of them stands for all.
        let is_alike = |other: &&Role| other.options == role.options;
        if roles[..index].iter().any(|earlier| is_alike(&earlier)) {
            continue;
        }
        let alike = roles.iter().filter(is_alike).count() as u64;
        let formula = Formula::new(&lanes, index);
        // Any one role's marginals add up to all the solutions.
        solutions = [0; LANES];
        for (at, neighbourhood) in role.neighbourhoods.iter().enumerate() {
            if lanes[index].is_open[at] == ZEROS {
                continue;
            }
            let mut in_all_lanes = 0;
            for (total, marginal) in solutions
                .iter_mut()
                .zip(formula.marginal(at, neighbourhood))
            {
                *total += u32::from(marginal);
                in_all_lanes += u32::from(marginal);
            }
            let marginal = u64::from(in_all_lanes) * alike / orders;
            marginals[role.options.start + at] += u128::from(marginal);
        }
    }
    solutions.map(|ordered| u64::from(ordered) / orders)
}

#[inline(always)]
fn fill_lanes(roles: &[Role; 3], open: &[BitSet]) -> [RoleLanes; 3] {
    let mut all: [RoleLanes; 3] = Default::default();
    for (role, lanes) in roles.iter().zip(&mut all) {
        lanes.is_open = vec![ZEROS; role.options.len()];
        for (lane, open) in open.iter().enumerate() {
            for (option, is_open) in role.options.clone().zip(&mut lanes.is_open) {
                is_open[lane] = u16::from(open.contains(option));
            }
        }
    }
    for (index, role) in roles.iter().enumerate() {
        for (at, neighbourhood) in role.neighbourhoods.iter().enumerate() {
            let is_open = all[index].is_open[at];
            let seconds = sum_at(&all[(index + 1) % 3].is_open, &neighbourhood.seconds);
            let thirds = sum_at(&all[(index + 2) % 3].is_open, &neighbourhood.thirds);
            all[index].second_degrees.push(times(is_open, seconds));
            all[index].third_degrees.push(times(is_open, thirds));
        }
    }
    all
}

/// The formula for one role, with the terms that all its options share.
struct Formula<'a> {
    first: &'a RoleLanes,
    second: &'a RoleLanes,
    third: &'a RoleLanes,
    /// `|B|`
    seconds: Lanes,
    /// `|C|`
    thirds: Lanes,
    /// `E(B, C)`
    clashes: Lanes,
}

impl<'a> Formula<'a> {
    #[inline(always)]
    fn new(lanes: &'a [RoleLanes; 3], role: usize) -> Self {
        let second = &lanes[(role + 1) % 3];
        let third = &lanes[(role + 2) % 3];
        Self {
            first: &lanes[role],
            second,
            third,
            seconds: sum(&second.is_open),
            thirds: sum(&third.is_open),
            clashes: sum(&second.second_degrees),
        }
    }

    /// For the role's option number `at`, whose neighbourhood is `near`.
    #[inline(always)]
    fn marginal(&self, at: usize, near: &Neighbourhood) -> Lanes {
        // (|B| − |b|) × (|C| − |c|) − E(B, C)
        let clear_seconds = minus(self.seconds, self.first.second_degrees[at]);
        let clear_thirds = minus(self.thirds, self.first.third_degrees[at]);
        let mut pairs = minus(times(clear_seconds, clear_thirds), self.clashes);
        // + E(b, C) + E(B, c). Cyclically, `C` is the second's second, and `B` the third's third.
        pairs = plus(pairs, sum_at(&self.second.second_degrees, &near.seconds));
        pairs = plus(pairs, sum_at(&self.third.third_degrees, &near.thirds));
        // − E(b, c)
        for (&second, shared) in near.seconds.iter().zip(&near.shared) {
            let is_open = self.second.is_open[usize::from(second)];
            pairs = minus(pairs, times(is_open, sum_at(&self.third.is_open, shared)));
        }
        times(self.first.is_open[at], pairs)
    }
}

macro_rules! lane_by_lane {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        fn $name(mut a: Lanes, b: Lanes) -> Lanes {
            for lane in 0..LANES {
                a[lane] = a[lane].$operation(b[lane]);
            }
            a
        }
    )*};
}
lane_by_lane!(plus: wrapping_add, minus: wrapping_sub, times: wrapping_mul);

#[inline(always)]
fn sum(all: &[Lanes]) -> Lanes {
    let mut total = ZEROS;
    for &lanes in all {
        total = plus(total, lanes);
    }
    total
}

#[inline(always)]
fn sum_at(all: &[Lanes], indices: &[u16]) -> Lanes {
    let mut total = ZEROS;
    for &index in indices {
        total = plus(total, all[usize::from(index)]);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_is_right() {
        let long = (0..3).map(|start| start..start + 2);
        let short = (0..4).map(|start| start..start + 1);
        let cells = long.chain(short.clone()).chain(short).collect_vec();
        let clash = |a: usize, b: usize| cells[a].clone().any(|cell| cells[b].contains(&cell));
        let triples = Triples::new([0..3, 3..7, 7..11], clash).unwrap();
        let open = [BitSet::from_members(11, 0..11)];

        let lanes = fill_lanes(&triples.roles, &open);
        let formula = Formula::new(&lanes, 0);
        let shared_terms = [formula.seconds, formula.thirds, formula.clashes];
        assert_eq!(shared_terms.map(|term| term[0]), [4, 4, 4]);
        assert_eq!(lanes[0].second_degrees[0][0], 2);
        assert_eq!(lanes[0].third_degrees[0][0], 2);

        let mut marginals = [0; 11];
        assert_eq!(triples.count(&open, &mut marginals)[0], 6);
        assert_eq!(marginals[..3], [2, 2, 2]);
    }
}
