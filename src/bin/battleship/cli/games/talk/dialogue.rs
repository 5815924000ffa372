//! Questions and answers, a line at a time.

use std::io::{self, IsTerminal, Stdin};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;

use super::countdown::Countdown;
use super::keyboard::{self, Keyboard, Typed};
use super::scene::{Scene, wrap};
use crate::cli::options::with_numbering;
use crate::cli::printing::console::{Console, Look};
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::words::{capitalised, printable};
use battleship::game::Numbering;
use battleship::text::Lines;

const HOME_AND_ERASE: &str = "\x1b[H\x1b[J";
/// Some terminals move what they clear into the scrollback, so that goes too.
const ERASE_EVERYTHING: &str = "\x1b[H\x1b[2J\x1b[3J";
/// Longer than a held key takes to start repeating.
const KEY_RELEASE_TIME: Duration = Duration::from_millis(600);

/// Why a game stops before its end.
pub(crate) enum Stop {
    Quit,
    /// Unwinds a person's questions, up to where the resignation is played.
    Resigned,
    InputEnded,
    /// The question no longer stands: the game has moved on, a rematch begins, or the answer was taken back.
    Overtaken,
    Failed(Failure),
}

pub(crate) type Talk<T = ()> = Result<T, Stop>;

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub(crate) struct Dialogue<'a> {
    console: &'a mut dyn Console,
    input: Lines<Stdin>,
    keyboard: Keyboard,
    /// Once there is one, what is said is shown with it, and no longer scrolls.
    scene: Option<Scene>,
    /// What has been said since the last answer.
    pub messages: Vec<String>,
    /// What a scene shows above the messages, until it is taken away.
    pub notice: Option<String>,
    pub countdown: Option<Countdown>,
    pub look: Look,
    pub numbering: Numbering,
    /// Whether a person is at the keyboard and the screen.
    pub is_interactive: bool,
    /// Another thread sets this to end [`Dialogue::ask_or_hear`].
    pub has_news: Arc<AtomicBool>,
}

impl<'a> Dialogue<'a> {
    pub fn new(console: &'a mut dyn Console, numbering: Numbering) -> Self {
        let look = Look::of_stdout();
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self {
            console,
            input: Lines::new(io::stdin()),
            keyboard: Keyboard::default(),
            scene: None,
            messages: Vec::new(),
            notice: None,
            countdown: None,
            look,
            numbering,
            is_interactive: look.is_terminal && io::stdin().is_terminal() && !is_dumb,
            has_news: Arc::default(),
        }
    }

    /// With its coordinates as the person numbers them.
    pub fn say(&mut self, text: &str) -> Talk {
        self.say_verbatim(&self.numbering.write(text))
    }

    /// For text with a name or a path in it.
    pub fn say_verbatim(&mut self, text: &str) -> Talk {
        if self.scene.is_none() {
            return self.write(&format!("{text}\n"));
        }
        self.messages.push(text.trim().to_owned());
        Ok(())
    }

    /// On standard error.
    #[cfg(feature = "web")]
    pub fn note(&mut self, text: &str) {
        self.console.err(&format!("{text}\n"));
    }

    /// Adds to the last message of a scene, as its screen may have only one row for them.
    pub fn continue_saying(&mut self, text: &str) {
        let earlier = self.messages.pop().unwrap_or_default();
        let joined = format!("{earlier} {}", self.numbering.write(text));
        self.messages
            .extend(Some(joined.trim().to_owned()).filter(|it| !it.is_empty()));
    }

    pub fn has_scene(&self) -> bool {
        self.scene.is_some()
    }

    /// Says a clause as a sentence.
    pub fn explain(&mut self, clause: &dyn std::fmt::Display) -> Talk {
        let sentence = format!("{}.", capitalised(&clause.to_string()));
        if self.is_interactive && self.scene.is_none() {
            return self.say(&wrap(&sentence, keyboard::size().0).join("\n"));
        }
        self.say(&sentence)
    }

    pub fn warn(&mut self, failure: &Failure) -> Talk {
        if self.scene.is_some() {
            return self.say_verbatim(&format!("Error: {}.", printable(&failure.to_string())));
        }
        self.console.report(failure);
        Ok(())
    }

