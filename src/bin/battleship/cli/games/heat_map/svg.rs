//! A heat map as SVG. The page is a grid of tiles, whose first row and column hold the labels.

use super::caption::caption;
use super::map::HeatMap;
use crate::cli::printing::wrap;
use battleship::board::Cell;
use battleship::game::Coordinate;

// Lengths in pixels.
const TILE: usize = 36;
/// From the middle of a tile down to the baseline of its text.
const BASELINE_DROP: usize = 5;
const CAPTION_LINE_HEIGHT: usize = 18;
/// The caption starts this far up in the blank row of tiles below the board.
const CAPTION_RISE: usize = 8;
const CAPTION_CHARACTER_WIDTH: usize = 7;

/// A narrower board gets a page this many columns wide, for the sake of the caption.
const MIN_COLUMNS: usize = 9;
const UNSHADED: &str = "#dde1e6";

pub(crate) fn svg(map: &HeatMap) -> String {
    let tiles = map.tiles();
    let size = tiles.size();
    let columns = size.width().max(MIN_COLUMNS);
    let caption = caption(map);
    let caption_columns = (columns + 1) * TILE / CAPTION_CHARACTER_WIDTH;
    let caption_lines = textwrap::wrap(&caption, wrap::at_spaces(caption_columns));
    let board_height = (size.height() + 2) * TILE;
    let width = (columns + 2) * TILE;
    let height = board_height + CAPTION_LINE_HEIGHT * caption_lines.len();

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    for col in 0..size.width() {
        svg += &label((col + 1) * TILE, 0, &map.numbering.column(col).to_string());
    }
    for row in 0..size.height() {
        let letter = Coordinate::row_letter(row).to_string();
        svg += &label(0, (row + 1) * TILE, &letter);
    }
    for (cell, tile) in tiles.iter() {
        let fill = tile.shade.map_or(UNSHADED, |shade| shade.rgb);
        let (x, y) = corner(cell);
        svg += &square(cell, &format!("fill=\"{fill}\" stroke=\"#fff\""));
        svg += &label(x, y, &tile.label);
    }
    // Last, so that no neighbour covers the outline.
    if let Some((best, _)) = tiles.iter().find(|(_, tile)| tile.is_best) {
        svg += &square(best, "fill=\"none\" stroke=\"#000\" stroke-width=\"3\"");
    }
    for (index, line) in caption_lines.iter().enumerate() {
        let x = TILE / 2;
        let y = board_height - CAPTION_RISE + CAPTION_LINE_HEIGHT * index;
        // The caption is all our own words, so it needs no escaping.
        svg += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"12\">{line}</text>\n");
    }
    svg + "</svg>\n"
}

/// The x and y of the top-left corner of a cell's tile.
fn corner(cell: Cell) -> (usize, usize) {
    let x = (usize::from(cell.col) + 1) * TILE;
    let y = (usize::from(cell.row) + 1) * TILE;
    (x, y)
}

fn square(cell: Cell, style: &str) -> String {
    let (x, y) = corner(cell);
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{TILE}\" height=\"{TILE}\" {style}/>\n")
}

/// `text` in the middle of the tile with this top-left corner.
fn label(left: usize, top: usize, text: &str) -> String {
    let x = left + TILE / 2;
    let y = top + TILE / 2 + BASELINE_DROP;
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\">{text}</text>\n")
}
