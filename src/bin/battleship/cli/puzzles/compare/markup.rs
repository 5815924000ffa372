//! A table with its caption, as plain text, Markdown or HTML.

use html_escape::encode_text;
use itertools::Itertools;

use crate::cli::printing::table;
use crate::cli::printing::wrap::{SCREEN_WIDTH, at_spaces};

/// Each row is a label and then its figures.
pub(super) struct Table {
    pub caption: String,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    /// Sentences to go below it.
    pub notes: Vec<String>,
}

impl Table {
    pub fn text(&self) -> String {
        /// What the widest table leaves of the screen.
        const LABEL_WIDTH: usize = 18;
        let stacked = |row: &Vec<String>| {
            let mut row = row.clone();
            let options = at_spaces(LABEL_WIDTH).subsequent_indent("  ");
            row[0] = textwrap::fill(&row[0].replace('+', "+ "), options).replace("+ ", "+");
            row
        };
        let caption = textwrap::fill(&self.caption, at_spaces(SCREEN_WIDTH));
        let rows = table::aligned(&self.header, self.rows.iter().map(stacked));
        let wrapped = |note: String| textwrap::fill(&note, at_spaces(SCREEN_WIDTH));
        let notes = self.footnote().map(|it| format!("\n{}\n", wrapped(it)));
        format!("{caption}\n\n{rows}{}", notes.unwrap_or_default())
    }

    /// No caption or cell has a user's text in it.
    pub fn markdown(&self) -> String {
        let header = self.header.join(" | ");
        let rule = "---:|".repeat(self.header.len() - 1);
        let row = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rows = self.rows.iter().map(row).join("");
        let notes = self
            .footnote()
            .map_or(String::new(), |it| format!("\n{it}\n"));
        format!(
            "{}\n\n| {header} |\n|---|{rule}\n{rows}{notes}",
            self.caption
        )
    }

    pub fn html(&self) -> String {
        let header = self.header.iter().map(|it| element("th", it)).join("");
        let row = |cells: &Vec<String>| {
            let cell = |text: &String| match text.ends_with('.') {
                true => format!("<td class=\"sentence\">{}</td>", encode_text(text)),
                false => element("td", text),
            };
            let cells = cells.iter().map(cell).join("");
            format!("<tr>{cells}</tr>\n")
        };
        format!(
            "<table>\n{}\n<thead><tr>{header}</tr></thead>\n<tbody>\n{}</tbody>\n</table>{}",
            element("caption", &self.caption),
            self.rows.iter().map(row).join(""),
            self.footnote()
                .map_or(String::new(), |it| element("p", &it))
        )
    }

    /// What each sign in the table means, and then its notes.
    fn footnote(&self) -> Option<String> {
        const SIGNS: [(char, &str); 3] = [
            (
                '≥',
                "≥ is \"at least\": a run that was cut off counts at its limit.",
            ),
            (
                '≤',
                "≤ is \"at most\": the baseline was cut off, and counts at its limit.",
            ),
            (
                '~',
                "~ may be too high or too low: both rows were cut off, on different runs.",
            ),
        ];
        let is_used = |sign| self.rows.iter().flatten().any(|it| it.contains(sign));
        let signs = SIGNS.into_iter().filter(|&(sign, _)| is_used(sign));
        let notes = self.notes.iter().map(String::as_str);
        let text = signs.map(|(_, meaning)| meaning).chain(notes).join(" ");
        (!text.is_empty()).then_some(text)
    }
}

/// An HTML element that holds `text` as text.
pub(super) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", encode_text(text))
}
