//! What stays on a terminal's screen while a person is asked, and how it is fitted there.
//!
//! ```text
//! picture   panel
//! picture   panel
//! messages
//! prompt
//! ```

use itertools::{EitherOrBoth, Itertools};
use textwrap::core::display_width;

use crate::cli::printing::wrap::at_spaces;

const GAP: usize = 2;
/// A narrower panel goes below the picture.
const MIN_PANEL_WIDTH: usize = 24;

#[derive(Clone, Default)]
pub(crate) struct Scene {
    /// Lines that mustn't be wrapped. They may hold colour.
    pub picture: String,
    /// Paragraphs, the most needed first. The last lines give way if there is no room.
    pub panel: Vec<String>,
}

pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let lines = textwrap::wrap(text, at_spaces(width));
    lines.into_iter().map(Into::into).collect()
}

fn wrap_each(paragraphs: &[String], width: usize) -> Vec<String> {
    paragraphs.iter().flat_map(|it| wrap(it, width)).collect()
}

impl Scene {
    /// At most `height` lines, unless the picture and the messages alone need more.
    pub(super) fn lines(&self, messages: &[String], width: usize, height: usize) -> Vec<String> {
        let picture = self.picture.lines().map(str::to_owned).collect_vec();
        let picture_width = widest(&picture);
        let said = wrap_each(messages, width);
        let panel_width = width.saturating_sub(picture_width + GAP);
        if panel_width < MIN_PANEL_WIDTH {
            let room = height.saturating_sub(picture.len() + said.len());
            let panel = self.panel_in_columns(width, room);
            let panel = panel.unwrap_or_else(|| self.panel_run_on(width, room));
            return [picture, panel, said].concat();
        }

        let mut panel = wrap(&self.panel.join("\n\n"), panel_width);
        let column = picture_width + GAP;
        if picture.len() + said.len() <= height {
            panel.truncate(height - said.len());
            return [beside(picture, panel, column), said].concat();
        }
        // The messages take the foot of the panel, beside the prompt.
        let said = wrap_each(messages, panel_width);
        let room = picture.len().max(height).saturating_sub(said.len());
        panel.truncate(room.saturating_sub(1));
        panel.resize(room, String::new());
        beside(picture, [panel, said].concat(), column)
    }

    /// The panel with its paragraphs shared between two columns, if that fits.
    fn panel_in_columns(&self, width: usize, room: usize) -> Option<Vec<String>> {
        let column = |paragraphs| wrap_each(paragraphs, width / 2 - GAP);
        let splits = (1..=self.panel.len()).filter(|_| width / 2 >= MIN_PANEL_WIDTH);
        splits
            .map(|split| self.panel.split_at(split))
            .map(|(left, right)| beside(column(left), column(right), width / 2))
            .min_by_key(Vec::len)
            .filter(|lines| lines.len() <= room)
    }

    /// As much of the panel as fits, with each paragraph's lines joined.
    fn panel_run_on(&self, width: usize, room: usize) -> Vec<String> {
        let run_on = |paragraph: &String| {
            let mut lines = paragraph.lines().map(|it| it.split_whitespace().join(" "));
            wrap(&lines.join("; "), width)
        };
        self.panel.iter().flat_map(run_on).take(room).collect()
    }
}

/// The columns that `lines` take on the screen. They may hold colour.
pub(crate) fn widest(lines: &[String]) -> usize {
    lines.iter().map(|it| display_width(it)).max().unwrap_or(0)
}

/// Each line of `right` starts at `column`, which is past the end of every line of `left`.
pub(crate) fn beside(left: Vec<String>, right: Vec<String>, column: usize) -> Vec<String> {
    let join = |pair: EitherOrBoth<String>| {
        let (left, right) = pair.or_default();
        let gap = " ".repeat(column.saturating_sub(display_width(&left)));
        format!("{left}{gap}{right}").trim_end().to_owned()
    };
    left.into_iter().zip_longest(right).map(join).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_go_below_the_picture_if_they_fit_and_otherwise_into_the_panel() {
        let scene = Scene {
            picture: "aa\nb\nc".to_owned(),
            panel: vec!["one".to_owned(), "two".to_owned()],
        };
        let said = ["x", "y"].map(str::to_owned);
        assert_eq!(
            scene.lines(&said, 40, 5),
            ["aa  one", "b", "c   two", "x", "y"]
        );
        assert_eq!(
            scene.lines(&said, 40, 4),
            ["aa  one", "b", "c   x", "    y"]
        );
        assert_eq!(scene.lines(&said, 10, 6), ["aa", "b", "c", "one", "x", "y"]);
    }

    #[test]
    fn below_a_wide_picture_the_panel_has_two_columns_or_runs_on() {
        let scene = Scene {
            picture: "a".repeat(50),
            panel: vec!["one\ntwo\nthree".to_owned(), "four".to_owned()],
        };
        let columns = [&format!("{:30}four", "one"), "two", "three"];
        assert_eq!(scene.lines(&[], 60, 4)[1..], columns);
        assert_eq!(scene.lines(&[], 60, 3)[1..], ["one; two; three", "four"]);
    }
}
