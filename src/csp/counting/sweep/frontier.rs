//! One step of the sweep's forward pass: from a sorted list of states to the next, by merging.
//!
//! A large step is cut in two by the keys that it leads to. No state is reached from both parts, so
//! each can have a thread.

use std::ops::Range;

use super::layer::{NewPart, Skips, Transition, Transitions, make_room};
use super::plan::{SweepPlan, SweepStep};
use super::word::Word;
use crate::{Budget, Limit};

/// How often a merge looks at the deadline.
const STATES_PER_CHECK: usize = 1 << 16;
const STATES_PER_BLOCK: usize = 512;

/// A packed state, and the number of partial solutions that reach it.
#[derive(Clone, Copy)]
// A 128-bit field would otherwise pad a 64-bit one to its own size.
#[repr(C, packed(8))]
pub(super) struct FrontierState<Key, Count> {
    pub key: Key,
    pub ways: Count,
}

/// Whether a state has covered the primary items that it must have by now, and can still meet the
/// quotas.
fn viability<Key: Word>(step: &SweepStep, plan: &SweepPlan) -> impl Fn(Key) -> bool + use<Key> {
    let primary_due = Key::truncate(step.primary_due);
    let headroom = Key::truncate(step.headroom);
    let guards = Key::truncate(plan.guards);
    move |key| (key & primary_due == primary_due) & ((key + headroom) & guards == guards)
}

/// The keys that each part of a step leads to, before the expired items are shifted out.
pub(super) fn parts<Key: Word, Count: Word>(
    states: &[FrontierState<Key, Count>],
    step: &SweepStep,
    plan: &SweepPlan,
    states_to_cut: usize,
) -> Vec<Range<Key>> {
    // Taking an option raises a key, so the cut is a little past the middle.
    let middle = states.get(states.len() * 9 / 16).map(|it| it.key);
    let cut = middle.map(|key| key >> step.expired << step.expired);
    // The finished states all become one, and they come last.
    let is_unfinished = |&key: &Key| key.into() | plan.item_bits < step.finished;
    match cut
        .filter(is_unfinished)
        .filter(|_| states.len() >= states_to_cut)
    {
        Some(cut) => vec![Key::default()..cut, cut..Key::MAX],
        None => vec![Key::default()..Key::MAX],
    }
}

/// The positions of the `states` that `addition` takes into `keys`.
fn leading_to<Key: Word, Count: Word>(
    states: &[FrontierState<Key, Count>],
    addition: Key,
    keys: &Range<Key>,
) -> Range<usize> {
    let below = |bound| states.partition_point(|it| it.key + addition < bound);
    below(keys.start)..below(keys.end)
}

/// For each option of `step`, the states that can take it to one of `keys`.
pub(super) fn find_takers<Key: Word, Count: Word>(
    states: &[FrontierState<Key, Count>],
    keys: &Range<Key>,
    step: &SweepStep,
    plan: &SweepPlan,
    budget: &Budget,
) -> Result<Vec<Vec<u32>>, Limit> {
    let additions = step.options.iter().map(|it| Key::truncate(it.addition));
    let ranges = Vec::from_iter(additions.map(|it| leading_to(states, it, keys)));
    let zero = Key::default();
    let guards = Key::truncate(plan.guards);
    let is_viable = viability(step, plan);
    let mut by_option = vec![Vec::new(); step.options.len()];
    let mut found = [0; STATES_PER_BLOCK];
    // Every option looks at a block while it is in the cache.
    for (number, block) in states.chunks(STATES_PER_BLOCK).enumerate() {
        let first = number * STATES_PER_BLOCK;
        if first.is_multiple_of(STATES_PER_CHECK) {
            budget.check()?;
        }
        for ((option, takers), range) in step.options.iter().zip(&mut by_option).zip(&ranges) {
            let range = range.start.max(first)..range.end.min(first + block.len());
            let items = Key::truncate(option.items);
            let addition = Key::truncate(option.addition);
            // Without a branch, which would be mispredicted for many of the states.
            let mut count = 0;
            for (from, state) in (range.start as u32..).zip(states.get(range).unwrap_or_default()) {
                let after = state.key + addition;
                let can_take =
                    (state.key & items == zero) & (after & guards == zero) & is_viable(after);
                found[count % STATES_PER_BLOCK] = from;
                count += usize::from(can_take);
            }
            takers.extend_from_slice(&found[..count]);
        }
    }
    Ok(by_option)
}

