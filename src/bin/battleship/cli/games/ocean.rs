//! Oceans as text, alone or side by side, within the width of the screen.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

use crate::cli::printing::console::Look;
use crate::cli::printing::wrap::SCREEN_WIDTH;
use battleship::board::{Cell, Grid};
use battleship::game::{Coordinate, Numbering, Rules, Seat, Sighting, View};

/// Where the second ocean starts, unless the first is too wide for that.
const SECOND_COLUMN: usize = 39;
const TITLE_INDENT: &str = "     ";

const SHIP: Style = AnsiColor::Green.on_default();
const DAMAGE: Style = AnsiColor::Red.on_default().bold();
const BARREL: Style = AnsiColor::Yellow.on_default().bold();
const FRAME: Style = Style::new().dimmed();

const WATER: Glyph = Glyph::new(' ', Style::new());
const MISS: Glyph = Glyph::new('X', AnsiColor::Cyan.on_default());
const HIT: Glyph = Glyph::new('H', DAMAGE);
const SUNK: Glyph = Glyph::new('S', DAMAGE);
const OWN_DAMAGE: Glyph = Glyph::new('*', DAMAGE);
const OWN_BARREL: Glyph = Glyph::new('*', BARREL);
const EXPLODED_BARREL: Glyph = Glyph::new('#', BARREL);

/// What one cell shows.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub mark: char,
    style: Style,
}

impl Glyph {
    const fn new(mark: char, style: Style) -> Self {
        Self { mark, style }
    }
}

pub(crate) struct Picture {
    title: String,
    glyphs: Grid<Glyph>,
    latest_shot: Option<Cell>,
    numbering: Numbering,
}

/// A line of a picture.
#[derive(Clone)]
struct Line {
    /// It may hold colour.
    text: String,
    /// The columns that it takes on the screen.
    width: usize,
}

/// Where barrels take `*`, boards use the marks of the draft rules.
pub(crate) fn has_blast_marks(rules: &Rules) -> bool {
    rules.has_barrels() || rules.draft_budget().is_some()
}

/// The player's own ocean.
pub(crate) fn own(view: &View) -> Picture {
    let rules = view.rules();
    let shows_shots = has_blast_marks(rules);
    let shots = view.revealed_chart();
    let mut glyphs = Grid::from_fn(rules.size(), |cell| match shots[cell] {
        Sighting::Miss if shows_shots => MISS,
        Sighting::Barrel => EXPLODED_BARREL,
        _ => WATER,
    });
    for &cell in view.ocean().barrels() {
        glyphs[cell] = OWN_BARREL;
    }
    for vessel in view.ocean().vessels() {
        let intact = Glyph::new(rules.ships()[vessel.ship().kind].letter, SHIP);
        let damaged = if !shows_shots {
            OWN_DAMAGE
        } else if vessel.is_sunk() {
            SUNK
        } else {
            HIT
        };
        for (cell, is_damaged) in vessel.parts() {
            glyphs[cell] = if is_damaged { damaged } else { intact };
        }
    }
    Picture {
        title: "Your ocean".to_owned(),
        glyphs,
        latest_shot: view.latest_incoming(),
        numbering: Numbering::FromZero,
    }
}

/// The same with every miss of the opponent's, under any rules.
pub(crate) fn own_with_misses(view: &View) -> Picture {
    let mut picture = own(view);
    for (cell, &sighting) in view.revealed_chart().iter() {
        if sighting == Sighting::Miss && picture.glyphs[cell].mark == WATER.mark {
            picture.glyphs[cell] = MISS;
        }
    }
    picture
}

/// The other ocean, as `seat` knows it.
pub(crate) fn other(view: &View, seat: Seat) -> Picture {
    let rules = view.rules();
    let chart = view.chart();
    Picture {
        title: format!("Player {}'s ocean", seat.other()),
        glyphs: Grid::from_fn(rules.size(), |cell| sighting_glyph(rules, chart[cell])),
        latest_shot: view.latest_shot(),
        numbering: Numbering::FromZero,
    }
}

pub(crate) fn sighting_glyph(rules: &Rules, sighting: Sighting) -> Glyph {
    match sighting {
        Sighting::Miss => MISS,
        Sighting::Barrel => EXPLODED_BARREL,
        Sighting::Hit(None) => HIT,
        Sighting::Sunk(None) => SUNK,
        Sighting::Hit(Some(kind)) | Sighting::Sunk(Some(kind)) => {
            Glyph::new(rules.ships()[kind].letter, DAMAGE)
        }
        _ => WATER,
    }
}

