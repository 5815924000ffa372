//! One player's ocean: their ships, the damage to them, and their barrels.

use std::collections::VecDeque;

use itertools::Itertools;

use super::event::{Effect, Strike};
use super::{
    Coordinate, HitReport, Illegal, Observation, Orientation, Pose, Rules, SinkingReport,
    blast_area, sonar_area,
};
use crate::board::{Cell, CellSet, Grid};
use crate::model::{Ship, Spacing};
use crate::text::with_article;

/// A ship in an ocean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vessel {
    ship: Ship,
    /// Both in the hull's own order, so that damage turns with the ship.
    cells: Vec<Cell>,
    damaged: Vec<bool>,
}

impl Vessel {
    /// Its type and placement.
    pub fn ship(&self) -> Ship {
        self.ship
    }

    /// Each of its cells, and whether that part is damaged.
    pub fn parts(&self) -> impl Iterator<Item = (Cell, bool)> + '_ {
        self.cells.iter().copied().zip(self.damaged.iter().copied())
    }

    /// Whether every part is damaged.
    pub fn is_sunk(&self) -> bool {
        self.damaged.iter().all(|&is_damaged| is_damaged)
    }

    /// Its cells, in the hull's own order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many parts are damaged.
    pub fn damage(&self) -> usize {
        self.damaged
            .iter()
            .filter(|&&is_damaged| is_damaged)
            .count()
    }
}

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
        let (ship, cells) = self.locate(kind, pose, None)?;
        cells
            .iter()
            .for_each(|&cell| self.occupant[cell] = Some(self.vessels.len() as u16));
        self.vessels.push(Vessel {
            ship,
            damaged: vec![false; cells.len()],
            cells,
        });
        Ok(())
    }

    /// Whether a further ship of type `kind` could lie at `pose`, and if not, why.
    pub fn check_placement(&self, kind: usize, pose: Pose) -> Result<(), Illegal> {
        self.locate(kind, pose, None).map(drop)
    }

    /// The ship at `cell`, if there is one that may move.
    pub fn movable(&self, cell: Cell) -> Result<&Vessel, Illegal> {
        Ok(&self.vessels[self.movable_index(cell)?])
    }

    /// Whether the ship at `cell` could move to `pose`, and if not, why.
    pub fn check_move(&self, cell: Cell, pose: Pose) -> Result<(), Illegal> {
        let index = self.movable_index(cell)?;
        self.locate(self.vessels[index].ship.kind, pose, Some(index))
            .map(drop)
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

    pub(super) fn relocate(&mut self, cell: Cell, pose: Pose) -> Result<(), Illegal> {
        let index = self.movable_index(cell)?;
        let (ship, cells) = self.locate(self.vessels[index].ship.kind, pose, Some(index))?;
        let vessel = &mut self.vessels[index];
        vessel
            .cells
            .iter()
            .for_each(|&cell| self.occupant[cell] = None);
        cells
            .iter()
            .for_each(|&cell| self.occupant[cell] = Some(index as u16));
        (vessel.ship, vessel.cells) = (ship, cells);
        Ok(())
    }

    /// Where a ship would lie at `pose`, or why it can't. The vessel that is `moving` is no obstacle.
    fn locate(
        &self,
        kind: usize,
        pose: Pose,
        moving: Option<usize>,
    ) -> Result<(Ship, Vec<Cell>), Illegal> {
        let refuse = |reason: String| Err(Illegal::BadPlacement(reason));
        let Some(class) = self.rules.ships().get(kind) else {
            return refuse(format!("these rules have no ship type {kind}"));
        };
        let size = self.rules.size();
        let Some(placement) = pose.placement(&class.shape) else {
            let letters = if Orientation::of(&class.shape).len() == 2 {
                "H or V"
            } else {
                "U, R, D or L"
            };
            return refuse(format!(
                "{} takes the orientation {letters}",
                with_article(&class.name)
            ));
        };
        let cells = class.shape.cells(placement).collect_vec();
        let crosses_bottom = cells
            .iter()
            .any(|cell| usize::from(cell.row) >= size.height());
        let crosses_right = cells
            .iter()
            .any(|cell| usize::from(cell.col) >= size.width());
        if crosses_bottom || crosses_right {
            let edge = if !crosses_right {
                "bottom edge"
            } else if !crosses_bottom {
                "right edge"
            } else {
                "bottom and right edges"
            };
            return refuse(format!("the ship crosses the {edge} of the board"));
        }
        let obstacle = |cell: Cell| {
            let index = self.index_at(cell).filter(|&index| Some(index) != moving)?;
            Some(format!(
                "your {} at {}",
                self.rules.ships()[self.vessels[index].ship.kind].name,
                Coordinate(cell)
            ))
        };
        if let Some(other) = cells.iter().copied().find_map(obstacle) {
            return refuse(format!("the ship overlaps {other}"));
        }
        if let Some(&barrel) = self.barrels.iter().find(|barrel| cells.contains(barrel)) {
            return refuse(format!(
                "the ship overlaps your barrel at {}",
                Coordinate(barrel)
            ));
        }
        if self.rules.spacing() == Spacing::Apart
            && let Some(other) = cells
                .iter()
                .flat_map(|&cell| size.around(cell))
                .find_map(obstacle)
        {
            return refuse(format!(
                "the ship touches {other}, and ships may not touch, even at a corner"
            ));
        }
        Ok((Ship { kind, placement }, cells))
    }

    /// A shot at `target`, and then each blast that it sets off, in reading order.
    pub(super) fn take_shot(&mut self, target: Cell) -> Vec<Strike> {
        let mut strikes = Vec::new();
        let mut reached = CellSet::from_iter([target]);
        let mut waiting = VecDeque::from([target]);
        while let Some(cell) = waiting.pop_front() {
            let strike = self.strike(cell);
            if strike.effect == Effect::Explosion {
                waiting.extend(
                    blast_area(self.rules.size(), cell).filter(|&cell| reached.insert(cell)),
                );
            }
            strikes.push(strike);
        }
        strikes
    }

    fn strike(&mut self, cell: Cell) -> Strike {
        if self
            .barrels
            .extract_if(.., |barrel| *barrel == cell)
            .count()
            > 0
        {
            return Strike {
                cell,
                effect: Effect::Explosion,
                report: Observation::Barrel(cell),
            };
        }
        let Some(index) = self.index_at(cell) else {
            return Strike {
                cell,
                effect: Effect::Nothing,
                report: Observation::Miss(cell),
            };
        };
        let vessel = &mut self.vessels[index];
        let (kind, damage_before) = (vessel.ship.kind, vessel.damage());
        vessel
            .cells
            .iter()
            .zip(&mut vessel.damaged)
            .for_each(|(&at, damaged)| *damaged |= at == cell);
        let effect = match (vessel.damage() > damage_before, vessel.is_sunk()) {
            (false, _) => Effect::OldDamage(kind),
            (true, false) => Effect::Damage(kind),
            (true, true) => Effect::Sinking(kind),
        };
        let named = (self.rules.hit_reports() == HitReport::Type).then_some(kind);
        let report = match self.rules.sinking_reports() {
            SinkingReport::Type if vessel.is_sunk() => Observation::Sunk {
                cell,
                kind: Some(kind),
                hull: None,
            },
            SinkingReport::Cells if vessel.is_sunk() => Observation::Sunk {
                cell,
                kind: named,
                hull: Some(vessel.cells.iter().copied().collect()),
            },
            _ => Observation::Hit { cell, kind: named },
        };
        Strike {
            cell,
            effect,
            report,
        }
    }

    /// For each type, its cells in the diamond around `centre`.
    pub(super) fn echo(&self, centre: Cell) -> Vec<usize> {
        let mut counts = vec![0; self.rules.ships().len()];
        for vessel in sonar_area(self.rules.size(), centre)
            .iter()
            .filter_map(|cell| self.vessel_at(cell))
        {
            counts[vessel.ship.kind] += 1;
        }
        counts
    }
}
