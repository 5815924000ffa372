//! What one cell shows, in a square from 0 to 1.

use std::f64::consts::TAU;

use crate::board::Part;
use crate::drawing::{Colour, Element, point};
use crate::puzzle::bent::Corner;
use crate::puzzle::mark::Mark;

/// The space between a ship and the edges of its cells.
const INSET: f64 = 0.13;
const HULL_WIDTH: f64 = 1.0 - 2.0 * INSET;
/// From the middle of a cell to just past its edge, so that no seam shows between two parts.
const JOINT_LENGTH: f64 = 0.52;

/// `joined` says on which of [`Part::SIDES`] the next part of the ship is drawn too.
pub(super) fn draw_mark(mark: Mark, joined: [bool; 4]) -> Vec<Element> {
    match mark {
        Mark::Unknown => Vec::new(),
        Mark::Water => vec![waves()],
        Mark::Ship => vec![diamond()],
        Mark::Part(Part::Middle) => piece(0.0, joined, joined),
        Mark::Part(part) => {
            let goes_on = Part::SIDES.map(|side| part.inward() == Some(side));
            piece(HULL_WIDTH / 2.0, goes_on, joined)
        }
    }
}

/// It runs to the edges of its cell, so that it can't be taken for an end.
pub(super) fn draw_corner(corner: Corner) -> Vec<Element> {
    piece(HULL_WIDTH / 2.0, corner.joints(), corner.joints())
}

/// Fills the gap where this cell and the three to its right and below meet.
pub(super) fn draw_filling() -> Element {
    Element::block(point(0.8, 0.8), 0.4, 0.4, 0.0)
}

/// A square with corners of `radius`, which is squared off on each side where the ship goes on.
fn piece(radius: f64, goes_on: [bool; 4], joined: [bool; 4]) -> Vec<Element> {
    let body = Element::block(point(INSET, INSET), HULL_WIDTH, HULL_WIDTH, radius);
    let mut elements = vec![body];
    for side in (0..Part::SIDES.len()).filter(|&side| goes_on[side]) {
        let (down, right) = Part::SIDES[side];
        let length = if joined[side] {
            JOINT_LENGTH
        } else {
            HULL_WIDTH / 2.0
        };
        let (x, width) = joint_extent(right, length);
        let (y, height) = joint_extent(down, length);
        elements.push(Element::block(point(x, y), width, height, 0.0));
    }
    elements
}

/// Where a joint starts in its cell, and its size, on one axis. It runs `length` from the middle in
/// the direction of `step`, and on the axis that it doesn't follow it is as wide as the hull.
fn joint_extent(step: i8, length: f64) -> (f64, f64) {
    match step {
        ..0 => (0.5 - length, length),
        0 => (INSET, HULL_WIDTH),
        1.. => (0.5, length),
    }
}

fn waves() -> Element {
    const POINTS: u8 = 16;
    let wave = |y: f64| {
        let along = (0..=POINTS).map(|index| f64::from(index) / f64::from(POINTS));
        Vec::from_iter(along.map(|it| point(0.2 + 0.6 * it, y - 0.08 * (TAU * it).sin())))
    };
    Element::Lines {
        lines: vec![wave(0.4), wave(0.62)],
        width: 0.05,
        colour: Colour::BLACK,
    }
}

fn diamond() -> Element {
    let corners = [(0.5, 0.25), (0.75, 0.5), (0.5, 0.75), (0.25, 0.5)];
    Element::Polygon(corners.map(|(x, y)| point(x, y)).to_vec())
}
