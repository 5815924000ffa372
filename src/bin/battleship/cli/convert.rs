//! `battleship convert`

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::activity::Working;
use super::batch::{Batch, Item};
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{NamedPuzzle, Reading};
use super::options::{at_least_one, seconds};
use super::reasons::{TIME_RAN_OUT, no_solution};
use battleship::Budget;
use battleship::board::Grid;
use battleship::puzzle::{Figure, Format, Mark, Puzzle, Uniqueness, minizinc_model, sheet};
use battleship::solver::dimacs;

/// Write puzzles in another format, for MiniZinc or a SAT solver, or as a sheet to print
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship convert --to puzzlink puzzle.txt
  battleship generate --count 6 | battleship convert --to svg > sheet.svg")]
pub(super) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// What to write; minizinc is data for the solbat model, minizinc-model runs as it is, and janko is the puzzlekit data set's form of janko.at's puzzles
    #[arg(long, value_parser = target(), value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// With --to svg: draw the solutions
    #[arg(long)]
    solution: bool,
    /// With --to svg: how many puzzles go side by side [default: what fits A4 best]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    per_row: Option<NonZeroUsize>,
    /// With --solution: give up on a puzzle after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Puzzle(Format),
    MinizincModel,
    Dimacs,
    Svg,
}

fn target() -> impl TypedValueParser<Value = Target> {
    let formats = Format::ALL.iter().map(|format| format.name());
    let names = PossibleValuesParser::new(formats.chain(["minizinc-model", "dimacs", "svg"]));
    names.try_map(|name| match name.to_ascii_lowercase().as_str() {
        "minizinc-model" => Ok(Target::MinizincModel),
        "dimacs" => Ok(Target::Dimacs),
        "svg" => Ok(Target::Svg),
        format => format.parse().map(Target::Puzzle),
    })
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    if args.to != Target::Svg && (args.solution || args.per_row.is_some()) {
        return Err(Failure::bad_input("--solution and --per-row need --to svg"));
    }
    let puzzles = args.reading.puzzles(&args.puzzles, console);
    if args.to == Target::Svg {
        return args.draw(puzzles, console);
    }
    let mut used_ids = BTreeSet::new();
    let puzzles = puzzles.zip(1..).map(move |(named, position)| match named {
        Ok(named) if args.to == Target::Puzzle(Format::Csplib) => Ok(NamedPuzzle {
            puzzle: with_unused_id(named.puzzle, position, &mut used_ids),
            ..named
        }),
        other => other,
    });
    let batch = Batch::<()> {
        threads: Some(NonZeroUsize::MIN),
        blank_answer: None,
    };
    batch.run(puzzles, console, |item, console| {
        let mut text = convert(item, args.to)?;
        if item.is_one_of_several && text.lines().count() > 1 {
            text.push('\n');
        }
        console.out(&text)?;
        Ok(Exit::Done)
    })
}

/// The puzzle in a format, or else for another solver.
fn convert(item: Item, target: Target) -> Outcome<String> {
    let NamedPuzzle { name, puzzle, .. } = item.named;
    let only_one = |file: &str| {
        let message = format!("{name}: {file} holds one puzzle; convert them one at a time");
        Err(Failure::bad_input(message))
    };
    match target {
        Target::Puzzle(Format::Minizinc) if item.is_one_of_several => {
            only_one("a MiniZinc data file")
        }
        Target::Puzzle(format) => format
            .write(puzzle)
            .map_err(|error| Failure::bad_input(format!("{name}: {error}"))),
        Target::MinizincModel if item.is_one_of_several => only_one("a MiniZinc model"),
        Target::MinizincModel => Ok(minizinc_model(puzzle)),
        _ if item.is_one_of_several => only_one("a DIMACS file"),
        _ => Ok(dimacs(&puzzle.problem())),
    }
}

/// CSPLib's id is the number that ends a name. The puzzle keeps its own unless that is `used`, and
/// otherwise takes the first free one from `position`.
fn with_unused_id(puzzle: Puzzle, position: u32, used: &mut BTreeSet<u32>) -> Puzzle {
    let own_id = puzzle.name().and_then(final_number);
    let mut id = own_id.filter(|id| !used.contains(id)).unwrap_or(position);
    while !used.insert(id) {
        id += 1;
    }
    puzzle.with_name(id.to_string())
}

fn final_number(name: &str) -> Option<u32> {
    let digits = name.rsplit(|it: char| !it.is_ascii_digit()).next()?;
    digits.parse().ok()
}

impl Args {
    fn draw(
        &self,
        puzzles: impl Iterator<Item = Outcome<NamedPuzzle>>,
        console: &mut dyn Console,
    ) -> Outcome {
        let mut figures = Vec::new();
        let mut worst = Exit::Done;
        for named in puzzles {
            match named.and_then(|named| self.figure(named)) {
                Ok(figure) => figures.push(figure),
                Err(failure) => worst = worst.max(console.report(&failure)),
            }
        }
        if !figures.is_empty() {
            console.out(&sheet(&figures, self.per_row.map(NonZeroUsize::get)))?;
        }
        Ok(worst)
    }

    fn figure(&self, named: NamedPuzzle) -> Outcome<Figure> {
        let grid = if self.solution {
            self.only_solution(&named)?
        } else {
            named.puzzle.hints().clone()
        };
        Ok(Figure::new(named.puzzle, &grid))
    }

    fn only_solution(&self, named: &NamedPuzzle) -> Outcome<Grid<Mark>> {
        const AMBIGUOUS: &str =
            "not unique, so there is no one solution to draw; `explain` shows where they differ";
        let _working = Working::begin();
        let budget = Budget::default().timeout(self.timeout);
        let (exit, reason) = match named.puzzle.uniqueness(&budget)? {
            Uniqueness::Unique(solution) => return Ok(solution.grid().clone()),
            Uniqueness::Ambiguous(_) => (Exit::No, AMBIGUOUS.to_owned()),
            Uniqueness::Unsolvable(_) => (Exit::No, no_solution(named, &budget)),
            Uniqueness::Unknown => (Exit::GaveUp, TIME_RAN_OUT.to_owned()),
        };
        Err(Failure::Message(exit, format!("{}: {reason}", named.name)))
    }
}
