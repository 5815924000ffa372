//! What past games left on the board: where the opponent's ships were, and who fired early where.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Memory, rounded};
use crate::ai::belief::Belief;
use crate::board::{Cell, Grid};
use crate::game::{Observation, Rules, View};
use crate::model::PlacedShip;
use crate::order::InOrder;

/// So many of the opponent's last fleets are kept.
pub(super) const FLEETS_KEPT: usize = 6;
/// Each game counts this much of the one after it.
const FADING: f64 = 0.94;
/// A shot is early until this share of the board has been shot.
const EARLY: f64 = 0.5;
/// A placement with this chance at the end of a game is taken as known.
const KNOWN: f64 = 0.6;

/// What is known of a cell of a past fleet.
pub(super) const WATER: char = '.';
pub(super) const UNKNOWN: char = '?';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Traces {
    subject: String,
    pub games: u32,
    /// The chance that the opponent had a ship there.
    pub their_ships: Average,
    /// How early each side fired there: 1 for the first shot, down to 0.
    pub their_fire: Average,
    pub own_fire: Average,
    /// The latest first. Each has a character for each cell, which is the same letter for all of a
    /// ship.
    pub fleets: Vec<String>,
}

/// For each cell, a mean over the games in which the later ones count more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Average(pub Grid<f32>);

impl Traces {
    pub fn new(rules: &Rules) -> Self {
        let blank = Average(Grid::filled(rules.size(), 0.0));
        Self {
            subject: Memory::subject(rules),
            games: 0,
            their_ships: blank.clone(),
            their_fire: blank.clone(),
            own_fire: blank,
            fleets: Vec::new(),
        }
    }

    /// A memory that was edited may be of no rules at all.
    pub fn are_of(&self, rules: &Rules) -> bool {
        let grids = [&self.their_ships, &self.their_fire, &self.own_fire];
        let is_sound = |grid: &Grid<f32>| grid.iter().all(|(_, it)| (0.0..=1.0).contains(it));
        self.subject == Memory::subject(rules)
            && grids
                .iter()
                .all(|it| it.0.size() == rules.size() && is_sound(&it.0))
            && self
                .fleets
                .iter()
                .all(|it| it.is_ascii() && it.len() == rules.size().area())
    }

    /// How many games the averages are worth.
    pub fn weight(&self) -> f64 {
        (1.0 - FADING.powf(self.games.into())) / (1.0 - FADING)
    }

    /// Takes in a game, and the `belief` at its end.
    pub fn add(&mut self, view: &View, belief: &Belief) {
        let rules = view.rules();
        let mut ships = Grid::filled(rules.size(), 0.0);
        for possible in belief.ships.iter().filter(|it| !it.has_moved) {
            for (cell, _) in possible.parts(rules) {
                ships[cell] += possible.chance;
            }
        }
        self.games = self.games.saturating_add(1);
        let share = self.weight().recip();
        self.their_ships.add(&ships, share);
        self.their_fire
            .add(&earliness(rules, view.revealed()), share);
        self.own_fire
            .add(&earliness(rules, view.observations()), share);
        self.fleets.insert(0, fleet(view, belief));
        self.fleets.truncate(FLEETS_KEPT);
    }
}

impl Average {
    fn add(&mut self, game: &Grid<f64>, share: f64) {
        for (cell, value) in game.iter() {
            let before = f64::from(self.0[cell]);
            self.0[cell] = rounded(before + share * (value.min(1.0) - before));
        }
    }

    /// For a grid of fire: the sum over a placement's cells, where an average cell adds a half.
    pub fn exposure(&self) -> impl Fn(&PlacedShip) -> f64 {
        let total: f64 = self.0.iter().map(|(_, &it)| f64::from(it)).sum();
        let scale = 0.5 * self.0.size().area() as f64 / total.max(1.0);
        move |placed| {
            scale
                * placed
                    .cells
                    .iter()
                    .map(|&it| f64::from(self.0[it]))
                    .sum::<f64>()
        }
    }
}

fn earliness(rules: &Rules, reports: &[Observation]) -> Grid<f64> {
    let size = rules.size();
    let early_shots = EARLY * size.area() as f64;
    let shots = reports
        .iter()
        .filter_map(Observation::cell)
        .filter(|&it| size.contains(it));
    let mut earliness = Grid::filled(size, 0.0);
    for (nth, cell) in shots.unique().enumerate() {
        earliness[cell] = (1.0 - nth as f64 / early_shots).max(0.0);
    }
    earliness
}

/// Where the opponent's ships started, as far as that is known.
fn fleet(view: &View, belief: &Belief) -> String {
    let rules = view.rules();
    let mut marks = Grid::filled(rules.size(), UNKNOWN);
    // The first shot at a cell is the likeliest to have come before any move.
    for seen in view
        .observations()
        .iter()
        .rev()
        .filter(|it| rules.could_report(it))
    {
        if let Some(cell) = seen.cell() {
            marks[cell] = if seen.is_hit() { UNKNOWN } else { WATER };
        }
    }
    // Ships of one shape may not have been told apart.
    let unmoved = belief.ships.iter().filter(|it| !it.has_moved);
    let hulls = unmoved.map(|it| {
        (
            it.parts(rules).map(|part| part.0).in_order().collect_vec(),
            it.chance,
        )
    });
    let hulls: Vec<(Vec<Cell>, f64)> = hulls.into_grouping_map().sum().into_iter().collect();
    let known = hulls
        .into_iter()
        .filter(|it| it.1 >= KNOWN)
        .map(|it| it.0)
        .in_order();
    for (cells, letter) in known.zip(('a'..='z').chain('A'..='Z')) {
        cells.into_iter().for_each(|cell| marks[cell] = letter);
    }
    marks.iter().map(|(_, mark)| mark).collect()
}
