//! Where the other fleet is: the posterior, given what a player has been told.
//!
//! It is a mixture over the fleets that the opponent may have, and for each, over whether a ship
//! has moved. Every part is a fleet problem, counted if the work allows and otherwise drawn from.

mod conflict;
mod evidence;
mod fleets;
#[cfg(test)]
mod tests;

pub use conflict::conflicting;
pub(super) use conflict::is_plainly_impossible;
use evidence::Evidence;
use rand::Rng;

use crate::Budget;
use crate::board::{Cell, CellSet, Grid};
use crate::game::{Observation, Rules};
use crate::model::{ProblemError, Ship};
use crate::solver::inference::{
    Census, CountError, Epoch, Estimate, Inference, MoveOdds, estimate_moved,
};
use crate::text::named_enum;

/// How much work one decision may take. It is counted, not timed, so a seed gives the same game on
/// any machine.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Effort {
    /// About half a second for a whole 20x10 game.
    Fast,
    /// Up to about two seconds for the slowest move.
    #[default]
    Normal,
}

named_enum!(Effort);

impl Effort {
    /// The work for counting, for drawing where that fails, and for ships that may have moved.
    fn work(self) -> [u64; 3] {
        if self == Self::Fast {
            [1_500_000, 2_000_000, 3_000_000]
        } else {
            [800_000_000, 100_000_000, 60_000_000]
        }
    }
}

/// The most memory that a count within a move may take.
const MOST_BYTES: u64 = 800 << 20;
/// Evidence from before this many special actions is forgotten when looking for moves.
const MOST_SPECIALS: usize = 8;

/// Why there is no belief.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BeliefError {
    /// An observation names a cell or a type that the rules don't have.
    #[error(transparent)]
    Invalid(#[from] ProblemError),
    /// No layout agrees with the observations.
    #[error("no layout agrees with the evidence")]
    Impossible,
    /// No layout was found within the effort, though there may be one.
    #[error("no layout that agrees with the evidence was found within the effort allowed")]
    NotFound,
}

/// For each cell of the other ocean, the chance that it holds a ship.
///
/// ```
/// use battleship::ai::{Belief, Effort};
/// use battleship::board::Cell;
/// use battleship::game::{Observation, Rules};
/// use rand::SeedableRng;
///
/// let rules: Rules = "height = 1\nwidth = 5\nship = [{ name = 'tug', letter = 't', length = 2 }]".parse()?;
/// let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
/// let belief = Belief::infer(&rules, &[Observation::Miss(Cell::new(0, 4))], Effort::Normal, rng)?;
/// assert_eq!(belief.layouts(), Some(3));
/// assert_eq!(belief.chances()[Cell::new(0, 1)], 2.0 / 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Belief {
    rules: Rules,
    chances: Grid<f64>,
    targets: Grid<f64>,
    /// The placements that no shot has touched where they now lie, with their chances.
    pub(crate) unfound: Vec<(Ship, f64)>,
    /// The other placements, likewise.
    pub(crate) found: Vec<(Ship, f64)>,
    layouts_estimate: Option<f64>,
    counted: Option<LayoutCount>,
    is_exact: bool,
    error: f64,
    moved: f64,
}

/// An exact count of the layouts that agree with some evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutCount {
    /// How many there are.
    pub layouts: u128,
    /// How many of them cover each cell.
    pub with_ship: Grid<u128>,
}

/// One case of the mixture.
struct Part {
    /// Its prior chance times the chance of the evidence under it, up to a shared factor.
    weight: f64,
    has_moved: bool,
    estimate: Estimate,
}

