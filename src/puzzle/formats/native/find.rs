//! Chooses between the two layouts, and between a puzzle and a title above one.

use super::evidence::{Agreement, Candidate, is_one_line};
use super::{framed, stacked};
use crate::board::Size;
use crate::puzzle::formats::source::Entry;

/// How many lines `find` needs to see: the tallest grid twice, for rules or a solution, and room
/// for labels.
pub(in crate::puzzle::formats) const MAX_LINES: usize = 2 * Size::MAX + 16;

/// The puzzle, sound or malformed, that starts at the first of `lines`.
pub(in crate::puzzle::formats) fn find(lines: &[Entry], columns_first: bool) -> Option<Candidate> {
    let candidate = best_layout(lines, columns_first)?;
    if candidate.is_settled {
        return Some(candidate);
    }
    // Titles such as `2024` or `6 6` look like counts, but the puzzle below them is the more
    // convincing.
    let max_titles = if candidate.evidence.agreement >= Agreement::Possible {
        1
    } else {
        2
    };
    let is_title = (1..=max_titles).any(|titles| {
        let below = lines
            .get(titles..)
            .and_then(|below| best_layout(below, columns_first));
        below.is_some_and(|below| outranks(&below, &candidate, lines))
    });
    (!is_title).then_some(candidate)
}

/// Whether a puzzle a little way `below` is more likely than the one that `lines` seem to start
/// with.
fn outranks(below: &Candidate, here: &Candidate, lines: &[Entry]) -> bool {
    if here.is_sound() && here.has_grid {
        return below.evidence.agreement > here.evidence.agreement;
    }
    let starts_like_a_title = lines[0].is_short_number() && !lines[1].is_short_number();
    let wins_a_tie = below.is_sound() && (starts_like_a_title || below.has_grid && !here.has_grid);
    below.evidence > here.evidence || below.evidence == here.evidence && wins_a_tie
}

fn best_layout(lines: &[Entry], columns_first: bool) -> Option<Candidate> {
    match (stacked::find(lines, columns_first), framed::find(lines)) {
        (Some(stacked), Some(framed)) => Some(if is_framed(&framed, &stacked) {
            framed
        } else {
            stacked
        }),
        (stacked, framed) => stacked.or(framed),
    }
}

/// Decides between two readings of the same lines. The top of a blank frame can pass for a smaller
/// puzzle.
fn is_framed(framed: &Candidate, stacked: &Candidate) -> bool {
    let is_longer = framed.length > stacked.length;
    if stacked.evidence.is_whole {
        let is_doubtful = !stacked.is_sound() || stacked.outcome.as_ref().is_ok_and(is_one_line);
        return is_doubtful && framed.is_sound() && is_longer;
    }
    stacked.evidence.agreement == Agreement::None
        || framed.evidence > stacked.evidence
        || framed.evidence == stacked.evidence && is_longer
}
