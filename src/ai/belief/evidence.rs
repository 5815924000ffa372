//! Observations as fleet problems. This is all that inference knows of the rules.

use crate::board::{Cell, CellSet};
use crate::game::{Observation, Rules, SinkingReport, sonar_area};
use crate::model::{Fact, Problem, ProblemError, Region};

/// Some of a position's observations, oldest first.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub rules: &'a Rules,
    pub observations: &'a [Observation],
    /// The positions in `observations` of those that count, if not all do. The others are taken as
    /// unknown, so that leaving one out never makes the rest impossible.
    pub kept: Option<&'a [usize]>,
}

impl Evidence<'_> {
    /// Where a ship of each type in `fleet` can lie, if nothing ever moved.
    pub fn if_still(&self, fleet: &[usize]) -> Result<Problem, ProblemError> {
        Ok(self.problems(fleet, false)?.swap_remove(0))
    }

    /// A problem for each stretch between the opponent's special actions.
    pub fn by_epoch(&self, fleet: &[usize]) -> Result<Vec<Problem>, ProblemError> {
        self.problems(fleet, true)
    }

    fn problems(&self, fleet: &[usize], may_move: bool) -> Result<Vec<Problem>, ProblemError> {
        let (mut earlier, mut problem) = (Vec::new(), self.rules.empty_board(fleet));
        let (mut maybe_hit, mut surely_hit) = (CellSet::new(), CellSet::new());
        for (index, observation) in self.observations.iter().enumerate() {
            if may_move && *observation == Observation::Special {
                earlier.push(std::mem::replace(
                    &mut problem,
                    self.rules.empty_board(fleet),
                ));
            }
            let hit = observation.cell().filter(|_| observation.is_hit());
            maybe_hit.extend(hit);
            if self.kept.is_some_and(|kept| !kept.contains(&index)) {
                continue;
            }
            surely_hit.extend(hit);
            // Once a ship may have moved, the cells hit so far no longer say which parts are damaged.
            let tells_damage =
                earlier.is_empty() && self.rules.sinking_reports() != SinkingReport::Nothing;
            match *observation {
                Observation::Miss(cell) | Observation::Barrel(cell) => {
                    problem.add_fact(cell, Fact::Water)?
                }
                Observation::Hit { cell, kind } => {
                    problem.add_fact(cell, kind.map_or(Fact::Ship, Fact::Kind))?;
                    tells_damage
                        .then(|| problem.add_fact(cell, Fact::Beyond(surely_hit.clone())))
                        .transpose()?;
                }
                Observation::Sunk {
                    cell,
                    kind,
                    ref hull,
                } => {
                    problem.add_fact(cell, kind.map_or(Fact::Ship, Fact::Kind))?;
                    tells_damage
                        .then(|| problem.add_fact(cell, Fact::Within(maybe_hit.clone())))
                        .transpose()?;
                    hull.iter()
                        .flat_map(exactly)
                        .try_for_each(|fact| problem.add_fact(cell, fact))?;
                }
                Observation::Sonar { centre, ref counts } => {
                    let diamond = Region::Cells(sonar_area(self.rules.size(), centre));
                    counts.iter().enumerate().try_for_each(|(kind, &count)| {
                        problem.add_count(diamond.clone(), Some(kind), count)
                    })?;
                }
                Observation::Special => {}
            }
        }
        earlier.push(problem);
        Ok(earlier)
    }
}

/// A ship is exactly `hull` if it lies within it, and not within it less any one cell.
fn exactly(hull: &CellSet) -> impl Iterator<Item = Fact> {
    let without = |gone: Cell| Fact::Beyond(hull.iter().filter(|&cell| cell != gone).collect());
    hull.iter().map(without).chain([Fact::Within(hull.clone())])
}
