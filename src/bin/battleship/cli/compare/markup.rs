//! A table with its caption, as plain text, Markdown or HTML.

use html_escape::encode_text;
use itertools::Itertools;

use crate::cli::table;
use crate::cli::wrap::{SCREEN_WIDTH, at_spaces};

/// Each row is a label and then its figures.
pub(super) struct Table {
    pub caption: String,
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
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
        if self.rows.is_empty() {
            return caption + "\n";
        }
        let rows = table::aligned(&self.header, self.rows.iter().map(stacked));
        format!("{caption}\n\n{rows}")
    }

    /// No caption or cell has a user's text in it.
    pub fn markdown(&self) -> String {
        if self.rows.is_empty() {
            return format!("{}\n", self.caption);
        }
        let header = self.header.join(" | ");
        let rule = "---:|".repeat(self.header.len() - 1);
        let rows = self
            .rows
            .iter()
            .map(|row| format!("| {} |\n", row.join(" | ")))
            .join("");
        format!("{}\n\n| {header} |\n|---|{rule}\n{rows}", self.caption)
    }

    pub fn html(&self) -> String {
        if self.rows.is_empty() {
            return element("p", &self.caption);
        }
        let header = self.header.iter().map(|it| element("th", it)).join("");
        let row = |cells: &Vec<String>| {
            let cells = cells.iter().map(|it| element("td", it)).join("");
            format!("<tr>{cells}</tr>\n")
        };
        format!(
            "<table>\n{}\n<thead><tr>{header}</tr></thead>\n<tbody>\n{}</tbody>\n</table>",
            element("caption", &self.caption),
            self.rows.iter().map(row).join("")
        )
    }
}

/// An HTML element that holds `text` as text.
pub(super) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", encode_text(text))
}