    /// Keeps `scene` on the screen from the next question on. Only for an interactive dialogue.
    pub fn show(&mut self, mut scene: Scene) -> Talk {
        for paragraph in &mut scene.panel {
            *paragraph = self.numbering.write(paragraph);
        }
        if self.scene.replace(scene).is_none() {
            // What was on the screen goes into the scrollback.
            self.write(&"\n".repeat(keyboard::size().1))?;
        }
        Ok(())
    }

    /// If there is a scene, draws it and the messages, with `status` in place of the prompt.
    pub fn status(&mut self, status: &str) -> Talk {
        let Some(scene) = &self.scene else {
            return Ok(());
        };
        let (width, height) = keyboard::size();
        let messages = self
            .notice
            .iter()
            .chain(&self.messages)
            .cloned()
            .collect_vec();
        let lines = scene.lines(&messages, width, height - 1).join("\n");
        self.write(&format!("{HOME_AND_ERASE}{lines}\n{status}"))
    }

    /// Leaves the scene on the screen as it is, and gives the outcome of a command that has
    /// `talked` so. `resume` is a command that goes on with the game.
    pub fn finish(mut self, talked: Talk, resume: Option<String>) -> Outcome {
        _ = self.status("");
        match talked {
            Err(Stop::InputEnded) => {
                let mut message = "the input ended before the game did".to_owned();
                if let Some(command) = resume {
                    message += "; go on with: ";
                    message += &with_numbering(command, self.numbering);
                }
                Err(Failure::bad_input(message))
            }
            Err(Stop::Failed(failure)) => Err(failure),
            Ok(()) | Err(Stop::Quit | Stop::Resigned | Stop::Overtaken) => Ok(Exit::Done),
        }
    }

    /// Shows a long text a screen at a time, in place of the scene.
    pub fn page(&mut self, text: &str) -> Talk {
        if self.scene.is_none() {
            return self.say_verbatim(text);
        }
        self.turn_pages(text, Some("Enter to go back: "))
    }

    /// The same for the last thing that a command says. What fits on a screen just scrolls.
    pub fn page_last(&mut self, text: &str) -> Talk {
        match self.is_interactive && text.lines().count() >= keyboard::size().1 {
            true => self.turn_pages(text, None),
            false => self.write(text),
        }
    }

    /// With no `last_prompt`, the pages stay on the screen and in its scrollback.
    fn turn_pages(&mut self, text: &str, last_prompt: Option<&str>) -> Talk {
        let (width, height) = keyboard::size();
        let lines = wrap(text.trim_end(), width);
        let pages = lines.chunks(height.saturating_sub(1).max(1)).collect_vec();
        let (start, more) = match last_prompt {
            Some(_) => (HOME_AND_ERASE, "Enter for more, q to go back: "),
            None => ("", "Enter for more, q to stop: "),
        };
        for (number, page) in (1..).zip(&pages) {
            self.write(&format!("{start}{}\n", page.join("\n")))?;
            let Some(prompt) = (number < pages.len()).then_some(more).or(last_prompt) else {
                break;
            };
            let typed = self
                .keyboard
                .read(&|| prompt.to_owned(), &AtomicBool::new(false))?;
            if !matches!(typed, Typed::Line(line) if line.is_empty()) {
                break;
            }
        }
        Ok(())
    }

    /// Shows another scene until Enter is pressed.
    pub fn glance_at(&mut self, scene: Scene) -> Talk {
        let earlier = self.scene.clone();
        self.show(scene)?;
        let answer = self.ask("Enter to go back:");
        self.scene = earlier;
        answer.map(drop)
    }

    /// The next line, without the spaces around it.
    pub fn ask(&mut self, prompt: &str) -> Talk<String> {
        loop {
            if let Some(answer) = self.ask_or_hear(prompt)? {
                return Ok(answer);
            }
        }
    }

    pub fn confirm(&mut self, question: &str) -> Talk<bool> {
        let answer = self.ask(&format!("{question} (y or n)"))?;
        Ok(answer.to_lowercase().starts_with('y'))
    }

