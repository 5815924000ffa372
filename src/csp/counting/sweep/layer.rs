//! What the backward pass needs of a step, in about two bytes for each state.
//!
//! The states that a step's transitions come from and lead to both rise, so only their differences
//! are kept. Most states have chosen nearly all their options at the frontier, so their ways are
//! small too. Each number takes as many bytes as it has groups of seven bits, and two
//! differences share a byte unless they are large.

use std::ops::Range;

use super::word::Word;

/// The bit of a byte that says that the number goes on.
const MORE: u8 = 0x80;
/// The half of a byte that says that the number is larger, and follows.
const LARGE: u8 = 0x0f;

/// Makes room for `more` elements. A large list leaps to a size that allocators take straight from
/// the system, where room that is never touched costs nothing. Doubling up to there would leave a
/// trail of freed blocks, which stay with the process.
pub(super) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    const SMALL_BYTES: usize = 2 << 20;
    const LEAP_BYTES: usize = 40 << 20;
    let is_large = (list.len() + more) * size_of::<T>() > SMALL_BYTES;
    if is_large {
        list.reserve((LEAP_BYTES / size_of::<T>()).saturating_sub(list.len()));
    }
    list.reserve(more);
}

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

    #[inline(always)]
    fn push_pair(&mut self, pair: [usize; 2]) {
        let [high, low] = pair.map(|number| number.min(LARGE.into()) as u8);
        self.0.push(high << 4 | low);
        for number in pair {
            if number >= LARGE.into() {
                self.push(number as u64);
            }
        }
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
    fn next_pair(&mut self) -> Option<[usize; 2]> {
        let byte = *self.0.next()?;
        let mut number = |half: u8| match half {
            LARGE => self.next::<u64>().map(|number| number as usize),
            small => Some(small.into()),
        };
        Some([number(byte >> 4)?, number(byte & LARGE)?])
    }
}

/// Taking an option, from a state before its step to one after it.
#[derive(Clone, Copy, Default)]
pub(in crate::csp::counting) struct Transition<Count> {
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
            numbers: Numbers(Vec::with_capacity(4 * transitions)),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn push<Count: Word>(&mut self, transition: Transition<Count>) {
        let from = transition.from - self.last_from;
        self.numbers.push_pair([from, transition.to - self.last_to]);
        self.numbers.push(transition.ways);
        self.last_from = transition.from;
        self.last_to = transition.to;
    }
}

/// For each state before the step, where taking no option leads, if anywhere.
pub(super) struct Skips {
    /// 0 for nowhere, and otherwise one more than the difference.
    numbers: Numbers,
    /// The first of a pair, until the second comes.
    waiting: Option<usize>,
    last_to: usize,
    states: usize,
}

impl Skips {
    pub fn new(states: usize) -> Self {
        Self {
            numbers: Numbers(Vec::with_capacity(states / 2 + states / 8)),
            waiting: None,
            last_to: 0,
            states,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, to: Option<usize>) {
        let number = to.map_or(0, |to| to - self.last_to + 1);
        match self.waiting.take() {
            Some(first) => self.numbers.push_pair([first, number]),
            None => self.waiting = Some(number),
        }
        self.last_to = to.unwrap_or(self.last_to);
    }
}

/// A part of a step, as it is being written. It numbers the states that it leads to from 0.
pub(super) struct NewPart {
    /// How many those are.
    pub reached: usize,
    pub skips: Skips,
    /// For each of the step's options.
    pub transitions: Vec<Transitions>,
}

/// The steps so far. They share one allocation, which the system takes back whole. Many small ones
/// would stay with the allocator, and add to the peak of the next count.
#[derive(Default)]
pub(super) struct Layers {
    bytes: Vec<u8>,
    /// By step and part.
    extents: Vec<Vec<Extent>>,
}

/// Where a part of a step is in [`Layers::bytes`].
struct Extent {
    /// The first state that it leads to.
    first_to: usize,
    states: usize,
    skips: Range<usize>,
    transitions: Vec<Range<usize>>,
}

/// A step, to be read.
pub(in crate::csp::counting) struct Layer<'a> {
    bytes: &'a [u8],
    extents: &'a [Extent],
}

impl Layers {
    pub fn push(&mut self, parts: Vec<NewPart>) {
        let mut store = |numbers: &Numbers| {
            let start = self.bytes.len();
            make_room(&mut self.bytes, numbers.0.len());
            self.bytes.extend_from_slice(&numbers.0);
            start..self.bytes.len()
        };
        let mut extents = Vec::new();
        let mut first_to = 0;
        for mut part in parts {
            // This completes any last pair.
            part.skips.push(None);
            extents.push(Extent {
                first_to,
                states: part.skips.states,
                skips: store(&part.skips.numbers),
                transitions: Vec::from_iter(part.transitions.iter().map(|it| store(&it.numbers))),
            });
            first_to += part.reached;
        }
        self.extents.push(extents);
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Layer<'_>> + ExactSizeIterator {
        let bytes = &self.bytes;
        self.extents
            .iter()
            .map(move |extents| Layer { bytes, extents })
    }
}

impl Layer<'_> {
    /// Fills `before` with each state's entry in `after` if it takes no option, or with `nowhere`.
    pub fn follow_skips<T: Copy>(&self, after: &[T], nowhere: T, before: &mut Vec<T>) {
        before.clear();
        for extent in self.extents {
            let mut reader = Reader(self.bytes[extent.skips.clone()].iter());
            let mut to = extent.first_to;
            let end = before.len() + extent.states;
            make_room(before, extent.states + 1);
            while let Some(pair) = reader.next_pair() {
                before.extend(pair.map(|number| {
                    to += number.saturating_sub(1);
                    if number == 0 { nowhere } else { after[to] }
                }));
            }
            before.truncate(end);
        }
    }

    /// Those of the option at this position in the step.
    pub fn transitions<Count: Word>(
        &self,
        option: usize,
    ) -> impl Iterator<Item = Transition<Count>> {
        self.extents.iter().flat_map(move |extent| {
            let mut reader = Reader(self.bytes[extent.transitions[option].clone()].iter());
            let mut last = Transition {
                to: extent.first_to,
                ..Transition::default()
            };
            std::iter::from_fn(move || {
                let [from, to] = reader.next_pair()?;
                last.from += from;
                last.to += to;
                last.ways = reader.next()?;
                Some(last)
            })
        })
    }
}
