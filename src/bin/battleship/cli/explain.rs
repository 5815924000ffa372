//! `battleship explain`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::batch;
use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::input::{self, Named, Reading};
use super::options::{at_least_one, seconds};
use super::report::{TIME_RAN_OUT, tell, why_unsolvable, wrap};
use battleship::Budget;
use battleship::board::Grid;
use battleship::puzzle::{
    Ambiguity, Conflict, Deduction, ExplainError, Explanation, GridReader, Mark, Puzzle, Solution,
    Uniqueness, Verdict,
};
use battleship::text::counted;

/// How far to go for an explanation.
#[derive(Clone, Copy)]
struct Bound {
    steps: usize,
    time: Option<Duration>,
}

const HINT_BOUND: Bound = Bound {
    steps: Solution::MAX_HINT_STEPS,
    time: Some(Duration::from_secs(5)),
};
/// The longest explanation of a CSPLib puzzle has about 2,300 steps, and takes under a second.
const FULL_BOUND: Bound = Bound {
    steps: 20_000,
    time: Some(Duration::from_secs(30)),
};
const NO_BOUND: Bound = Bound {
    steps: usize::MAX,
    time: None,
};
/// For the detail of a puzzle that hasn't exactly one solution, and for that of one whose fault is already named.
const DETAIL_TIME: Duration = Duration::from_secs(2);
const EXTRA_DETAIL_TIME: Duration = Duration::from_millis(250);
/// A conflict that is still longer than this, and may have clues to spare, tells a person nothing.
const MAX_UNPROVED_CLUES: usize = 30;

/// What is said of one puzzle.
struct Answer {
    exit: Exit,
    text: String,
    object: Value,
}

impl Answer {
    fn without_steps(exit: Exit, status: &str) -> Self {
        let object =
            json!({ "name": null, "status": status, "grade": null, "steps": [], "grid": null });
        Self {
            exit,
            text: String::new(),
            object,
        }
    }

    /// Also says `reason` at once, before any search for detail.
    fn announced(
        exit: Exit,
        status: &str,
        reason: &str,
        named: &Named,
        console: &mut dyn Console,
    ) -> Self {
        let mut answer = Self::without_steps(tell(named, reason, exit, console), status);
        answer.object["reason"] = reason.into();
        answer
    }
}

/// Solve a puzzle in steps that a person can follow, and grade it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship explain puzzle.txt
  battleship explain --next puzzle.txt my-grid.txt
  battleship explain 'https://puzz.link/p?battleship/4/3/11102013m0g6g/2/21o/11g'")]
pub(super) struct Args {
    /// Files, folders, URLs, Boats IDs, or - for standard input. With --next, a second one is your grid
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Give only the next step
    #[arg(long)]
    next: bool,
    /// Go on from this partly filled grid, with 0 in cells not yet filled
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,
    /// Print a JSON object for each puzzle, one to a line
    #[arg(long)]
    json: bool,
    /// Give up on a puzzle after this long [default: 30, or with --next 5]
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    timeout: Option<Duration>,
    /// Lift the bounds on steps and time. A hard puzzle may then take hours and millions of lines
    #[arg(long)]
    unbounded: bool,
    /// How many puzzles to work on at once [default: one for each core]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(mut args: Args, console: &mut dyn Console) -> Outcome {
    if args.next && args.puzzles.len() == 2 && args.grid.is_none() {
        args.grid = args.puzzles.pop();
    }
    let puzzles = args.reading.puzzles(&args.puzzles, console);
    let blank_answer = args
        .json
        .then(|| json!({ "grade": null, "steps": [], "grid": null }));
    batch::run_with_json(
        puzzles,
        args.threads,
        blank_answer,
        console,
        |named: &Named, is_several, console: &mut dyn Console| {
            if args.grid.is_some() && is_several {
                return Err(Failure::bad_input(
                    "a partly filled grid goes with one puzzle, but there are several",
                ));
            }
            let Answer {
                exit,
                text,
                mut object,
            } = args.answer(named, console)?;
            object["name"] = named.label().into();
            console.out(&match args.json {
                true => format!("{object}\n"),
                false if is_several => format!("# {}\n{text}\n", named.label()),
                false => text,
            })?;
            Ok(exit)
        },
    )
}

