//! Which type moved when: every plan that the evidence allows, with its weight if ships could
//! clash.
//!
//! Where all evidence names a type, each type is a *factor* whose plans are weighed on their own. A
//! whole plan is then one of each, with no two moves at the same time.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{Builder, Graph};
use super::groups::{Clues, names_every_type};
use super::pending::{Fate, Mover, Pending, still_ships};
use super::tables::{EpochSet, Tables};
use crate::csp::counting::paths::{Start, Weights};
use crate::order::Arrange;
use crate::{Budget, Limit};

/// For trying to join a factor's plan to some others.
const TICKS_PER_JOIN: u64 = 5;
/// For listing a plan.
const TICKS_PER_PLAN: u64 = 300;

/// A plan for one factor.
struct PartialPlan {
    root: u32,
    moves: EpochSet,
    fate: Fate,
}

pub(super) struct PlanList<const N: usize> {
    /// The heaviest first. Each one's factor is the weight of its timing, and the one without moves
    /// is marked.
    pub plans: Vec<Start<N>>,
    /// Whether some plans weren't weighed, for want of work or for too much evidence.
    pub is_cut_short: bool,
}

impl<const N: usize> PlanList<N> {
    pub fn new(graph: &mut Graph<N>, budget: &mut Budget) -> Self {
        let tables = graph.tables;
        let kinds = (0..tables.fleet().len()).collect_vec();
        let factors = if names_every_type(tables) {
            kinds.chunks(1).collect()
        } else {
            vec![&kinds[..]]
        };
        let clues = factors.iter().map(|kinds| Clues::new(tables, kinds));
        let Some(clues) = clues.collect::<Option<Vec<_>>>() else {
            return Self {
                plans: Vec::new(),
                is_cut_short: true,
            };
        };
        let may_all_be_sunk = factors.iter().zip(&clues).all(|(kinds, clues)| {
            let ships = kinds.iter().map(|&kind| &tables.fleet()[kind]);
            clues.demand.primary.len() >= ships.map(|it| it.count * it.shape.area()).sum()
        });
        let fates: &[Fate] = if may_all_be_sunk {
            &[Fate::AllSunk, Fate::SomeAfloat]
        } else {
            &[Fate::Any]
        };

        let mut is_cut_short = false;
        let mut by_factor = Vec::new();
        let max_moves = graph.model.max_moves();
        for (kinds, clues) in factors.into_iter().zip(clues) {
            let mut outliner = Outliner {
                builder: Builder::new(graph, clues),
                tables,
                kinds,
                fates,
                max_moves,
                found: Vec::new(),
            };
            // Half of the work that is left, so that there is some for all that follows.
            let allowed = budget.ticks_left() / 2;
            let mut share = budget.clone().ticks(allowed);
            is_cut_short |= outliner.weigh_all(&mut share).is_err();
            is_cut_short |= budget.spend(allowed - share.ticks_left()).is_err();
            by_factor.push(outliner.found);
        }
        let mut joiner = Joiner {
            graph,
            known_timings: FxHashMap::default(),
            plans: Vec::new(),
            budget: budget.clone(),
        };
        is_cut_short |= joiner
            .join(Start::EMPTY, EpochSet::EMPTY, false, &by_factor)
            .is_err();
        let mut plans = joiner.plans;
        plans.arrange_by(|a, b| b.weight().total().total_cmp(&a.weight().total()));
        Self {
            plans,
            is_cut_short,
        }
    }
}

/// Lists one factor's plans.
struct Outliner<'g, 'a, const N: usize> {
    builder: Builder<'g, 'a, N>,
    tables: &'a Tables<'a>,
    kinds: &'g [usize],
    fates: &'g [Fate],
    max_moves: usize,
    found: Vec<PartialPlan>,
}

impl<const N: usize> Outliner<'_, '_, N> {
    /// Goes breadth first, so that it is the plans with the most moves that may be left out.
    fn weigh_all(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        let mut waiting = VecDeque::from([Vec::<Mover>::new()]);
        while let Some(movers) = waiting.pop_front() {
            let moves = movers
                .iter()
                .fold(EpochSet::EMPTY, |all, it| all | it.timing);
            for &fate in self.fates {
                let pending = Pending::new(self.tables, self.kinds, &movers, fate);
                if let Some(root) = self.builder.root(pending, budget)? {
                    self.found.push(PartialPlan { root, moves, fate });
                }
            }
            if moves.len() < self.max_moves {
                let first_free = moves.iter().last().unwrap_or(0) + 1;
                for epoch in first_free..self.tables.epoch_count() {
                    let longer = self.with_a_move(&movers, epoch);
                    budget.spend(TICKS_PER_PLAN * longer.len() as u64)?;
                    waiting.extend(longer);
                }
            }
        }
        Ok(())
    }

    /// Each outline that has the moves of `movers`, and one more just before `epoch`.
    fn with_a_move(&self, movers: &[Mover], epoch: usize) -> Vec<Vec<Mover>> {
        let mut outlines = Vec::new();
        for mover in 0..movers.len() {
            let mut moved_again = movers.to_vec();
            moved_again[mover].timing.insert(epoch);
            outlines.push(moved_again);
        }
        for &kind in self.kinds {
            if still_ships(self.tables, kind, movers) > 0 {
                let timing = EpochSet::from_iter([epoch]);
                outlines.push([movers, &[Mover { kind, timing }]].concat());
            }
        }
        outlines
    }
}

/// Lists the whole plans.
struct Joiner<'a, const N: usize> {
    graph: &'a Graph<'a, N>,
    known_timings: FxHashMap<EpochSet, Weights<N>>,
    plans: Vec<Start<N>>,
    budget: Budget,
}

impl<const N: usize> Joiner<'_, N> {
    /// Adds each plan that starts as `so_far`, with its `moves`, and goes on with one from each of
    /// `factors`.
    fn join(
        &mut self,
        mut so_far: Start<N>,
        moves: EpochSet,
        leaves_a_ship: bool,
        factors: &[Vec<PartialPlan>],
    ) -> Result<(), Limit> {
        let model = self.graph.model;
        let Some((next, rest)) = factors.split_first() else {
            let timing = || Weights::checked(model.timing(&moves.iter().collect_vec()));
            so_far.factor = *self.known_timings.entry(moves).or_insert_with(timing);
            so_far.is_marked = moves.is_empty();
            if leaves_a_ship && so_far.weight().total() > 0.0 {
                self.plans.push(so_far);
            }
            return Ok(());
        };
        let moves_left = model.max_moves() - moves.len();
        for partial in next.iter().take_while(|it| it.moves.len() <= moves_left) {
            self.budget.spend(TICKS_PER_JOIN)?;
            if !partial.moves.intersects(&moves) {
                self.budget.spend(TICKS_PER_PLAN)?;
                let longer = so_far.and(partial.root, &self.graph.paths);
                let leaves_a_ship = leaves_a_ship || partial.fate != Fate::AllSunk;
                self.join(longer, moves | partial.moves, leaves_a_ship, rest)?;
            }
        }
        Ok(())
    }
}
