//! Where a command's results and messages go.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use super::activity;
use super::exit::{Exit, Failure, Outcome};

pub(super) trait Console {
    /// Writes a result to standard output.
    fn out(&mut self, text: &str) -> Outcome<()>;
    /// Writes a message to standard error. Colour is stripped where it isn't wanted.
    fn err(&mut self, text: &str);
    fn flush(&mut self) -> Outcome<()>;

    /// Tells the user of `failure`, and returns its exit code.
    fn report(&mut self, failure: &Failure) -> Exit {
        let exit = failure.exit();
        if exit != Exit::Done {
            self.err(&format!("{}\n", failure.render()));
        }
        exit
    }
}

/// The process's own streams.
pub(super) struct Streams {
    stdout: BufWriter<WatchedStdout>,
    is_terminal: bool,
}

impl Streams {
    pub fn new() -> Self {
        let stdout = WatchedStdout {
            inner: io::stdout(),
            is_pipe: stdout_is_pipe(),
        };
        Self {
            stdout: BufWriter::new(stdout),
            is_terminal: io::stdout().is_terminal(),
        }
    }
}

impl Console for Streams {
    fn out(&mut self, text: &str) -> Outcome<()> {
        if !self.is_terminal {
            return self
                .stdout
                .write_all(text.as_bytes())
                .map_err(Failure::Output);
        }
        let write = || {
            self.stdout
                .write_all(text.as_bytes())
                .and_then(|()| self.stdout.flush())
        };
        activity::show(text, write).map_err(Failure::Output)
    }

    fn err(&mut self, text: &str) {
        // Keeps the two streams in order. A failure here comes back with the next result, and a
        // failure to write a message has nowhere to be told.
        _ = self.flush();
        _ = activity::show(text, || anstream::stderr().write_all(text.as_bytes()));
    }

    fn flush(&mut self) -> Outcome<()> {
        self.stdout.flush().map_err(Failure::Output)
    }
}

/// Standard output, which stops the spinner before anything goes into a pipe. The program at the
/// other end may print it to the same terminal, at a time that we can't know.
struct WatchedStdout {
    inner: Stdout,
    is_pipe: bool,
}

impl Write for WatchedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_pipe {
            activity::switch_off();
        }
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Some shells join the programs of a pipeline with sockets.
#[cfg(unix)]
fn stdout_is_pipe() -> bool {
    use rustix::fs::{FileType, fstat};

    let kind = fstat(io::stdout()).map(|status| FileType::from_raw_mode(status.st_mode));
    matches!(kind, Ok(FileType::Fifo | FileType::Socket))
}

#[cfg(not(unix))]
fn stdout_is_pipe() -> bool {
    !io::stdout().is_terminal()
}

/// Output that is kept until its turn comes.
#[derive(Default)]
pub(super) struct Recording(Vec<Written>);

enum Written {
    Out(String),
    Err(String),
}

impl Recording {
    pub fn replay(self, console: &mut dyn Console) -> Outcome<()> {
        for written in self.0 {
            match written {
                Written::Out(text) => console.out(&text)?,
                Written::Err(text) => console.err(&text),
            }
        }
        Ok(())
    }
}

impl Console for Recording {
    fn out(&mut self, text: &str) -> Outcome<()> {
        self.0.push(Written::Out(text.to_owned()));
        Ok(())
    }

    fn err(&mut self, text: &str) {
        self.0.push(Written::Err(text.to_owned()));
    }

    fn flush(&mut self) -> Outcome<()> {
        Ok(())
    }
}

/// What standard output can show.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub is_terminal: bool,
    pub has_colour: bool,
}

impl Look {
    pub fn of_stdout() -> Self {
        // On Windows this also switches the console's escape sequences on.
        let choice = anstream::AutoStream::auto(io::stdout()).current_choice();
        Self {
            is_terminal: io::stdout().is_terminal(),
            has_colour: choice == anstream::ColorChoice::AlwaysAnsi,
        }
    }

    pub fn paint(self, text: &str, style: anstyle::Style) -> String {
        if self.has_colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }
}
