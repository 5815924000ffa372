//! How prose is broken into lines.

use textwrap::{Options, WordSplitter};

/// The terminal that all output is laid out for.
pub(crate) const SCREEN_WIDTH: usize = 80;

/// Options for `textwrap` that break only at spaces, so that a flag or a name stays whole.
pub(crate) fn at_spaces<'a>(columns: usize) -> Options<'a> {
    Options::new(columns)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation)
}
