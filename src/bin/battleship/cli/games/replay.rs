//! `battleship replay`

use std::path::PathBuf;

use super::ocean;
use super::review;
use super::talk::Dialogue;
use crate::cli::files::game_files::read_record;
use crate::cli::options::Columns;
use crate::cli::printing::activity::Working;
use crate::cli::printing::console::{Console, Look};
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::words::{counted, printable};
use battleship::ai::Memory;
use battleship::game::{Action, Coordinate, Event, Game, Numbering, Record, Seat, Stage, narrate};

/// Show a saved game again, with both fleets in view
#[derive(clap::Args)]
#[command(after_help = "Example:\n  battleship replay game.txt")]
pub(crate) struct Args {
    /// A game record, or - for standard input
    #[arg(value_name = "FILE")]
    record: PathBuf,
    /// Show both oceans after every turn, and not only at the start and the end
    #[arg(long)]
    boards: bool,
    /// Set each shot beside the best there was, and say who was lucky
    #[arg(long, conflicts_with = "boards")]
    review: bool,
    #[command(flatten)]
    columns: Columns,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let record = read_record(&args.record)?;
    let look = Look::of_stdout();
    let numbering = args.columns.columns_from;
    if args.review {
        if let Some(error) = Seat::BOTH
            .into_iter()
            .find_map(|it| Memory::before(&record, it).err())
        {
            return Err(Failure::cannot("review", args.record.display(), error));
        }
        let working = Working::begin();
        let review = review::text(&record, numbering);
        drop(working);
        let mut dialogue = Dialogue::new(console, numbering);
        let paged = dialogue.page_last(&format!(
            "{}\n{review}{}",
            heading(&record),
            ending(&record.game)
        ));
        return dialogue.finish(paged, None);
    }
    console.out(&heading(&record))?;
    let mut game = record.game.restarted();
    let mut ends_with_boards = false;
    for (seat, action) in record.game.history() {
        let event = game
            .apply(*seat, action.clone())
            .map_err(Failure::bad_input)?;
        for line in describe(&game, *seat, action, &event) {
            console.out(&format!("{}\n", numbering.write(&line)))?;
        }
        let is_battle = Seat::BOTH
            .iter()
            .all(|&seat| game.view(seat).stage() == Stage::Ready);
        ends_with_boards = is_battle && (args.boards || event == Event::SetUp);
        if ends_with_boards {
            console.out(&boards(&game, numbering, look))?;
        }
    }
    if !ends_with_boards {
        console.out(&boards(&game, numbering, look))?;
    }
    console.out(&ending(&game))?;
    if look.is_terminal {
        console.err("Add --review to see each shot beside the best there was.\n");
    }
    Ok(Exit::Done)
}

fn heading(record: &Record) -> String {
    let rules = record.game.rules().name();
    let [a, b] = record.players.each_ref().map(|name| printable(name));
    if record.game.is_solo() {
        format!("Rules: {rules}. Player A: {a}. A solo game: Player B only places a fleet.\n")
    } else {
        format!("Rules: {rules}. Player A: {a}. Player B: {b}.\n")
    }
}

/// In a solo game A has no fleet, so its chart of the other ocean stands in place of its own.
fn boards(game: &Game, numbering: Numbering, look: Look) -> String {
    let ocean_of = |seat| ocean::own(game.view(seat)).titled(&format!("Player {seat}'s ocean"));
    let left = if game.is_solo() {
        ocean::other(game.view(Seat::A), Seat::A).titled("What Player A knows")
    } else {
        ocean_of(Seat::A)
    };
    let boards = ocean::side_by_side([left, ocean_of(Seat::B)], numbering, look);
    format!("\n{boards}\n\n")
}

fn ending(game: &Game) -> String {
    let has_resigned = matches!(game.history().last(), Some((_, Action::Resign)));
    match game.winner() {
        None => "The game is not finished.\n".to_owned(),
        Some(_) if game.is_solo() && has_resigned => "The fleet is still afloat.\n".to_owned(),
        Some(_) if game.is_solo() => {
            let turns = game.history().iter().filter(|(seat, _)| *seat == Seat::A);
            let turns = counted(turns.count(), "turn");
            format!("Player A sank the fleet in {turns}.\n")
        }
        Some(winner) => format!("Player {winner} wins!\n"),
    }
}

/// As the opponent was told it, but with the special actions disclosed.
fn describe(game: &Game, seat: Seat, action: &Action, event: &Event) -> Vec<String> {
    match *action {
        Action::Move(cell, pose) => {
            let from = Coordinate(cell);
            vec![format!("Player {seat} moved the ship at {from} to {pose}")]
        }
        Action::Sonar(centre) => {
            let centre = Coordinate(centre);
            let mut lines = vec![format!("Player {seat} scanned around {centre}")];
            for count in narrate::to_actor(game.rules(), event) {
                lines.push(format!("  {count}"));
            }
            lines
        }
        _ => narrate::to_opponent(game.rules(), seat, event),
    }
}
