//! Questions and answers, a line at a time.

use std::io::{self, IsTerminal, Stdin};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;

use super::keyboard::{self, Keyboard, Typed};
use super::scene::{Scene, wrap};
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
    /// The game has moved on without the person, so their question no longer stands.
    #[cfg_attr(
        not(feature = "web"),
        expect(dead_code, reason = "only a server does that")
    )]
    Overtaken,
    Failed(Failure),
}

pub(crate) type Talk<T = ()> = Result<T, Stop>;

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
            Self::Quit | Self::Resigned | Self::Overtaken => Ok(Exit::Done),
            Self::InputEnded => Err(Failure::bad_input(format!(
                "the input ended before the game did{advice}"
            ))),
            Self::Failed(failure) => Err(failure),
        }
    }
}

pub(crate) struct Dialogue<'a> {
    console: &'a mut dyn Console,
    input: Lines<Stdin>,
    keyboard: Keyboard,
    /// Once there is one, what is said is shown with it, and no longer scrolls.
    scene: Option<Scene>,
    /// What has been said since the last answer.
    messages: Vec<String>,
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

    /// Adds to the last message of a scene, as its screen may have only one row for them.
    pub fn continue_saying(&mut self, text: &str) {
        let earlier = self.messages.pop().unwrap_or_default();
        let joined = format!("{earlier} {}", self.numbering.write(text));
        self.messages
            .extend(Some(joined.trim().to_owned()).filter(|it| !it.is_empty()));
    }

    /// What a scene is shown with.
    pub fn messages(&self) -> &[String] {
        &self.messages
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

    /// Shows a `status` in place of the prompt, if there is a scene.
    pub fn status(&mut self, status: &str) -> Talk {
        if self.scene.is_some() {
            self.draw()?;
            self.write(status)?;
        }
        Ok(())
    }

    /// Leaves the scene on the screen as it is, and lets what is said scroll again.
    pub fn end_scene(&mut self) -> Talk {
        self.status("")?;
        self.scene = None;
        self.messages.clear();
        Ok(())
    }

    /// Shows a long text a screen at a time, in place of the scene.
    pub fn page(&mut self, text: &str) -> Talk {
        if self.scene.is_none() {
            return self.say_verbatim(text);
        }
        let (width, height) = keyboard::size();
        let lines = wrap(text.trim_end(), width);
        let pages = lines.chunks(height.saturating_sub(1).max(1)).collect_vec();
        for (number, page) in (1..).zip(&pages) {
            self.write(&format!("{HOME_AND_ERASE}{}\n", page.join("\n")))?;
            let prompt = if number < pages.len() {
                "Enter for more, q to go back: "
            } else {
                "Enter to go back: "
            };
            let typed = self.read_keys(prompt, &AtomicBool::new(false))?;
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

    /// Asks a person whether to replace what `path` `holds`. A script is refused, as its next line
    /// isn't meant for the answer.
    pub fn may_replace(&mut self, path: &Path, holds: Option<&str>) -> Talk<bool> {
        let Some(holds) = holds else {
            return Ok(true);
        };
        let name = printable(&path.to_string_lossy());
        if self.is_interactive {
            return self.confirm(&format!("{name} holds {holds}. Replace it?"));
        }
        let reason = format!("it holds {holds}; choose another name");
        self.warn(&Failure::cannot("save to", name, reason))
            .map(|()| false)
    }

    /// The same, or `None` if there is news first.
    pub fn ask_or_hear(&mut self, prompt: &str) -> Talk<Option<String>> {
        let line = if self.is_interactive {
            self.edit_line(prompt.trim())?
        } else {
            self.say_verbatim(prompt)?;
            Some(self.read_line()?)
        };
        match line.as_deref().map(str::trim) {
            Some(answer) if answer.eq_ignore_ascii_case("quit") => Err(Stop::Quit),
            answer => Ok(answer.map(str::to_owned)),
        }
    }

    /// Drops whatever has been typed and not yet taken.
    pub fn discard_typing(&mut self) -> Talk {
        if self.is_interactive {
            self.keyboard
                .discard(Duration::ZERO)
                .map_err(keyboard_failure)?;
        }
        Ok(())
    }

    /// Leaves no trace of one person's secrets, and waits until no key is pressed, so that a doubled
    /// or held Enter can't answer the next question too.
    pub fn cover(&mut self) -> Talk {
        self.scene = None;
        self.messages.clear();
        self.keyboard.forget();
        self.write(ERASE_EVERYTHING)?;
        self.write("Let go of the keys...")?;
        self.keyboard
            .discard(KEY_RELEASE_TIME)
            .map_err(keyboard_failure)?;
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
        let has_news = Arc::clone(&self.has_news);
        loop {
            self.status("")?;
            let line = match self.read_keys(&format!("{prompt} "), &has_news)? {
                Typed::Resized => continue,
                Typed::News => return Ok(None),
                Typed::Line(line) => line,
                Typed::Stop => "quit".to_owned(),
            };
            self.messages.clear();
            if self.scene.is_none() {
                self.write("\n")?;
            }
            return Ok(Some(line));
        }
    }

    fn read_keys(&mut self, prompt: &str, has_news: &AtomicBool) -> Talk<Typed> {
        Ok(self
            .keyboard
            .read(prompt, has_news)
            .map_err(keyboard_failure)?)
    }

    /// Draws the scene and the messages, and leaves the cursor on the row below.
    fn draw(&mut self) -> Talk {
        let (width, height) = keyboard::size();
        let scene = self.scene.iter();
        let lines = scene.flat_map(|it| it.lines(&self.messages, width, height - 1));
        let text: String = lines.map(|line| line + "\n").collect();
        self.write(&format!("{HOME_AND_ERASE}{text}"))
    }

    fn write(&mut self, text: &str) -> Talk {
        self.console.out(text)?;
        Ok(self.console.flush()?)
    }
}

fn keyboard_failure(error: io::Error) -> Failure {
    Failure::cannot("read", "the keyboard", error)
}
