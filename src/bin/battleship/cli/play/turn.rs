//! A person's turn in the battle.

use super::dialogue::Talk;
use super::host::{Answer, Host};
use super::terminal::Terminal;
use crate::cli::ocean;
use battleship::board::Cell;
use battleship::game::{Action, Coordinate, Illegal, NotationError, Seat, View};

/// The lines that a turn takes besides the oceans: its heading, its question and the answer.
const LINES_WITHOUT_MENU: usize = 5;
const LINES_WITH_MENU: usize = 11;

const NOT_AN_ACTION: &str =
    "type the letter of an action, or a coordinate such as B3 to fire there, or help";

pub(super) fn take_turn(terminal: &mut Terminal<impl Host>, seat: Seat) -> Talk {
    let recent = terminal.take_recent();
    let view = terminal.host.view(seat);
    let dialogue = &mut terminal.dialogue;
    let boards = ocean::side_by_side(&ocean::own(view), &ocean::other(view, seat), dialogue.look);
    let has_menu = view.rules().moves() + view.rules().scans() > 0;
    let other_lines = if has_menu {
        LINES_WITH_MENU
    } else {
        LINES_WITHOUT_MENU
    };
    let is_cramped = dialogue.would_scroll_away(boards.lines().count() + other_lines);

    dialogue.say(&format!("\nPlayer {seat}'s turn:\n{boards}"))?;
    if !is_cramped {
        dialogue.say("")?;
    } else if !recent.is_empty() {
        dialogue.say(&recent.join(" "))?;
    }

    let mut turn = Turn {
        terminal,
        seat,
        is_cramped,
    };
    let results = if has_menu {
        turn.choose_action()?
    } else {
        turn.fire()?
    };
    terminal.report(results)
}

struct Turn<'t, 'a, H> {
    terminal: &'t mut Terminal<'a, H>,
    seat: Seat,
    /// Whether the screen is too short for the oceans and the whole menu.
    is_cramped: bool,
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
            let menu = if self.is_cramped {
                short_menu(self.view(), self.seat)
            } else {
                menu(self.view(), self.seat)
            };
            let choice = self.terminal.ask(self.seat, &menu)?;
            let answer = match choice.to_ascii_lowercase().as_str() {
                "f" | "fire" => return self.fire(),
                "s" | "sonar" if can_scan => return self.scan(),
                "s" | "sonar" => Err(Illegal::UsedUp("sonar scans").to_string()),
                "m" | "move" if can_move => self.move_ship()?,
                "m" | "move" => Err(Illegal::UsedUp("moves").to_string()),
                _ => match read_cell(&choice) {
                    Ok(cell) => self.act(Action::Fire(cell))?,
                    Err(_) => Err(NOT_AN_ACTION.to_owned()),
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
            let answer = match read_cell(&self.ask(question)?) {
                Ok(cell) => self.act(action(cell))?,
                Err(error) => Err(error.to_string()),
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
        let cell = match read_movable(self.view(), &ship) {
            Ok(cell) => cell,
            Err(reason) => return Ok(Err(format!("that move is invalid: {reason}"))),
        };
        let destination = self.ask("where do you want to move it?")?;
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

/// A cell of a ship that may be moved.
fn read_movable(view: &View, text: &str) -> Result<Cell, String> {
    let cell = read_cell(text).map_err(|error| error.to_string())?;
    match view.ocean().movable(cell) {
        Ok(_) => Ok(cell),
        Err(error) => Err(error.to_string()),
    }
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

/// The menu on one line, which leaves a short terminal room for the oceans.
fn short_menu(view: &View, seat: Seat) -> String {
    let mut menu = format!("Player {seat}: a square to fire at");
    if let left @ 1.. = view.moves_left() {
        menu += &format!(", M to move ({left} left)");
    }
    if let left @ 1.. = view.scans_left() {
        menu += &format!(", S to scan ({left} left)");
    }
    menu + "?"
}
