//! `hint` and `heat`, from one player's knowledge alone.

use super::host::Host;
use crate::cli::games::heat_map::{self, HeatMap};
use crate::cli::games::talk::{Dialogue, Talk};
use battleship::ai::{Belief, Effort, best_action};
use battleship::game::{Seat, Stage};

#[derive(Clone, Copy)]
pub(super) enum Advice {
    Hint,
    HeatMap,
}

pub(super) fn advise(
    host: &impl Host,
    seat: Seat,
    kind: Advice,
    effort: Effort,
    dialogue: &mut Dialogue,
) -> Talk {
    let view = host.view(seat);
    if host.record().is_none() {
        return dialogue.say("Advice is off in games between people on a server.");
    }
    if view.stage() != Stage::Ready {
        return dialogue.say("There is advice once the battle has begun.");
    }
    dialogue.status("Thinking...")?;
    let rng = &mut host.rng();
    let belief = match Belief::infer(view.rules(), view.observations(), effort, rng) {
        Ok(belief) => belief,
        Err(error) => return dialogue.explain(&error),
    };
    let best = best_action(view, &belief, rng);
    let map = HeatMap {
        view,
        belief: &belief,
        best: best.as_ref(),
        acted_on: &belief,
        numbering: dialogue.numbering,
    };
    let text = match kind {
        Advice::Hint => heat_map::advice(&map),
        Advice::HeatMap if dialogue.has_scene() => {
            return dialogue.glance_at(heat_map::scene(&map, dialogue.look));
        }
        Advice::HeatMap => heat_map::text(&map, dialogue.look),
    };
    dialogue.say_verbatim(&format!("{text}\n"))
}
