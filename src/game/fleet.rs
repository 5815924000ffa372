//! A whole fleet on one line: `fleet A0H C3V`, or under draft rules `fleet D:A0H C:C3V`.

use itertools::Itertools;

use super::action::Action;
use super::error::NotationError;
use super::rules::Rules;
use super::vessel::Vessel;
use super::view::View;
use crate::order::Arrange;
use crate::text::{first_word, quote};

/// The `fleet` line for the ships that `view` has placed.
pub fn write_fleet(view: &View) -> String {
    let word = |vessel: &Vessel| {
        let class = &view.rules().ships()[vessel.ship().kind];
        let pose = view.rules().pose(vessel.ship());
        if view.rules().draft_budget().is_some() {
            format!("{}:{pose}", class.letter)
        } else {
            pose.to_string()
        }
    };
    let words = view.ocean().vessels().iter().map(word).join(" ");
    format!("fleet {words}")
}

/// The actions of a `fleet` line: the picks, if ships are drafted, and then the placements.
pub fn read_fleet(rules: &Rules, line: &str) -> Result<Vec<Action>, NotationError> {
    let (verb, words) = first_word(line);
    if !verb.eq_ignore_ascii_case("fleet") {
        let message = format!("expected `fleet`, found {}", quote(line));
        return Err(NotationError(message));
    }
    let mut actions = Vec::new();
    let mut placements = Vec::new();
    for word in words.split_whitespace() {
        let (kind, pose) = match word.split_once(':') {
            Some((letter, pose)) => (Some(rules.find_ship(letter)?), pose),
            None => (None, word),
        };
        actions.extend(kind.map(|kind| Action::Draft(rules.ships()[kind].letter)));
        placements.push((kind, Action::Place(pose.parse()?)));
    }
    // Ships are placed in the order of their types, whatever order they were picked in.
    placements.arrange_by_key(|&(kind, _)| kind);
    actions.extend(placements.into_iter().map(|(_, placement)| placement));
    Ok(actions)
}
