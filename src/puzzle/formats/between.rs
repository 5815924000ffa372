//! The text between puzzles. Titles, footers and solutions are dropped. What is plainly a piece of
//! a broken puzzle is an error, and so is a stream that holds no puzzle at all.

use super::format::Format;
use super::look::{Kind, is_separator, words};
use super::native::{self, Agreement, Candidate, LAYOUT};
use super::source::Entry;
use super::{bimaru, boats, csplib, puzzlink};
use crate::board::Size;
use crate::puzzle::Alphabet;
use crate::text::{Line, NotAPuzzle, ParseError};

/// More lines than this above the first puzzle are a document, in which stray numbers mean nothing.
const MAX_TITLES: usize = 8;

/// What the reader met last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Previous {
    Nothing,
    Puzzle(Size),
    /// A game ID or a link. Even a malformed one leaves no remains.
    OneLiner,
    /// A puzzle whose remains may follow.
    Malformed,
    UnknownText,
}

/// What to do with lines at which no puzzle starts.
pub(super) struct Skip {
    /// How many to drop.
    pub length: usize,
    pub error: Option<ParseError>,
}

/// The lines dropped since the last puzzle.
pub(super) struct Between {
    previous: Previous,
    /// The format that the user named.
    format: Option<Format>,
    first: Option<Line>,
    /// The first comment among them, which names a puzzle from above its title.
    name: Option<String>,
    lines: usize,
    /// Those of them that hold several numbers, up to two.
    unread_numbers: Vec<Line>,
    solution_rows: usize,
    /// How many of the last of them are numbers, with no gap between.
    numeric_run: usize,
    /// How many more brackets have opened at the end of a line than have closed, as in JSON or a
    /// program.
    open_brackets: usize,
}

impl Between {
    pub fn new(previous: Previous, format: Option<Format>) -> Self {
        Self {
            previous,
            format,
            first: None,
            name: None,
            lines: 0,
            unread_numbers: Vec::new(),
            solution_rows: 0,
            numeric_run: 0,
            open_brackets: 0,
        }
    }

    /// Whether these lines follow an error, which stands for them too.
    pub fn is_lost(&self) -> bool {
        matches!(self.previous, Previous::Malformed | Previous::UnknownText)
    }

    /// Whether `next` only goes on with a table of numbers, in which any match with a puzzle would
    /// be chance.
    pub fn is_inside_table(&self, next: &Entry) -> bool {
        let is_table = self.previous == Previous::UnknownText && self.numeric_run > MAX_TITLES;
        is_table && next.look.is_numeric() && !next.is_set_apart
    }

    /// Whether the stream starts with a table: more lines of as many numbers than any puzzle has.
    pub fn starts_table(&self, lines: &[Entry], columns_first: bool) -> bool {
        if self.previous != Previous::Nothing || lines.len() < native::MAX_LINES {
            return false;
        }
        let width = words(lines[0].text()).count();
        let is_alike = |entry: &Entry| {
            entry.look.is_numeric() && !entry.is_set_apart && words(entry.text()).count() == width
        };
        // Square puzzles with as many lengths of ship look the same, but then one follows the
        // first.
        let starts_puzzle = |index: usize| {
            let candidate = lines
                .get(index..)
                .and_then(|lines| native::find(lines, columns_first));
            candidate.is_some_and(|it| it.is_sound())
        };
        width > 1
            && lines[0].look.is_numeric()
            && lines[1..].iter().all(is_alike)
            && ![3, 3 + width].into_iter().any(starts_puzzle)
    }

    pub fn into_name(self) -> Option<String> {
        self.name
    }

    /// Whether there is evidence enough, after these lines, that a puzzle starts at `first`.
    pub fn trusts(&self, candidate: &Candidate, first: &Entry) -> bool {
        let evidence = candidate.evidence;
        let is_named = first.comment.is_some();
        let agrees = evidence.agreement >= Agreement::Possible;
        if self.open_brackets > 0 || self.previous == Previous::UnknownText {
            let is_read = candidate
                .outcome
                .as_ref()
                .is_ok_and(|puzzle| !native::is_one_line(puzzle));
            agrees && (is_named || is_read && candidate.has_grid)
        } else if self.previous == Previous::Malformed {
            is_named || agrees || !candidate.may_be_rows
        } else {
            self.lines <= MAX_TITLES || agrees || candidate.has_grid
        }
    }

