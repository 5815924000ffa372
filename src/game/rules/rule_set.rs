//! A rule set, as the rest of the library sees it.

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use itertools::Itertools;

use super::definition::{Definition, Difficulty, HitReport, ShipClass, SinkingReport};
use super::{file, fit};
use crate::board::{CellSet, Size};
use crate::game::error::NotationError;
use crate::game::notation::Pose;
use crate::game::observation::Observation;
use crate::model::{PlacedShip, PlacementTable, Problem, Ship, ShipType, Spacing};
use crate::solver::Sampler;
use crate::text::{Line, Lines, ParseError, ReadError, quote, serde_as_text};

/// The size of the largest rule file.
const MAX_BYTES: u64 = 64 << 10;

/// A rule set whose fleet is known to fit. Clones share one copy.
#[derive(Clone)]
pub struct Rules {
    definition: Arc<Definition>,
    /// Those of the empty board, listed when they are first needed.
    placements: Arc<OnceLock<PlacementTable>>,
    /// For the fleet last placed at random. A crowded one must be counted, which can take seconds.
    sampler: Arc<Mutex<Option<CachedSampler>>>,
}

struct CachedSampler {
    problem: Problem,
    sampler: Arc<Sampler>,
}

impl Rules {
    /// Reads a rule file.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let lines = Lines::new(input).read_all(MAX_BYTES, "a rule file")?;
        Ok(Self::from_lines(&lines)?)
    }

    pub(crate) fn from_lines(lines: &[Line]) -> Result<Self, ParseError> {
        file::read(lines)
    }

    /// The caller checks that the fleet fits.
    pub(super) fn unchecked(definition: Definition) -> Self {
        Self {
            definition: Arc::new(definition),
            placements: Arc::default(),
            sampler: Arc::default(),
        }
    }

    /// The rule file that this was read from.
    pub fn text(&self) -> &str {
        &self.definition.text
    }

    /// The rule set's name.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// The size of each ocean.
    pub fn size(&self) -> Size {
        self.definition.size
    }

    /// The types of ship, in the order that they are placed.
    pub fn ships(&self) -> &[ShipClass] {
        &self.definition.ships
    }

    /// How many cells a ship of type `kind` has.
    pub(crate) fn area(&self, kind: usize) -> usize {
        self.ships()[kind].shape.area()
    }

    /// Where `ship`, which is of one of these types, lies, as a player gives it.
    pub fn pose(&self, ship: Ship) -> Pose {
        Pose::of(&self.ships()[ship.kind].shape, ship.placement)
    }

    /// How close ships may lie.
    pub fn spacing(&self) -> Spacing {
        self.definition.spacing
    }

    /// How many times each player may move a ship.
    pub fn moves(&self) -> usize {
        self.definition.moves
    }

    /// How many times each player may scan.
    pub fn scans(&self) -> usize {
        self.definition.scans
    }

    /// How many barrels land in each ocean.
    pub fn barrels(&self) -> RangeInclusive<usize> {
        self.definition.barrels.clone()
    }

    /// Where players choose their fleets, the most cells that one may have.
    pub fn draft_budget(&self) -> Option<usize> {
        self.definition.draft_budget
    }

    /// Whether any barrels can land.
    pub fn has_barrels(&self) -> bool {
        *self.barrels().end() > 0
    }

    /// What a hit tells the shooter.
    pub fn hit_reports(&self) -> HitReport {
        self.definition.hit_reports
    }

    /// What a sinking tells the shooter.
    pub fn sinking_reports(&self) -> SinkingReport {
        self.definition.sinking_reports
    }

    /// Whether an announced sinking has the ship's type. It is also a hit, which may tell that.
    pub(crate) fn sinking_names_type(&self) -> bool {
        self.sinking_reports() != SinkingReport::Cells || self.hit_reports() == HitReport::Type
    }

    /// Whether a shot that does new damage earns another.
    pub fn hit_earns_shot(&self) -> bool {
        self.definition.hit_earns_shot
    }

    /// Whether a turn is a volley, with a shot for each of the player's ships afloat.
    pub fn is_salvo(&self) -> bool {
        self.definition.is_salvo
    }

    /// How many shots the first turn has.
    pub fn volley_size(&self) -> usize {
        if self.is_salvo() {
            self.fleet().len()
        } else {
            1
        }
    }

    /// How well the player called `computer` plays.
    pub(crate) fn computer(&self) -> Difficulty {
        self.definition.computer
    }

    /// The type of each ship that a player starts with, in order. Draft rules have none.
    pub(crate) fn fleet(&self) -> Vec<usize> {
        let copies = |(kind, class): (usize, &ShipClass)| std::iter::repeat_n(kind, class.count);
        self.ships().iter().enumerate().flat_map(copies).collect()
    }

    /// The types that fit in `budget` cells.
    pub fn affordable(&self, budget: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.ships().len()).filter(move |&kind| self.area(kind) <= budget)
    }

    /// The type with this name or letter, in either case.
    pub fn find_ship(&self, word: &str) -> Result<usize, NotationError> {
        let word = word.trim();
        if let Some(kind) = self.ships().iter().position(|class| class.is_called(word)) {
            return Ok(kind);
        }
        let word = quote(&word.to_lowercase());
        let describe = |class: &ShipClass| format!("{} ({})", class.name, class.letter);
        let choices = self.ships().iter().map(describe).join(", ");
        Err(NotationError(format!(
            "{word} is not a ship; the ships are {choices}"
        )))
    }

    /// Whether every cell and type that `observation` names is in these rules.
    pub(crate) fn could_report(&self, observation: &Observation) -> bool {
        let is_cell = |cell| self.size().contains(cell);
        if let Observation::Sonar { centre, ref counts } = *observation {
            return is_cell(centre) && counts.len() == self.ships().len();
        }
        if let Observation::Afloat(ships) = *observation {
            return self.is_salvo() && (1..=self.volley_size()).contains(&ships);
        }
        let hull = observation.hull().into_iter().flat_map(CellSet::iter);
        let is_kind = |kind| kind < self.ships().len();
        hull.chain(observation.cell()).all(is_cell) && observation.kind().is_none_or(is_kind)
    }

    /// The problem of placing a ship of each type in `kinds`, with nothing known.
    pub(crate) fn empty_board(&self, kinds: &[usize]) -> Problem {
        let fleet = self.ships().iter().enumerate().map(|(kind, class)| {
            let count = kinds.iter().filter(|&&other| other == kind).count();
            ShipType::new(class.shape.clone(), count)
        });
        Problem::new(self.size(), fleet.collect_vec(), self.spacing())
    }

    /// Random layouts for `problem`, unless its ships have no room.
    pub(in crate::game) fn sampler(&self, problem: &Problem) -> Option<Arc<Sampler>> {
        let mut cache = self.sampler.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.as_ref().is_none_or(|it| it.problem != *problem) {
            *cache = Some(CachedSampler {
                problem: problem.clone(),
                sampler: Arc::new(fit::sampler(problem).ok()??),
            });
        }
        cache.as_ref().map(|it| Arc::clone(&it.sampler))
    }

    /// Every placement of a ship of type `kind` on the empty board: by turn, and then in reading
    /// order. Seeded games depend on that order.
    pub(crate) fn placements(&self, kind: usize) -> &[PlacedShip] {
        let table = self.placements.get_or_init(|| {
            let one_of_each = (0..self.ships().len()).collect_vec();
            PlacementTable::new(&self.empty_board(&one_of_each))
        });
        &table.all[table.of_kind[kind].clone()]
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.definition).finish()
    }
}

/// Reads the text of a rule file.
impl FromStr for Rules {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Writes the rule file.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.text())
    }
}

serde_as_text!(Rules);
