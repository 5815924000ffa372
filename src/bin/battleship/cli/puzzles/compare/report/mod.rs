//! `--report`: one page with the set-up, the tables, the plots and what they show.

mod descent;
mod findings;
mod heuristics;

use itertools::Itertools;

use self::heuristics::Study;
use super::contest::Contest;
use super::figures::{Grouping, PuzzleSet, counts_nodes};
use super::lineup::{Contestant, MethodOptions, Task};
use super::markup::{Table, element};
use super::{plots, tables};
use crate::cli::printing::exit::Outcome;
use crate::words::counted;
use battleship::solver::{Heuristics, Method};

const STYLE: &str = include_str!("style.css");
const TITLE: &str = "Solving methods for Battleship Solitaire, compared";

pub(super) struct Report<'a> {
    pub contest: &'a Contest<'a>,
    pub task: Task,
    pub seeds: &'a [u64],
    pub baseline: usize,
    pub by: Option<Grouping>,
}

/// Pieces of HTML.
#[derive(Default)]
struct Page(Vec<String>);

impl Page {
    fn heading(&mut self, text: &str) {
        self.0.push(element("h2", text));
    }

    fn paragraph(&mut self, text: &str) {
        self.0.push(element("p", text));
    }

    fn list(&mut self, items: &[String]) {
        let items = items.iter().map(|it| element("li", it)).join("\n");
        self.0.push(format!("<ul>\n{items}\n</ul>"));
    }

    fn table(&mut self, table: &Table) {
        self.0
            .push(format!("<div class=\"table\">{}</div>", table.html()));
    }

    fn figure(&mut self, svg: &str, caption: &str) {
        let caption = element("figcaption", caption);
        self.0.push(format!("<figure>\n{svg}{caption}\n</figure>"));
    }
}

