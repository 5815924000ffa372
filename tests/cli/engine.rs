use itertools::Itertools;
use serde_json::{Value, json};

use crate::harness::*;

const TUG: &str = "height = 1\nwidth = 5\nmoves = 1\nscans = 1\n[[ship]]\nname = 'tug'\nletter = 't'\nlength = 2\n";

fn analyze(arguments: &str, position: &str) -> Run {
    let files = folder(&[("tug.toml", TUG), ("position", position)]);
    run(
        &format!(
            "analyze {} {arguments}",
            files.path().join("position").display()
        ),
        "",
    )
}

#[test]
fn analyze_counts_a_small_position() {
    let position = "# a comment\r\n\r\nRULES tug.toml\r\n  Miss a4 # the end\r\n";
    let answer = analyze("--json", position).json().remove(0);
    assert_eq!(
        (
            &answer["exact"],
            &answer["layouts"],
            &answer["error"],
            &answer["moved"]
        ),
        (&json!(true), &json!("3"), &json!(0.0), &json!(0.0))
    );
    assert_eq!(
        answer["probabilities"],
        json!([[1.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0, 1.0 / 3.0, 0.0]])
    );
    analyze("", "rules tug.toml\nmiss A4\nhit A0").expect(
        0,
        "    0    1    2    3    4\nA   H [100]   .    .    X\n\nEach number is the chance of a ship, in percent.\n\
         Best action: fire A1, with a 100% chance of a hit.\nExact: counted 1 layout.\n",
    );
}

#[test]
fn an_estimate_says_so_and_exact_never_estimates() {
    let answer = analyze("--json --effort fast", "rules v1").json().remove(0);
    assert!(
        answer["exact"] == false
            && answer["layouts"].is_null()
            && answer["error"].as_f64().unwrap() > 0.0
    );
    analyze("--exact --memory 20MB", "rules v1")
        .expect(3, "")
        .says("--memory");
    analyze("--exact", "rules draft-easy")
        .expect(2, "")
        .says("secret");
}

#[test]
fn after_a_special_exact_reports_the_case_that_nothing_moved() {
    let position = "rules tug.toml\nmiss A4\nspecial";
    let [mixed, exact] = ["--json --effort fast", "--json --effort fast --exact"]
        .map(|flags| analyze(flags, position).json().remove(0));
    // Only a move to A3 puts the tug on the old miss, and that is about a quarter of the moves.
    let millionths = |chance: &Value| (chance.as_f64().unwrap() * 1e6).round();
    assert_eq!(millionths(&mixed["moved"]), 9_117.0);
    assert_eq!(millionths(&mixed["probabilities"][0][4]), 2_612.0);
    assert!(mixed["exact"] == true && mixed["layouts"] == "15");
    assert_eq!(exact["probabilities"][0][4], 0.0);
    assert!(
        exact["layouts"] == "3"
            && exact["moved"] == mixed["moved"]
            && exact["method"].as_str().unwrap().contains("nothing moved")
    );
}

#[test]
fn conflicting_lines_exit_1_and_bad_lines_exit_2() {
    for flags in ["", "--exact"] {
        let conflict = analyze(flags, "rules v2\nhit A0 carrier\nmiss T9\n\nmiss A0");
        conflict
            .expect(1, "")
            .says("line 2: hit A0 carrier")
            .says("line 5: miss A0");
        assert!(!conflict.err.contains("T9"));
    }
    for (position, message) in [
        (
            "miss A0",
            "line 1, column 1: a position starts with its rules",
        ),
        ("rules chess", "line 1, column 7: `chess` is neither"),
        ("rules v2\nmiss U0", "line 2, column 6: U0 is off the board"),
        (
            "rules v2\nhit A0 yacht",
            "line 2, column 8: `yacht` is not a ship",
        ),
        (
            "rules v2\nsunk A0 carrier",
            "line 2, column 1: these rules don't announce sinkings",
        ),
        (
            "rules v2\nsonar A0 carrier=1",
            "expected a count for `submarine`",
        ),
        (
            "rules draft-easy\nbarrel A0\nbarrel H7",
            "line 3, column 1: these rules have at most 1 barrel",
        ),
        ("rules v1\nspecial", "line 2, column 1"),
    ] {
        analyze("", position).expect(2, "").says(message);
    }
}

