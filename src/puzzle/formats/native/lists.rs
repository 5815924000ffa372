//! The numbers on a line of counts or on the fleet's line.

use std::ops::Range;

use itertools::Itertools;

use crate::board::Size;
use crate::puzzle::bent::{Bent, read_picture};
use crate::puzzle::formats::fields::Token;
use crate::puzzle::formats::row::Row;
use crate::puzzle::formats::vocabulary::{characters, whole_number, words};
use crate::puzzle::givens::{fleet_cells, total, trimmed};
use crate::text::{Line, ParseError, quote};

const FLEET_HELP: &str = "write how many ships there are of length 1, 2, 3 and so on (`3 2 1`), \
    or their lengths (`3 2 2 1 1 1`), or `1x3 2x2 3x1`";

/// The values of a list after its `margin`, with an empty one for each empty field.
///
/// A lone `201` is three values. A lone `12` is one, if its line has `room` for twelve.
pub(super) fn list_values(row: &Row, has_fields: bool, margin: usize, room: usize) -> Vec<&str> {
    let mut values = row.values(has_fields);
    if has_fields && row.is_sheet() {
        values.drain(..row.first_value.max(margin).min(values.len()));
    }
    if let [run, padding @ ..] = &values[..]
        && run.len() > 1
        && padding.iter().all(|it| it.is_empty())
        && whole_number(run).is_none_or(|digits| digits == *run)
        && !run.parse().is_ok_and(|count| (10..=room).contains(&count))
    {
        return characters(run).collect();
    }
    values
}

/// From the first place that has something written, to past the last.
pub(super) fn extent(cells: &[&str]) -> Range<usize> {
    let mut places = cells.iter().positions(|cell| !cell.is_empty());
    let first = places.next();
    first.map_or(0..0, |first| first..places.next_back().unwrap_or(first) + 1)
}

fn number(word: Token, what: &str, help: &str) -> Result<u32, ParseError> {
    let digits = whole_number(word.text).ok_or_else(|| word.expected(what).with_help(help))?;
    let too_large = |_| word.error(format!("{} is too large", quote(word.text)));
    digits.parse().map_err(|it| too_large(it).with_help(help))
}

pub(super) fn read_count(line: &Line, text: &str) -> Result<Option<u32>, ParseError> {
    if matches!(text, "" | "?") {
        return Ok(None);
    }
    let help = if text.ends_with(':') {
        "the labels are `Rows`, `Columns`, `Fleet` and `Grid`"
    } else {
        "write digits such as `303022` or numbers such as `10 0 3`, with `?` for a count that \
         isn't given"
    };
    number(Token { line, text }, "a count", help).map(Some)
}

/// A line of counts. Those after the `given` ones are blank: padding, or lines without a count.
#[derive(Clone)]
pub(super) struct Counts {
    pub values: Vec<Option<u32>>,
    pub given: usize,
}

impl Counts {
    pub fn read(line: &Line, values: &[&str]) -> Result<Self, ParseError> {
        let last = values.iter().rposition(|value| !value.is_empty());
        let given = last.map_or(values.len(), |last| last + 1);
        if given > Size::MAX {
            let message = format!("there are more than {} counts on this line", Size::MAX);
            let error = line.error(values[Size::MAX], message);
            return Err(error.with_help(format!("the largest board is {0}x{0}", Size::MAX)));
        }
        let values = values.iter().take(Size::MAX);
        let values = values.map(|it| read_count(line, it)).try_collect()?;
        Ok(Self { values, given })
    }
}

/// Whether lines of this `length` with these `counts` can hold so many `cells`.
pub(super) fn can_add_up(counts: &[Option<u32>], length: usize, cells: u64) -> bool {
    let uncounted = counts.iter().filter(|count| count.is_none()).count();
    (total(counts)..=total(counts) + (uncounted * length) as u64).contains(&cells)
}

