//! The answer for a puzzle with several solutions or none: where the fault lies.

use itertools::Itertools;
use serde_json::json;

use super::answer::Answer;
use crate::cli::printing::json::{self, Status};
use crate::cli::printing::wrap::{self, SCREEN_WIDTH};
use crate::cli::puzzles::reasons::NOT_UNIQUE;
use battleship::board::Grid;
use battleship::puzzle::{Alphabet, Ambiguity, Conflict, Mark, Survey};

/// A conflict that is still longer than this, and may have clues to spare, tells a person nothing.
const MAX_UNPROVED_CLUES: usize = 30;

/// Where the solutions differ, how many they are, and what would help.
pub(super) fn differences(ambiguity: &Ambiguity, survey: &Survey, alphabet: Alphabet) -> Answer {
    let common = ambiguity.common();
    let mut picture = Grid::from_fn(common.size(), |cell| alphabet.character(common[cell]));
    let mut has_doubts = false;
    for cell in ambiguity.unsettled() {
        if common[cell] == Mark::Unknown {
            picture[cell] = '?';
            has_doubts = true;
        }
    }
    let heading = if has_doubts {
        "The solutions differ at the cells marked 0, and perhaps at those marked ?, which\n\
         --unbounded would settle. They agree on the rest:"
    } else {
        "The solutions differ at the cells marked 0, and agree on the rest:"
    };
    let picture = picture.rows().map(String::from_iter).join("\n");

    let mut answer = Answer::without_steps(Status::Ambiguous, NOT_UNIQUE.to_owned());
    let advice = textwrap::fill(&survey.to_string(), wrap::at_spaces(SCREEN_WIDTH));
    answer.text = format!("{heading}\n\n{picture}\n\n{advice}\n");
    if survey
        .best_hint
        .is_none_or(|hint| hint.solutions > 1 || !survey.is_complete)
    {
        answer.text += "`battleship generate --from FILE` adds enough hints to make it unique.\n";
    }
    answer.grid = Some(json::grid_rows(&alphabet.write(&common)));
    // Counts are in decimal strings, as `count` has them.
    answer.flaw = Some(json!({
        "differ": ambiguity.differing().collect_vec(),
        "unsettled": ambiguity.unsettled().collect_vec(),
        "count": survey.solutions.to_string(),
        "complete": survey.is_complete,
        "best_hint": survey.best_hint.map(|hint| json!({
            "row": hint.cell.row,
            "column": hint.cell.col,
            "mark": alphabet.character(hint.mark),
            "count": hint.solutions.to_string(),
        })),
    }));
    answer
}

/// Which clues can't all hold.
pub(super) fn conflict(conflict: &Conflict, reason: String) -> Answer {
    const OPENING: &str = "With this fleet, these clues can't all hold";
    let clues = conflict
        .clues()
        .iter()
        .map(ToString::to_string)
        .collect_vec();
    let list = clues.iter().map(|clue| format!("  {clue}\n")).join("");

    let mut answer = Answer::without_steps(Status::Unsolvable, reason);
    answer.text = match clues.len() {
        0 => "The fleet can't fit, whatever the clues.\n".to_owned(),
        1 if conflict.is_minimal() => format!("With this fleet, this clue can't hold:\n{list}"),
        _ if conflict.is_minimal() => format!("{OPENING}, though any fewer of them can:\n{list}"),
        1..=MAX_UNPROVED_CLUES => format!("{OPENING}; --unbounded may find fewer:\n{list}"),
        many => format!("The conflict is among {many} clues; --unbounded narrows it further.\n"),
    };
    answer.flaw = Some(json!({ "conflict": clues, "minimal": conflict.is_minimal() }));
    answer
}
