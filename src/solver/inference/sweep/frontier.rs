//! One step of the sweep's forward pass: from a sorted list of states to the next, by merging.

use super::plan::{SweepPlan, SweepStep};
use super::word::Word;
use crate::{Budget, Limit};

/// How often a merge looks at the deadline.
const STATES_PER_CHECK: usize = 1 << 16;
/// In place of a state's index: none from which a layout can be finished.
pub(super) const DEAD: u32 = u32::MAX;

/// A packed state, and the number of partial layouts that reach it.
#[derive(Clone, Copy)]
pub(super) struct FrontierState<Key, Count> {
    pub key: Key,
    pub ways: Count,
}

/// Taking an option, from a state before its step to one after it.
pub(super) struct Transition<Count> {
    pub from: u32,
    pub to: u32,
    /// The ways of the state `from`.
    pub ways: Count,
}

/// Whether a state has covered the hits that it must have by now, and can still meet the quotas.
fn viability<Key: Word>(step: &SweepStep, plan: &SweepPlan) -> impl Fn(Key) -> bool + use<Key> {
    let hits_due = Key::truncate(step.hits_due);
    let headroom = Key::truncate(step.headroom);
    let guards = Key::truncate(plan.guards);
    move |key| (key & hits_due == hits_due) & ((key + headroom) & guards == guards)
}

/// For each option of `step`, the states that can take it. [`merge`] fills in where they lead.
pub(super) fn find_transitions<Key: Word, Count: Word>(
    states: &[FrontierState<Key, Count>],
    step: &SweepStep,
    plan: &SweepPlan,
    budget: &Budget,
) -> Result<Vec<Vec<Transition<Count>>>, Limit> {
    let zero = Key::default();
    let guards = Key::truncate(plan.guards);
    let is_viable = viability(step, plan);
    let mut takers = vec![0u32; states.len()];
    let mut by_option = Vec::with_capacity(step.options.len());
    for option in &step.options {
        budget.check()?;
        let items = Key::truncate(option.items);
        let addition = Key::truncate(option.addition);
        // Without a branch, which would be mispredicted for many of the states.
        let mut count = 0;
        for (from, state) in states.iter().enumerate() {
            let after = state.key + addition;
            let can_take =
                (state.key & items == zero) & (after & guards == zero) & is_viable(after);
            takers[count] = from as u32;
            count += usize::from(can_take);
        }
        let transitions = takers[..count].iter().map(|&from| Transition {
            from,
            to: DEAD,
            ways: states[from as usize].ways,
        });
        by_option.push(transitions.collect());
    }
    Ok(by_option)
}

/// A step's transitions, as one queue in order of the keys that they lead to.
struct TransitionQueue<'a, Key, Count> {
    states: &'a [FrontierState<Key, Count>],
    step: &'a SweepStep,
    /// For each option, a list that is in that order already.
    transitions: &'a mut [Vec<Transition<Count>>],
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
        transitions: &'a mut [Vec<Transition<Count>>],
    ) -> Self {
        let options = transitions.len();
        let mut queue = Self {
            states,
            step,
            transitions,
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
        let Some(transition) = self.transitions[option].get(self.popped[option]) else {
            return Key::MAX;
        };
        let addition = Key::truncate(self.step.options[option].addition);
        self.states[transition.from as usize].key + addition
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
    fn pop_below(&mut self, bound: Key, mut reach: impl FnMut(Key, Count) -> u32) {
        while self.lowest_key < bound {
            let option = self.lowest_option;
            let transition = &mut self.transitions[option][self.popped[option]];
            transition.to = reach(self.lowest_key, transition.ways);
            self.popped[option] += 1;
            self.heads[option] = self.head(option);
            self.find_lowest();
        }
    }
}

/// Fills `next` with the states that a step leads to, by taking an option or by skipping them all.
/// Returns where each state's skip leads.
pub(super) fn merge<Key: Word, Count: Word>(
    states: &[FrontierState<Key, Count>],
    transitions: &mut [Vec<Transition<Count>>],
    step: &SweepStep,
    plan: &SweepPlan,
    next: &mut Vec<FrontierState<Key, Count>>,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    let mut queue = TransitionQueue::new(states, step, transitions);
    let item_bits = Key::truncate(plan.item_bits);
    let is_viable = viability(step, plan);
    next.clear();
    // Keys arrive in order, so a state that is reached again is the last one.
    let mut reach = |key: Key, ways: Count| {
        let key = (key & !item_bits) | ((key & item_bits) >> step.expired);
        match next.last_mut() {
            Some(last) if last.key == key => last.ways = last.ways.plus(ways),
            _ => next.push(FrontierState { key, ways }),
        }
        next.len() as u32 - 1
    };
    let mut skips = Vec::with_capacity(states.len());
    for chunk in states.chunks(STATES_PER_CHECK) {
        budget.check()?;
        for &FrontierState { key, ways } in chunk {
            queue.pop_below(key, &mut reach);
            skips.push(if is_viable(key) {
                reach(key, ways)
            } else {
                DEAD
            });
        }
    }
    queue.pop_below(Key::MAX, &mut reach);
    Ok(skips)
}
