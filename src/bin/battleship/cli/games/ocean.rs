//! Oceans as text, alone or side by side, within the width of the screen.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::talk::{beside, widest};
use crate::cli::printing::console::Look;
use crate::cli::printing::wrap::SCREEN_WIDTH;
use battleship::board::{Cell, Grid};
use battleship::game::{
    Coordinate, Numbering, Observation, Rules, Seat, Sighting, View, sonar_area,
};

/// Where the second ocean starts, unless the first is too wide for that.
const SECOND_COLUMN: usize = 39;
const TITLE_INDENT: &str = "     ";

const SHIP: Style = AnsiColor::Green.on_default();
const DAMAGE: Style = AnsiColor::Red.on_default().bold();
const BARREL: Style = AnsiColor::Yellow.on_default().bold();
const FRAME: Style = Style::new().dimmed();

const WATER: Glyph = Glyph::new(' ', Style::new());
const MISS: Glyph = Glyph::new('X', AnsiColor::Cyan.on_default());
const SCANNED: Glyph = Glyph::new('.', AnsiColor::Magenta.on_default());
const SCAN_CENTRE: Glyph = Glyph::new('+', AnsiColor::Magenta.on_default());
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
    latest_shots: Vec<Cell>,
    /// The centres of the scans that were made of it.
    scans: Vec<Cell>,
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
        latest_shots: view.incoming_volley().to_vec(),
        scans: Vec::new(),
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
    let centre = |seen: &Observation| match seen {
        Observation::Sonar { centre, .. } => Some(*centre),
        _ => None,
    };
    Picture {
        title: title(seat.other()),
        glyphs: Grid::from_fn(rules.size(), |cell| sighting_glyph(rules, chart[cell])),
        latest_shots: view.latest_volley().to_vec(),
        scans: view.observations().iter().filter_map(centre).collect(),
    }
}

pub(crate) fn title(owner: Seat) -> String {
    format!("Player {owner}'s ocean")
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

    /// The rows without the title, and the columns' numbers above and below them.
    pub fn lines(&self, numbering: Numbering, look: Look) -> Vec<String> {
        let columns = self.glyphs.size().width();
        let cell_width = if columns > 10 { 2 } else { 1 };
        let numbers = (0..columns).map(|col| format!("{:>cell_width$}", numbering.column(col)));
        let header = format!("  {}", numbers.format("|"));
        let mut lines = vec![header.clone()];
        for (row, glyphs) in self.glyphs.rows().enumerate() {
            let letter = Coordinate::row_letter(row);
            let mut text = letter.to_string();
            for (col, glyph) in glyphs.iter().enumerate() {
                let glyph = self
                    .scan_glyph(Cell::new(row as u8, col as u8), look)
                    .filter(|_| glyph.mark == WATER.mark)
                    .unwrap_or(*glyph);
                text += &self.border(row, col, look);
                text += &look.paint(&format!("{:>cell_width$}", glyph.mark), glyph.style);
            }
            text += &self.border(row, columns, look);
            // The letter is repeated on the right if there is room.
            if header.len() + 1 < SCREEN_WIDTH {
                text.push(letter);
            }
            lines.push(text);
        }
        lines.push(header);
        lines
    }

    /// On a terminal, the unshot cells of each scan's diamond are shaded.
    fn scan_glyph(&self, cell: Cell, look: Look) -> Option<Glyph> {
        let covers = |&centre: &Cell| sonar_area(self.glyphs.size(), centre).contains(cell);
        let glyph = if self.scans.contains(&cell) {
            SCAN_CENTRE
        } else {
            SCANNED
        };
        (look.is_terminal && self.scans.iter().any(covers)).then_some(glyph)
    }

    /// What stands to the left of a cell. On a terminal brackets mark the latest shots, so that they
    /// show without colour too.
    fn border(&self, row: usize, col: usize, look: Look) -> String {
        let is_shot = |col: usize| {
            look.is_terminal && self.latest_shots.contains(&Cell::new(row as u8, col as u8))
        };
        match (col.checked_sub(1).is_some_and(is_shot), is_shot(col)) {
            (true, true) => look.paint("|", BARREL),
            (false, true) => look.paint("[", BARREL),
            (true, false) => look.paint("]", BARREL),
            _ if col == 0 || col == self.glyphs.size().width() => " ".to_owned(),
            _ => look.paint("|", FRAME),
        }
    }
}

/// Two oceans under their titles: side by side if they fit the screen, and else one above the
/// other.
pub(crate) fn side_by_side(pictures: [Picture; 2], numbering: Numbering, look: Look) -> String {
    let [left, right] = pictures.each_ref().map(|it| it.lines(numbering, look));
    let [left_title, right_title] = pictures.map(|it| it.title);
    let width = widest(&left);
    let second_column = SECOND_COLUMN.max(width + 2);
    if second_column + width > SCREEN_WIDTH {
        return [(left_title, left), (right_title, right)]
            .map(|(title, lines)| format!("{TITLE_INDENT}{title}\n{}", lines.join("\n")))
            .join("\n\n");
    }
    let title_width = second_column - 2;
    let boards = beside(left, right, second_column).join("\n");
    format!("{TITLE_INDENT}{left_title:title_width$}{right_title}\n{boards}")
}

/// The same in as few rows and columns as will do, for a screen that has more to show.
pub(crate) fn compact(pictures: &[Picture], numbering: Numbering, look: Look) -> String {
    let block = |picture: &Picture| {
        let mut lines = picture.lines(numbering, look);
        lines.pop();
        lines.insert(0, format!("  {}", picture.title));
        lines
    };
    let join = |left: Vec<String>, right: Vec<String>| {
        let column = widest(&left) + 1;
        if column + widest(&right) < SCREEN_WIDTH {
            beside(left, right, column)
        } else {
            [left, right].concat()
        }
    };
    let lines = pictures.iter().map(block).reduce(join);
    lines.unwrap_or_default().join("\n")
}
