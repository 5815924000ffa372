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

/// The keys that only the end of the search decides.
#[derive(Serialize)]
pub(super) struct Conclusions<'a> {
    /// Absent unless it was asked, and `null` if the method gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'a str>,
    #[serde(flatten)]
    pub stats: Stats<'a>,
}

pub(super) struct JsonAnswer {
    name: String,
    /// Whether there is a `solutions` list even for fewer than two.
    always_lists: bool,
    /// As JSON.
    first: Option<String>,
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
        let grid = json::text(&json::grid_rows(grid))?;
        if self.first.is_none() {
            self.first = Some(grid);
            return Ok(());
        }
        if !self.is_list_open {
            self.is_list_open = true;
            console.out(&self.opening(Status::Solved)?)?;
        }
        console.out(&format!(",{grid}"))
    }

    pub fn finish(
        mut self,
        status: Status,
        conclusions: &Conclusions,
        console: &mut dyn Console,
    ) -> Outcome<()> {
        if !self.is_list_open {
            self.is_list_open = self.always_lists;
            console.out(&self.opening(status)?)?;
        }
        let end_of_list = if self.is_list_open { "]" } else { "" };
        // Their object goes on from ours, so it loses its opening brace.
        let conclusions = json::line(conclusions)?;
        console.out(&format!("{end_of_list},{}", &conclusions[1..]))
    }

    /// Up to the first solution of the list, if that is open.
    fn opening(&self, status: Status) -> Outcome<String> {
        let name = json::text(&self.name)?;
        let first = self.first.as_deref();
        let grid = first.unwrap_or("null");
        let mut text = format!(r#"{{"name":{name},"status":"{status}","grid":{grid}"#);
        if self.is_list_open {
            text += &format!(r#","solutions":[{}"#, first.unwrap_or_default());
        }
        Ok(text)
    }
}
