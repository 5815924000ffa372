//! `--output`: results go to a file, and messages still to standard error.

use std::path::{Path, PathBuf};

use super::destination::{Content, Destination, Overwrite, is_an_input};
use super::folder;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Outcome};

/// Runs `command` with its results, which are this `content`, going to `path`, if there is one
/// other than `-`. No `inputs` means standard input.
pub(crate) fn write_to(
    path: Option<&Path>,
    content: Content,
    inputs: &[PathBuf],
    overwrite: Overwrite,
    console: &mut dyn Console,
    command: impl FnOnce(&mut dyn Console) -> Outcome,
) -> Outcome {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        return command(console);
    };
    let is_among_inputs = Content::of(path) == Content::Puzzles
        && inputs.iter().any(|it| folder::holds_file(it, path));
    if is_among_inputs && content != Content::Puzzles {
        return Err(is_an_input(path));
    }
    let standard_input = [PathBuf::from("-")];
    let inputs = if inputs.is_empty() {
        &standard_input
    } else {
        inputs
    };
    let destination = Destination::open(path, content, inputs, overwrite)?;
    let mut output = OutputFile {
        destination,
        has_results: false,
        messages: console,
    };
    let exit = command(&mut output)?;
    let OutputFile {
        mut destination,
        has_results,
        ..
    } = output;
    // A file among the puzzles of a folder may only be this command's own earlier output.
    if is_among_inputs && destination.changes_content()? {
        return Err(is_an_input(path));
    }
    if has_results || exit != Exit::BadInput {
        let is_complete = has_results && exit <= Exit::No;
        destination.finish(is_complete || overwrite.force, console)?;
    }
    Ok(exit)
}

struct OutputFile<'a> {
    destination: Destination,
    has_results: bool,
    messages: &'a mut dyn Console,
}

impl Console for OutputFile<'_> {
    fn out(&mut self, text: &str) -> Outcome<()> {
        self.has_results |= !text.is_empty();
        self.destination.append(text)
    }

    fn err(&mut self, text: &str) {
        self.messages.err(text);
    }

    fn flush(&mut self) -> Outcome<()> {
        self.destination.flush()
    }
}
