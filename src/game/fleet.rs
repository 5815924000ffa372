//! A whole fleet on one line: `fleet A0H C3V`, or under draft rules `fleet D:A0H C:C3V`.

use itertools::Itertools;

use super::action::Action;
use super::error::NotationError;
use super::notation::Pose;
use super::rules::Rules;
use super::vessel::Vessel;
use super::view::View;
use crate::text::{first_word, quote};

/// One word of the line.
struct ListedShip {
    /// The type before the colon, if there is one.
    kind: Option<usize>,
    pose: Pose,
}

impl ListedShip {
    fn read(rules: &Rules, word: &str) -> Result<Self, NotationError> {
        Ok(match word.split_once(':') {
            Some((letter, pose)) => Self {
                kind: Some(rules.find_ship(letter)?),
                pose: pose.parse()?,
            },
            None => Self {
                kind: None,
                pose: word.parse()?,
            },
        })
    }
}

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
    let words = view.ocean().vessels().iter().map(word).join(" ");
    format!("fleet {words}")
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
    let mut ships: Vec<_> = words
        .split_whitespace()
        .map(|word| ListedShip::read(rules, word))
        .try_collect()?;
    let picks = ships.iter().filter_map(|ship| ship.kind);
    let mut actions = picks
        .map(|kind| Action::Draft(rules.ships()[kind].letter))
        .collect_vec();
    // Ships are placed in the order of their types, whatever order they were picked in.
    ships.sort_by_key(|ship| ship.kind);
    actions.extend(ships.iter().map(|ship| Action::Place(ship.pose)));
    Ok(actions)
}
