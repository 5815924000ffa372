//! Rule sets. The presets are rule files like any other, built into the program.

mod file;
mod fit;

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::Deserialize;

use super::{NotationError, Observation};
use crate::board::{CellSet, Shape, Size};
use crate::model::{Problem, ShipType, Spacing};
use crate::text::{Line, Lines, ParseError, ReadError, quote, serde_as_text};

macro_rules! presets {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("presets/", $name, ".toml")))),*] };
}

const PRESETS: [(&str, &str); 7] = presets![
    "v1",
    "v2",
    "classic",
    "russian",
    "draft-easy",
    "draft-medium",
    "draft-hard"
];

/// What a hit tells the shooter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HitReport {
    /// Only that there is a ship.
    #[default]
    Hit,
    /// The ship's type too.
    Type,
}

/// What a shot that sinks a ship tells the shooter, beyond a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SinkingReport {
    /// Sinking isn't announced.
    Nothing,
    /// That it sank, and its type.
    #[default]
    Type,
    /// That it sank, and its cells.
    Cells,
}

/// How well the `computer` plays under a rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    #[default]
    Hard,
}

/// A type of ship in a rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShipClass {
    /// Such as "submarine".
    pub name: String,
    /// Such as "submarines".
    pub plural: String,
    /// What boards show for it.
    pub letter: char,
    /// The hull.
    pub shape: Shape,
    /// How many each player has; 0 where players draft their fleets.
    pub count: usize,
}

/// A rule set whose fleet is known to fit. Clones share one copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(Arc<Definition>);

#[derive(Debug, PartialEq, Eq)]
struct Definition {
    text: String,
    name: String,
    size: Size,
    ships: Vec<ShipClass>,
    spacing: Spacing,
    hit_reports: HitReport,
    sinking_reports: SinkingReport,
    hit_earns_shot: bool,
    moves: usize,
    scans: usize,
    barrels: RangeInclusive<usize>,
    draft_budget: Option<usize>,
    computer: Difficulty,
}

impl Rules {
    /// The random layouts that a fleet is given to show that it isn't too crowded.
    pub(crate) const PLACING_ATTEMPTS: u64 = 1_000_000;

    /// The names of the built-in rule sets.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.into_iter().map(|(name, _)| name)
    }

    /// The built-in rule set called `name`.
    pub fn preset(name: &str) -> Option<Self> {
        // Each is read once, as reading includes a trial of placing its fleet.
        static READ: [OnceLock<Option<Rules>>; PRESETS.len()] =
            [const { OnceLock::new() }; PRESETS.len()];
        let index = PRESETS
            .iter()
            .position(|(preset, _)| preset.eq_ignore_ascii_case(name))?;
        READ[index]
            .get_or_init(|| PRESETS[index].1.parse().ok())
            .clone()
    }

    /// Reads a rule file.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        const MOST_BYTES: u64 = 64 << 10;
        Ok(Self::from_lines(
            &Lines::new(input).read_all(MOST_BYTES, "a rule file")?,
        )?)
    }

    pub(crate) fn from_lines(lines: &[Line]) -> Result<Self, ParseError> {
        file::read(lines)
    }

    /// The rule file that this was read from.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The rule set's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The size of each ocean.
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// The types of ship, in the order that they are placed.
    pub fn ships(&self) -> &[ShipClass] {
        &self.0.ships
    }

    /// How close ships may lie.
    pub fn spacing(&self) -> Spacing {
        self.0.spacing
    }

    /// How many times each player may move a ship.
    pub fn moves(&self) -> usize {
        self.0.moves
    }

    /// How many times each player may scan.
    pub fn scans(&self) -> usize {
        self.0.scans
    }

    /// How many barrels land in each ocean.
    pub fn barrels(&self) -> RangeInclusive<usize> {
        self.0.barrels.clone()
    }

    /// Where players choose their fleets, the most cells that one may have.
    pub fn draft_budget(&self) -> Option<usize> {
        self.0.draft_budget
    }

    /// Whether any barrels can land.
    pub fn has_barrels(&self) -> bool {
        *self.0.barrels.end() > 0
    }

    /// What a hit tells the shooter.
    pub fn hit_reports(&self) -> HitReport {
        self.0.hit_reports
    }

    /// What a sinking tells the shooter.
    pub fn sinking_reports(&self) -> SinkingReport {
        self.0.sinking_reports
    }

    /// Whether a shot that does new damage earns another.
    pub fn hit_earns_shot(&self) -> bool {
        self.0.hit_earns_shot
    }

    pub(crate) fn computer(&self) -> Difficulty {
        self.0.computer
    }

    /// The type of each ship that a player starts with, in order. Under draft rules there are none.
    pub(crate) fn fleet(&self) -> Vec<usize> {
        self.ships()
            .iter()
            .enumerate()
            .flat_map(|(kind, class)| std::iter::repeat_n(kind, class.count))
            .collect()
    }

    /// The types that fit in `budget` cells.
    pub fn affordable(&self, budget: usize) -> impl Iterator<Item = usize> + '_ {
        self.ships()
            .iter()
            .positions(move |class| class.shape.area() <= budget)
    }

    /// The type with this name or letter, in either case.
    pub fn find_ship(&self, word: &str) -> Result<usize, NotationError> {
        let word = word.trim().to_lowercase();
        let matches = |class: &ShipClass| {
            class.name.to_lowercase() == word || class.letter.to_lowercase().eq(word.chars())
        };
        self.ships().iter().position(matches).ok_or_else(|| {
            let choices = self
                .ships()
                .iter()
                .map(|class| format!("{} ({})", class.name, class.letter))
                .join(", ");
            NotationError(format!(
                "{} is not a ship; the ships are {choices}",
                quote(&word)
            ))
        })
    }

    /// Whether every cell and type that `observation` names is in these rules.
    pub(crate) fn could_report(&self, observation: &Observation) -> bool {
        let is_cell = |cell| self.size().contains(cell);
        let is_kind = |kind: Option<usize>| kind.is_none_or(|kind| kind < self.ships().len());
        match *observation {
            Observation::Miss(cell) | Observation::Barrel(cell) => is_cell(cell),
            Observation::Hit { cell, kind } => is_cell(cell) && is_kind(kind),
            Observation::Sunk {
                cell,
                kind,
                ref hull,
            } => is_cell(cell) && is_kind(kind) && hull.iter().flat_map(CellSet::iter).all(is_cell),
            Observation::Sonar { centre, ref counts } => {
                is_cell(centre) && counts.len() == self.ships().len()
            }
            Observation::Special => true,
        }
    }

    /// The problem of placing a ship of each type in `kinds`, with nothing known.
    pub(crate) fn empty_board(&self, kinds: &[usize]) -> Problem {
        let count = |kind| kinds.iter().filter(|&&other| other == kind).count();
        let fleet = self
            .ships()
            .iter()
            .enumerate()
            .map(|(kind, class)| ShipType::new(class.shape.clone(), count(kind)));
        Problem::new(self.size(), fleet.collect(), self.spacing())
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
