//! What puzz.link saves: a `pzprv3` file, or its lines in a URL.

use itertools::Itertools;

use super::{add_cell, another_kind, fleet};
use crate::board::Size;
use crate::puzzle::Puzzle;
use crate::puzzle::formats::fields::{expect_length, number, percent_decoded, size};
use crate::puzzle::formats::source::Lookahead;
use crate::puzzle::givens::Givens;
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
    let mut lines = decoded
        .text
        .split('/')
        .filter(|it| !it.trim().is_empty())
        .skip(1);
    read_lines(&mut |what| match lines.next() {
        Some(text) => Ok(Line {
            number: line.number,
            text: text.to_owned(),
        }),
        None => Err(line
            .error_at_end(format!("the link ends here, before {what}"))
            .into()),
    })
}

pub(in crate::puzzle::formats) fn starts(source: &mut dyn Lookahead) -> bool {
    source.next_is(is_signature)
}

pub(in crate::puzzle::formats) fn read(
    mut last: Line,
    source: &mut dyn Lookahead,
) -> Result<Puzzle, ReadError> {
    let puzzle = read_lines(&mut |what| take(&mut last, source, what))?;
    skip_marks(&puzzle, source)?;
    // Each stage of a trial is the board again, and blocks in braces come last.
    while source.next_is(|text| text.starts_with("TrialData")) {
        take(&mut last, source, "its trial")?;
        read_board(puzzle.size(), &mut |what| take(&mut last, source, what))?;
        skip_marks(&puzzle, source)?;
    }
    let mut open_braces = 0;
    while source
        .line(0)
        .is_some_and(|next| open_braces > 0 || next.text.contains(":{"))
    {
        last = source.require(&last, "its marks")?;
        open_braces += last.text.matches('{').count();
        open_braces = open_braces.saturating_sub(last.text.matches('}').count());
    }
    Ok(puzzle)
}

fn take(last: &mut Line, source: &mut dyn Lookahead, what: &str) -> Result<Line, ReadError> {
    *last = source.require(last, what)?;
    Ok(last.clone())
}

/// Skips the player's marks, and which pieces are crossed off. A row of marks that starts with `#`
/// has gone as a comment.
fn skip_marks(puzzle: &Puzzle, source: &mut dyn Lookahead) -> Result<(), ReadError> {
    let is_made_of =
        |line: &Line, words: &[&str]| line.text.split_whitespace().all(|it| words.contains(&it));
    while source
        .line(0)
        .is_some_and(|next| is_made_of(next, &["#", "+", ".", "x"]))
    {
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
    let name = next("the kind of puzzle")?;
    if name.content() != "battleship" {
        return Err(another_kind(&name, name.content()).into());
    }
    let line = next("the height")?;
    let height = number(&line, line.content())? as usize;
    let line = next("the width")?;
    let width = number(&line, line.content())? as usize;
    read_board(size(&line, line.content(), height, width)?, next)
}

/// The fleet, and the grid with its counts.
fn read_board(size: Size, next: &mut NextLine) -> Result<Puzzle, ReadError> {
    let (height, width) = (size.height(), size.width());
    let mut givens = Givens::blank(size, Vec::new());
    let line = next("the fleet")?;
    if line.content().starts_with(|it: char| it.is_ascii_digit()) {
        for _ in 0..fleet::read_total(&line, line.content())? {
            let piece = next("a piece of the fleet")?;
            fleet::read_piece(&piece, piece.content(), &mut givens)?;
        }
    } else {
        fleet::read_letter(&line, line.content().trim_start_matches('/'), &mut givens)?;
    }

    let line = next("the column counts")?;
    givens.columns = (fields(&line, width)?[1..].iter())
        .map(|word| count(&line, word))
        .try_collect()?;
    for row in 0..height {
        let line = next("a row")?;
        let words = fields(&line, width)?;
        givens.rows[row] = count(&line, words[0])?;
        for (&word, col) in words[1..].iter().zip(0..) {
            let code = match word {
                "." => continue,
                "-" => ".",
                "10" => "a",
                _ => word,
            };
            add_cell(&mut givens, &line, code, [row as u32, col])?;
        }
    }
    Ok(Puzzle::unnamed(givens))
}

/// One in the margin, and one for each column.
fn fields(line: &Line, width: usize) -> Result<Vec<&str>, ParseError> {
    let words = line.content().split_whitespace().collect_vec();
    expect_length(line, line.content(), "fields", words.len(), width + 1)?;
    Ok(words)
}

fn count(line: &Line, word: &str) -> Result<Option<u32>, ParseError> {
    match word.strip_prefix('c').unwrap_or(word) {
        "" | "." | "-" => Ok(None),
        digits => number(line, digits).map(Some),
    }
}
