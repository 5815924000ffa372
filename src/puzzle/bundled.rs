//! The puzzles that are built into the program, for comparing methods.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use crate::order::InOrder;

static SIXES: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles/6x6");
static LADDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles/ladder");

/// One of their files.
pub struct Bundled {
    /// Its path below `puzzles`.
    pub name: String,
    /// In the native format.
    pub text: &'static [u8],
}

/// The 6x6 puzzles and then the ladder of larger ones, smallest first.
pub fn puzzles() -> impl Iterator<Item = Bundled> {
    let folders = [("6x6", &SIXES), ("ladder", &LADDER)];
    folders.into_iter().flat_map(|(folder, files)| {
        let is_puzzle = |file: &&File| file.path().extension().is_some_and(|it| it == "txt");
        let stem = |file: &&'static File| file.path().file_stem().map(Path::new);
        let files = files.files().filter(is_puzzle).in_order_by_key(stem);
        files.map(move |file| Bundled {
            name: format!("{folder}/{}", file.path().display()),
            text: file.contents(),
        })
    })
}
