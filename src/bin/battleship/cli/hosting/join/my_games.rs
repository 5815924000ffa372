//! A player's games on a server, and which of them to go on with.

use battleship::service::protocol::{GameSummary, Mode};

use crate::cli::games::talk::{Dialogue, Talk};
use crate::words::{counted, printable};

/// `None` for a quick match.
pub(super) fn choose(
    mut games: Vec<GameSummary>,
    dialogue: &mut Dialogue,
) -> Talk<Option<GameSummary>> {
    // A terminal has one seat, and watches nothing.
    games.retain(|it| !matches!(it.mode, Mode::Local | Mode::Watch));
    let won = games.iter().filter(|it| it.winner == Some(it.seat)).count();
    let finished = games
        .iter()
        .filter(|it| it.winner.is_some() && it.opponent.is_some())
        .count();
    dialogue.say_verbatim(&format!(
        "You have finished {}, and won {won}.",
        counted(finished, "game")
    ))?;
    games.retain(|it| it.winner.is_none() && it.ending.is_none());
    for (number, game) in (1..).zip(&games) {
        let opponent = game.opponent.as_deref().unwrap_or("nobody yet");
        dialogue.say_verbatim(&printable(&format!(
            "{number}. {} against {opponent}, {}",
            game.you, game.rules
        )))?;
    }
    let prompt = match games.is_empty() {
        true => "None is in play. Press Enter for a quick match, or type quit:",
        false => "Type a game's number to go on with it, Enter for a quick match, or quit:",
    };
    loop {
        let answer = dialogue.ask(prompt)?;
        match answer.parse::<usize>() {
            _ if answer.is_empty() => return Ok(None),
            Ok(number @ 1..) if number <= games.len() => {
                return Ok(Some(games.swap_remove(number - 1)));
            }
            _ => dialogue.say("That isn't one of the games listed.")?,
        }
    }
}
