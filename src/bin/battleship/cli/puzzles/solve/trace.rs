//! `--trace`: the steps of a textbook method as text or as JSON, with or without the board.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::files::input::NamedPuzzle;
use crate::cli::printing::json;
use battleship::board::Grid;
use battleship::csp::{Arc, Event};
use battleship::model::Layout;
use battleship::solver::{FleetValue, Moment};

const UNDECIDED: char = '-';
/// Min-conflicts may put two ships on one cell.
const OVERLAP: char = '#';

pub(super) struct Tracer<'a> {
    pub named: &'a NamedPuzzle,
    pub is_json: bool,
    pub draws_boards: bool,
}

impl Tracer<'_> {
    /// The lines for `moment`, if it gets any.
    pub fn write(&self, moment: &Moment) -> Option<String> {
        let changes_board = matches!(
            moment.event,
            Event::Assign { .. } | Event::Move { .. } | Event::Start { .. }
        );
        let board = (self.draws_boards && changes_board).then(|| self.board(moment));
        if self.is_json {
            let mut step = json_event(moment)?;
            step["depth"] = moment.state.depth().into();
            step["puzzle"] = self.named.label().into();
            if let Some(board) = board {
                step["board"] = board.rows().map(String::from_iter).collect();
            }
            return json::line(&step).ok();
        }
        if !moment.is_notable() {
            return None;
        }
        let line = format!("{moment}\n");
        let Some(board) = board else {
            return Some(line);
        };
        let indent = " ".repeat(line.len() - line.trim_start().len() + 2);
        Some(line + &textwrap::indent(&self.with_counts(&board), &indent))
    }

    /// The ships that are placed, and the cells that are assigned water.
    fn board(&self, moment: &Moment) -> Grid<char> {
        let puzzle = &self.named.puzzle;
        let network = moment.state.network();
        let mut board = Grid::filled(puzzle.size(), UNDECIDED);
        let mut drawn = BTreeSet::new();
        // Only the model of cells has water, and its variables are in reading order.
        let cells = puzzle.size().cells().collect_vec();
        for var in network.variables() {
            match moment.state.value(var).map(|it| (it, it.ship())) {
                Some((value, Some(ship))) if drawn.insert(ship) => {
                    let alone = puzzle.draw(&Layout::from_iter([ship]));
                    for &cell in FleetValue::cells(value) {
                        board[cell] = match board[cell] {
                            UNDECIDED => puzzle.alphabet().character(alone[cell]),
                            _ => OVERLAP,
                        };
                    }
                }
                Some((_, None)) => board[cells[var.index()]] = '.',
                _ => {}
            }
        }
        board
    }

    /// With each row's count at its right, and the columns' below.
    fn with_counts(&self, board: &Grid<char>) -> String {
        let puzzle = &self.named.puzzle;
        let name = |count: &Option<u32>| count.map_or("?".to_owned(), |it| it.to_string());
        let lengths = puzzle.columns().iter().map(|it| name(it).len());
        let width = lengths.max().unwrap_or(1);
        let mut text = String::new();
        for (row, count) in board.rows().zip(puzzle.rows()) {
            let cells = row.iter().map(|cell| format!("{cell:>width$}")).join(" ");
            text += &format!("{cells}  {}\n", name(count));
        }
        let mut counts = puzzle
            .columns()
            .iter()
            .map(|it| format!("{:>width$}", name(it)));
        text + &counts.join(" ") + "\n"
    }
}

fn json_event(moment: &Moment) -> Option<Value> {
    let network = moment.state.network();
    let name = |var| network.variable_name(var);
    let on_arc = |event: &str, arc: Arc, details: Value| {
        let object = json!({
            "event": event,
            "variable": name(arc.var),
            "constraint": network.constraint_name(arc.constraint),
            "other": network.other_end(arc).map(name),
        });
        json::merged([object, details])
    };
    Some(match moment.event {
        Event::Assign { var, value, .. } => {
            json!({ "event": "assign", "variable": name(var), "value": moment.value_name(value) })
        }
        Event::Reject { arc, value, .. } => {
            on_arc("reject", arc, json!({ "value": moment.value_name(value) }))
        }
        Event::Revise { arc, .. } => on_arc("revise", arc, json!({})),
        Event::Prune { arc, values, .. } => {
            let details = json!({
                "values": values.iter().map(|it| moment.value_name(it)).collect_vec(),
                "left": moment.state.domain_size(arc.var),
                "propagated": moment.is_propagated,
            });
            on_arc("prune", arc, details)
        }
        Event::WipeOut { var, .. } => json!({ "event": "wipe-out", "variable": name(var) }),
        Event::Backtrack { var, .. } => json!({ "event": "backtrack", "variable": name(var) }),
        Event::Solution => json!({ "event": "solution" }),
        Event::Start { conflicts, .. } => json!({ "event": "start", "conflicts": conflicts }),
        Event::Move {
            var,
            value,
            conflicts,
            ..
        } => json!({
            "event": "move",
            "variable": name(var),
            "value": moment.value_name(value),
            "conflicts": conflicts,
        }),
        Event::Restart => json!({ "event": "restart" }),
        _ => return None,
    })
}
