//! A heat map as SVG. The page is a grid of tiles, whose first row and column hold the labels.

use super::caption::caption;
use super::map::{HeatMap, SHADES};
use crate::cli::printing::wrap;
use battleship::drawing::{Anchor, Colour, Drawing, Element, Point, point};
use battleship::game::Coordinate;

const PIXELS_PER_TILE: f64 = 36.0;
// Other lengths are in tiles.
const GAP: f64 = 0.03;
const TEXT_SIZE: f64 = 0.35;
/// From the top of a tile to the baseline of its text.
const BASELINE: f64 = 0.64;
const CAPTION_LINE_HEIGHT: f64 = 0.5;
const CHARACTERS_PER_TILE: usize = 5;

/// A narrower board gets a page this many columns wide, for the sake of the caption.
const MIN_COLUMNS: usize = 9;
const UNSHADED: u32 = 0xdde1e6;
const PALETTE: [u32; SHADES] = [
    0xd7ffff, 0xffffd7, 0xffffaf, 0xffd787, 0xffaf5f, 0xff875f, 0xff5f5f,
];

pub(crate) fn svg(map: &HeatMap) -> String {
    let tiles = map.tiles();
    let size = tiles.size();
    let mut elements = Vec::new();
    for col in 0..size.width() {
        let corner = point(col as f64 + 1.0, 0.0);
        elements.push(label(corner, map.numbering.column(col)));
    }
    for row in 0..size.height() {
        let corner = point(0.0, row as f64 + 1.0);
        elements.push(label(corner, Coordinate::row_letter(row)));
    }
    let mut best = None;
    for (cell, tile) in tiles.iter() {
        let corner = point(f64::from(cell.col) + 1.0, f64::from(cell.row) + 1.0);
        let colour = Colour(tile.shade.map_or(UNSHADED, |shade| PALETTE[shade]));
        elements.push(Element::square(corner, 1.0 - GAP, 0.0, colour));
        elements.push(label(corner, &tile.label));
        best = best.or(tile.is_best.then_some(corner));
    }
    // Last, so that no neighbour covers the outline.
    if let Some(Point { x, y }) = best {
        let (middle, right, bottom) = (x + 0.5, x + 1.0, y + 1.0);
        let outline = [
            point(middle, y),
            point(right, y),
            point(right, bottom),
            point(x, bottom),
            point(x, y),
            point(middle, y),
        ];
        elements.push(Element::line(outline, 3.0 * GAP, Colour::BLACK));
    }
    let columns = size.width().max(MIN_COLUMNS);
    let mut height = size.height() as f64 + 1.0 + BASELINE;
    let wrapping = wrap::at_spaces((columns + 1) * CHARACTERS_PER_TILE);
    for line in textwrap::wrap(&caption(map), wrapping) {
        let start = point(0.5, height);
        elements.push(Element::text(start, TEXT_SIZE, Anchor::Start, line));
        height += CAPTION_LINE_HEIGHT;
    }
    let width = columns as f64 + 2.0;
    Drawing {
        elements,
        width,
        height,
    }
    .svg(PIXELS_PER_TILE, "px")
}

/// `text` in the middle of the tile whose top left is `corner`.
fn label(corner: Point, text: impl ToString) -> Element {
    let middle = point(corner.x + 0.5, corner.y + BASELINE);
    Element::text(middle, TEXT_SIZE, Anchor::Middle, text)
}
