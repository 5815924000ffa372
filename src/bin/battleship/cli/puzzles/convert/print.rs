//! Puzzles to print: an SVG sheet, or a PDF booklet.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::Target;
use crate::cli::files::destination::{Destination, Overwrite};
use crate::cli::files::input::NamedPuzzle;
use crate::cli::options::{at_least_one, one_of, refuse_idle, seconds};
use crate::cli::printing::activity::Working;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::puzzles::reasons::{TIME_RAN_OUT, no_solution};
use battleship::Budget;
use battleship::board::Grid;
use battleship::puzzle::{Booklet, Figure, Mark, Paper, sheet, sheet_cell_mm};
use battleship::solver::{Report, Solver};

const DEFAULT_TITLE: &str = "Battleship Solitaire";
/// A smaller cell is hard to fill in.
const MIN_CELL_MM: f64 = 5.0;

#[derive(clap::Args)]
pub(super) struct Printing {
    /// With --to svg: draw the solutions
    #[arg(long)]
    solution: bool,
    /// With --to svg: how many puzzles go side by side [default: what fits A4 best]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    per_row: Option<NonZeroUsize>,
    /// With --to pdf: the booklet's title [default: Battleship Solitaire]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// With --to pdf: the size of its pages [default: a4]
    #[arg(long, value_parser = one_of(Paper::ALL), ignore_case = true)]
    paper: Option<Paper>,
    /// With --solution or --to pdf: give up on a puzzle after this long
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
}

impl Printing {
    pub fn refuse_idle_flags(&self, target: Target) -> Outcome<()> {
        let (is_svg, is_pdf) = (target == Target::Svg, target == Target::Pdf);
        refuse_idle("--solution", self.solution && !is_svg, "--to svg")?;
        refuse_idle("--per-row", self.per_row.is_some() && !is_svg, "--to svg")?;
        refuse_idle("--title", self.title.is_some() && !is_pdf, "--to pdf")?;
        refuse_idle("--paper", self.paper.is_some() && !is_pdf, "--to pdf")
    }

    pub fn sheet(
        &self,
        puzzles: impl Iterator<Item = Outcome<NamedPuzzle>>,
        console: &mut dyn Console,
    ) -> Outcome {
        let mut figures = Vec::new();
        let worst = for_each(puzzles, console, |named| {
            let grid = match self.solution {
                true => self.only_solution(&named)?,
                false => named.puzzle.hints().clone(),
            };
            figures.push(Figure::new(named.puzzle, &grid));
            Ok(())
        });
        if figures.is_empty() {
            return Ok(worst);
        }
        let per_row = self.per_row.map(NonZeroUsize::get);
        console.out(&sheet(&figures, per_row))?;
        let cell = sheet_cell_mm(&figures, per_row);
        if cell < MIN_CELL_MM && figures.len() > 1 && !self.solution {
            console.err(&format!(
                "On one page the cells are {cell:.1} mm wide; `--to pdf --output FILE` makes a booklet with room to write.\n"
            ));
        }
        Ok(worst)
    }

    pub fn booklet(
        &self,
        puzzles: impl Iterator<Item = Outcome<NamedPuzzle>>,
        mut destination: Destination,
        overwrite: Overwrite,
        console: &mut dyn Console,
    ) -> Outcome {
        let title = self.title.as_deref().unwrap_or(DEFAULT_TITLE);
        let mut booklet = Booklet::new(title, self.paper.unwrap_or_default())
            .map_err(|error| Failure::bad_input(format!("{error}; choose another --title")))?;
        let mut lacks_a_name = false;
        let worst = for_each(puzzles, console, |named| {
            let solution = self.only_solution(&named)?;
            lacks_a_name |= !named.puzzle.name().is_none_or(Booklet::can_print);
            let rating = named.puzzle.label();
            booklet.add(named.puzzle, &solution, rating.map(|it| it.grade));
            Ok(())
        });
        if lacks_a_name {
            console.err("warning: names that aren't in Western European letters are left out; --to svg shows them\n");
        }
        if !booklet.is_empty() {
            destination.append(booklet.to_pdf())?;
            destination.finish(worst == Exit::Done || overwrite.force, console)?;
        }
        Ok(worst)
    }

    fn only_solution(&self, named: &NamedPuzzle) -> Outcome<Grid<Mark>> {
        const AMBIGUOUS: &str =
            "not unique, so there is no one solution to draw; `solve --unique` shows two";
        let budget = Budget::default().timeout(self.timeout);
        let (layouts, report) = match named.puzzle.diagnose() {
            Ok(()) => Solver::default()
                .budget(budget.clone())
                .limit(2)
                .all(&named.puzzle.problem())?,
            Err(_) => (Vec::new(), Report::REFUTED),
        };
        let (exit, reason) = match &layouts[..] {
            _ if report.gave_up() => (Exit::GaveUp, TIME_RAN_OUT.to_owned()),
            [] => (Exit::No, no_solution(named, &budget)),
            [only] => return Ok(named.puzzle.draw(only)),
            _ => (Exit::No, AMBIGUOUS.to_owned()),
        };
        Err(Failure::Message(exit, format!("{}: {reason}", named.name)))
    }
}

/// A puzzle that fails is reported and left out. Returns the highest exit code.
fn for_each(
    puzzles: impl Iterator<Item = Outcome<NamedPuzzle>>,
    console: &mut dyn Console,
    mut add: impl FnMut(NamedPuzzle) -> Outcome<()>,
) -> Exit {
    let mut worst = Exit::Done;
    for named in puzzles {
        let _working = Working::begin();
        let named = named.inspect(|named| named.tell_caveats(console));
        if let Err(failure) = named.and_then(&mut add) {
            worst = worst.max(console.report(&failure));
        }
    }
    worst
}
