//! Counts the ways to place three ships, in many positions at once.
//!
//! A piece's share is the pairs that the other two ships can form, less those that it blocks. By
//! inclusion and exclusion that takes only sums over its few neighbours: the pieces that clash with
//! it. Each position has a lane of its own in every sum, which the compiler turns into vector code.

use std::ops::Range;

use itertools::Itertools;
use multiversion::multiversion;

pub(super) const LANES: usize = 32;

/// Sums wrap on the way, and come out right because every result is known to fit.
type Lanes = [u16; LANES];
const NONE: Lanes = [0; LANES];

/// The pieces of one type that clash with a given piece, counted from the first of their type.
type Neighbours = Vec<u16>;

/// One of the three ships, set against the next two in turn.
struct Role {
    pieces: Range<usize>,
    /// For each piece, its neighbours in the next role and in the one after.
    neighbours: Vec<[Neighbours; 2]>,
    /// For each piece and each neighbour in the next role, the neighbours that they share in the one after.
    shared: Vec<Vec<Neighbours>>,
}

pub(super) struct Triples {
    roles: [Role; 3],
    /// How many orders of equal ships each layout is counted in.
    orders: u64,
    /// The additions that one batch takes.
    pub work: u64,
}

impl Triples {
    /// `None` if a piece's share might not fit a lane. A piece must clash with itself.
    pub fn new(ships: [Range<usize>; 3], clash: impl Fn(usize, usize) -> bool) -> Option<Self> {
        if !Self::can_hold(ships.iter().map(Range::len).max()?) {
            return None;
        }
        let roles = [0, 1, 2].map(|role| {
            let [own, next, last] = [0, 1, 2].map(|step| &ships[(role + step) % 3]);
            let around = |piece: usize, others: &Range<usize>| -> Neighbours {
                others
                    .clone()
                    .positions(|other| clash(piece, other))
                    .map(|index| index as u16)
                    .collect()
            };
            let neighbours = own
                .clone()
                .map(|piece| [around(piece, next), around(piece, last)])
                .collect_vec();
            let shared = neighbours.iter().map(|[seconds, thirds]| {
                let meets = |second: u16, third: u16| {
                    clash(
                        next.start + usize::from(second),
                        last.start + usize::from(third),
                    )
                };
                seconds
                    .iter()
                    .map(|&second| {
                        thirds
                            .iter()
                            .copied()
                            .filter(|&third| meets(second, third))
                            .collect()
                    })
                    .collect()
            });
            Role {
                pieces: own.clone(),
                shared: shared.collect(),
                neighbours,
            }
        });
        let lists = roles.iter().flat_map(|role| role.shared.iter().flatten());
        let work = lists.map(|list| list.len() as u64 + 4).sum();
        Some(Self {
            roles,
            orders: [6, 2, 1][ships.iter().unique().count() - 1],
            work,
        })
    }

    /// Whether types with this many pieces each can be counted.
    pub fn can_hold(pieces: usize) -> bool {
        pieces <= usize::from(u8::MAX)
    }

    /// The layouts of each of up to [`LANES`] positions, given as sets of open pieces. Adds to `shares`.
    pub fn count(&self, positions: &[&[u64]], shares: &mut [u128]) -> [u64; LANES] {
        count_in_lanes(self, positions, shares)
    }
}

/// Plain loops throughout, as an iterator's own code wouldn't get the wider instructions.
#[multiversion(targets("x86_64+avx2"))]
fn count_in_lanes(triples: &Triples, positions: &[&[u64]], shares: &mut [u128]) -> [u64; LANES] {
    let Triples { roles, orders, .. } = triples;
    let mut open = roles.each_ref().map(|role| vec![NONE; role.pieces.len()]);
    for (role, open) in roles.iter().zip(&mut open) {
        for (lane, position) in positions.iter().enumerate() {
            for (piece, lanes) in role.pieces.clone().zip(open.iter_mut()) {
                lanes[lane] = (position[piece / 64] >> (piece % 64) & 1) as u16;
            }
        }
    }
    // For each open piece, how many open pieces of the next role and of the one after clash with it.
    let mut degrees: [[Vec<Lanes>; 2]; 3] = Default::default();
    for (role, degrees) in degrees.iter_mut().enumerate() {
        for (side, degrees) in degrees.iter_mut().enumerate() {
            for (neighbours, &is_open) in roles[role].neighbours.iter().zip(&open[role]) {
                degrees.push(times(
                    is_open,
                    sum_at(&open[(role + 1 + side) % 3], &neighbours[side]),
                ));
            }
        }
    }
    let mut layouts = [0u32; LANES];
    for (index, role) in roles.iter().enumerate() {
        // Equal ships have equal shares, so the first of them stands for all.
        if roles[..index]
            .iter()
            .any(|earlier| earlier.pieces == role.pieces)
        {
            continue;
        }
        let alike = roles
            .iter()
            .filter(|other| other.pieces == role.pieces)
            .count() as u64;
        let (next, last) = ((index + 1) % 3, (index + 2) % 3);
        let (seconds, thirds, clashing) =
            (sum(&open[next]), sum(&open[last]), sum(&degrees[next][0]));
        layouts = [0; LANES];
        for (at, piece) in role
            .pieces
            .clone()
            .enumerate()
            .filter(|&(at, _)| open[index][at] != NONE)
        {
            let [near_seconds, near_thirds] = &role.neighbours[at];
            let mut pairs = times(
                minus(seconds, degrees[index][0][at]),
                minus(thirds, degrees[index][1][at]),
            );
            // Less the pairs among those that clash: all that do, but for any with a neighbour of this piece.
            pairs = plus(
                minus(pairs, clashing),
                sum_at(&degrees[next][0], near_seconds),
            );
            pairs = plus(pairs, sum_at(&degrees[last][1], near_thirds));
            for (&second, shared) in near_seconds.iter().zip(&role.shared[at]) {
                pairs = minus(
                    pairs,
                    times(open[next][usize::from(second)], sum_at(&open[last], shared)),
                );
            }
            let mut share = 0;
            for (total, pairs) in layouts.iter_mut().zip(times(open[index][at], pairs)) {
                *total += u32::from(pairs);
                share += u32::from(pairs);
            }
            shares[piece] += u128::from(u64::from(share) * alike / orders);
        }
    }
    layouts.map(|ordered| u64::from(ordered) / orders)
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
    let mut total = NONE;
    for &lanes in all {
        total = plus(total, lanes);
    }
    total
}

#[inline(always)]
fn sum_at(all: &[Lanes], indices: &[u16]) -> Lanes {
    let mut total = NONE;
    for &index in indices {
        total = plus(total, all[usize::from(index)]);
    }
    total
}
