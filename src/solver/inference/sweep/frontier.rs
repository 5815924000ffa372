//! The states of each step, and where each option leads from them.
//!
//! A state is packed into one word (see `plan`). Taking an option adds a constant to it, and a step
//! shifts out its lowest bits. Both keep a sorted list sorted, so a step is a merge of lists, with
//! no hashing.

use super::plan::{SweepPlan, SweepStep};
use super::word::Word;
use crate::{Budget, Limit};

/// How often a merge looks at the deadline.
const STATES_PER_CHECK: usize = 1 << 16;
/// In place of a state's index: none from which a layout can be finished.
const DEAD: u32 = u32::MAX;
/// The guard bit of each byte of [`FrontierState::fewest_ships`].
const SHIP_GUARDS: u64 = 0x8080_8080_8080_8080;
/// For finding one state or one transition, and folding it into the diagram.
const WORK_PER_TRANSITION: u64 = 14;
/// The least that evaluating will cost, for each transition and each fleet of the vector.
const MIN_WORK_PER_ENTRY: f64 = 0.5;
/// A sweep is given up as soon as this many steps like the present one can't be paid for.
const STEPS_TO_AFFORD: usize = 10;

#[derive(Clone, Copy)]
struct FrontierState<Key> {
    key: Key,
    /// For each type of the vector, the fewest ships of any partial layout that reaches it.
    fewest_ships: u64,
}

/// Taking an option, from a state before its step to one after it.
pub(super) struct Transition {
    pub from: u32,
    pub to: u32,
}

pub(super) struct Layer {
    /// For each state before the step, where taking no option leads. It may be past all states.
    pub skips: Vec<u32>,
    /// For each of the step's options.
    pub transitions: Vec<Vec<Transition>>,
}

/// A finished sweep.
pub(super) struct Layers {
    /// For each step.
    pub layers: Vec<Layer>,
    /// How many states are left after the last.
    pub final_states: usize,
}

pub(super) fn sweep<Key: Word>(plan: &SweepPlan, budget: &mut Budget) -> Result<Layers, Limit> {
    let mut states = vec![FrontierState {
        key: Key::truncate(plan.start),
        fewest_ships: plan.no_ships,
    }];
    let mut next = Vec::new();
    let mut layers = Vec::new();
    let mut layer_bytes = 0;
    let mut work_to_evaluate = 0;
    for step in &plan.steps {
        let mut transitions = find_transitions(&states, step, plan, budget)?;
        let taken: usize = transitions.iter().map(Vec::len).sum();
        let max_next_states = states.len() + taken;

        let work = WORK_PER_TRANSITION * max_next_states as u64;
        let later = (MIN_WORK_PER_ENTRY * (taken * plan.vector_length) as f64) as u64;
        let steps_ahead = STEPS_TO_AFFORD.min(plan.steps.len() - layers.len()) as u64;
        if work_to_evaluate + steps_ahead * (work + later) > budget.work_left() {
            return Err(Limit::Work);
        }
        work_to_evaluate += later;
        budget.spend(work)?;

        layer_bytes += size_of::<u32>() * states.len() + size_of::<Transition>() * taken;
        // Both lists of states may have to double.
        budget.check_memory(layer_bytes + 4 * size_of::<FrontierState<Key>>() * max_next_states)?;
        if max_next_states >= DEAD as usize {
            return Err(Limit::Memory);
        }

        let skips = merge(&states, &mut transitions, step, plan, &mut next, budget)?;
        layers.push(Layer { skips, transitions });
        std::mem::swap(&mut states, &mut next);
    }
    Ok(Layers {
        layers,
        final_states: states.len(),
    })
}

/// The lesser of each pair of bytes, which are below 128.
fn min_bytes(a: u64, b: u64) -> u64 {
    // A byte's guard is borrowed just where `a`'s is the lesser.
    let guards_left = ((a | SHIP_GUARDS) - b) & SHIP_GUARDS;
    let takes_b = (guards_left >> 7) * 0xff;
    b & takes_b | a & !takes_b
}

