//! Two opponents that learn over a match, in different ways. Neither shares code with the AI.

use std::collections::HashMap;

use battleship::ai::Strategy;
use battleship::board::{Cell, Grid};
use battleship::game::{Action, Illegal, Observation, Rules, Sighting, View, tally};
use battleship::model::Ship;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// Counts over all games. It fires by density, times how often it has found a ship on the cell, and
/// takes the one of many random fleets that has drawn the least early fire.
pub struct Tallier {
    hits: Grid<f64>,
    games: f64,
    early_fire: Grid<f64>,
}

/// Goes by the last few games. It favours the very placements that it has sunk, and draws each of its
/// ships from where the fire came late.
pub struct Chaser {
    sunk: HashMap<Vec<Cell>, f64>,
    early_fire: Grid<f64>,
}

impl Tallier {
    pub fn new(rules: &Rules) -> Self {
        let blank = Grid::filled(rules.size(), 0.0);
        Self {
            hits: blank.clone(),
            games: 0.0,
            early_fire: blank,
        }
    }
}

impl Strategy for Tallier {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        let favour = |cell| (self.hits[cell] + 1.0) / (0.17 * self.games + 1.0);
        densest(
            view,
            |cells| {
                cells
                    .iter()
                    .map(|&it| favour(it))
                    .product::<f64>()
                    .powf(1.5 / cells.len() as f64)
            },
            rng,
        )
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        let fleets = (0..100).map(|_| view.random_placements(rng));
        let fleets: Vec<_> = fleets.collect::<Result<_, _>>()?;
        let fire = |fleet: &Vec<Action>| {
            let cells = fleet
                .iter()
                .zip(view.unplaced())
                .flat_map(|(it, &kind)| cells_of(view.rules(), kind, it));
            cells.map(|cell| self.early_fire[cell]).sum::<f64>()
        };
        Ok(fleets
            .into_iter()
            .min_by(|a, b| fire(a).total_cmp(&fire(b)))
            .unwrap_or_default())
    }

    fn learn(&mut self, view: &View) {
        self.games += 1.0;
        for cell in view
            .observations()
            .iter()
            .filter(|it| it.is_hit())
            .filter_map(Observation::cell)
        {
            self.hits[cell] += 1.0;
        }
        add_early_fire(&mut self.early_fire, view, 1.0);
    }
}

impl Chaser {
    const FADING: f64 = 0.75;

    pub fn new(rules: &Rules) -> Self {
        Self {
            sunk: HashMap::new(),
            early_fire: Grid::filled(rules.size(), 0.0),
        }
    }
}

impl Strategy for Chaser {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        densest(
            view,
            |cells| 1.0 + 10.0 * self.sunk.get(cells).unwrap_or(&0.0),
            rng,
        )
    }

    fn place(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, Illegal> {
        let rules = view.rules();
        let mut ocean = view.ocean().clone();
        let mut fleet = Vec::new();
        for &kind in view.unplaced() {
            let free = placements(rules, kind)
                .filter(|it| ocean.check_placement(kind, rules.pose(it.0)).is_ok());
            let weight = |it: &(Ship, Vec<Cell>)| {
                (-it.1.iter().map(|&cell| self.early_fire[cell]).sum::<f64>()).exp()
            };
            let free = Vec::from_iter(free);
            let pose = rules.pose(
                free.choose_weighted(rng, weight)
                    .map_err(|_| Illegal::NoRoom)?
                    .0,
            );
            ocean.place(kind, pose)?;
            fleet.push(Action::Place(pose));
        }
        Ok(fleet)
    }

    fn learn(&mut self, view: &View) {
        self.sunk.values_mut().for_each(|it| *it *= Self::FADING);
        let chart = view.chart();
        for kind in 0..view.rules().ships().len() {
            let is_wreck = |cells: &Vec<Cell>| {
                cells
                    .iter()
                    .all(|&it| chart[it] == Sighting::Sunk(Some(kind)))
            };
            for (_, cells) in placements(view.rules(), kind).filter(|it| is_wreck(&it.1)) {
                *self.sunk.entry(cells).or_default() += 1.0;
            }
        }
        add_early_fire(&mut self.early_fire, view, Self::FADING);
    }
}

fn add_early_fire(grid: &mut Grid<f64>, view: &View, fading: f64) {
    *grid = Grid::from_fn(grid.size(), |cell| fading * grid[cell]);
    for (nth, cell) in view
        .revealed()
        .iter()
        .filter_map(Observation::cell)
        .enumerate()
    {
        grid[cell] += 0.96_f64.powi(nth as i32);
    }
}

/// Fires where most placements of the ships afloat lie, each by its `weight` and far more on hits.
fn densest(view: &View, weight: impl Fn(&[Cell]) -> f64, rng: &mut dyn Rng) -> Action {
    let rules = view.rules();
    let chart = view.chart();
    let mut density = Grid::filled(rules.size(), 0.0);
    let harms = tally(rules, view.observations());
    for kind in (0..harms.len()).filter(|&it| harms[it].sunk < rules.ships()[it].count) {
        for (_, cells) in placements(rules, kind) {
            let factor = |&cell: &Cell| match chart[cell] {
                Sighting::Unshot => 1.0,
                Sighting::Hit(_) => 100.0,
                _ => 0.0,
            };
            let factor: f64 = cells.iter().map(factor).product();
            if factor > 0.0 {
                let share = factor * weight(&cells);
                cells.iter().for_each(|&cell| density[cell] += share);
            }
        }
    }
    let mut unshot = Vec::from_iter(
        rules
            .size()
            .cells()
            .filter(|&it| chart[it] == Sighting::Unshot),
    );
    unshot.shuffle(rng);
    let best = unshot
        .into_iter()
        .max_by(|&a, &b| density[a].total_cmp(&density[b]));
    best.map_or(Action::Resign, Action::Fire)
}

fn placements(rules: &Rules, kind: usize) -> impl Iterator<Item = (Ship, Vec<Cell>)> {
    let shape = &rules.ships()[kind].shape;
    shape
        .placements(rules.size())
        .map(move |placement| (Ship { kind, placement }, shape.cells(placement).collect()))
}

fn cells_of(rules: &Rules, kind: usize, action: &Action) -> Vec<Cell> {
    let shape = &rules.ships()[kind].shape;
    let Action::Place(pose) = action else {
        return Vec::new();
    };
    pose.placement(shape)
        .into_iter()
        .flat_map(|it| shape.cells(it))
        .collect()
}
