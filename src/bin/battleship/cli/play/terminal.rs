//! A person's terminal, wherever the game itself is kept, and the commands that any prompt takes.

use super::advice::{Advice, advise};
use super::dialogue::{Dialogue, Stop, Talk};
use super::guidance;
use super::host::{Answer, Host};
use super::saving::{SaveFile, typed_path};
use battleship::ai::Effort;
use battleship::game::{Action, Seat};
use battleship::text::first_word;

pub(in crate::cli) struct Terminal<'a, H> {
    pub host: H,
    pub dialogue: Dialogue<'a>,
    /// For `hint` and `heat`.
    effort: Effort,
    /// The results since the oceans were last drawn, to be repeated below them if they scroll away.
    recent: Vec<String>,
}

impl<'a, H: Host> Terminal<'a, H> {
    pub fn new(host: H, dialogue: Dialogue<'a>, effort: Effort) -> Self {
        Self {
            host,
            dialogue,
            effort,
            recent: Vec::new(),
        }
    }

    /// Tells the results of an action.
    pub fn report(&mut self, lines: Vec<String>) -> Talk {
        for mut line in lines {
            self.dialogue.say(&line)?;
            if !line.ends_with(['.', '!']) {
                line.push('.');
            }
            self.recent.push(line);
        }
        Ok(())
    }

    /// What was reported since the last call, as sentences.
    pub(super) fn take_recent(&mut self) -> Vec<String> {
        std::mem::take(&mut self.recent)
    }

    pub(super) fn act(&mut self, seat: Seat, action: Action) -> Talk<Answer> {
        self.host.act(seat, action, &mut self.dialogue)
    }

    /// Plays the resignation, if that is what cut the person's questions short.
    pub(super) fn heed_resigning(&mut self, seat: Seat, asked: Talk) -> Talk {
        match asked {
            Err(Stop::Resigned) => self.act(seat, Action::Resign).map(drop),
            other => other,
        }
    }

    /// Asks until the answer isn't one of the commands that work at any prompt.
    pub(super) fn ask(&mut self, seat: Seat, prompt: &str) -> Talk<String> {
        loop {
            let answer = self.dialogue.ask(prompt)?;
            let (word, rest) = first_word(&answer);
            match (word.to_ascii_lowercase().as_str(), rest) {
                ("help" | "?", "") => self.help(seat)?,
                ("hint", "") => self.advise(seat, Advice::Hint)?,
                ("heat", "") => self.advise(seat, Advice::HeatMap)?,
                ("resign", "") => return Err(Stop::Resigned),
                ("save", path) => self.save(path)?,
                _ => return Ok(answer),
            }
        }
    }

    fn help(&mut self, seat: Seat) -> Talk {
        let is_local = self.host.record().is_some();
        let text = guidance::help(self.host.view(seat), is_local);
        self.dialogue.say(&text)
    }

    fn advise(&mut self, seat: Seat, kind: Advice) -> Talk {
        advise(&self.host, seat, kind, self.effort, &mut self.dialogue)
    }

    fn save(&mut self, path: &str) -> Talk {
        let dialogue = &mut self.dialogue;
        let Some(record) = self.host.record() else {
            return dialogue.say("The server keeps this game, so there is no need to save it.");
        };
        if path.is_empty() {
            return dialogue.say("Type save and the name of a file, such as: save game.txt");
        }
        match SaveFile::create(&typed_path(path), record) {
            Ok(save) => dialogue.say(&format!(
                "Saved. Go on later with: {}",
                save.resume_command(record)
            )),
            Err(failure) => dialogue.warn(&failure),
        }
    }
}
