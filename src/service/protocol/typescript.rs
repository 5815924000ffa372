//! Generates the page's types from the protocol's, and checks that the file is up to date.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use crate::Budget;
use crate::board::Cell;
use crate::game::Seat;
use crate::puzzle::{LineState, Puzzle, Solution, Uniqueness};
use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::{Config, TS, TypeVisitor};

use crate::service::protocol::{self, stand_ins};

const FILE: &str = "src/bin/battleship/server/assets/js/protocol.d.ts";
const REGENERATE: &str = "UPDATE_TYPES=1 cargo test --lib typescript";

/// Declares each type that it visits, and those that its fields have.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n", T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

fn generate() -> String {
    let mut types = Declarations {
        // `JSON.parse` gives no `bigint`.
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    types.visit::<protocol::ActionRequest>();
    types.visit::<protocol::AdviceAnswer>();
    types.visit::<protocol::AdviceRequest>();
    types.visit::<protocol::BundledPuzzles>();
    types.visit::<protocol::Catalogue>();
    types.visit::<protocol::CheckAnswer>();
    types.visit::<protocol::ErrorBody>();
    types.visit::<protocol::Examination>();
    types.visit::<protocol::GameReview>();
    types.visit::<protocol::GenerateRequest>();
    types.visit::<protocol::Guest>();
    types.visit::<protocol::HintAnswer>();
    types.visit::<protocol::History>();
    types.visit::<protocol::HistoryRequest>();
    types.visit::<protocol::IllegalMoves>();
    types.visit::<protocol::Invitation>();
    types.visit::<protocol::NewGame>();
    types.visit::<protocol::NewKey>();
    types.visit::<protocol::PlanAnswer>();
    types.visit::<protocol::PlanRequest>();
    types.visit::<protocol::PuzzleClues>();
    types.visit::<protocol::PuzzleRequest>();
    types.visit::<protocol::QuickMatches>();
    types.visit::<protocol::ReviewFrame>();
    types.visit::<protocol::SearchRecording>();
    types.visit::<protocol::WatchRequest>();
    types.visit::<protocol::Side>();
    types.visit::<protocol::Snapshot>();
    types.visit::<protocol::SolveAnswer>();

    let header = format!("// Generated from the service's `protocol` module by\n// {REGENERATE}\n");
    let text = format!("{header}\n{}", types.by_name.values().join("\n"));
    text.lines().map(str::trim_end).join("\n") + "\n"
}

#[test]
fn the_pages_types_are_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    let generated = generate();
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let checked_in = fs::read_to_string(&path).unwrap_or_default();
    // By lines, as Git may have changed their endings.
    assert!(
        checked_in.lines().eq(generated.lines()),
        "{FILE} is out of date; run `{REGENERATE}`"
    );
}

/// Asserts that `StandIn` reads the JSON of `value`, and loses none of it.
#[track_caller]
fn assert_same_json<StandIn: Serialize + DeserializeOwned>(value: impl Serialize) {
    let json = serde_json::to_value(value).unwrap();
    let stand_in: StandIn = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(serde_json::to_value(stand_in).unwrap(), json);
}

#[test]
fn the_stand_ins_have_the_json_of_the_librarys_types() {
    assert_same_json::<Vec<stand_ins::Seat>>(Seat::BOTH);
    assert_same_json::<stand_ins::CellPair>(Cell::new(1, 2));
    let states = [LineState::Open, LineState::Met, LineState::Broken];
    assert_same_json::<Vec<stand_ins::LineState>>(states);

    let text = include_str!("../../../puzzles/6x6/expert.txt");
    let puzzle: Puzzle = text.parse().unwrap();
    let budget = Budget::default();
    let Ok(Uniqueness::Unique(solution)) = puzzle.uniqueness(&budget) else {
        panic!("a bundled puzzle has one solution");
    };
    let explanation = solution.explain(Solution::MAX_HINT_STEPS, &budget).unwrap();
    assert!(explanation.steps.iter().any(|step| !step.chain.is_empty()));
    assert_same_json::<Vec<stand_ins::Deduction>>(explanation.steps);
}
