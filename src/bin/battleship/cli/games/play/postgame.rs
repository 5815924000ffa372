//! After a game at a terminal: the review, for as long as the person stays.

use super::host::Host;
use super::terminal::Terminal;
use crate::cli::games::review;
use crate::cli::games::talk::{Stop, Talk};
use battleship::game::{Game, Seat};

/// Returns when the person has had enough. `offers` are the other commands worth naming.
pub(crate) fn linger(
    terminal: &mut Terminal<impl Host>,
    seat: Seat,
    game: &Game,
    offers: &[&str],
) -> Talk {
    let prompt = format!("Type review, {} or quit:", offers.join(", "));
    let verdict = terminal.dialogue.messages().to_vec();
    // The last shot may have been entered twice.
    terminal.dialogue.discard_typing()?;
    loop {
        match terminal.ask(seat, &prompt) {
            Ok(answer) if answer.eq_ignore_ascii_case("review") => {
                let dialogue = &mut terminal.dialogue;
                dialogue.status("Going over the shots...")?;
                dialogue.page(&review::text(game, dialogue.numbering))?;
            }
            Ok(_) | Err(Stop::Resigned) => {}
            Err(Stop::Quit) => return terminal.dialogue.say_verbatim(&verdict.join(" ")),
            Err(stop) => return Err(stop),
        }
        terminal.dialogue.say_verbatim(&verdict.join(" "))?;
    }
}
