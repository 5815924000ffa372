//! The bot's side of the line protocol: a line from the host goes in, and perhaps an answer comes out.

use super::belief::is_plainly_impossible;
use super::{Builtin, Effort, Strategy};
use crate::game::{Action, Observation, Rules, Stage, View, read_cell, read_observation, write_fleet};
use crate::seed::stream_rng;
use crate::text::{Line, first_word, printable};

pub(crate) const PROTOCOL: u32 = 1;

pub(crate) struct Bot {
    name: &'static str,
    strategy: Box<dyn Strategy + Send>,
    seed: u64,
    /// How many times chance has been drawn on. Lines that are refused don't count.
    decisions: u64,
    view: Option<View>,
}

impl Bot {
    pub fn new(builtin: Builtin, effort: Effort, seed: u64) -> Self {
        Self { name: builtin.name(), strategy: builtin.player(effort), seed, decisions: 0, view: None }
    }

    /// `find_rules` looks up the name on a `rules` line.
    pub fn hear(&mut self, line: &Line, find_rules: impl FnOnce(&str) -> Result<Rules, String>) -> Option<String> {
        self.obey(line, find_rules).unwrap_or_else(|reason| Some(format!("error {}", printable(&reason))))
    }

    fn obey(
        &mut self,
        line: &Line,
        find_rules: impl FnOnce(&str) -> Result<Rules, String>,
    ) -> Result<Option<String>, String> {
        let (verb, rest) = first_word(line.content());
        let verb = verb.to_ascii_lowercase();
        match (verb.as_str(), rest.to_ascii_lowercase().as_str()) {
            ("", _) | ("over", "won" | "lost") => return Ok(None),
            ("hello", "") => return Ok(Some(format!("bot {} protocol {PROTOCOL}", self.name))),
            ("rules", _) => {
                self.view = Some(View::new(find_rules(rest)?));
                return Ok(None);
            }
            _ => {}
        }
        // Worked on as a copy, so that a line that fails half way changes nothing.
        let mut view = self.view.clone().ok_or("there is no game yet; send `rules NAME` first")?;
        let rng = &mut stream_rng(self.seed, self.decisions);
        let answer = match (verb.as_str(), rest) {
            ("place", "") => Some(place(&mut view, self.strategy.as_mut(), rng)?),
            ("go", "") => {
                let action = self.strategy.act(&view, rng);
                if let Action::Move(cell, pose) = action {
                    view.move_ship(cell, pose).map_err(|error| error.to_string())?;
                }
                Some(action.to_string())
            }
            ("incoming", _) => {
                view.take_shot(read_cell(rest).map_err(|error| error.to_string())?)
                    .map_err(|error| error.to_string())?;
                None
            }
            ("barrels", _) => {
                view.set_up(&line.content().parse::<Action>().map_err(|error| error.to_string())?)
                    .map_err(|error| error.to_string())?;
                None
            }
            ("miss" | "hit" | "sunk" | "barrel" | "sonar" | "special", _) => {
                let observation: Observation = read_observation(view.rules(), view.observations(), line)
                    .map_err(|error| error.message().to_owned())?;
                view.observe(observation);
                if is_plainly_impossible(view.rules(), view.observations()) {
                    return Err("that contradicts the earlier lines".to_owned());
                }
                None
            }
            _ => return Err(format!("{} is not a line of the protocol", crate::text::quote(line.content()))),
        };
        self.decisions += u64::from(answer.is_some());
        self.view = Some(view);
        Ok(answer)
    }
}

/// Drafts and places a fleet, and returns its `fleet` line.
fn place(view: &mut View, strategy: &mut dyn Strategy, rng: &mut dyn rand::Rng) -> Result<String, String> {
    if !matches!(view.stage(), Stage::Drafting(_) | Stage::Placing(_)) {
        return Err("the fleet is already placed".to_owned());
    }
    strategy.draft(view, rng).iter().try_for_each(|pick| view.set_up(pick)).map_err(|error| error.to_string())?;
    let placements = strategy.place(view, rng).map_err(|error| error.to_string())?;
    placements.iter().try_for_each(|action| view.set_up(action)).map_err(|error| error.to_string())?;
    Ok(write_fleet(view))
}