    /// Decides on the first of `lines`, at which no puzzle starts.
    pub fn judge(&mut self, lines: &[Entry], columns_first: bool) -> Skip {
        let entry = &lines[0];
        let text = entry.line.content().trim_matches(is_separator);
        let dropped = |length| Skip {
            length,
            error: None,
        };
        if text.starts_with('%') {
            return dropped(1);
        }
        if let Previous::Puzzle(size) = self.previous
            && let length @ 1.. = solution_length(lines, size, columns_first)
        {
            return dropped(length);
        }
        let skip = if let Some(error) = self.mistyped_one_liner(lines) {
            Skip {
                length: 1,
                error: Some(error),
            }
        } else if self.is_lost() && entry.comment.is_none()
            || self.previous == Previous::UnknownText
        {
            dropped(1)
        } else {
            self.fragment(lines, columns_first).unwrap_or(dropped(1))
        };
        self.note(entry, text);
        let name = entry.comment.clone().or_else(|| self.name.clone());
        let is_document = self.lines > MAX_TITLES || self.open_brackets > 0;
        let error = skip.error.map(|error| {
            let is_unknown = is_document || error.found_instead().is_some();
            let unknown = if is_unknown {
                self.unknown_text()
            } else {
                None
            };
            unknown.unwrap_or(error.with_subject(name))
        });
        Skip { error, ..skip }
    }

    /// The error for a stream that has held nothing but these lines.
    pub fn unknown_text(&self) -> Option<ParseError> {
        let first = self
            .first
            .as_ref()
            .filter(|_| self.previous == Previous::Nothing)?;
        if 2 * self.solution_rows > self.lines {
            let error = first.error(first.content(), "this is a solution, not a puzzle");
            return Some(error.with_help(LAYOUT).with_instead(NotAPuzzle::Solution));
        }
        Some(self.unknown_format(first))
    }

    fn note(&mut self, entry: &Entry, text: &str) {
        self.first.get_or_insert_with(|| entry.line.clone());
        if self.name.is_none() && !self.is_lost() {
            self.name.clone_from(&entry.comment);
        }
        self.lines += 1;
        if self.unread_numbers.len() < 2 && text.matches(|it: char| it.is_ascii_digit()).count() > 2
        {
            self.unread_numbers.push(entry.line.clone());
        }
        if !entry.look.is_numeric() {
            self.numeric_run = 0;
        } else if entry.is_set_apart {
            self.numeric_run = 1;
        } else {
            self.numeric_run += 1;
        }
        self.solution_rows += usize::from(is_solution_row(text));
        self.open_brackets = self
            .open_brackets
            .saturating_sub(usize::from(text.starts_with([']', '}', ')'])));
        self.open_brackets += usize::from(text.ends_with(['[', '{', '(']));
    }

    fn unknown_format(&self, line: &Line) -> ParseError {
        let error = match self.format {
            Some(format) if format != Format::Native => line
                .error(
                    line.content(),
                    format!("this text is not in the {} format", format.name()),
                )
                .with_help("try it without --format"),
            _ => {
                let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
                let help = format!(
                    "the formats are {}; in the native one, {LAYOUT}",
                    names.join(", ")
                );
                line.error(line.content(), "this text is in no known puzzle format")
                    .with_help(help)
            }
        };
        error.with_instead(NotAPuzzle::UnknownFormat)
    }

    /// The error for a line that is nearly a game ID or a link, in a list of them.
    fn mistyped_one_liner(&self, lines: &[Entry]) -> Option<ParseError> {
        let resembles = |entry: &Entry| {
            let text = entry.line.content();
            !entry.look.is_row()
                && (boats::resembles_id(text) && entry.look.kind != Kind::Counts
                    || puzzlink::resembles_url(text))
        };
        let is_sound = |entry: &Entry| Format::is_one_liner(entry.line.content());
        if is_sound(&lines[0]) && self.previous == Previous::Nothing {
            // Only another `--format` keeps it from being read.
            return None;
        }
        let mut alike = lines
            .iter()
            .take_while(|entry| resembles(entry))
            .take(MAX_TITLES)
            .peekable();
        let line = &alike.peek()?.line;
        let is_in_list = self.previous == Previous::OneLiner || alike.any(is_sound);
        is_in_list.then(|| {
            let help = "an ID is like `4x3f2,1,1:1,1,1,0,2,0,1,L`, and a link ends \
                 `?battleship/WIDTH/HEIGHT/BODY/FLEET`";
            line.error(
                line.content(),
                "this is neither a Boats ID nor a puzz.link URL",
            )
            .with_help(help)
        })
    }

