//! A puzz.link URL, such as `https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c`. It is only
//! parsed.

use itertools::Itertools;

use super::fields::{
    Letters, add_hint, expect_length, number, row_and_column, run_length, set_counts_by_column,
    size,
};
use super::source::Lookahead;
use crate::board::{Cell, Shape};
use crate::puzzle::Puzzle;
use crate::puzzle::givens::Givens;
use crate::text::{Line, ParseError, ReadError, quote};

const LETTERS: Letters = Letters(b" 0634125.");
/// The codes above this one are for parts of bent pieces.
const MAX_STRAIGHT_PART: u32 = 6;
const MARKER: &str = "?battleship/";
/// The usual fleets, each with its longest ship.
const PRESETS: [(&str, u32); 3] = [("c", 3), ("d", 4), ("e", 5)];
const BENT: &str = "this puzzle has bent pieces; only straight ships are supported";

pub(super) fn is_url(text: &str) -> bool {
    text.contains(MARKER)
}

/// Whether `text` has a link's query or its `/WIDTH/HEIGHT/`, whatever else is wrong with it.
pub(super) fn resembles_url(text: &str) -> bool {
    let is_side = |segment: &str| segment.len() <= 2 && segment.parse::<u8>().is_ok();
    let has_size = text
        .split('/')
        .tuple_windows()
        .any(|(before, width, height, _)| {
            !before.ends_with(|last: char| last.is_ascii_digit())
                && is_side(width)
                && is_side(height)
        });
    has_size
        || ["/p?", "/p.html?", "?battleship"]
            .iter()
            .any(|query| text.contains(query))
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(is_url)
}

pub(super) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let malformed = || {
        line.error(
            line.content(),
            format!("expected a URL that ends {MARKER}WIDTH/HEIGHT/BODY/FLEET"),
        )
    };
    let path = line
        .content()
        .split_once(MARKER)
        .and_then(|(_, path)| path.split([' ', '\t', '&', '"', '>', ')']).next())
        .ok_or_else(malformed)?;
    let (width, height, body, fleet) = path.splitn(4, '/').collect_tuple().ok_or_else(malformed)?;
    let size = size(
        &line,
        width,
        number(&line, height)? as usize,
        number(&line, width)? as usize,
    )?;
    let mut givens = Givens::blank(size, read_fleet(&line, fleet)?);
    read_body(&line, body, &mut givens)?;
    Ok(Puzzle::unnamed(givens))
}

/// The column counts, the row counts and then the cells. Each is a hexadecimal digit, or `-` and
/// two; the letters from `g` skip one or more.
fn read_body(line: &Line, mut body: &str, givens: &mut Givens) -> Result<(), ParseError> {
    let size = givens.size();
    let mut counts = vec![None; size.width() + size.height()];
    let mut position = 0;
    while let Some(first) = body.chars().next() {
        let length = if first == '-' { 3 } else { first.len_utf8() };
        let (word, rest) = body.split_at_checked(length).unwrap_or((body, ""));
        let value = u32::from_str_radix(word.strip_prefix('-').unwrap_or(word), 16).ok();
        if let 'g'..='z' = first {
            position += first as usize - 'g' as usize;
        } else if position >= counts.len() {
            if value > Some(MAX_STRAIGHT_PART) {
                return Err(line.error(word, BENT));
            }
            let cell = row_and_column(size, (position - counts.len()) as u32);
            add_hint(givens, line, word, cell, LETTERS.read(line, word)?)?;
        } else if first != '.' {
            let malformed = || line.error(word, format!("expected a count, found {}", quote(word)));
            counts[position] = Some(value.ok_or_else(malformed)?);
        }
        body = rest;
        position += 1;
    }
    set_counts_by_column(givens, counts);
    Ok(())
}

