//! What is analysed: a position, or one player's knowledge at some turn of a saved game.

use std::io::{Cursor, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use crate::cli::files::game_files::view_of;
use crate::cli::files::input::open;
use crate::cli::options::at_least_one;
use crate::cli::printing::exit::{Failure, Outcome};
use crate::words::counted;
use battleship::ai::review::moments;
use battleship::game::{Numbering, Position, Record, Seat, View};
use battleship::text::{Line, Lines};

/// Enough for a record's first line.
const HEAD_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub(super) struct Moment {
    /// For a saved game: whose knowledge, A or B [default: that of the player to act]
    #[arg(long)]
    seat: Option<Seat>,
    /// For a saved game: before this turn, counting both players' from 1 as `replay --review` does
    /// [default: the next turn, or of a finished game the last]
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, value_name = "N")]
    turn: Option<NonZeroUsize>,
}

pub(super) struct Source {
    pub view: View,
    /// For a position, the line of each observation.
    pub lines: Vec<Line>,
}

impl Source {
    pub fn read(path: &Path, moment: &Moment, numbering: Numbering) -> Outcome<Self> {
        let (origin, mut input) = open(path)?;
        let mut head = Vec::new();
        let read = input.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        read.map_err(|error| Failure::cannot("read", &origin, error))?;
        let is_record = starts_record(&head);
        let whole = Cursor::new(head).chain(input);
        let unreadable = |error| Failure::reading(&origin, error);
        if is_record {
            return Ok(Self {
                view: moment.view_in(&Record::read(whole).map_err(unreadable)?)?,
                lines: Vec::new(),
            });
        }
        if moment.seat.is_some() || moment.turn.is_some() {
            return Err(Failure::bad_input(
                "--seat and --turn are for a saved game, and not a position",
            ));
        }
        let position = Position::read(whole)
            .map_err(unreadable)?
            .numbered(numbering);
        Ok(Self {
            view: view_of(&position, path, &origin)?,
            lines: position.lines().to_vec(),
        })
    }
}

fn starts_record(head: &[u8]) -> bool {
    let mut lines = Lines::new(head).map_while(Result::ok);
    let first = lines.find(|line| !line.content().is_empty());
    first.is_some_and(|line| line.content().to_lowercase().starts_with("battleship"))
}

impl Moment {
    fn view_in(&self, record: &Record) -> Outcome<View> {
        let game = &record.game;
        let played = moments(game).count();
        let last = played + usize::from(game.winner().is_none());
        let turn = self.turn.map_or(last.max(1), NonZeroUsize::get);
        if turn > played + 1 {
            let turns = counted(played, "turn");
            return Err(Failure::bad_input(format!(
                "the game has {turns}; give a lower --turn"
            )));
        }
        let before = moments(game)
            .nth(turn - 1)
            .map_or_else(|| game.clone(), |it| it.before);
        let seat = self.seat.or(before.next_to_act()).unwrap_or(Seat::A);
        Ok(before.view(seat).clone())
    }
}
