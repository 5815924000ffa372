//! `--output`: results go to a file, and messages still to standard error.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::destination::{Content, Destination, Overwrite, is_an_input};
use super::folder;
use super::input::or_standard_input;
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};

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
    let destination = Destination::open(path, content, &or_standard_input(inputs), overwrite)?;
    let earlier = is_among_inputs.then(|| File::open(path)).transpose();
    let earlier = earlier.map_err(|error| Failure::cannot("read", path.display(), error))?;
    let mut output = OutputFile {
        destination,
        unmatched: earlier.map(BufReader::new),
        has_results: false,
        messages: console,
    };
    let exit = command(&mut output)?;
    // A file among the puzzles of a folder may only be this command's own earlier output.
    let has_more = |mut rest: BufReader<File>| !rest.fill_buf().is_ok_and(<[u8]>::is_empty);
    if output.unmatched.is_some_and(has_more) {
        return Err(is_an_input(path));
    }
    if output.has_results || exit != Exit::BadInput {
        let may_replace = overwrite.force || output.has_results && exit <= Exit::No;
        output.destination.finish(may_replace, output.messages)?;
    }
    Ok(exit)
}

struct OutputFile<'a> {
    destination: Destination,
    /// Of a file among the inputs, the part that the new results haven't yet repeated.
    unmatched: Option<BufReader<File>>,
    has_results: bool,
    messages: &'a mut dyn Console,
}

impl Console for OutputFile<'_> {
    fn out(&mut self, text: &str) -> Outcome<()> {
        self.has_results |= !text.is_empty();
        if let Some(rest) = &mut self.unmatched {
            skip_if_next(rest, text).map_err(Failure::Output)?;
        }
        self.destination.append(text)
    }

    fn err(&mut self, text: &str) {
        self.messages.err(text);
    }

    fn flush(&mut self) -> Outcome<()> {
        self.destination.flush()
    }
}

fn skip_if_next(file: &mut BufReader<File>, text: &str) -> io::Result<()> {
    let mut next = Vec::new();
    file.take(text.len() as u64).read_to_end(&mut next)?;
    if next != text.as_bytes() {
        file.seek_relative(-(next.len() as i64))?;
    }
    Ok(())
}
