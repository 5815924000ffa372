//! What a link's payload draws.
//!
//! The payload is base64 of raw DEFLATE text. Line 0 of that describes the canvas. Line 3 has the
//! setter's layers, as JSON with its common words shortened. Line 5 lists the board's cells, each
//! as its difference from the one before. The margins of line 1 only served to start that list.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use itertools::Itertools;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde_json::{Map, Value};

use super::canvas::{Canvas, Point};
use crate::board::Part;
use crate::order::Arrange;
use crate::puzzle::bent::Corner;
use crate::text::quote;

const MAX_INFLATED_BYTES: usize = 1 << 20;
/// In cells. The grid of the largest board takes an eighth of it.
const MAX_STROKES_LENGTH: i32 = 1 << 16;
/// The word that `z` and each of these characters stand for.
const WORDS: [(char, &str); 29] = [
    ('0', "squareframe"),
    ('1', "numberS"),
    ('2', "freelineE"),
    ('3', "arrows"),
    ('4', "deletelineE"),
    ('5', "polygon"),
    ('6', "killercages"),
    ('7', "nobulbthermo"),
    ('8', "command_replay"),
    ('9', "qa"),
    ('A', "pu_a"),
    ('B', "board"),
    ('C', "cage"),
    ('D', "direction"),
    ('E', "lineE"),
    ('F', "freeline"),
    ('G', "grid"),
    ('L', "line"),
    ('M', "edit_mode"),
    ('N', "number"),
    ('P', "special"),
    ('Q', "pu_q"),
    ('R', "command_redo"),
    ('S', "surface"),
    ('T', "thermo"),
    ('U', "command_undo"),
    ('W', "wall"),
    ('Y', "symbol"),
    ('_', "__a"),
];
/// By their angle, in quarter turns.
const ENDS: [Part; 4] = [Part::Left, Part::Top, Part::Right, Part::Bottom];
const CORNERS: [Corner; 4] = [
    Corner::BottomLeft,
    Corner::TopLeft,
    Corner::TopRight,
    Corner::BottomRight,
];

/// One cell of a ship.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Part(Part),
    Corner(Corner),
}

/// What is written in a cell.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Sign {
    Text(String),
    Piece(Piece),
    Water,
    /// Something else, in these words.
    Other(&'static str),
}

impl Sign {
    pub fn in_words(&self) -> String {
        match self {
            Self::Text(text) => quote(text),
            Self::Piece(_) => "a part of a ship".to_owned(),
            Self::Water => "water".to_owned(),
            Self::Other(words) => (*words).to_owned(),
        }
    }
}

/// A shaded cell, or a line through some points.
pub(super) struct Stroke {
    pub points: Vec<Point>,
    pub style: Value,
}

/// The strokes of one tool.
pub(super) struct Layer {
    /// One of them, in words.
    pub noun: &'static str,
    pub strokes: Vec<Stroke>,
}

#[derive(Default)]
pub(super) struct Drawing {
    /// The cells that have grid lines.
    pub cells: BTreeSet<Point>,
    /// Each at a cell's centre.
    pub signs: Vec<(Point, Sign)>,
    pub layers: Vec<Layer>,
}

pub(super) fn damaged() -> String {
    "this link is damaged or cut short; copy the whole of it again".to_owned()
}

impl Drawing {
    pub fn unpack(payload: &str) -> Result<Self, String> {
        let text = inflate(payload)?;
        let lines = text.lines().next_tuple();
        let (header, _, _, layers, _, cells) = lines.ok_or("this link holds no drawing")?;
        let canvas = Canvas::read(header)?;
        let drawing = Self::read(&canvas, layers, cells).ok_or_else(damaged)?;
        let strokes = drawing.layers.iter().flat_map(|layer| &layer.strokes);
        let segments = strokes.flat_map(|stroke| stroke.points.iter().tuple_windows());
        let half_cells: i32 = segments.map(|(start, &end)| start.steps_to(end)).sum();
        if half_cells > 2 * MAX_STROKES_LENGTH {
            return Err(format!(
                "this link's lines are longer than the {MAX_STROKES_LENGTH} cells that one puzzle may take"
            ));
        }
        Ok(drawing)
    }