impl Picture {
    pub fn titled(self, title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..self
        }
    }

    pub fn numbered(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// The board without its title.
    pub fn draw(&self, look: Look) -> String {
        self.lines(look).iter().map(|line| &line.text).join("\n")
    }

    /// The rows, with the columns' numbers above and below them.
    fn lines(&self, look: Look) -> Vec<Line> {
        let columns = self.glyphs.size().width();
        let cell_width = if columns > 10 { 2 } else { 1 };
        let numbers =
            (0..columns).map(|col| format!("{:>cell_width$}", self.numbering.column(col)));
        let header = Line {
            text: format!("  {}", numbers.format("|")),
            width: 1 + columns * (cell_width + 1),
        };
        let mut lines = vec![header.clone()];
        for (row, glyphs) in self.glyphs.rows().enumerate() {
            let letter = Coordinate::row_letter(row);
            let mut text = letter.to_string();
            for (col, glyph) in glyphs.iter().enumerate() {
                text += &self.border(row, col, look);
                text += &look.paint(&format!("{:>cell_width$}", glyph.mark), glyph.style);
            }
            text += &self.border(row, columns, look);
            let mut width = header.width + 1;
            // The letter is repeated on the right if there is room.
            if width < SCREEN_WIDTH {
                text.push(letter);
                width += 1;
            }
            lines.push(Line { text, width });
        }
        lines.push(header);
        lines
    }

    /// What stands to the left of a cell. On a terminal brackets mark the latest shot, so that it
    /// shows without colour too.
    fn border(&self, row: usize, col: usize, look: Look) -> String {
        let shot_col = self
            .latest_shot
            .filter(|shot| look.is_terminal && usize::from(shot.row) == row)
            .map(|shot| usize::from(shot.col));
        match shot_col {
            Some(shot) if shot == col => look.paint("[", BARREL),
            Some(shot) if shot + 1 == col => look.paint("]", BARREL),
            _ if col == 0 || col == self.glyphs.size().width() => " ".to_owned(),
            _ => look.paint("|", FRAME),
        }
    }
}

/// Two oceans under their titles: side by side if they fit the screen, and else one above the
/// other.
pub(crate) fn side_by_side(left: &Picture, right: &Picture, look: Look) -> String {
    let left_lines = left.lines(look);
    let width = left_lines.iter().map(|line| line.width).max().unwrap_or(0);
    let second_column = SECOND_COLUMN.max(width + 2);
    if second_column + width > SCREEN_WIDTH {
        return [left, right]
            .map(|picture| format!("{TITLE_INDENT}{}\n{}", picture.title, picture.draw(look)))
            .join("\n\n");
    }
    let title_width = second_column - 2;
    let mut text = format!("{TITLE_INDENT}{:title_width$}{}", left.title, right.title);
    for (left, right) in left_lines.iter().zip(right.lines(look)) {
        let gap = " ".repeat(second_column - left.width);
        text += &format!("\n{}{gap}{}", left.text, right.text);
    }
    text
}

/// The same in as few rows and columns as will do, for a screen that has more to show.
pub(crate) fn compact(pictures: &[Picture], look: Look) -> String {
    let block = |picture: &Picture| {
        let mut lines = picture.lines(look);
        lines.pop();
        let title = lines.iter().map(|it| it.width).max().unwrap_or(0);
        let title = format!("  {:1$}", picture.title, title.saturating_sub(2));
        let padded = |line: &Line| {
            let padding = title.len().saturating_sub(display_width(&line.text));
            format!("{}{}", line.text, " ".repeat(padding))
        };
        let rows = lines.iter().map(padded).collect_vec();
        [vec![title], rows].concat()
    };
    let blocks = pictures.iter().map(block).collect_vec();
    let width: usize = blocks.iter().map(|block| block[0].len() + 1).sum();
    if width > SCREEN_WIDTH {
        return blocks.concat().join("\n");
    }
    let row = |row: usize| blocks.iter().map(|block| &block[row]).join(" ");
    (0..blocks.first().map_or(0, Vec::len)).map(row).join("\n")
}
