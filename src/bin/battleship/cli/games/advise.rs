//! `battleship advise`

use same_file::is_same_file;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::heat_map::{self, HeatMap};
use super::play::saving::save_text;
use super::talk::{Dialogue, Stop, Talk};
use crate::cli::files::destination::{Content, Overwrite, refuse_input};
use crate::cli::files::game_files::{read_rules, view_of};
use crate::cli::files::input::open;
use crate::cli::options::{self, Columns, Thinking};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::words::{capitalised, first_word, printable};
use battleship::ai::Effort;
use battleship::ai::adviser::{Adviser, Refusal};
use battleship::board::Cell;
use battleship::game::{
    Coordinate, HitReport, Numbering, Position, Rules, SinkingReport, write_observation,
};

const HELP: &str = "\
Type what came of the shot that is advised, or of any other:

  miss, hit, sunk        at the advised cell; add the ship's type if you were told it
  miss B3, hit B3 ...    at another cell
  sunk C4 cells C3 C4    with the ship's cells, if you were shown them
  barrel F5              and then what its blast hit, and done
  scan D4 s=2 d=0 ...    or the counts alone, where a scan is advised
  special                the opponent moved a ship or scanned
  miss hit miss ...      under salvo rules, several results in the volley's order
  afloat 3               under salvo rules, how many of your own ships are left

undo takes the last entry back, save FILE keeps them all, and quit ends.";
const ENTRIES_SHOWN: usize = 4;

/// Get advice, shot by shot, for a game on paper or in another app
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship advise --rules classic --columns-from 1
  battleship advise saved.txt")]
pub(crate) struct Args {
    /// A position to go on from, as `save` writes it
    #[arg(value_name = "FILE", conflicts_with = "rules")]
    position: Option<PathBuf>,
    #[arg(long, default_value = "v2", value_name = "NAME|FILE", help = options::rules_help())]
    rules: PathBuf,
    #[command(flatten)]
    columns: Columns,
    #[command(flatten)]
    thinking: Thinking,
    #[command(flatten)]
    overwrite: Overwrite,
}

struct Session<'a> {
    dialogue: Dialogue<'a>,
    /// As a position file names the rules.
    rules_name: String,
    effort: Effort,
    advice: Adviser,
    is_saved: bool,
    /// Those that this game came from, or was saved to.
    own_files: Vec<PathBuf>,
    overwrite: Overwrite,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let numbering = args.columns.columns_from;
    let effort = args.thinking.effort.unwrap_or_default();
    let (rules_name, rules, entries) = match &args.position {
        Some(path) => resume(path, numbering)?,
        None => (
            lasting_name(&args.rules),
            read_rules(&args.rules)?,
            Vec::new(),
        ),
    };
    let advice = Adviser::new(&rules, &entries, Numbering::FromZero, effort);
    let advice =
        advice.map_err(|refusal| Failure::Message(Exit::No, account(&refusal, &entries)))?;
    let mut session = Session {
        dialogue: Dialogue::new(console, numbering),
        rules_name,
        effort,
        advice,
        is_saved: true,
        own_files: args.position.into_iter().collect(),
        overwrite: args.overwrite,
    };
    let talked = session.converse();
    session.dialogue.finish(talked, None)
}

/// The name of a position's rules, those rules, and its entries with columns from 0.
fn resume(path: &Path, numbering: Numbering) -> Outcome<(String, Rules, Vec<String>)> {
    let (origin, input) = open(path)?;
    if Content::of(path) == Content::Record {
        return Err(Failure::bad_input(format!(
            "{origin} is a game's record, and not a position; `analyze` gives advice on that"
        )));
    }
    let position = Position::read(input).map_err(|error| Failure::reading(&origin, error))?;
    let position = position.numbered(numbering);
    let view = view_of(&position, path, &origin)?;
    let rules = view.rules();
    let entries = view.observations().iter();
    let entries = entries.map(|it| write_observation(rules, it)).collect();
    Ok((position.rules_name().to_owned(), rules.clone(), entries))
}

