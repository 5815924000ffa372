//! The parts of setting up that can be left to chance.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::action::Action;
use super::error::Illegal;
use super::view::{Stage, View};
use crate::model::{Fact, Problem, Ship, Spacing};
use crate::order::InOrder;
use crate::solver::draw_among;
use crate::text::named_enum;

/// The random tries for a fleet that keeps to the edges.
const MAX_EDGE_ATTEMPTS: u64 = 8_000_000;

/// Which layouts a whole fleet is drawn from, each as likely as the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Habit {
    /// Every layout that the rules allow.
    Uniform,
    /// Every ship has a cell on the edge of the board.
    Edges,
    /// No two ships touch, even at a corner.
    Apart,
}

named_enum!(Habit);

impl View {
    /// All that is left of setting up, at random: the picks, the placements and the barrels.
    pub fn random_set_up(
        &self,
        habit: Habit,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Action>, Illegal> {
        let mut view = self.clone();
        let mut actions = Vec::new();
        while view.stage() != Stage::Ready {
            for action in view.random_stage_with(habit, rng)? {
                view.set_up(&action)?;
                actions.push(action);
            }
        }
        Ok(actions)
    }

    /// The actions that finish the current stage of setting up, at random.
    pub fn random_stage(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Vec<Action>, Illegal> {
        self.random_stage_with(Habit::Uniform, rng)
    }

    fn random_stage_with(
        &self,
        habit: Habit,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Action>, Illegal> {
        Ok(match self.stage() {
            Stage::Drafting(_) => self.random_picks(rng),
            Stage::Placing(_) => self.random_placements_with(habit, rng)?,
            Stage::AwaitingBarrels => vec![self.random_barrels(rng)],
            Stage::Ready => Vec::new(),
        })
    }

    /// Places the remaining ships, with every way of doing so equally likely.
    pub fn random_placements(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Vec<Action>, Illegal> {
        self.random_placements_with(Habit::Uniform, rng)
    }

    pub(crate) fn random_placements_with(
        &self,
        habit: Habit,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Action>, Illegal> {
        let rules = self.rules();
        let problem = self.placing_problem(match habit {
            Habit::Apart => Spacing::Apart,
            Habit::Uniform | Habit::Edges => rules.spacing(),
        });
        let layout = if habit == Habit::Edges {
            let is_on_edge = |ship| problem.cells(ship).any(|it| rules.size().is_edge(it));
            draw_among(&problem, is_on_edge, MAX_EDGE_ATTEMPTS, &mut &mut *rng)
        } else {
            rules.sampler(&problem).map(|sampler| sampler.draw(rng))
        };
        let layout = layout.ok_or(Illegal::NoRoom)?;
        let place = |&ship: &Ship| Action::Place(rules.pose(ship));
        Ok(layout.ships().iter().map(place).collect())
    }

    /// The problem of placing the remaining ships, to which those already placed are water.
    fn placing_problem(&self, spacing: Spacing) -> Problem {
        let size = self.rules().size();
        let mut blocked = Vec::new();
        for vessel in self.ocean().vessels() {
            for &cell in vessel.cells() {
                if spacing == Spacing::Apart {
                    blocked.extend(size.around(cell));
                }
                blocked.push(cell);
            }
        }
        let fleet = self.rules().empty_board(self.unplaced()).fleet().to_vec();
        let water = blocked.into_iter().map(|cell| (cell, Fact::Water));
        Problem::new(size, fleet, spacing).with_clues(water, [])
    }

    /// Spends the rest of the draft budget, each pick at random among the ships that it allows.
    pub fn random_picks(&self, rng: &mut (impl Rng + ?Sized)) -> Vec<Action> {
        self.picks_by(&mut |budget| self.rules().affordable(budget).choose(rng))
    }

    /// The picks that `choose` makes, given each time the budget that is left.
    pub(crate) fn picks_by(&self, choose: &mut dyn FnMut(usize) -> Option<usize>) -> Vec<Action> {
        let Stage::Drafting(mut budget) = self.stage() else {
            return Vec::new();
        };
        let mut picks = Vec::new();
        while let Some(kind) = choose(budget) {
            let class = &self.rules().ships()[kind];
            budget -= class.shape.area();
            picks.push(Action::Draft(class.letter));
        }
        picks
    }

    /// Where chance drops this player's barrels.
    pub fn random_barrels(&self, rng: &mut (impl Rng + ?Sized)) -> Action {
        let count = rng.random_range(self.rules().barrels());
        let cells = self.rules().size().cells();
        let empty = cells.filter(|&cell| self.ocean().vessel_at(cell).is_none());
        Action::Barrels(empty.sample(rng, count).into_iter().in_order().collect())
    }
}
