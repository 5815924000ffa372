//! A person's step in a game, here or on a server.

use super::host::Host;
use super::setup::set_up;
use super::terminal::Terminal;
use super::turn::take_turn;
use crate::cli::games::talk::Talk;
use battleship::game::{Seat, Stage};

/// Has the person in `seat` set up or take a turn, whichever is due.
pub(crate) fn prompt(terminal: &mut Terminal<impl Host>, seat: Seat) -> Talk {
    let asked = if terminal.host.view(seat).stage() == Stage::Ready {
        take_turn(terminal, seat)
    } else {
        set_up(terminal, seat)
    };
    terminal.heed_resigning(seat, asked)
}
