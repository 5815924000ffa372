//! A person's turn in the battle.

use super::host::{Answer, Host};
use super::panel;
use super::terminal::Terminal;
use crate::cli::games::ocean;
use crate::cli::games::talk::Talk;
use crate::words::first_word;
use battleship::board::Cell;
use battleship::game::{Action, Coordinate, Illegal, NotationError, Numbering, Seat, View};

const NOT_AN_ACTION: &str =
    "type the letter of an action, or a coordinate such as B3 to fire there, or help";

pub(super) fn take_turn(terminal: &mut Terminal<impl Host>, seat: Seat) -> Talk {
    let view = terminal.host.view(seat);
    let has_menu = view.rules().moves() + view.rules().scans() > 0;
    let scans_before = view.scans_left();
    let dialogue = &mut terminal.dialogue;
    if !dialogue.is_interactive {
        let [own, other] =
            [ocean::own(view), ocean::other(view, seat)].map(|it| it.numbered(dialogue.numbering));
        let boards = ocean::side_by_side(&own, &other, dialogue.look);
        dialogue.say_verbatim(&format!("\nPlayer {seat}'s turn:\n{boards}\n"))?;
    }
    terminal.show_battle(seat)?;
    let mut turn = Turn { terminal, seat };
    let results = if has_menu {
        turn.choose_action()?
    } else {
        turn.fire()?
    };
    terminal.show_battle(seat)?;
    if terminal.dialogue.has_scene() && terminal.host.view(seat).scans_left() < scans_before {
        return terminal.report(vec!["Your scan's counts are listed.".to_owned()]);
    }
    terminal.report(results)
}

struct Turn<'t, 'a, H> {
    terminal: &'t mut Terminal<'a, H>,
    seat: Seat,
}

impl<H: Host> Turn<'_, '_, H> {
    fn view(&self) -> &View {
        self.terminal.host.view(self.seat)
    }

    fn ask(&mut self, question: &str) -> Talk<String> {
        let seat = self.seat;
        self.terminal
            .ask(seat, &format!("Player {seat}, {question}"))
    }

    fn act(&mut self, action: Action) -> Talk<Answer> {
        self.terminal.act(self.seat, action)
    }

    /// Shows the menu until an action is taken, and returns its results.
    fn choose_action(&mut self) -> Talk<Vec<String>> {
        loop {
            let can_move = self.view().moves_left() > 0;
            let can_scan = self.view().scans_left() > 0;
            let menu = if self.terminal.dialogue.is_interactive {
                short_menu(self.view(), self.seat)
            } else {
                menu(self.view(), self.seat)
            };
            let choice = self.terminal.ask(self.seat, &menu)?;
            let answer = match choice.to_ascii_lowercase().as_str() {
                "f" | "fire" => return self.fire(),
                "s" | "sonar" | "scan" if can_scan => return self.scan(),
                "s" | "sonar" | "scan" => Err(Illegal::UsedUp("sonar scans").to_string()),
                "m" | "move" if can_move => self.move_ship()?,
                "m" | "move" => Err(Illegal::UsedUp("moves").to_string()),
                _ => match read_turn(&choice) {
                    Some(action) => self.act(action)?,
                    None => Err(NOT_AN_ACTION.to_owned()),
                },
            };
            match answer {
                Ok(results) => return Ok(results),
                Err(reason) => self.terminal.dialogue.explain(&reason)?,
            }
        }
    }

    fn fire(&mut self) -> Talk<Vec<String>> {
        self.aim("where do you want to fire?", Action::Fire)
    }

    fn scan(&mut self) -> Talk<Vec<String>> {
        self.aim("where do you want to centre the scan?", Action::Sonar)
    }

    /// Asks until it gets a cell of the board.
    fn aim(&mut self, question: &str, action: fn(Cell) -> Action) -> Talk<Vec<String>> {
        loop {
            let typed = self.ask(question)?;
            let answer = match (read_cell(&typed), read_turn(&typed)) {
                (Ok(cell), _) => self.act(action(cell))?,
                (_, Some(whole)) => self.act(whole)?,
                (Err(error), None) => Err(error.to_string()),
            };
            let complaint = match answer {
                Ok(results) => return Ok(results),
                Err(reason) => format!("That coordinate is invalid: {reason}."),
            };
            self.terminal.dialogue.say(&complaint)?;
        }
    }

    /// Any bad answer gives the move up, with the reason.
    fn move_ship(&mut self) -> Talk<Answer> {
        let ship = self.ask("which ship do you want to move? (any of its squares)")?;
        let (cell, kind) = match read_movable(self.view(), &ship, self.terminal.dialogue.numbering)
        {
            Ok(ship) => ship,
            Err(reason) => return Ok(Err(format!("that move is invalid: {reason}"))),
        };
        if self.terminal.dialogue.is_interactive {
            let class = &self.view().rules().ships()[kind];
            let scene = panel::placing(self.view(), class, &self.terminal.dialogue);
            self.terminal.dialogue.show(scene)?;
        }
        let destination = self.ask("where do you want to move it?")?;
        self.terminal.show_battle(self.seat)?;
        let moved = match destination.parse() {
            Ok(pose) => self.act(Action::Move(cell, pose))?,
            Err(error) => Err(error.to_string()),
        };
        Ok(moved.map_err(|reason| format!("that placement is invalid: {reason}")))
    }
}

fn read_cell(text: &str) -> Result<Cell, NotationError> {
    text.parse().map(|Coordinate(cell)| cell)
}

/// A whole turn: a square alone, or such as `fire B3`, `f B3`, `scan D4` or `move A0 B2V`.
fn read_turn(text: &str) -> Option<Action> {
    if let Ok(cell) = read_cell(text) {
        return Some(Action::Fire(cell));
    }
    let (word, rest) = first_word(text);
    let verb = match word.to_ascii_lowercase().as_str() {
        "f" | "fire" => "fire",
        "s" | "scan" | "sonar" => "sonar",
        "m" | "move" => "move",
        _ => return None,
    };
    format!("{verb} {rest}").parse().ok()
}

/// A cell of a ship that may be moved, as it was typed, and the ship's type.
fn read_movable(view: &View, text: &str, numbering: Numbering) -> Result<(Cell, usize), String> {
    let typed = read_cell(text).map_err(|error| error.to_string())?;
    let cell = numbering
        .read_cell(typed)
        .map_err(|error| error.to_string())?;
    view.ocean()
        .movable(cell)
        .map_err(|error| error.to_string())?;
    let kind = view
        .ocean()
        .vessel_at(cell)
        .map_or(0, |vessel| vessel.ship().kind);
    Ok((typed, kind))
}

fn menu(view: &View, seat: Seat) -> String {
    let mut menu = format!("Possible actions for Player {seat}:\n\n F Fire at a square\n");
    if let left @ 1.. = view.moves_left() {
        menu += &format!(" M Move a ship to another square ({left} remaining)\n");
    }
    if let left @ 1.. = view.scans_left() {
        menu += &format!(" S Sonar scan ({left} remaining)\n");
    }
    format!("{menu}\nPlayer {seat}, what would you like to do?")
}

/// The menu on one line, which leaves a screen room for the oceans.
fn short_menu(view: &View, seat: Seat) -> String {
    let mut menu = format!("Player {seat}: a square to fire at");
    if let left @ 1.. = view.moves_left() {
        menu += &format!(", Move ({left})");
    }
    if let left @ 1.. = view.scans_left() {
        menu += &format!(", Scan ({left})");
    }
    menu + ", or help:"
}
