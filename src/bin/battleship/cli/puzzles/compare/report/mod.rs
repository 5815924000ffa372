//! `--report`: one page with the set-up, the tables, the plots and what they show.

mod descent;
mod findings;
mod formulation;
mod glossary;
mod heuristics;

use itertools::Itertools;

use self::heuristics::Study;
use super::contest::Contest;
use super::figures::{Grouping, PuzzleSet, counts_nodes};
use super::lineup::Contestant;
use super::markup::{Table, element};
use super::{plots, tables};
use crate::cli::printing::exit::Outcome;
use crate::words::counted;
use battleship::solver::{Heuristics, Method};

const STYLE: &str = include_str!("style.css");
const TITLE: &str = "Solving methods for Battleship Solitaire, compared";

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

pub(super) fn html(contest: &Contest, by: Option<Grouping>) -> Outcome<String> {
    let whole = PuzzleSet::whole(contest);
    let sizes = PuzzleSet::split(contest, Grouping::Size);
    let studies = heuristics::study(contest)?;
    let mut page = Page::default();
    page.heading("Findings");
    page.list(&findings::overall(&whole, &studies));
    add_set_up(&mut page, contest, &sizes);
    formulation::add_section(&mut page, contest, &sizes)?;
    add_results(&mut page, &whole, by);
    add_sizes(&mut page, contest, &sizes);
    add_heuristics(&mut page, &studies);
    descent::add_section(&mut page, contest)?;
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{TITLE}</title>\n<style>\n{STYLE}</style>\n<h1>{TITLE}</h1>\n{}\n</html>\n",
        page.0.join("\n")
    ))
}

fn add_set_up(page: &mut Page, contest: &Contest, sizes: &[PuzzleSet]) {
    let task = &contest.task;
    let of_size = |it: &PuzzleSet| format!("{} of {}", it.cases.len(), it.name);
    let question = match task.solutions {
        Some(1) => "find one solution",
        Some(_) => "find a solution and look for a second",
        None => "find every solution",
    };
    let seeds = match &task.seeds[..] {
        [first, .., last] => format!("seeds {first} to {last}"),
        only => format!("seed {}", only.iter().join("")),
    };
    let command = std::env::args_os()
        .skip(1)
        .map(|it| it.to_string_lossy().into_owned());
    let quoted = |word: String| shlex::try_quote(&word).map_or(word.clone(), Into::into);
    page.heading("Set-up");
    page.list(&[
        format!("Puzzles: {}.", sizes.iter().map(of_size).join(", ")),
        format!(
            "Each run is to {question}, and is cut off at {}.",
            task.limits()
        ),
        "A check is one evaluation of a constraint. Under a limit on work, a method that makes \
         no checks gets as many of its own steps as take about as long."
            .to_owned(),
        format!(
            "Each row has {} on each puzzle, with {seeds}. Runs go one at a time. Their \
             time is processor time, and includes building the encoding.",
            counted(task.seeds.len(), "run")
        ),
        "Each puzzle counts once, by the median of its runs. Intervals are the sign test's for \
         a median, the bootstrap-t for a ratio, and Clopper and Pearson's for a success rate."
            .to_owned(),
        format!(
            "Made by battleship {} on {} ({}), with: battleship {}",
            env!("CARGO_PKG_VERSION"),
            std::env::consts::OS,
            std::env::consts::ARCH,
            command.map(quoted).join(" ")
        ),
    ]);
    let rows = contest.rows.iter();
    let rows = rows.map(|row| format!("{}: {}", row.label(), describe(&row.contestant)));
    page.paragraph("The rows:");
    page.list(&rows.collect_vec());
}

fn add_results(page: &mut Page, whole: &PuzzleSet, by: Option<Grouping>) {
    page.heading("Results");
    for table in tables::tables(whole, true) {
        page.table(&table);
    }
    page.figure(
        &plots::solved_against_time(whole.contest),
        "How many puzzles each row would finish within a given time. Higher and further left \
         is better. A row that was cut off ends at its longest run.",
    );
    for group in by
        .iter()
        .flat_map(|&by| PuzzleSet::split(whole.contest, by))
    {
        page.heading(&format!("Results on {}", group.name));
        for table in tables::tables(&group, false) {
            page.table(&table);
        }
    }
}

fn add_sizes(page: &mut Page, contest: &Contest, sizes: &[PuzzleSet]) {
    page.heading("Time and nodes against size");
    if sizes.len() < 2 {
        page.paragraph("All the puzzles are of one size. Give several to see how work grows.");
        return;
    }
    let gaps = "A line has no point where cut-off runs leave its median unknown.";
    page.list(&findings::growth(sizes));
    page.figure(
        &plots::time_against_size(contest, sizes),
        &format!("On this scale a straight line is exponential growth. {gaps}"),
    );
    if contest.rows.iter().any(counts_nodes) {
        page.figure(
            &plots::nodes_against_size(contest, sizes),
            &format!("A node is an assignment, or for min-conflicts a move. {gaps}"),
        );
    }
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
    let options = contestant.options;
    let mut text = format!("{method}.");
    if let (Some(model), Some(heuristics)) = (options.model, options.heuristics) {
        text += &format!(" Its variables are {model}, and its heuristics {heuristics}.");
    }
    if let (Some(noise), Some(moves)) = (options.noise, options.restart_after) {
        text += &format!(
            " A move is random with chance {noise}, and it restarts after {moves} moves for each ship."
        );
    }
    text
}
