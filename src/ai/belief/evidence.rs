//! Observations as fleet problems. This is all that inference knows of the rules.

use itertools::Itertools;

use crate::board::{Cell, CellSet};
use crate::game::{Observation, Rules, SinkingReport, sonar_area};
use crate::model::{Fact, Problem, ProblemError, Region};
use crate::solver::Timeline;

/// Some of a position's observations, oldest first.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub rules: &'a Rules,
    pub observations: &'a [Observation],
    /// The positions in `observations` of those that count, if not all do.
    kept: Option<&'a [usize]>,
    /// Whether nothing has been left out.
    pub is_whole: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(rules: &'a Rules, observations: &'a [Observation]) -> Self {
        Self {
            rules,
            observations,
            kept: None,
            is_whole: true,
        }
    }

    /// Only the observations at the positions `kept`. The others are taken as unknown, so that
    /// leaving one out never makes the rest impossible.
    pub fn only(self, kept: &'a [usize]) -> Self {
        Self {
            kept: Some(kept),
            is_whole: false,
            ..self
        }
    }

    /// The opponent's special actions before anything was seen. They hide nothing.
    pub fn opening_specials(&self) -> usize {
        let observations = self.observations.iter();
        observations.take_while(|it| is_special(it)).count()
    }

    /// The positions of the later special actions. Each starts an epoch.
    pub fn specials(&self) -> Vec<usize> {
        let all = self.observations.iter().positions(is_special);
        all.skip(self.opening_specials()).collect()
    }

    /// Whether a ship may have moved since something was seen.
    pub fn may_have_moved(&self) -> bool {
        self.rules.moves() > 0 && !self.specials().is_empty()
    }

    /// Without what came before the last `epochs` epochs, if there are more than that.
    pub fn latest(self, epochs: usize) -> Option<Self> {
        let specials = self.specials();
        let start = specials[specials.len().checked_sub(epochs)?] + 1;
        Some(Self {
            observations: &self.observations[start..],
            kept: None,
            is_whole: false,
            ..self
        })
    }

    /// Where a ship of each type in `fleet` can lie, if nothing ever moved.
    pub fn if_still(&self, fleet: &[usize]) -> Result<Problem, ProblemError> {
        let mut problem = self.timeline_with(fleet, false, &[])?.if_still();
        if !self.reports_sinkings() || (self.kept.is_none() && !self.is_whole) {
            return Ok(problem);
        }
        // The cells hit so far: by the observations that count, and by any.
        let mut surely_hit = CellSet::new();
        let mut maybe_hit = CellSet::new();
        for (index, observation) in self.observations.iter().enumerate() {
            let Some(cell) = observation.cell().filter(|_| observation.is_hit()) else {
                continue;
            };
            maybe_hit.insert(cell);
            if self.counts(index) {
                surely_hit.insert(cell);
                let fact = match observation {
                    Observation::Sunk { .. } => Fact::Within(maybe_hit.clone()),
                    _ => Fact::Beyond(surely_hit.clone()),
                };
                problem.add_fact(cell, fact)?;
            }
        }
        Ok(problem)
    }

    /// With a chance to move at each of the opponent's special actions.
    pub fn timeline(&self, fleet: &[usize]) -> Result<Timeline, ProblemError> {
        // Whether a ship sank says nothing unless all its hits are known.
        let knows_damage = self.is_whole && self.reports_sinkings();
        self.timeline_with(fleet, knows_damage, &self.specials())
    }

    fn timeline_with(
        &self,
        fleet: &[usize],
        with_sinkings: bool,
        specials: &[usize],
    ) -> Result<Timeline, ProblemError> {
        let mut timeline = Timeline::new(self.rules.empty_board(fleet));
        for (index, observation) in self.observations.iter().enumerate() {
            if specials.contains(&index) {
                timeline.allow_move();
            }
            if !self.counts(index) {
                continue;
            }
            state(observation, self.rules, &mut timeline)?;
            if let Some(cell) = observation.cell()
                && observation.is_hit()
                && with_sinkings
            {
                let is_sunk = matches!(observation, Observation::Sunk { .. });
                timeline.add_sinking_report(cell, is_sunk)?;
            }
        }
        Ok(timeline)
    }

    fn counts(&self, index: usize) -> bool {
        self.kept.is_none_or(|kept| kept.contains(&index))
    }

    fn reports_sinkings(&self) -> bool {
        self.rules.sinking_reports() != SinkingReport::Nothing
    }
}

/// Adds to `timeline` what `observation` says, but for whether a ship sank.
fn state(
    observation: &Observation,
    rules: &Rules,
    timeline: &mut Timeline,
) -> Result<(), ProblemError> {
    match observation {
        Observation::Miss(cell) | Observation::Barrel(cell) => {
            timeline.add_fact(*cell, Fact::Water)?;
        }
        Observation::Hit { cell, kind } | Observation::Sunk { cell, kind, .. } => {
            timeline.add_fact(*cell, kind.map_or(Fact::Ship, Fact::Kind))?;
            for fact in observation.hull().into_iter().flat_map(exactly) {
                timeline.add_fact(*cell, fact)?;
            }
        }
        Observation::Sonar { centre, counts } => {
            let diamond = Region::Cells(sonar_area(rules.size(), *centre));
            for (kind, &count) in counts.iter().enumerate() {
                timeline.add_count(diamond.clone(), Some(kind), count)?;
            }
        }
        Observation::Special | Observation::Afloat(_) => {}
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

pub(in crate::ai) fn shot_cells(observations: &[Observation]) -> CellSet {
    observations.iter().filter_map(Observation::cell).collect()
}

pub(super) fn hit_cells(observations: &[Observation]) -> CellSet {
    let hits = observations.iter().filter(|seen| seen.is_hit());
    hits.filter_map(Observation::cell).collect()
}
