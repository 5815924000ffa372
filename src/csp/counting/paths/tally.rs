//! What counting and drawing add up.

use super::graph::{Bin, PathGraph};
use super::weights::Weights;

/// Sums over some solutions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sums {
    /// The weight of the counted ones, and their number.
    pub counted: f64,
    pub solutions: f64,
    /// Over the drawn ones, `Σw` and `Σw²`.
    pub drawn: f64,
    pub drawn_squares: f64,
}

impl Sums {
    #[inline]
    pub(super) fn add_draw(&mut self, importance: f64) {
        self.drawn += importance;
        self.drawn_squares += importance * importance;
    }

    pub fn add(&mut self, other: &Self) {
        self.counted += other.counted;
        self.solutions += other.solutions;
        self.drawn += other.drawn;
        self.drawn_squares += other.drawn_squares;
    }
}

pub(crate) struct Tally<const N: usize> {
    pub all: Sums,
    /// The solutions of the marked starts.
    pub marked: Sums,
    pub(super) by_slot: Vec<Sums>,
    /// For each hypothesis, `counted` and `drawn`.
    pub counted_by_hypothesis: Weights<N>,
    pub drawn_by_hypothesis: Weights<N>,
    pub tries: f64,
    /// The weight of all the outcomes that a try could take.
    pub(super) drawable: f64,
    /// The largest `w` so far.
    pub max_importance: f64,
}

impl<const N: usize> Tally<N> {
    pub fn new(graph: &PathGraph<N>) -> Self {
        Self {
            all: Sums::default(),
            marked: Sums::default(),
            by_slot: vec![Sums::default(); graph.slots],
            counted_by_hypothesis: Weights::ZERO,
            drawn_by_hypothesis: Weights::ZERO,
            tries: 0.0,
            drawable: 0.0,
            max_importance: 0.0,
        }
    }

    /// Each member of `bin` with the solutions that have it from there, if it is tallied.
    pub fn of_bin(&self, bin: &Bin<N>) -> impl Iterator<Item = (usize, &Sums)> {
        let slots = bin.slot.map_or(&[][..], |first| &self.by_slot[first..]);
        bin.members.iter().map(|&it| it as usize).zip(slots)
    }

    /// The weight that a draw with `w = 1` stands for.
    pub fn weight_per_draw(&self) -> f64 {
        self.drawable / self.tries.max(1.0)
    }

    /// The weight of the solutions behind `sums`, counted and drawn.
    pub fn weight(&self, sums: &Sums) -> f64 {
        sums.counted + self.weight_per_draw() * sums.drawn
    }
}
