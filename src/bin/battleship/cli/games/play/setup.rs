//! A person drafts and places their fleet.

use super::host::Host;
use super::terminal::Terminal;
use super::{guidance, panel};
use crate::cli::games::ocean;
use crate::cli::games::talk::Talk;
use crate::words::{capitalised, counted, with_article};
use battleship::game::{Action, NotationError, Pose, ShipClass, Stage};

impl<H: Host> Terminal<'_, H> {
    pub(super) fn set_up(&mut self) -> Talk {
        if matches!(self.host.view().stage(), Stage::Drafting(_)) {
            let guidance = guidance::drafting(self.host.view().rules(), self.host.seat());
            self.dialogue.say(&guidance)?;
        }
        while let Stage::Drafting(budget) = self.host.view().stage() {
            self.pick_ship(budget)?;
        }
        self.place_fleet()?;
        // A record may have been cut off between the last ship and the barrels.
        self.leave_to_chance()?;
        self.show_battle()
    }

    /// Puts the person's own ocean on a terminal's screen, with how to place a ship of `class`.
    pub(super) fn show_placing(&mut self, class: &ShipClass) -> Talk {
        if !self.dialogue.is_interactive {
            return Ok(());
        }
        let scene = panel::placing(self.host.view(), class, &self.dialogue);
        self.dialogue.show(scene)
    }

    fn print_ocean(&mut self, heading: &str) -> Talk {
        let Self { host, dialogue, .. } = self;
        let lines = ocean::own(host.view()).lines(dialogue.numbering, dialogue.look);
        dialogue.say(&format!("{heading}{}", lines.join("\n")))
    }

    fn pick_ship(&mut self, budget: usize) -> Talk {
        let seat = self.host.seat();
        let cells = counted(budget, "cell");
        let question = format!("Player {seat}, which ship do you pick? ({cells} left)");
        let answer = self.ask(&question)?;
        if answer.eq_ignore_ascii_case("random") {
            return self.leave_to_chance().map(drop);
        }
        let rules = self.host.view().rules();
        let picked = match rules.find_ship(&answer) {
            Ok(kind) => self.act(Ok(Action::Draft(rules.ships()[kind].letter)))?,
            Err(reason) => Err(reason.to_string()),
        };
        self.accept("pick", picked).map(drop)
    }

    fn place_fleet(&mut self) -> Talk {
        let is_interactive = self.dialogue.is_interactive;
        if matches!(self.host.view().stage(), Stage::Placing(_)) && !is_interactive {
            self.print_ocean("")?;
            let guidance = guidance::placing(self.host.view(), self.host.seat());
            self.dialogue.say(&guidance)?;
        }
        while let Stage::Placing(kind) = self.host.view().stage() {
            let class = self.host.view().rules().ships()[kind].clone();
            self.show_placing(&class)?;
            if self.place_ship(&class)? && !is_interactive {
                self.print_ocean("Current ocean:\n")?;
            }
        }
        Ok(())
    }

    /// Returns whether the ocean changed.
    fn place_ship(&mut self, class: &ShipClass) -> Talk<bool> {
        let action = if self.host.view().has_room() {
            let seat = self.host.seat();
            let ship = with_article(&capitalised(&class.name));
            let answer = self.ask(&format!("Player {seat} where do you want to place {ship}?"))?;
            match answer.to_ascii_lowercase().as_str() {
                "random" => return self.leave_to_chance(),
                "clear" => Ok(Action::Clear),
                _ => read_pose(&answer, class).map(Action::Place),
            }
        } else {
            let ship = with_article(&class.name);
            self.dialogue.say(&format!(
                "There is no room left for {ship}, so your ships come off the board."
            ))?;
            Ok(Action::Clear)
        };
        let placed = self.act(action)?;
        Ok(self.accept("placement", placed)?.is_some())
    }

    /// Returns whether chance could finish the stage.
    fn leave_to_chance(&mut self) -> Talk<bool> {
        let Self { host, dialogue, .. } = self;
        let finished = host.leave_to_chance(dialogue)?;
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
