//! The formula as text, for other SAT solvers.

use std::io::{self, Write};

use varisat::dimacs::write_dimacs;

use super::encode::{Encoded, encode};
use crate::Budget;
use crate::model::{PlacementTable, Problem};
use crate::solver::run::{Listener, Run};

const PREAMBLE: &str = "\
c A cell's variable is true if it holds a ship, and a placement's if a ship lies there.
c Rows and columns count from 0. Further variables only count.
";

/// The formula in DIMACS CNF, with comments that say what its variables mean.
pub fn dimacs(problem: &Problem) -> String {
    let placements = PlacementTable::new(problem);
    let mut run = Run::new(problem, Listener::default(), Budget::default(), None);
    let mut text = Vec::new();
    // Neither step can fail: the run has no limit, and the text goes to memory.
    if let Ok(encoded) = encode(problem, &placements, &mut run) {
        _ = write_commented(&mut text, &encoded, &placements);
    }
    String::from_utf8(text).unwrap_or_default()
}

fn write_commented(
    out: &mut impl Write,
    encoded: &Encoded,
    placements: &PlacementTable,
) -> io::Result<()> {
    out.write_all(PREAMBLE.as_bytes())?;
    for (cell, literal) in encoded.holds_ship.iter() {
        let variable = literal.to_dimacs();
        writeln!(
            out,
            "c cell {variable} row {} column {}",
            cell.row, cell.col
        )?;
    }
    for (placed, literal) in placements.all.iter().zip(&encoded.is_taken) {
        let variable = literal.to_dimacs();
        let placement = placed.ship.placement;
        let row = placement.corner.row;
        let col = placement.corner.col;
        let length = placed.cells.len();
        let direction = ["across", "down"][usize::from(placement.turn % 2)];
        writeln!(
            out,
            "c placement {variable} row {row} column {col} length {length} {direction}"
        )?;
    }
    write_dimacs(out, &encoded.formula)
}
