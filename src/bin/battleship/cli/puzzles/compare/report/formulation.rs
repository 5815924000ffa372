//! A puzzle with its solution, and each model that ran as a constraint network. The tables are read
//! off the networks themselves.

use battleship::Budget;
use battleship::board::Grid;
use battleship::csp::Network;
use battleship::model::{Layout, Problem, ShipType, Spacing};
use battleship::puzzle::{Figure, sheet};
use battleship::solver::{Encoding, FleetNetwork, Heuristics, Method, Solver};
use itertools::Itertools;

use super::Page;
use super::glossary::entry;
use crate::cli::printing::exit::Outcome;
use crate::cli::puzzles::compare::cases::Case;
use crate::cli::puzzles::compare::contest::{Contest, Row};
use crate::cli::puzzles::compare::figures::PuzzleSet;
use crate::cli::puzzles::compare::markup::{Table, element};
use crate::words::counted;

/// For solving the example again.
const MAX_WORK: u64 = 20_000_000;

/// In the order that a course meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
                 A constraint between two ships is a binary relation. The others are sums, each over \
                 the ships that could add to it, so a line with a count of 0 has no variables."
            }
            Self::Cells => {
                "A cell's values are water, and each placement that could pass through it. Neighbours \
                 are bound by a binary relation, and the other constraints are sums."
            }
            Self::Boolean => {
                "All variables are true or false, and all constraints are clauses or counts. Some \
                 constraints follow from others, and are there because they let a search prune sooner."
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
         The variables and constraints below are those of {}. Its fleet is {}. {}",
        example.name,
        fleet_in_words(&example.problem),
        match example.problem.spacing() {
            Spacing::Apart => "No two ships may touch, even at a corner.",
            _ => "Ships may touch, but not overlap.",
        }
    ));
    let solver = Solver::default().budget(Budget::default().work(MAX_WORK));
    if let (Some(layout), _) = solver.first(&example.problem)? {
        add_solution(page, example, &layout);
    }
    let mut earlier_constraints = Vec::new();
    let models = contest
        .rows
        .iter()
        .map(Model::of)
        .sorted_unstable()
        .dedup()
        .collect_vec();
    for &model in &models {
        let mut users = contest
            .rows
            .iter()
            .filter(|row| Model::of(row) == model)
            .map(|row| match row.contestant.method {
                Method::Auto => format!("{}, if its own search of the board stalls", row.label()),
                _ => row.label().to_owned(),
            });
        page.0.push(element("h3", model.title()));
        let is_variant = model == Model::Ships { are_in_order: true } && models[0] != model;
        let description = match is_variant {
            true => "This is the model above, with further constraints.",
            false => model.description(),
        };
        page.paragraph(&format!(
            "{description} It is used by: {}.",
            users.join("; ")
        ));
        let Parts {
            variables,
            mut constraints,
        } = model.parts(&example.problem)?;
        if is_variant {
            constraints.retain(|it| !earlier_constraints.contains(it));
        } else {
            let header = ["name", "value", "variables", "values each"];
            page.table(&by_kind("Variables and domains", header, &variables));
        }
        let header = ["name", "rule", "constraints", "variables each"];
        page.table(&by_kind("Constraints", header, &constraints));
        earlier_constraints = constraints;
        if sizes.len() > 1 && !is_variant {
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

/// Such as "3 ships of size 1, 1 ship of size 2".
fn fleet_in_words(problem: &Problem) -> String {
    let ships =
        |it: &ShipType| format!("{} of size {}", counted(it.count, "ship"), it.shape.area());
    problem
        .fleet()
        .iter()
        .filter(|it| it.count > 0)
        .map(ships)
        .join(", ")
}

/// A row for each kind of part: what it is, how many `parts` are of it, and their sizes.
fn by_kind(caption: &str, header: [&'static str; 4], parts: &[(String, usize)]) -> Table {
    let parts = parts
        .iter()
        .map(|(name, size)| (entry(name), *size))
        .collect_vec();
    let row = |kind: (&str, &str)| {
        let sizes = parts.iter().filter(|it| it.0 == kind).map(|it| it.1);
        let (least, most) = sizes.clone().minmax().into_option().unwrap_or_default();
        vec![
            kind.0.to_owned(),
            kind.1.to_owned(),
            sizes.count().to_string(),
            [least, most].iter().dedup().join(" to "),
        ]
    };
    Table {
        caption: caption.to_owned(),
        header: header.into(),
        rows: parts.iter().map(|it| it.0).unique().map(row).collect(),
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
