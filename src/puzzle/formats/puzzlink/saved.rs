//! What puzz.link saves: a `pzprv3` file, or its lines in a URL.

use itertools::Itertools;

use super::{add_cell, fleet};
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
    let puzzle = read_lines(&mut |what| {
        last = source.require(&last, what)?;
        Ok(last.clone())
    })?;
    // The player's marks follow, then which pieces are crossed off, and then blocks in braces.
    let mut lines_of_marks = puzzle.size().height() + 1;
    let mut open_braces = 0;
    while let Some(next) = source.line(0).filter(|next| next.number == last.number + 1) {
        let text = next.content();
        let is_marks = lines_of_marks > 0 && text.split_whitespace().all(|word| word.len() == 1);
        if open_braces == 0 && !is_marks && !text.contains(":{") {
            break;
        }
        lines_of_marks = lines_of_marks.saturating_sub(1);
        open_braces =
            (open_braces + text.matches('{').count()).saturating_sub(text.matches('}').count());
        last = source.require(&last, "its marks")?;
    }
    Ok(puzzle)
}

/// `next` gives each line after the signature, and is told what that should hold.
fn read_lines(next: &mut dyn FnMut(&str) -> Result<Line, ReadError>) -> Result<Puzzle, ReadError> {
    let name = next("the kind of puzzle")?;
    if name.content() != "battleship" {
        return Err(name
            .error(
                name.content(),
                "this is another kind of puzzle than `battleship`",
            )
            .into());
    }
    let line = next("the height")?;
    let height = number(&line, line.content())? as usize;
    let line = next("the width")?;
    let width = number(&line, line.content())? as usize;
    let mut givens = Givens::blank(size(&line, line.content(), height, width)?, Vec::new());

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
