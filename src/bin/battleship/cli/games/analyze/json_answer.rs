//! The object of `analyze --json`. Counts are strings, as many readers of JSON round large numbers.

use serde::Serialize;

use crate::cli::games::heat_map::{self, HeatMap};
use battleship::board::Grid;

#[derive(Serialize)]
pub(super) struct JsonAnswer<'a> {
    exact: bool,
    counted: f64,
    moved: f64,
    layouts: Option<String>,
    probabilities: &'a Grid<f64>,
    error: f64,
    uniform: bool,
    best: Option<String>,
    with_ship: Option<Grid<String>>,
    layouts_if_unmoved: Option<String>,
    layouts_estimate: Option<f64>,
    method: String,
}

impl<'a> JsonAnswer<'a> {
    pub fn new(map: &HeatMap<'a>) -> Self {
        let belief = map.belief;
        let exact = belief.layouts().is_some();
        let unmoved = belief.unmoved_count();
        let with_ship = belief.with_ship();
        let with_ship = with_ship.map(|it| Grid::from_fn(it.size(), |cell| it[cell].to_string()));
        Self {
            exact,
            counted: belief.counted(),
            moved: map.acted_on.moved(),
            layouts: belief.layouts().map(|layouts| layouts.to_string()),
            probabilities: belief.chances(),
            error: belief.error(),
            uniform: belief.is_uniform(),
            best: map.best.map(|it| map.numbering.write(&it.to_string())),
            with_ship,
            layouts_if_unmoved: unmoved.map(|count| count.layouts.to_string()),
            layouts_estimate: belief.layouts_estimate(),
            method: heat_map::method(map),
        }
    }
}
