//! A puzzle with its solution, and each model that ran as a constraint network. The tables are read
//! off the networks themselves.

use battleship::Budget;
use battleship::board::Grid;
use battleship::csp::Network;
use battleship::model::{Layout, Problem};
use battleship::puzzle::{Figure, sheet};
use battleship::solver::{Encoding, FleetNetwork, Heuristics, Method, Solver};
use itertools::Itertools;

use super::Page;
use crate::cli::printing::exit::Outcome;
use crate::cli::puzzles::compare::cases::Case;
use crate::cli::puzzles::compare::contest::{Contest, Row};
use crate::cli::puzzles::compare::figures::PuzzleSet;
use crate::cli::puzzles::compare::markup::{Table, element};

/// For solving the example again.
const MAX_WORK: u64 = 20_000_000;
/// More variables than this are listed by kind, and not one by one.
const MAX_LISTED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Model {
    Ships { are_in_order: bool },
    Cells,
    Boolean,
}

/// Each variable's name and number of values, and each constraint's name and number of variables.
struct Parts {
    variables: Vec<(String, usize)>,
    constraints: Vec<(String, usize)>,
}

impl Parts {
    fn of<V>(network: &Network<V>) -> Self {
        let variable = |it| {
            (
                network.variable_name(it).to_owned(),
                network.domain_size(it),
            )
        };
        let constraint = |it| {
            (
                network.constraint_name(it).to_owned(),
                network.scope(it).len(),
            )
        };
        Self {
            variables: network.variables().map(variable).collect(),
            constraints: network.constraints().map(constraint).collect(),
        }
    }
}

impl Model {
    fn of(row: &Row) -> Self {
        let options = row.contestant.options;
        match options.model {
            Some(Encoding::Cells) => Self::Cells,
            None if row.contestant.method != Method::MinConflicts => Self::Boolean,
            _ => Self::Ships {
                are_in_order: options.heuristics.is_some_and(|it| it.symmetry),
            },
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Ships { are_in_order: true } => {
                "A variable for each ship, with equal ships in order"
            }
            Self::Ships { .. } => "A variable for each ship",
            Self::Cells => "A variable for each cell",
            Self::Boolean => "A Boolean for each cell and each placement",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Ships { .. } => {
                "A ship's values are the placements that the hints and counts allow it on its own. \
                 ship3.1 is the first ship of three cells. A constraint between two ships is a binary \
                 relation, and the others are sums of what each ship's placement adds."
            }
            Self::Cells => {
                "A cell's values are water, and each placement that could pass through it. Neighbours \
                 are bound by a binary relation, and the other constraints are sums."
            }
            Self::Boolean => {
                "A cell's variable says that it holds a ship, and a placement's that a ship lies there. \
                 The constraints are clauses and counts. That ships keep apart is stated twice, once for \
                 branch and bound and once for clause learning. The method auto searches bitboards \
                 first, and turns to this network if that stalls."
            }
        }
    }

    fn parts(self, problem: &Problem) -> Outcome<Parts> {
        let mut heuristics = Heuristics::default();
        let encoding = match self {
            Self::Boolean => return Ok(Parts::of(&FleetNetwork::new(problem).network)),
            Self::Cells => Encoding::Cells,
            Self::Ships { are_in_order } => {
                heuristics.symmetry = are_in_order;
                Encoding::Ships
            }
        };
        let solver = Solver::default().encoding(encoding).heuristics(heuristics);
        Ok(Parts::of(&solver.network(problem)?))
    }
}

