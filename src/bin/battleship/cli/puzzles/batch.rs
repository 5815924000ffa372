//! Runs one job on each puzzle of a stream, with the output in input order.

use std::num::NonZeroUsize;

use serde_json::Value;

use crate::cli::files::input::NamedPuzzle;
use crate::cli::options::thread_count;
use crate::cli::parallel;
use crate::cli::printing::activity::Working;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::json;

/// One puzzle of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub named: &'a NamedPuzzle,
    /// Whether the input holds more than one, so that each answer must say whose it is.
    pub is_one_of_several: bool,
}

/// How to run a batch.
pub(crate) struct Batch {
    /// `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// With `--json`, a puzzle that can't be read gets an object too, which ends with these keys.
    pub blank_answer: Option<Value>,
}

impl Batch {
    /// Returns the highest exit code. Its arguments are `dyn`, so that it is compiled once.
    pub fn run(
        &self,
        puzzles: &mut (dyn Iterator<Item = Outcome<NamedPuzzle>> + Send),
        console: &mut dyn Console,
        job: &(dyn Fn(Item, &mut dyn Console) -> Outcome + Sync),
    ) -> Outcome {
        let head: Vec<_> = puzzles.take(2).collect();
        let is_several = head.len() > 1;
        // A stream that has ended isn't asked again, as a terminal would wait for more.
        let rest = is_several.then_some(puzzles).into_iter().flatten();
        let puzzles = head.into_iter().chain(rest);

        let work = |puzzle: Outcome<NamedPuzzle>, console: &mut dyn Console| {
            let outcome = match puzzle {
                Ok(named) => {
                    named.tell_caveats(console);
                    let item = Item {
                        named: &named,
                        is_one_of_several: is_several,
                    };
                    job(item, console)
                }
                Err(failure) => {
                    if let Some(blank) = &self.blank_answer {
                        let object = json::merged([json::invalid(&failure), blank.clone()]);
                        console.out(&json::line(&object)?)?;
                    }
                    Err(failure)
                }
            };
            match outcome {
                // Only output that can't be written ends the whole batch.
                Ok(_) | Err(Failure::Output(_)) => outcome,
                Err(failure) => Ok(console.report(&failure)),
            }
        };

        let _working = Working::begin();
        if is_several && let threads @ 2.. = thread_count(self.threads) {
            return parallel::run_in_order(puzzles, threads, console, work);
        }
        let mut worst = Exit::Done;
        for puzzle in puzzles {
            worst = worst.max(work(puzzle, console)?);
            console.flush_soon()?;
        }
        Ok(worst)
    }
}
