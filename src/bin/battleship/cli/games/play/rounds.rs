//! A local game from start to end: whose step is next, and who may see the screen.

use super::host::Host;
use super::local::Local;
use super::person::prompt;
use super::postgame;
use super::terminal::Terminal;
use crate::cli::games::ocean;
use crate::cli::games::talk::Talk;
use battleship::game::{Event, Seat, narrate};

pub(super) fn play(terminal: &mut Terminal<Local>) -> Talk {
    // The person whose secrets are on the screen.
    let mut viewer = None;
    while let Some(seat) = terminal.host.game().next_to_act() {
        if !terminal.host.is_human(seat) {
            show_computer_step(terminal, seat)?;
        } else if viewer == Some(seat) {
            prompt(terminal, seat)?;
        } else {
            hand_over(terminal, viewer, seat)?;
            viewer = Some(seat);
        }
    }
    match terminal.host.game().winner() {
        Some(winner) => terminal.report(vec![format!("Player {winner} wins!")])?,
        None => return Ok(()),
    }
    if let Some(seat) = viewer.filter(|_| terminal.dialogue.is_interactive) {
        let game = terminal.host.game().clone();
        postgame::linger(terminal, seat, &game, &["save FILE"])?;
    }
    Ok(())
}

fn show_computer_step(terminal: &mut Terminal<Local>, seat: Seat) -> Talk {
    let Terminal { host, dialogue, .. } = terminal;
    let target = seat.other();
    let before = ocean::own(host.view(target))
        .titled("Before the shot")
        .numbered(dialogue.numbering);
    dialogue.status(&format!("Player {seat} is thinking..."))?;
    let event = host.let_computer_act(seat, dialogue)?;
    let rules = host.game().rules();
    // Blasts change much at once, so the ocean is shown on both sides of the shot.
    if ocean::has_blast_marks(rules)
        && host.is_human(target)
        && !dialogue.is_interactive
        && matches!(event, Event::Shot(_))
    {
        let after = ocean::own(host.view(target))
            .titled("After the shot")
            .numbered(dialogue.numbering);
        let boards = ocean::side_by_side(&before, &after, dialogue.look);
        dialogue.say(&format!("\n{boards}"))?;
    }
    let results = narrate::to_opponent(rules, seat, &event);
    if terminal.dialogue.has_scene() && event != Event::SetUp {
        terminal.show_battle(target)?;
    }
    terminal.report(results)
}

/// Between two people at a terminal, hides one's screen before showing the other's.
fn hand_over(terminal: &mut Terminal<Local>, previous: Option<Seat>, next: Seat) -> Talk {
    let news = terminal.host.take_news();
    let is_shared = terminal.dialogue.is_interactive && terminal.host.is_human(next.other());
    let is_first_sight = previous.is_none() && terminal.host.game().history().is_empty();
    if !is_shared || is_first_sight {
        return Ok(());
    }
    if let Some(previous) = previous {
        let request = format!("\nPress Enter to hide your ocean and hand over to Player {next}.");
        let asked = terminal.ask(previous, &request).map(drop);
        terminal.heed_resigning(previous, asked)?;
        if terminal.host.game().winner().is_some() {
            return Ok(());
        }
    }
    let request = format!("Player {next}, press Enter when only you can see the screen.");
    terminal.dialogue.cover()?;
    terminal.ask_in_public(&request)?;
    terminal.show_battle(next)?;
    terminal.report(news)
}
