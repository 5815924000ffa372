//! Observations as fleet problems. This is all that inference knows of the rules.

use crate::board::{Cell, CellSet};
use crate::game::{Observation, Rules, SinkingReport, sonar_area};
use crate::model::{Fact, Problem, ProblemError, Region};
use crate::solver::inference::Epoch;

/// Some of a position's observations, oldest first.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub rules: &'a Rules,
    pub observations: &'a [Observation],
    /// The positions in `observations` of those that count, if not all do.
    kept: Option<&'a [usize]>,
}

/// The cells hit so far. The two sets differ only where observations are left out.
#[derive(Default)]
struct HitsSoFar {
    /// By the observations that count.
    surely: CellSet,
    /// By any observation.
    maybe: CellSet,
}

impl<'a> Evidence<'a> {
    pub fn new(rules: &'a Rules, observations: &'a [Observation]) -> Self {
        Self {
            rules,
            observations,
            kept: None,
        }
    }

    /// Only the observations at the positions `kept`. The others are taken as unknown, so that
    /// leaving one out never makes the rest impossible.
    pub fn only(self, kept: &'a [usize]) -> Self {
        Self {
            kept: Some(kept),
            ..self
        }
    }

    /// The number of the opponent's special actions.
    pub fn specials(&self) -> usize {
        self.observations
            .iter()
            .filter(|&it| is_special(it))
            .count()
    }

    pub fn may_have_moved(&self) -> bool {
        self.rules.moves() > 0 && self.specials() > 0
    }

    /// Where a ship of each type in `fleet` can lie, if nothing ever moved.
    pub fn if_still(&self, fleet: &[usize]) -> Result<Problem, ProblemError> {
        Ok(self.epochs(fleet, |_| false)?.swap_remove(0))
    }

    /// A problem for each stretch between the opponent's special actions.
    pub fn by_epoch(&self, fleet: &[usize]) -> Result<Vec<Epoch>, ProblemError> {
        self.epochs(fleet, is_special)
    }

    fn epochs(
        &self,
        fleet: &[usize],
        starts_an_epoch: fn(&Observation) -> bool,
    ) -> Result<Vec<Epoch>, ProblemError> {
        let reports_sinkings = self.rules.sinking_reports() != SinkingReport::Nothing;
        let mut epochs = Vec::new();
        let mut current = self.rules.empty_board(fleet);
        let mut hits = HitsSoFar::default();
        for (index, observation) in self.observations.iter().enumerate() {
            if starts_an_epoch(observation) {
                epochs.push(current);
                current = self.rules.empty_board(fleet);
            }
            let hit = observation.cell().filter(|_| observation.is_hit());
            hits.maybe.extend(hit);
            if self.kept.is_some_and(|kept| !kept.contains(&index)) {
                continue;
            }
            hits.surely.extend(hit);
            // Once a ship may have moved, the cells hit so far don't say which parts are damaged.
            let damage = (reports_sinkings && epochs.is_empty()).then_some(&hits);
            state(observation, damage, &mut current)?;
        }
        epochs.push(current);
        Ok(epochs)
    }
}

/// Adds to `problem` what `observation` says. With `damage`, that includes whether a ship sank.
fn state(
    observation: &Observation,
    damage: Option<&HitsSoFar>,
    problem: &mut Problem,
) -> Result<(), ProblemError> {
    match observation {
        Observation::Miss(cell) | Observation::Barrel(cell) => {
            problem.add_fact(*cell, Fact::Water)?;
        }
        Observation::Hit { cell, kind } => {
            problem.add_fact(*cell, kind.map_or(Fact::Ship, Fact::Kind))?;
            if let Some(hits) = damage {
                problem.add_fact(*cell, Fact::Beyond(hits.surely.clone()))?;
            }
        }
        Observation::Sunk { cell, kind, hull } => {
            problem.add_fact(*cell, kind.map_or(Fact::Ship, Fact::Kind))?;
            if let Some(hits) = damage {
                problem.add_fact(*cell, Fact::Within(hits.maybe.clone()))?;
            }
            for fact in hull.iter().flat_map(exactly) {
                problem.add_fact(*cell, fact)?;
            }
        }
        Observation::Sonar { centre, counts } => {
            let diamond = Region::Cells(sonar_area(problem.size(), *centre));
            for (kind, &count) in counts.iter().enumerate() {
                problem.add_count(diamond.clone(), Some(kind), count)?;
            }
        }
        Observation::Special => {}
    }
    Ok(())
}

/// A ship is exactly `hull` if it lies within it, and not within it less any one cell.
fn exactly(hull: &CellSet) -> impl Iterator<Item = Fact> {
    let without = |gone: Cell| Fact::Beyond(hull.iter().filter(|&cell| cell != gone).collect());
    hull.iter().map(without).chain([Fact::Within(hull.clone())])
}

fn is_special(observation: &Observation) -> bool {
    *observation == Observation::Special
}

/// The observations since the opponent's last special action.
pub(in crate::ai) fn latest_epoch(observations: &[Observation]) -> &[Observation] {
    observations.rsplit(is_special).next().unwrap_or_default()
}

pub(super) fn hit_cells(observations: &[Observation]) -> CellSet {
    let hits = observations.iter().filter(|seen| seen.is_hit());
    hits.filter_map(Observation::cell).collect()
}
