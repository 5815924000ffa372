//! A whole fleet on one line: `fleet A0H C3V`, or under draft rules `fleet D:A0H C:C3V`.

use itertools::Itertools;

use super::{Action, NotationError, Pose, Rules, Vessel, View};
use crate::text::{first_word, quote};

/// The `fleet` line for the ships that `view` has placed.
pub fn write_fleet(view: &View) -> String {
    let word = |vessel: &Vessel| {
        let class = &view.rules().ships()[vessel.ship().kind];
        let pose = Pose::of(&class.shape, vessel.ship().placement);
        if view.rules().draft_budget().is_some() {
            format!("{}:{pose}", class.letter)
        } else {
            pose.to_string()
        }
    };
    format!(
        "fleet {}",
        view.ocean().vessels().iter().map(word).format(" ")
    )
}

/// The actions of a `fleet` line: the picks, if ships are drafted, and then the placements.
pub fn read_fleet(rules: &Rules, line: &str) -> Result<Vec<Action>, NotationError> {
    let (verb, words) = first_word(line);
    if !verb.eq_ignore_ascii_case("fleet") {
        return Err(NotationError(format!(
            "expected `fleet`, found {}",
            quote(line)
        )));
    }
    let (mut picks, mut placements) = (Vec::new(), Vec::new());
    for word in words.split_whitespace() {
        let (kind, pose) = match word.split_once(':') {
            Some((letter, pose)) => (Some(rules.find_ship(letter)?), pose),
            None => (None, word),
        };
        picks.extend(kind.map(|kind| Action::Draft(rules.ships()[kind].letter)));
        placements.push((kind, Action::Place(pose.parse()?)));
    }
    placements.sort_by_key(|&(kind, _)| kind);
    Ok(picks
        .into_iter()
        .chain(placements.into_iter().map(|(_, action)| action))
        .collect())
}
