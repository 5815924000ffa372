//! What counting and drawing add up, and the ships that either has placed so far.

use super::graph::Graph;
use super::tables::{Stretch, Tables};
use super::weights::Weights;
use crate::csp::counting::ItemSet;
use crate::solver::network::items;

/// Sums over some histories, or over those of them in which a ship ends up at one place.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    /// The weight of the counted ones, and their number.
    pub counted: f64,
    pub histories: f64,
    /// Over the drawn ones, the sum of the importance weights `w`, and of `w²`.
    pub drawn: f64,
    pub drawn_squares: f64,
}

impl Sums {
    #[inline]
    pub fn add_draw(&mut self, weight: f64) {
        self.drawn += weight;
        self.drawn_squares += weight * weight;
    }

    pub fn add(&mut self, other: &Self) {
        self.counted += other.counted;
        self.histories += other.histories;
        self.drawn += other.drawn;
        self.drawn_squares += other.drawn_squares;
    }
}

pub(super) struct Tally<const N: usize> {
    pub all: Sums,
    /// The histories without a move.
    pub still: Sums,
    /// For each of the graph's slots.
    pub by_slot: Vec<Sums>,
    /// For each kind of opponent, `counted` and `drawn`.
    pub counted_by_kind: Weights<N>,
    pub drawn_by_kind: Weights<N>,
    pub tries: f64,
    /// The weight of all the paths that a try could take.
    pub drawable: f64,
    /// The largest `w` that a try is known to be able to have.
    pub max_weight: f64,
}

impl<const N: usize> Tally<N> {
    pub fn new(graph: &Graph<N>) -> Self {
        Self {
            all: Sums::default(),
            still: Sums::default(),
            by_slot: vec![Sums::default(); graph.slots],
            counted_by_kind: Weights::ZERO,
            drawn_by_kind: Weights::ZERO,
            tries: 0.0,
            drawable: 0.0,
            max_weight: 0.0,
        }
    }

    /// The weight that a draw with `w = 1` stands for.
    pub fn weight_per_draw(&self) -> f64 {
        self.drawable / self.tries.max(1.0)
    }

    /// The weight of the histories behind `sums`, counted and drawn.
    pub fn weight(&self, sums: &Sums) -> f64 {
        sums.counted + self.weight_per_draw() * sums.drawn
    }
}

/// The segments placed so far, which others must keep clear of while they share an epoch.
pub(super) struct Clashes<const WORDS: usize> {
    /// For each placement, the items that keep other ships off it.
    items: Vec<ItemSet<WORDS>>,
    placed: Vec<(Stretch, u32)>,
}

impl<const WORDS: usize> Clashes<WORDS> {
    pub fn new(tables: &Tables) -> Self {
        let items = (0..tables.ships.len()).map(|placement| {
            let cells = Vec::from_iter(tables.cells(placement));
            items(tables.board(), &cells).collect()
        });
        Self {
            items: items.collect(),
            placed: Vec::new(),
        }
    }

    /// The items that are taken at some time in `stretch`.
    #[inline]
    pub fn taken(&self, stretch: Stretch) -> ItemSet<WORDS> {
        let mut taken = ItemSet::EMPTY;
        for &(other, placement) in &self.placed {
            if other.overlaps(stretch) {
                taken |= self.items[placement as usize];
            }
        }
        taken
    }

    #[inline]
    pub fn is_clear(&self, placement: u32, taken: &ItemSet<WORDS>) -> bool {
        !self.items[placement as usize].intersects(taken)
    }

    #[inline]
    pub fn place(&mut self, stretch: Stretch, placement: u32) {
        self.placed.push((stretch, placement));
    }

    pub fn take_back(&mut self) {
        self.placed.pop();
    }

    pub fn clear(&mut self) {
        self.placed.clear();
    }
}
