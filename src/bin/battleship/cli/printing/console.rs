//! Where a command's results and messages go.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::activity;
use super::exit::{Exit, Failure, Outcome};

pub(crate) trait Console {
    /// Writes a result to standard output.
    fn out(&mut self, text: &str) -> Outcome<()>;
    /// Writes a message to standard error. Colour is stripped where it isn't wanted.
    fn err(&mut self, text: &str);
    fn flush(&mut self) -> Outcome<()>;

    /// For after each of many quick results, which would take as long to flush as to find.
    fn flush_soon(&mut self) -> Outcome<()> {
        self.flush()
    }

    /// Tells the user of `failure`, and returns its exit code.
    fn report(&mut self, failure: &Failure) -> Exit {
        let exit = failure.exit();
        if exit != Exit::Done {
            self.err(&format!("{}\n", failure.render()));
        }
        exit
    }
}

/// How long [`Console::flush_soon`] may leave results unwritten.
const FLUSH_DELAY: Duration = Duration::from_millis(20);

/// The process's own streams.
pub(crate) struct Streams {
    stdout: Arc<Mutex<BufWriter<WatchedStdout>>>,
    is_terminal: bool,
    last_flush: Option<Instant>,
    /// Whether a thread flushes what is left waiting, once one has been tried for.
    has_timer: Option<bool>,
}

impl Streams {
    pub fn new() -> Self {
        let stdout = WatchedStdout {
            is_pipe: stdout_is_pipe(),
        };
        Self {
            stdout: Arc::new(Mutex::new(BufWriter::new(stdout))),
            is_terminal: io::stdout().is_terminal(),
            last_flush: None,
            has_timer: None,
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A flush that fails keeps its bytes, so the next one by the main thread tells of it.
fn start_timer(stdout: &Arc<Mutex<BufWriter<WatchedStdout>>>) -> bool {
    let stdout = Arc::clone(stdout);
    let tick = move || {
        loop {
            thread::sleep(FLUSH_DELAY);
            _ = lock(&stdout).flush();
        }
    };
    thread::Builder::new().spawn(tick).is_ok()
}

impl Console for Streams {
    fn out(&mut self, text: &str) -> Outcome<()> {
        let write = || lock(&self.stdout).write_all(text.as_bytes());
        if !self.is_terminal {
            return write().map_err(Failure::Output);
        }
        let show = || write().and_then(|()| lock(&self.stdout).flush());
        activity::show(text, show).map_err(Failure::Output)
    }

    fn err(&mut self, text: &str) {
        // Keeps the two streams in order. A failure here comes back with the next result, and a
        // failure to write a message has nowhere to be told.
        _ = self.flush();
        _ = activity::show(text, || anstream::stderr().write_all(text.as_bytes()));
    }

    fn flush(&mut self) -> Outcome<()> {
        self.last_flush = Some(Instant::now());
        lock(&self.stdout).flush().map_err(Failure::Output)
    }

    fn flush_soon(&mut self) -> Outcome<()> {
        let is_quick = self.last_flush.is_some_and(|it| it.elapsed() < FLUSH_DELAY);
        if is_quick
            && *self
                .has_timer
                .get_or_insert_with(|| start_timer(&self.stdout))
        {
            return Ok(());
        }
        self.flush()
    }
}

/// Standard output, which stops the spinner before anything goes into a pipe. The program at the
/// other end may print it to the same terminal, at a time that we can't know.
struct WatchedStdout {
    is_pipe: bool,
}

impl Write for WatchedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_pipe {
            activity::switch_off();
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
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
pub(crate) struct Recording(Vec<Written>);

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
pub(crate) struct Look {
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
