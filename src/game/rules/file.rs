//! The rule file: TOML, checked value by value so that each error can point at its cause.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::{Definition, Difficulty, HitReport, Rules, ShipClass, SinkingReport, fit};
use crate::board::{Cell, Shape, Size};
use crate::model::Spacing;
use crate::text::{Line, ParseError, printable};

const VERSION: i64 = 1;
/// A row for each letter.
const LONGEST_SIDE: usize = 26;
const MOST_SPECIALS: usize = 99;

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
    moves: Option<Spanned<i64>>,
    scans: Option<Spanned<i64>>,
    barrels: Option<[Spanned<i64>; 2]>,
    draft_budget: Option<Spanned<i64>>,
    #[serde(default)]
    computer: Difficulty,
    ship: Vec<ShipEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipEntry {
    name: Spanned<String>,
    plural: Option<Spanned<String>>,
    letter: Spanned<String>,
    count: Option<Spanned<i64>>,
    length: Option<Spanned<i64>>,
    shape: Option<Spanned<Vec<String>>>,
}

/// A message about some bytes of the text.
type Fault = (Range<usize>, String);

pub(super) fn read(lines: &[Line]) -> Result<Rules, ParseError> {
    let text: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
    interpret(text).map_err(|(span, message)| {
        let mut start = span.start;
        for line in lines {
            if start <= line.text.len() {
                let end = line.text.len().min(start + span.len());
                return line.error(line.text.get(start..end).unwrap_or(&line.text), message);
            }
            start -= line.text.len() + 1;
        }
        lines.last().unwrap_or(&Line::START).error_at_end(message)
    })
}

fn interpret(text: String) -> Result<Rules, Fault> {
    let syntax =
        |error: toml::de::Error| (error.span().unwrap_or(0..0), error.message().to_owned());
    let version = toml::from_str::<Versioned>(&text).map_err(syntax)?.version;
    if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
        let message = format!(
            "this rule file has version {version}, but this battleship reads version {VERSION}; a newer one may read it"
        );
        return Err((version.span(), message));
    }
    let file: RuleFile = toml::from_str(&text).map_err(syntax)?;
    let (height, width) = (
        within(&file.height, "height", 1..=LONGEST_SIDE)?,
        within(&file.width, "width", 1..=LONGEST_SIDE)?,
    );
    let size = Size::new(height, width).map_err(|error| (file.height.span(), error.to_string()))?;
    let uses = |value: &Option<_>, key| {
        value
            .as_ref()
            .map_or(Ok(0), |value| within(value, key, 0..=MOST_SPECIALS))
    };
    let barrels = file.barrels.as_ref().map_or(Ok(0..=0), |[fewest, most]| {
        let fewest = within(fewest, "the fewest barrels", 0..=MOST_SPECIALS)?;
        Ok::<_, Fault>(fewest..=within(most, "the most barrels", fewest..=MOST_SPECIALS)?)
    })?;
    let mut ships = Vec::new();
    for entry in &file.ship {
        ships.push(entry.interpret(size, file.draft_budget.is_some(), &ships)?);
    }
    let smallest = ships
        .iter()
        .map(|class| class.shape.area())
        .min()
        .ok_or((0..0, "the rules need at least one [[ship]]".into()))?;
    let rules = Rules(Arc::new(Definition {
        name: file.name.as_ref().map_or(Ok("custom".to_owned()), name)?,
        size,
        ships,
        spacing: if file.ships_may_touch == Some(false) {
            Spacing::Apart
        } else {
            Spacing::MayTouch
        },
        hit_reports: file.hit_reports,
        sinking_reports: file.sinking_reports,
        hit_earns_shot: file.hit_earns_shot,
        moves: uses(&file.moves, "moves")?,
        scans: uses(&file.scans, "scans")?,
        barrels,
        draft_budget: file
            .draft_budget
            .as_ref()
            .map(|it| within(it, "draft_budget", smallest..=size.area()))
            .transpose()?,
        computer: file.computer,
        text,
    }));
    fit::check(&rules).map_err(|reason| {
        (
            file.height.span(),
            format!("{reason}; use a larger board or fewer ships"),
        )
    })?;
    Ok(rules)
}

fn within(value: &Spanned<i64>, key: &str, range: RangeInclusive<usize>) -> Result<usize, Fault> {
    let number = usize::try_from(*value.get_ref())
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        (
            value.span(),
            format!("{key} must be from {} to {}", range.start(), range.end()),
        )
    })
}

/// Names are shown as they are, and typed in positions, where `#` and `=` mean something.
fn name(value: &Spanned<String>) -> Result<String, Fault> {
    const LONGEST: usize = 30;
    let name = value.get_ref().split_whitespace().join(" ");
    if !(1..=LONGEST).contains(&name.chars().count())
        || printable(&name) != name
        || name.contains(['#', '='])
    {
        return Err((
            value.span(),
            format!("a name is 1 to {LONGEST} printable characters, without `#` or `=`"),
        ));
    }
    Ok(name)
}

