//! A link with a puzzle after its `#`, as the web version of Boats and our own page make. Also a
//! seed, which looks like a puzzle and isn't one.

use super::{are_parameters, is_id, read_id};
use crate::puzzle::Puzzle;
use crate::puzzle::formats::fields::{Token, percent_decoded};
use crate::puzzle::formats::source::Lookahead;
use crate::text::{Line, ReadError};

/// Whether `text` has a link to our own page, on a server or on a static site.
fn links_to_own_page(text: &str) -> bool {
    text.contains("/puzzle#") || text.contains("?page=puzzle#")
}

fn fragment(text: &str) -> Option<&str> {
    let (address, fragment) = text.trim().split_once('#')?;
    let is_boats =
        address.ends_with(".html") && fragment.starts_with(|it: char| it.is_ascii_digit());
    let is_link = (is_boats || links_to_own_page(&text.trim()[..=address.len()]))
        && !address.contains(char::is_whitespace);
    fragment.split_whitespace().next().filter(|_| is_link)
}

/// Parameters, `#` and digits.
fn is_seed(text: &str) -> bool {
    let (parameters, seed) = text.trim().split_once('#').unwrap_or_default();
    are_parameters(parameters) && !seed.is_empty() && seed.chars().all(|it| it.is_ascii_digit())
}

pub(crate) fn is_link_or_seed(text: &str) -> bool {
    fragment(text).is_some() || is_seed(text)
}

pub(crate) fn starts(source: &mut dyn Lookahead) -> bool {
    let Some(line) = source.line(0).filter(|line| line.text.contains('#')) else {
        return false;
    };
    // Above a puzzle, `10x10#3` is a title.
    let is_alike = |next: &Line| is_link_or_seed(&next.text) || is_id(next.content());
    fragment(&line.text).is_some() || is_seed(&line.text) && source.line(1).is_none_or(is_alike)
}

pub(crate) fn read(line: Line, _: &mut dyn Lookahead) -> Result<Puzzle, ReadError> {
    let decoded = percent_decoded(&line, fragment(&line.text).unwrap_or(&line.text));
    let link = Token::content(&line).at(line.text.trim());
    if is_seed(&decoded.text) {
        let message = "this is a random seed and not a puzzle: only Boats can turn it into one";
        let help = "open it in Boats, and copy its game ID, which has a `:`";
        return Err(link.error(message).with_help(help).into());
    }
    if is_id(&decoded.text) || !links_to_own_page(&line.text) || links_to_own_page(&decoded.text) {
        return read_id(decoded);
    }
    let located = |error| link.error(format!("in this link's puzzle, {error}")).into();
    decoded.text.parse().map_err(located)
}
