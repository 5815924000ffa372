//! Counting by a frontier sweep.
//!
//! The sweep crosses the board a token at a time. Partial layouts that leave the same tokens taken
//! ahead, and the same counts to meet, have the same futures, so they merge into one state with a
//! count. A backward pass counts each state's futures, and a piece's share is the sum over its
//! edges of the ways to get there times the ways to go on.
//!
//! Taking a piece adds a constant to a packed state, and a step shifts out its lowest bits. Both
//! keep a sorted list sorted, so a step is a merge of lists, with no hashing.

use std::ops::{Add, BitAnd, BitOr, Not, Shr};

use super::CountError;
use super::cover::Cover;
use super::sweep_plan::{Plan, Planned, Step, plan};
use crate::{Budget, Limit};

const WORK_PER_EDGE: u64 = 16;
const WORK_TO_PLAN_A_PIECE: u64 = 500;
const WIDE: usize = 400_000;
const STATES_PER_CHECK: usize = 1 << 16;
const DEAD: u32 = u32::MAX;

/// A packed state or a count. Counts may wrap on the way: the results are right modulo the word's
/// size, and the word is chosen so that they are known to be smaller than that.
trait Word:
    Copy
    + Default
    + Ord
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shr<u32, Output = Self>
    + Into<u128>
{
    fn truncate(value: u128) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn truncate(value: u128) -> Self {
                value as Self
            }
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}
word!(u64, u128);

/// The number of layouts, and the number that have each piece. `most_layouts` bounds the first.
pub(super) fn count(
    cover: &Cover,
    most_layouts: f64,
    budget: &mut Budget,
) -> Result<(u128, Vec<u128>), CountError> {
    budget.spend(WORK_TO_PLAN_A_PIECE * cover.pieces.len() as u64)?;
    let mut shares = vec![0; cover.pieces.len()];
    let layouts = match plan(cover) {
        Planned::NoLayout => 0,
        Planned::TooWide => return Err(CountError::TooWide),
        Planned::Plan(plan) => match (plan.bits < 64, most_layouts < 2f64.powi(63)) {
            (true, true) => run::<u64, u64>(&plan, &mut shares, budget)?,
            (true, false) => run::<u64, u128>(&plan, &mut shares, budget)?,
            (false, true) => run::<u128, u64>(&plan, &mut shares, budget)?,
            (false, false) => run::<u128, u128>(&plan, &mut shares, budget)?,
        },
    };
    Ok((layouts, shares))
}

/// Taking a piece, between the states of one step and the next.
struct Edge<Count> {
    from: u32,
    to: u32,
    ways_here: Count,
}

/// What the backward pass needs of a step.
struct Layer<Count> {
    /// For each state, where taking no piece leads.
    skips: Vec<u32>,
    /// For each of the step's choices.
    edges: Vec<Vec<Edge<Count>>>,
}

/// Each state, in order, with the number of ways to reach it.
type States<Key, Count> = Vec<(Key, Count)>;

fn run<Key: Word, Count: Word>(
    plan: &Plan,
    shares: &mut [u128],
    budget: &mut Budget,
) -> Result<u128, CountError> {
    let (mut states, mut next) = (
        vec![(Key::truncate(plan.start), Count::truncate(1))],
        Vec::new(),
    );
    let (mut layers, mut stored) = (Vec::new(), 0);
    for (done, step) in plan.steps.iter().enumerate() {
        let edges = find_edges(&states, step, plan, budget)?;
        let edge_count: usize = edges.iter().map(Vec::len).sum();
        let work = WORK_PER_EDGE * (states.len() + edge_count) as u64;
        // If a few more steps like this one can't be paid for, nor can the rest.
        // A wide frontier takes more steps to narrow.
        let steps_alike = if states.len() > WIDE { 12 } else { 5 };
        if work * (plan.steps.len() - done).min(steps_alike) as u64 > budget.work_left() {
            return Err(Limit::Work.into());
        }
        budget.spend(work)?;
        stored += size_of::<u32>() * states.len() + size_of::<Edge<Count>>() * edge_count;
        let working = size_of::<(Key, Count)>()
            * (states.capacity() + next.capacity().max(states.len() + edge_count));
        // The next step's edges are found before they are measured, so leave room for as many again, twice over.
        budget.check_memory(stored + working + 2 * size_of::<Edge<Count>>() * edge_count)?;
        if states.len() + edge_count >= DEAD as usize {
            return Err(Limit::Memory.into());
        }
        layers.push(merge(&states, edges, step, plan, &mut next, budget)?);
        std::mem::swap(&mut states, &mut next);
        budget.report_progress(done as f64 / plan.steps.len() as f64);
    }

    let mut futures = vec![Count::truncate(1); states.len()];
    for (step, layer) in plan.steps.iter().zip(layers).rev() {
        budget.check()?;
        let mut before: Vec<Count> = layer
            .skips
            .iter()
            .map(|&to| futures.get(to as usize).copied().unwrap_or_default())
            .collect();
        for (choice, edges) in step.choices.iter().zip(&layer.edges) {
            let mut share = Count::default();
            for edge in edges {
                let onward = futures[edge.to as usize];
                before[edge.from as usize] = before[edge.from as usize].plus(onward);
                share = share.plus(edge.ways_here.times(onward));
            }
            shares[choice.piece] = share.into();
        }
        futures = before;
    }
    Ok(futures[0].into())
}

