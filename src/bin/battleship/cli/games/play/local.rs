//! A game that this process keeps, with any mix of people and computers.

use rand::Rng;

use super::host::{Answer, Host, history_line};
use super::saving::SaveFile;
use crate::cli::games::decider::Decider;
use crate::cli::games::talk::{Dialogue, Stop, Talk};
use crate::cli::printing::exit::{Failure, Outcome};
use crate::words::printable;
use battleship::ai::review::moments;
use battleship::ai::{Driver, Memory, News};
use battleship::game::{Action, Event, Game, Illegal, Record, Seat, View, narrate};
use battleship::seeded_rng;

pub(super) struct Local {
    driver: Driver,
    /// `None` for a person.
    computers: [Option<Decider>; 2],
    /// The file that the command line names, and the one that the person last saved to.
    saves: [Option<SaveFile>; 2],
    /// What the other person did, to be told once the screen has changed hands.
    pub news: Vec<String>,
    /// The person whose secrets are on the screen.
    pub viewer: Option<Seat>,
    has_forfeit: bool,
}

impl Local {
    /// The computers go on from the memories in `record`.
    pub fn new(
        record: Record,
        mut computers: [Option<Decider>; 2],
        saves: [Option<SaveFile>; 2],
    ) -> Outcome<Self> {
        for (seat, computer) in Seat::BOTH.into_iter().zip(&mut computers) {
            if let Some(Decider::Strategy(strategy)) = computer {
                strategy.remember(Memory::before(&record, seat).map_err(Failure::bad_input)?);
            }
        }
        Ok(Self {
            driver: Driver::new(record),
            computers,
            saves,
            news: Vec::new(),
            viewer: None,
            has_forfeit: false,
        })
    }

    /// Goes on to a new game, in which the players have changed seats. It gets a file of its own.
    pub fn start_rematch(&mut self) -> Outcome<()> {
        let last = self.driver.record();
        let [a, b] = last.players.clone();
        let seed = seeded_rng(last.seed, u64::MAX).next_u64();
        let mut record = Record::new(last.game.restarted(), seed, [b, a]);
        record.memories = [Seat::B, Seat::A].map(|seat| Memory::after(last, seat)?.line());
        let [named, typed] = self
            .saves
            .each_ref()
            .map(|it| it.as_ref().map(|it| it.beside(&record)).transpose());
        let [a, b] = std::mem::take(&mut self.computers);
        let mut computers = [b, a];
        for computer in &mut computers {
            if let Some(Decider::Program(program)) = computer {
                program.start_next_game(self.has_forfeit)?;
            }
        }
        *self = Self::new(record, computers, [named?, typed?])?;
        Ok(())
    }

    pub fn resume_command(&self) -> Option<String> {
        Some(self.save_file()?.resume_command(self.driver.record()))
    }

    pub fn save_file(&self) -> Option<&SaveFile> {
        self.saves.iter().flatten().last()
    }

    pub fn game(&self) -> &Game {
        self.driver.game()
    }

    pub fn is_human(&self, seat: Seat) -> bool {
        self.computers[seat as usize].is_none()
    }

    /// Has the computer in `seat` set up or take a turn.
    pub fn let_computer_act(&mut self, seat: Seat, dialogue: &mut Dialogue) -> Talk<Event> {
        let Some(computer) = &mut self.computers[seat as usize] else {
            return Err(Failure::fault(format!("Player {seat} is no computer")).into());
        };
        let event = match self.driver.step(seat, computer.player()) {
            Ok(event) => event,
            Err(error) => {
                self.has_forfeit = true;
                let reason = printable(&error.to_string());
                dialogue.say(&format!("Player {seat} forfeits: {reason}."))?;
                let resigned = self.driver.apply(seat, Action::Resign);
                resigned.map_err(|error| Failure::fault(error.to_string()))?
            }
        };
        self.publish(seat, &event, dialogue)?;
        Ok(event)
    }

    /// Tells the computers what `actor` has done, and saves the game.
    fn publish(&mut self, actor: Seat, event: &Event, dialogue: &mut Dialogue) -> Talk {
        let game = self.driver.game();
        for (seat, computer) in Seat::BOTH.into_iter().zip(&mut self.computers) {
            let Some(computer) = computer else {
                continue;
            };
            let view = game.view(seat);
            if matches!(event, Event::Shot(_)) && seat != actor {
                for &shot in view.incoming_volley() {
                    computer.player().hear(view, News::Incoming(shot));
                }
            }
            if let Some(winner) = game.winner() {
                let has_won = winner == seat;
                computer.player().hear(view, News::Over { has_won });
            }
        }
        self.autosave(dialogue)
    }

    fn autosave(&mut self, dialogue: &mut Dialogue) -> Talk {
        for save in self.saves.iter_mut().flatten() {
            match save.write(self.driver.record()) {
                // A person can still rescue the game with `save FILE`; a script must be told.
                Err(failure) if dialogue.is_interactive => dialogue.warn(&failure)?,
                saved => saved?,
            }
        }
        Ok(())
    }
}

impl Host for Local {
    fn seat(&self) -> Seat {
        self.viewer.unwrap_or(Seat::A)
    }

    fn view(&self) -> &View {
        self.game().view(self.seat())
    }

    fn rng(&self) -> impl Rng {
        self.driver.rng()
    }

    fn record(&self) -> Option<&Record> {
        Some(self.driver.record())
    }

    fn is_unsaved(&self) -> bool {
        self.save_file().is_none()
    }

    fn keep_saving(&mut self, file: SaveFile) {
        self.saves[0].take_if(|it| it.is_at(&file));
        self.saves[1] = Some(file);
    }

    fn history(&self) -> Vec<String> {
        let rules = self.game().rules();
        let lines = moments(self.game()).map(|turn| {
            if turn.seat == self.seat() {
                history_line(Some(&turn.action), &narrate::to_actor(rules, &turn.event))
            } else {
                history_line(None, &narrate::to_opponent(rules, turn.seat, &turn.event))
            }
        });
        lines.collect()
    }

    fn command(&mut self, word: &str, _: &mut Dialogue) -> Talk<bool> {
        match word {
            "rematch" if self.game().winner().is_some() => Err(Stop::Overtaken),
            _ => Ok(false),
        }
    }

    /// The action is on disk before its result is shown.
    fn act(&mut self, action: Action, dialogue: &mut Dialogue) -> Talk<Answer> {
        let seat = self.seat();
        let event = match self.driver.apply(seat, action) {
            Ok(event) => event,
            Err(error) => return Ok(Err(error.to_string())),
        };
        self.publish(seat, &event, dialogue)?;
        let rules = self.driver.game().rules();
        self.news.extend(narrate::to_opponent(rules, seat, &event));
        Ok(Ok(narrate::to_actor(rules, &event)))
    }

    fn leave_to_chance(&mut self, dialogue: &mut Dialogue) -> Talk<Result<(), Illegal>> {
        let result = self.driver.leave_to_chance(self.seat());
        self.autosave(dialogue)?;
        Ok(result)
    }
}