pub(super) fn add_section(page: &mut Page, contest: &Contest, sizes: &[PuzzleSet]) -> Outcome<()> {
    let smallest_first = sizes.iter().flat_map(|it| it.cases.iter().copied());
    let was_solved = |&case: &usize| {
        contest
            .rows
            .iter()
            .any(|row| row.runs[case].iter().any(|it| it.solutions > 0))
    };
    let Some(example) = smallest_first.clone().find_or_first(was_solved) else {
        return Ok(());
    };
    let example = contest.cases[example];
    page.heading("Formulation");
    page.paragraph(&format!(
        "The task is to place a known fleet on a grid so that it agrees with every count and hint. \
         The variables and constraints below are those of {}. In a name, n stands for a number.",
        example.name
    ));
    let solver = Solver::default().budget(Budget::default().work(MAX_WORK));
    if let (Some(layout), _) = solver.first(&example.problem)? {
        add_solution(page, example, &layout);
    }
    for model in contest.rows.iter().map(Model::of).unique() {
        let mut users = contest
            .rows
            .iter()
            .filter(|row| Model::of(row) == model)
            .map(Row::label);
        page.0.push(element("h3", model.title()));
        page.paragraph(&format!(
            "{} It is used by: {}.",
            model.description(),
            users.join("; ")
        ));
        let Parts {
            variables,
            constraints,
        } = model.parts(&example.problem)?;
        let is_short = variables.len() <= MAX_LISTED;
        let variables = if is_short {
            variables
        } else {
            without_numbers(variables)
        };
        page.table(&by_name(
            "Variables and domains",
            ["name", "variables", "values each"],
            variables,
        ));
        page.table(&by_name(
            "Constraints",
            ["name", "constraints", "variables each"],
            without_numbers(constraints),
        ));
        if sizes.len() > 1 {
            page.table(&growth(model, contest, sizes)?);
        }
    }
    Ok(())
}

fn add_solution(page: &mut Page, case: &Case, layout: &Layout) {
    if let Some(puzzle) = &case.puzzle {
        let figures =
            [puzzle.hints(), &puzzle.draw(layout)].map(|grid| Figure::new(puzzle.clone(), grid));
        return page.figure(&sheet(&figures, Some(2)), "The puzzle, and a solution.");
    }
    let mut grid = Grid::filled(case.problem.size(), '.');
    for cell in layout
        .ships()
        .iter()
        .flat_map(|&ship| case.problem.cells(ship))
    {
        grid[cell] = '#';
    }
    let text = grid.rows().map(|row| row.iter().join(" ")).join("\n");
    page.figure(
        &element("pre", &text),
        "A layout that agrees with the position.",
    );
}

/// With each number in a name as `n`, so that alike parts share a name.
fn without_numbers(mut parts: Vec<(String, usize)>) -> Vec<(String, usize)> {
    for (name, _) in &mut parts {
        let letters = name
            .chars()
            .dedup_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        *name = letters
            .map(|it| if it.is_ascii_digit() { 'n' } else { it })
            .collect();
    }
    parts
}

/// A row for each name: how many `parts` have it, and their sizes.
fn by_name(caption: &str, header: [&'static str; 3], parts: Vec<(String, usize)>) -> Table {
    let row = |name: &String| {
        let sizes = parts.iter().filter(|it| it.0 == *name).map(|it| it.1);
        let (least, most) = sizes.clone().minmax().into_option().unwrap_or_default();
        vec![
            name.clone(),
            sizes.count().to_string(),
            [least, most].iter().dedup().join(" to "),
        ]
    };
    Table {
        caption: caption.to_owned(),
        header: header.into(),
        rows: parts.iter().map(|it| &it.0).unique().map(row).collect(),
        notes: Vec::new(),
    }
}

fn growth(model: Model, contest: &Contest, sizes: &[PuzzleSet]) -> Outcome<Table> {
    let row = |set: &PuzzleSet| {
        let Parts {
            variables,
            constraints,
        } = model.parts(&contest.cases[set.cases[0]].problem)?;
        let values: usize = variables.iter().map(|it| it.1).sum();
        let digits: f64 = variables.iter().map(|it| (it.1 as f64).log10()).sum();
        let assignments = if digits.is_finite() {
            format!("10^{digits:.0}")
        } else {
            "0".to_owned()
        };
        let figures = [variables.len(), values, constraints.len()].map(|it| it.to_string());
        Ok([&[set.name.clone()][..], &figures, &[assignments]].concat())
    };
    Ok(Table {
        caption: "Its size, on the first puzzle of each board".to_owned(),
        header: vec![
            "board",
            "variables",
            "values in all",
            "constraints",
            "assignments",
        ],
        rows: sizes.iter().map(row).collect::<Outcome<_>>()?,
        notes: Vec::new(),
    })
}
