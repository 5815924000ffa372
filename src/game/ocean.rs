//! One player's ocean: their ships, the damage to them, and their barrels.

use std::collections::VecDeque;

use itertools::Itertools;

use super::error::Illegal;
use super::event::{Effect, Strike};
use super::notation::{Coordinate, Pose};
use super::observation::{Observation, blast_area, sonar_area};
use super::rules::{HitReport, Rules, SinkingReport};
use super::vessel::Vessel;
use crate::board::{Cell, CellSet, Grid, Size};
use crate::model::{PlacedShip, Ship, Spacing};
use crate::text::with_article;

/// One player's ships and barrels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ocean {
    rules: Rules,
    vessels: Vec<Vessel>,
    /// For each cell, the index of the vessel on it.
    occupant: Grid<Option<u16>>,
    /// Those that haven't exploded.
    barrels: Vec<Cell>,
}

impl Ocean {
    /// An empty ocean, for trying placements out.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            vessels: Vec::new(),
            occupant: Grid::filled(rules.size(), None),
            barrels: Vec::new(),
        }
    }

    /// The ships, in the order that they were placed.
    pub fn vessels(&self) -> &[Vessel] {
        &self.vessels
    }

    /// The ship that covers `cell`.
    pub fn vessel_at(&self, cell: Cell) -> Option<&Vessel> {
        self.index_at(cell).map(|index| &self.vessels[index])
    }

    /// The barrels that haven't exploded.
    pub fn barrels(&self) -> &[Cell] {
        &self.barrels
    }

    fn index_at(&self, cell: Cell) -> Option<usize> {
        self.occupant.get(cell).copied().flatten().map(usize::from)
    }

    /// Adds a ship of type `kind` at `pose`.
    pub fn place(&mut self, kind: usize, pose: Pose) -> Result<(), Illegal> {
        let vessel = self.try_placement(kind, pose, None)?;
        for &cell in vessel.cells() {
            self.occupant[cell] = Some(self.vessels.len() as u16);
        }
        self.vessels.push(vessel);
        Ok(())
    }

    /// Whether a further ship of type `kind` could lie at `pose`, and if not, why.
    pub fn check_placement(&self, kind: usize, pose: Pose) -> Result<(), Illegal> {
        self.try_placement(kind, pose, None).map(drop)
    }

    /// The ship at `cell`, if there is one that may move.
    pub fn movable(&self, cell: Cell) -> Result<&Vessel, Illegal> {
        Ok(&self.vessels[self.movable_index(cell)?])
    }

    /// Whether the ship at `cell` could move to `pose`, and if not, why.
    pub fn check_move(&self, cell: Cell, pose: Pose) -> Result<(), Illegal> {
        let kind = self.movable(cell)?.ship().kind;
        self.try_placement(kind, pose, self.index_at(cell))
            .map(drop)
    }

    /// Where a ship of type `kind` could lie: a further one, or else the one that covers `from`.
    pub(crate) fn free_placements(
        &self,
        kind: usize,
        from: Option<Cell>,
    ) -> impl Iterator<Item = &PlacedShip> {
        let moving = from.and_then(|cell| self.index_at(cell));
        let placements = self.rules.placements(kind).iter();
        placements.filter(move |placed| self.obstacle(&placed.cells, moving).is_none())
    }

    pub(super) fn drop_barrels(&mut self, cells: &[Cell]) -> Result<(), Illegal> {
        let is_empty = |&cell: &Cell| self.occupant.get(cell) == Some(&None);
        if !self.rules.barrels().contains(&cells.len())
            || !cells.iter().all(is_empty)
            || !cells.iter().all_unique()
        {
            return Err(Illegal::BadBarrels);
        }
        self.barrels = cells.to_vec();
        Ok(())
    }

    fn movable_index(&self, cell: Cell) -> Result<usize, Illegal> {
        let at = Coordinate(cell);
        let index = self
            .index_at(at.on(self.rules.size())?)
            .ok_or_else(|| Illegal::CannotMove(format!("you have no ship at {at}")))?;
        if self.vessels[index].is_sunk() {
            return Err(Illegal::CannotMove(format!("the ship at {at} has sunk")));
        }
        Ok(index)
    }

    /// Moves the ship at `cell` to `pose`.
    pub(super) fn move_ship(&mut self, cell: Cell, pose: Pose) -> Result<(), Illegal> {
        let index = self.movable_index(cell)?;
        let destination = self.try_placement(self.vessels[index].ship().kind, pose, Some(index))?;
        let vessel = &mut self.vessels[index];
        for &cell in vessel.cells() {
            self.occupant[cell] = None;
        }
        vessel.move_to(destination);
        for &cell in vessel.cells() {
            self.occupant[cell] = Some(index as u16);
        }
        Ok(())
    }

    /// A new ship at `pose`, or why it can't lie there. The vessel that is `moving` is no obstacle.
    fn try_placement(
        &self,
        kind: usize,
        pose: Pose,
        moving: Option<usize>,
    ) -> Result<Vessel, Illegal> {
        let Some(class) = self.rules.ships().get(kind) else {
            let reason = format!("these rules have no ship type {kind}");
            return Err(Illegal::BadPlacement(reason));
        };
        let Some(placement) = pose.placement(&class.shape) else {
            let ship = with_article(&class.name);
            let letters = if class.shape.is_straight() {
                "H or V"
            } else {
                "U, R, D or L"
            };
            let reason = format!("{ship} takes the orientation {letters}");
            return Err(Illegal::BadPlacement(reason));
        };
        let cells = class.shape.cells(placement).collect_vec();
        if let Some(obstacle) = self.obstacle(&cells, moving) {
            let reason = format!("the {} {obstacle}", class.name);
            return Err(Illegal::BadPlacement(reason));
        }
        Ok(Vessel::new(Ship { kind, placement }, cells))
    }

    /// What a ship on `cells` would cross, overlap or touch, in words that follow its name.
    fn obstacle(&self, cells: &[Cell], moving: Option<usize>) -> Option<String> {
        if let Some(edge) = crossed_edge(self.rules.size(), cells) {
            return Some(format!("crosses the {edge} of the board"));
        }
        let other_ship_at = |cell: Cell| {
            let index = self.index_at(cell).filter(|&index| Some(index) != moving)?;
            let class = &self.rules.ships()[self.vessels[index].ship().kind];
            Some(format!("your {} at {}", class.name, Coordinate(cell)))
        };
        if let Some(other) = cells.iter().copied().find_map(other_ship_at) {
            return Some(format!("overlaps {other}"));
        }
        if let Some(&barrel) = self.barrels.iter().find(|barrel| cells.contains(barrel)) {
            let at = Coordinate(barrel);
            return Some(format!("overlaps your barrel at {at}"));
        }
        if self.rules.spacing() == Spacing::MayTouch {
            return None;
        }
        let size = self.rules.size();
        let mut surroundings = cells.iter().flat_map(|&cell| size.around(cell));
        let other = surroundings.find_map(other_ship_at)?;
        Some(format!(
            "touches {other}, and ships may not touch, even at a corner"
        ))
    }

    /// A shot at `target`, and then each blast that it sets off, in reading order.
    pub(super) fn take_shot(&mut self, target: Cell) -> Vec<Strike> {
        let mut strikes = Vec::new();
        let mut reached = CellSet::from_iter([target]);
        let mut waiting = VecDeque::from([target]);
        while let Some(cell) = waiting.pop_front() {
            let strike = self.strike(cell);
            if strike.effect == Effect::Explosion {
                for next in blast_area(self.rules.size(), cell) {
                    if reached.insert(next) {
                        waiting.push_back(next);
                    }
                }
            }
            strikes.push(strike);
        }
        strikes
    }

    fn strike(&mut self, cell: Cell) -> Strike {
        let (effect, report) = if let Some(index) = self.index_at(cell) {
            let effect = self.vessels[index].take_hit(cell);
            (effect, self.report_hit(&self.vessels[index], cell))
        } else if self.barrels.contains(&cell) {
            self.barrels.retain(|&barrel| barrel != cell);
            (Effect::Explosion, Observation::Barrel(cell))
        } else {
            (Effect::Nothing, Observation::Miss(cell))
        };
        Strike {
            cell,
            effect,
            report,
        }
    }

    /// What the rules tell the shooter, once `vessel` has been hit at `cell`.
    fn report_hit(&self, vessel: &Vessel, cell: Cell) -> Observation {
        let kind = vessel.ship().kind;
        let named = (self.rules.hit_reports() == HitReport::Type).then_some(kind);
        match self.rules.sinking_reports() {
            SinkingReport::Type if vessel.is_sunk() => Observation::Sunk {
                cell,
                kind: Some(kind),
                hull: None,
            },
            SinkingReport::Cells if vessel.is_sunk() => Observation::Sunk {
                cell,
                kind: named,
                hull: Some(vessel.cells().iter().copied().collect()),
            },
            _ => Observation::Hit { cell, kind: named },
        }
    }

    /// For each type, how many of its cells lie in the diamond around `centre`.
    pub(super) fn scan(&self, centre: Cell) -> Vec<usize> {
        let mut counts = vec![0; self.rules.ships().len()];
        for cell in sonar_area(self.rules.size(), centre).iter() {
            if let Some(vessel) = self.vessel_at(cell) {
                counts[vessel.ship().kind] += 1;
            }
        }
        counts
    }
}

/// The edges of the board that `cells` lie beyond, in words.
fn crossed_edge(size: Size, cells: &[Cell]) -> Option<&'static str> {
    let crosses_bottom = cells.iter().any(|it| usize::from(it.row) >= size.height());
    let crosses_right = cells.iter().any(|it| usize::from(it.col) >= size.width());
    match (crosses_bottom, crosses_right) {
        (false, false) => None,
        (true, false) => Some("bottom edge"),
        (false, true) => Some("right edge"),
        (true, true) => Some("bottom and right edges"),
    }
}
