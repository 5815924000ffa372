//! The order of the sweep, and how its states are packed into a word.
//!
//! The low bits are tokens, in the order that they are last needed, so each step shifts out the
//! tokens that nothing further can use. Above them each count has a field, which starts so far
//! below a guard bit that meeting the count fills it exactly.

use itertools::Itertools;

use super::cover::Cover;

/// Taking one piece.
pub(super) struct Choice {
    pub piece: usize,
    /// The bits that must be clear.
    pub tokens: u128,
    /// Those bits, and what the piece adds to each field.
    pub addition: u128,
}

/// The choice among the pieces that start at one token, or none of them.
pub(super) struct Step {
    pub choices: Vec<Choice>,
    /// The hits that no later step can cover.
    pub must_have: u128,
    /// How many tokens no later step can use.
    pub expired: u32,
    /// One more than the later steps can add to each field: with it, every guard must be reached.
    pub headroom: u128,
}

pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub start: u128,
    pub guards: u128,
    pub token_bits: u128,
    /// How many low bits the states use.
    pub bits: u32,
}

/// The pieces of each step, and for each token its first and last step.
struct Schedule {
    steps: Vec<Vec<usize>>,
    lifetimes: Vec<Option<(usize, usize)>>,
}

impl Schedule {
    fn new(cover: &Cover, rank: impl Fn(u16) -> (usize, i16, i16)) -> Self {
        let starts = cover
            .pieces
            .iter()
            .map(|piece| piece.tokens.iter().map(|&token| (rank(token), token)).min())
            .collect_vec();
        let order = (0..starts.len())
            .sorted_by_key(|&piece| starts[piece])
            .collect_vec();
        let steps = order
            .chunk_by(|&a, &b| starts[a] == starts[b])
            .map(<[usize]>::to_vec)
            .collect_vec();
        let mut lifetimes = vec![None; cover.positions.len()];
        for (step, pieces) in steps.iter().enumerate() {
            for &token in pieces.iter().flat_map(|&piece| &cover.pieces[piece].tokens) {
                lifetimes[usize::from(token)].get_or_insert((step, step)).1 = step;
            }
        }
        Self { steps, lifetimes }
    }

    /// A guess at the number of states, which grows with the tokens that are live at once.
    fn cost(&self) -> f64 {
        const GROWTH_PER_TOKEN: f64 = 1.35;
        let mut growth = vec![1.0; self.steps.len()];
        for &(first, last) in self.lifetimes.iter().flatten() {
            growth[first..last]
                .iter_mut()
                .for_each(|growth| *growth *= GROWTH_PER_TOKEN);
        }
        growth.iter().sum()
    }
}

/// For each token, a number shared by all that pieces connect it to.
fn regions(cover: &Cover) -> Vec<usize> {
    fn root(parents: &mut [usize], mut token: usize) -> usize {
        while parents[token] != token {
            parents[token] = parents[parents[token]];
            token = parents[token];
        }
        token
    }
    let mut parents = (0..cover.positions.len()).collect_vec();
    for pair in cover
        .pieces
        .iter()
        .flat_map(|piece| piece.tokens.windows(2))
    {
        let (a, b) = (
            root(&mut parents, pair[0].into()),
            root(&mut parents, pair[1].into()),
        );
        parents[a] = b;
    }
    (0..parents.len())
        .map(|token| root(&mut parents, token))
        .collect()
}

/// Each count to meet, with what each piece adds to it. The number of ships of each type is one.
fn counters(cover: &Cover) -> Option<Vec<(usize, Vec<usize>)>> {
    // Hits that no one ship can join, and that only one type can cover, each use up a ship of that
    // type. Leaving those ships out of its count keeps states from spending them elsewhere.
    let (users, mut fleet) = (cover.users(), cover.fleet.clone());
    let mut is_spoken_for = vec![false; cover.pieces.len()];
    for coverers in cover
        .required
        .iter()
        .map(|&token| &users[usize::from(token)])
    {
        let kind = coverers
            .iter()
            .map(|&piece| cover.pieces[piece].ship.kind)
            .all_equal_value();
        if let Some(kind) = kind
            .ok()
            .filter(|_| coverers.iter().all(|&piece| !is_spoken_for[piece]))
        {
            fleet[kind] = fleet[kind].checked_sub(1)?;
            coverers
                .iter()
                .for_each(|&piece| is_spoken_for[piece] = true);
        }
    }
    let ships = fleet.into_iter().enumerate().map(|(kind, count)| {
        let is_counted = cover
            .pieces
            .iter()
            .zip(&is_spoken_for)
            .map(|(piece, &spoken_for)| piece.ship.kind == kind && !spoken_for);
        (count, is_counted.map(usize::from).collect())
    });
    let regions = cover.counts.iter().enumerate().map(|(index, &count)| {
        (
            count,
            cover.pieces.iter().map(|it| it.shares[index]).collect(),
        )
    });
    Some(ships.chain(regions).collect())
}