/// A fleet that a line may mean.
pub(super) struct Fleet {
    /// The number of ships of each length, from 1.
    pub straight: Vec<u32>,
    pub bent: Bent,
    pub notation: Notation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// `3 2 1`, from the submarines up.
    Counts,
    /// `3 2 2 1 1 1`
    Lengths,
    /// `1x3 2x2 3x1`, with the length first or second.
    Pairs,
}

impl Fleet {
    pub fn new(straight: Vec<u32>, notation: Notation) -> Self {
        Self {
            straight: trimmed(straight),
            bent: Bent::default(),
            notation,
        }
    }

    /// From each length with its number of ships. `None` if a length fits no board.
    fn of_lengths(ships: impl Iterator<Item = (u32, u32)>, notation: Notation) -> Option<Self> {
        let mut counts = vec![0u32; Size::MAX];
        for (length, count) in ships {
            let total = counts.get_mut((length as usize).checked_sub(1)?)?;
            *total = total.saturating_add(count);
        }
        Some(Self::new(counts, notation))
    }

    pub fn cells(&self) -> u64 {
        fleet_cells(&self.straight, &self.bent)
    }
}

/// The fleets that `row` may mean, the usual one first. There is at least one.
pub(super) fn read_fleets(
    row: &Row,
    has_fields: bool,
    margin: usize,
) -> Result<Vec<Fleet>, ParseError> {
    let line = &row.line;
    if row.is_prose || row.is_bare() {
        let error = row.error("this fleet is not a list of numbers");
        return Err(error.with_help(FLEET_HELP));
    }
    let pairs = read_pairs(row.text());
    if !pairs.is_empty() {
        return Ok(pairs);
    }
    let (pictures, mut values): (Vec<_>, Vec<_>) =
        words(row.text()).partition(|it| it.contains('/'));
    if pictures.is_empty() {
        values = list_values(row, has_fields, margin, 0);
    }
    let ships = |&text: &&str| match text {
        "" => Ok(0),
        _ => number(Token { line, text }, "a number of ships", FLEET_HELP),
    };
    let mut counts = Fleet::new(values.iter().map(ships).try_collect()?, Notation::Counts);
    for &text in &pictures {
        let cells = read_picture(text).map_err(|reason| line.error(text, reason))?;
        let added = counts.bent.add_ship(&mut counts.straight, cells);
        added.map_err(|reason| line.error(text, reason))?;
    }
    let numbers = &counts.straight;
    let is_all_lengths = numbers.len() == values.iter().filter(|it| !it.is_empty()).count();
    let lengths = Fleet::of_lengths(numbers.iter().map(|&it| (it, 1)), Notation::Lengths)
        .filter(|_| is_all_lengths && pictures.is_empty());
    Ok([counts].into_iter().chain(lengths).collect())
}

/// Both readings of a list such as `1x3 2x2`, or none if `text` is no such list.
fn read_pairs(text: &str) -> Vec<Fleet> {
    if !text.contains(['x', 'X', '×']) {
        return Vec::new();
    }
    let spaced = text.replace(['x', 'X', '×'], " x ");
    let pair = |words: &[&str]| match *words {
        [count, "x", length] => Some((length.parse().ok()?, count.parse().ok()?)),
        _ => None,
    };
    let pairs: Option<Vec<(u32, u32)>> = words(&spaced).collect_vec().chunks(3).map(pair).collect();
    let Some(pairs) = pairs else {
        return Vec::new();
    };
    let turned = Vec::from_iter(pairs.iter().map(|&(length, count)| (count, length)));
    // No one lists a length twice, if the other reading lists each once.
    let mut readings = vec![pairs, turned];
    let has_each_once = |pairs: &Vec<(u32, u32)>| pairs.iter().map(|it| it.0).all_unique();
    if readings.iter().any(has_each_once) {
        readings.retain(has_each_once);
    }
    let fleet = |pairs: Vec<_>| Fleet::of_lengths(pairs.into_iter(), Notation::Pairs);
    readings.into_iter().filter_map(fleet).collect()
}
