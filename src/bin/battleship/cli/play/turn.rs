//! A person's turn in the battle.

use super::desk::{Answer, Desk, Host};
use super::dialogue::Talk;
use super::ocean;
use battleship::board::Cell;
use battleship::game::{Action, Coordinate, Illegal, NotationError, Seat, View};

impl<H: Host> Desk<'_, H> {
    pub(super) fn take_turn(&mut self, seat: Seat) -> Talk {
        let view = self.host.view(seat);
        let boards = ocean::side_by_side(
            &ocean::own(view),
            &ocean::other(view, seat),
            self.dialogue.look,
        );
        let has_menu = view.rules().moves() + view.rules().scans() > 0;
        self.is_cramped = self
            .dialogue
            .would_scroll_away(boards.lines().count() + if has_menu { 11 } else { 5 });
        self.dialogue.say(&format!(
            "\nPlayer {seat}'s turn:\n{boards}{}",
            if self.is_cramped { "" } else { "\n" }
        ))?;
        let recent = std::mem::take(&mut self.recent);
        if self.is_cramped && !recent.is_empty() {
            self.dialogue.say(&recent.join(" "))?;
        }
        let results = if has_menu {
            self.choose_action(seat)?
        } else {
            self.fire(seat)?
        };
        self.report(results)
    }

    fn choose_action(&mut self, seat: Seat) -> Talk<Vec<String>> {
        loop {
            let view = self.host.view(seat);
            let (can_move, can_scan) = (view.moves_left() > 0, view.scans_left() > 0);
            let answer = self.ask(
                seat,
                &if self.is_cramped {
                    short_menu(view, seat)
                } else {
                    menu(view, seat)
                },
            )?;
            let result = match answer.to_ascii_lowercase().as_str() {
                "f" | "fire" => return self.fire(seat),
                "s" | "sonar" if can_scan => {
                    return self.aim(seat, "where do you want to centre the scan?", Action::Sonar);
                }
                "s" | "sonar" => Err(Illegal::UsedUp("sonar scans").to_string()),
                "m" | "move" if can_move => self.move_ship(seat)?,
                "m" | "move" => Err(Illegal::UsedUp("moves").to_string()),
                _ => match read_cell(&answer) {
                    Ok(cell) => self.act(seat, Action::Fire(cell))?,
                    Err(_) => {
                        Err("type the letter of an action, or a coordinate such as B3 to fire there, or help"
                            .to_owned())
                    }
                },
            };
            match result {
                Ok(results) => return Ok(results),
                Err(reason) => self.dialogue.explain(&reason)?,
            }
        }
    }

    fn fire(&mut self, seat: Seat) -> Talk<Vec<String>> {
        self.aim(seat, "where do you want to fire?", Action::Fire)
    }

    /// Asks until it gets a cell of the board.
    fn aim(&mut self, seat: Seat, question: &str, action: fn(Cell) -> Action) -> Talk<Vec<String>> {
        loop {
            let reason = match read_cell(&self.ask(seat, &format!("Player {seat}, {question}"))?) {
                Ok(cell) => match self.act(seat, action(cell))? {
                    Ok(results) => return Ok(results),
                    Err(reason) => reason,
                },
                Err(error) => error.to_string(),
            };
            self.dialogue
                .say(&format!("That coordinate is invalid: {reason}."))?;
        }
    }

    /// Any bad answer gives the move up, with the reason.
    fn move_ship(&mut self, seat: Seat) -> Talk<Answer> {
        let answer = self.ask(
            seat,
            &format!("Player {seat}, which ship do you want to move? (any of its squares)"),
        )?;
        let view = self.host.view(seat);
        let movable = |cell| {
            view.ocean()
                .movable(cell)
                .map(|_| cell)
                .map_err(|error| error.to_string())
        };
        let cell = match read_cell(&answer)
            .map_err(|error| error.to_string())
            .and_then(movable)
        {
            Ok(cell) => cell,
            Err(reason) => return Ok(Err(format!("that move is invalid: {reason}"))),
        };
        let moved = match self
            .ask(
                seat,
                &format!("Player {seat}, where do you want to move it?"),
            )?
            .parse()
        {
            Ok(pose) => self.act(seat, Action::Move(cell, pose))?,
            Err(error) => Err(error.to_string()),
        };
        Ok(moved.map_err(|reason| format!("that placement is invalid: {reason}")))
    }
}

fn read_cell(text: &str) -> Result<Cell, NotationError> {
    text.parse().map(|Coordinate(cell)| cell)
}

fn menu(view: &View, seat: Seat) -> String {
    let special = |text: &str, left: usize| {
        if left > 0 {
            format!(" {text} ({left} remaining)\n")
        } else {
            String::new()
        }
    };
    format!(
        "Possible actions for Player {seat}:\n\n F Fire at a square\n{}{}\nPlayer {seat}, what would you like to do?",
        special("M Move a ship to another square", view.moves_left()),
        special("S Sonar scan", view.scans_left()),
    )
}

/// The menu on one line, which leaves a short terminal room for the oceans.
fn short_menu(view: &View, seat: Seat) -> String {
    let special = |text: &str, left: usize| {
        if left > 0 {
            format!(", {text} ({left} left)")
        } else {
            String::new()
        }
    };
    format!(
        "Player {seat}: a square to fire at{}{}?",
        special("M to move", view.moves_left()),
        special("S to scan", view.scans_left())
    )
}
