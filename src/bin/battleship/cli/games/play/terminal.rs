//! A person's terminal, wherever the game itself is kept, and the commands that any prompt takes.

use std::path::Path;

use itertools::Itertools;

use super::host::{Answer, Host};
use super::saving::SaveFile;
use super::{guidance, panel};
use crate::cli::games::heat_map::{self, HeatMap};
use crate::cli::games::review;
use crate::cli::games::talk::{Dialogue, Stop, Talk};
use crate::words::first_word;
use battleship::ai::{Belief, Effort, Memory};
use battleship::game::{Action, NotationError, Record, Stage};

pub(crate) struct Terminal<'a, H> {
    pub host: H,
    pub dialogue: Dialogue<'a>,
    /// For `hint` and `heat`.
    effort: Effort,
}

impl<'a, H: Host> Terminal<'a, H> {
    pub fn new(host: H, dialogue: Dialogue<'a>, effort: Effort) -> Self {
        Self {
            host,
            dialogue,
            effort,
        }
    }

    /// Has the person set up or take a turn, whichever is due.
    pub fn prompt(&mut self) -> Talk {
        let asked = match self.host.view().stage() {
            Stage::Ready => self.take_turn(),
            _ => self.set_up(),
        };
        self.settle(asked)
    }

    /// After a game, stays until the person quits. `command` is another one worth naming.
    pub fn offer_review(&mut self, record: &Record, command: &str) -> Talk {
        let verdict = self.dialogue.messages.join(" ");
        // The last shot may have been entered twice.
        self.dialogue.discard_typing()?;
        loop {
            match self.ask(&format!("Type review, {command} or quit:")) {
                Ok(answer) if answer.eq_ignore_ascii_case("review") => {
                    self.dialogue.status("Going over the shots...")?;
                    let review = review::text(record, self.dialogue.numbering);
                    self.dialogue.page(&review)?;
                }
                Ok(_) | Err(Stop::Resigned) => {}
                Err(Stop::Quit) => return self.dialogue.say_verbatim(&verdict),
                Err(stop) => return Err(stop),
            }
            self.dialogue.say_verbatim(&verdict)?;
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
        let paragraph = lines.iter().map(sentence).join(" ");
        self.dialogue.continue_saying(&paragraph);
        Ok(())
    }

    /// Puts the oceans as they are now on a terminal's screen.
    pub fn show_battle(&mut self) -> Talk {
        if !self.dialogue.is_interactive {
            return Ok(());
        }
        let scene = panel::battle(self.host.view(), self.host.seat(), &self.dialogue);
        self.dialogue.show(scene)
    }

    /// Takes an action as the person typed it, or refuses one that was mistyped.
    pub(super) fn act(&mut self, typed: Result<Action, NotationError>) -> Talk<Answer> {
        let action = match typed.and_then(|it| self.dialogue.numbering.read_action(it)) {
            Ok(action) => action,
            Err(error) => return Ok(Err(error.to_string())),
        };
        if self.dialogue.is_interactive && self.host.view().is_wasted(&action) {
            let warning = match action {
                Action::Fire(_) => "You have fired there, and no ship can have come since.",
                Action::Volley(_) => {
                    "You have fired at one of those, and no ship can have come since."
                }
                _ => "The ship is there already.",
            };
            self.dialogue.say(warning)?;
            if !self.dialogue.confirm("Play it anyway?")? {
                self.dialogue.say("Nothing was played.")?;
                return Err(Stop::Overtaken);
            }
        }
        self.host.act(action, &mut self.dialogue)
    }

    /// The results in `answer`, or else it says why that `noun` was refused.
    pub(super) fn accept(&mut self, noun: &str, answer: Answer) -> Talk<Option<Vec<String>>> {
        if let Err(reason) = &answer {
            let complaint = format!("That {noun} is invalid: {reason}.");
            self.dialogue.say(&complaint)?;
        }
        Ok(answer.ok())
    }

    /// Plays the resignation, if that is what cut the person's questions short. Questions that no
    /// longer stand are dropped.
    pub fn settle(&mut self, asked: Talk) -> Talk {
        match asked {
            Err(Stop::Resigned) => self.act(Ok(Action::Resign)).map(drop),
            Err(Stop::Overtaken) => Ok(()),
            other => other,
        }
    }

    /// Asks until the answer isn't one of the commands that work at any prompt.
    pub fn ask(&mut self, prompt: &str) -> Talk<String> {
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
                ("help" | "?", "") => self.help()?,
                ("hint", "") => self.advise(false)?,
                ("heat", "") => self.advise(true)?,
                ("history", "") => self.history()?,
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
            game.winner().is_none() && !game.history().is_empty()
        });
        if !self.dialogue.is_interactive || !is_at_risk || !self.host.is_unsaved() {
            return Ok(true);
        }
        self.dialogue
            .say("This game isn't saved. To keep it, answer n and type save FILE.")?;
        self.dialogue.confirm("Quit anyway?")
    }

    fn help(&mut self) -> Talk {
        let is_local = self.host.record().is_some();
        let view = self.host.view();
        let text = if self.dialogue.has_scene() {
            guidance::manual(view, is_local)
        } else {
            guidance::help(view, is_local)
        };
        self.dialogue.page(&self.dialogue.numbering.write(&text))
    }

    fn history(&mut self) -> Talk {
        let turns = self.host.history().into_iter().enumerate().rev();
        let mut turns = turns.map(|(index, line)| format!("{:3}  {line}", index + 1));
        let text = format!("The turns so far, latest first:\n{}", turns.join("\n"));
        self.dialogue.page(&self.dialogue.numbering.write(&text))
    }

    /// `hint`, or the whole map for `heat`, from the person's knowledge alone.
    fn advise(&mut self, shows_map: bool) -> Talk {
        let Self { host, dialogue, .. } = self;
        let view = host.view();
        if !host.allows_advice() {
            return dialogue.say("Advice is off in games between people on a server.");
        }
        if view.stage() != Stage::Ready {
            return dialogue.say("There is advice once the battle has begun.");
        }
        dialogue.status("Thinking...")?;
        let rng = &mut host.rng();
        let belief = match Belief::infer(view.rules(), view.observations(), self.effort, rng) {
            Ok(belief) => belief,
            Err(error) => return dialogue.explain(&error),
        };
        let memory = host
            .record()
            .and_then(|it| Memory::before(it, host.seat()).ok());
        let memory = memory.unwrap_or_default();
        let best = memory.advise(view, &belief, rng);
        let map = HeatMap {
            view,
            belief: &belief,
            best: best.as_ref(),
            acted_on: &belief,
            expects_person: memory.is_of_person(),
            numbering: dialogue.numbering,
        };
        if !shows_map {
            dialogue.say_verbatim(&format!("{}\n", heat_map::advice(&map)))
        } else if dialogue.has_scene() {
            dialogue.glance_at(heat_map::scene(&map, dialogue.look))
        } else {
            dialogue.say_verbatim(&format!("{}\n", heat_map::text(&map, dialogue.look)))
        }
    }

    fn save(&mut self, name: &str) -> Talk {
        let dialogue = &mut self.dialogue;
        let Some(record) = self.host.record() else {
            return dialogue.say("The server keeps this game, so there is no need to save it.");
        };
        let at_risk = |path: &Path| SaveFile::at_risk(path, record);
        let mut file = None;
        let write = |path: &Path, may_replace| {
            let save = file.insert(SaveFile::create(path, record, may_replace)?);
            Ok(save.resume_command(record))
        };
        dialogue.save(name, at_risk, write)?;
        let Some(file) = file else {
            return Ok(());
        };
        self.host.keep_saving(file);
        self.dialogue
            .say("It is saved there after every action from now on.")
    }
}
