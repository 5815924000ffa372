//! The mixture summed up: each cell's chance of a ship, and how sure those chances are.

use std::f64::consts::SQRT_2;

use rand::Rng;

use super::effort::Effort;
use super::evidence::{Evidence, hit_cells, latest_epoch, shot_cells};
use super::fleets::{self, MAX_FLEETS};
use super::mixture::{Component, Count, components};
use super::move_prior::BySuspect;
use crate::ai::defence::{Doctrine, SUSPECTS, Suspect};
use crate::board::{BitSet, Cell, CellSet, Grid};
use crate::game::{Observation, Rules};
use crate::model::{Problem, ProblemError, Ship};
use crate::solver::{CountError, Estimate, Marginals, Solver};

/// What the margin allows for the weights of secret fleets, which are estimates too.
const SECRET_FLEET_ERROR: f64 = 0.005;

const MAX_PARTS: usize = u64::BITS as usize;
/// The chance given to what no draw showed, but nothing has ruled out.
const MIN_CHANCE: f64 = 1e-12;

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
    /// The ships aren't known, so there is no one set of layouts.
    #[error("under these rules the fleet is secret")]
    SecretFleet,
    /// The layouts weren't counted.
    #[error(transparent)]
    Count(#[from] CountError),
}

/// For each cell of the other ocean, the chance that it holds a ship.
///
/// ```
/// use battleship::ai::{Belief, Effort};
/// use battleship::board::Cell;
/// use battleship::game::{Observation, Rules};
/// use rand::SeedableRng;
///
/// let tug = "{ name = 'tug', letter = 't', length = 2 }";
/// let rules: Rules = format!("height = 1\nwidth = 5\nship = [{tug}]").parse()?;
/// let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
/// let seen = [Observation::Miss(Cell::new(0, 4))];
/// let belief = Belief::infer(&rules, &seen, Effort::Normal, rng)?;
/// assert_eq!(belief.layouts(), Some(3));
/// assert_eq!(belief.chances()[Cell::new(0, 1)], 2.0 / 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Belief {
    pub(in crate::ai) rules: Rules,
    /// What acting on it may take.
    pub(in crate::ai) effort: Effort,
    chances: Grid<f64>,
    damage_chances: Grid<f64>,
    pub(in crate::ai) ships: Vec<PossibleShip>,
    layouts_estimate: Option<f64>,
    unmoved_count: Option<Marginals>,
    count: Option<Count>,
    counted: f64,
    is_uniform: bool,
    error: f64,
    moved: f64,
    /// The chance of each way of moving.
    pub(in crate::ai) suspects: BySuspect,
}

/// A placement, and the chance that a ship has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PossibleShip {
    pub ship: Ship,
    pub chance: f64,
    /// Whether it came here by a move.
    pub has_moved: bool,
    /// One of its cells where it has been hit, if there is any.
    pub found_at: Option<Cell>,
    /// By position in its hull. Past the last of these, parts are taken as whole.
    damaged: BitSet<[u64; 1]>,
}

impl PossibleShip {
    /// It moved, and hasn't been hit since.
    pub fn has_fled(&self) -> bool {
        self.has_moved && self.found_at.is_none()
    }

    /// Each of its cells, and whether that part is damaged.
    pub fn parts(&self, rules: &Rules) -> impl Iterator<Item = (Cell, bool)> {
        let cells = rules.ships()[self.ship.kind]
            .shape
            .cells(self.ship.placement);
        let is_damaged = |part| part < MAX_PARTS && self.damaged.contains(part);
        cells
            .enumerate()
            .map(move |(part, cell)| (cell, is_damaged(part)))
    }
}

/// The cells where shots have hit.
struct HitCells {
    ever: CellSet,
    /// Since a ship could last have moved.
    lately: CellSet,
}

impl Belief {
    /// The posterior after `observations`. After a special action it assumes that the game isn't
    /// over.
    pub fn infer(
        rules: &Rules,
        observations: &[Observation],
        effort: Effort,
        rng: &mut dyn Rng,
    ) -> Result<Self, BeliefError> {
        Self::infer_among(
            rules,
            observations,
            &Doctrine::fitted().suspects(),
            effort,
            rng,
        )
    }

