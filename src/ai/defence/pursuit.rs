//! What both sides know of how the hunt for a fleet has gone, as the features that a defence
//! weighs. Each is between 0 and about 1 on any board.

use super::moving::Exposure;
use super::placing::smallness;
use crate::board::{Cell, Grid};
use crate::game::{Observation, Rules};

/// The opening lasts for this many shots.
const OPENING_SHOTS: usize = 4;
/// A shot is recent until this share of the board has been shot since.
const RECENT: f64 = 0.1;
/// A hunt counts as long once it has shot this share of the board.
const LONG_HUNT: f64 = 0.25;
/// A cell is near one that is within this many steps.
const NEAR: usize = 3;

#[derive(Clone)]
pub(in crate::ai) struct Pursuit<'a> {
    pub rules: &'a Rules,
    /// By type.
    ships: Vec<usize>,
    hits_by_kind: Vec<usize>,
    /// Those whose type wasn't told are among these too.
    hits: usize,
    shots: usize,
    /// How many of them came before the fleet's owner last took a special action.
    shots_before_special: usize,
    /// For each cell, the number of the latest shot there, from 1.
    shot_at: Grid<Option<usize>>,
    is_hit: Grid<bool>,
    is_beside_a_hit: Grid<bool>,
    latest_shot: Option<Cell>,
}

/// What a destination offers a ship. Each is a share of its parts.
#[derive(Default)]
pub(in crate::ai) struct Shelter {
    pub whole_on_shot: f64,
    pub damaged_on_shot: f64,
    pub on_recent_shot: f64,
    pub on_edge: f64,
    pub beside_a_hit: f64,
    pub near_latest_shot: f64,
}

impl<'a> Pursuit<'a> {
    /// Before any shot at a `fleet`, which is the type of each ship.
    pub fn new(rules: &'a Rules, fleet: &[usize]) -> Self {
        let mut ships = vec![0; rules.ships().len()];
        fleet.iter().for_each(|&kind| ships[kind] += 1);
        Self {
            rules,
            hits_by_kind: vec![0; ships.len()],
            ships,
            hits: 0,
            shots: 0,
            shots_before_special: 0,
            shot_at: Grid::filled(rules.size(), None),
            is_hit: Grid::filled(rules.size(), false),
            is_beside_a_hit: Grid::filled(rules.size(), false),
            latest_shot: None,
        }
    }

    /// Takes in the hunter's next observation. Its scans are secret, and change nothing.
    pub fn note(&mut self, observation: &Observation) {
        if *observation == Observation::Special {
            self.shots_before_special = self.shots;
        }
        let Some(cell) = observation
            .cell()
            .filter(|_| self.rules.could_report(observation))
        else {
            return;
        };
        self.shots += 1;
        self.shot_at[cell] = Some(self.shots);
        self.latest_shot = Some(cell);
        if observation.is_hit() && !self.is_hit[cell] {
            self.hits += 1;
            self.rules
                .size()
                .around(cell)
                .for_each(|it| self.is_beside_a_hit[it] = true);
            if let Some(kind) = observation.kind() {
                self.hits_by_kind[kind] += 1;
            }
        }
        self.is_hit[cell] = observation.is_hit();
    }

    pub fn is_opening(&self) -> bool {
        self.shots < OPENING_SHOTS
    }

    /// The cell of the latest shot, if that hit and hasn't been answered by a special action.
    pub fn fresh_hit(&self) -> Option<Cell> {
        let is_fresh = self.shots > self.shots_before_special;
        self.latest_shot
            .filter(|&cell| is_fresh && self.is_hit[cell])
    }

    /// Of a ship that has taken these `hits` where it lies.
    pub fn exposure(&self, hits: &[Cell]) -> Exposure {
        match self.fresh_hit() {
            Some(cell) if hits.contains(&cell) => Exposure::JustHit,
            _ if hits.is_empty() => Exposure::Unfound,
            _ => Exposure::Found,
        }
    }

    /// Whether a ship was there at the latest shot at `cell`. `None` if there has been none.
    pub fn was_hit(&self, cell: Cell) -> Option<bool> {
        self.shot_at[cell].map(|_| self.is_hit[cell])
    }

    /// The share of the fleet that has been hit.
    pub fn stage(&self) -> f64 {
        let areas = self
            .ships
            .iter()
            .enumerate()
            .map(|(kind, ships)| ships * self.rules.area(kind));
        (self.hits as f64 / areas.sum::<usize>().max(1) as f64).min(1.0)
    }

    /// How long the hunt has gone on since the last special action.
    pub fn hunted(&self) -> f64 {
        let shots = self.shots - self.shots_before_special;
        (shots as f64 / (LONG_HUNT * self.rules.size().area() as f64)).min(1.0)
    }

    /// About how much is still to be found, where one smallest ship is all that counts.
    pub fn hidden(&self) -> f64 {
        let has_types = self.hits_by_kind.iter().sum::<usize>() == self.hits;
        let unfound = |kind: usize| match has_types {
            true => {
                let found = self.hits_by_kind[kind].div_ceil(self.rules.area(kind));
                self.ships[kind].saturating_sub(found) as f64
            }
            false => self.ships[kind] as f64 * (1.0 - self.stage()),
        };
        let kinds = 0..self.ships.len();
        kinds
            .map(|it| unfound(it) * smallness(self.rules, it))
            .sum::<f64>()
            .min(1.0)
    }

    /// For a ship on `cells`, of which `damage` says whether each is damaged.
    pub fn shelter(&self, cells: &[Cell], damage: &[bool]) -> Shelter {
        let size = self.rules.size();
        let damaged_parts = damage.iter().filter(|&&it| it).count();
        let [of_all, of_damaged, of_whole] =
            [cells.len(), damaged_parts, cells.len() - damaged_parts]
                .map(|it| 1.0 / it.max(1) as f64);
        let share = |holds: bool, part: f64| f64::from(holds) * part;
        let recent_shots = (RECENT * size.area() as f64) as usize;
        let mut shelter = Shelter::default();
        for (&cell, &is_damaged) in cells.iter().zip(damage) {
            let shot = self.shot_at[cell];
            match is_damaged {
                true => shelter.damaged_on_shot += share(shot.is_some(), of_damaged),
                false => shelter.whole_on_shot += share(shot.is_some(), of_whole),
            }
            let is_recent = shot.is_some_and(|it| self.shots - it < recent_shots);
            let is_near = self.latest_shot.is_some_and(|it| it.steps_to(cell) <= NEAR);
            shelter.on_recent_shot += share(is_recent, of_all);
            shelter.on_edge += share(size.is_edge(cell), of_all);
            shelter.beside_a_hit += share(self.is_beside_a_hit[cell], of_all);
            shelter.near_latest_shot += share(is_near, of_all);
        }
        shelter
    }
}