impl Belief {
    /// The posterior after `observations`. After a special action it assumes that the game isn't over.
    pub fn infer(
        rules: &Rules,
        observations: &[Observation],
        effort: Effort,
        rng: &mut dyn Rng,
    ) -> Result<Self, BeliefError> {
        let (evidence, fleets) = (
            Evidence {
                rules,
                observations,
                kept: None,
            },
            fleets::possible(rules),
        );
        let [counting, drawing, moving] =
            effort.work().map(|work| work / fleets.len().max(1) as u64);
        let specials = observations
            .iter()
            .filter(|&seen| *seen == Observation::Special)
            .count();
        let still_chance = if rules.moves() == 0 {
            1.0
        } else {
            timing_chance(rules, specials, 0)
        };
        let may_have_moved = specials > 0 && rules.moves() > 0;
        let hits = hit_cells(observations);
        let (mut parts, mut counted, mut is_possible) = (Vec::new(), None, false);
        for fleet in fleets.iter() {
            let problem = evidence.if_still(&fleet.kinds)?;
            let is_over = may_have_moved && hits.len() >= problem.fleet_area();
            if still_chance > 0.0 && !is_over {
                let inference = Inference::new(&problem, 10 * drawing);
                let census = inference
                    .count(Budget::default().work(counting).memory(MOST_BYTES))
                    .ok();
                is_possible |= census.as_ref().is_none_or(|census| census.layouts > 0);
                let estimate = census
                    .as_ref()
                    .map_or_else(|| inference.estimate(drawing, rng), as_estimate);
                parts.push(Part {
                    weight: fleet.layout_weight * still_chance * estimate.layouts,
                    has_moved: false,
                    estimate,
                });
                counted = census
                    .filter(|_| fleets.len() == 1)
                    .map(|census| by_cell(rules, &census));
            }
            if may_have_moved
                && let Some(estimate) =
                    after_moves(rules, &evidence.by_epoch(&fleet.kinds)?, moving, rng)
            {
                is_possible = true;
                parts.push(Part {
                    weight: fleet.layout_weight * estimate.layouts,
                    has_moved: true,
                    estimate,
                });
            }
        }
        let mixed = Self::mix(rules, observations, &parts).ok_or(if is_possible {
            BeliefError::NotFound
        } else {
            BeliefError::Impossible
        })?;
        Ok(match counted {
            Some(counted) if !may_have_moved => mixed.made_exact(counted),
            counted => Self { counted, ..mixed },
        })
    }

    /// The posterior given that nothing moved, by counting every layout. There may be none.
    pub fn count(
        rules: &Rules,
        observations: &[Observation],
        budget: &Budget,
    ) -> Result<Self, CountError> {
        if rules.draft_budget().is_some() {
            return Err(CountError::SecretFleet);
        }
        let problem = Evidence {
            rules,
            observations,
            kept: None,
        }
        .if_still(&rules.fleet())?;
        let census = Inference::new(&problem, Effort::Normal.work()[1]).count(budget.clone())?;
        let part = Part {
            weight: 1.0,
            has_moved: false,
            estimate: as_estimate(&census),
        };
        let belief = Self::mix(rules, observations, &[part]).unwrap_or_else(|| Self::blank(rules));
        Ok(belief.made_exact(by_cell(rules, &census)))
    }

    /// The chance that each cell holds a ship.
    pub fn chances(&self) -> &Grid<f64> {
        &self.chances
    }

    /// The chance that a shot at each cell does new damage.
    pub fn damage_chances(&self) -> &Grid<f64> {
        &self.targets
    }

    /// The placements that a ship may have, each with its chance. One may come more than once, and its chances then add up.
    pub fn placements(&self) -> impl Iterator<Item = (Ship, f64)> + '_ {
        self.found.iter().chain(&self.unfound).copied()
    }

    /// The count for the case that nothing moved, if that case was counted.
    pub fn unmoved_count(&self) -> Option<&LayoutCount> {
        self.counted.as_ref()
    }

    /// For a known fleet that can't have moved, about how many layouts there are.
    pub fn layouts_estimate(&self) -> Option<f64> {
        self.layouts_estimate
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of layouts, if the chances come from counting every one.
    pub fn layouts(&self) -> Option<u128> {
        self.counted
            .as_ref()
            .filter(|_| self.is_exact)
            .map(|count| count.layouts)
    }

    /// 0 if counted; else a margin that all cells are within at once, with 95% confidence.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// The chance that a ship has moved.
    pub fn moved(&self) -> f64 {
        self.moved
    }

    fn blank(rules: &Rules) -> Self {
        let nothing = Grid::filled(rules.size(), 0.0);
        Self {
            rules: rules.clone(),
            chances: nothing.clone(),
            targets: nothing,
            unfound: Vec::new(),
            found: Vec::new(),
            layouts_estimate: None,
            counted: None,
            is_exact: false,
            error: 0.0,
            moved: 0.0,
        }
    }

    /// `None` if no part has any weight.
    fn mix(rules: &Rules, observations: &[Observation], parts: &[Part]) -> Option<Self> {
        let total = Some(parts.iter().map(|part| part.weight).sum::<f64>())
            .filter(|total| total.is_normal())?;
        let (all_hits, fresh_hits) = (
            hit_cells(observations),
            hit_cells(latest_epoch(observations)),
        );
        let (mut belief, mut variance) = (Self::blank(rules), 0.0);
        for part in parts.iter().filter(|part| part.weight > 0.0) {
            let share = part.weight / total;
            variance += share * share / part.estimate.draws;
            belief.moved += if part.has_moved { share } else { 0.0 };
            for &(ship, damage, chance) in &part.estimate.placements {
                let mut is_found = false;
                for (index, cell) in rules.ships()[ship.kind]
                    .shape
                    .cells(ship.placement)
                    .enumerate()
                {
                    let is_damaged = if part.has_moved {
                        index < 64 && damage >> index & 1 == 1
                    } else {
                        all_hits.contains(cell)
                    };
                    belief.chances[cell] = (belief.chances[cell] + share * chance).min(1.0);
                    belief.targets[cell] += if is_damaged { 0.0 } else { share * chance };
                    is_found |=
                        fresh_hits.contains(cell) || (is_damaged && all_hits.contains(cell));
                }
                if is_found {
                    &mut belief.found
                } else {
                    &mut belief.unfound
                }
                .push((ship, share * chance));
            }
        }
        if let [
            Part {
                has_moved: false,
                estimate,
                ..
            },
        ] = parts
        {
            belief.layouts_estimate = rules.draft_budget().is_none().then_some(estimate.layouts);
        }
        // Hoeffding's bound, for all cells at once. A secret fleet's weights are estimates too.
        let prior_error = if rules.draft_budget().is_some() {
            0.005
        } else {
            0.0
        };
        belief.error = (((2.0 * rules.size().area() as f64 / 0.05).ln() * variance / 2.0).sqrt()
            + prior_error)
            .min(1.0);
        Some(belief)
    }

    fn made_exact(self, count: LayoutCount) -> Self {
        let LayoutCount {
            layouts,
            ref with_ship,
        } = count;
        let chances = Grid::from_fn(with_ship.size(), |cell| {
            with_ship[cell] as f64 / layouts.max(1) as f64
        });
        Self {
            chances,
            counted: Some(count),
            is_exact: true,
            error: 0.0,
            ..self
        }
    }
}