    /// The error for lines that are plainly a piece of a puzzle.
    fn fragment(&self, lines: &[Entry], columns_first: bool) -> Option<Skip> {
        let Entry { line, look, .. } = &lines[0];
        let error = |error| {
            Some(Skip {
                length: 1,
                error: Some(error),
            })
        };
        if bimaru::is_fragment(line) || csplib::is_fragment(line) {
            let message = "this is part of a puzzle whose start is missing or mistyped";
            return error(
                line.error(line.content(), message)
                    .with_help("check the puzzle's first line"),
            );
        }
        let has_empty_cells =
            self.previous != Previous::Nothing && native::has_empty_field(&lines[0]);
        let heads_table = || {
            native::continues_table(&lines[1..])
                && native::find(&lines[1..], columns_first).is_none()
        };
        if look.kind == Kind::Zeros && heads_table() || self.starts_table(lines, columns_first) {
            return error(self.unknown_format(line));
        }
        if look.is_row() && (look.zeros > 0 && look.written > 1 || has_empty_cells) {
            // The fault lies with counts in a notation that we don't read, such as `[2, 0, 1]`.
            if let [counts, _] = &self.unread_numbers[..] {
                return error(self.unknown_format(counts));
            }
            let help = format!("remove it, or add what is missing above it: {LAYOUT}");
            return error(
                line.error(line.content(), "this row of a grid belongs to no puzzle")
                    .with_help(help),
            );
        }
        self.stray_counts(lines, columns_first)
    }

    fn stray_counts(&self, lines: &[Entry], columns_first: bool) -> Option<Skip> {
        let is_stray = |&index: &usize| {
            let is_same_puzzle = || {
                lines[index].comment.is_none()
                    && native::find(&lines[index..], columns_first).is_none()
            };
            lines[index].look.has_counts() && (index == 0 || is_same_puzzle())
        };
        let run = &lines[..(0..lines.len().min(3)).take_while(is_stray).count()];
        let counts: Vec<_> = run
            .iter()
            .filter(|entry| entry.look.kind == Kind::Counts)
            .collect();
        let next = lines.get(run.len());
        let ends_before = |last: &Entry, what: &str| {
            last.line
                .error_at_end(format!("the puzzle ends here, before its {what}"))
                .with_help(LAYOUT)
        };
        let error = match (run, &counts[..]) {
            ([first, _, _], [_, _, ..]) => self.unknown_format(&first.line),
            ([_, _], [_, _]) if next.is_some_and(|next| next.look.is_row()) => {
                let line = &next?.line;
                line.error(
                    line.content(),
                    "the grid starts here, after only two lines of numbers",
                )
                .with_help(LAYOUT)
            }
            ([first, second], [_, _]) if native::are_count_lines(first, second) => {
                ends_before(second, "fleet line")
            }
            ([only], [_]) if is_cut_short(only, next) => ends_before(only, "second line of counts"),
            _ => return None,
        };
        Some(Skip {
            length: run.len(),
            error: Some(error),
        })
    }
}

/// Whether a lone line of numbers is all that is left of a puzzle, rather than a title or a page
/// number.
fn is_cut_short(entry: &Entry, next: Option<&Entry>) -> bool {
    match next {
        Some(next) if next.comment.is_some() => {
            entry.comment.is_some() || words(entry.text()).count() > 2
        }
        Some(_) => false,
        None => entry.comment.is_some() || !entry.is_short_number(),
    }
}

/// Whether `text` is cells that are all given, in the native alphabets or the Bimaru course's.
fn is_solution_row(text: &str) -> bool {
    let is_given = |cell: char| {
        cell != '0' && (Alphabet::read(cell).is_some() || cell.eq_ignore_ascii_case(&'c'))
    };
    text.chars()
        .all(|character| is_separator(character) || is_given(character))
}

/// How many of `lines` are a solution of the puzzle of this `size` above them, with its heading.
fn solution_length(lines: &[Entry], size: Size, columns_first: bool) -> usize {
    if !lines[0].is_solution_heading() {
        return if native::starts_with_solution(lines, size) {
            size.height()
        } else {
            0
        };
    }
    // Under a heading it may be in any symbols, and have its counts around it.
    let is_row = |&index: &usize| {
        let Entry { look, comment, .. } = &lines[index];
        let fits = look.is_row() || (size.width()..=size.width() + 2).contains(&look.written);
        let starts_puzzle =
            || native::find(&lines[index..], columns_first).is_some_and(|it| it.outcome.is_ok());
        fits && comment.is_none() && !starts_puzzle()
    };
    let start = 1 + usize::from(lines.get(1).is_some_and(Entry::is_code_fence));
    let is_framed = lines
        .iter()
        .skip(start)
        .take(size.height())
        .any(|entry| entry.look.written > size.width());
    let end = lines
        .len()
        .min(start + size.height() + usize::from(is_framed));
    match (start..end).take_while(is_row).count() {
        0 => 0,
        rows => start + rows,
    }
}