pub(super) enum Planned {
    Plan(Plan),
    NoLayout,
    TooWide,
}

pub(super) fn plan(cover: &Cover) -> Planned {
    let Some(counters) = counters(cover) else {
        return Planned::NoLayout;
    };
    if counters
        .iter()
        .any(|(count, shares)| *count > 0 && shares.iter().all(|&share| share == 0))
    {
        return Planned::NoLayout;
    }
    // Separate regions go one after another, each by rows or by columns, from any corner.
    let regions = regions(cover);
    let schedules =
        itertools::iproduct!([false, true], [1, -1], [1, -1]).map(|(by_columns, outer, inner)| {
            Schedule::new(cover, |token| {
                let at = cover.positions[usize::from(token)];
                let (line, place) = if by_columns {
                    (at.col, at.row)
                } else {
                    (at.row, at.col)
                };
                (
                    regions[usize::from(token)],
                    outer * i16::from(line),
                    inner * i16::from(place),
                )
            })
        });
    let cheapest = schedules
        .map(|schedule| (schedule.cost(), schedule))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    cheapest
        .and_then(|(_, schedule)| pack(cover, &schedule, &counters))
        .map_or(Planned::TooWide, Planned::Plan)
}

fn pack(cover: &Cover, schedule: &Schedule, counters: &[(usize, Vec<usize>)]) -> Option<Plan> {
    let used = schedule
        .lifetimes
        .iter()
        .enumerate()
        .filter_map(|(token, lifetime)| Some((lifetime.as_ref()?.1, token)));
    let by_expiry = used.sorted().collect_vec();
    let mut rank = vec![0; cover.positions.len()];
    by_expiry
        .iter()
        .enumerate()
        .for_each(|(index, &(_, token))| rank[token] = index);
    let gone_before = |step: usize| by_expiry.partition_point(|&(last, _)| last < step);
    let reach = |(step, pieces): (usize, &Vec<usize>)| {
        let tokens = pieces.iter().flat_map(|&piece| &cover.pieces[piece].tokens);
        tokens
            .map(|&token| rank[usize::from(token)] + 1)
            .max()
            .unwrap_or(0)
            .saturating_sub(gone_before(step)) as u32
    };
    let bits = schedule
        .steps
        .iter()
        .enumerate()
        .map(reach)
        .max()
        .unwrap_or(0);
    let mut plan = Plan {
        steps: Vec::new(),
        start: 0,
        guards: 0,
        token_bits: 1u128.checked_shl(bits)? - 1,
        bits,
    };
    let mut fields = Vec::new();
    for (count, shares) in counters.iter().filter(|(count, _)| *count > 0) {
        let width = count.ilog2() + 1;
        plan.guards |= 1u128.checked_shl(plan.bits + width)?;
        plan.start |= ((1 << width) - 1 - *count as u128) << plan.bits;
        let most_at =
            |pieces: &Vec<usize>| pieces.iter().map(|&piece| shares[piece]).max().unwrap_or(0);
        fields.push((
            plan.bits,
            *count,
            shares,
            schedule.steps.iter().map(most_at).collect_vec(),
        ));
        plan.bits += width + 1;
    }
    for (step, pieces) in schedule.steps.iter().enumerate() {
        let expiring = gone_before(step)..gone_before(step + 1);
        let bit = |&token: &u16| 1u128 << (rank[usize::from(token)] - expiring.start);
        let allowed = pieces.iter().filter(|&&piece| {
            counters
                .iter()
                .all(|(count, shares)| shares[piece] <= *count)
        });
        let choices = allowed.map(|&piece| {
            let tokens = cover.pieces[piece].tokens.iter().map(bit).sum();
            let added: u128 = fields
                .iter()
                .map(|(shift, _, shares, _)| (shares[piece] as u128) << shift)
                .sum();
            Choice {
                piece,
                tokens,
                addition: tokens + added,
            }
        });
        let headroom = fields.iter().map(|(shift, count, _, most)| {
            (most[step + 1..].iter().sum::<usize>().min(*count) as u128 + 1) << shift
        });
        plan.steps.push(Step {
            choices: choices.collect(),
            must_have: cover
                .required
                .iter()
                .filter(|&&token| expiring.contains(&rank[usize::from(token)]))
                .map(bit)
                .sum(),
            expired: expiring.len() as u32,
            headroom: headroom.sum(),
        });
    }
    Some(plan)
}