    /// Each part of a ship, with the centre of its cell.
    pub fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        self.signs.iter().filter_map(|entry| match *entry {
            (centre, Sign::Piece(piece)) => Some((centre, piece)),
            _ => None,
        })
    }

    fn read(canvas: &Canvas, layers: &str, cells: &str) -> Option<Self> {
        let mut drawing = Self::default();
        let mut index = 0;
        // An empty list is written as `[null]`.
        let differences: Vec<Option<i32>> =
            serde_json::from_slice(expand(cells).as_bytes()).ok()?;
        for difference in differences.into_iter().flatten() {
            index += i64::from(difference);
            let cell = canvas.point(index).filter(|it| it.is_centre())?;
            drawing.cells.insert(cell);
        }
        let layers: Map<String, Value> = serde_json::from_slice(expand(layers).as_bytes()).ok()?;
        for (name, content) in layers {
            drawing.add_layer(canvas, &name, content)?;
        }
        drawing.signs.arrange_by_key(|&(cell, _)| cell);
        Some(drawing)
    }

    fn add_layer(&mut self, canvas: &Canvas, name: &str, content: Value) -> Option<()> {
        let noun = match name {
            // The editor's history, and the grid lines that are hidden.
            "command_undo" | "command_redo" | "command_replay" | "deletelineE" => return Some(()),
            "number" | "numberS" | "symbol" => {
                for Stroke { points, style } in strokes(canvas, content)? {
                    if let Some(sign) = sign(canvas, name, &style) {
                        self.add_sign(*points.first()?, sign);
                    }
                }
                return Some(());
            }
            "surface" => "shading",
            "lineE" | "freelineE" => "a border",
            "line" | "freeline" | "wall" => "a line",
            "cage" | "killercages" => "a cage",
            "thermo" | "nobulbthermo" => "a thermometer",
            "arrows" | "direction" => "an arrow",
            _ => "a shape",
        };
        let strokes = strokes(canvas, content)?;
        self.layers.push(Layer { noun, strokes });
        Some(())
    }

    fn add_sign(&mut self, point: Point, sign: Sign) {
        let sign = if point.is_centre() {
            sign
        } else {
            Sign::Other("a mark between cells")
        };
        let signs = point.cells().map(|cell| (cell, sign.clone()));
        self.signs.extend(signs);
    }
}

fn inflate(payload: &str) -> Result<String, String> {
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

/// `text` with its shortened words written out, which makes it JSON.
fn expand(text: &str) -> String {
    let mut parts = text.split('z');
    let mut json = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let mut rest = part.chars();
        let code = rest.next();
        let word = WORDS.iter().find(|it| Some(it.0) == code);
        match (code, word) {
            (_, Some((_, word))) => json.extend(["\"", word, "\"", rest.as_str()]),
            (Some('O'), _) => json.extend(["null", rest.as_str()]),
            (Some('Z'), _) => json.extend(["z", rest.as_str()]),
            _ => json.extend(["z", part]),
        }
    }
    json
}

/// A layer is an object from `"INDEX"` or `"INDEX,INDEX"` to a style, or a list of lists of indices.
fn strokes(canvas: &Canvas, layer: Value) -> Option<Vec<Stroke>> {
    let keyed = |(key, style): (String, Value)| {
        // An `E` follows the index of a sign that was placed in edge mode.
        let indices = key.trim_end_matches('E').split(',');
        let points = indices.map(|index| canvas.point(index.parse().ok()?));
        let points = points.collect::<Option<_>>()?;
        Some(Stroke { points, style })
    };
    let listed = |indices: &Value| {
        let indices = indices.as_array().into_iter().flatten();
        let points = indices.map(|index| canvas.point(index.as_i64()?));
        Some(Stroke {
            points: points.collect::<Option<_>>()?,
            style: Value::Null,
        })
    };
    match layer {
        Value::Object(entries) => entries.into_iter().map(keyed).collect(),
        Value::Array(lists) => lists.iter().map(listed).collect(),
        _ => Some(Vec::new()),
    }
}

/// What an entry of `layer` shows, if anything. It starts with its text, or its symbol's number.
fn sign(canvas: &Canvas, layer: &str, entry: &Value) -> Option<Sign> {
    let text = match &entry[0] {
        Value::Null => return None,
        // A symbol or a list of candidates, with each of its parts switched off.
        Value::Array(parts) if parts.iter().all(|it| it == 0) => return None,
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    match layer {
        _ if text.is_empty() => None,
        "number" => Some(Sign::Text(text)),
        "numberS" => Some(Sign::Other("a small number")),
        _ => Some(symbol(canvas, entry).unwrap_or(Sign::Other("a foreign symbol"))),
    }
}

/// `None` unless it is one of Battleships.
fn symbol(canvas: &Canvas, entry: &Value) -> Option<Sign> {
    let number = i32::try_from(entry[0].as_i64()?).ok()?;
    let name = entry[1].as_str()?;
    // The tents have the same waves.
    if (name, number) == ("tents", 4) {
        return Some(Sign::Water);
    }
    let is_corner = name.strip_prefix("battleship_")?.ends_with('+');
    let piece = match (is_corner, number) {
        (true, 1..=4) => Piece::Corner(CORNERS[canvas.angle(number - 1)]),
        (false, 1) => Piece::Part(Part::Single),
        (false, 2) => Piece::Part(Part::Middle),
        (false, 3..=6) => Piece::Part(ENDS[canvas.angle(number - 3)]),
        (false, 7 | 8) => return Some(Sign::Water),
        _ => return None,
    };
    Some(Sign::Piece(piece))
}