impl Report<'_> {
    pub fn html(&self) -> Outcome<String> {
        let whole = PuzzleSet::whole(self.contest, self.baseline);
        let sizes = PuzzleSet::split(self.contest, Grouping::Size, self.baseline);
        let studies = heuristics::study(self.contest, self.task, self.seeds)?;
        let mut page = Page::default();
        page.heading("Findings");
        page.list(&findings::overall(self.contest, &whole, &studies));
        self.add_set_up(&mut page, &sizes);
        self.add_results(&mut page, &whole)?;
        self.add_sizes(&mut page, &sizes)?;
        Self::add_heuristics(&mut page, &studies);
        self.add_local_search(&mut page)?;
        Ok(format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{TITLE}</title>\n<style>\n{STYLE}</style>\n<h1>{TITLE}</h1>\n{}\n</html>\n",
            page.0.join("\n")
        ))
    }

    fn add_set_up(&self, page: &mut Page, sizes: &[PuzzleSet]) {
        let of_size = |it: &PuzzleSet| Some(format!("{} of {}", it.cases.len(), it.name.as_ref()?));
        let question = match self.task.solutions {
            Some(1) => "find one solution",
            Some(_) => "find a solution and look for a second",
            None => "find every solution",
        };
        let seeds = match self.seeds {
            [first, .., last] => format!("seeds {first} to {last}"),
            only => format!("seed {}", only.iter().join("")),
        };
        let command = std::env::args_os()
            .skip(1)
            .map(|it| it.to_string_lossy().into_owned());
        let quoted = |word: String| shlex::try_quote(&word).map_or(word.clone(), Into::into);
        page.heading("Set-up");
        page.list(&[
            format!("Puzzles: {}.", sizes.iter().filter_map(of_size).join(", ")),
            format!("Each run is to {question}, and is cut off at {}.", self.task.limits),
            "A check is one evaluation of a constraint. Under a limit on work, a method that makes \
             no checks gets as many of its own steps as take about as long.".to_owned(),
            format!(
                "Each row has {} on each puzzle, with {seeds}. Runs go one at a time. Their \
                 time is processor time, and includes building the encoding.",
                counted(self.seeds.len(), "run")
            ),
            "Each puzzle counts once, by the median of its runs. Intervals are the sign test's for \
             a median, the bootstrap-t for a ratio, and Clopper and Pearson's for a success rate.".to_owned(),
            format!(
                "Made by battleship {} on {} ({}), with: battleship {}",
                env!("CARGO_PKG_VERSION"),
                std::env::consts::OS,
                std::env::consts::ARCH,
                command.map(quoted).join(" ")
            ),
        ]);
        let rows = self.contest.rows.iter();
        let rows = rows.map(|row| format!("{}: {}", row.label(), describe(&row.contestant)));
        page.paragraph("The rows:");
        page.list(&rows.collect_vec());
    }

    fn add_results(&self, page: &mut Page, whole: &PuzzleSet) -> Outcome<()> {
        page.heading("Results");
        let groups = self
            .by
            .map(|by| PuzzleSet::split(self.contest, by, self.baseline));
        for table in tables::tables(whole, self.task, true) {
            page.table(&table);
        }
        page.figure(
            &plots::solved_against_time(self.contest),
            "How many puzzles each row would finish within a given time. Higher and further left \
             is better. A row that was cut off ends at its longest run.",
        );
        for group in groups.iter().flatten() {
            page.heading(&format!(
                "Results on {}",
                group.name.as_deref().unwrap_or_default()
            ));
            for table in tables::tables(group, self.task, false) {
                page.table(&table);
            }
        }
        Ok(())
    }

    fn add_sizes(&self, page: &mut Page, sizes: &[PuzzleSet]) -> Outcome<()> {
        page.heading("Time and nodes against size");
        if sizes.len() < 2 {
            page.paragraph("All the puzzles are of one size. Give several to see how work grows.");
            return Ok(());
        }
        let gaps = "A line has no point where cut-off runs leave its median unknown.";
        page.list(&findings::growth(sizes));
        page.figure(
            &plots::time_against_size(self.contest, sizes),
            &format!("On this scale a straight line is exponential growth. {gaps}"),
        );
        if self.contest.rows.iter().any(counts_nodes) {
            page.figure(
                &plots::nodes_against_size(self.contest, sizes),
                &format!("A node is an assignment, or for min-conflicts a move. {gaps}"),
            );
        }
        Ok(())
    }

    fn add_heuristics(page: &mut Page, studies: &[Study]) {
        if !studies.is_empty() {
            page.heading("What each heuristic changes");
            page.paragraph(&format!(
                "Each method ran again on the smallest puzzles: with no heuristic, with each one \
                 alone, and with the default set, {}. A ratio is the geometric mean of each \
                 puzzle's ratio to none, on those that one of the two finished. Below 1 it is a saving.",
                Heuristics::default()
            ));
        }
        for study in studies {
            page.table(&study.table);
            page.paragraph(&study.finding);
        }
    }

    fn add_local_search(&self, page: &mut Page) -> Outcome<()> {
        if let Some(descent) = descent::record(self.contest, self.seeds[0])? {
            page.heading("Min-conflicts: conflicts against steps");
            page.paragraph(&format!("These runs are on {}.", descent.puzzle));
            page.list(&descent.outcomes);
            page.figure(
                &descent.svg,
                "The first moves of each run, which is solved once it reaches no conflicts. A line \
                 may rise at a random move, and jumps at a restart.",
            );
        }
        Ok(())
    }
}

fn describe(contestant: &Contestant) -> String {
    let method = match contestant.method {
        Method::Backtracking => "checks each value against the variables already assigned",
        Method::ForwardChecking => "prunes the other domains after each assignment",
        Method::Ac3 => "keeps every arc consistent after each assignment",
        Method::MinConflicts => "moves a conflicted ship to its least conflicted place",
        Method::Learning => {
            "learns a clause from each conflict, and keeps the counts as constraints of their own"
        }
        Method::Sat => "hands a formula to the SAT solver varisat",
        _ => "runs a search that is written for this puzzle",
    };
    match contestant.settings {
        MethodOptions::None => format!("{method}."),
        MethodOptions::Systematic {
            encoding,
            heuristics,
        } => {
            format!("{method}. Its variables are {encoding}, and its heuristics {heuristics}.")
        }
        MethodOptions::Local {
            noise,
            restart_after,
        } => format!(
            "{method}. A move is random with chance {noise}, and it restarts after \
             {restart_after} moves for each ship."
        ),
    }
}
