//! What the fuzzer feeds arbitrary bytes to. A target panics if it finds a fault.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use battleship::ai::{Belief, Bot, Builtin, Effort, RemoteSeat, best_action};
use battleship::game::{Action, Game, Habit, Position, Record, Rules, Seat, View, read_fleet};
use battleship::puzzle::{
    Figure, Format, Generator, GridReader, Progress, Puzzle, Reader, read_drawing, sheet,
};
use battleship::service::protocol::{EntrySnapshot, Snapshot, Ticket};
use battleship::service::{Answer, Body, Input, MemoryArchive, Request, Service, Settings, follow};
use battleship::solver::Solver;
use battleship::text::Lines;
use battleship::{Budget, seeded_rng};
use miniz_oxide::deflate::compress_to_vec;

pub type Target = fn(&[u8]);

/// Each has the name of its folder of seeds.
pub const ALL: [(&str, Target); 14] = [
    ("puzzles", puzzles),
    ("links", puzzles),
    ("saved", puzzles),
    ("penpa", penpa),
    ("bent", bent),
    ("drawings", drawings),
    ("grids", grids),
    ("positions", positions),
    ("placements", |data| with_rules(data, placements)),
    ("records", records),
    ("rules", rules),
    ("bot", bot),
    ("requests", |data| with_rules(data, requests)),
    ("log", |data| with_rules(data, log)),
];

// These keep a run short, so that the fuzzer's time goes to the readers.
const SEARCH_TIME: Duration = Duration::from_millis(2);
const EXPLAINING_TIME: Duration = Duration::from_millis(5);
const MAX_PUZZLES: usize = 4;
const MAX_BOT_LINES: usize = 40;

pub fn named(wanted: &str) -> Option<Target> {
    let (_, target) = ALL.into_iter().find(|&(name, _)| name == wanted)?;
    Some(target)
}

/// The first line names the rules.
fn with_rules(data: &[u8], target: fn(&Rules, &str)) {
    if let Some((name, text)) = String::from_utf8_lossy(data).split_once('\n')
        && let Some(rules) = Rules::preset(name)
    {
        target(&rules, text);
    }
}

/// Whatever is read can be solved, and survives every format that can express it.
fn puzzles(data: &[u8]) {
    for puzzle in Reader::new(data).take(MAX_PUZZLES).flatten() {
        let solver = Solver::default().budget(Budget::default().timeout(SEARCH_TIME));
        let (layout, _) = solver.first(&puzzle.problem()).unwrap();
        assert!(puzzle.diagnose().is_ok() || layout.is_none());
        for text in Format::ALL.iter().flat_map(|format| format.write(&puzzle)) {
            let again: Puzzle = text.parse().expect(&text);
            assert_eq!(again.problem(), puzzle.problem(), "{text}");
            assert_eq!(again.hints(), puzzle.hints(), "{text}");
        }
    }
}

/// What a Penpa+ link unpacks to, which a fuzzer would hardly reach through the packing.
fn penpa(data: &[u8]) {
    let payload = STANDARD.encode(compress_to_vec(data, 1));
    puzzles(format!("https://example.org/#m=edit&p={payload}").as_bytes());
}

/// A puzzle with bent ships, `=`, and a grid for it.
fn bent(data: &[u8]) {
    if let Some((text, grid)) = String::from_utf8_lossy(data).split_once('=')
        && let Ok(puzzle) = text.parse::<Puzzle>()
        && let Ok(Some(grid)) = GridReader::new(grid.as_bytes()).read(puzzle.size())
    {
        puzzles(text.as_bytes());
        puzzle
            .judge(&grid, &Budget::default().timeout(SEARCH_TIME))
            .unwrap();
        _ = puzzle.explain(&Budget::default().timeout(EXPLAINING_TIME));
        Progress::of(&puzzle, &grid);
        sheet(&[Figure::new(puzzle, &grid)], None);
    }
}

fn drawings(data: &[u8]) {
    if let Ok(Some(drawing)) = read_drawing(data)
        && let Ok(generator) = Generator::from_fleet(&drawing.grid)
    {
        _ = generator
            .budget(Budget::default().timeout(EXPLAINING_TIME))
            .generate(0);
    }
}

/// A puzzle, `=`, and a grid for it.
fn grids(data: &[u8]) {
    if let Some((puzzle, grid)) = String::from_utf8_lossy(data).split_once('=')
        && let Ok(puzzle) = puzzle.parse::<Puzzle>()
        && let Ok(Some(grid)) = GridReader::new(grid.as_bytes()).read(puzzle.size())
    {
        let budget = Budget::default().timeout(SEARCH_TIME);
        puzzle.judge(&grid, &budget).unwrap();
        let marked = puzzle.with_marks(&grid);
        _ = marked.explain(&Budget::default().timeout(EXPLAINING_TIME));
        Progress::of(&puzzle, &grid);
    }
}

fn advise(view: &View) {
    let rng = &mut seeded_rng(0, 0);
    view.chart();
    if let Ok(belief) = Belief::infer(view.rules(), view.observations(), Effort::Fast, rng) {
        for (_, chance) in belief.chances().iter() {
            assert!((0.0..=1.0).contains(chance));
        }
        best_action(view, &belief, rng);
    }
}

