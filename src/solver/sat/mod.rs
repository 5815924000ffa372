//! The SAT back end: a formula from `encode`, solved by varisat.

mod backend;
mod cnf;
mod encode;

use backend::Backend;

use super::run::{Listener, Run, Search};
use crate::Budget;
use crate::model::PlacementTable;
use crate::model::Problem;

pub(super) fn solve(problem: &Problem, run: &mut Run) -> Search {
    let candidates = PlacementTable::new(problem);
    let encoded = encode::encode(problem, &candidates, run)?;
    run.counters.variables = encoded.formula.var_count() as u64;
    run.counters.clauses = encoded.formula.len() as u64;

    let mut backend = Backend::new(encoded.formula, run.budget())?;
    while let Some(is_true) = backend.solve()? {
        let chosen = || {
            encoded
                .placements
                .iter()
                .zip(&candidates.all)
                .filter(|(literal, _)| is_true[literal.index()])
        };
        run.found(chosen().map(|(_, candidate)| candidate.ship))?;
        backend.add_clause(chosen().map(|(&literal, _)| !literal).collect());
    }
    Ok(())
}

/// The formula in DIMACS CNF, with comments that say what its variables mean.
pub fn dimacs(problem: &Problem) -> String {
    let candidates = PlacementTable::new(problem);
    let run = &mut Run::new(
        problem,
        Listener {
            layouts: None,
            steps: None,
        },
        Budget::default(),
        None,
    );
    // Only a limit stops the encoding, and this run has none.
    let formula = encode::encode(problem, &candidates, run)
        .map(|encoded| encoded.formula)
        .unwrap_or_default();
    let mut text =
        "c A cell's variable is true if it holds a ship, and a placement's if a ship lies there.\n\
                    c Rows and columns count from 0. Further variables only count.\n"
            .to_owned();
    let cells = problem
        .size()
        .cells()
        .map(|cell| ("cell", format!("row {} column {}", cell.row, cell.col)));
    let placements = candidates.all.iter().map(|ship| {
        let (corner, turn) = (
            ship.ship.placement.corner,
            ["across", "down"][usize::from(ship.ship.placement.turn % 2)],
        );
        (
            "placement",
            format!(
                "row {} column {} length {} {turn}",
                corner.row,
                corner.col,
                ship.cells.len()
            ),
        )
    });
    text.extend(
        cells
            .chain(placements)
            .zip(1..)
            .map(|((kind, meaning), variable)| format!("c {kind} {variable} {meaning}\n")),
    );
    text += &format!("p cnf {} {}\n", formula.var_count(), formula.len());
    text.extend(formula.iter().map(|clause| {
        clause
            .iter()
            .map(|literal| format!("{} ", literal.to_dimacs()))
            .collect::<String>()
            + "0\n"
    }));
    text
}
