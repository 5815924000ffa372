//! What puzz.link saves: a `pzprv3` file, or its lines in a URL.

use itertools::Itertools;

use super::{add_cell, check_kind, fleet};
use crate::board::Size;
use crate::puzzle::formats::fields::{Token, percent_decoded};
use crate::puzzle::formats::source::Lookahead;
use crate::puzzle::{Givens, Puzzle};
use crate::text::{Line, ParseError, ReadError};

const SIGNATURE: &str = "pzprv3";

fn is_signature(text: &str) -> bool {
    let version = text.strip_prefix(SIGNATURE);
    version.is_some_and(|it| it.chars().all(|it| it == '.' || it.is_ascii_digit()))
}

/// The lines in `text`, if it is a URL with such a file in it.
pub(super) fn in_url(text: &str) -> Option<&str> {
    let (_, query) = text.split_once('?')?;
    let file = query.split('&').find(|it| it.starts_with(SIGNATURE))?;
    file.split_whitespace().next()
}

pub(super) fn read_url(line: &Line, file: &str) -> Result<Puzzle, ReadError> {
    let decoded = percent_decoded(line, file);
    let lines = decoded.text.split('/').filter(|it| !it.trim().is_empty());
    let mut lines = lines.skip(1).map(|text| line.with_text(text));
    let ends_before = |what: &str| line.error_at_end(format!("the link ends here, before {what}"));
    read_lines(&mut |what| Ok(lines.next().ok_or_else(|| ends_before(what))?))
}

pub(crate) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(is_signature)
}

pub(crate) fn read(_: Line, source: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let puzzle = read_lines(&mut |what| source.require(what))?;
    skip_marks(&puzzle, source)?;
    // Each stage of a trial is the board again, and blocks in braces come last.
    while source.next_is(|text| text.starts_with("TrialData")) {
        source.next_line()?;
        read_board(puzzle.size(), &mut |what| source.require(what))?;
        skip_marks(&puzzle, source)?;
    }
    let mut open_braces = 0;
    while let Some(next) = source.line(0)
        && (open_braces > 0 || next.text.contains(":{"))
    {
        open_braces += next.text.matches('{').count();
        open_braces = open_braces.saturating_sub(next.text.matches('}').count());
        source.next_line()?;
    }
    Ok(puzzle)
}

/// Skips the player's marks, and which pieces are crossed off. A row of marks that starts with `#`
/// has gone as a comment.
fn skip_marks(puzzle: &Puzzle, source: &mut dyn Lookahead) -> Result<(), ReadError> {
    let is_made_of =
        |line: &Line, words: &[&str]| line.text.split_whitespace().all(|it| words.contains(&it));
    let is_marks = |next: &Line| is_made_of(next, &["#", "+", ".", "x"]);
    while source.line(0).is_some_and(is_marks) {
        source.next_line()?;
    }
    let pieces = puzzle.fleet().iter().sum::<u32>() as usize + puzzle.givens.bent.shapes().count();
    let is_crossings = |next: &Line| {
        is_made_of(next, &["0", "1"]) && next.text.split_whitespace().count() == pieces
    };
    if source.line(0).is_some_and(is_crossings) {
        source.next_line()?;
    }
    Ok(())
}

type NextLine<'a> = dyn FnMut(&str) -> Result<Line, ReadError> + 'a;

/// `next` gives each line after the signature, and is told what that should hold.
fn read_lines(next: &mut NextLine) -> Result<Puzzle, ReadError> {
    check_kind(Token::content(&next("the kind of puzzle")?))?;
    let height = Token::content(&next("the height")?).number()?;
    let line = next("the width")?;
    let width = Token::content(&line);
    read_board(width.size(height as usize, width.number()? as usize)?, next)
}

/// The fleet, and the grid with its counts.
fn read_board(size: Size, next: &mut NextLine) -> Result<Puzzle, ReadError> {
    let (height, width) = (size.height(), size.width());
    let mut givens = Givens::blank(size, Vec::new());
    let line = next("the fleet")?;
    let first = Token::content(&line);
    if first.text.starts_with(|it: char| it.is_ascii_digit()) {
        for _ in 0..fleet::read_total(first)? {
            fleet::read_piece(Token::content(&next("a piece of the fleet")?), &mut givens)?;
        }
    } else {
        fleet::read_letter(first.at(first.text.trim_start_matches('/')), &mut givens)?;
    }

    let line = next("the column counts")?;
    givens.columns = fields(&line, width)?[1..].iter().map(count).try_collect()?;
    for row in 0..height {
        let line = next("a row")?;
        let words = fields(&line, width)?;
        givens.rows[row] = count(&words[0])?;
        for (&word, col) in words[1..].iter().zip(0..) {
            let code = match word.text {
                "." => continue,
                "-" => ".",
                "10" => "a",
                code => code,
            };
            add_cell(&mut givens, word.at(code), [row as u32, col])?;
        }
    }
    Ok(Puzzle::unnamed(givens))
}

/// One in the margin, and one for each column.
fn fields(line: &Line, width: usize) -> Result<Vec<Token<'_>>, ParseError> {
    let all = Token::content(line);
    let words = Vec::from_iter(all.text.split_whitespace().map(|word| all.at(word)));
    all.expect_length("fields", words.len(), width + 1)?;
    Ok(words)
}

fn count(word: &Token) -> Result<Option<u32>, ParseError> {
    match word.text.strip_prefix('c').unwrap_or(word.text) {
        "" | "." => Ok(None),
        digits => word.at(digits).count(),
    }
}
