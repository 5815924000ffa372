//! `hint` and `heat`, from one player's knowledge alone.

use super::desk::{Desk, Host};
use super::dialogue::Talk;
use crate::cli::analyze::heat::HeatMap;
use battleship::ai::{Belief, best_action};
use battleship::game::{Seat, Stage};

impl<H: Host> Desk<'_, H> {
    pub(super) fn advise(&mut self, seat: Seat, shows_map: bool) -> Talk {
        let (view, rng) = (self.host.view(seat), &mut self.host.rng());
        if self.host.record().is_none() {
            return self
                .dialogue
                .say("Advice is off in games between people on a server.");
        }
        if view.stage() != Stage::Ready {
            return self
                .dialogue
                .say("There is advice once the battle has begun.");
        }
        let belief = match Belief::infer(view.rules(), view.observations(), self.effort, rng) {
            Ok(belief) => belief,
            Err(error) => return self.dialogue.explain(&error),
        };
        let best = best_action(view, &belief, rng);
        let map = HeatMap {
            view,
            belief: &belief,
            best: best.as_ref(),
            acted_on: &belief,
        };
        let text = if shows_map {
            format!("{}\n\n{}", map.text(self.dialogue.look), map.summary())
        } else {
            map.advice()
        };
        self.dialogue.say(&format!("{text}\n"))
    }
}
