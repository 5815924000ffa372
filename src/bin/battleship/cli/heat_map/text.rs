//! A heat map for a terminal.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;

use super::caption::caption;
use super::map::{HeatMap, Tile};
use crate::cli::console::Look;
use battleship::board::{Cell, Grid};
use battleship::game::Coordinate;

/// At five characters each, this many fit on the screen after a row's letter.
const MAX_COLUMNS: usize = 15;
const BLACK: Ansi256Color = Ansi256Color(16);

/// Percentages, with the best cell in brackets, and the caption. A wide board comes in bands.
pub(in crate::cli) fn text(map: &HeatMap, look: Look) -> String {
    let tiles = map.tiles();
    let columns = (0..tiles.size().width() as u8).collect_vec();
    let bands = columns
        .chunks(MAX_COLUMNS)
        .map(|columns| band(&tiles, columns, look))
        .join("\n\n");
    format!("{bands}\n\n{}", caption(map))
}

fn band(tiles: &Grid<Tile>, columns: &[u8], look: Look) -> String {
    let mut text = columns.iter().map(|col| format!("{col:>5}")).join("");
    for row in 0..tiles.size().height() {
        let cells = columns
            .iter()
            .map(|&col| draw(&tiles[Cell::new(row as u8, col)], look))
            .join("");
        text += &format!("\n{}{}", Coordinate::row_letter(row), cells.trim_end());
    }
    text
}

fn draw(tile: &Tile, look: Look) -> String {
    let text = if tile.is_best {
        format!("{:>5}", format!("[{}]", tile.label))
    } else {
        format!("{:>4} ", tile.label)
    };
    let style = match tile.shade {
        Some(shade) => BLACK.on(Ansi256Color(shade.ansi)),
        None => Style::new(),
    };
    look.paint(&text, style)
}
