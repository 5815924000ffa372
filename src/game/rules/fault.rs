//! What is wrong with a rule file and where, and the checks that several of its keys share.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use toml::Spanned;

use crate::text::{Line, ParseError, printable};

/// The most rows or columns of a board or a ship, as each row needs a letter.
pub(super) const MAX_SIDE: usize = 26;
const MAX_NAME_CHARS: usize = 30;

/// A message about some bytes of the file's text.
pub(super) struct Fault {
    span: Range<usize>,
    message: String,
}

impl Fault {
    pub fn new(span: Range<usize>, message: impl ToString) -> Self {
        let message = message.to_string();
        Self { span, message }
    }

    /// A fault in `value`.
    pub fn at<T>(value: &Spanned<T>, message: impl ToString) -> Self {
        Self::new(value.span(), message)
    }

    /// The error that points into `lines`, which are the text without its line ends.
    pub fn locate(self, lines: &[Line]) -> ParseError {
        let mut start = self.span.start;
        for line in lines {
            if start <= line.text.len() {
                let end = line.text.len().min(start + self.span.len());
                let culprit = line.text.get(start..end).unwrap_or(&line.text);
                return line.error(culprit, self.message);
            }
            start -= line.text.len() + "\n".len();
        }
        lines
            .last()
            .unwrap_or(&Line::START)
            .error_at_end(self.message)
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self::new(error.span().unwrap_or(0..0), error.message())
    }
}

/// The number under `key`, which must be in `range`.
pub(super) fn number_within(
    value: &Spanned<i64>,
    key: &str,
    range: RangeInclusive<usize>,
) -> Result<usize, Fault> {
    match usize::try_from(*value.get_ref()) {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => {
            let message = format!("{key} must be from {} to {}", range.start(), range.end());
            Err(Fault::at(value, message))
        }
    }
}

/// Names are shown as they are, and typed in positions, where `#` and `=` mean something.
pub(super) fn valid_name(value: &Spanned<String>) -> Result<String, Fault> {
    let name = value.get_ref().split_whitespace().join(" ");
    let has_valid_length = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
    if !has_valid_length || printable(&name) != name || name.contains(['#', '=']) {
        let message =
            format!("a name is 1 to {MAX_NAME_CHARS} printable characters, without `#` or `=`");
        return Err(Fault::at(value, message));
    }
    Ok(name)
}
