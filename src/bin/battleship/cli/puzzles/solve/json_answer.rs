//! A puzzle's JSON object, written as its solutions are found, so that none has to be kept.
//!
//! ```text
//! {"name":"a","status":"solved","grid":[..]  ,"solutions":[[..],[..]]  ,"complete":true,..}
//! `------------- the opening -------------'  `-- a grid at a time --'  `- the conclusions -'
//! ```

use serde::Serialize;

use crate::cli::printing::console::Console;
use crate::cli::printing::exit::Outcome;
use crate::cli::printing::json::{self, Status};
use crate::cli::puzzles::counters::Stats;

/// What a puzzle that can't be read has in place of an answer.
#[derive(Default, Serialize)]
pub(super) struct BlankAnswer {
    grid: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Opening<'a> {
    name: &'a str,
    status: Status,
    grid: Option<&'a [String]>,
}

/// The keys that only the end of the search decides.
#[derive(Serialize)]
pub(super) struct Conclusions {
    /// Absent unless it was asked, and `null` if the method gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub stats: Stats,
}

pub(super) struct JsonAnswer {
    name: String,
    /// Whether there is a `solutions` list even for fewer than two.
    always_lists: bool,
    first: Option<Vec<String>>,
    /// Nothing is written until a second solution, or the end, shows whether there is a list.
    is_list_open: bool,
}

impl JsonAnswer {
    pub fn new(name: String, always_lists: bool) -> Self {
        Self {
            name,
            always_lists,
            first: None,
            is_list_open: false,
        }
    }

    pub fn add(&mut self, grid: &str, console: &mut dyn Console) -> Outcome<()> {
        let grid = json::grid_rows(grid);
        if self.first.is_none() {
            self.first = Some(grid);
            return Ok(());
        }
        if !self.is_list_open {
            self.write_opening(Status::Solved, console)?;
            self.open_list(console)?;
        }
        console.out(&format!(",{}", json::text(&grid)?))
    }

    pub fn finish(
        mut self,
        status: Status,
        conclusions: &Conclusions,
        console: &mut dyn Console,
    ) -> Outcome<()> {
        if !self.is_list_open {
            self.write_opening(status, console)?;
            if self.always_lists {
                self.open_list(console)?;
            }
        }
        if self.is_list_open {
            console.out("]")?;
        }
        console.out(&format!(",{}}}\n", members(conclusions)?))
    }

    fn write_opening(&self, status: Status, console: &mut dyn Console) -> Outcome<()> {
        let opening = Opening {
            name: &self.name,
            status,
            grid: self.first.as_deref(),
        };
        console.out(&format!("{{{}", members(&opening)?))
    }

    /// Starts the list, with the first solution if there is one.
    fn open_list(&mut self, console: &mut dyn Console) -> Outcome<()> {
        self.is_list_open = true;
        console.out(r#","solutions":["#)?;
        match &self.first {
            Some(first) => console.out(&json::text(first)?),
            None => Ok(()),
        }
    }
}

/// A struct's JSON without the braces around it.
fn members(object: &impl Serialize) -> Outcome<String> {
    let text = json::text(object)?;
    Ok(text[1..text.len() - 1].to_owned())
}
