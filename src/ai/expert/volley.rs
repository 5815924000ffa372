//! Chooses a volley as a whole.
//!
//! The likeliest cells lie side by side, so they mostly hit or miss together, and a second hit on a
//! ship finds nothing that the first didn't. So a volley is valued by what it does to each *ship*:
//!
//! ```text
//! value = Σ chance(placement) × (HIT × new hits + FIND × [it is found] + SINK × [it sinks])
//! ```
//!
//! That sum over the posterior's placements is the exact expectation over whole layouts. Shots are
//! added one at a time, and then each is replaced by a better one for as long as there is any.
//!
//! # Example
//!
//! A ship of two cells lies in a row `A B C D E`. `B`, `C` and `D` are equally likely, but `B C`
//! finds it in three layouts of four, and `B D` in all.

use itertools::Itertools;
use rand::Rng;

use super::aim::worth_a_shot;
use crate::ai::belief::{Belief, PossibleShip};
use crate::ai::ties::highest;
use crate::board::{Cell, Grid};
use crate::game::{Action, View};
use crate::order::Arrange;

/// The worth of a hit, of finding a smallest ship, and of a sinking, which costs the opponent a
/// shot in every turn to come.
const HIT: f64 = 1.0;
const FIND: f64 = 3.0;
const SINK: f64 = 0.3;
/// Finding a ship is worth its area to this power. A large one turns up anyway.
const AREA_EXPONENT: f64 = -2.0;
/// Each pass tries to replace every shot.
const MAX_PASSES: usize = 3;

/// A placement, and what the volley so far does to it.
struct Target {
    chance: f64,
    whole_parts: usize,
    finding: f64,
    hits: usize,
}

impl Target {
    /// What one more hit adds.
    fn gain(&self) -> f64 {
        let finding = if self.hits == 0 { self.finding } else { 0.0 };
        let sinking = if self.hits + 1 == self.whole_parts {
            SINK
        } else {
            0.0
        };
        self.chance * (HIT + finding + sinking)
    }
}

struct Plan {
    targets: Vec<Target>,
    /// For each cell, the targets that have a whole part there.
    at: Grid<Vec<usize>>,
    shots: Vec<Cell>,
}

/// `ships` are the belief's, with the chances to go by. `None` if nothing is left to fire at.
pub(super) fn best(
    view: &View,
    belief: &Belief,
    ships: &[PossibleShip],
    rng: &mut dyn Rng,
) -> Option<Action> {
    let cells = worth_a_shot(view, belief);
    let mut plan = Plan::new(view, ships);
    for _ in 0..view.volley_size().min(cells.len()) {
        plan.add_best(&cells, rng);
    }
    for _ in 0..MAX_PASSES * plan.shots.len() {
        plan.take_back_oldest();
        plan.add_best(&cells, rng);
    }
    // A sinking is reported at a ship's last hit, and says most if that is its least certain cell.
    let chance = |cell: &Cell| belief.damage_chances()[*cell];
    plan.shots
        .arrange_by(|a, b| chance(b).total_cmp(&chance(a)));
    (!plan.shots.is_empty()).then(|| view.volley(plan.shots))
}

impl Plan {
    fn new(view: &View, ships: &[PossibleShip]) -> Self {
        let rules = view.rules();
        let smallest = (0..rules.ships().len())
            .map(|it| rules.area(it))
            .min()
            .unwrap_or(1);
        let mut at = Grid::filled(rules.size(), Vec::new());
        let mut targets = Vec::new();
        for possible in ships {
            let whole = possible.parts(rules).filter(|it| !it.1).collect_vec();
            whole.iter().for_each(|it| at[it.0].push(targets.len()));
            let size = rules.area(possible.ship.kind) as f64 / smallest as f64;
            targets.push(Target {
                chance: possible.chance,
                whole_parts: whole.len(),
                finding: possible
                    .found_at
                    .map_or(FIND * size.powf(AREA_EXPONENT), |_| 0.0),
                hits: 0,
            });
        }
        Self {
            targets,
            at,
            shots: Vec::new(),
        }
    }

    fn add_best(&mut self, cells: &[Cell], rng: &mut dyn Rng) {
        let free = cells
            .iter()
            .copied()
            .filter(|it| !self.shots.contains(it))
            .collect_vec();
        let gain = |cell: Cell| {
            self.at[cell]
                .iter()
                .map(|&it| self.targets[it].gain())
                .sum()
        };
        if let Some(shot) = highest(&free, gain, rng) {
            self.at[shot]
                .iter()
                .for_each(|&it| self.targets[it].hits += 1);
            self.shots.push(shot);
        }
    }

    fn take_back_oldest(&mut self) {
        let shot = self.shots.remove(0);
        self.at[shot]
            .iter()
            .for_each(|&it| self.targets[it].hits -= 1);
    }
}