fn read_fleet(line: &Line, text: &str) -> Result<Vec<u32>, ParseError> {
    let text = text.trim_end_matches('/');
    if let Some(name) = text.strip_prefix('/') {
        let preset = PRESETS.iter().find(|(letter, _)| *letter == name);
        let unknown = || {
            line.error(
                name,
                if name == "p" {
                    BENT
                } else {
                    "expected the fleet `c`, `d` or `e`"
                },
            )
        };
        return Ok((1..=preset.ok_or_else(unknown)?.1).rev().collect());
    }
    let mut words = text.split('/');
    let total = number(line, words.next().unwrap_or(text))? as usize;
    let lengths: Vec<usize> = words.map(|piece| read_piece(line, piece)).try_collect()?;
    expect_length(line, text, "pieces", lengths.len(), total)?;
    let longest = lengths.iter().copied().max().unwrap_or(0);
    Ok((1..=longest)
        .map(|length| lengths.iter().filter(|&&other| other == length).count() as u32)
        .collect())
}

/// A piece's length, from its width, its height, and its bitmap at five bits a digit.
fn read_piece(line: &Line, piece: &str) -> Result<usize, ParseError> {
    let malformed = || {
        line.error(
            piece,
            format!("expected a piece such as `31s`, found {}", quote(piece)),
        )
    };
    let digits: Vec<u32> = piece
        .chars()
        .enumerate()
        .map(|(index, digit)| digit.to_digit(if index < 2 { 36 } else { 32 }))
        .collect::<Option<_>>()
        .ok_or_else(malformed)?;
    let [width, height, ref bitmap @ ..] = digits[..] else {
        return Err(malformed());
    };
    let is_set = |&bit: &u32| {
        bitmap
            .get(bit as usize / 5)
            .is_some_and(|digit| digit >> (4 - bit % 5) & 1 == 1)
    };
    let shape = Shape::new(
        (0..width * height)
            .filter(is_set)
            .map(|bit| Cell::new((bit / width) as u8, (bit % width) as u8)),
    )
    .map_err(|_| malformed())?;
    if shape.is_straight() {
        Ok(shape.area())
    } else {
        Err(line.error(piece, BENT))
    }
}

fn write_fleet(fleet: &[u32]) -> Result<String, &'static str> {
    const MAX_PIECES: u64 = 1024;
    if let Some((letter, _)) = PRESETS
        .iter()
        .find(|&&(_, longest)| (1..=longest).rev().eq(fleet.iter().copied()))
    {
        return Ok(format!("/{letter}"));
    }
    let total: u64 = fleet.iter().map(|&count| u64::from(count)).sum();
    if fleet.len() > 35 || total > MAX_PIECES {
        return Err("it takes at most 1024 ships, of up to 35 cells");
    }
    let pieces = fleet.iter().zip(1u32..).map(|(&count, length)| {
        let bitmap = (0..length)
            .step_by(5)
            .map(|done| 31 & !(31 >> (length - done).min(5)));
        let piece: String = [length, 1]
            .into_iter()
            .chain(bitmap)
            .filter_map(|digit| char::from_digit(digit, 36))
            .collect();
        format!("/{piece}").repeat(count as usize)
    });
    Ok(format!("{total}{}", pieces.format("")))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let counts = || puzzle.columns().iter().chain(puzzle.rows());
    if counts().any(|&count| count > Some(255)) {
        return Err("it takes counts up to 255");
    }
    let counts = run_length(
        counts().map(|count| {
            count.map(|count| format!("{}{count:x}", if count > 15 { "-" } else { "" }))
        }),
        b'g',
    );
    let cells = puzzle
        .hints()
        .iter()
        .map(|(_, &mark)| LETTERS.write_hint(mark));
    let cells = run_length(cells, b'g');
    Ok(format!(
        "https://puzz.link/p{MARKER}{}/{}/{counts}{cells}/{}\n",
        puzzle.columns().len(),
        puzzle.rows().len(),
        write_fleet(puzzle.fleet())?
    ))
}
