//! A Penpa+ link, which is only parsed. It holds a drawing of the puzzle, and no fleet.
//!
//! Its payload is base64 of raw DEFLATE text. Line 0 of that is `square,NX,NY,…`, line 1 the
//! margins `[top,bottom,left,right]`, and line 3 the drawing: JSON with some keys unquoted, in which
//! `zN` has the numbers and `zY` the symbols. A cell's index counts two more cells on every side.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use itertools::Itertools;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::fields::percent_decoded;
use super::source::Lookahead;
use crate::board::{Cell, Part, Size};
use crate::puzzle::givens::Givens;
use crate::puzzle::line::BoardLine;
use crate::puzzle::{Caveat, Mark, Puzzle};
use crate::text::{Line, ReadError, quote};

const MAX_INFLATED_BYTES: usize = 1 << 20;
const STARTS: [&str; 4] = ["#m=edit&p=", "#m=solve&p=", "?m=edit&p=", "?m=solve&p="];
/// By a symbol's number, from 1.
const SYMBOLS: [Mark; 8] = [
    Mark::Part(Part::Single),
    Mark::Part(Part::Middle),
    Mark::Part(Part::Left),
    Mark::Part(Part::Top),
    Mark::Part(Part::Right),
    Mark::Part(Part::Bottom),
    Mark::Water,
    Mark::Water,
];

fn payload(text: &str) -> Option<&str> {
    let (_, rest) = STARTS.iter().find_map(|start| text.split_once(start))?;
    rest.split(['&', ' ', '\t', '"', '>', ')']).next()
}

pub(super) fn is_url(text: &str) -> bool {
    text.contains("&p=") && payload(text).is_some()
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.line(0).is_some_and(|line| is_url(&line.text))
}

/// The puzzle with no ships.
pub(super) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let payload = payload(&line.text).unwrap_or_default();
    let puzzle =
        inflate(&percent_decoded(&line, payload).text).and_then(|text| read_drawing(&text));
    Ok(puzzle.map_err(|reason| line.error(payload, reason))?)
}

pub(super) fn write(_: &Puzzle) -> Result<String, &'static str> {
    Err("it has no place for the fleet")
}

fn inflate(payload: &str) -> Result<String, String> {
    let damaged = || "this link is damaged or cut short; copy the whole of it again".to_owned();
    let deflated = STANDARD_NO_PAD
        .decode(payload.trim_end_matches('='))
        .map_err(|_| damaged())?;
    match decompress_to_vec_with_limit(&deflated, MAX_INFLATED_BYTES) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(
            "this link unpacks to more than the 1 MB of text that one puzzle may take".to_owned(),
        ),
        Err(_) => Err(damaged()),
    }
}

/// The board within its margins.
struct Canvas {
    size: Size,
    /// Indices in a row, and before the board's first row and column.
    stride: i64,
    top: i64,
    left: i64,
}

impl Canvas {
    fn read(shape: &str, margins: &str) -> Result<Self, String> {
        let number = |word: &str| word.trim().parse::<u16>().ok().map(i64::from);
        let Some(("square", Some(across), Some(down))) = shape
            .split(',')
            .next_tuple()
            .map(|(kind, x, y)| (kind, number(x), number(y)))
        else {
            return Err("this link isn't of a grid of squares".to_owned());
        };
        let margins = items(margins)
            .into_iter()
            .filter_map(number)
            .collect_tuple();
        let (top, bottom, left, right) =
            margins.ok_or("this link's margins aren't four numbers")?;
        let side = |cells: i64| cells.max(0) as usize;
        let size = Size::new(side(down - top - bottom), side(across - left - right));
        Ok(Self {
            size: size.map_err(|error| error.to_string())?,
            stride: across + 4,
            top: top + 2,
            left: left + 2,
        })
    }