#[test]
fn the_bot_answers_only_what_needs_an_answer() {
    let session = "go\nhello\nrules classic\nplace\nincoming A0\nhit A0\nmiss B0\nmiss Z9\nwhat\n\ngo\nover lost\nquit\ngo\n";
    let bot = run("bot --seed 1 --effort fast", session);
    let lines = bot.out.lines().collect_vec();
    assert_eq!(
        lines
            .iter()
            .map(|line| line.split(' ').next().unwrap())
            .collect_vec(),
        ["error", "bot", "fleet", "error", "error", "fire"]
    );
    assert_eq!(
        (bot.code, lines[1], lines[2].split(' ').count(), lines[5]),
        (0, "bot exact protocol 1", 6, "fire A1")
    );
}

#[test]
fn a_refused_line_changes_nothing() {
    let shots = |noise: &str| {
        let answers = run(
            "bot --strategy random --seed 1",
            format!("rules v2\ngo\n{noise}go\ngo\n"),
        )
        .out;
        answers
            .lines()
            .filter(|line| line.starts_with("fire"))
            .join(",")
    };
    assert_eq!(
        shots("rules chess\nhit A0\nsonar A0 s=9 d=9 b=9 c=9\nincoming Z9\nbarrels A0\n"),
        shots("")
    );
}

