//! The host's side of the bot protocol: a program that plays a game or a match, and is then stopped.

mod process;

use std::io::Write;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use process::ProcessTree;
pub(crate) use process::{BotCommand, COMMAND_PREFIX};
use rand::Rng;

use crate::cli::printing::exit::{Failure, Outcome};
use battleship::ai::{News, Player, PlayerError};
use battleship::game::{Action, Coordinate, View, read_fleet, write_observation};
use battleship::text::Lines;

/// How long a program gets to exit by itself after `quit`.
const GRACE: Duration = Duration::from_millis(200);

/// While an answer is awaited, how often the host looks whether the game has been called off.
const POLL: Duration = Duration::from_millis(50);

/// What a bot answers to be sent the rule file, and what each line of that starts with.
const RULES_REQUEST: &str = "rulefile";

pub(crate) struct Outside {
    command: BotCommand,
    /// The name of a preset, or the path of a rule file.
    rules: String,
    processes: ProcessTree,
    /// Threads do the writing and reading, so that a program that stops either can't stall the
    /// host.
    to_bot: Sender<String>,
    from_bot: Receiver<String>,
    move_time: Duration,
    /// Once it is set, no answer is waited for.
    pub is_cancelled: Arc<AtomicBool>,
    observations_sent: usize,
    has_sent_barrels: bool,
    /// Whether it has played an earlier game, and not yet answered in this one.
    may_have_ended: bool,
}

impl Outside {
    /// Starts the program, and a game under the preset or the rule file `rules`.
    pub fn start(command: &BotCommand, rules: &Path, move_time: Duration) -> Outcome<Self> {
        let rules = rules.to_string_lossy();
        if rules.contains('#') {
            return Err(Failure::bad_input(
                "an outside bot would take the `#` in the rule file's path for a comment; rename it",
            ));
        }
        let started = ProcessTree::start(command);
        let (processes, stdin, stdout) =
            started.map_err(|error| Failure::cannot("start", &command.words[0], error))?;
        let bot = Self {
            command: command.clone(),
            rules: rules.to_string(),
            processes,
            to_bot: spawn_writer(stdin),
            from_bot: spawn_reader(stdout),
            move_time,
            is_cancelled: Arc::default(),
            observations_sent: 0,
            has_sent_barrels: false,
            may_have_ended: false,
        };
        bot.send(format!("rules {rules}"));
        Ok(bot)
    }

    /// Starts another game. A program that `has_forfeited` the last may still answer for that one, so
    /// it is started afresh.
    pub fn start_next_game(&mut self, has_forfeited: bool) -> Outcome<()> {
        if has_forfeited {
            return self.restart();
        }
        self.may_have_ended = true;
        self.observations_sent = 0;
        self.has_sent_barrels = false;
        self.send(format!("rules {}", self.rules));
        Ok(())
    }

    fn restart(&mut self) -> Outcome<()> {
        let mut fresh = Self::start(&self.command, Path::new(&self.rules), self.move_time)?;
        fresh.is_cancelled = Arc::clone(&self.is_cancelled);
        *self = fresh;
        Ok(())
    }

    /// A program that has gone is noticed when its answer is due.
    fn send(&self, line: String) {
        _ = self.to_bot.send(line);
    }

    fn send_news(&mut self, view: &View) {
        if !self.has_sent_barrels && !view.ocean().barrels().is_empty() {
            self.send(Action::Barrels(view.ocean().barrels().to_vec()).to_string());
            self.has_sent_barrels = true;
        }
        for observation in &view.observations()[self.observations_sent..] {
            self.send(write_observation(view.rules(), observation));
        }
        self.observations_sent = view.observations().len();
    }

    fn ask(&mut self, view: &View, question: &str) -> Result<String, PlayerError> {
        self.send_news(view);
        let start = Instant::now();
        let answer = self.answer(question, start);
        // A program may rightly exit at the end of each game.
        let has_ended =
            answer.is_err() && self.from_bot.try_recv() == Err(TryRecvError::Disconnected);
        if std::mem::take(&mut self.may_have_ended) && has_ended {
            self.restart().map_err(PlayerError::failed)?;
            return self.ask(view, question);
        }
        let answer = answer?;
        if !answer.eq_ignore_ascii_case(RULES_REQUEST) {
            return Ok(answer);
        }
        for line in view.rules().text().lines() {
            self.send(format!("{RULES_REQUEST} {line}"));
        }
        self.answer(question, start)
    }

    fn answer(&self, question: &str, start: Instant) -> Result<String, PlayerError> {
        self.send(question.to_owned());
        let reason = loop {
            let time_left = self.move_time.saturating_sub(start.elapsed());
            match self.from_bot.recv_timeout(time_left.min(POLL)) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("it exited before answering `{question}`");
                }
                Err(_) if time_left <= POLL => {
                    break format!(
                        "it took longer than the --move-time to answer `{question}` (a bot must \
                         flush its output after each line)"
                    );
                }
                Err(_) if self.is_cancelled.load(Ordering::Relaxed) => {
                    break "the game was called off".to_owned();
                }
                Err(_) => {}
            }
        };
        Err(PlayerError::Failed(reason))
    }
}

/// A thread that writes each line that it is sent.
fn spawn_writer(mut stdin: ChildStdin) -> Sender<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        for line in lines {
            if stdin.write_all(format!("{line}\n").as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

/// A thread that passes on each line with content. It reads no further until that is taken, so a
/// program that never stops talking can't fill the memory.
fn spawn_reader(stdout: ChildStdout) -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        for line in Lines::new(stdout).map_while(Result::ok) {
            let content = line.content();
            if !content.is_empty() && sender.send(content.to_owned()).is_err() {
                break;
            }
        }
    });
    receiver
}

impl Player for Outside {
    fn deploy(&mut self, view: &View, _: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        read_fleet(view.rules(), &self.ask(view, "place")?).map_err(PlayerError::failed)
    }

    fn take_turn(&mut self, view: &View, _: &mut dyn Rng) -> Result<Action, PlayerError> {
        self.ask(view, "go")?.parse().map_err(PlayerError::failed)
    }

    fn hear(&mut self, view: &View, news: News) {
        self.send_news(view);
        match news {
            News::Incoming(shot) => self.send(format!("incoming {}", Coordinate(shot))),
            News::Over { has_won: true } => self.send("over won".to_owned()),
            News::Over { has_won: false } => self.send("over lost".to_owned()),
            _ => {}
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.send("quit".to_owned());
        let deadline = Instant::now() + GRACE;
        while Instant::now() < deadline && matches!(self.processes.root.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
