//! `--trace`: the steps of a textbook method as text or as JSON, with or without the board.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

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

#[derive(Serialize)]
struct JsonStep<'a> {
    #[serde(flatten)]
    event: JsonEvent<'a>,
    depth: usize,
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
enum JsonEvent<'a> {
    Assign {
        variable: &'a str,
        value: String,
    },
    Reject {
        #[serde(flatten)]
        arc: JsonArc<'a>,
        value: String,
    },
    Revise(JsonArc<'a>),
    Prune {
        #[serde(flatten)]
        arc: JsonArc<'a>,
        values: Vec<String>,
        left: usize,
        propagated: bool,
    },
    WipeOut {
        variable: &'a str,
    },
    Backtrack {
        variable: &'a str,
    },
    Solution,
    Start {
        conflicts: u64,
    },
    Move {
        variable: &'a str,
        value: String,
        conflicts: u64,
    },
    Restart,
}

#[derive(Serialize)]
struct JsonArc<'a> {
    variable: &'a str,
    constraint: &'a str,
    /// The other variable of a constraint on two.
    other: Option<&'a str>,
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
            let rows = |board: Grid<char>| board.rows().map(String::from_iter).collect();
            let step = JsonStep {
                event: json_event(moment)?,
                depth: moment.state.depth(),
                puzzle: self.named.label(),
                board: board.map(rows),
            };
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

fn json_event<'a>(moment: &Moment<'_, 'a>) -> Option<JsonEvent<'a>> {
    let network = moment.state.network();
    let name = |var| network.variable_name(var);
    let json_arc = |arc: Arc| JsonArc {
        variable: name(arc.var),
        constraint: network.constraint_name(arc.constraint),
        other: network.other_end(arc).map(name),
    };
    Some(match moment.event {
        Event::Assign { var, value, .. } => JsonEvent::Assign {
            variable: name(var),
            value: moment.value_name(value),
        },
        Event::Reject { arc, value, .. } => JsonEvent::Reject {
            arc: json_arc(arc),
            value: moment.value_name(value),
        },
        Event::Revise { arc, .. } => JsonEvent::Revise(json_arc(arc)),
        Event::Prune { arc, values, .. } => JsonEvent::Prune {
            arc: json_arc(arc),
            values: values.iter().map(|it| moment.value_name(it)).collect(),
            left: moment.state.domain_size(arc.var),
            propagated: moment.is_propagated,
        },
        Event::WipeOut { var, .. } => JsonEvent::WipeOut {
            variable: name(var),
        },
        Event::Backtrack { var, .. } => JsonEvent::Backtrack {
            variable: name(var),
        },
        Event::Solution => JsonEvent::Solution,
        Event::Start { conflicts, .. } => JsonEvent::Start { conflicts },
        Event::Move {
            var,
            value,
            conflicts,
            ..
        } => JsonEvent::Move {
            variable: name(var),
            value: moment.value_name(value),
            conflicts,
        },
        Event::Restart => JsonEvent::Restart,
        _ => return None,
    })
}
