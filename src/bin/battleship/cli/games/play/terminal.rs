//! A person's terminal, wherever the game itself is kept, and the commands that any prompt takes.

use itertools::Itertools;

use super::advice::{Advice, advise};
use super::host::{Answer, Host};
use super::saving::{SaveFile, typed_path};
use super::{guidance, panel};
use crate::cli::games::talk::{Dialogue, Stop, Talk};
use crate::cli::options::with_numbering;
use crate::words::first_word;
use battleship::ai::Effort;
use battleship::game::{Action, Record, Seat};

pub(crate) struct Terminal<'a, H> {
    pub host: H,
    pub dialogue: Dialogue<'a>,
    /// For `hint` and `heat`.
    effort: Effort,
    /// The length of the game's history when the person last saved it.
    saved_actions: usize,
}

impl<'a, H: Host> Terminal<'a, H> {
    pub fn new(host: H, dialogue: Dialogue<'a>, effort: Effort) -> Self {
        Self {
            host,
            dialogue,
            effort,
            saved_actions: 0,
        }
    }

    /// Tells the results of an action. A screen has room for them only as one paragraph.
    pub fn report(&mut self, lines: Vec<String>) -> Talk {
        if !self.dialogue.has_scene() {
            return lines.iter().try_for_each(|line| self.dialogue.say(line));
        }
        let sentence = |line: &String| match line.ends_with(['.', '!']) {
            true => line.clone(),
            false => format!("{line}."),
        };
        self.dialogue
            .continue_saying(&lines.iter().map(sentence).join(" "));
        Ok(())
    }

    /// Puts the oceans as they are now on a terminal's screen.
    pub fn show_battle(&mut self, seat: Seat) -> Talk {
        if !self.dialogue.is_interactive {
            return Ok(());
        }
        let scene = panel::battle(self.host.view(seat), seat, &self.dialogue);
        self.dialogue.show(scene)
    }

    /// Takes an action as the person typed it.
    pub(super) fn act(&mut self, seat: Seat, action: Action) -> Talk<Answer> {
        let action = match self.dialogue.numbering.read_action(action) {
            Ok(action) => action,
            Err(error) => return Ok(Err(error.to_string())),
        };
        if self.dialogue.is_interactive && self.host.view(seat).is_wasted(&action) {
            let warning = match action {
                Action::Fire(_) => "You have fired there, and no ship can have come since.",
                _ => "The ship is there already.",
            };
            self.dialogue.say(warning)?;
            if !self.dialogue.confirm("Spend the turn anyway?")? {
                return Ok(Err("nothing was played".to_owned()));
            }
        }
        self.host.act(seat, action, &mut self.dialogue)
    }

    /// Plays the resignation, if that is what cut the person's questions short. Questions that the
    /// game has overtaken are dropped.
    pub fn heed_resigning(&mut self, seat: Seat, asked: Talk) -> Talk {
        match asked {
            Err(Stop::Resigned) => self.act(seat, Action::Resign).map(drop),
            Err(Stop::Overtaken) => Ok(()),
            other => other,
        }
    }

    /// Asks until the answer isn't one of the commands that work at any prompt.
    pub fn ask(&mut self, seat: Seat, prompt: &str) -> Talk<String> {
        loop {
            let answer = match self.dialogue.ask_or_hear(prompt) {
                Ok(Some(answer)) => answer,
                Ok(None) => {
                    self.host.catch_up(&mut self.dialogue)?;
                    continue;
                }
                Err(Stop::Quit) if !self.may_quit()? => continue,
                Err(stop) => return Err(stop),
            };
            let (word, rest) = first_word(&answer);
            match (word.to_ascii_lowercase().as_str(), rest) {
                ("help" | "?", "") => self.help(seat)?,
                ("hint", "") => self.advise(seat, Advice::Hint)?,
                ("heat", "") => self.advise(seat, Advice::HeatMap)?,
                ("history", "") => self.history(seat)?,
                ("resign", "") => return Err(Stop::Resigned),
                ("save", path) => self.save(path)?,
                (word, "") if self.host.command(word, &mut self.dialogue)? => {}
                _ => return Ok(answer),
            }
        }
    }

    /// Waits for Enter, with no command that would show anyone's secrets.
    pub(super) fn ask_in_public(&mut self, prompt: &str) -> Talk {
        loop {
            match self.dialogue.ask(prompt) {
                Err(Stop::Quit) if !self.may_quit()? => {}
                answer => return answer.map(drop),
            }
        }
    }

    /// Asks first if that would drop a game in progress.
    fn may_quit(&mut self) -> Talk<bool> {
        let is_at_risk = self.host.record().is_some_and(|Record { game, .. }| {
            game.winner().is_none() && game.history().len() > self.saved_actions
        });
        if !self.dialogue.is_interactive || !is_at_risk || !self.host.is_unsaved() {
            return Ok(true);
        }
        self.dialogue
            .say("This game isn't saved. To keep it, answer n and type save FILE.")?;
        self.dialogue.confirm("Quit anyway?")
    }

    fn help(&mut self, seat: Seat) -> Talk {
        let is_local = self.host.record().is_some();
        let view = self.host.view(seat);
        let text = if self.dialogue.has_scene() {
            guidance::manual(view, is_local)
        } else {
            guidance::help(view, is_local)
        };
        self.dialogue.page(&self.dialogue.numbering.write(&text))
    }

    fn history(&mut self, seat: Seat) -> Talk {
        let turns = self.host.history(seat).into_iter().enumerate().rev();
        let mut turns = turns.map(|(index, line)| format!("{:3}  {line}", index + 1));
        let text = format!("The turns so far, latest first:\n{}", turns.join("\n"));
        self.dialogue.page(&self.dialogue.numbering.write(&text))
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
        let path = typed_path(path);
        let at_risk = SaveFile::at_risk(&path, record);
        if !dialogue.may_replace(&path, at_risk)? {
            return Ok(());
        }
        match SaveFile::create(&path, record, at_risk.is_some()) {
            Ok(save) => {
                self.saved_actions = record.game.history().len();
                let command = with_numbering(save.resume_command(record), dialogue.numbering);
                dialogue.say_verbatim(&format!("Saved. Go on later with: {command}"))
            }
            Err(failure) => dialogue.warn(&failure),
        }
    }
}
