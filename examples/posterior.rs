//! Where the fleet may be in a game position: `cargo run --example posterior`.

#![allow(clippy::print_stdout)]

use std::error::Error;

use battleship::ai::Belief;
use battleship::game::{Position, Rules};
use battleship::model::Problem;
use battleship::solver::Solver;

const POSITION: &str = "rules classic\nmiss E4\nhit F5\nmiss F4\nmiss E5\nmiss G5";

/// A position is the same kind of problem as a solitaire puzzle.
fn problem() -> Result<Problem, Box<dyn Error>> {
    let position: Position = POSITION.parse()?;
    let rules = Rules::preset(position.rules_name()).ok_or("no such rules")?;
    let view = position.view(&rules)?;
    Ok(Belief::problem(&rules, view.observations())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let marginals = Solver::default().marginals(&problem()?)?;
    println!(
        "Of {} layouts, the percentage with a ship:",
        marginals.layouts
    );
    for row in marginals.with_ship.rows() {
        for layouts in row {
            print!("{:4}", 100 * layouts / marginals.layouts);
        }
        println!();
    }
    Ok(())
}

#[test]
fn the_cell_beyond_the_boxed_in_hit_is_certain() -> Result<(), Box<dyn Error>> {
    let problem = problem()?;
    let marginals = Solver::default().marginals(&problem)?;
    let f6 = battleship::board::Cell::new(5, 6);
    assert_eq!(marginals.with_ship[f6], marginals.layouts);
    let ship_cells: u128 = marginals.with_ship.iter().map(|(_, layouts)| layouts).sum();
    assert_eq!(ship_cells, 17 * marginals.layouts);
    let certain = Solver::default().certain(&problem)?.ok_or("no layout")?;
    assert!(certain.ship.contains(f6) && certain.ship.len() == 2);
    Ok(())
}