    /// The same, with this prior on how the opponent moves.
    pub(in crate::ai) fn infer_among(
        rules: &Rules,
        observations: &[Observation],
        suspects: &[Suspect; SUSPECTS],
        effort: Effort,
        rng: &mut dyn Rng,
    ) -> Result<Self, BeliefError> {
        let evidence = Evidence::new(rules, observations);
        let components = components(evidence, suspects, effort, rng)?;
        if components.is_empty() {
            return Err(BeliefError::Impossible);
        }
        if components.iter().all(|component| component.weight == 0.0) {
            return Err(BeliefError::NotFound);
        }
        Ok(Self::mix(evidence, components, effort))
    }

    /// What `observations` say of the other fleet if nothing moved, as a problem for any solver.
    pub fn problem(rules: &Rules, observations: &[Observation]) -> Result<Problem, BeliefError> {
        if rules.draft_budget().is_some() {
            return Err(BeliefError::SecretFleet);
        }
        Ok(Evidence::new(rules, observations).if_still(&rules.fleet())?)
    }

    /// The posterior given that nothing moved, by having `solver` count every layout. There may be
    /// none.
    pub fn count(
        rules: &Rules,
        observations: &[Observation],
        solver: &Solver,
    ) -> Result<Self, BeliefError> {
        let count = solver.marginals(&Self::problem(rules, observations)?)?;
        let evidence = Evidence::new(rules, observations);
        let only = Component::from(Estimate::from(count));
        Ok(Self::mix(evidence, vec![only], Effort::default()))
    }

    /// The chance that each cell holds a ship. It is 0 or 1 only where that is proved.
    pub fn chances(&self) -> &Grid<f64> {
        &self.chances
    }

    /// The chance that a shot at each cell does new damage.
    pub fn damage_chances(&self) -> &Grid<f64> {
        &self.damage_chances
    }

