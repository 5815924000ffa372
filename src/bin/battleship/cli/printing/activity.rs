//! Shows on a terminal that a command is still working, once it has been silent for a moment.
//!
//! The spinner rewrites the terminal's last line, so it draws only while nobody else may be writing
//! there: not from a background job, and not once results have gone into a pipe.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_millis(500);
const FRAME_TIME: Duration = Duration::from_millis(125);
const FRAMES: [char; 4] = ['|', '/', '-', '\\'];

/// Like standard error, this belongs to the whole process. `None` unless that is a terminal.
static STATUS_LINE: LazyLock<Option<Mutex<StatusLine>>> = LazyLock::new(|| {
    io::stderr().is_terminal().then(|| {
        // Without the thread there is no spinner, and nothing else is lost.
        _ = thread::Builder::new().spawn(animate);
        Mutex::new(StatusLine {
            started: None,
            last_output: Instant::now(),
            is_mid_line: false,
            is_off: false,
            width_drawn: 0,
        })
    })
});

struct StatusLine {
    /// When the work began, while there is any.
    started: Option<Instant>,
    last_output: Instant,
    /// Drawing would overwrite the unfinished line.
    is_mid_line: bool,
    is_off: bool,
    width_drawn: usize,
}

impl StatusLine {
    fn draw(&mut self, frame: char) {
        let Some(started) = self.started else { return };
        let is_silent = started.max(self.last_output).elapsed() >= SILENCE;
        if self.is_off || self.is_mid_line || !is_silent {
            return;
        }
        if !is_in_foreground() {
            // What was drawn before Ctrl-Z has scrolled away, and mustn't be erased later.
            self.width_drawn = 0;
            return;
        }
        let seconds = started.elapsed().as_secs();
        let text = format!("{frame} working, {seconds} s (Ctrl-C stops it)");
        self.width_drawn = text.len();
        _ = write!(io::stderr(), "\r{text}");
    }

    fn erase(&mut self) {
        let width = std::mem::take(&mut self.width_drawn);
        if width > 0 && is_in_foreground() {
            _ = write!(io::stderr(), "\r{:width$}\r", "");
        }
    }
}

/// Whether this process is in the foreground job of the terminal that standard error is.
#[cfg(unix)]
pub(crate) fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stderr()) == Ok(rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub(crate) fn is_in_foreground() -> bool {
    true
}

fn status_line() -> Option<MutexGuard<'static, StatusLine>> {
    let locked = STATUS_LINE.as_ref()?.lock();
    Some(locked.unwrap_or_else(PoisonError::into_inner))
}

fn animate() {
    for frame in FRAMES.into_iter().cycle() {
        thread::sleep(FRAME_TIME);
        if let Some(mut line) = status_line() {
            line.draw(frame);
        }
    }
}

/// The command is shown to be working until this is dropped.
pub(crate) struct Working(());

impl Working {
    pub fn begin() -> Self {
        if let Some(mut line) = status_line() {
            line.started = Some(Instant::now());
        }
        Self(())
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        if let Some(mut line) = status_line() {
            line.started = None;
            line.erase();
        }
    }
}

/// Has `write` put `text` on the terminal, with the status line out of its way.
pub(crate) fn show<T>(text: &str, write: impl FnOnce() -> T) -> T {
    let Some(mut line) = status_line() else {
        return write();
    };
    line.erase();
    let result = write();
    line.is_mid_line = !text.ends_with('\n');
    line.last_output = Instant::now();
    result
}

/// Takes the status line away for the rest of the process.
pub(crate) fn switch_off() {
    if let Some(mut line) = status_line() {
        line.erase();
        line.is_off = true;
    }
}
