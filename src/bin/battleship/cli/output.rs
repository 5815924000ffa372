//! `--output`: results go to a file, and messages still to standard error.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::cli::console::Console;
use crate::cli::exit::{Exit, Failure, Outcome};

/// Runs `command` with its results going to `path`, if there is one other than `-`.
pub(super) fn write_to(
    path: Option<&Path>,
    inputs: &[PathBuf],
    console: &mut dyn Console,
    command: impl FnOnce(&mut dyn Console) -> Outcome,
) -> Outcome {
    let Some(path) = path.filter(|&path| path != "-") else {
        return command(console);
    };
    let mut output = OutputFile::new(path, inputs, console)?;
    let exit = command(&mut output)?;
    output.finish(exit)
}

struct OutputFile<'a> {
    path: &'a Path,
    /// Made with the first result, so that a run on bad input leaves an earlier file alone.
    file: Option<BufWriter<File>>,
    messages: &'a mut dyn Console,
}

impl<'a> OutputFile<'a> {
    fn new(path: &'a Path, inputs: &[PathBuf], messages: &'a mut dyn Console) -> Outcome<Self> {
        let real = path.canonicalize().ok();
        if real.is_some() && inputs.iter().any(|it| it.canonicalize().ok() == real) {
            let reason = "it is the puzzle itself; choose another name";
            return Err(Failure::cannot("write", path.display(), reason));
        }
        Ok(Self {
            path,
            file: None,
            messages,
        })
    }

    /// A puzzle without a solution leaves the file empty, so that no stale answer stands for it.
    fn finish(mut self, exit: Exit) -> Outcome {
        if exit != Exit::BadInput {
            self.out("")?;
        }
        self.flush()?;
        Ok(exit)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(BufWriter::new(File::create(self.path)?)),
        };
        file.write_all(text.as_bytes())
    }

    fn failure(&self, error: io::Error) -> Failure {
        Failure::Output(io::Error::other(format!(
            "{}: {error}",
            self.path.display()
        )))
    }
}

impl Console for OutputFile<'_> {
    fn out(&mut self, text: &str) -> Outcome<()> {
        self.write(text).map_err(|error| self.failure(error))
    }

    fn err(&mut self, text: &str) {
        self.messages.err(text);
    }

    fn flush(&mut self) -> Outcome<()> {
        let flushed = self.file.as_mut().map_or(Ok(()), Write::flush);
        flushed.map_err(|error| self.failure(error))
    }
}