/// Whether a state has covered the hits that it must have by now, and can still meet the counts.
fn is_viable<Key: Word>(step: &Step, plan: &Plan) -> impl Fn(Key) -> bool + use<Key> {
    let [must_have, headroom, guards] =
        [step.must_have, step.headroom, plan.guards].map(Key::truncate);
    move |key| (key & must_have == must_have) & ((key + headroom) & guards == guards)
}

/// For each choice, the states that can take it. Where they lead is filled in by [`merge`].
fn find_edges<Key: Word, Count: Word>(
    states: &States<Key, Count>,
    step: &Step,
    plan: &Plan,
    budget: &Budget,
) -> Result<Vec<Vec<Edge<Count>>>, Limit> {
    let (guards, is_viable) = (Key::truncate(plan.guards), is_viable(step, plan));
    let mut takers = vec![0u32; states.len()];
    let edges = step.choices.iter().map(|choice| {
        budget.check()?;
        let (tokens, addition) = (Key::truncate(choice.tokens), Key::truncate(choice.addition));
        let can_take = |key: Key| {
            (key & tokens == Key::default())
                & ((key + addition) & guards == Key::default())
                & is_viable(key + addition)
        };
        // Without a branch, which would be mispredicted for a good share of the states.
        let mut count = 0;
        for (&(key, _), from) in states.iter().zip(0..) {
            takers[count] = from;
            count += usize::from(can_take(key));
        }
        Ok(takers[..count]
            .iter()
            .map(|&from| Edge {
                from,
                to: DEAD,
                ways_here: states[from as usize].1,
            })
            .collect())
    });
    edges.collect()
}

/// Fills `next` with the states that `step` leads to.
fn merge<Key: Word, Count: Word>(
    states: &States<Key, Count>,
    mut edges: Vec<Vec<Edge<Count>>>,
    step: &Step,
    plan: &Plan,
    next: &mut States<Key, Count>,
    budget: &Budget,
) -> Result<Layer<Count>, Limit> {
    let (token_bits, is_viable, never) = (
        Key::truncate(plan.token_bits),
        is_viable(step, plan),
        !Key::default(),
    );
    next.clear();
    let mut reach = |key: Key, ways: Count| {
        let shifted = (key & !token_bits) | ((key & token_bits) >> step.expired);
        match next.last_mut() {
            Some((last, total)) if *last == shifted => *total = total.plus(ways),
            _ => next.push((shifted, ways)),
        }
        next.len() as u32 - 1
    };
    // For each choice, how many of its edges are merged, and the state that the next one leads to.
    let head = |choice: usize, edge: Option<&Edge<Count>>| {
        edge.map_or(never, |edge| {
            states[edge.from as usize].0 + Key::truncate(step.choices[choice].addition)
        })
    };
    let mut merged = vec![0; edges.len()];
    let mut heads: Vec<Key> = edges
        .iter()
        .enumerate()
        .map(|(choice, edges)| head(choice, edges.first()))
        .collect();
    let lowest = |heads: &[Key]| {
        heads.iter().enumerate().fold(
            (never, 0),
            |best, (choice, &key)| if key < best.0 { (key, choice) } else { best },
        )
    };
    let mut waiting = lowest(&heads);
    let mut skips = Vec::with_capacity(states.len());
    for (key, ways) in states.iter().copied().chain([(never, Count::default())]) {
        if skips.len() % STATES_PER_CHECK == 0 {
            budget.check()?;
        }
        while waiting.0 < key {
            let choice = waiting.1;
            let edge = &mut edges[choice][merged[choice]];
            edge.to = reach(waiting.0, edge.ways_here);
            merged[choice] += 1;
            heads[choice] = head(choice, edges[choice].get(merged[choice]));
            waiting = lowest(&heads);
        }
        if key != never {
            skips.push(if is_viable(key) {
                reach(key, ways)
            } else {
                DEAD
            });
        }
    }
    Ok(Layer { skips, edges })
}
