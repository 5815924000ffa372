//! Figures on one SVG sheet, which is scaled to fit a page. Lengths are in cells unless they are
//! named millimetres.

use super::figure::Figure;
use crate::drawing::{Drawing, point};

/// A4, less a margin of 10 mm all round.
const PAGE_WIDTH_MM: f64 = 190.0;
const PAGE_HEIGHT_MM: f64 = 277.0;
/// Keeps a small puzzle from filling the page.
const MAX_CELL_MM: f64 = 12.0;
/// The space around a figure.
const MARGIN: f64 = 1.0;

/// An SVG sheet with the figures in rows, with as many to a row as makes them largest on one page,
/// or `per_row`.
pub fn sheet(figures: &[Figure], per_row: Option<usize>) -> String {
    let drawings: Vec<_> = figures.iter().map(Figure::draw).collect();
    let arrangement = Arrangement::best(&drawings, per_row);
    let mut page = Drawing::new(arrangement.width(), arrangement.height());
    for (index, drawing) in drawings.into_iter().enumerate() {
        let column = index % arrangement.columns;
        let row = index / arrangement.columns;
        let x = column as f64 * arrangement.slot_width + MARGIN;
        let y = row as f64 * arrangement.slot_height + MARGIN / 2.0;
        page.add(drawing.elements, point(x, y), 1.0);
    }
    page.svg(arrangement.cell_mm(), "mm")
}

/// The side of a cell on that [`sheet`], in millimetres.
pub fn sheet_cell_mm(figures: &[Figure], per_row: Option<usize>) -> f64 {
    let drawings: Vec<_> = figures.iter().map(Figure::draw).collect();
    Arrangement::best(&drawings, per_row).cell_mm()
}

/// A table of equal slots, each large enough for any of the drawings.
struct Arrangement {
    columns: usize,
    rows: usize,
    slot_width: f64,
    slot_height: f64,
}

impl Arrangement {
    fn best(drawings: &[Drawing], per_row: Option<usize>) -> Self {
        let arranged = |per_row| Self::new(drawings, per_row);
        match per_row {
            Some(per_row) => arranged(per_row),
            // Of equal maxima this takes the last, which has the fewest to a row.
            None => (1..=drawings.len())
                .rev()
                .map(arranged)
                .max_by(|a, b| a.cell_mm().total_cmp(&b.cell_mm()))
                .unwrap_or_else(|| arranged(1)),
        }
    }

    fn new(drawings: &[Drawing], per_row: usize) -> Self {
        let slots = drawings.len().max(1);
        let columns = per_row.clamp(1, slots);
        let widths = drawings.iter().map(|drawing| drawing.width + 2.0 * MARGIN);
        let heights = drawings.iter().map(|drawing| drawing.height + MARGIN);
        Self {
            columns,
            rows: slots.div_ceil(columns),
            slot_width: widths.fold(1.0, f64::max),
            slot_height: heights.fold(1.0, f64::max),
        }
    }

    fn width(&self) -> f64 {
        self.columns as f64 * self.slot_width
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.slot_height
    }

    /// The side of a cell once the table is scaled to the page.
    fn cell_mm(&self) -> f64 {
        (PAGE_WIDTH_MM / self.width())
            .min(PAGE_HEIGHT_MM / self.height())
            .min(MAX_CELL_MM)
    }
}
