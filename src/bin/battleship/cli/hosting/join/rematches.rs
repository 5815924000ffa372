//! A seat's games on a server, from the first fleet to the last rematch.

use super::remote::Remote;
use crate::cli::games::play::host::Host;
use crate::cli::games::play::terminal::Terminal;
use crate::cli::games::talk::{Stop, Talk};
use crate::words::printable;
use battleship::ai::Strategy;
use battleship::game::Stage;

type Seated<'a> = Terminal<'a, Remote>;
type Computer = Option<Box<dyn Strategy + Send>>;

pub(super) fn play(terminal: &mut Seated, mut strategy: Computer) -> Talk {
    loop {
        play_game(terminal, &mut strategy)?;
        if !terminal.dialogue.is_interactive || !offer_rematch(terminal)? {
            terminal.host.decline_rematch();
            return Ok(());
        }
        terminal.host = terminal.host.rematch(&mut terminal.dialogue)?;
    }
}

fn play_game(terminal: &mut Seated, strategy: &mut Computer) -> Talk {
    let mut seat = terminal.host.latest.seat;
    terminal.show_battle()?;
    let Terminal { host, dialogue, .. } = terminal;
    let rules = printable(&host.latest.rules);
    dialogue.say_verbatim(&format!("You are Player {seat}, under the {rules} rules."))?;
    if let Some(invitation) = dialogue.notice.clone().filter(|_| !dialogue.has_scene()) {
        dialogue.say_verbatim(&invitation)?;
    }
    loop {
        if seat != terminal.host.latest.seat {
            seat = terminal.host.latest.seat;
            let moved = format!("Another quick match was waiting, and you are its Player {seat}.");
            terminal.dialogue.say_verbatim(&moved)?;
        }
        terminal.host.tell_of_opponent(&mut terminal.dialogue)?;
        let news = std::mem::take(&mut terminal.host.news);
        terminal.show_battle()?;
        terminal.report(news)?;
        let latest = &terminal.host.latest;
        if terminal.host.is_over() {
            let verdict = match latest.winner {
                _ if latest.opponent.is_none() => {
                    "The game was closed before anyone joined.".to_owned()
                }
                Some(winner) if winner == seat => format!("Player {winner} wins! You won."),
                Some(winner) => format!("Player {winner} wins! You lost."),
                None => "The game was called off.".to_owned(),
            };
            return terminal.report(vec![verdict]);
        }
        if terminal.host.view().stage() == Stage::Ready && latest.turn != Some(seat) {
            wait(terminal, strategy.is_some())?;
        } else if let Some(strategy) = strategy {
            let results = terminal.host.let_play(strategy, &mut terminal.dialogue)?;
            terminal.report(results)?;
        } else {
            terminal.prompt()?;
        }
    }
}

/// Returns once something has happened. A person at a terminal can give commands meanwhile, and
/// nothing else that they type is kept for later.
fn wait(terminal: &mut Seated, is_computer: bool) -> Talk {
    if !terminal.dialogue.is_interactive {
        if !is_computer {
            terminal.dialogue.say("Waiting for your opponent...")?;
        }
        return terminal.host.wait(is_computer, &mut terminal.dialogue);
    }
    match terminal.ask("Waiting for your opponent (help, resign, quit):") {
        Ok(_) => terminal
            .dialogue
            .say("That was typed out of turn, so it wasn't played."),
        Err(Stop::Overtaken) => terminal.dialogue.discard_typing(),
        Err(stop) => terminal.settle(Err(stop)),
    }
}

/// Whether a rematch was agreed on.
fn offer_rematch(terminal: &mut Seated) -> Talk<bool> {
    let latest = &terminal.host.latest;
    let was_played = latest.winner.is_some() && latest.opponent.is_some();
    let Some(record) = terminal.host.client.record().filter(|_| was_played) else {
        return Ok(false);
    };
    match terminal.offer_review(&record, "rematch") {
        Err(Stop::Overtaken) => Ok(true),
        other => other.map(|()| false),
    }
}
