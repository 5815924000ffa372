//! A puzz.link URL, such as `https://puzz.link/p?battleship/6/6/g12h2g30g3gk0r3w//c`. It is only
//! parsed.

mod fleet;
pub(super) mod saved;

use itertools::Itertools;

use super::fields::{
    Letters, add_corner, add_hint, expect_length, number, row_and_column, run_length,
    set_counts_by_column, size,
};
use super::source::Lookahead;
use crate::puzzle::bent::Corner;
use crate::puzzle::givens::Givens;
use crate::puzzle::{Caveat, Puzzle};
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
        let is_name = kind
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || it == b'-');
        let path = path.split([' ', '\t', '"', '>', ')']).next()?;
        (kind == NAME || is_bare_link && is_name).then_some((kind, path))
    })
}

/// Whether `text` has a link to a puzzle of the site, though that may be of another kind.
pub(super) fn is_url(text: &str) -> bool {
    kind_and_path(text).is_some() || saved::in_url(text).is_some()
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
    if let Some(file) = saved::in_url(line.content()) {
        return saved::read_url(&line, file);
    }
    let malformed = || {
        line.error(
            line.content(),
            "expected a URL that ends ?battleship/WIDTH/HEIGHT/BODY/FLEET",
        )
    };
    let (kind, mut path) = kind_and_path(line.content()).ok_or_else(malformed)?;
    if kind != NAME {
        return Err(another_kind(&line, kind).into());
    }
    let variant = take_option(&mut path, |it| it.starts_with("v:"));
    // Battleships has no flags, so the site passes over any.
    take_option(&mut path, |it| {
        !it.is_empty() && it.bytes().all(|it| it.is_ascii_lowercase())
    });
    let (width, height, body, fleet) = path.splitn(4, '/').collect_tuple().ok_or_else(malformed)?;
    let size = size(
        &line,
        width,
        number(&line, height)? as usize,
        number(&line, width)? as usize,
    )?;
    let mut puzzle = Puzzle::unnamed(Givens::blank(size, Vec::new()));
    read_fleet(&line, fleet, &mut puzzle.givens)?;
    read_body(&line, body, &mut puzzle.givens)?;
    let found = variant.map(|it| format!("the variant mark {} in its link", quote(it)));
    puzzle.caveats.extend(found.map(Caveat::ExtraRules));
    Ok(puzzle)
}

/// The error for a puzzle of this `kind`, which is a slice of `line`.
fn another_kind(line: &Line, kind: &str) -> ParseError {
    let known = KINDRED.iter().find(|it| it.0 == kind);
    let name = known.map_or_else(|| quote(kind), |it| it.1.to_owned());
    line.error(kind, format!("this puzzle is {name}, not Battleships"))
        .with_help(format!(
            "of the puzzles of puzz.link, only `{NAME}` is read"
        ))
}

/// Takes the first segment off `path`, if it `is_option`.
fn take_option<'a>(path: &mut &'a str, is_option: fn(&str) -> bool) -> Option<&'a str> {
    let (option, rest) = path.split_once('/').filter(|it| is_option(it.0))?;
    *path = rest;
    Some(option)
}

fn add_cell(
    givens: &mut Givens,
    line: &Line,
    code: &str,
    cell: [u32; 2],
) -> Result<(), ParseError> {
    match CORNERS.iter().position(|&it| it == code) {
        Some(index) => add_corner(givens, line, code, cell, Corner::ALL[index]),
        None => add_hint(givens, line, code, cell, LETTERS.read(line, code)?),
    }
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
            let last_skipped = position + (first as usize - 'g' as usize);
            // The cells are a list of their own, so a run of missing counts ends before them.
            position = if position < counts.len() {
                last_skipped.min(counts.len() - 1)
            } else {
                last_skipped
            };
        } else if position >= counts.len() {
            let cell = row_and_column(size, (position - counts.len()) as u32);
            add_cell(givens, line, word, cell)?;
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

fn read_fleet(line: &Line, text: &str, givens: &mut Givens) -> Result<(), ParseError> {
    let text = text.trim_end_matches('/');
    if let Some(letter) = text.strip_prefix('/') {
        return fleet::read_letter(line, letter, givens);
    }
    let mut words = text.split('/');
    let total = fleet::read_total(line, words.next().unwrap_or(text))?;
    expect_length(line, text, "pieces", words.clone().count(), total)?;
    words.try_for_each(|piece| fleet::read_piece(line, piece, givens))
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
    let cells =
        puzzle
            .hints()
            .iter()
            .map(|(cell, &mark)| match puzzle.givens.bent.corner_at(cell) {
                Some(corner) => Some(CORNERS[corner as usize].to_owned()),
                None => LETTERS.write_hint(mark),
            });
    let cells = run_length(cells, b'g');
    let is_variant = (puzzle.caveats.iter()).any(|it| matches!(it, Caveat::ExtraRules(_)));
    let variant = if is_variant { "v:/" } else { "" };
    Ok(format!(
        "https://puzz.link/p?battleship/{variant}{}/{}/{counts}{cells}/{}\n",
        puzzle.columns().len(),
        puzzle.rows().len(),
        fleet::write(&puzzle.givens)?
    ))
}
