//! `battleship convert`

use std::collections::BTreeSet;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::batch;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{Named, Reading};
use super::options::{at_least_one, seconds};
use super::report::{TIME_RAN_OUT, why_unsolvable};
use battleship::puzzle::{Figure, Format, Puzzle, sheet};
use battleship::solver::dimacs;

/// Write puzzles in another format, as a formula for a SAT solver, or as a sheet to print
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship convert --to puzzlink puzzle.txt
  battleship generate --count 6 | battleship convert --to svg > sheet.svg")]
pub(super) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// What to write; janko is the puzzlekit data set's form of janko.at's puzzles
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
    Dimacs,
    Svg,
}

fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(
        Format::ALL
            .iter()
            .map(|format| format.name())
            .chain(["dimacs", "svg"]),
    )
    .map(|name| {
        let other = if name.eq_ignore_ascii_case("svg") {
            Target::Svg
        } else {
            Target::Dimacs
        };
        Format::ALL
            .iter()
            .find(|format| format.name().eq_ignore_ascii_case(&name))
            .map_or(other, |&format| Target::Puzzle(format))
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
        Ok(named) if args.to == Target::Puzzle(Format::Csplib) => Ok(Named {
            puzzle: with_unused_id(named.puzzle, position, &mut used_ids),
            ..named
        }),
        other => other,
    });
    batch::run(
        puzzles,
        Some(NonZeroUsize::MIN),
        console,
        |named: &Named, is_several, console: &mut dyn Console| {
            let refuse =
                |reason: &dyn Display| Failure::bad_input(format!("{}: {reason}", named.name));
            let only_one = |file: &str| {
                refuse(&format!(
                    "{file} holds one puzzle; convert them one at a time"
                ))
            };
            let text = match args.to {
                Target::Puzzle(Format::Minizinc) if is_several => {
                    return Err(only_one("a MiniZinc data file"));
                }
                Target::Puzzle(format) => format
                    .write(&named.puzzle)
                    .map_err(|error| refuse(&error))?,
                _ if is_several => return Err(only_one("a DIMACS file")),
                _ => dimacs(&named.puzzle.problem()),
            };
            let gap = if is_several && text.lines().count() > 1 {
                "\n"
            } else {
                ""
            };
            console.out(&(text + gap)).map(|()| Exit::Done)
        },
    )
}

/// CSPLib's id is the number that ends a name. The puzzle keeps its own unless that is `used`, and
/// otherwise takes the first free one from `position`.
fn with_unused_id(puzzle: Puzzle, position: u32, used: &mut BTreeSet<u32>) -> Puzzle {
    let last_number = |name: &str| {
        name.rsplit(|it: char| !it.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    let mut candidates = puzzle
        .name()
        .and_then(last_number)
        .into_iter()
        .chain(position..);
    let id = candidates.find(|&id| used.insert(id)).unwrap_or(position);
    puzzle.with_name(id.to_string())
}

impl Args {
    fn draw(
        &self,
        puzzles: impl Iterator<Item = Outcome<Named>>,
        console: &mut dyn Console,
    ) -> Outcome {
        let (mut figures, mut worst) = (Vec::new(), Exit::Done);
        for figure in puzzles.map(|named| self.figure(named?)) {
            figure.map_or_else(
                |failure| worst = worst.max(console.report(&failure)),
                |figure| figures.push(figure),
            );
        }
        if !figures.is_empty() {
            console.out(&sheet(&figures, self.per_row.map(NonZeroUsize::get)))?;
        }
        Ok(worst)
    }

    fn figure(&self, named: Named) -> Outcome<Figure> {
        let puzzle = &named.puzzle;
        let grid = if self.solution {
            let _working = super::activity::Working::begin();
            let budget = &battleship::Budget::default().timeout(self.timeout);
            let refuse = |exit, reason: &str| {
                Err(Failure::Message(exit, format!("{}: {reason}", named.name)))
            };
            match puzzle.uniqueness(budget)? {
                battleship::puzzle::Uniqueness::Unique(solution) => solution.grid().clone(),
                battleship::puzzle::Uniqueness::Ambiguous(_) => {
                    let reason = "not unique, so there is no one solution to draw; `explain` shows where they differ";
                    return refuse(Exit::No, reason);
                }
                battleship::puzzle::Uniqueness::Unsolvable(_) => {
                    return refuse(
                        Exit::No,
                        &format!("no solution: {}", why_unsolvable(&named, budget)),
                    );
                }
                battleship::puzzle::Uniqueness::Unknown => {
                    return refuse(Exit::GaveUp, TIME_RAN_OUT);
                }
            }
        } else {
            puzzle.hints().clone()
        };
        Ok(Figure::new(named.puzzle, &grid))
    }
}
