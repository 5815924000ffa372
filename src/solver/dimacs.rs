//! The formula as text, for other SAT solvers.

use std::io::{self, Write};

use super::network::FleetNetwork;
use crate::csp::sat::write_dimacs;
use crate::model::Problem;

const PREAMBLE: &str = "\
c A cell's variable is true if it holds a ship, and a placement's if a ship lies there.
c Rows and columns count from 0. Further variables only count.
";

/// The formula in DIMACS CNF, with comments that say what its variables mean.
pub fn dimacs(problem: &Problem) -> String {
    let mut text = Vec::from(PREAMBLE);
    // The text goes to memory, so this can't fail.
    _ = write_commented(problem, &mut text);
    String::from_utf8(text).unwrap_or_default()
}

fn write_commented(problem: &Problem, out: &mut Vec<u8>) -> io::Result<()> {
    let fleet = FleetNetwork::new(problem);
    for cell in problem.size().cells() {
        let variable = fleet.cell(cell).index() + 1;
        writeln!(
            out,
            "c cell {variable} row {} column {}",
            cell.row, cell.col
        )?;
    }
    for (ship, var) in fleet.placements() {
        let variable = var.index() + 1;
        let row = ship.placement.corner.row;
        let col = ship.placement.corner.col;
        let length = problem.fleet()[ship.kind].shape.area();
        let direction = ["across", "down"][usize::from(ship.placement.turn % 2)];
        writeln!(
            out,
            "c placement {variable} row {row} column {col} length {length} {direction}"
        )?;
    }
    write_dimacs(&fleet.network, out)
}