impl ShipEntry {
    fn interpret(
        &self,
        size: Size,
        is_draft: bool,
        earlier: &[ShipClass],
    ) -> Result<ShipClass, Fault> {
        let own_name = name(&self.name)?;
        let letter = self.letter.get_ref().chars().exactly_one().ok();
        let Some(letter) =
            letter.filter(|letter| letter.is_ascii_alphabetic() && !"HSX".contains(*letter))
        else {
            return Err((
                self.letter.span(),
                "a ship's letter is one of a to z or A to Z, but not H, S or X, which are marks"
                    .into(),
            ));
        };
        let words =
            |name: &str, letter: char| [name.to_lowercase(), letter.to_lowercase().to_string()];
        let taken = earlier
            .iter()
            .flat_map(|class| words(&class.name, class.letter))
            .collect_vec();
        if let Some(index) = words(&own_name, letter)
            .iter()
            .position(|word| taken.contains(word))
        {
            let (span, key) =
                [(self.name.span(), "name"), (self.letter.span(), "letter")][index].clone();
            return Err((span, format!("another ship already has this {key}")));
        }
        let shape = self.shape()?;
        if shape.placements(size).next().is_none() {
            return Err((
                self.name.span(),
                format!(
                    "this ship doesn't fit on a {}x{} board",
                    size.height(),
                    size.width()
                ),
            ));
        }
        let count = match &self.count {
            Some(count) if is_draft => {
                return Err((
                    count.span(),
                    "with a draft_budget the players choose how many; remove count".into(),
                ));
            }
            Some(count) => within(count, "count", 1..=size.area())?,
            None => usize::from(!is_draft),
        };
        let plural = self
            .plural
            .as_ref()
            .map_or_else(|| Ok(format!("{own_name}s")), name)?;
        Ok(ShipClass {
            name: own_name,
            plural,
            letter,
            shape,
            count,
        })
    }

    fn shape(&self) -> Result<Shape, Fault> {
        match (&self.length, &self.shape) {
            (Some(length), None) => Ok(Shape::line(within(length, "length", 1..=LONGEST_SIDE)?)),
            (None, Some(drawing)) => {
                let rows = drawing.get_ref();
                if rows.len() > LONGEST_SIDE
                    || rows.iter().any(|row| row.chars().count() > LONGEST_SIDE)
                {
                    return Err((
                        drawing.span(),
                        format!("a shape is at most {LONGEST_SIDE} cells each way"),
                    ));
                }
                let cells = rows.iter().zip(0..).flat_map(|(text, row)| {
                    text.chars()
                        .positions(|mark| mark != '.' && !mark.is_whitespace())
                        .map(move |col| Cell::new(row, col as u8))
                });
                Shape::new(cells).map_err(|error| (drawing.span(), error.to_string()))
            }
            _ => Err((
                self.name.span(),
                "give this ship either a length or a shape".into(),
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: &str = "height = 4\nwidth = 4\n[[ship]]\nname = 'tug'\nletter = 't'\nlength = 2\n";

    #[test]
    fn every_preset_reads() {
        for preset in Rules::preset_names() {
            assert_eq!(Rules::preset(preset).unwrap().name(), preset);
        }
    }

    #[test]
    fn each_error_points_at_its_cause() {
        for (from, to, expected) in [
            (
                "height = 4",
                "height = 27",
                "line 1, column 10: height must be from 1 to 26",
            ),
            (
                "width = 4",
                "width = 4\nversion = 2\nwarp = 1",
                "line 3, column 11: this rule file has version 2",
            ),
            (
                "width = 4",
                "width = 4\nmove = 1",
                "line 3, column 1: unknown field `move`",
            ),
            (
                "width = 4",
                "width = 4\nbarrels = [2, 1]",
                "line 3, column 15: the most barrels must be from 2 to 99",
            ),
            (
                "width = 4",
                "width = 4\nbarrels = [1, 15]",
                "line 1, column 10: the fleet and the barrels take 17 cells",
            ),
            ("'t'", "'X'", "line 5, column 10: a ship's letter is"),
            ("'tug'", "\"\\u001b[2J\"", "line 4, column 8: a name is"),
            (
                "length = 2",
                "length = 5",
                "line 4, column 8: this ship doesn't fit on a 4x4 board",
            ),
            (
                "length = 2",
                "shape = ['t.', '.t']",
                "line 6, column 9: a ship's cells must join edge to edge",
            ),
            (
                "length = 2",
                "length = 2\n[[ship]]\nname = 'b'\nletter = 'T'",
                "line 9, column 10: another ship already has this letter",
            ),
            (
                "length = 2",
                "length = 2\ncount = 9",
                "line 1, column 10: the fleet takes 18 cells, but the board has 16",
            ),
            (
                "length = 2",
                "shape = ['.t.', 'ttt', '.t.']\ncount = 3",
                "line 1, column 10: the fleet can't fit, or is too crowded",
            ),
        ] {
            let error = SMALL
                .replace(from, to)
                .parse::<Rules>()
                .unwrap_err()
                .to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
