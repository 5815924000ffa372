//! A person's place at the terminal, wherever the game itself is kept.

use rand::Rng;

use super::dialogue::{Dialogue, Stop, Talk};
use super::guidance;
use super::saving::{SaveFile, typed_path};
use battleship::ai::Effort;
use battleship::game::{Action, Illegal, Record, Seat, Stage, View};
use battleship::text::first_word;

/// The sentences that tell what came of an action, or the reason why it was refused.
pub(in crate::cli) type Answer = Result<Vec<String>, String>;

/// What keeps a game: this process, or a server.
pub(in crate::cli) trait Host {
    fn view(&self, seat: Seat) -> &View;

    fn rng(&self) -> impl Rng;

    /// The record, if this side may see all of it.
    fn record(&self) -> Option<&Record>;

    /// Takes a person's action.
    fn act(&mut self, seat: Seat, action: Action, dialogue: &mut Dialogue) -> Talk<Answer>;

    /// Finishes a stage of the setting up at random.
    fn leave_to_chance(&mut self, seat: Seat, dialogue: &mut Dialogue)
    -> Talk<Result<(), Illegal>>;
}

pub(in crate::cli) struct Desk<'a, H> {
    pub host: H,
    pub dialogue: Dialogue<'a>,
    /// For `hint` and `heat`.
    pub(super) effort: Effort,
    /// The results since the oceans were last drawn, to be repeated below them if they scroll away.
    pub(super) recent: Vec<String>,
    pub(super) is_cramped: bool,
}

impl<'a, H: Host> Desk<'a, H> {
    pub fn new(host: H, dialogue: Dialogue<'a>, effort: Effort) -> Self {
        Self {
            host,
            dialogue,
            effort,
            recent: Vec::new(),
            is_cramped: false,
        }
    }

    /// Has the person in `seat` set up or take a turn, whichever is due.
    pub fn prompt(&mut self, seat: Seat) -> Talk {
        let done = if self.host.view(seat).stage() == Stage::Ready {
            self.take_turn(seat)
        } else {
            self.set_up(seat)
        };
        self.heed_resigning(seat, done)
    }

    pub(super) fn heed_resigning(&mut self, seat: Seat, done: Talk) -> Talk {
        match done {
            Err(Stop::Resigned) => self.act(seat, Action::Resign).map(drop),
            other => other,
        }
    }

    pub fn report(&mut self, lines: Vec<String>) -> Talk {
        lines.iter().try_for_each(|line| self.dialogue.say(line))?;
        self.recent.extend(lines.into_iter().map(|line| {
            if line.ends_with(['.', '!']) {
                line
            } else {
                line + "."
            }
        }));
        Ok(())
    }

    pub(super) fn act(&mut self, seat: Seat, action: Action) -> Talk<Answer> {
        self.host.act(seat, action, &mut self.dialogue)
    }

    /// Asks until the answer isn't one of the commands that work at any prompt.
    pub(super) fn ask(&mut self, seat: Seat, prompt: &str) -> Talk<String> {
        loop {
            let answer = self.dialogue.ask(prompt)?;
            let (word, rest) = first_word(&answer);
            match (word.to_ascii_lowercase().as_str(), rest) {
                ("help" | "?", "") => self.dialogue.say(&guidance::help(
                    self.host.view(seat),
                    self.host.record().is_some(),
                ))?,
                ("hint", "") => self.advise(seat, false)?,
                ("heat", "") => self.advise(seat, true)?,
                ("resign", "") => return Err(Stop::Resigned),
                ("save", path) => self.save(path)?,
                _ => return Ok(answer),
            }
        }
    }

    fn save(&mut self, path: &str) -> Talk {
        match self.host.record() {
            None => self
                .dialogue
                .say("The server keeps this game, so there is no need to save it."),
            Some(_) if path.is_empty() => self
                .dialogue
                .say("Type save and the name of a file, such as: save game.txt"),
            Some(record) => match SaveFile::create(&typed_path(path), record) {
                Ok(save) => self.dialogue.say(&format!(
                    "Saved. Go on later with: {}",
                    save.resume_command()
                )),
                Err(failure) => self.dialogue.warn(&failure),
            },
        }
    }
}
