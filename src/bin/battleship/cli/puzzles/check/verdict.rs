//! What is said of the grids in one file.

use std::path::Path;

use super::Args;
use crate::cli::files::input::{self, NamedPuzzle};
use crate::cli::printing::activity::Working;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::puzzles::reasons::{TIME_RAN_OUT, no_solution, swap_advice};
use crate::words::counted;
use battleship::Budget;
use battleship::board::Grid;
use battleship::puzzle::{Alphabet, GridReader, Mark, Puzzle, Verdict};

pub(super) struct Judge {
    pub puzzles: Vec<NamedPuzzle>,
    pub args: Args,
}

pub(super) struct Judgement<'a> {
    pub puzzle: &'a NamedPuzzle,
    pub exit: Exit,
    pub text: String,
}

impl Judge {
    /// A judgement for each puzzle, up to the first grid that can't be read.
    pub fn file(&self, path: &Path) -> Vec<Outcome<Judgement<'_>>> {
        let mut judgements = Vec::new();
        if let Err(failure) = self.judge_grids(path, &mut judgements) {
            judgements.push(Err(failure));
        }
        judgements
    }

    /// In grading, a submission that can't be read is a wrong one.
    pub fn exit_for(&self, failure: &Failure) -> Exit {
        match failure.exit() {
            Exit::BadInput if self.args.strict => Exit::No,
            exit => exit,
        }
    }

    fn judge_grids<'a>(
        &'a self,
        path: &Path,
        judgements: &mut Vec<Outcome<Judgement<'a>>>,
    ) -> Outcome<()> {
        if path.is_dir() {
            return Err(Failure::bad_input("the folder holds no file"));
        }
        let (origin, input) = input::open(path)?;
        let mut grids = GridReader::new(input);
        let unreadable = |error| Failure::reading(&origin, error);
        // Grids are matched to puzzles by position, so an unreadable one ends the file.
        for (index, named) in self.puzzles.iter().enumerate() {
            let later = &self.puzzles[index + 1..];
            let name = grids.next_name().map_err(unreadable)?;
            let belongs_to_later = name.is_some_and(|name| {
                name != named.label() && later.iter().any(|other| other.label() == name)
            });
            let grid = if belongs_to_later {
                None
            } else {
                grids.read_for(&named.puzzle).map_err(unreadable)?
            };
            let Some(grid) = grid else {
                let missing = format!("{origin} has no grid for {}", named.name);
                judgements.push(Err(Failure::bad_input(missing)));
                continue;
            };
            if later.is_empty() {
                grids.expect_end().map_err(unreadable)?;
            }
            let verdict = self.grid(named, &grid, grids.characters());
            judgements.push(verdict.map(|(exit, text)| Judgement {
                puzzle: named,
                exit,
                text,
            }));
        }
        Ok(())
    }

    fn grid(
        &self,
        named: &NamedPuzzle,
        grid: &Grid<Mark>,
        characters: &str,
    ) -> Outcome<(Exit, String)> {
        if self.args.strict
            && let Some(reason) = fault_of_form(grid, characters, &named.puzzle, self.args.alphabet)
        {
            return Ok((Exit::No, format!("wrong: {reason}")));
        }
        let _working = Working::begin();
        let budget = &Budget::default().timeout(self.args.timeout);
        let is_correct_when_swapped = || {
            let swapped = named.puzzle.swapped();
            swapped.is_some_and(|puzzle| matches!(puzzle.judge(grid, budget), Ok(Verdict::Solved)))
        };
        Ok(match named.puzzle.judge(grid, budget)? {
            Verdict::Solved => (Exit::Done, "correct".to_owned()),
            Verdict::RightSoFar { blanks } => {
                let blanks = counted(blanks, "cell");
                (Exit::No, format!("no mistakes so far; {blanks} to go"))
            }
            Verdict::Wrong { reason, cell: None } if is_correct_when_swapped() => {
                let advice = swap_advice(named);
                let swapped = format!("The count lines look swapped: it is correct {advice}");
                (Exit::No, format!("wrong: {reason}. {swapped}"))
            }
            Verdict::Wrong { reason, .. } => (Exit::No, format!("wrong: {reason}")),
            Verdict::Unsolvable => {
                let reason = no_solution(named, budget);
                (Exit::No, format!("the puzzle has {reason}"))
            }
            _ => (Exit::GaveUp, format!("unknown: {TIME_RAN_OUT}")),
        })
    }
}

/// Why `grid` isn't complete and in the seven symbols, or else in the `wanted` alphabet or
/// the puzzle's own.
fn fault_of_form(
    grid: &Grid<Mark>,
    characters: &str,
    puzzle: &Puzzle,
    wanted: Option<Alphabet>,
) -> Option<String> {
    let marks = || grid.iter().map(|(_, &mark)| mark);
    let blanks = marks().filter(|&mark| mark == Mark::Unknown).count();
    if blanks > 0 {
        return Some(format!(
            "the grid is incomplete, with {} blank",
            counted(blanks, "cell")
        ));
    }
    let stray_in = |alphabet: Alphabet| {
        let solution = alphabet.write_solution(grid, puzzle.hints());
        let corners = if puzzle.is_straight() { "" } else { "*F7LJ" };
        let is_written = |it: char| it != '*' && solution.contains(it) || corners.contains(it);
        characters.chars().find(|&it| !is_written(it))
    };
    let stray = stray_in(wanted.unwrap_or(puzzle.alphabet())).and(stray_in(Alphabet::Symbols))?;
    Some(format!(
        "`{stray}` is not one of the seven symbols . S < > ^ v M"
    ))
}
