//! A person's turn in the battle.

use std::error::Error;

use super::host::{Answer, Host};
use super::terminal::Terminal;
use crate::cli::games::ocean;
use crate::cli::games::talk::Talk;
use crate::words::first_word;
use battleship::board::Cell;
use battleship::game::{
    Action, Coordinate, Illegal, NotationError, Numbering, Seat, ShipClass, View,
};

const NOT_AN_ACTION: &str =
    "type the letter of an action, or a coordinate such as B3 to fire there, or help";
const NOT_A_VOLLEY: &str = "type the letter of an action, or your shots as in B3 D5 F7, or help";
const SCAN_WHERE: &str = "where do you want to centre the scan?";

impl<H: Host> Terminal<'_, H> {
    pub(super) fn take_turn(&mut self) -> Talk {
        let Self { host, dialogue, .. } = self;
        let (seat, view) = (host.seat(), host.view());
        let has_menu = view.rules().moves() + view.rules().scans() > 0;
        let scans_before = view.scans_left();
        if !dialogue.is_interactive {
            let oceans = [ocean::own(view), ocean::other(view, seat)];
            let boards = ocean::side_by_side(oceans, dialogue.numbering, dialogue.look);
            dialogue.say_verbatim(&format!("\nPlayer {seat}'s turn:\n{boards}\n"))?;
        }
        self.show_battle()?;
        let results = if has_menu {
            self.choose_action()?
        } else {
            self.aim(&fire_where(self.host.view()), "fire")?
        };
        self.show_battle()?;
        if self.dialogue.has_scene() && self.host.view().scans_left() < scans_before {
            return self.report(vec!["Your scan's counts are listed.".to_owned()]);
        }
        self.report(results)
    }

    fn ask_player(&mut self, question: &str) -> Talk<String> {
        self.ask(&format!("Player {}, {question}", self.host.seat()))
    }

    /// Shows the menu until an action is taken, and returns its results.
    fn choose_action(&mut self) -> Talk<Vec<String>> {
        loop {
            let view = self.host.view();
            let can_move = view.moves_left() > 0;
            let can_scan = view.scans_left() > 0;
            let menu = if self.dialogue.is_interactive {
                short_menu(view, self.host.seat())
            } else {
                menu(view, self.host.seat())
            };
            let choice = self.ask(&menu)?;
            let answer = match (verb(&choice), read_turn(&choice)) {
                (Some("fire"), _) => return self.aim(&fire_where(self.host.view()), "fire"),
                (Some("sonar"), _) if can_scan => return self.aim(SCAN_WHERE, "sonar"),
                (Some("sonar"), _) => Err(Illegal::UsedUp("scans").to_string()),
                (Some("move"), _) if can_move => self.move_ship()?,
                (Some("move"), _) => Err(Illegal::UsedUp("moves").to_string()),
                (_, Some(action)) => self.act(Ok(action))?,
                (_, None) if self.host.view().volley_size() > 1 => Err(NOT_A_VOLLEY.to_owned()),
                (_, None) => Err(NOT_AN_ACTION.to_owned()),
            };
            match answer {
                Ok(results) => return Ok(results),
                Err(reason) => self.dialogue.explain(&reason)?,
            }
        }
    }

    /// Asks until it gets the cells for `verb`, or a whole turn.
    fn aim(&mut self, question: &str, verb: &str) -> Talk<Vec<String>> {
        loop {
            let typed = self.ask_player(question)?;
            let aimed = format!("{verb} {typed}").parse();
            let answer = self.act(aimed.or_else(|error| read_turn(&typed).ok_or(error)))?;
            let noun = if verb == "fire" && self.host.view().volley_size() > 1 {
                "volley"
            } else {
                "coordinate"
            };
            if let Some(results) = self.accept(noun, answer)? {
                return Ok(results);
            }
        }
    }

    /// Any bad answer gives the move up, with the reason.
    fn move_ship(&mut self) -> Talk<Answer> {
        let ship = self.ask_player("which ship do you want to move? (any of its squares)")?;
        let (cell, class) = match read_movable(self.host.view(), &ship, self.dialogue.numbering) {
            Ok(ship) => ship,
            Err(reason) => return Ok(Err(format!("that move is invalid: {reason}"))),
        };
        self.show_placing(&class)?;
        let destination = self.ask_player("where do you want to move it?")?;
        self.show_battle()?;
        let moved = self.act(destination.parse().map(|pose| Action::Move(cell, pose)))?;
        Ok(moved.map_err(|reason| format!("that placement is invalid: {reason}")))
    }
}

fn fire_where(view: &View) -> String {
    match view.volley_size() {
        1 => "where do you want to fire?".to_owned(),
        shots => format!("where do you want to fire your {shots} shots? (as in B3 D5 ...)"),
    }
}

fn read_cell(text: &str) -> Result<Cell, NotationError> {
    text.parse().map(|Coordinate(cell)| cell)
}

/// A whole turn: squares alone, or such as `fire B3`, `f B3`, `scan D4` or `move A0 B2V`.
fn read_turn(text: &str) -> Option<Action> {
    if let Ok(shots) = format!("fire {text}").parse() {
        return Some(shots);
    }
    let (word, rest) = first_word(text);
    format!("{} {rest}", verb(word)?).parse().ok()
}

/// The notation's word for the action that `word` names.
fn verb(word: &str) -> Option<&'static str> {
    match word.to_ascii_lowercase().as_str() {
        "f" | "fire" => Some("fire"),
        "s" | "scan" | "sonar" => Some("sonar"),
        "m" | "move" => Some("move"),
        _ => None,
    }
}

/// A cell of a ship that may be moved, as it was typed, and the ship's type.
fn read_movable(
    view: &View,
    text: &str,
    numbering: Numbering,
) -> Result<(Cell, ShipClass), Box<dyn Error>> {
    let typed = read_cell(text)?;
    let vessel = view.ocean().movable(numbering.read_cell(typed)?)?;
    Ok((typed, view.rules().ships()[vessel.ship().kind].clone()))
}

fn menu(view: &View, seat: Seat) -> String {
    let mut menu = format!(
        "Possible actions for Player {seat}:\n\n F Fire at {}\n",
        squares(view)
    );
    if let left @ 1.. = view.moves_left() {
        menu += &format!(" M Move a ship to another square ({left} remaining)\n");
    }
    if let left @ 1.. = view.scans_left() {
        menu += &format!(" S Sonar scan ({left} remaining)\n");
    }
    format!("{menu}\nPlayer {seat}, what would you like to do?")
}

fn squares(view: &View) -> String {
    match view.volley_size() {
        1 => "a square".to_owned(),
        shots => format!("{shots} squares"),
    }
}

/// The menu on one line, which leaves a screen room for the oceans.
fn short_menu(view: &View, seat: Seat) -> String {
    let mut menu = format!("Player {seat}: {} to fire at", squares(view));
    if let left @ 1.. = view.moves_left() {
        menu += &format!(", Move ({left})");
    }
    if let left @ 1.. = view.scans_left() {
        menu += &format!(", Scan ({left})");
    }
    menu + ", or help:"
}
