//! A game as text: a header, the rules in full, and an action on each line.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::{Action, Coordinate, Game, Rules, Seat};
use crate::text::{
    Line, Lines, ParseError, ReadError, first_word, printable, quote, serde_as_text,
};

/// Version 2 adds the line `mode solo`. Other games are still written as version 1, which every release reads.
const VERSION: u32 = 2;
const MOST_BYTES: u64 = 4 << 20;
/// Starts each line of the rules.
const MARGIN: char = '|';

/// A game, with what it takes to go on with it. It displays as a record file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game so far.
    pub game: Game,
    /// The seed that every random choice comes from.
    pub seed: u64,
    /// Who plays A and B: `human`, or a strategy and any settings of it. Each is one line without `#`.
    pub players: [String; 2],
}

impl Record {
    /// The record of `game`.
    pub fn new(game: Game, seed: u64, players: [String; 2]) -> Self {
        Self {
            game,
            seed,
            players,
        }
    }

    /// Reads a record, and plays its actions to check them.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let mut input = Lines::new(input);
        let all = input.read_all(MOST_BYTES, "a game record")?;
        let mut lines = Cursor {
            last: all.last().unwrap_or(&Line::START).clone(),
            rest: all.into_iter().peekable(),
        };
        let version = lines.expect("battleship record", |version| match version.parse() {
            Ok(known @ 1..=VERSION) => Ok(known),
            Ok(newer) if newer > VERSION => Err(format!(
                "this record has version {newer}, but this battleship reads only up to {VERSION}; upgrade to open it"
            )),
            _ => Err("expected the record's version".to_owned()),
        })?;
        let is_solo = version == 2 && lines.expect("mode solo", |_| Ok(true))?;
        let seed = lines.expect("seed", number)?;
        let players = [
            lines.expect("player A", |who| Ok(who.to_owned()))?,
            lines.expect("player B", |who| Ok(who.to_owned()))?,
        ];
        lines.expect("rules", |_| Ok(()))?;
        let rules = Rules::from_lines(&lines.quoted())?;
        let mut game = if is_solo {
            Game::solo(rules)
        } else {
            Game::new(rules)
        };
        let count = lines.expect("actions", number)?;
        while let Some(line) = lines.next() {
            if input.is_mid_line() && line.number == lines.last.number {
                refuse_if_cut(&game, &line)?;
            }
            play(&mut game, &line)?;
        }
        let found = game.history().len() as u64;
        if found != count {
            let error = lines.last.error_at_end(format!(
                "the record should have {count} actions, but it has {found}"
            ));
            return Err(error
                .with_help(format!(
                    "to go on from what is here, change its `actions` line to `actions {found}`"
                ))
                .into());
        }
        Ok(Self {
            game,
            seed,
            players,
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b] = self
            .players
            .each_ref()
            .map(|name| printable(name).replace('#', "_"));
        let header = if self.game.is_solo() {
            "2\nmode solo"
        } else {
            "1"
        };
        writeln!(
            f,
            "battleship record {header}\nseed {}\nplayer A {a}\nplayer B {b}\nrules",
            self.seed
        )?;
        for line in self.game.rules().text().lines() {
            writeln!(
                f,
                "{MARGIN}{}{line}",
                if line.is_empty() { "" } else { " " }
            )?;
        }
        writeln!(f, "actions {}", self.game.history().len())?;
        self.game
            .history()
            .iter()
            .try_for_each(|(seat, action)| writeln!(f, "{seat} {action}"))
    }
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

serde_as_text!(Record);

fn number(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("expected a number, found {}", quote(text)))
}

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

/// A last line without its line end was either cut or saved by an editor that drops it. That
/// matters only if it is also the start of a longer legal action, as `fire L1` is of `fire L11`.
fn refuse_if_cut(game: &Game, last: &Line) -> Result<(), ParseError> {
    let digits = ('0'..='9').map(String::from);
    let cells = game
        .rules()
        .size()
        .cells()
        .map(|cell| Coordinate(cell).to_string());
    let mut endings = digits.chain(cells.flat_map(|cell| [format!(" {cell}"), cell]));
    let is_legal = |text: &str| {
        let Some((seat, action)) = Seat::BOTH
            .into_iter()
            .find_map(|seat| read_as_written(seat, text))
        else {
            return false;
        };
        game.clone().apply(seat, action).is_ok()
    };
    let Some(ending) = endings.find(|ending| is_legal(&format!("{}{ending}", last.text))) else {
        return Ok(());
    };
    let whole = quote(&format!("{}{ending}", last.text));
    let error = last.error_at_end(format!(
        "the record seems to be cut short in this line, which could have been {whole}"
    ));
    let before = game.history().len();
    Err(error.with_help(format!(
        "if the line is whole, end it with a line break; if not, delete it and change the `actions` line to `actions {before}`"
    )))
}

/// The action that `text` is, if it is `seat`'s and is spelled just as a record writes it.
fn read_as_written(seat: Seat, text: &str) -> Option<(Seat, Action)> {
    let action: Action = first_word(text).1.parse().ok()?;
    format!("{seat} {action}")
        .eq_ignore_ascii_case(text.trim_start())
        .then_some((seat, action))
}

struct Cursor {
    rest: std::iter::Peekable<std::vec::IntoIter<Line>>,
    last: Line,
}

impl Cursor {
    fn next(&mut self) -> Option<Line> {
        self.rest.find(|line| !line.content().is_empty())
    }

    /// The next line must be the words of `key`, and then a value.
    fn expect<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, ParseError> {
        let line = self.next().ok_or_else(|| {
            self.last
                .error_at_end(format!("the record ends before its `{key}` line"))
        })?;
        let value = key.split(' ').try_fold(line.content(), |text, wanted| {
            let (word, rest) = first_word(text);
            word.eq_ignore_ascii_case(wanted).then_some(rest)
        });
        let value = value.ok_or_else(|| {
            line.error(
                line.content(),
                format!("expected `{key}`: this is not a game record, or it is damaged"),
            )
        })?;
        read(value).map_err(|message| line.error(value, message))
    }

    /// The lines behind the margin, without it.
    fn quoted(&mut self) -> Vec<Line> {
        let lines = std::iter::from_fn(|| {
            self.rest
                .next_if(|line| line.content().is_empty() || line.content().starts_with(MARGIN))
        });
        let unquote = |line: Line| {
            let text = line.text.trim_start().strip_prefix(MARGIN)?;
            Some(Line {
                number: line.number,
                text: text.strip_prefix(' ').unwrap_or(text).to_owned(),
            })
        };
        lines.filter_map(unquote).collect()
    }
}
