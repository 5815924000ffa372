//! Questions and answers, a line at a time.

use std::io::{self, IsTerminal, Stdin};

use crate::cli::console::{Console, Look};
use crate::cli::exit::{Exit, Failure, Outcome};
use battleship::text::{Lines, capitalised};

/// Why a game stops before its end.
pub(in crate::cli) enum Stop {
    Quit,
    /// Unwinds a person's questions, up to where the resignation is played.
    Resigned,
    InputEnded,
    Failed(Failure),
}

pub(in crate::cli) type Talk<T = ()> = Result<T, Stop>;

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Stop {
    pub fn outcome(self, resume_command: Option<String>) -> Outcome {
        let advice = resume_command
            .map(|command| format!("; go on with: {command}"))
            .unwrap_or_default();
        match self {
            Self::Quit | Self::Resigned => Ok(Exit::Done),
            Self::InputEnded => Err(Failure::bad_input(format!(
                "the input ended before the game did{advice}"
            ))),
            Self::Failed(failure) => Err(failure),
        }
    }
}

pub(in crate::cli) struct Dialogue<'a> {
    console: &'a mut dyn Console,
    input: Lines<Stdin>,
    pub look: Look,
    /// Whether a person is at the keyboard and the screen.
    pub is_interactive: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(console: &'a mut dyn Console) -> Self {
        let look = Look::of_stdout();
        Self {
            console,
            input: Lines::new(io::stdin()),
            look,
            is_interactive: look.is_terminal && io::stdin().is_terminal(),
        }
    }

    pub fn say(&mut self, text: &str) -> Talk {
        self.console.out(&format!("{text}\n"))?;
        Ok(self.console.flush()?)
    }

    /// Says a clause as a sentence.
    pub fn explain(&mut self, clause: &dyn std::fmt::Display) -> Talk {
        self.say(&format!("{}.", capitalised(&clause.to_string())))
    }

    pub fn warn(&mut self, failure: &Failure) -> Talk {
        self.console.report(failure);
        Ok(())
    }

    /// The next line, without the spaces around it.
    pub fn ask(&mut self, prompt: &str) -> Talk<String> {
        self.say(prompt)?;
        let line = self
            .input
            .next()
            .ok_or(Stop::InputEnded)?
            .map_err(|error| Failure::cannot("read", "standard input", error))?;
        if line.text.len() > Lines::<Stdin>::MAX_LINE_BYTES {
            return Err(Failure::bad_input("a line of the input is longer than 1 MB").into());
        }
        let answer = line.text.trim();
        if answer.eq_ignore_ascii_case("quit") {
            Err(Stop::Quit)
        } else {
            Ok(answer.to_owned())
        }
    }

    /// Whether `lines` lines would push what is above them off the terminal.
    pub fn would_scroll_away(&self, lines: usize) -> bool {
        /// The usual lines of results that must stay in sight.
        const RESULTS: usize = 7;
        self.is_interactive
            && terminal_size::terminal_size()
                .is_some_and(|(_, height)| usize::from(height.0) < lines + RESULTS)
    }

    /// Clears the screen and then its scrollback, into which some terminals move what they clear.
    pub fn clear(&mut self) -> Talk {
        Ok(self.console.out("\x1b[H\x1b[2J\x1b[3J")?)
    }
}
