//! N queens, by every algorithm: `cargo run --example queens -- 10`.

#![allow(clippy::print_stdout)]

use std::error::Error;

use battleship::csp::{Algorithm, Mrv, Network, NetworkError, Solver};
use itertools::Itertools;

/// A variable for each row, whose value is the column of its queen.
fn queens(size: usize) -> Result<Network<usize>, NetworkError> {
    let mut network = Network::new();
    let rows = (0..size).map(|row| network.add_variable(format!("row {row}"), 0..size));
    let rows = rows.collect_vec();
    network.add_all_different("one to a column", rows.clone())?;
    for [upper, lower] in (0..size).array_combinations() {
        let is_safe = move |a: &usize, b: &usize| a.abs_diff(*b) != lower - upper;
        network.add_binary("one to a diagonal", [rows[upper], rows[lower]], is_safe)?;
    }
    Ok(network)
}

fn main() -> Result<(), Box<dyn Error>> {
    let size = std::env::args().nth(1).map_or(Ok(8), |size| size.parse())?;
    let network = queens(size)?;
    for &algorithm in Algorithm::ALL {
        let mut solver = Solver::new(algorithm).variable_order(Mrv);
        // Local search can find a solution, but never knows that it has found them all.
        if algorithm == Algorithm::MinConflicts {
            let (solution, _) = solver.first(&network)?;
            let columns = solution.as_ref().map(|solution| solution.values());
            println!("{algorithm:16} {columns:?}");
        } else {
            let report = solver.count(&network)?;
            println!("{algorithm:16} {} solutions", report.solutions);
        }
    }
    Ok(())
}

#[test]
fn every_algorithm_gets_the_known_answers() -> Result<(), Box<dyn Error>> {
    for (size, solutions) in [(8, 92), (10, 724)] {
        let network = queens(size)?;
        let (all, _) = Solver::new(Algorithm::Backtracking).all(&network)?;
        for &algorithm in Algorithm::ALL {
            let mut solver = Solver::new(algorithm).variable_order(Mrv);
            assert!(all.contains(&solver.first(&network)?.0.ok_or("none found")?));
            if algorithm != Algorithm::MinConflicts {
                assert_eq!(solver.count(&network)?.solutions, solutions);
            }
        }
    }
    Ok(())
}
