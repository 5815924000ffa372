//! What `fuzz/` feeds arbitrary bytes to. The tests run the same targets on `fuzz/seeds`, which also
//! keeps every input that has found a fault.

use std::time::Duration;

use crate::ai::{Belief, Bot, Builtin, Effort, best_action};
use crate::game::{Action, Habit, Observation, Position, Record, Rules, View, read_fleet};
use crate::puzzle::{Format, GridReader, Puzzle, Reader, judge};
use crate::seed::stream_rng;
use crate::solver::Solver;
use crate::text::Lines;

/// Each target's name and body.
#[allow(clippy::type_complexity)]
pub const TARGETS: &[(&str, fn(&[u8]))] = &[
    ("puzzles", puzzles),
    ("grids", grids),
    ("positions", positions),
    ("placements", placements),
    ("records", records),
    ("rules", rules),
    ("bot", bot),
    #[cfg(feature = "web")]
    ("orders", |data| with_rules(data, crate::web::fuzzing::orders)),
    #[cfg(feature = "web")]
    ("log", log),
];

/// The first line names the rules.
fn with_rules(data: &[u8], target: impl FnOnce(&Rules, &str)) {
    let text = String::from_utf8_lossy(data);
    if let Some((rules, text)) = text.split_once('\n').and_then(|(name, text)| Some((Rules::preset(name)?, text))) {
        target(&rules, text);
    }
}

fn solver() -> Solver {
    Solver::default().timeout(Duration::from_millis(2))
}

/// Whatever is read can be solved, and survives every format that can express it.
fn puzzles(data: &[u8]) {
    let clues = |it: &Puzzle| (it.rows().to_vec(), it.columns().to_vec(), it.fleet().to_vec(), it.hints().clone());
    for puzzle in Reader::new(data).take(4).flatten() {
        let (layout, _) = solver().first(&puzzle.problem()).unwrap();
        assert!(puzzle.diagnose().is_ok() || layout.is_none());
        for text in Format::ALL.iter().filter_map(|format| format.write(&puzzle).ok()) {
            assert_eq!(
                text.parse().map(|again| clues(&again)).map_err(|error| error.to_string()),
                Ok(clues(&puzzle)),
                "{text}"
            );
        }
    }
}

/// A puzzle, `=`, and a grid for it.
fn grids(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let Some((Ok(puzzle), grid)) = text.split_once('=').map(|(puzzle, grid)| (puzzle.parse::<Puzzle>(), grid)) else {
        return;
    };
    if let Ok(Some(grid)) = GridReader::new(grid.as_bytes()).read(puzzle.size()) {
        judge(&puzzle, &grid, &solver()).unwrap();
        _ = puzzle.with_marks(&grid).explain(Some(1), Some(Duration::from_millis(5)));
        #[cfg(feature = "web")]
        crate::puzzle::progress::Progress::of(&puzzle, &grid);
    }
}

fn advise(view: &View) {
    let rng = &mut stream_rng(0, 0);
    view.chart();
    if let Ok(belief) = Belief::infer(view.rules(), view.observations(), Effort::Fast, rng) {
        assert!(belief.chances().iter().all(|(_, chance)| (0.0..=1.0).contains(chance)));
        best_action(view, &belief, rng);
    }
}

fn positions(data: &[u8]) {
    let Ok(position) = Position::read(data) else { return };
    let Some(rules) = Rules::preset(position.rules_name()) else { return };
    let observations: Vec<Observation> = position.observations(&rules).unwrap_or_default();
    if !observations.is_empty() {
        let mut view = View::new(rules);
        observations.into_iter().for_each(|observation| view.observe(observation));
        advise(&view);
    }
}

fn placements(data: &[u8]) {
    with_rules(data, |rules, text| {
        let mut view = View::new(rules.clone());
        for line in text.lines() {
            for action in read_fleet(rules, line).unwrap_or_default().into_iter().chain(line.parse::<Action>()) {
                _ = view.set_up(&action);
            }
        }
    });
}

fn records(data: &[u8]) {
    if let Ok(record) = Record::read(data) {
        assert_eq!(Record::read(record.to_string().as_bytes()).unwrap(), record);
    }
}

/// Rules that are accepted can be played, and stored in a record.
fn rules(data: &[u8]) {
    let Ok(rules) = Rules::read(data) else { return };
    let record = Record::new(crate::game::Game::new(rules.clone()), 0, ["human", "human"].map(str::to_owned));
    assert_eq!(Record::read(record.to_string().as_bytes()).unwrap().game.rules().ships(), rules.ships());
    if let Ok(view) = View::at_random(rules, Habit::Uniform, &mut stream_rng(0, 0)) {
        advise(&view);
    }
}

fn bot(data: &[u8]) {
    let Some(strategy) = Builtin::all().nth(data.len() % 10) else { return };
    let mut bot = Bot::new(strategy, Effort::Fast, 0);
    for line in Lines::new(data).flatten().take(40) {
        let answer = bot.hear(&line, |name| Rules::preset(name).ok_or_else(String::new));
        assert!(answer.is_none_or(|answer| !answer.contains(['\n', '\r'])));
    }
}

#[cfg(feature = "web")]
fn log(data: &[u8]) {
    with_rules(data, |rules, text| {
        let mut view = View::new(rules.clone());
        crate::web::fuzzing::log(&mut view, text);
        Builtin::named("medium").unwrap().player(Effort::Fast).act(&view, &mut stream_rng(0, 0));
    });
}

#[test]
fn every_seed_passes_its_target() {
    for (name, target) in TARGETS {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
        std::fs::read_dir(folder).unwrap().for_each(|seed| target(&std::fs::read(seed.unwrap().path()).unwrap()));
    }
}
