//! A person drafts and places their fleet.

use super::host::Host;
use super::terminal::Terminal;
use super::{guidance, panel};
use crate::cli::games::ocean;
use crate::cli::games::talk::Talk;
use crate::words::{capitalised, counted, with_article};
use battleship::game::{Action, NotationError, Pose, Seat, ShipClass, Stage, View};

pub(super) fn set_up(terminal: &mut Terminal<impl Host>, seat: Seat) -> Talk {
    let mut setup = Setup { terminal, seat };
    setup.draft()?;
    setup.place_fleet()?;
    // A record may have been cut off between the last ship and the barrels.
    setup.leave_to_chance()?;
    terminal.show_battle(seat)
}

struct Setup<'t, 'a, H> {
    terminal: &'t mut Terminal<'a, H>,
    seat: Seat,
}

impl<H: Host> Setup<'_, '_, H> {
    fn view(&self) -> &View {
        self.terminal.host.view(self.seat)
    }

    fn say(&mut self, text: &str) -> Talk {
        self.terminal.dialogue.say(text)
    }

    fn ocean(&self) -> String {
        let dialogue = &self.terminal.dialogue;
        ocean::own(self.view())
            .numbered(dialogue.numbering)
            .draw(dialogue.look)
    }

    fn draft(&mut self) -> Talk {
        if matches!(self.view().stage(), Stage::Drafting(_)) {
            self.say(&guidance::drafting(self.view().rules(), self.seat))?;
        }
        while let Stage::Drafting(budget) = self.view().stage() {
            self.pick_ship(budget)?;
        }
        Ok(())
    }

    fn pick_ship(&mut self, budget: usize) -> Talk {
        let seat = self.seat;
        let cells = counted(budget, "cell");
        let question = format!("Player {seat}, which ship do you pick? ({cells} left)");
        let answer = self.terminal.ask(seat, &question)?;
        if answer.eq_ignore_ascii_case("random") {
            return self.leave_to_chance().map(drop);
        }
        let rules = self.view().rules();
        let picked = match rules.find_ship(&answer) {
            Ok(kind) => {
                let letter = rules.ships()[kind].letter;
                self.terminal.act(seat, Action::Draft(letter))?
            }
            Err(reason) => Err(reason.to_string()),
        };
        match picked {
            Ok(_) => Ok(()),
            Err(reason) => self.say(&format!("That pick is invalid: {reason}.")),
        }
    }

    fn place_fleet(&mut self) -> Talk {
        let is_interactive = self.terminal.dialogue.is_interactive;
        if matches!(self.view().stage(), Stage::Placing(_)) && !is_interactive {
            self.say(&self.ocean())?;
            self.say(&guidance::placing(self.view(), self.seat))?;
        }
        while let Stage::Placing(kind) = self.view().stage() {
            let class = self.view().rules().ships()[kind].clone();
            if is_interactive {
                let scene = panel::placing(self.view(), &class, &self.terminal.dialogue);
                self.terminal.dialogue.show(scene)?;
            }
            if self.place_ship(&class)? && !is_interactive {
                self.say(&format!("Current ocean:\n{}", self.ocean()))?;
            }
        }
        Ok(())
    }

    /// Returns whether the ocean changed.
    fn place_ship(&mut self, class: &ShipClass) -> Talk<bool> {
        if !self.view().has_room() {
            let ship = with_article(&class.name);
            self.say(&format!(
                "There is no room left for {ship}, so your ships come off the board."
            ))?;
            return self.apply(Action::Clear);
        }
        let seat = self.seat;
        let ship = with_article(&capitalised(&class.name));
        let question = format!("Player {seat} where do you want to place {ship}?");
        let answer = self.terminal.ask(seat, &question)?;
        match answer.to_ascii_lowercase().as_str() {
            "random" => self.leave_to_chance(),
            "clear" => self.apply(Action::Clear),
            _ => match read_pose(&answer, class) {
                Ok(pose) => self.apply(Action::Place(pose)),
                Err(error) => self.refuse(&error.to_string()),
            },
        }
    }

    /// Returns whether the action was legal.
    fn apply(&mut self, action: Action) -> Talk<bool> {
        match self.terminal.act(self.seat, action)? {
            Ok(_) => Ok(true),
            Err(reason) => self.refuse(&reason),
        }
    }

    fn refuse(&mut self, reason: &str) -> Talk<bool> {
        self.say(&format!("That placement is invalid: {reason}."))?;
        Ok(false)
    }

    /// Returns whether chance could finish the stage.
    fn leave_to_chance(&mut self) -> Talk<bool> {
        let Terminal { host, dialogue, .. } = self.terminal;
        let finished = host.leave_to_chance(self.seat, dialogue)?;
        if let Err(error) = &finished {
            dialogue.explain(&format!("{error}; type clear to start again"))?;
        }
        Ok(finished.is_ok())
    }
}

fn read_pose(text: &str, class: &ShipClass) -> Result<Pose, NotationError> {
    // A ship of one cell has no orientation to give.
    if class.shape.area() == 1
        && let Ok(pose) = format!("{text}H").parse()
    {
        return Ok(pose);
    }
    text.parse()
}