    /// The placements that a ship may have, each with its chance. One may come more than once,
    /// and its chances then add up.
    pub fn placements(&self) -> impl Iterator<Item = (Ship, f64)> + '_ {
        self.ships
            .iter()
            .map(|possible| (possible.ship, possible.chance))
    }

    /// The count for the case that nothing moved, if that case was counted.
    pub fn unmoved_count(&self) -> Option<&Marginals> {
        self.unmoved_count.as_ref()
    }

    /// For a known fleet that can't have moved, about how many layouts there are.
    pub fn layouts_estimate(&self) -> Option<f64> {
        self.layouts_estimate
    }

    /// The number of layouts, if the chances come from counting every one. Once a ship may have
    /// moved it is the number of histories, which the prior on moves doesn't weigh equally.
    pub fn layouts(&self) -> Option<u128> {
        self.count.as_ref().map(|count| count.all)
    }

    /// How many of [`Belief::layouts`] cover each cell.
    pub fn with_ship(&self) -> Option<&Grid<u128>> {
        self.count.as_ref().map(|count| &count.with_ship)
    }

    /// The share of the posterior's weight that was counted, and not drawn.
    pub fn counted(&self) -> f64 {
        self.counted
    }

    /// 0 if counted; else a margin that all cells are within at once, with 95% confidence.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// `false` if no random draw succeeded, so that a search supplied the layouts. The chances are
    /// then only a guide, and the margin is 1.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    /// The chance that a ship has moved.
    pub fn moved(&self) -> f64 {
        self.moved
    }

    fn mix(evidence: Evidence, mut components: Vec<Component>, effort: Effort) -> Self {
        let rules = evidence.rules;
        let mut belief = Self {
            rules: rules.clone(),
            effort,
            chances: Grid::filled(rules.size(), 0.0),
            damage_chances: Grid::filled(rules.size(), 0.0),
            ships: Vec::new(),
            layouts_estimate: None,
            unmoved_count: None,
            count: None,
            counted: 0.0,
            is_uniform: true,
            error: 0.0,
            moved: 0.0,
            suspects: BySuspect::default(),
        };
        let total: f64 = components.iter().map(|component| component.weight).sum();
        let hits = HitCells {
            ever: hit_cells(evidence.observations),
            lately: hit_cells(latest_epoch(evidence.observations)),
        };
        let mut squared_margin = 0.0;
        for component in components.iter().filter(|it| it.weight > 0.0) {
            let posterior = component.weight / total;
            squared_margin += (posterior * component.margin).powi(2);
            belief.add(component, posterior, &hits);
        }
        belief.error = squared_margin.sqrt();
        if total > 0.0 {
            belief.keep_to_what_is_proved(evidence, &components, &hits);
        }
        if rules.draft_budget().is_some() {
            // A drawn fleet's weight errs about as much as its chances do.
            belief.error = SQRT_2 * belief.error + SECRET_FLEET_ERROR;
        } else if let Some(only) = components.pop() {
            belief.take_counts(only);
        }
        belief.error = belief.error.min(1.0);
        belief
    }

    /// Adds a component whose own chance is `posterior`.
    fn add(&mut self, component: &Component, posterior: f64, hits: &HitCells) {
        self.moved += posterior * component.moved;
        for (total, chance) in self.suspects.iter_mut().zip(component.suspects) {
            *total += posterior * chance;
        }
        self.counted += posterior * component.counted;
        self.is_uniform &= !component.is_from_search;
        for marginal in &component.marginals {
            let mut possible = PossibleShip {
                ship: marginal.ship,
                chance: posterior * marginal.chance,
                has_moved: marginal.has_moved,
                found_at: None,
                damaged: BitSet::EMPTY,
            };
            let shape = &self.rules.ships()[marginal.ship.kind].shape;
            for (part, cell) in shape.cells(marginal.ship.placement).enumerate() {
                let is_damaged = if component.tracks_damage {
                    marginal.is_damaged(part) || hits.lately.contains(cell)
                } else {
                    hits.ever.contains(cell)
                };
                self.chances[cell] += possible.chance;
                if !is_damaged {
                    self.damage_chances[cell] += possible.chance;
                    continue;
                }
                if part < MAX_PARTS {
                    possible.damaged.insert(part);
                }
                // A ship that has moved may lie on an old hit by chance.
                if hits.lately.contains(cell) || !marginal.has_moved && hits.ever.contains(cell) {
                    possible.found_at = possible.found_at.or(Some(cell));
                }
            }
            self.ships.push(possible);
        }
    }

    /// Leaves a chance of 0 or 1 only to the cells that were seen, or are proved in every
    /// component, whatever the draws showed.
    fn keep_to_what_is_proved(&mut self, evidence: Evidence, all: &[Component], hits: &HitCells) {
        let current = if evidence.may_have_moved() {
            latest_epoch(evidence.observations)
        } else {
            evidence.observations
        };
        let mut ship = hit_cells(current);
        let mut water = shot_cells(current);
        // A fleet that was left out as too unlikely might lie anywhere.
        if fleets::possible(evidence.rules).len() < MAX_FLEETS {
            let cells = self.rules.size().cells();
            ship.extend(
                cells
                    .clone()
                    .filter(|&cell| all.iter().all(|it| it.ship.contains(cell))),
            );
            water.extend(cells.filter(|&cell| all.iter().all(|it| it.water.contains(cell))));
        }
        for cell in self.rules.size().cells() {
            if ship.contains(cell) {
                self.chances[cell] = 1.0;
            } else if water.contains(cell) {
                self.chances[cell] = 0.0;
            } else {
                self.chances[cell] = self.chances[cell].clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
                if !hits.ever.contains(cell) {
                    self.damage_chances[cell] = self.damage_chances[cell].max(MIN_CHANCE);
                }
            }
        }
    }

    /// Keeps the counts of the `only` component. Where they are the chances, that spares the
    /// rounding of a sum.
    fn take_counts(&mut self, only: Component) {
        if let Some(count) = only.count.as_ref().filter(|_| !only.tracks_damage) {
            let layouts = count.all.max(1) as f64;
            let chance = |cell| count.with_ship[cell] as f64 / layouts;
            self.chances = Grid::from_fn(self.rules.size(), chance);
        }
        self.counted = only.counted;
        self.count = only.count;
        self.unmoved_count = only.unmoved;
        self.layouts_estimate = only.layouts;
    }
}