impl Args {
    fn bound(&self) -> Bound {
        let bound = match self.unbounded {
            true => NO_BOUND,
            false if self.next => HINT_BOUND,
            false => FULL_BOUND,
        };
        Bound {
            time: self.timeout.or(bound.time),
            ..bound
        }
    }

    fn answer(&self, named: &Named, console: &mut dyn Console) -> Outcome<Answer> {
        let marks = self
            .grid
            .as_deref()
            .map(|path| read_marks(&named.puzzle, path))
            .transpose()?;
        let budget = &Budget::default().timeout(self.bound().time);
        let mut puzzle = named.puzzle.clone();
        if let Some((origin, marks)) = marks {
            match puzzle.judge(&marks, budget)? {
                Verdict::Wrong { reason, .. } => {
                    return Err(Failure::Message(Exit::No, format!("{origin}: {reason}")));
                }
                Verdict::Unknown => {
                    return Ok(self.give_up(&ExplainError::TimedOut, named, console));
                }
                // The fault is the puzzle's own, and is looked for without the marks.
                Verdict::Unsolvable => {}
                _ => puzzle = puzzle.with_marks(&marks),
            }
        }
        let explanation = match puzzle.uniqueness(budget)? {
            Uniqueness::Unique(solution) if self.next => solution.hint(self.bound().steps, budget),
            Uniqueness::Unique(solution) => solution.explain(self.bound().steps, budget),
            Uniqueness::Ambiguous(ambiguity) => {
                return self.show_differences(ambiguity, named, budget, console);
            }
            Uniqueness::Unsolvable(conflict) => {
                return self.show_conflict(conflict, named, budget, console);
            }
            Uniqueness::Unknown => Err(ExplainError::TimedOut),
        };
        match explanation {
            Ok(explanation) => Ok(self.present(&puzzle, &explanation)),
            Err(ExplainError::Solver(error)) => Err(error.into()),
            Err(error) => Ok(self.give_up(&error, named, console)),
        }
    }

    fn give_up(&self, error: &ExplainError, named: &Named, console: &mut dyn Console) -> Answer {
        let subject = if self.next {
            "the next step"
        } else {
            "the puzzle"
        };
        let too_hard = |bound: String| {
            format!("{subject} is too hard to explain in {bound}; --unbounded lifts that bound")
        };
        let reason = match (error, self.bound()) {
            (ExplainError::TooLong, bound) => too_hard(counted(bound.steps, "step")),
            (
                _,
                Bound {
                    time: Some(time), ..
                },
            ) if self.timeout.is_none() => too_hard(format!("{} seconds", time.as_secs())),
            _ => format!("unknown: {TIME_RAN_OUT}"),
        };
        Answer::announced(Exit::GaveUp, "unknown", &reason, named, console)
    }

    fn detail_budget(&self, budget: &Budget, time: Duration) -> Budget {
        budget.clone().timeout((!self.unbounded).then_some(time))
    }

    fn present(&self, puzzle: &Puzzle, explanation: &Explanation) -> Answer {
        let mut after = puzzle.hints().clone();
        explanation
            .steps
            .iter()
            .flat_map(|step| &step.decides)
            .for_each(|&(cell, mark)| after[cell] = mark);
        // A hint mustn't give the rest away.
        let grid = puzzle.alphabet().write(if self.next {
            &after
        } else {
            &explanation.solution
        });
        let (grade, mut text) = (explanation.grade().name(), String::new());
        for (step, number) in explanation.steps.iter().zip(1..) {
            write_step(
                &mut text,
                &if self.next {
                    String::new()
                } else {
                    format!("{number}. ")
                },
                step,
            );
        }
        match (self.next, text.is_empty()) {
            (true, true) => text += "The grid is complete.\n",
            (true, false) => {}
            (false, _) => text += &format!("\n{grid}\nGrade: {grade}\n"),
        }
        let grid = grid.lines().collect_vec();
        let object = json!({ "name": null, "status": "solved", "grade": grade, "steps": explanation.steps, "grid": grid });
        Answer {
            exit: Exit::Done,
            text,
            object,
        }
    }

