//! What the backward pass needs of a step, in about three bytes for each state.
//!
//! The states that a step's transitions come from and lead to both rise, so only their differences
//! are kept. Most states have placed nearly all their ships at the frontier, so their ways are
//! small too. Each number takes as many bytes as it has groups of seven bits.

use super::word::Word;

/// The bit of a byte that says that the number goes on.
const MORE: u8 = 0x80;

#[derive(Default)]
struct Numbers(Vec<u8>);

impl Numbers {
    #[inline(always)]
    fn push<W: Word>(&mut self, mut number: W) {
        while number >= W::truncate(MORE.into()) {
            self.0.push(number.into() as u8 | MORE);
            number = number >> 7;
        }
        self.0.push(number.into() as u8);
    }
}

struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    #[inline(always)]
    fn next<W: Word>(&mut self) -> Option<W> {
        let mut byte = *self.0.next()?;
        let mut number = W::truncate((byte & !MORE).into());
        let mut shift = 7;
        while byte & MORE != 0 {
            byte = *self.0.next()?;
            number = number | W::truncate((byte & !MORE).into()) << shift;
            shift += 7;
        }
        Some(number)
    }

    #[inline(always)]
    fn next_index(&mut self) -> Option<usize> {
        self.next::<u64>().map(|index| index as usize)
    }
}

/// Taking an option, from a state before its step to one after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Transition<Count> {
    pub from: usize,
    pub to: usize,
    /// The ways of the state `from`.
    pub ways: Count,
}

/// One option's transitions.
#[derive(Default)]
pub(super) struct Transitions {
    numbers: Numbers,
    last_from: usize,
    last_to: usize,
}

impl Transitions {
    pub fn with_capacity(transitions: usize) -> Self {
        Self {
            numbers: Numbers(Vec::with_capacity(5 * transitions)),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn push<Count: Word>(&mut self, transition: Transition<Count>) {
        self.numbers.push((transition.from - self.last_from) as u64);
        self.numbers.push((transition.to - self.last_to) as u64);
        self.numbers.push(transition.ways);
        self.last_from = transition.from;
        self.last_to = transition.to;
    }

    pub fn iter<Count: Word>(&self) -> impl Iterator<Item = Transition<Count>> {
        let mut reader = Reader(self.numbers.0.iter());
        let mut last = Transition::default();
        std::iter::from_fn(move || {
            last.from += reader.next_index()?;
            last.to += reader.next_index()?;
            last.ways = reader.next()?;
            Some(last)
        })
    }
}

/// For each state before the step, where taking no option leads, if anywhere.
pub(super) struct Skips {
    /// 0 for nowhere, and otherwise one more than the difference.
    numbers: Numbers,
    last_to: usize,
    states: usize,
}

impl Skips {
    pub fn new(states: usize) -> Self {
        Self {
            numbers: Numbers(Vec::with_capacity(states + states / 8)),
            last_to: 0,
            states,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, to: Option<usize>) {
        self.numbers
            .push(to.map_or(0, |to| to - self.last_to + 1) as u64);
        self.last_to = to.unwrap_or(self.last_to);
    }

    /// Fills `before` with each state's entry in `after`, or with `nowhere`.
    pub fn follow<T: Copy>(&self, after: &[T], nowhere: T, before: &mut Vec<T>) {
        let mut reader = Reader(self.numbers.0.iter());
        let mut to = 0;
        before.clear();
        before.extend((0..self.states).map(|_| match reader.next_index() {
            None | Some(0) => nowhere,
            Some(step) => {
                to += step - 1;
                after[to]
            }
        }));
    }
}

pub(super) struct Layer {
    pub skips: Skips,
    /// For each of the step's options.
    pub transitions: Vec<Transitions>,
}

impl Layer {
    /// Gives back the spare room, and returns the bytes that are left.
    pub fn shrink(&mut self) -> usize {
        let lists = self.transitions.iter_mut().map(|it| &mut it.numbers);
        let shrink = |numbers: &mut Numbers| {
            numbers.0.shrink_to_fit();
            numbers.0.len()
        };
        lists.chain([&mut self.skips.numbers]).map(shrink).sum()
    }
}
