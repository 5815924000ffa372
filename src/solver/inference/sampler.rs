//! Random layouts, each as likely as the next wherever that can be had.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::counter::{FleetCounter, FleetWalk, layout};
use crate::Budget;
use crate::csp::counting::{Counter, Diagram};
use crate::csp::{CountError, Gate};
use crate::model::{Layout, PlacementTable, Problem, Ship};
use crate::solver::network::FleetNetwork;
use crate::solver::run::Search;

/// For getting a problem ready to be counted.
const PREPARATION_TICKS: u64 = 100_000_000;
/// The most that a count takes before it gives way to a walk: a few seconds.
const MAX_COUNTING_TICKS: u64 = 4_000_000_000;
const MAX_COUNTING_BYTES: u64 = 1 << 30;
/// The tries for each ship in one draw by a walk.
const ROUNDS_PER_DRAW: usize = 2_000;

/// Draws layouts of one problem. Make it with [`Solver::sampler`](crate::solver::Solver::sampler).
pub struct Sampler(Source);

enum Source {
    /// These two have the ship of each option.
    Rejection(Box<Counter>, Vec<Ship>),
    Count(Diagram, Vec<Ship>),
    /// Every layout, of which there is at least one.
    List(Vec<Layout>),
    Walk {
        walk: Box<FleetWalk>,
        start: Layout,
    },
}

impl Sampler {
    /// A random layout.
    pub fn draw(&self, mut rng: &mut (impl Rng + ?Sized)) -> Layout {
        let drawn = match &self.0 {
            Source::Rejection(counter, ships) => counter
                .draw(&mut { u64::MAX }, &mut rng)
                .map(|ids| layout(ships, &ids)),
            Source::Count(diagram, ships) => Some(layout(ships, &diagram.draw(&mut rng))),
            Source::List(layouts) => layouts.choose(rng).cloned(),
            Source::Walk { walk, start } => Some(walk.wander(start, ROUNDS_PER_DRAW, &mut rng)),
        };
        drawn.expect("a sampler is made only for a problem that has a layout")
    }

    /// Whether every layout is equally likely. If not, the problem was too crowded for random tries
    /// and too large to count, and each draw is a random walk from a layout that a search found.
    pub fn is_uniform(&self) -> bool {
        !matches!(self.0, Source::Walk { .. })
    }

    /// `None` if there is no layout. `search` finds one, if it comes to a walk.
    pub(super) fn new(
        problem: &Problem,
        budget: &Budget,
        search: impl FnOnce() -> Search<Option<Layout>>,
    ) -> Result<Option<Self>, CountError> {
        let mut fleet = FleetCounter::new(problem, PREPARATION_TICKS);
        if let Ok(counter) = &mut fleet.counter
            && let Some(counter) = counter.take_if(|it| it.can_draw(budget))
        {
            return Ok(Some(Self(Source::Rejection(counter.into(), fleet.ships()))));
        }
        let counting = budget.clone().ticks(MAX_COUNTING_TICKS);
        let source = match fleet.diagram(counting.at_most(MAX_COUNTING_TICKS, MAX_COUNTING_BYTES)) {
            Ok(diagram) => diagram.map(|diagram| Source::Count(diagram, fleet.ships())),
            Err(_) => search()?.map(|start| Source::Walk {
                walk: fleet.walk().into(),
                start,
            }),
        };
        Ok(source.map(Self))
    }

    /// `None` if there is no layout.
    pub(super) fn from_all(layouts: Vec<Layout>) -> Option<Self> {
        (!layouts.is_empty()).then_some(Self(Source::List(layouts)))
    }
}

impl std::fmt::Debug for Sampler {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Sampler")
            .field("is_uniform", &self.is_uniform())
            .finish_non_exhaustive()
    }
}

/// A layout whose ships are all `is_allowed`, each as likely as the next, unless the random `tries`
/// run out first.
pub(crate) fn draw_among(
    problem: &Problem,
    is_allowed: impl Fn(Ship) -> bool,
    mut tries: u64,
    rng: &mut dyn Rng,
) -> Option<Layout> {
    let mut fleet = FleetNetwork::of_sums(problem, &PlacementTable::new(problem));
    let refused = Vec::from_iter(
        fleet
            .placements()
            .filter(|it| !is_allowed(it.0))
            .map(|it| it.1),
    );
    fleet
        .network
        .add_gate("not there", Gate::exactly(0), refused);
    let counter = Counter::new(&fleet.network, PREPARATION_TICKS, &Budget::default()).ok()??;
    Some(layout(&fleet.ships, &counter.draw(&mut tries, rng)?))
}
