//! The parts of setting up that can be left to chance.

use itertools::Itertools;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::{Action, Illegal, Pose, Rules, Stage, View};
use crate::model::{Fact, Problem, Spacing};
use crate::solver::RejectionSampler;
use crate::text::named_enum;

/// Which layouts a whole fleet is drawn from, each as likely as the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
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
            for action in view.stage_by(habit, rng)? {
                view.set_up(&action)?;
                actions.push(action);
            }
        }
        Ok(actions)
    }

    /// The actions that finish the current stage of setting up, at random.
    pub fn random_stage(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Vec<Action>, Illegal> {
        self.stage_by(Habit::Uniform, rng)
    }

    fn stage_by(
        &self,
        habit: Habit,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Action>, Illegal> {
        Ok(match self.stage() {
            Stage::Drafting(_) => self.random_picks(rng),
            Stage::Placing(_) => self.placements_by(habit, rng)?,
            Stage::AwaitingBarrels => vec![self.random_barrels(rng)],
            Stage::Ready => Vec::new(),
        })
    }

    /// Places the remaining ships, with every way of doing so equally likely.
    pub fn random_placements(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Vec<Action>, Illegal> {
        self.placements_by(Habit::Uniform, rng)
    }

    fn placements_by(
        &self,
        habit: Habit,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Action>, Illegal> {
        let is_apart = self.rules().spacing() == Spacing::Apart;
        let taken = self
            .ocean()
            .vessels()
            .iter()
            .flat_map(|vessel| vessel.cells())
            .copied();
        let blocked = taken.flat_map(|cell| {
            self.rules()
                .size()
                .around(cell)
                .filter(move |_| is_apart)
                .chain([cell])
        });
        let problem = self
            .rules()
            .empty_board(self.unplaced())
            .with_clues(blocked.map(|cell| (cell, Fact::Water)), []);
        let mut sampler = match habit {
            Habit::Uniform => RejectionSampler::new(&problem),
            Habit::Edges => {
                RejectionSampler::new(&problem).touching(|cell| problem.size().is_edge(cell))
            }
            Habit::Apart => RejectionSampler::new(&Problem::new(
                problem.size(),
                problem.fleet().to_vec(),
                Spacing::Apart,
            )),
        };
        // Enough that a fleet which passed the rules' own trial all but never fails on an empty board.
        let attempts = &mut (Rules::PLACING_ATTEMPTS * 8);
        let layout = sampler.draw(rng, attempts).ok_or(Illegal::NoRoom)?;
        Ok(layout
            .ships()
            .iter()
            .map(|ship| {
                Action::Place(Pose::of(
                    &self.rules().ships()[ship.kind].shape,
                    ship.placement,
                ))
            })
            .collect())
    }

    /// Spends the rest of the draft budget, each pick at random among the ships that it allows.
    pub fn random_picks(&self, rng: &mut (impl Rng + ?Sized)) -> Vec<Action> {
        let Stage::Drafting(mut budget) = self.stage() else {
            return Vec::new();
        };
        let mut picks = Vec::new();
        while let Some(kind) = self.rules().affordable(budget).choose(rng) {
            budget -= self.rules().ships()[kind].shape.area();
            picks.push(Action::Draft(self.rules().ships()[kind].letter));
        }
        picks
    }

    /// Where chance drops this player's barrels.
    pub fn random_barrels(&self, rng: &mut (impl Rng + ?Sized)) -> Action {
        let count = rng.random_range(self.rules().barrels());
        let empty = self
            .rules()
            .size()
            .cells()
            .filter(|&cell| self.ocean().vessel_at(cell).is_none());
        Action::Barrels(empty.sample(rng, count).into_iter().sorted().collect())
    }
}
