//! A game as text: a header, the rules in full, and an action on each line.

mod cursor;
mod truncation;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use cursor::{Cursor, MARGIN};

use super::action::{Action, Seat};
use super::rules::Rules;
use super::state::Game;
use crate::text::{
    Line, Lines, ParseError, ReadError, first_word, printable, quote, serde_as_text,
};

/// A record is written in the first version that can hold it, so that most releases read it.
const DUEL_VERSION: u32 = 1;
/// This one adds the line `mode solo`.
const SOLO_VERSION: u32 = 2;
/// This one makes that line optional, and adds `memory` lines and volleys.
const LATEST_VERSION: u32 = 3;
/// The size of the largest record.
const MAX_BYTES: u64 = 4 << 20;

/// A game, with what it takes to go on with it. It displays as a record file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game so far.
    pub game: Game,
    /// The seed that every random choice comes from.
    pub seed: u64,
    /// Who plays A and B: `human`, or a strategy and any settings of it. Each is written as one
    /// printable line, with `_` for `#`.
    pub players: [String; 2],
    /// What each knew of the other from earlier games, as one line: for the AI, its
    /// [`Memory`](crate::ai::Memory).
    pub memories: [Option<String>; 2],
}

impl Record {
    /// The record of `game`.
    pub fn new(game: Game, seed: u64, players: [String; 2]) -> Self {
        Self {
            game,
            seed,
            players,
            memories: [None, None],
        }
    }

    /// Reads a record, and plays its actions to check them.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let mut input = Lines::new(input);
        let mut lines = Cursor::new(input.read_all(MAX_BYTES, "a game record")?);
        let mut record = read_header(&mut lines)?;
        let expected = lines.expect("actions", read_number)?;
        while let Some(line) = lines.next_line() {
            if input.is_mid_line() && line.number == lines.last_line().number {
                truncation::check_last_line(&record.game, &line)?;
            }
            play(&mut record.game, &line)?;
        }
        truncation::check_count(&record.game, expected, lines.last_line())?;
        Ok(record)
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let version = match (&self.memories, self.game.is_solo()) {
            _ if self.game.rules().is_salvo() => LATEST_VERSION,
            ([None, None], false) => DUEL_VERSION,
            ([None, None], true) => SOLO_VERSION,
            _ => LATEST_VERSION,
        };
        writeln!(f, "battleship record {version}")?;
        if self.game.is_solo() {
            writeln!(f, "mode solo")?;
        }
        writeln!(f, "seed {}", self.seed)?;
        for (seat, name) in Seat::BOTH.iter().zip(&self.players) {
            // A `#` would start a comment.
            writeln!(f, "player {seat} {}", printable(name).replace('#', "_"))?;
        }
        for (seat, memory) in Seat::BOTH.iter().zip(&self.memories) {
            if let Some(memory) = memory {
                writeln!(f, "memory {seat} {}", printable(memory).replace('#', "_"))?;
            }
        }
        writeln!(f, "rules")?;
        for line in self.game.rules().text().lines() {
            let gap = if line.is_empty() { "" } else { " " };
            writeln!(f, "{MARGIN}{gap}{line}")?;
        }
        writeln!(f, "actions {}", self.game.history().len())?;
        for (seat, action) in self.game.history() {
            writeln!(f, "{seat} {action}")?;
        }
        Ok(())
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

serde_as_text!(Record);

/// Reads all that comes before the `actions` line, which gives a game that hasn't begun.
fn read_header(lines: &mut Cursor) -> Result<Record, ParseError> {
    let version = lines.expect("battleship record", read_version)?;
    let is_solo = version == SOLO_VERSION || version == LATEST_VERSION && lines.is_next("mode");
    if is_solo {
        lines.expect("mode", check_mode)?;
    }
    let seed = lines.expect("seed", read_number)?;
    let players = [
        lines.expect("player A", |name| Ok(printable(name)))?,
        lines.expect("player B", |name| Ok(printable(name)))?,
    ];
    let mut memories = [None, None];
    for (key, memory) in ["memory A", "memory B"].into_iter().zip(&mut memories) {
        if version == LATEST_VERSION && lines.is_next(key) {
            *memory = Some(lines.expect(key, |text| Ok(printable(text)))?);
        }
    }
    lines.expect("rules", |_| Ok(()))?;
    let rules = Rules::from_lines(&lines.quoted())?;
    Ok(Record {
        memories,
        ..Record::new(Game::start(rules, is_solo), seed, players)
    })
}

fn read_version(text: &str) -> Result<u32, String> {
    match text.parse() {
        Ok(known @ DUEL_VERSION..=LATEST_VERSION) => Ok(known),
        Ok(newer) if newer > LATEST_VERSION => Err(format!(
            "this record has version {newer}, but this battleship reads only up to \
             {LATEST_VERSION}; upgrade to open it"
        )),
        _ => Err("expected the record's version".to_owned()),
    }
}

fn check_mode(text: &str) -> Result<(), String> {
    if text.eq_ignore_ascii_case("solo") {
        Ok(())
    } else {
        Err(format!("expected `solo`, found {}", quote(text)))
    }
}

fn read_number(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("expected a number, found {}", quote(text)))
}

/// Takes the action on `line`, such as `A fire B3`.
fn play(game: &mut Game, line: &Line) -> Result<(), ParseError> {
    let (seat_name, text) = first_word(line.content());
    let seat = seat_name
        .parse()
        .map_err(|_| line.error(seat_name, "expected an action that starts with A or B"))?;
    let action = text
        .parse::<Action>()
        .map_err(|error| line.error(text, format!("the record is damaged: {error}")))?;
    game.apply(seat, action)
        .map(drop)
        .map_err(|error| line.error(text, format!("this action is illegal: {error}")))
}
