//! A position file: the name of a rule set, and then an observation on each line.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::numbering::Numbering;
use super::observation_text::read_line;
use super::rules::Rules;
use super::view::View;
use crate::text::{Line, Lines, ParseError, ReadError, first_word, serde_as_text};

/// The size of the largest position file.
const MAX_BYTES: u64 = 256 << 10;
/// A comment by which a file says how it numbers its columns.
const COLUMNS_FROM: &str = "# columns from ";

/// What one player knows of the other ocean, as a file has it. The file only names its rules, so
/// its reports are read once the caller has found those.
///
/// ```
/// use battleship::game::{Position, Rules};
///
/// let position: Position = "rules classic\nmiss A0\nhit B3".parse()?;
/// let rules = Rules::preset(position.rules_name()).ok_or("no such rules")?;
/// assert_eq!(position.view(&rules)?.observations().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Line,
    reports: Vec<Line>,
    /// If the file or the caller has said.
    numbering: Option<Numbering>,
}

impl Position {
    /// Reads a position file.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        let all = Lines::new(input).read_all(MAX_BYTES, "a position")?;
        let stated = |line: &Line| line.text.trim().strip_prefix(COLUMNS_FROM)?.parse().ok();
        let numbering = all.iter().find_map(stated);
        let mut lines = all.into_iter().filter(|line| !line.content().is_empty());
        let rules = lines.next().unwrap_or(Line::START);
        let (key, name) = first_word(rules.content());
        if !key.eq_ignore_ascii_case("rules") || name.is_empty() {
            let message = "a position starts with its rules, as in `rules v2`";
            return Err(rules.error(rules.content(), message).into());
        }
        Ok(Self {
            rules,
            reports: lines.collect(),
            numbering,
        })
    }

    /// Takes the columns to be numbered so, unless the file has a line `# columns from 0` or `1`.
    pub fn numbered(mut self, numbering: Numbering) -> Self {
        self.numbering.get_or_insert(numbering);
        self
    }

    /// The name or path on the `rules` line.
    pub fn rules_name(&self) -> &str {
        first_word(self.rules.content()).1
    }

    /// An error that points at the name of the rules.
    pub fn rules_error(&self, message: String) -> ParseError {
        self.rules.error(self.rules_name(), message)
    }

    /// The line of each observation.
    pub fn lines(&self) -> &[Line] {
        &self.reports
    }

    /// The view of a player who has had these reports, and whose own ocean is empty.
    pub fn view(&self, rules: &Rules) -> Result<View, ParseError> {
        let mut view = View::new(rules.clone());
        let numbering = self.numbering.unwrap_or_default();
        for line in &self.reports {
            view.observe(read_line(rules, view.observations(), line, numbering)?);
        }
        Ok(view)
    }
}

impl FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.rules.content())?;
        if let Some(numbering) = self.numbering {
            writeln!(f, "{COLUMNS_FROM}{numbering}")?;
        }
        for line in &self.reports {
            writeln!(f, "{}", line.content())?;
        }
        Ok(())
    }
}

serde_as_text!(Position);
