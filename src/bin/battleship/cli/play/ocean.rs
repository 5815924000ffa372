//! Oceans as text, alone or side by side, within 80 columns.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use crate::cli::console::Look;
use battleship::board::{Cell, Grid};
use battleship::game::{Coordinate, Rules, Seat, Sighting, View};

const SCREEN_WIDTH: usize = 80;
/// Where the second ocean starts, unless the first is too wide for that.
const SECOND_COLUMN: usize = 39;

const WATER: Glyph = (' ', Style::new());
const SHIP: Style = AnsiColor::Green.on_default();
const DAMAGE: Style = AnsiColor::Red.on_default().bold();
const MISS: Style = AnsiColor::Cyan.on_default();
const BARREL: Style = AnsiColor::Yellow.on_default().bold();
const FRAME: Style = Style::new().dimmed();

type Glyph = (char, Style);

pub(in crate::cli) struct Picture {
    title: String,
    glyphs: Grid<Glyph>,
    latest_shot: Option<Cell>,
}

/// Where barrels take `*`, boards use the marks of the draft rules.
pub(super) fn has_blast_marks(rules: &Rules) -> bool {
    rules.has_barrels() || rules.draft_budget().is_some()
}

/// The player's own ocean.
pub(in crate::cli) fn own(view: &View) -> Picture {
    let rules = view.rules();
    let shows_shots = has_blast_marks(rules);
    let shots = view.revealed_chart();
    let mut glyphs = Grid::from_fn(rules.size(), |cell| match shots[cell] {
        Sighting::Miss if shows_shots => ('X', MISS),
        Sighting::Barrel => ('#', BARREL),
        _ => WATER,
    });
    view.ocean()
        .barrels()
        .iter()
        .for_each(|&cell| glyphs[cell] = ('*', BARREL));
    for vessel in view.ocean().vessels() {
        let damage = if !shows_shots {
            '*'
        } else if vessel.is_sunk() {
            'S'
        } else {
            'H'
        };
        for (cell, is_damaged) in vessel.parts() {
            glyphs[cell] = if is_damaged {
                (damage, DAMAGE)
            } else {
                (rules.ships()[vessel.ship().kind].letter, SHIP)
            };
        }
    }
    Picture {
        title: "Your ocean".to_owned(),
        glyphs,
        latest_shot: view.latest_incoming(),
    }
}

/// The other ocean, as `seat` knows it.
pub(in crate::cli) fn other(view: &View, seat: Seat) -> Picture {
    let (rules, chart) = (view.rules(), view.chart());
    let glyphs = Grid::from_fn(rules.size(), |cell| sighting_glyph(rules, chart[cell]));
    Picture {
        title: format!("Player {}'s ocean", seat.other()),
        glyphs,
        latest_shot: view.latest_shot(),
    }
}

pub(in crate::cli) fn sighting_glyph(rules: &Rules, sighting: Sighting) -> Glyph {
    match sighting {
        Sighting::Miss => ('X', MISS),
        Sighting::Barrel => ('#', BARREL),
        Sighting::Hit(None) => ('H', DAMAGE),
        Sighting::Sunk(None) => ('S', DAMAGE),
        Sighting::Hit(Some(kind)) | Sighting::Sunk(Some(kind)) => {
            (rules.ships()[kind].letter, DAMAGE)
        }
        _ => WATER,
    }
}

/// Text that may hold colour, and the columns that it takes.
type Painted = (String, usize);

impl Picture {
    pub fn titled(self, title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..self
        }
    }

    /// The board without its title.
    pub fn draw(&self, look: Look) -> String {
        self.lines(look)
            .into_iter()
            .map(|(text, _)| text)
            .join("\n")
    }

    fn lines(&self, look: Look) -> Vec<Painted> {
        let columns = self.glyphs.size().width();
        let cell_width = if columns > 10 { 2 } else { 1 };
        let width = 1 + columns * (cell_width + 1);
        let header = (
            format!(
                "  {}",
                (0..columns)
                    .map(|col| format!("{col:>cell_width$}"))
                    .join("|")
            ),
            width,
        );
        let rows = self.glyphs.rows().enumerate().map(|(row, glyphs)| {
            // Brackets mark the latest shot, so that it shows without colour too.
            let latest = self
                .latest_shot
                .filter(|cell| look.is_terminal && usize::from(cell.row) == row);
            let border = |col: usize| match latest.map(|cell| usize::from(cell.col)) {
                Some(shot) if shot == col => look.paint("[", BARREL),
                Some(shot) if shot + 1 == col => look.paint("]", BARREL),
                _ if col == 0 || col == columns => " ".to_owned(),
                _ => look.paint("|", FRAME),
            };
            let cells = glyphs.iter().enumerate().map(|(col, (mark, style))| {
                border(col) + &look.paint(&format!("{mark:>cell_width$}"), *style)
            });
            let letter = Coordinate::row_letter(row);
            let text = format!("{letter}{}{}", cells.format(""), border(columns));
            if width + 2 <= SCREEN_WIDTH {
                (format!("{text}{letter}"), width + 2)
            } else {
                (text, width + 1)
            }
        });
        [header.clone()]
            .into_iter()
            .chain(rows)
            .chain([header])
            .collect()
    }
}

/// Two oceans under their titles: side by side if they fit the screen, and else one above the other.
pub(in crate::cli) fn side_by_side(left: &Picture, right: &Picture, look: Look) -> String {
    let (left_lines, right_lines) = (left.lines(look), right.lines(look));
    let width = left_lines[1].1;
    let second = SECOND_COLUMN.max(width + 2);
    if second + width > SCREEN_WIDTH {
        return [left, right]
            .map(|picture| format!("     {}\n{}", picture.title, picture.draw(look)))
            .join("\n\n");
    }
    let titles = format!("     {:gap$}{}", left.title, right.title, gap = second - 2);
    let rows = left_lines
        .into_iter()
        .zip(right_lines)
        .map(|((left, used), (right, _))| format!("{left}{:gap$}{right}", "", gap = second - used));
    [titles].into_iter().chain(rows).join("\n")
}
