//! A puzz.link URL, such as `https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c`. It is only
//! parsed.

mod fleet;
pub(super) mod saved;

use itertools::Itertools;

use super::fields::{Letters, Token, row_and_column, run_length, set_counts_by_column};
use super::source::Lookahead;
use crate::board::Cell;
use crate::puzzle::bent::Corner;
use crate::puzzle::{Caveat, Givens, Mark, Puzzle};
use crate::text::{Line, ParseError, ReadError, quote};

const LETTERS: Letters = Letters(b" 0634125.");
/// For each of [`Corner::ALL`].
const CORNERS: [&str; 4] = ["7", "8", "9", "a"];
const NAME: &str = "battleship";
/// The puzzles of the same site that are most easily taken for ours.
const KINDRED: [(&str, &str); 2] = [
    ("retroships", "Retrograde Battleships"),
    ("statuepark", "Statue Park"),
];

/// The kind of puzzle in a link, and what follows it. `key=value&` pairs may come before.
fn kind_and_path(text: &str) -> Option<(&str, &str)> {
    let (page, query) = text.split_once('?')?;
    // A link to another puzzle in a sentence is only a remark.
    let is_bare_link =
        (page.ends_with("/p") || page.ends_with("/p.html")) && !text.contains(char::is_whitespace);
    query.split(['?', '&']).find_map(|field| {
        let (name, path) = field.split_once('/')?;
        let kind = name.trim_end_matches("_edit").trim_end_matches("_play");
        let is_letter = |it: u8| it.is_ascii_alphanumeric() || it == b'-';
        let path = path.split([' ', '\t', '"', '>', ')']).next()?;
        (kind == NAME || is_bare_link && kind.bytes().all(is_letter)).then_some((kind, path))
    })
}

/// Whether `text` has a link to a puzzle of the site, though that may be of another kind.
pub(super) fn is_url(text: &str) -> bool {
    kind_and_path(text).is_some() || saved::in_url(text).is_some()
}

/// Whether `text` has a link's query or its `/WIDTH/HEIGHT/`, whatever else is wrong with it.
pub(super) fn resembles_url(text: &str) -> bool {
    let is_side = |segment: &str| segment.len() <= 2 && segment.parse::<u8>().is_ok();
    let is_size = |(before, width, height, _): (&str, &str, &str, &str)| {
        !before.ends_with(|last: char| last.is_ascii_digit()) && is_side(width) && is_side(height)
    };
    let queries = ["/p?", "/p.html?", "?battleship"];
    text.split('/').tuple_windows().any(is_size) || queries.iter().any(|it| text.contains(it))
}

pub(super) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(is_url)
}

pub(super) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let url = Token::content(&line);
    if let Some(file) = saved::in_url(url.text) {
        return saved::read_url(&line, file);
    }
    let malformed = || url.error("expected a URL that ends ?battleship/WIDTH/HEIGHT/BODY/FLEET");
    let (kind, mut path) = kind_and_path(url.text).ok_or_else(malformed)?;
    check_kind(url.at(kind))?;
    let variant = take_option(&mut path, |it| it.starts_with("v:"));
    // Battleships has no flags, so the site passes over any.
    take_option(&mut path, |it| {
        !it.is_empty() && it.bytes().all(|it| it.is_ascii_lowercase())
    });
    let segments = path.splitn(4, '/').map(|segment| url.at(segment));
    let (width, height, body, fleet) = segments.collect_tuple().ok_or_else(malformed)?;
    let size = width.size(height.number()? as usize, width.number()? as usize)?;
    let mut puzzle = Puzzle::unnamed(Givens::blank(size, Vec::new()));
    read_fleet(fleet, &mut puzzle.givens)?;
    read_body(body, &mut puzzle.givens)?;
    let found = variant.map(|it| format!("the variant mark {} in its link", quote(it)));
    puzzle.caveats.extend(found.map(Caveat::ExtraRules));
    Ok(puzzle)
}

