//! `battleship convert`

mod print;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use print::Printing;

use super::batch::{Batch, Item};
use crate::cli::files::destination::{Content, Destination, Overwrite};
use crate::cli::files::input::{NamedPuzzle, Reading};
use crate::cli::files::output::write_to;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use battleship::puzzle::{Format, Puzzle, minizinc_model};
use battleship::solver::dimacs;

/// Write puzzles in another format, for MiniZinc or a SAT solver, or as a sheet or a booklet to print
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship convert --to puzzlink puzzle.txt
  battleship generate --count 6 | battleship convert --to svg > sheet.svg
  battleship convert --to pdf --output booklet.pdf --title Holidays puzzles.txt")]
pub(crate) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// What to write; minizinc is data for the solbat model, minizinc-model runs as it is, and janko is the puzzlekit data set's form of janko.at's puzzles
    #[arg(long, value_parser = target(), value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Write to this file instead of standard output; --to pdf needs one
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Puzzle(Format),
    MinizincModel,
    Dimacs,
    Svg,
    Pdf,
}

fn target() -> impl TypedValueParser<Value = Target> {
    let formats = Format::ALL
        .iter()
        .filter(|&&it| it != Format::Penpa)
        .map(|it| it.name());
    let names =
        PossibleValuesParser::new(formats.chain(["minizinc-model", "dimacs", "svg", "pdf"]));
    names.try_map(|name| match name.to_ascii_lowercase().as_str() {
        "minizinc-model" => Ok(Target::MinizincModel),
        "dimacs" => Ok(Target::Dimacs),
        "svg" => Ok(Target::Svg),
        "pdf" => Ok(Target::Pdf),
        format => format.parse().map(Target::Puzzle),
    })
}

pub(crate) fn run(mut args: Args, console: &mut dyn Console) -> Outcome {
    args.printing.refuse_idle_flags(args.to)?;
    args.reading.output.clone_from(&args.output);
    let path = args.output.as_deref();
    let content = match args.to {
        Target::Puzzle(_) => Content::Puzzles,
        Target::Pdf => {
            let path = path.ok_or(Failure::bad_input("--to pdf needs --output FILE"))?;
            let file = Destination::open_for("pdf", path, &args.puzzles, args.overwrite)?;
            let puzzles = args.reading.puzzles(&args.puzzles, console);
            return args
                .printing
                .booklet(puzzles, file, args.overwrite, console);
        }
        _ => Content::Other,
    };
    let command = |console: &mut dyn Console| write_text(&args, console);
    write_to(
        path,
        content,
        &args.puzzles,
        args.overwrite,
        console,
        command,
    )
}

fn write_text(args: &Args, console: &mut dyn Console) -> Outcome {
    let puzzles = args.reading.puzzles(&args.puzzles, console);
    if args.to == Target::Svg {
        return args.printing.sheet(puzzles, console);
    }
    let mut used_ids = BTreeSet::new();
    let mut puzzles = puzzles.zip(1..).map(move |(named, position)| match named {
        Ok(named) if args.to == Target::Puzzle(Format::Csplib) => Ok(NamedPuzzle {
            puzzle: with_unused_id(named.puzzle, position, &mut used_ids),
            ..named
        }),
        other => other,
    });
    let batch = Batch {
        threads: Some(NonZeroUsize::MIN),
        blank_answer: None,
    };
    batch.run(&mut puzzles, console, &|item, console| {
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
        Target::MinizincModel => {
            minizinc_model(item.named.straight("--to minizinc-model")?).map_err(Failure::bad_input)
        }
        _ if item.is_one_of_several => only_one("a DIMACS file"),
        _ => Ok(dimacs(&item.named.straight("--to dimacs")?.problem())),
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