    fn show_differences(
        &self,
        mut ambiguity: Ambiguity,
        named: &Named,
        budget: &Budget,
        console: &mut dyn Console,
    ) -> Outcome<Answer> {
        let mut answer = Answer::announced(
            Exit::No,
            "ambiguous",
            "not unique: there is more than one solution",
            named,
            console,
        );
        ambiguity.settle(&self.detail_budget(budget, DETAIL_TIME))?;
        let (alphabet, common) = (named.puzzle.alphabet(), ambiguity.common());
        answer.object["grid"] = alphabet.write(&common).lines().collect();
        answer.object["differ"] = json!(ambiguity.differing().collect_vec());
        answer.object["unsettled"] = json!(ambiguity.unsettled().collect_vec());

        let mut picture = Grid::from_fn(common.size(), |cell| alphabet.character(common[cell]));
        let unsettled = ambiguity
            .unsettled()
            .filter(|&cell| common[cell] == Mark::Unknown)
            .collect_vec();
        unsettled.iter().for_each(|&cell| picture[cell] = '?');
        let heading = if unsettled.is_empty() {
            "The solutions differ at the cells marked 0, and agree on the rest:"
        } else {
            "The solutions differ at the cells marked 0, and perhaps at those marked ?, which\n\
             --unbounded would settle. They agree on the rest:"
        };
        answer.text = format!(
            "{heading}\n\n{}\n",
            picture.rows().map(String::from_iter).join("\n")
        );
        Ok(answer)
    }

    fn show_conflict(
        &self,
        mut conflict: Conflict,
        named: &Named,
        budget: &Budget,
        console: &mut dyn Console,
    ) -> Outcome<Answer> {
        let reason = format!("no solution: {}", why_unsolvable(named, budget));
        let mut answer = Answer::announced(Exit::No, "unsolvable", &reason, named, console);
        let time = if named.puzzle.diagnose().is_err() {
            EXTRA_DETAIL_TIME
        } else {
            DETAIL_TIME
        };
        conflict.narrow(&self.detail_budget(budget, time))?;
        answer.object["conflict"] = conflict.clues().iter().map(ToString::to_string).collect();
        answer.object["minimal"] = conflict.is_minimal().into();

        let lines: String = conflict
            .clues()
            .iter()
            .map(|clue| format!("  {clue}\n"))
            .collect();
        answer.text = match conflict.clues().len() {
            0 => "The fleet can't fit, whatever the clues.\n".to_owned(),
            _ if conflict.is_minimal() => {
                format!(
                    "With this fleet, these clues can't all hold, though any fewer of them can:\n{lines}"
                )
            }
            1..=MAX_UNPROVED_CLUES => {
                format!(
                    "With this fleet, these clues can't all hold; --unbounded may find fewer:\n{lines}"
                )
            }
            many => {
                format!("The conflict is among {many} clues; --unbounded narrows it further.\n")
            }
        };
        Ok(answer)
    }
}

/// A person's partly filled grid, and its name for messages.
fn read_marks(puzzle: &Puzzle, path: &Path) -> Outcome<(String, Grid<Mark>)> {
    let (origin, input) = input::open(path)?;
    let grid = GridReader::new(input)
        .read(puzzle.size())
        .map_err(|error| Failure::reading(&origin, error))?;
    let grid = grid.ok_or_else(|| Failure::bad_input(format!("there is no grid in {origin}")))?;
    Ok((origin, grid))
}

/// The step after `label`, wrapped to 80 columns, with its chain indented below it.
fn write_step(text: &mut String, label: &str, step: &Deduction) {
    let indent = " ".repeat(label.len());
    for (line, prefix) in wrap(&step.text, 80usize.saturating_sub(label.len()).max(40))
        .iter()
        .zip(
            [label]
                .into_iter()
                .chain(std::iter::repeat(indent.as_str())),
        )
    {
        *text += &format!("{prefix}{line}\n");
    }
    step.chain
        .iter()
        .for_each(|link| write_step(text, &format!("{indent}- "), link));
}
