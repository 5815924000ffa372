//! What the methods are compared on: puzzles, and positions of a game.

use std::cell::OnceCell;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::cli::files::folder::Wanted;
use crate::cli::files::game_files::view_of;
use crate::cli::files::input::{NamedPuzzle, Reading, open};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::words::printable;
use battleship::ai::Belief;
use battleship::game::Position;
use battleship::model::Problem;
use battleship::puzzle::bundled;
use battleship::puzzle::{Grade, Puzzle};

/// More than the largest position file.
const HEAD_BYTES: u64 = 1 << 20;

pub(super) struct Case {
    /// Safe for a terminal.
    pub name: String,
    pub problem: Problem,
    /// `None` for a position.
    pub puzzle: Option<Puzzle>,
    grade: OnceCell<Option<Grade>>,
}

impl Case {
    /// Only a puzzle with one solution has one.
    pub fn grade(&self) -> Option<Grade> {
        *(self.grade).get_or_init(|| Some(self.puzzle.as_ref()?.label()?.grade))
    }
}

impl From<NamedPuzzle> for Case {
    fn from(named: NamedPuzzle) -> Self {
        Self {
            name: named.label(),
            problem: named.puzzle.problem(),
            puzzle: Some(named.puzzle),
            grade: OnceCell::new(),
        }
    }
}

/// The bundled puzzles, smallest first.
pub(super) fn bundled() -> Vec<Outcome<Case>> {
    bundled::puzzles()
        .flat_map(|file| Reading::default().read(file.name, Box::new(file.text)))
        .map_ok(Case::from)
        .collect()
}

pub(super) fn read(
    paths: &[PathBuf],
    reading: &Reading,
    console: &mut dyn Console,
) -> Vec<Outcome<Case>> {
    let files = reading.files(paths, Wanted::PuzzlesAndPositions, console);
    let cases = files
        .into_iter()
        .map(|file| read_file(&file?, reading, console));
    cases.flatten_ok().map(Result::flatten).collect()
}

fn read_file(
    path: &Path,
    reading: &Reading,
    console: &mut dyn Console,
) -> Outcome<Vec<Outcome<Case>>> {
    let (origin, mut input) = open(path)?;
    let mut head = Vec::new();
    let read = input.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    read.map_err(|error| Failure::cannot("read", &origin, error))?;
    let Ok(position) = Position::read(&head[..]) else {
        let puzzles = reading.read(origin, Box::new(Cursor::new(head).chain(input)));
        let case = |named: NamedPuzzle| {
            named.tell_caveats(console);
            Case::from(named)
        };
        return Ok(puzzles.map_ok(case).collect());
    };
    let view = view_of(&position, path, &origin)?;
    let problem = Belief::problem(view.rules(), view.observations())
        .map_err(|error| Failure::cannot("compare methods on", &origin, error))?;
    Ok(vec![Ok(Case {
        name: printable(&origin),
        problem,
        puzzle: None,
        grade: OnceCell::new(),
    })])
}
