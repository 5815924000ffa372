//! A Sudoku, as 27 all-different constraints: `cargo run --example sudoku`.

#![allow(clippy::print_stdout)]

use std::error::Error;

use battleship::csp::{Algorithm, Mrv, Network, Solver};
use itertools::Itertools;

const PUZZLE: &str = "\
    6.71.....\
    ..3.4..8.\
    .5......4\
    ....14..5\
    .645.821.\
    8..37....\
    9......3.\
    .7..3.9..\
    .....71.8";

/// The digits of the one solution, in reading order.
fn solve(puzzle: &str) -> Result<Vec<u32>, Box<dyn Error>> {
    let mut network = Network::new();
    let mut cells = Vec::new();
    for (index, given) in puzzle.chars().enumerate() {
        let digits = given.to_digit(10).map_or(1..=9, |digit| digit..=digit);
        cells.push(network.add_variable(format!("cell {index}"), digits));
    }
    for unit in 0..9 {
        let corner = 27 * (unit / 3) + 3 * (unit % 3);
        let in_box = |nth: usize| cells[corner + 9 * (nth / 3) + nth % 3];
        network.add_all_different("row", (0..9).map(|nth| cells[9 * unit + nth]))?;
        network.add_all_different("column", (0..9).map(|nth| cells[9 * nth + unit]))?;
        network.add_all_different("box", (0..9).map(in_box))?;
    }
    let mut solver = Solver::new(Algorithm::Ac3).variable_order(Mrv).limit(2);
    match &solver.all(&network)?.0[..] {
        [only] => Ok(only.values().to_vec()),
        [] => Err("there is no solution".into()),
        _ => Err("there is more than one solution".into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for row in solve(PUZZLE)?.chunks(9) {
        println!("{}", row.iter().join(" "));
    }
    Ok(())
}

#[test]
fn the_solution_keeps_the_givens_and_the_rules() -> Result<(), Box<dyn Error>> {
    let digits = solve(PUZZLE)?;
    for (given, &digit) in PUZZLE.chars().zip(&digits) {
        assert!(given.to_digit(10).is_none_or(|given| given == digit));
    }
    for [a, b] in (0..81).array_combinations() {
        let share_a_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        let share_a_unit = a / 9 == b / 9 || a % 9 == b % 9 || share_a_box;
        assert!(!share_a_unit || digits[a] != digits[b]);
    }
    Ok(())
}
