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

use crate::cli::wrap::at_spaces;

const GAP: usize = 2;
/// A narrower panel goes below the picture.
const MIN_PANEL_WIDTH: usize = 24;

#[derive(Clone, Default)]
pub(in crate::cli) struct Scene {
    /// Lines that mustn't be wrapped. They may hold colour.
    pub picture: String,
    /// Paragraphs, the most needed first. The last lines give way if there is no room.
    pub panel: Vec<String>,
}

pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let lines = textwrap::wrap(text, at_spaces(width));
    lines.into_iter().map(Into::into).collect()
}

impl Scene {
    /// At most `height` lines, unless the picture and the messages alone need more.
    pub(super) fn lines(&self, messages: &[String], width: usize, height: usize) -> Vec<String> {
        let picture = self.picture.lines().map(str::to_owned).collect_vec();
        let picture_width = picture
            .iter()
            .map(|it| display_width(it))
            .max()
            .unwrap_or(0);
        let said = messages.iter().flat_map(|it| wrap(it, width)).collect_vec();
        let panel_width = width.saturating_sub(picture_width + GAP);
        if panel_width < MIN_PANEL_WIDTH {
            let run_on = |paragraph: &String| {
                wrap(
                    &paragraph
                        .lines()
                        .map(|it| it.split_whitespace().join(" "))
                        .join("; "),
                    width,
                )
            };
            let room = height.saturating_sub(picture.len() + said.len());
            let panel = self.panel.iter().flat_map(run_on).take(room).collect();
            return [picture, panel, said].concat();
        }

        let mut panel = wrap(&self.panel.join("\n\n"), panel_width);
        let fits_below = picture.len() + said.len() <= height;
        let below = if fits_below { said } else { Vec::new() };
        let room = picture.len().max(height.saturating_sub(below.len()));
        if fits_below {
            panel.truncate(room);
        } else {
            // The messages take the foot of the panel, beside the prompt.
            let said = messages
                .iter()
                .flat_map(|it| wrap(it, panel_width))
                .collect_vec();
            panel.truncate(room.saturating_sub(said.len() + 1));
            panel.resize(room.saturating_sub(said.len()), String::new());
            panel.extend(said);
        }
        let beside = |pair: EitherOrBoth<String>| {
            let (left, right) = pair.or_default();
            let gap = " ".repeat(picture_width + GAP - display_width(&left));
            format!("{left}{gap}{right}").trim_end().to_owned()
        };
        picture
            .into_iter()
            .zip_longest(panel)
            .map(beside)
            .chain(below)
            .collect()
    }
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
}