/// The observations since the opponent's last special action.
pub(super) fn latest_epoch(observations: &[Observation]) -> &[Observation] {
    observations
        .rsplit(|seen| *seen == Observation::Special)
        .next()
        .unwrap_or_default()
}

fn hit_cells(observations: &[Observation]) -> CellSet {
    observations
        .iter()
        .filter(|seen| seen.is_hit())
        .filter_map(Observation::cell)
        .collect()
}

fn as_estimate(census: &Census) -> Estimate {
    let placements = census
        .placements
        .iter()
        .map(|&(ship, count)| (ship, 0, count as f64 / census.layouts as f64));
    Estimate {
        layouts: census.layouts as f64,
        draws: f64::INFINITY,
        placements: placements.collect(),
    }
}

fn by_cell(rules: &Rules, census: &Census) -> LayoutCount {
    let mut with_ship = Grid::filled(rules.size(), 0);
    for &(ship, count) in &census.placements {
        rules.ships()[ship.kind]
            .shape
            .cells(ship.placement)
            .for_each(|cell: Cell| with_ship[cell] += count);
    }
    LayoutCount {
        layouts: census.layouts,
        with_ship,
    }
}

/// The prior chance that of `specials` special actions, just those in `timing` (a bit each, from
/// bit 1) were moves. Each is as likely a move as a scan, while the opponent has both left.
fn timing_chance(rules: &Rules, specials: usize, timing: u32) -> f64 {
    let mut left = [rules.scans(), rules.moves()];
    (1..=specials as u32).fold(1.0, |chance, special| {
        let taken = usize::from(
            timing
                .checked_shr(special)
                .is_some_and(|bits| bits & 1 == 1),
        );
        let odds = if left[taken] == 0 {
            0.0
        } else if left[1 - taken] == 0 {
            1.0
        } else {
            0.5
        };
        left[taken] = left[taken].saturating_sub(1);
        chance * odds
    })
}

/// The prior on a move: a damaged ship is three times as likely to go as a whole one, and each old
/// miss under its destination doubles that destination's weight, up to four of them.
fn after_moves(rules: &Rules, epochs: &[Epoch], work: u64, rng: &mut dyn Rng) -> Option<Estimate> {
    let remembered = &epochs[epochs.len().saturating_sub(MOST_SPECIALS + 1)..];
    let timing = |timing| timing_chance(rules, remembered.len() - 1, timing);
    let odds = MoveOdds {
        timing: &timing,
        most_moves: rules.moves(),
        damaged: 3.0,
        hiding: |misses| 1 << misses.min(4),
    };
    estimate_moved(remembered, &odds, work, rng)
}
