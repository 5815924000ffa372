//! Local games, from the first to the last rematch: whose step is next, and who may see the screen.

use super::host::Host;
use super::local::Local;
use super::panel;
use super::terminal::Terminal;
use crate::cli::games::ocean;
use crate::cli::games::talk::{Stop, Talk};
use battleship::game::{Event, Seat, narrate};

pub(super) fn play(terminal: &mut Terminal<Local>) -> Talk {
    loop {
        match play_game(terminal) {
            Err(Stop::Overtaken) => start_rematch(terminal)?,
            ended => return ended,
        }
    }
}

fn start_rematch(terminal: &mut Terminal<Local>) -> Talk {
    terminal.host.start_rematch()?;
    terminal.show_battle()?;
    let Terminal { host, dialogue, .. } = terminal;
    dialogue.say(match Seat::BOTH.map(|seat| host.is_human(seat)) {
        [true, false] => "A rematch. You are Player A now, and start.",
        [false, true] => "A rematch. You are Player B now.",
        _ => "A rematch. You have changed seats.",
    })?;
    let saved = host
        .save_file()
        .map(|it| format!("It is saved as {}.", it.name()));
    saved.map_or(Ok(()), |it| dialogue.say_verbatim(&it))
}

/// It ends with [`Stop::Overtaken`] if a rematch is asked for.
fn play_game(terminal: &mut Terminal<Local>) -> Talk {
    while let Some(seat) = terminal.host.game().next_to_act() {
        if !terminal.host.is_human(seat) {
            show_computer_step(terminal, seat)?;
        } else if terminal.host.viewer == Some(seat) {
            terminal.prompt()?;
        } else {
            hand_over(terminal, seat)?;
        }
    }
    let host = &mut terminal.host;
    let (Some(record), Some(winner)) = (host.record().cloned(), host.game().winner()) else {
        return Ok(());
    };
    host.viewer = host
        .viewer
        .or(Seat::BOTH.into_iter().find(|&it| host.is_human(it)));
    let viewer = host.viewer.filter(|_| terminal.dialogue.is_interactive);
    if let Some(seat) = viewer {
        let scene = panel::ending(&record.game, seat, &terminal.dialogue);
        terminal.dialogue.show(scene)?;
    }
    terminal.report(vec![format!("Player {winner} wins!")])?;
    if viewer.is_some() {
        terminal.offer_review(&record, "rematch, save FILE")?;
    }
    Ok(())
}

fn show_computer_step(terminal: &mut Terminal<Local>, seat: Seat) -> Talk {
    let Terminal { host, dialogue, .. } = terminal;
    let target = seat.other();
    let before = ocean::own(host.game().view(target)).titled("Before the shot");
    dialogue.status(&format!("Player {seat} is thinking..."))?;
    let event = host.let_computer_act(seat, dialogue)?;
    let rules = host.game().rules();
    // Blasts change much at once, so the ocean is shown on both sides of the shot.
    if ocean::has_blast_marks(rules)
        && host.is_human(target)
        && !dialogue.is_interactive
        && matches!(event, Event::Shot(_))
    {
        let after = ocean::own(host.game().view(target)).titled("After the shot");
        let boards = ocean::side_by_side([before, after], dialogue.numbering, dialogue.look);
        dialogue.say(&format!("\n{boards}"))?;
    }
    let results = narrate::to_opponent(rules, seat, &event);
    if terminal.dialogue.has_scene() && event != Event::SetUp {
        terminal.show_battle()?;
    }
    terminal.report(results)
}

/// Between two people at a terminal, hides one's screen before showing the other's.
fn hand_over(terminal: &mut Terminal<Local>, next: Seat) -> Talk {
    let host = &mut terminal.host;
    let news = std::mem::take(&mut host.news);
    let is_shared = terminal.dialogue.is_interactive && host.is_human(next.other());
    let is_first_sight = host.viewer.is_none() && host.game().history().is_empty();
    if !is_shared || is_first_sight {
        host.viewer = Some(next);
        return Ok(());
    }
    if host.viewer.is_some() {
        let request = format!("\nPress Enter to hide your ocean and hand over to Player {next}.");
        let asked = terminal.ask(&request).map(drop);
        terminal.settle(asked)?;
        if terminal.host.game().winner().is_some() {
            return Ok(());
        }
    }
    let request = format!("Player {next}, press Enter when only you can see the screen.");
    terminal.dialogue.cover()?;
    terminal.ask_in_public(&request)?;
    terminal.host.viewer = Some(next);
    terminal.show_battle()?;
    terminal.report(news)
}
