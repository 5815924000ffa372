//! What each cell of a heat map shows.

use crate::cli::games::ocean::sighting_glyph;
use battleship::ai::{Advice, Belief};
use battleship::board::{Cell, Grid};
use battleship::game::{Action, Numbering, Observation, Sighting, View};

/// A smaller chance shows as 0%.
const MIN_VISIBLE_CHANCE: f64 = 0.005;

/// How many steps there are from cold to hot.
pub(super) const SHADES: usize = 7;

pub(crate) struct HeatMap<'a> {
    pub view: &'a View,
    pub belief: &'a Belief,
    pub best: Option<&'a Advice>,
    /// What `best` comes from. It allows for moves even where `belief` assumes none.
    pub acted_on: &'a Belief,
    /// Whether `best` takes the opponent to place as people do.
    pub expects_person: bool,
    pub numbering: Numbering,
}

/// What a cell shows: a mark or a percentage, and for a percentage its shade.
pub(super) struct Tile {
    pub label: String,
    /// Below [`SHADES`].
    pub shade: Option<usize>,
    pub is_best: bool,
}

pub(crate) fn may_have_moved(view: &View) -> bool {
    view.rules().moves() > 0 && view.observations().contains(&Observation::Special)
}

impl HeatMap<'_> {
    pub(super) fn tiles(&self) -> Grid<Tile> {
        let chart = self.view.chart();
        let chances = self.belief.damage_chances().iter();
        let hottest = chances.fold(f64::MIN_POSITIVE, |most, (_, &chance)| most.max(chance));
        Grid::from_fn(self.view.rules().size(), |cell| {
            self.tile(cell, chart[cell], hottest)
        })
    }

    /// The number is the chance of a ship, and the shade is that of doing new damage.
    fn tile(&self, cell: Cell, sighting: Sighting, hottest: f64) -> Tile {
        let ship_chance = self.belief.chances()[cell];
        let damage_chance = self.belief.damage_chances()[cell];
        let is_aim =
            |action: &Action| action.targets().contains(&cell) || *action == Action::Sonar(cell);
        let is_best = self.best.is_some_and(|it| is_aim(&it.action));
        // An old mark gives way to a number once a ship may well have moved onto or off the cell.
        let is_stale = match sighting {
            Sighting::Hit(_) | Sighting::Sunk(_) => {
                damage_chance >= MIN_VISIBLE_CHANCE || ship_chance < 0.5
            }
            _ => ship_chance >= MIN_VISIBLE_CHANCE,
        };
        let mark = sighting_glyph(self.view.rules(), sighting).mark;
        if mark != ' ' && !is_stale && !is_best {
            return Tile {
                label: mark.to_string(),
                shade: None,
                is_best,
            };
        }
        // The square root spreads the many cool cells over more shades.
        let heat = (damage_chance / hottest).sqrt();
        let level = (heat * (SHADES - 1) as f64).round() as usize;
        Tile {
            label: percentage(ship_chance),
            shade: (ship_chance > 0.0).then_some(level),
            is_best,
        }
    }
}

/// A dot is for the impossible.
fn percentage(chance: f64) -> String {
    if chance == 0.0 {
        ".".to_owned()
    } else {
        whole_percent(chance).to_string()
    }
}

/// Only what is certain, but for the rounding of a sum, is 100.
pub(crate) fn whole_percent(chance: f64) -> u32 {
    let most = if chance > 1.0 - 1e-12 { 100 } else { 99 };
    most.min((chance * 100.0).round() as u32)
}