fn positions(data: &[u8]) {
    if let Ok(position) = Position::read(data)
        && let Some(rules) = Rules::preset(position.rules_name())
        && let Ok(view) = position.view(&rules)
        && !view.observations().is_empty()
    {
        advise(&view);
    }
}

/// Each line is a fleet or an action.
fn placements(rules: &Rules, text: &str) {
    let mut seat = RemoteSeat::new(rules.clone());
    for line in text.lines() {
        let mut actions = read_fleet(rules, line).unwrap_or_default();
        actions.extend(line.parse::<Action>());
        for action in actions {
            _ = seat.apply(&action);
        }
    }
}

fn records(data: &[u8]) {
    if let Ok(record) = Record::read(data) {
        assert_eq!(record.to_string().parse::<Record>().unwrap(), record);
    }
}

/// Rules that are accepted can be played, and stored in a record.
fn rules(data: &[u8]) {
    let Ok(rules) = Rules::read(data) else { return };
    let players = ["human", "human"].map(str::to_owned);
    let record = Record::new(Game::new(rules.clone()), 0, players);
    let again: Record = record.to_string().parse().unwrap();
    assert_eq!(again.game.rules().ships(), rules.ships());

    let mut seat = RemoteSeat::new(rules);
    let rng = &mut seeded_rng(0, 0);
    if let Ok(actions) = seat.view().random_set_up(Habit::Uniform, rng) {
        for action in actions {
            seat.apply(&action).unwrap();
        }
        advise(seat.view());
    }
}

/// The input's length chooses the strategy. Every answer is one line.
fn bot(data: &[u8]) {
    let strategies: Vec<_> = Builtin::all().collect();
    let strategy = strategies[data.len() % strategies.len()];
    let mut bot = Bot::new(strategy.name(), strategy.player(Effort::Fast), 0);
    let find_rules = |name: &str| Rules::preset(name).ok_or_else(String::new);
    for line in Lines::new(data).flatten().take(MAX_BOT_LINES) {
        let answer = bot.hear(&line.text, find_rules);
        assert!(answer.is_none_or(|answer| !answer.contains(['\n', '\r'])));
    }
}

/// Each line is an action request, or just its action, which both seats try. A client must be able
/// to follow the log, and its ocean must then be the service's.
fn requests(rules: &Rules, text: &str) {
    let mut archive = MemoryArchive::default();
    let mut service = Service::new(Settings::default(), [0; 32], &archive).unwrap();
    let mut ask = |token: &str, mut request: Request| {
        request.token = Some(token.to_owned());
        let mut output = service.handle(Input::Request(0, &request), Duration::ZERO, &archive);
        output.changes.iter().for_each(|it| archive.apply(it));
        match output.answers.pop() {
            Some((_, Answer::Ready(Ok(Body::Json(text))))) => text,
            _ => String::new(),
        }
    };
    let wanted = serde_json::json!({ "mode": "local", "rules": rules.name() });
    let opened = ask("", Request::post("/api/games", wanted.to_string()));
    let Ticket { game, tokens, .. } = serde_json::from_str(&opened).unwrap();
    let path = format!("/api/games/{game}");
    let read = |text: String| serde_json::from_str::<Snapshot>(&text).unwrap();
    for line in text.lines() {
        for token in &tokens {
            let step = read(ask(token, Request::get(&path))).step;
            let body = match line.starts_with('{') {
                true => line.to_owned(),
                false => serde_json::json!({ "step": step, "action": line }).to_string(),
            };
            ask(token, Request::post(&format!("{path}/actions"), body));
        }
    }
    for token in &tokens {
        let snapshot = read(ask(token, Request::get(&path)));
        let mut client = RemoteSeat::new(rules.clone());
        for entry in &snapshot.log {
            follow(&mut client, snapshot.seat, entry).unwrap();
        }
        let hulls = snapshot
            .own
            .unwrap()
            .ships
            .unwrap()
            .into_iter()
            .map(|it| (it.pose, it.damaged));
        let followed = client.view().ocean().vessels().iter().map(|it| {
            (
                rules.pose(it.ship()).to_string(),
                it.parts().map(|part| part.1).collect(),
            )
        });
        assert!(hulls.eq(followed));
    }
}

/// Each line is an entry of the log, from a server that may say anything: `>` if it is the
/// opponent's, and then the action and its reports, between `;`.
fn log(rules: &Rules, text: &str) {
    let mut client = RemoteSeat::new(rules.clone());
    for line in text.lines() {
        let (seat, line) = match line.strip_prefix('>') {
            Some(rest) => (Seat::B, rest),
            None => (Seat::A, line),
        };
        let mut parts = line.split(';').map(str::to_owned);
        let entry = EntrySnapshot {
            number: 0,
            seat,
            action: parts.next().unwrap_or_default().into(),
            reports: parts.collect(),
            text: Vec::new(),
        };
        if follow(&mut client, Seat::A, &entry).is_err() {
            break;
        }
    }
    let mut player = Builtin::named("medium").unwrap().player(Effort::Fast);
    player.act(client.view(), &mut seeded_rng(0, 0));
}
