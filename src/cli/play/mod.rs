//! `battleship play`

mod advice;
mod dialogue;
pub(super) mod narrate;
pub(super) mod ocean;
mod saving;
mod setup;
mod turn;

use std::path::PathBuf;

use dialogue::{Dialogue, Stop, Talk};
use saving::SaveFile;

use super::console::Console;
use super::exit::{Exit, Failure, Outcome};
use super::files::{read_record, read_rules};
use super::options::{Thinking, fresh_seed};
use crate::ai::{Effort, Table, Who};
use crate::game::{Action, Event, Game, Illegal, Rules, Seat, Stage};

/// Play the two-player game, against a person or the computer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship play
  battleship play --rules classic --a human --b computer --save game.txt
  battleship play --resume game.txt")]
pub(super) struct Args {
    /// v1, v2, classic, russian, draft-easy, draft-medium, draft-hard, or a rule file
    #[arg(long, default_value = "v2", value_name = "NAME|FILE")]
    rules: PathBuf,
    /// Who plays first: human, computer, easy, medium, hard, or one of the strategies random, sweep, neighbour,
    /// hunt-target, parity, density, density-parity, weighted-density, greedy and exact [default: ask]
    #[arg(long, value_name = "WHO")]
    a: Option<String>,
    /// Who plays second [default: ask]
    #[arg(long, value_name = "WHO")]
    b: Option<String>,
    /// The seed for random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
    /// Keep the game's record in this file, after every action
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving to the same file unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    resume: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let mut dialogue = Dialogue::new(console);
    let table = match args.open_table(&mut dialogue) {
        Ok(table) => table,
        Err(stop) => return stop.outcome(None),
    };
    let save =
        args.save.as_ref().or(args.resume.as_ref()).map(|path| SaveFile::create(path, table.record())).transpose()?;
    let mut session = Session {
        table,
        dialogue,
        save,
        effort: args.thinking.effort.unwrap_or_default(),
        viewer: None,
        news: Vec::new(),
        recent: Vec::new(),
        is_cramped: false,
    };
    session.play().map_or_else(|stop| stop.outcome(session.save.as_ref()), |()| Ok(Exit::Done))
}

impl Args {
    fn open_table(&self, dialogue: &mut Dialogue) -> Talk<Table> {
        let (game, seed, recorded) = match self.resume.as_deref().map(read_record).transpose()? {
            Some(record) => (record.game, Some(record.seed), record.players.map(Some)),
            None => (Game::new(read_rules(&self.rules)?), None, [None, None]),
        };
        let mut players = [None; 2];
        for ((player, given), recorded) in players.iter_mut().zip([&self.a, &self.b]).zip(recorded) {
            *player = given
                .clone()
                .or(recorded)
                .map(|who| Who::read(&who, game.rules(), self.thinking.effort))
                .transpose()
                .map_err(Failure::bad_input)?;
        }
        let mut seated = [Who::Human; 2];
        for seat in Seat::BOTH {
            seated[seat as usize] = players[seat as usize]
                .map_or_else(|| ask_who(seat, game.rules(), self.thinking.effort, dialogue), Ok)?;
        }
        Ok(Table::new(game, self.seed.or(seed).map_or_else(fresh_seed, Ok)?, seated))
    }
}

fn ask_who(seat: Seat, rules: &Rules, effort: Option<Effort>, dialogue: &mut Dialogue) -> Talk<Who> {
    loop {
        let answer = dialogue.ask(&format!("Is Player {seat} a human or the computer? (h or c)"))?;
        match Who::read(&answer, rules, effort) {
            Ok(who) => return Ok(who),
            Err(_) if answer.eq_ignore_ascii_case("help") => {
                dialogue.say("Type h for a human, or for the computer c, easy, medium or hard.")?
            }
            Err(_) if answer.to_ascii_lowercase().starts_with("save") => {
                dialogue.say("There is no game to save yet.")?
            }
            Err(reason) => dialogue.explain(&reason)?,
        }
    }
}

/// A game being played at this terminal.
struct Session<'a> {
    table: Table,
    dialogue: Dialogue<'a>,
    save: Option<SaveFile>,
    /// For `hint` and `heat`.
    effort: Effort,
    /// The person whose secrets are on the screen.
    viewer: Option<Seat>,
    /// What the other person did, to be told once the screen has changed hands.
    news: Vec<String>,
    /// The results since the oceans were last drawn, to be repeated below them if they scroll away.
    recent: Vec<String>,
    is_cramped: bool,
}

