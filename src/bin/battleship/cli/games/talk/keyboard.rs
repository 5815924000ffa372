//! Reads a line with editing and history. Unlike a blocking editor, it can be woken by news.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue, style};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::Talk;
use crate::cli::printing::exit::Failure;

/// How often it looks whether there is news.
const TICK: Duration = Duration::from_millis(100);

pub(super) enum Typed {
    /// Ctrl-C, and Ctrl-D on an empty line, come as `quit`.
    Line(String),
    /// The line so far is kept for the next call.
    Resized,
    News,
}

#[derive(Default)]
pub(super) struct Keyboard {
    input: Input,
    history: Vec<String>,
}

/// While `read` runs, keys come one by one, and aren't echoed.
fn in_raw_mode<T>(read: impl FnOnce() -> io::Result<T>) -> Talk<T> {
    struct Restore;
    impl Drop for Restore {
        fn drop(&mut self) {
            _ = terminal::disable_raw_mode();
        }
    }
    let _restore = Restore;
    let read = terminal::enable_raw_mode().and_then(|()| read());
    Ok(read.map_err(|error| Failure::cannot("read", "the keyboard", error))?)
}

impl Keyboard {
    /// Edits on the cursor's row, after `prompt`, which may change meanwhile. It clears `has_news`
    /// when it returns for that.
    pub fn read(&mut self, prompt: &dyn Fn() -> String, has_news: &AtomicBool) -> Talk<Typed> {
        in_raw_mode(|| self.edit(prompt, has_news))
    }

    fn edit(&mut self, prompt: &dyn Fn() -> String, has_news: &AtomicBool) -> io::Result<Typed> {
        let mut recalled = self.history.len();
        loop {
            let mut shown = prompt();
            self.draw(&shown)?;
            while !event::poll(TICK)? {
                if shown != prompt() {
                    shown = prompt();
                    self.draw(&shown)?;
                }
                if has_news.swap(false, Ordering::Relaxed) {
                    return Ok(Typed::News);
                }
            }
            let event = event::read()?;
            let key = match event {
                Event::Resize(..) => return Ok(Typed::Resized),
                Event::Key(key) if key.kind != KeyEventKind::Release => key,
                _ => continue,
            };
            let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
            match key.code {
                KeyCode::Enter => return Ok(self.finish()),
                // What was typed ahead has a line feed for its Enter.
                KeyCode::Char('j') if has_control => return Ok(self.finish()),
                KeyCode::Char('c') if has_control => break,
                KeyCode::Char('d') if has_control && self.input.value().is_empty() => break,
                KeyCode::Up | KeyCode::Down => {
                    recalled = match key.code {
                        KeyCode::Up => recalled.saturating_sub(1),
                        _ => self.history.len().min(recalled + 1),
                    };
                    self.input =
                        Input::new(self.history.get(recalled).cloned().unwrap_or_default());
                }
                _ => _ = self.input.handle_event(&event),
            }
        }
        self.input.reset();
        Ok(Typed::Line("quit".to_owned()))
    }

    /// Drops the line so far, and every key until none has come for `quiet`.
    pub fn discard(&mut self, quiet: Duration) -> Talk {
        self.input.reset();
        in_raw_mode(|| {
            while event::poll(quiet)? {
                event::read()?;
            }
            Ok(())
        })
    }

    /// So that the next person can't call up this one's placements and moves.
    pub fn forget(&mut self) {
        self.history.clear();
    }

    fn finish(&mut self) -> Typed {
        let line = self.input.value_and_reset();
        if !line.trim().is_empty() {
            self.history.push(line.clone());
        }
        Typed::Line(line)
    }

    /// A line that is too long scrolls sideways, and at last pushes the prompt out.
    fn draw(&self, prompt: &str) -> io::Result<()> {
        let line = format!("{prompt}{}", self.input.value());
        let at = prompt.chars().count() + self.input.cursor();
        let room = size().0.saturating_sub(1);
        let skipped = at.saturating_sub(room);
        let shown: String = line.chars().skip(skipped).take(room).collect();
        let mut out = io::stdout();
        queue!(
            out,
            cursor::MoveToColumn(0),
            style::Print(shown),
            Clear(ClearType::UntilNewLine),
            cursor::MoveToColumn((at - skipped) as u16)
        )?;
        out.flush()
    }
}

/// The terminal's columns and rows, or the classic ones if it doesn't say.
pub(super) fn size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}