/// Fails if `kind` names another of the site's puzzles.
fn check_kind(kind: Token) -> Result<(), ParseError> {
    if kind.text == NAME {
        return Ok(());
    }
    let known = KINDRED.iter().find(|it| it.0 == kind.text);
    let name = known.map_or_else(|| quote(kind.text), |it| it.1.to_owned());
    let error = kind.error(format!("this puzzle is {name}, not Battleships"));
    Err(error.with_help(format!(
        "of the puzzles of puzz.link, only `{NAME}` is read"
    )))
}

/// Takes the first segment off `path`, if it `is_option`.
fn take_option<'a>(path: &mut &'a str, is_option: fn(&str) -> bool) -> Option<&'a str> {
    let (option, rest) = path.split_once('/').filter(|it| is_option(it.0))?;
    *path = rest;
    Some(option)
}

/// Cells must come in reading order.
fn add_cell(givens: &mut Givens, code: Token, [row, col]: [u32; 2]) -> Result<(), ParseError> {
    let Some(index) = CORNERS.iter().position(|&it| it == code.text) else {
        return code.add_hint(givens, [row, col], LETTERS.read(code)?);
    };
    code.add_hint(givens, [row, col], Mark::Ship)?;
    let cell = Cell::new(row as u8, col as u8);
    givens.bent.corners.push((cell, Corner::ALL[index]));
    Ok(())
}

/// The column counts, the row counts and then the cells. Each is a hexadecimal digit, or `-` and
/// two; the letters from `g` skip one or more.
fn read_body(mut body: Token, givens: &mut Givens) -> Result<(), ParseError> {
    let size = givens.size();
    let mut counts = vec![None; size.width() + size.height()];
    let mut position = 0;
    while let Some(first) = body.text.chars().next() {
        let length = if first == '-' { 3 } else { first.len_utf8() };
        let (word, rest) = body
            .text
            .split_at_checked(length)
            .unwrap_or((body.text, ""));
        let value = u32::from_str_radix(word.strip_prefix('-').unwrap_or(word), 16).ok();
        if let 'g'..='z' = first {
            let last_skipped = position + (first as usize - 'g' as usize);
            // The cells are a list of their own, so a run of missing counts ends before them.
            position = if position < counts.len() {
                last_skipped.min(counts.len() - 1)
            } else {
                last_skipped
            };
        } else if position >= counts.len() {
            let cell = row_and_column(size, (position - counts.len()) as u32);
            add_cell(givens, body.at(word), cell)?;
        } else if first != '.' {
            counts[position] = Some(value.ok_or_else(|| body.at(word).expected("a count"))?);
        }
        body.text = rest;
        position += 1;
    }
    set_counts_by_column(givens, counts);
    Ok(())
}

fn read_fleet(all: Token, givens: &mut Givens) -> Result<(), ParseError> {
    let all = all.at(all.text.trim_end_matches('/'));
    if let Some(letter) = all.text.strip_prefix('/') {
        return fleet::read_letter(all.at(letter), givens);
    }
    let mut words = all.text.split('/').map(|word| all.at(word));
    let total = fleet::read_total(words.next().unwrap_or(all))?;
    all.expect_length("pieces", words.clone().count(), total)?;
    words.try_for_each(|piece| fleet::read_piece(piece, givens))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let counts = || puzzle.columns().iter().chain(puzzle.rows());
    if counts().any(|&count| count > Some(255)) {
        return Err("it takes counts up to 255");
    }
    let hexadecimal = |count: u32| format!("{}{count:x}", if count > 15 { "-" } else { "" });
    let counts = run_length(counts().map(|count| count.map(hexadecimal)), b'g');
    let code = |(cell, &mark): (Cell, &Mark)| match puzzle.givens.bent.corner_at(cell) {
        Some(corner) => Some(CORNERS[corner as usize].to_owned()),
        None => LETTERS.write_hint(mark),
    };
    let cells = run_length(puzzle.hints().iter().map(code), b'g');
    let is_variant = (puzzle.caveats.iter()).any(|it| matches!(it, Caveat::ExtraRules(_)));
    let variant = if is_variant { "v:/" } else { "" };
    Ok(format!(
        "https://puzz.link/p?battleship/{variant}{}/{}/{counts}{cells}/{}\n",
        puzzle.columns().len(),
        puzzle.rows().len(),
        fleet::write(&puzzle.givens)?
    ))
}
