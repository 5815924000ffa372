//! A game that this process keeps, with any mix of people and computers.

use rand::Rng;

use super::desk::{Answer, Desk, Host};
use super::dialogue::{Dialogue, Stop, Talk};
use super::ocean;
use super::saving::SaveFile;
use crate::cli::exit::Failure;
use battleship::ai::{Driver, PlayerKind, Strategy};
use battleship::game::{Action, Event, Illegal, Record, Seat, View, narrate};

pub(super) struct Local {
    driver: Driver,
    /// `None` for a person.
    strategies: [Option<Box<dyn Strategy + Send>>; 2],
    save: Option<SaveFile>,
    /// The person whose secrets are on the screen.
    viewer: Option<Seat>,
    /// What the other person did, to be told once the screen has changed hands.
    news: Vec<String>,
}

impl Local {
    pub fn new(driver: Driver, players: [PlayerKind; 2], save: Option<SaveFile>) -> Self {
        Self {
            driver,
            strategies: players.map(PlayerKind::strategy),
            save,
            viewer: None,
            news: Vec::new(),
        }
    }

    pub fn resume_command(&self) -> Option<String> {
        self.save.as_ref().map(SaveFile::resume_command)
    }

    fn is_human(&self, seat: Seat) -> bool {
        self.strategies[seat as usize].is_none()
    }

    fn autosave(&mut self, dialogue: &mut Dialogue) -> Talk {
        let Some(Err(failure)) = self
            .save
            .as_ref()
            .map(|save| save.write(self.driver.record()))
        else {
            return Ok(());
        };
        // A person can still rescue the game with `save FILE`; a script must be told.
        if dialogue.is_interactive {
            dialogue.warn(&failure)
        } else {
            Err(Stop::Failed(failure))
        }
    }
}

impl Host for Local {
    fn view(&self, seat: Seat) -> &View {
        self.driver.game().view(seat)
    }

    fn rng(&self) -> impl Rng {
        self.driver.rng()
    }

    fn record(&self) -> Option<&Record> {
        Some(self.driver.record())
    }

    /// The action is on disk before its result is shown.
    fn act(&mut self, seat: Seat, action: Action, dialogue: &mut Dialogue) -> Talk<Answer> {
        let event = match self.driver.apply(seat, action) {
            Ok(event) => event,
            Err(error) => return Ok(Err(error.to_string())),
        };
        self.autosave(dialogue)?;
        let rules = self.driver.game().rules();
        self.news.extend(narrate::to_opponent(rules, seat, &event));
        Ok(Ok(narrate::to_actor(rules, &event)))
    }

    fn leave_to_chance(
        &mut self,
        seat: Seat,
        dialogue: &mut Dialogue,
    ) -> Talk<Result<(), Illegal>> {
        let result = self.driver.leave_to_chance(seat);
        self.autosave(dialogue).map(|()| result)
    }
}

impl Desk<'_, Local> {
    pub(super) fn play(&mut self) -> Talk {
        while let Some(seat) = self.host.driver.game().next_to_act() {
            if self.host.is_human(seat) {
                self.hand_over(seat)?;
                if self.host.driver.game().winner().is_none() {
                    self.prompt(seat)?;
                }
            } else {
                self.computer_step(seat)?;
            }
        }
        self.host.driver.game().winner().map_or(Ok(()), |winner| {
            self.dialogue.say(&format!("Player {winner} wins!"))
        })
    }

    fn computer_step(&mut self, seat: Seat) -> Talk {
        let before = ocean::own(self.host.view(seat.other()));
        let Some(strategy) = &mut self.host.strategies[seat as usize] else {
            return Ok(());
        };
        let played = self.host.driver.step(seat, strategy);
        let event = played
            .map_err(|error| Failure::bad_input(format!("Player {seat} can't go on: {error}")))?;
        self.host.autosave(&mut self.dialogue)?;
        let rules = self.host.driver.game().rules();
        let report = narrate::to_opponent(rules, seat, &event);
        // Blasts change much at once, so the ocean is shown on both sides of the shot.
        if ocean::has_blast_marks(rules)
            && self.host.is_human(seat.other())
            && matches!(event, Event::Shot(_))
        {
            let after = ocean::own(self.host.view(seat.other()));
            let [before, after] = [
                before.titled("Before the shot"),
                after.titled("After the shot"),
            ];
            self.dialogue.say(&format!(
                "\n{}",
                ocean::side_by_side(&before, &after, self.dialogue.look)
            ))?;
        }
        self.report(report)
    }

    /// Between two people at a terminal, hides one's screen before showing the other's.
    fn hand_over(&mut self, seat: Seat) -> Talk {
        let previous = self.host.viewer.replace(seat);
        if previous == Some(seat) {
            return Ok(());
        }
        let news = std::mem::take(&mut self.host.news);
        let is_first_sight = previous.is_none() && self.host.driver.game().history().is_empty();
        if !self.dialogue.is_interactive || !self.host.is_human(seat.other()) || is_first_sight {
            return Ok(());
        }
        if let Some(previous) = previous {
            let asked = self.ask(
                previous,
                &format!("\nPress Enter to hide your ocean and hand over to Player {seat}."),
            );
            self.heed_resigning(previous, asked.map(drop))?;
            if self.host.driver.game().winner().is_some() {
                return Ok(());
            }
        }
        self.dialogue.clear()?;
        self.dialogue.ask(&format!(
            "Player {seat}, press Enter when only you can see the screen."
        ))?;
        self.dialogue.clear()?;
        // These are the other person's results, and a scan's are secret.
        self.recent.clear();
        self.report(news)
    }
}