    /// Carries out `save NAME`, and says whether it did. `at_risk` tells what a file holds that
    /// would be lost. `write` is told whether the person agreed to lose that, and returns the
    /// command that goes on from the file.
    ///
    /// A person is asked before anything is lost. A script is refused, as its next line isn't meant
    /// for the answer.
    pub fn save(
        &mut self,
        name: &str,
        at_risk: impl FnOnce(&Path) -> Option<&'static str>,
        write: impl FnOnce(&Path, bool) -> Outcome<String>,
    ) -> Talk<bool> {
        if name.is_empty() {
            self.say("Type save and the name of a file, such as: save game.txt")?;
            return Ok(false);
        }
        let path = typed_path(name);
        let name = printable(&path.to_string_lossy());
        let written = match at_risk(&path) {
            Some(held) if !self.is_interactive => {
                let reason = format!("it holds {held}; choose another name");
                Err(Failure::cannot("save to", name, reason))
            }
            Some(held) if !self.confirm(&format!("{name} holds {held}. Replace it?"))? => {
                return Ok(false);
            }
            held => {
                write(&path, held.is_some()).map(|command| with_numbering(command, self.numbering))
            }
        };
        match &written {
            Ok(command) => self.say_verbatim(&format!("Saved. Go on later with: {command}"))?,
            Err(failure) => self.warn(failure)?,
        }
        Ok(written.is_ok())
    }

    /// Like [`Self::ask`], or `None` if there is news first.
    pub fn ask_or_hear(&mut self, prompt: &str) -> Talk<Option<String>> {
        let line = if self.is_interactive {
            self.edit_line(prompt.trim())?
        } else {
            self.say_verbatim(&timed(self.countdown.as_ref(), prompt))?;
            Some(self.read_line()?)
        };
        match line.as_deref().map(str::trim) {
            Some(answer) if answer.eq_ignore_ascii_case("quit") => Err(Stop::Quit),
            answer => Ok(answer.map(str::to_owned)),
        }
    }

    /// Drops whatever has been typed and not yet taken. Only for an interactive dialogue.
    pub fn discard_typing(&mut self) -> Talk {
        self.keyboard.discard(Duration::ZERO)
    }

    /// Leaves no trace of one person's secrets, and waits until no key is pressed, so that a doubled
    /// or held Enter can't answer the next question too.
    pub fn cover(&mut self) -> Talk {
        self.scene = None;
        self.messages.clear();
        self.keyboard.forget();
        self.write(ERASE_EVERYTHING)?;
        self.write("Let go of the keys...")?;
        self.keyboard.discard(KEY_RELEASE_TIME)?;
        self.write(ERASE_EVERYTHING)
    }

    fn read_line(&mut self) -> Talk<String> {
        let line = self.input.next().ok_or(Stop::InputEnded)?;
        let line = line.map_err(|error| Failure::cannot("read", "standard input", error))?;
        if line.text.len() > Lines::<Stdin>::MAX_LINE_BYTES {
            return Err(Failure::bad_input("a line of the input is longer than 1 MB").into());
        }
        Ok(line.text)
    }

    fn edit_line(&mut self, prompt: &str) -> Talk<Option<String>> {
        loop {
            self.status("")?;
            let prompt = || timed(self.countdown.as_ref(), prompt) + " ";
            let line = match self.keyboard.read(&prompt, &self.has_news)? {
                Typed::Resized => continue,
                Typed::News => return Ok(None),
                Typed::Line(line) => line,
            };
            self.messages.clear();
            if self.scene.is_none() {
                self.write("\n")?;
            }
            return Ok(Some(line));
        }
    }

    fn write(&mut self, text: &str) -> Talk {
        self.console.out(text)?;
        Ok(self.console.flush()?)
    }
}

fn timed(countdown: Option<&Countdown>, prompt: &str) -> String {
    countdown.map_or(prompt.to_owned(), |it| format!("{it} {prompt}"))
}

/// A path typed at a prompt, where no shell has removed its quotes or expanded its `~`.
fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    let path = Path::new(unquoted);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => path.to_owned(),
    }
}
