//! Solitaire with an extra rule and a home-made heuristic: `cargo run --example variant`.
//!
//! The puzzle has several solutions, until no ship may lie in a corner.

#![allow(clippy::print_stdout)]

use std::error::Error;

use battleship::board::Cell;
use battleship::csp::{self, Algorithm, State, Var, VariableOrder};
use battleship::model::Layout;
use battleship::puzzle::Puzzle;
use battleship::solver::{FleetValue, Solver};

const PUZZLE: &str = "1 2 0 4 0 3\n1 3 2 1 1 2\n3 2 1\n";

/// The ship with the fewest placements left for its size goes first.
struct TightestShip;

impl VariableOrder<FleetValue> for TightestShip {
    fn rank(&mut self, ship: Var, state: &mut State<FleetValue>) -> i64 {
        let cells = state.domain(ship).next().map_or(1, |it| it.cells().len());
        (100 * state.domain_size(ship) / cells) as i64
    }
}

fn solve_without_corners(puzzle: &Puzzle) -> Result<Vec<Layout>, Box<dyn Error>> {
    let size = puzzle.size();
    let is_corner = move |cell: &Cell| size.around(*cell).count() == 3;
    let mut network = Solver::default().network(&puzzle.problem())?;
    for ship in network.variables() {
        network.add_predicate("no ship in a corner", [ship], move |values| {
            !values[0].cells().iter().any(is_corner)
        })?;
    }
    let mut solver = csp::Solver::new(Algorithm::ForwardChecking).variable_order(TightestShip);
    let (solutions, _) = solver.all(&network)?;
    Ok(solutions.iter().map(Layout::from).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let usual = Solver::default().count(&puzzle.problem())?.solutions;
    println!("By the usual rules there are {usual} solutions. Without corners:");
    for layout in solve_without_corners(&puzzle)? {
        println!("{}", puzzle.alphabet().write(&puzzle.draw(&layout)));
    }
    Ok(())
}

#[test]
fn the_extra_rule_leaves_one_of_several_solutions() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let (mut usual, _) = Solver::default().all(&puzzle.problem())?;
    assert!(usual.len() > 1);
    let corners = [(0, 0), (0, 5), (5, 0), (5, 5)].map(|(row, col)| Cell::new(row, col));
    usual.retain(|layout| corners.iter().all(|&it| !puzzle.draw(layout)[it].is_ship()));
    assert_eq!(usual.len(), 1);
    assert_eq!(solve_without_corners(&puzzle)?, usual);
    Ok(())
}