impl Session<'_> {
    fn play(&mut self) -> Talk {
        while let Some(seat) = self.table.game().next_to_act() {
            if !self.table.is_human(seat) {
                self.computer_step(seat)?;
                continue;
            }
            self.hand_over(seat)?;
            match self.table.game().view(seat).stage() {
                Stage::Ready => self.take_turn(seat)?,
                _ => self.set_up(seat)?,
            }
        }
        self.table.game().winner().map_or(Ok(()), |winner| self.dialogue.say(&format!("Player {winner} wins!")))
    }

    fn computer_step(&mut self, seat: Seat) -> Talk {
        let before = self.own_ocean(seat.other());
        let event = self
            .table
            .play_computer(seat)
            .map_err(|error| Failure::bad_input(format!("Player {seat} can't go on: {error}")))?;
        self.autosave()?;
        let rules = self.table.game().rules();
        let report = narrate::to_opponent(rules, seat, &event);
        // Blasts change much at once, so the ocean is shown on both sides of the shot.
        if ocean::has_blast_marks(rules) && self.table.is_human(seat.other()) && matches!(event, Event::Shot(_)) {
            let after = self.own_ocean(seat.other());
            let [before, after] = [before.titled("Before the shot"), after.titled("After the shot")];
            self.dialogue.say(&format!("\n{}", ocean::side_by_side(&before, &after, self.dialogue.look)))?;
        }
        self.report(report)
    }

    fn report(&mut self, lines: Vec<String>) -> Talk {
        lines.iter().try_for_each(|line| self.dialogue.say(line))?;
        self.recent.extend(lines.into_iter().map(|line| if line.ends_with(['.', '!']) { line } else { line + "." }));
        Ok(())
    }

    /// Between two people at a terminal, hides one's screen before showing the other's.
    fn hand_over(&mut self, seat: Seat) -> Talk {
        let news = std::mem::take(&mut self.news);
        let previous = self.viewer.replace(seat);
        let is_first_sight = previous.is_none() && self.table.game().history().is_empty();
        if previous == Some(seat) {
            self.news = news;
        } else if self.dialogue.is_interactive && self.table.is_human(seat.other()) && !is_first_sight {
            if let Some(previous) = previous {
                self.ask(previous, &format!("\nPress Enter to hide your ocean and hand over to Player {seat}."))?;
            }
            self.dialogue.clear()?;
            self.dialogue.ask(&format!("Player {seat}, press Enter when only you can see the screen."))?;
            self.dialogue.clear()?;
            // These are the other person's results, and a scan's are secret.
            self.recent.clear();
            self.report(news)?;
        }
        Ok(())
    }

    /// A person's action. It is on disk before its result is shown.
    fn act(&mut self, seat: Seat, action: Action) -> Talk<Result<Event, Illegal>> {
        let result = self.table.apply(seat, action);
        if let Ok(event) = &result {
            self.autosave()?;
            self.news.extend(narrate::to_opponent(self.table.game().rules(), seat, event));
        }
        Ok(result)
    }

    fn autosave(&mut self) -> Talk {
        let Some(Err(failure)) = self.save.as_ref().map(|save| save.write(self.table.record())) else { return Ok(()) };
        // A person can still rescue the game with `save FILE`; a script must be told.
        if self.dialogue.is_interactive { self.dialogue.warn(&failure) } else { Err(Stop::Failed(failure)) }
    }

    /// Asks until the answer isn't one of the commands that work at any prompt.
    fn ask(&mut self, seat: Seat, prompt: &str) -> Talk<String> {
        loop {
            let answer = self.dialogue.ask(prompt)?;
            let (word, rest) = crate::text::first_word(&answer);
            match (word.to_ascii_lowercase().as_str(), rest) {
                ("help" | "?", "") => self.dialogue.say(&narrate::help(self.table.game().view(seat)))?,
                ("hint", "") => self.advise(seat, false)?,
                ("heat", "") => self.advise(seat, true)?,
                ("save", "") => self.dialogue.say("Type save and the name of a file, such as: save game.txt")?,
                ("save", path) => match SaveFile::create(&saving::typed_path(path), self.table.record()) {
                    Ok(save) => self.dialogue.say(&format!("Saved. Go on later with: {}", save.resume_command()))?,
                    Err(failure) => self.dialogue.warn(&failure)?,
                },
                _ => return Ok(answer),
            }
        }
    }

    fn own_ocean(&self, seat: Seat) -> ocean::Picture {
        ocean::own(self.table.game(), seat)
    }
}
