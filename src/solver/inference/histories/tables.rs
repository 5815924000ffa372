//! Every placement on the empty board, and what each epoch says of it.

use std::ops::Range;

use itertools::Itertools;

use super::timeline::Timeline;
use crate::board::{BitSet, Cell, Grid};
use crate::csp::counting::paths::Clashes;
use crate::model::{Fact, Problem, Ship, ShipType, Spacing, allows};
use crate::solver::inference::estimate::DamagedParts;
use crate::solver::network::{item_grid, items};

/// Some epochs, numbered from 0.
pub(super) type EpochSet = BitSet<[u64; 1]>;

pub(super) struct Tables<'a> {
    pub timeline: &'a Timeline,
    /// In order of type. A placement is an index into this, whatever the epoch.
    pub ships: Vec<Ship>,
    /// For each type, its stretch of `ships`.
    pub of_kind: Vec<Range<usize>>,
    /// How many items keep ships apart: cells, or their corners.
    pub item_count: usize,
    /// For each placement, the epochs whose evidence rules it out.
    barred_in: Vec<EpochSet>,
    /// For each cell, the epochs in which it was hit.
    hit_in: Grid<EpochSet>,
}

/// What was seen at one cell.
#[derive(Clone, Default)]
struct Sightings<'a> {
    water_in: EpochSet,
    /// Each other fact, with its epoch.
    hits: Vec<(usize, &'a Fact)>,
}

impl<'a> Tables<'a> {
    /// `None` if there are more epochs, or a ship has more parts, than a set of them holds.
    pub fn new(timeline: &'a Timeline) -> Option<Self> {
        let board = &timeline.epochs[0];
        let size = board.size();
        let mut areas = board.fleet().iter().map(|ships| ships.shape.area());
        if timeline.epochs.len() >= EpochSet::CAPACITY
            || areas.any(|area| area > DamagedParts::CAPACITY)
        {
            return None;
        }
        let mut tables = Self {
            timeline,
            ships: Vec::new(),
            of_kind: Vec::new(),
            item_count: item_grid(board).iter().product(),
            barred_in: Vec::new(),
            hit_in: Grid::filled(size, EpochSet::EMPTY),
        };
        for hit in &timeline.hits {
            tables.hit_in[hit.cell].insert(hit.epoch);
        }
        let sightings = sightings(timeline);
        for (kind, ships) in board.fleet().iter().enumerate() {
            let first = tables.ships.len();
            for placement in ships.shape.placements(size) {
                let ship = Ship { kind, placement };
                tables.barred_in.push(tables.barring(ship, &sightings));
                tables.ships.push(ship);
            }
            tables.of_kind.push(first..tables.ships.len());
        }
        Some(tables)
    }

    /// The epochs in which `ship` disagrees with a fact, keeps all ships off a hit, or overfills a
    /// region.
    fn barring(&self, ship: Ship, sightings: &Grid<Sightings>) -> EpochSet {
        let board = self.board();
        let cells = board.cells(ship).collect_vec();
        let mut barred = EpochSet::EMPTY;
        for &cell in &cells {
            barred |= sightings[cell].water_in;
            let hits = sightings[cell].hits.iter();
            let denials = hits.filter(|(_, fact)| !allows(board, fact, cell, ship));
            barred.extend(denials.map(|&(epoch, _)| epoch));
            if board.spacing() == Spacing::Apart {
                for beside in board.size().around(cell).filter(|it| !cells.contains(it)) {
                    barred |= self.hit_in[beside];
                }
            }
        }
        for (epoch, problem) in self.timeline.epochs.iter().enumerate() {
            let mut rules = problem.counts().iter();
            if rules.any(|rule| rule.share(ship.kind, cells.iter().copied()) > rule.count) {
                barred.insert(epoch);
            }
        }
        barred
    }

    /// The board, the fleet and the spacing. Its clues are the first epoch's.
    pub fn board(&self) -> &'a Problem {
        &self.timeline.epochs[0]
    }

    pub fn fleet(&self) -> &'a [ShipType] {
        self.board().fleet()
    }

    pub fn epoch_count(&self) -> usize {
        self.timeline.epochs.len()
    }

    /// With nothing placed yet. The items must fit in so many words.
    pub fn clashes<const WORDS: usize>(&self) -> Clashes<WORDS> {
        let items = |placement| items(self.board(), &Vec::from_iter(self.cells(placement)));
        Clashes::new((0..self.ships.len()).map(items))
    }

    /// In the order of the hull's parts.
    pub fn cells(&self, placement: usize) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        self.board().cells(self.ships[placement])
    }

    /// Whether a ship may lie at `placement` throughout `epochs`.
    pub fn allows(&self, placement: usize, epochs: EpochSet) -> bool {
        !epochs.intersects(&self.barred_in[placement])
    }

    pub fn was_hit(&self, cell: Cell, epochs: EpochSet) -> bool {
        self.hit_in[cell].intersects(&epochs)
    }

    /// The parts of a ship at `placement` that were hit in `epochs`.
    pub fn damage(&self, placement: usize, epochs: EpochSet) -> DamagedParts {
        let cells = self.cells(placement);
        cells.positions(|cell| self.was_hit(cell, epochs)).collect()
    }

    /// Whether a ship that lies at `placement` in `epochs`, having come with the damage `carried`,
    /// sinks just when the reports say.
    pub fn sinks_as_reported(
        &self,
        placement: usize,
        epochs: EpochSet,
        carried: DamagedParts,
    ) -> bool {
        let mut reports = self.timeline.sinkings.iter().filter(|report| {
            epochs.contains(report.at.epoch) && self.cells(placement).contains(&report.at.cell)
        });
        reports.all(|report| {
            let hits = &self.timeline.hits[..report.hits_so_far];
            let was_hit = |cell| {
                hits.iter()
                    .any(|it| it.cell == cell && epochs.contains(it.epoch))
            };
            let mut parts = self.cells(placement).enumerate();
            parts.all(|(part, cell)| carried.contains(part) || was_hit(cell)) == report.is_sunk
        })
    }
}

fn sightings(timeline: &Timeline) -> Grid<Sightings<'_>> {
    let mut sightings = Grid::filled(timeline.epochs[0].size(), Sightings::default());
    for (epoch, problem) in timeline.epochs.iter().enumerate() {
        for (cell, fact) in problem.facts() {
            if *fact == Fact::Water {
                sightings[*cell].water_in.insert(epoch);
            } else {
                sightings[*cell].hits.push((epoch, fact));
            }
        }
    }
    sightings
}
