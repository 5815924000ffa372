//! The rule file: TOML, checked value by value so that each error can point at its cause.

use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Spanned;

use super::definition::{Definition, Difficulty, HitReport, ShipClass, SinkingReport};
use super::fault::{Fault, MAX_SIDE, number_within, valid_name};
use super::fit;
use super::rule_set::Rules;
use super::ship_entry::ShipEntry;
use crate::board::Size;
use crate::model::Spacing;
use crate::text::{Line, ParseError};

const VERSION: i64 = 1;
/// The most moves, scans or barrels that a player may have.
const MAX_EXTRAS: usize = 99;

/// Read first and alone, because a newer file may have keys that this version doesn't know.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleFile {
    #[serde(rename = "version")]
    _version: Option<i64>,
    name: Option<Spanned<String>>,
    height: Spanned<i64>,
    width: Spanned<i64>,
    ships_may_touch: Option<bool>,
    #[serde(default)]
    hit_reports: HitReport,
    #[serde(default)]
    sinking_reports: SinkingReport,
    #[serde(default)]
    hit_earns_shot: bool,
    salvo: Option<Spanned<bool>>,
    moves: Option<Spanned<i64>>,
    scans: Option<Spanned<i64>>,
    barrels: Option<[Spanned<i64>; 2]>,
    draft_budget: Option<Spanned<i64>>,
    #[serde(default)]
    computer: Difficulty,
    ship: Vec<ShipEntry>,
}

/// Reads a rule file, and checks that its fleet can be placed.
pub(super) fn read(lines: &[Line]) -> Result<Rules, ParseError> {
    let text: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
    read_text(text).map_err(|fault| fault.locate(lines))
}

/// Reads a preset. A test checks that its fleet can be placed, which spares every start that search.
pub(super) fn read_preset(text: &str) -> Option<Rules> {
    let text = text.replace("\r\n", "\n");
    let file: RuleFile = toml::from_str(&text).ok()?;
    file.interpret(text).ok().map(Rules::unchecked)
}

fn read_text(text: String) -> Result<Rules, Fault> {
    check_version(&text)?;
    let file: RuleFile = toml::from_str(&text)?;
    let rules = Rules::unchecked(file.interpret(text)?);
    if let Err(reason) = fit::check(&rules) {
        let message = format!("{reason}; use a larger board or fewer ships");
        return Err(Fault::at(&file.height, message));
    }
    Ok(rules)
}

fn check_version(text: &str) -> Result<(), Fault> {
    match toml::from_str::<Versioned>(text)?.version {
        Some(version) if *version.get_ref() != VERSION => {
            let message = format!(
                "this rule file has version {version}, but this battleship reads version \
                 {VERSION}; a newer one may read it"
            );
            Err(Fault::at(&version, message))
        }
        _ => Ok(()),
    }
}

impl RuleFile {
    fn interpret(&self, text: String) -> Result<Definition, Fault> {
        let size = self.size()?;
        let barrels = self.barrels()?;
        let ships = self.ships(size)?;
        Ok(Definition {
            text,
            name: match &self.name {
                Some(name) => valid_name(name)?,
                None => "custom".to_owned(),
            },
            size,
            spacing: match self.ships_may_touch {
                Some(false) => Spacing::Apart,
                Some(true) | None => Spacing::MayTouch,
            },
            hit_reports: self.hit_reports,
            sinking_reports: self.sinking_reports,
            hit_earns_shot: self.hit_earns_shot,
            is_salvo: self.is_salvo(&barrels)?,
            moves: special_actions(self.moves.as_ref(), "moves")?,
            scans: special_actions(self.scans.as_ref(), "scans")?,
            barrels,
            draft_budget: self.draft_budget(size, &ships)?,
            computer: self.computer,
            ships,
        })
    }

    fn is_salvo(&self, barrels: &RangeInclusive<usize>) -> Result<bool, Fault> {
        let Some(salvo) = self.salvo.as_ref().filter(|it| *it.get_ref()) else {
            return Ok(false);
        };
        let (key, reason) = if self.hit_earns_shot {
            (
                "hit_earns_shot",
                "a volley is whole before any hit is known",
            )
        } else if self.draft_budget.is_some() {
            (
                "draft_budget",
                "the size of a volley would give the secret fleet away",
            )
        } else if *barrels.end() > 0 {
            (
                "barrels",
                "a blast would reach the volley's other cells before their shots",
            )
        } else {
            return Ok(true);
        };
        Err(Fault::at(
            salvo,
            format!("`salvo` doesn't go with `{key}`, as {reason}; remove one of them"),
        ))
    }

    fn size(&self) -> Result<Size, Fault> {
        let height = number_within(&self.height, "height", 1..=MAX_SIDE)?;
        let width = number_within(&self.width, "width", 1..=MAX_SIDE)?;
        Size::new(height, width).map_err(|error| Fault::at(&self.height, error))
    }

    fn barrels(&self) -> Result<RangeInclusive<usize>, Fault> {
        let Some([fewest, most]) = &self.barrels else {
            return Ok(0..=0);
        };
        let fewest = number_within(fewest, "the fewest barrels", 0..=MAX_EXTRAS)?;
        let most = number_within(most, "the most barrels", fewest..=MAX_EXTRAS)?;
        Ok(fewest..=most)
    }

    fn ships(&self, size: Size) -> Result<Vec<ShipClass>, Fault> {
        if self.ship.is_empty() {
            return Err(Fault::new(0..0, "the rules need at least one [[ship]]"));
        }
        let mut ships = Vec::new();
        for entry in &self.ship {
            ships.push(entry.interpret(size, self.draft_budget.is_some(), &ships)?);
        }
        Ok(ships)
    }

    /// It must buy at least the smallest of `ships`.
    fn draft_budget(&self, size: Size, ships: &[ShipClass]) -> Result<Option<usize>, Fault> {
        let Some(budget) = &self.draft_budget else {
            return Ok(None);
        };
        let smallest = ships.iter().map(|class| class.shape.area()).min();
        number_within(budget, "draft_budget", smallest.unwrap_or(1)..=size.area()).map(Some)
    }
}

/// How many times each player may take the special action under `key`.
fn special_actions(value: Option<&Spanned<i64>>, key: &str) -> Result<usize, Fault> {
    value.map_or(Ok(0), |value| number_within(value, key, 0..=MAX_EXTRAS))
}