/// A step's transitions, as one queue in order of the keys that they lead to.
struct TransitionQueue<'a, Key, Count> {
    states: &'a [FrontierState<Key, Count>],
    step: &'a SweepStep,
    /// For each option, a list that is in that order already.
    takers: &'a [Vec<u32>],
    /// For each option, those that have left the queue.
    transitions: Vec<Transitions>,
    /// For each option, how many have left the queue.
    popped: Vec<usize>,
    /// For each option, the key that its next transition leads to, or [`Word::MAX`].
    heads: Vec<Key>,
    /// The lowest of `heads`, and its option.
    lowest_key: Key,
    lowest_option: usize,
}

impl<'a, Key: Word, Count: Word> TransitionQueue<'a, Key, Count> {
    fn new(
        states: &'a [FrontierState<Key, Count>],
        step: &'a SweepStep,
        takers: &'a [Vec<u32>],
    ) -> Self {
        let options = takers.len();
        let room = |takers: &Vec<u32>| Transitions::with_capacity(takers.len());
        let mut queue = Self {
            states,
            step,
            takers,
            transitions: takers.iter().map(room).collect(),
            popped: vec![0; options],
            heads: Vec::new(),
            lowest_key: Key::MAX,
            lowest_option: 0,
        };
        queue.heads = (0..options).map(|option| queue.head(option)).collect();
        queue.find_lowest();
        queue
    }

    #[inline(always)]
    fn head(&self, option: usize) -> Key {
        let Some(&from) = self.takers[option].get(self.popped[option]) else {
            return Key::MAX;
        };
        let addition = Key::truncate(self.step.options[option].addition);
        self.states[from as usize].key + addition
    }

    #[inline(always)]
    fn find_lowest(&mut self) {
        let mut lowest_key = Key::MAX;
        let mut lowest_option = 0;
        for (option, &key) in self.heads.iter().enumerate() {
            if key < lowest_key {
                lowest_key = key;
                lowest_option = option;
            }
        }
        self.lowest_key = lowest_key;
        self.lowest_option = lowest_option;
    }

    /// Pops the transitions to keys below `bound`. `reach` is given each one's key and ways, and
    /// returns the index of the state that it leads to.
    #[inline(always)]
    fn pop_below(&mut self, bound: Key, mut reach: impl FnMut(Key, Count) -> usize) {
        while self.lowest_key < bound {
            let option = self.lowest_option;
            let from = self.takers[option][self.popped[option]] as usize;
            let ways = self.states[from].ways;
            let to = reach(self.lowest_key, ways);
            self.transitions[option].push(Transition { from, to, ways });
            self.popped[option] += 1;
            self.heads[option] = self.head(option);
            self.find_lowest();
        }
    }
}

/// Fills `next` with the states that a part of a step leads to, by taking an option or by skipping them all.
pub(super) fn merge<Key: Word, Count: Word>(
    states: &[FrontierState<Key, Count>],
    keys: &Range<Key>,
    takers: &[Vec<u32>],
    step: &SweepStep,
    plan: &SweepPlan,
    next: &mut Vec<FrontierState<Key, Count>>,
    budget: &Budget,
) -> Result<NewPart, Limit> {
    let mut queue = TransitionQueue::new(states, step, takers);
    let finished = Key::truncate(step.finished);
    let item_bits = Key::truncate(plan.item_bits);
    let is_viable = viability(step, plan);
    let transitions: usize = takers.iter().map(Vec::len).sum();
    next.clear();
    make_room(next, states.len() + transitions);
    // Keys arrive in order, so a state that is reached again is the last one.
    let mut reach = |key: Key, ways: Count| {
        let key = ((key & !item_bits) | ((key & item_bits) >> step.expired)).min(finished);
        match next.last_mut() {
            Some(last) if { last.key } == key => last.ways = last.ways.plus(ways),
            _ => next.push(FrontierState { key, ways }),
        }
        next.len() - 1
    };
    let skipping = &states[leading_to(states, Key::default(), keys)];
    let mut skips = Skips::new(skipping.len());
    for chunk in skipping.chunks(STATES_PER_CHECK) {
        budget.check()?;
        for &FrontierState { key, ways } in chunk {
            queue.pop_below(key, &mut reach);
            skips.push(is_viable(key).then(|| reach(key, ways)));
        }
    }
    queue.pop_below(Key::MAX, &mut reach);
    Ok(NewPart {
        reached: next.len(),
        skips,
        transitions: queue.transitions,
    })
}
