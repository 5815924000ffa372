//! The review of a game as text.

use super::heat_map::whole_percent;
use crate::cli::printing::table::{self, NO_FIGURE};
use crate::cli::printing::wrap::{SCREEN_WIDTH, at_spaces};
use crate::words::counted;
use battleship::ai::review::{Review, Turn};
use battleship::game::{Coordinate, Numbering, Record, Seat};

const VOLLEY_KEY: &str = "\
A volley's chance is the mean of its shots. The best is that of the likeliest
cells, and at is the likeliest that it left out.

";

/// Each player's luck and worst choices, and then every turn.
pub(crate) fn text(record: &Record, numbering: Numbering) -> String {
    let review = Review::of_record(record);
    let players = Seat::BOTH.map(|seat| numbering.write(&player(&review, seat)));
    let header = [
        "turn", "player", "action", "result", "chance", "best", "at", "",
    ];
    let renumbered = |row: Vec<String>| row.iter().map(|it| numbering.write(it)).collect();
    let turns = table::aligned(&header, (1..).zip(&review.turns).map(row).map(renumbered));
    let key = if record.game.rules().is_salvo() {
        VOLLEY_KEY
    } else {
        ""
    };
    format!("{}\n{key}{turns}", players.join("\n"))
}

fn player(review: &Review, seat: Seat) -> String {
    let luck = review.luck(seat);
    if luck.shots == 0 {
        return format!("Player {seat} fired no shots.\n");
    }
    let verdict = match luck.deviations {
        ..=-2.0 => "very unlucky",
        ..=-1.0 => "unlucky",
        ..1.0 => "about as expected",
        _ if review.remembered[seat as usize] => "luck, or memory",
        ..2.0 => "lucky",
        _ => "very lucky",
    };
    let mut text = format!(
        "Player {seat}: {} of {} hit, where the odds gave {:.1}: {verdict}.\n",
        luck.hits,
        counted(luck.shots, "shot"),
        luck.expected
    );
    for (number, turn) in (1..)
        .zip(&review.turns)
        .filter(|(_, turn)| turn.seat == seat)
    {
        if let Some(shot) = turn.shot.as_ref().filter(|shot| shot.is_flagged) {
            let [chance, best] = [shot.chance, shot.best].map(percent);
            let cell = Coordinate(shot.best_cell);
            let action = &turn.action;
            let rival = match shot.shots {
                1 => cell.to_string(),
                _ => "the likeliest cells".to_owned(),
            };
            text += &format!("  Turn {number}: {action} had {chance}, where {rival} had {best}.\n");
        }
    }
    if let Some(noticed) = &review.noticed[seat as usize] {
        text += &format!("{}\n", textwrap::fill(noticed, at_spaces(SCREEN_WIDTH)));
    }
    text
}

fn row((number, turn): (usize, &Turn)) -> Vec<String> {
    let mut row = vec![
        number.to_string(),
        turn.seat.to_string(),
        format!("{:#}", turn.action),
    ];
    match &turn.shot {
        Some(shot) => row.extend([
            shot.outcome.to_string(),
            percent(shot.chance),
            percent(shot.best),
            Coordinate(shot.best_cell).to_string(),
            if shot.is_flagged { "poor" } else { "" }.to_owned(),
        ]),
        None => row.push(NO_FIGURE.to_owned()),
    }
    row
}

fn percent(chance: f64) -> String {
    format!("{}%", whole_percent(chance))
}