/// A preset's name, or a path that holds from any folder.
fn lasting_name(rules: &Path) -> String {
    let is_preset = rules.to_str().and_then(Rules::preset).is_some();
    let path = rules.canonicalize().ok().filter(|_| !is_preset);
    path.as_deref().unwrap_or(rules).display().to_string()
}

fn is_result(word: &str) -> bool {
    ["miss", "hit", "sunk", "barrel"].contains(&word.to_lowercase().as_str())
}

/// Why `entries` are refused, with those that conflict.
fn account(refusal: &Refusal, entries: &[String]) -> String {
    match refusal {
        Refusal::Impossible(conflict) if !conflict.is_empty() => {
            let mut conflict = conflict.iter().filter_map(|&index| entries.get(index));
            format!("{}: {}", refusal.reason(), printable(&conflict.join("; ")))
        }
        _ => printable(&refusal.reason()),
    }
}

impl Session<'_> {
    fn converse(&mut self) -> Talk {
        self.show()?;
        loop {
            match self.dialogue.ask(&self.question()) {
                Err(Stop::Quit) if self.dialogue.is_interactive && !self.is_saved => {
                    let question = "The entries aren't saved. Quit anyway?";
                    if self.dialogue.confirm(question)? {
                        return Ok(());
                    }
                }
                Err(Stop::InputEnded) => return Ok(()),
                answer => self.handle(&answer?)?,
            }
        }
    }

    /// It offers only the answers that the rules allow.
    fn question(&self) -> String {
        if !self.advice.rest_of_blast().is_empty() {
            return "What did the blast hit? (a result and its cell, or done if the rest missed)"
                .to_owned();
        }
        let Some(target) = self.advice.target() else {
            return "Nothing is left to fire at. (undo, save FILE or quit)".to_owned();
        };
        let target = self.name_of(target);
        let rules = self.advice.view.rules();
        let hit = match rules.hit_reports() {
            HitReport::Type => "hit TYPE",
            _ => "hit",
        };
        let results = match rules.sinking_reports() {
            SinkingReport::Nothing => format!("miss, {hit}"),
            _ => format!("miss, {hit}, sunk"),
        };
        let Some(centre) = self.advice.scan() else {
            let (place, afloat) = match rules.is_salvo() {
                true => (", next in the volley", "afloat N, "),
                false => ("", ""),
            };
            return format!("Result at {target}{place}? ({results}, {afloat}undo or help)");
        };
        let counts = rules.ships().iter();
        let counts = counts.map(|it| format!("{}=0", it.letter)).join(" ");
        let centre = self.name_of(centre);
        format!("Scan at {centre}? ({counts}; or for a shot at {target}: {results})")
    }

    fn name_of(&self, cell: Cell) -> String {
        self.dialogue.numbering.write(&Coordinate(cell).to_string())
    }

    fn handle(&mut self, answer: &str) -> Talk {
        let (word, rest) = first_word(answer);
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("", _) => Ok(()),
            _ if word.starts_with('#') => Ok(()),
            ("help" | "?", "") => self.dialogue.page(HELP),
            ("save", path) => self.save(path),
            ("done", "") if !self.advice.rest_of_blast().is_empty() => {
                let entries = [self.advice.entries(), self.advice.rest_of_blast()].concat();
                self.adopt(&entries, Numbering::FromZero).map(drop)
            }
            ("undo", "") => {
                let mut entries = self.advice.entries();
                let Some(last) = entries.pop() else {
                    return self.dialogue.say("There is nothing to undo.");
                };
                self.dialogue.say(&format!("Taken back: {last}"))?;
                self.adopt(&entries, Numbering::FromZero).map(drop)
            }
            _ => self.enter(answer),
        }
    }

    /// Under salvo rules an answer may have several results, which are taken until one is refused.
    fn enter(&mut self, answer: &str) -> Talk {
        let is_list = self.advice.view.rules().is_salvo() && is_result(first_word(answer).0);
        let words = answer.split_whitespace().collect_vec();
        for words in words.chunk_by(|_, next| !(is_list && is_result(next))) {
            let numbering = self.dialogue.numbering;
            let entries = self.advice.entries();
            let mut entries = entries.iter().map(|it| numbering.write(it)).collect_vec();
            entries.push(self.entry(words[0], &words[1..].join(" ")));
            if !self.adopt(&entries, numbering)? {
                break;
            }
        }
        Ok(())
    }

    /// The line of a position that an answer stands for.
    fn entry(&self, word: &str, rest: &str) -> String {
        let is_cell = |word: &str| word.parse::<Coordinate>().is_ok();
        let is_scan = ["sonar", "scan"].contains(&word.to_lowercase().as_str());
        let (second, others) = first_word(rest);
        match (self.advice.scan(), self.advice.target()) {
            _ if is_cell(word) => format!("{second} {word} {others}"),
            _ if is_scan && is_cell(second) => format!("sonar {rest}"),
            (Some(centre), _) if is_scan => format!("sonar {} {rest}", self.name_of(centre)),
            (Some(centre), _) if word.contains('=') => {
                format!("sonar {} {word} {rest}", self.name_of(centre))
            }
            (_, Some(cell))
                if is_result(word) && !second.contains(|it: char| it.is_ascii_digit()) =>
            {
                format!("{word} {} {rest}", self.name_of(cell))
            }
            _ => format!("{word} {rest}"),
        }
        .trim_end()
        .to_owned()
    }

    /// Goes on from `entries` unless they can't be true, and says whether it did.
    fn adopt(&mut self, entries: &[String], numbering: Numbering) -> Talk<bool> {
        self.dialogue.status("Thinking...")?;
        match Adviser::new(self.advice.view.rules(), entries, numbering, self.effort) {
            Ok(advice) => {
                self.advice = advice;
                self.is_saved = entries.is_empty();
                self.show().map(|()| true)
            }
            Err(refusal) => {
                let reason = capitalised(&account(&refusal, entries));
                let said = self.dialogue.say_verbatim(&format!("Not taken. {reason}."));
                said.map(|()| false)
            }
        }
    }

    fn show(&mut self) -> Talk {
        let Adviser { view, belief, best } = &self.advice;
        let map = HeatMap {
            view,
            belief,
            best: best.as_ref(),
            acted_on: belief,
            expects_person: true,
            numbering: self.dialogue.numbering,
        };
        let look = self.dialogue.look;
        if !self.dialogue.is_interactive {
            let text = heat_map::text(&map, look);
            return self.dialogue.say_verbatim(&format!("{text}\n"));
        }
        let mut scene = heat_map::scene(&map, look);
        let entries = self.advice.entries();
        let latest = entries
            .iter()
            .tail(ENTRIES_SHOWN)
            .join("\n")
            .replace("sonar ", "scan ");
        scene.panel.extend((!latest.is_empty()).then_some(latest));
        self.dialogue.show(scene)
    }

    fn save(&mut self, name: &str) -> Talk {
        let text = self.advice.position(&self.rules_name);
        let mut written = None;
        self.is_saved |= self.dialogue.save(
            name,
            |path| at_risk(path, &text, &self.own_files).filter(|_| !self.overwrite.force),
            |path, _| {
                refuse_input(path, &[PathBuf::from(&self.rules_name)])?;
                save_text(path, &text)?;
                written = Some(path.to_owned());
                Ok(format!("battleship advise {}", printable(name)))
            },
        )?;
        self.own_files.extend(written);
        Ok(())
    }
}

/// What `path` holds, unless that is this game, as it is in `text` or was in one of its `own_files`.
fn at_risk(path: &Path, text: &str, own_files: &[PathBuf]) -> Option<&'static str> {
    let is_path = |own| is_same_file(own, path).unwrap_or(false);
    let old = || fs::read(path).unwrap_or_default();
    match Content::of(path) {
        Content::Nothing => None,
        Content::Position if text.as_bytes().starts_with(&old()) => None,
        Content::Position if own_files.iter().any(is_path) => {
            let old = String::from_utf8_lossy(&old()).into_owned();
            let has_notes = old.lines().any(|it| it.contains('#') && !text.contains(it));
            has_notes.then_some("comments, which saving doesn't keep")
        }
        content => Some(content.noun()),
    }
}