    /// The row and the column, each `Err` with how far it is off the board.
    fn locate(&self, index: i64) -> [Result<u8, i64>; 2] {
        let within = |at: i64, side: usize| match (-at).max(at + 1 - side as i64) {
            ..=0 => Ok(at as u8),
            distance => Err(distance),
        };
        [
            within(index / self.stride - self.top, self.size.height()),
            within(index % self.stride - self.left, self.size.width()),
        ]
    }
}

fn read_drawing(text: &str) -> Result<Puzzle, String> {
    let (shape, margins, _, drawing) = text
        .lines()
        .next_tuple()
        .ok_or("this link holds no drawing")?;
    let canvas = Canvas::read(shape, margins)?;
    let mut givens = Givens::blank(canvas.size, Vec::new());
    let mut has_other_clues = false;

    // A fleet is often drawn and labelled further out, so the nearest number is the count.
    let mut nearest = BTreeMap::new();
    for (index, fields) in entries(drawing, ["zN", "number"]) {
        let text = fields.first().copied().unwrap_or_default().trim();
        let (line, distance) = match canvas.locate(index) {
            [Ok(row), Err(distance)] => (BoardLine::Row(row), distance),
            [Err(distance), Ok(col)] => (BoardLine::Column(col), distance),
            inside => {
                has_other_clues |= inside[0].is_ok() && !text.is_empty();
                continue;
            }
        };
        let count = text.parse::<u32>().ok();
        if count.is_some() || text == "?" {
            let entry = nearest.entry(line).or_insert((distance, count));
            if entry.0 == distance && entry.1 != count {
                return Err(format!("{line} has two different counts"));
            }
            *entry = (*entry).min((distance, count));
        }
    }
    for (line, (_, count)) in nearest {
        if let Some(count) = count {
            givens.set_count(line, count);
        }
    }

    for (index, fields) in entries(drawing, ["zY", "symbol"]) {
        let ([Ok(row), Ok(col)], [number, name, ..]) = (canvas.locate(index), &fields[..]) else {
            continue;
        };
        let mark = number
            .parse::<usize>()
            .ok()
            .and_then(|it| SYMBOLS.get(it.checked_sub(1)?));
        match mark {
            _ if !name.starts_with("battleship_") => has_other_clues = true,
            Some(&mark) if !name.ends_with('+') => givens.hints[Cell::new(row, col)] = mark,
            _ => {
                return Err(format!(
                    "symbol {} of {} is no part of a straight ship",
                    quote(number),
                    quote(name)
                ));
            }
        }
    }
    let mut puzzle = Puzzle::unnamed(givens);
    puzzle
        .caveats
        .extend(has_other_clues.then_some(Caveat::ExtraRules));
    Ok(puzzle)
}

/// For the object under one of `keys` in `drawing`, each index with the items of its array.
fn entries<'a>(drawing: &'a str, keys: [&str; 2]) -> Vec<(i64, Vec<&'a str>)> {
    let members = |object: &'a str| {
        let pairs = items(object)
            .into_iter()
            .filter_map(|it| it.split_once(':'));
        pairs.map(|(key, value)| (unquoted(key), value))
    };
    let objects = members(drawing).filter(|(key, _)| keys.contains(key));
    let entry = |(index, array): (&str, &'a str)| {
        let index = index.parse::<u32>().ok()?;
        Some((
            index.into(),
            items(array).into_iter().map(unquoted).collect(),
        ))
    };
    objects
        .flat_map(|(_, object)| members(object))
        .filter_map(entry)
        .collect()
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches('"')
}

/// What stands between the commas of an array or an object, with anything nested left whole.
fn items(bracketed: &str) -> Vec<&str> {
    let inner = bracketed
        .trim()
        .strip_prefix(['[', '{'])
        .and_then(|it| it.strip_suffix([']', '}']));
    let mut depth = 0;
    let mut is_quoted = false;
    let mut is_escaped = false;
    let is_divider = |character: char| {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => return character == ',' && depth == 0 && !is_quoted,
        }
        false
    };
    inner.unwrap_or_default().split(is_divider).collect()
}
