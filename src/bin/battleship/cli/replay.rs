//! `battleship replay`

use std::path::PathBuf;

use super::console::{Console, Look};
use super::exit::{Exit, Failure, Outcome};
use super::files::read_record;
use super::play::ocean;
use battleship::game::{Action, Coordinate, Event, Game, Seat, Stage, narrate};
use battleship::text::printable;

/// Show a saved game again, with both fleets in view
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship replay game.txt")]
pub(super) struct Args {
    /// A game record, or - for standard input
    #[arg(value_name = "FILE")]
    record: PathBuf,
    /// Show both oceans after every turn, and not only at the start and the end
    #[arg(long)]
    boards: bool,
}

pub(super) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let record = read_record(&args.record)?;
    let look = Look::of_stdout();
    let boards = |game: &Game| {
        let [a, b] = Seat::BOTH
            .map(|seat| ocean::own(game.view(seat)).titled(&format!("Player {seat}'s ocean")));
        format!("\n{}\n\n", ocean::side_by_side(&a, &b, look))
    };
    let [a, b] = record.players.each_ref().map(|who| printable(who));
    console.out(&format!(
        "Rules: {}. Player A: {a}. Player B: {b}.\n",
        record.game.rules().name()
    ))?;
    let mut game = record.game.restarted();
    let mut is_shown = false;
    for (seat, action) in record.game.history() {
        let event = game
            .apply(*seat, action.clone())
            .map_err(Failure::bad_input)?;
        for line in describe(&game, *seat, action, &event) {
            console.out(&format!("{line}\n"))?;
        }
        let is_battle = Seat::BOTH
            .iter()
            .all(|&seat| game.view(seat).stage() == Stage::Ready);
        is_shown = is_battle && (args.boards || event == Event::SetUp);
        if is_shown {
            console.out(&boards(&game))?;
        }
    }
    if !is_shown {
        console.out(&boards(&game))?;
    }
    console.out(
        &game
            .winner()
            .map_or("The game is not finished.\n".to_owned(), |winner| {
                format!("Player {winner} wins!\n")
            }),
    )?;
    Ok(Exit::Done)
}

/// As the opponent was told it, but with the special actions disclosed.
fn describe(game: &Game, seat: Seat, action: &Action, event: &Event) -> Vec<String> {
    match *action {
        Action::Move(cell, pose) => vec![format!(
            "Player {seat} moved the ship at {} to {pose}",
            Coordinate(cell)
        )],
        Action::Sonar(centre) => {
            let counts = narrate::to_actor(game.rules(), event)
                .into_iter()
                .map(|line| format!("  {line}"));
            [format!(
                "Player {seat} scanned around {}",
                Coordinate(centre)
            )]
            .into_iter()
            .chain(counts)
            .collect()
        }
        _ => narrate::to_opponent(game.rules(), seat, event),
    }
}
