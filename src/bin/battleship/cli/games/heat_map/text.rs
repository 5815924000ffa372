//! A heat map for a terminal.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;

use super::caption::caption;
use super::map::{HeatMap, SHADES, Tile};
use crate::cli::games::talk::Scene;
use crate::cli::printing::console::Look;
use battleship::board::{Cell, Grid};
use battleship::game::{Coordinate, Numbering};

/// At five characters each, this many fit on the screen after a row's letter.
const MAX_COLUMNS: usize = 15;
/// In the 256-colour palette, the same colours as the SVG has.
const PALETTE: [u8; SHADES] = [195, 230, 229, 222, 215, 209, 203];
const BLACK: Ansi256Color = Ansi256Color(16);

/// Percentages, with the best cell in brackets, and the caption. A wide board comes in bands.
pub(crate) fn text(map: &HeatMap, look: Look) -> String {
    format!("{}\n\n{}", bands(map, look), caption(map))
}

/// The same for a terminal's screen, with the caption beside the map.
pub(crate) fn scene(map: &HeatMap, look: Look) -> Scene {
    // A scene's panel is renumbered when it is shown.
    let caption = caption(&HeatMap {
        numbering: Numbering::FromZero,
        ..*map
    });
    Scene {
        picture: bands(map, look),
        panel: caption.lines().map(str::to_owned).collect(),
    }
}

fn bands(map: &HeatMap, look: Look) -> String {
    let tiles = map.tiles();
    let columns = (0..tiles.size().width() as u8).collect_vec();
    let band = |columns| band(&tiles, columns, map.numbering, look);
    columns.chunks(MAX_COLUMNS).map(band).join("\n\n")
}

fn band(tiles: &Grid<Tile>, columns: &[u8], numbering: Numbering, look: Look) -> String {
    let numbers = columns.iter().map(|&col| numbering.column(col.into()));
    let mut text = numbers.map(|number| format!("{number:>5}")).join("");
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
        Some(shade) => BLACK.on(Ansi256Color(PALETTE[shade])),
        None => Style::new(),
    };
    look.paint(&text, style)
}
