//! A heat map as SVG. The page is a grid of tiles, whose first row and column hold the labels.

use super::caption::caption;
use super::map::HeatMap;
use crate::cli::printing::wrap;
use battleship::board::Cell;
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
const UNSHADED: Colour = Colour(0xdde1e6);

pub(crate) fn svg(map: &HeatMap) -> String {
    let tiles = map.tiles();
    let size = tiles.size();
    let mut elements = Vec::new();
    for col in 0..size.width() {
        elements.push(label(
            point(col as f64 + 1.0, 0.0),
            map.numbering.column(col),
        ));
    }
    for row in 0..size.height() {
        elements.push(label(
            point(0.0, row as f64 + 1.0),
            Coordinate::row_letter(row),
        ));
    }
    for (cell, tile) in tiles.iter() {
        let colour = tile.shade.map_or(UNSHADED, |shade| shade.colour);
        elements.push(Element::square(corner(cell), 1.0 - GAP, 0.0, colour));
        elements.push(label(corner(cell), &tile.label));
    }
    // Last, so that no neighbour covers the outline.
    if let Some((best, _)) = tiles.iter().find(|(_, tile)| tile.is_best) {
        let Point { x, y } = corner(best);
        let around = [
            (0.5, 0.0),
            (1.0, 0.0),
            (1.0, 1.0),
            (0.0, 1.0),
            (0.0, 0.0),
            (0.5, 0.0),
        ];
        let outline = around.map(|(right, down)| point(x + right, y + down));
        elements.push(Element::line(outline, 3.0 * GAP, Colour::BLACK));
    }
    let columns = size.width().max(MIN_COLUMNS);
    let mut height = size.height() as f64 + 1.0 + BASELINE;
    for line in textwrap::wrap(
        &caption(map),
        wrap::at_spaces((columns + 1) * CHARACTERS_PER_TILE),
    ) {
        elements.push(Element::text(
            point(0.5, height),
            TEXT_SIZE,
            Anchor::Start,
            line,
        ));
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

/// The top left of a cell's tile.
fn corner(cell: Cell) -> Point {
    point(f64::from(cell.col) + 1.0, f64::from(cell.row) + 1.0)
}

/// `text` in the middle of the tile with this `corner`.
fn label(corner: Point, text: impl ToString) -> Element {
    Element::text(
        point(corner.x + 0.5, corner.y + BASELINE),
        TEXT_SIZE,
        Anchor::Middle,
        text,
    )
}