/// Whether a state has covered the hits that it must have by now, and can still meet the quotas.
fn viability<Key: Word>(step: &SweepStep, plan: &SweepPlan) -> impl Fn(Key) -> bool + use<Key> {
    let hits_due = Key::truncate(step.hits_due);
    let headroom = Key::truncate(step.headroom);
    let guards = Key::truncate(plan.guards);
    move |key| (key & hits_due == hits_due) & ((key + headroom) & guards == guards)
}

/// For each option of `step`, the states that can take it. [`merge`] fills in where they lead.
fn find_transitions<Key: Word>(
    states: &[FrontierState<Key>],
    step: &SweepStep,
    plan: &SweepPlan,
    budget: &Budget,
) -> Result<Vec<Vec<Transition>>, Limit> {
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
            let has_ship = (state.fewest_ships + option.ships) & SHIP_GUARDS == 0;
            takers[count] = from as u32;
            count += usize::from(can_take & has_ship);
        }
        let transitions = takers[..count]
            .iter()
            .map(|&from| Transition { from, to: DEAD });
        by_option.push(transitions.collect());
    }
    Ok(by_option)
}

/// A step's transitions, as one queue in order of the keys that they lead to.
struct TransitionQueue<'a, Key> {
    states: &'a [FrontierState<Key>],
    step: &'a SweepStep,
    /// For each option, a list that is in that order already.
    transitions: &'a mut [Vec<Transition>],
    /// For each option, how many have left the queue.
    popped: Vec<usize>,
    /// For each option, the key that its next transition leads to, or [`Word::MAX`].
    heads: Vec<Key>,
    /// The lowest of `heads`, and its option.
    lowest_key: Key,
    lowest_option: usize,
}

impl<'a, Key: Word> TransitionQueue<'a, Key> {
    fn new(
        states: &'a [FrontierState<Key>],
        step: &'a SweepStep,
        transitions: &'a mut [Vec<Transition>],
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

    /// Pops the transitions to keys below `bound`. `reach` is given each one's key and ships, and
    /// returns the index of the state that it leads to.
    #[inline(always)]
    fn pop_below(&mut self, bound: Key, mut reach: impl FnMut(Key, u64) -> u32) {
        while self.lowest_key < bound {
            let option = self.lowest_option;
            let transition = &mut self.transitions[option][self.popped[option]];
            let ships_before = self.states[transition.from as usize].fewest_ships;
            transition.to = reach(
                self.lowest_key,
                ships_before + self.step.options[option].ships,
            );
            self.popped[option] += 1;
            self.heads[option] = self.head(option);
            self.find_lowest();
        }
    }
}

/// Fills `next` with the states that a step leads to, by taking an option or by skipping them all.
/// Returns where each state's skip leads.
fn merge<Key: Word>(
    states: &[FrontierState<Key>],
    transitions: &mut [Vec<Transition>],
    step: &SweepStep,
    plan: &SweepPlan,
    next: &mut Vec<FrontierState<Key>>,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    let mut queue = TransitionQueue::new(states, step, transitions);
    let item_bits = Key::truncate(plan.item_bits);
    let is_viable = viability(step, plan);
    next.clear();
    // Keys arrive in order, so a state that is reached again is the last one.
    let mut reach = |key: Key, fewest_ships: u64| {
        let key = (key & !item_bits) | ((key & item_bits) >> step.expired);
        match next.last_mut() {
            Some(last) if last.key == key => {
                last.fewest_ships = min_bytes(last.fewest_ships, fewest_ships)
            }
            _ => next.push(FrontierState { key, fewest_ships }),
        }
        next.len() as u32 - 1
    };
    let mut skips = Vec::with_capacity(states.len());
    for chunk in states.chunks(STATES_PER_CHECK) {
        budget.check()?;
        for &FrontierState { key, fewest_ships } in chunk {
            queue.pop_below(key, &mut reach);
            skips.push(if is_viable(key) {
                reach(key, fewest_ships)
            } else {
                DEAD
            });
        }
    }
    queue.pop_below(Key::MAX, &mut reach);
    Ok(skips)
}
