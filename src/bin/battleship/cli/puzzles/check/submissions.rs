//! Many files of solutions, with a row for each.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::verdict::Judge;
use crate::cli::files::folder;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::cli::printing::{json, table};
use crate::words::printable;

#[derive(Serialize)]
struct Row {
    file: String,
    correct: bool,
    /// The first fault.
    reason: Option<String>,
    #[serde(skip)]
    exit: Exit,
}

pub(super) fn check_all(judge: &Judge, console: &mut dyn Console) -> Outcome {
    let args = &judge.args;
    let mut rows = Vec::new();
    for file in files(&args.solutions, &args.puzzle) {
        let row = row(judge, &file);
        if args.json {
            console.out(&json::line(&row)?)?;
        } else if !args.csv {
            let verdict = row.reason.as_deref().unwrap_or("correct");
            console.out(&format!("{}{verdict}\n", table::name_column(&row.file)))?;
        }
        rows.push(row);
    }
    if args.csv {
        console.out(&table::csv(&rows)?)?;
    } else if !args.json {
        let correct = rows.iter().filter(|row| row.correct).count();
        console.err(&format!("{correct} of {} correct\n", rows.len()));
    }
    Ok(rows.iter().map(|row| row.exit).max().unwrap_or_default())
}

/// Each of `paths`, or every file below it but the puzzle. A folder with nothing in it stands for
/// a submission that is missing.
fn files(paths: &[PathBuf], puzzle: &Path) -> Vec<PathBuf> {
    let puzzle = puzzle.canonicalize().ok();
    let mut files: Vec<PathBuf> = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        // What can't be looked into gets a row too, which says why.
        let entries = folder::visible_entries(path).map(|entry| match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => error.path().unwrap_or(path).to_owned(),
        });
        for file in entries.filter(|it| puzzle.is_none() || it.canonicalize().ok() != puzzle) {
            files.pop_if(|last| file.starts_with(last));
            files.push(file);
        }
    }
    files
}

fn row(judge: &Judge, file: &Path) -> Row {
    let mut exit = Exit::Done;
    let mut reasons = Vec::new();
    for judgement in judge.file(file) {
        match judgement {
            Ok(it) if it.exit == Exit::Done => {}
            Ok(it) => {
                exit = exit.max(it.exit);
                reasons.push(match judge.puzzles.len() {
                    1 => it.text,
                    _ => format!("{}: {}", it.puzzle.name, it.text),
                });
            }
            Err(failure) => {
                exit = exit.max(judge.exit_for(&failure));
                reasons.push(match failure {
                    Failure::Parse(_, error) => format!("unreadable: {error}"),
                    other => format!("unreadable: {other}"),
                });
            }
        }
    }
    Row {
        file: printable(&file.to_string_lossy()),
        correct: reasons.is_empty(),
        reason: reasons.first().map(|it| printable(it)),
        exit,
    }
}
