//! A person drafts and places their fleet.

use super::desk::{Desk, Host};
use super::dialogue::Talk;
use super::{guidance, ocean};
use battleship::game::{Action, Pose, Seat, Stage};
use battleship::text::{capitalised, counted, with_article};

impl<H: Host> Desk<'_, H> {
    pub(super) fn set_up(&mut self, seat: Seat) -> Talk {
        if matches!(self.stage(seat), Stage::Drafting(_)) {
            self.dialogue
                .say(&guidance::drafting(self.host.view(seat).rules(), seat))?;
        }
        while let Stage::Drafting(budget) = self.stage(seat) {
            self.pick_ship(seat, budget)?;
        }
        if matches!(self.stage(seat), Stage::Placing(_)) {
            self.dialogue
                .say(&ocean::own(self.host.view(seat)).draw(self.dialogue.look))?;
            self.dialogue
                .say(&guidance::placing(self.host.view(seat), seat))?;
        }
        while let Stage::Placing(kind) = self.stage(seat) {
            if self.place_ship(seat, kind)? {
                self.dialogue.say(&format!(
                    "Current ocean:\n{}",
                    ocean::own(self.host.view(seat)).draw(self.dialogue.look)
                ))?;
            }
        }
        // A record may have been cut off between the last ship and the barrels.
        self.leave_to_chance(seat).map(drop)
    }

    fn stage(&self, seat: Seat) -> Stage {
        self.host.view(seat).stage()
    }

    fn pick_ship(&mut self, seat: Seat, budget: usize) -> Talk {
        let answer = self.ask(
            seat,
            &format!(
                "Player {seat}, which ship do you pick? ({} left)",
                counted(budget, "cell")
            ),
        )?;
        if answer.eq_ignore_ascii_case("random") {
            return self.leave_to_chance(seat).map(drop);
        }
        let rules = self.host.view(seat).rules();
        let picked = match rules
            .find_ship(&answer)
            .map(|kind| rules.ships()[kind].letter)
        {
            Ok(letter) => self.act(seat, Action::Draft(letter))?,
            Err(reason) => Err(reason.to_string()),
        };
        picked.map_or_else(
            |reason| {
                self.dialogue
                    .say(&format!("That pick is invalid: {reason}."))
            },
            |_| Ok(()),
        )
    }

    /// Returns whether the ocean changed.
    fn place_ship(&mut self, seat: Seat, kind: usize) -> Talk<bool> {
        let view = self.host.view(seat);
        let class = view.rules().ships()[kind].clone();
        let action = if view.has_room() {
            let answer = self.ask(
                seat,
                &format!(
                    "Player {seat} where do you want to place {}?",
                    with_article(&capitalised(&class.name))
                ),
            )?;
            // One cell has no orientation to give.
            let alone = || {
                format!("{answer}H")
                    .parse::<Pose>()
                    .ok()
                    .filter(|_| class.shape.area() == 1)
            };
            match answer.to_ascii_lowercase().as_str() {
                "random" => return self.leave_to_chance(seat),
                "clear" => Ok(Action::Clear),
                _ => answer
                    .parse()
                    .or_else(|error| alone().ok_or(error))
                    .map(Action::Place),
            }
        } else {
            self.dialogue.say(&format!(
                "There is no room left for {}, so your ships come off the board.",
                with_article(&class.name)
            ))?;
            Ok(Action::Clear)
        };
        let placed = match action {
            Ok(action) => self.act(seat, action)?,
            Err(error) => Err(error.to_string()),
        };
        if let Err(reason) = &placed {
            self.dialogue
                .say(&format!("That placement is invalid: {reason}."))?;
        }
        Ok(placed.is_ok())
    }

    /// Returns whether chance could finish the stage.
    fn leave_to_chance(&mut self, seat: Seat) -> Talk<bool> {
        match self.host.leave_to_chance(seat, &mut self.dialogue)? {
            Ok(()) => Ok(true),
            Err(error) => self
                .dialogue
                .explain(&format!("{error}; type clear to start again"))
                .map(|()| false),
        }
    }
}