fn arena(arguments: &[&str], flags: &str) -> (Vec<Value>, String) {
    let output = command(root(), &format!("arena --json --effort fast {flags}"))
        .args(arguments)
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    (
        report["players"].as_array().unwrap().clone(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn own_bot(strategy: &str) -> String {
    format!(
        "cmd:'{}' bot --effort fast --seed 1 --strategy {strategy}",
        env!("CARGO_BIN_EXE_battleship")
    )
}

#[test]
fn every_player_meets_the_same_fleets_on_any_number_of_threads() {
    let players = format!("sweep,{},random", own_bot("sweep"));
    let means = |threads| {
        let (rows, _) = arena(
            &["--players", &players],
            &format!("--rules draft-medium --games 12 --threads {threads}"),
        );
        rows.iter()
            .map(|row| row["mean"].as_f64().unwrap())
            .collect_vec()
    };
    let alone = means(1);
    assert!(alone[0] == alone[1] && alone == means(3));
}

#[test]
fn an_outside_bot_can_duel_under_rules_with_everything() {
    for rules in ["tests/fixtures/rules-1.toml", "draft-easy"] {
        let (rows, messages) = arena(
            &["--players", &format!("{},random", own_bot("exact"))],
            &format!("--duel --games 4 --rules {rules}"),
        );
        assert_eq!(
            (
                rows[0]["wins"].as_u64().unwrap() + rows[1]["wins"].as_u64().unwrap(),
                messages.as_str()
            ),
            (4, "")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_bot_that_stalls_exits_or_cheats_forfeits() {
    for (bot, reason) in [
        ("sleep 60", "--move-time"),
        ("true", "exited"),
        ("yes fire Z9", "illegal"),
        ("yes fire A0", "had not won"),
    ] {
        let time = if bot.starts_with("sleep") { 0.05 } else { 60.0 };
        let (rows, messages) = arena(
            &["--players", &format!("cmd:{bot}")],
            &format!("--rules classic --games 2 --move-time {time}"),
        );
        assert!(
            rows[0]["forfeits"] == 2 && rows[0]["mean"] == 200.0 && messages.contains(reason),
            "{messages}"
        );
    }
}

#[test]
fn hint_and_heat_cost_no_turn_and_change_nothing() {
    let game = |advice: &str| {
        run(
            "play --rules classic --a h --b easy --seed 1 --effort fast",
            format!("random\n{advice}A0\nquit\n"),
        )
        .out
    };
    let advised = game("hint\nheat\n");
    assert_eq!(advised.matches("Best action: fire").count(), 2);
    assert_eq!(
        advised.rsplit_once("You ").unwrap().1,
        game("").rsplit_once("You ").unwrap().1
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_positions_match() {
    let files = std::fs::read_dir(corpus("positions"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let positions = files
        .filter(|path| path.extension().unwrap() == "txt")
        .collect_vec();
    assert_eq!(positions.len(), 12);
    for path in positions {
        let expected: Value = serde_json::from_str(&read(path.with_extension("json"))).unwrap();
        let answer = run("analyze --exact --json", read(&path)).json().remove(0);
        assert_eq!(answer["layouts"], expected["layouts"]);
        for (cell, count) in expected["with_ship"].as_object().unwrap() {
            assert_eq!(
                &answer["with_ship"][usize::from(cell.as_bytes()[0] - b'A')]
                    [cell[1..].parse::<usize>().unwrap()],
                count
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn empty_boards_have_their_published_counts() {
    let classic = run("rules classic", "").out;
    let eight = classic.replace("= 10", "= 8").replace(
        "[[ship]]\nname = \"cruiser\"\nletter = \"r\"\ncount = 1\nlength = 3\n",
        "",
    );
    let files = folder(&[
        (
            "apart",
            &classic.replace("width = 10", "width = 10\nships_may_touch = false"),
        ),
        (
            "eight",
            &eight.replace("count = 1\nlength = 3", "count = 2\nlength = 3"),
        ),
    ]);
    for (rules, layouts) in [
        ("classic", "30093975536"),
        ("apart", "3851502784"),
        ("eight", "571126760"),
        ("russian", "1855545978831780"),
    ] {
        let answer = run_in(
            files.path(),
            "analyze --exact --json",
            format!("rules {rules}"),
        )
        .json()
        .remove(0);
        assert_eq!(answer["layouts"], layouts);
        assert!(
            rules != "classic"
                || (answer["with_ship"][0][0] == "2407483864"
                    && answer["with_ship"][4][4] == "6428054040")
        );
    }
}

#[test]
fn a_proven_move_still_has_a_best_action_and_shows_on_old_misses() {
    let position = "rules tug.toml\nmiss A0\nmiss A1\nhit A3\nspecial\nmiss A3";
    let answer = analyze("--exact --json --effort fast", position)
        .json()
        .remove(0);
    assert!(answer["layouts"] == "0" && answer["moved"] == 1.0 && answer["best"].is_string());
    assert_eq!(
        analyze("--effort fast", position)
            .out
            .lines()
            .nth(1)
            .unwrap()
            .matches('X')
            .count(),
        1
    );
}

const LATE_CLASSIC: &str = "rules classic\nhit A0\nsunk A1 destroyer\nhit B0\nhit B1\n\
    sunk B2 cruiser\nhit C0\nhit C1\nhit C2\nsunk C3 battleship\nhit H7\nmiss H6\n";

#[test]
fn every_complete_method_counts_a_position_alike() {
    let by_counting = analyze("--exact --json", LATE_CLASSIC).json().remove(0);
    assert_ne!(by_counting["layouts"], "0");
    for method in ["backtracking", "forward-checking", "ac3", "sat"] {
        let arguments = format!("--exact --json --method {method}");
        assert_eq!(analyze(&arguments, LATE_CLASSIC).json()[0], by_counting);
    }
    analyze("--exact --method min-conflicts", LATE_CLASSIC)
        .expect(2, "")
        .says("another --method");
}

#[test]
fn compare_takes_positions_beside_puzzles() {
    let files = folder(&[("late.txt", LATE_CLASSIC), ("puzzle.txt", PUZZLE)]);
    let arguments = "compare --all --methods ac3,sat --timeout 60 --json .";
    let report = run_in(files.path(), arguments, "").json().remove(0);
    assert_eq!(
        [&report["puzzles"], &report["agree"]],
        [&json!(2), &json!(true)]
    );
    assert_eq!(report["methods"][0]["solved"], 2);
    run("compare -", "rules classic\nmiss Z9")
        .expect(2, "")
        .says("line 2");
}

#[test]
fn a_count_too_large_to_visit_is_whole() {
    let no_counts = format!(
        "{0}\n{0}\n4321\n{1}",
        "?".repeat(10),
        "0000000000\n".repeat(10)
    );
    run("count", no_counts).expect(0, "1855545978831780\n");
}

#[test]
fn a_small_game_stays_exact_after_a_move() {
    let answer = analyze("--json", "rules tug.toml\nhit A0\nspecial\nmiss A0")
        .json()
        .remove(0);
    assert_eq!(
        [
            &answer["exact"],
            &answer["counted"],
            &answer["error"],
            &answer["moved"]
        ],
        [&json!(true), &json!(1.0), &json!(0.0), &json!(1.0)]
    );
    // It went to A1, A2 or A3.
    assert_eq!(answer["layouts"], "3");
}
