//! Exit codes, and the failures that end a command or one item of its batch.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;

use crate::words::printable;
use battleship::puzzle::ExplainError;
use battleship::solver::SolveError;
use battleship::text::{ParseError, ReadError};

/// With several puzzles the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Done = 0,
    No = 1,
    BadInput = 2,
    GaveUp = 3,
    /// A fault of ours, such as an answer that the checker refuses.
    Fault = 70,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub(crate) type Outcome<T = Exit> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    Message(Exit, String),
    /// An error in the named file.
    Parse(String, ParseError),
    /// Standard output can't be written.
    Output(io::Error),
}

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self::Message(Exit::BadInput, message.to_string())
    }

    pub fn fault(message: impl Display) -> Self {
        Self::Message(Exit::Fault, message.to_string())
    }

    pub fn cannot(verb: &str, path: impl Display, error: impl Display) -> Self {
        Self::bad_input(format!("cannot {verb} {path}: {error}"))
    }

    pub fn reading(origin: &str, error: ReadError) -> Self {
        match error {
            ReadError::Parse(error) => Self::Parse(origin.to_owned(), error),
            other => Self::cannot("read", origin, other),
        }
    }

    /// The exit code that it causes.
    pub fn exit(&self) -> Exit {
        match self {
            Self::Message(exit, _) => *exit,
            // Whoever closed the pipe has all that they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Done,
            Self::Output(_) | Self::Parse(..) => Exit::BadInput,
        }
    }

    /// The message in colour, with the line at fault if there is one.
    pub fn render(&self) -> String {
        match self {
            Self::Parse(origin, error) => render_with_excerpt(origin, error),
            _ => render_message(&self.to_string()),
        }
    }
}

/// The failure on one line.
impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Message(_, message) => f.write_str(message),
            Self::Parse(origin, error) => write!(f, "{origin}: {error}"),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self::fault(error)
    }
}

impl From<ExplainError> for Failure {
    fn from(error: ExplainError) -> Self {
        match error {
            ExplainError::Solver(error) => error.into(),
            other => Self::bad_input(other),
        }
    }
}

fn render_message(message: &str) -> String {
    let message = message.split('\n').map(printable).join("\n");
    Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))])
}

fn render_with_excerpt(origin: &str, error: &ParseError) -> String {
    let (excerpt, span) = error.excerpt();
    let snippet = Snippet::source(excerpt)
        .line_start(error.line())
        .path(printable(origin));
    let report = Level::ERROR
        .primary_title(printable(&error.to_string()))
        .element(snippet.annotation(AnnotationKind::Primary.span(span)))
        .elements(error.help().map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[report])
}
