//! What the arena and `play` offer to bot authors.

use serde_json::json;

use crate::harness::*;

fn starter_bot() -> String {
    format!(
        "cmd:python3 '{}'",
        root().join("examples/starter_bot.py").display()
    )
}

/// For an argument with spaces in it, which goes last.
fn run_with(folder: &std::path::Path, arguments: &str, last: &str) -> String {
    let output = command(folder, arguments).arg(last).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{errors}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_round_robin_rates_the_players_and_keeps_every_game() {
    let files = folder(&[]);
    let arguments = "arena --round-robin --rules classic --players random,density,parity \
                     --games 10 --records games --json";
    let results = run_in(files.path(), arguments, "").json().remove(0);
    let rating = |index: usize| results["players"][index]["rating"].as_f64().unwrap();
    assert!(rating(1) > rating(2) && rating(2) > rating(0));
    let rows = results["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 60);
    assert_eq!(
        read(files.path().join("games/games.csv")).lines().count(),
        61
    );
    let replay = format!("replay games/{}", rows[59]["record"].as_str().unwrap());
    assert!(run_in(files.path(), &replay, "").out.contains("wins!"));
}

#[test]
fn a_clear_lead_ends_the_games_early() {
    let arguments =
        "arena --rules classic --players density,random --games 5000 --until-clear --json";
    let results = run(arguments, "").json().remove(0);
    assert_eq!(
        [&results["games"], &results["lead"]["is_clear"]],
        [&json!(50), &json!(true)]
    );
    let twins = "arena --rules classic --players parity,parity --games 100 --until-clear --json";
    assert_eq!(run(twins, "").json()[0]["games"], 100);
}

#[test]
fn every_defender_is_sunk_in_the_end() {
    for defender in [
        "still", "evader", "survivor", "sentinel", "skittish", "burrower", "wanderer",
    ] {
        let arguments =
            format!("arena --defender {defender} --players exact --games 2 --effort fast --json");
        let results = run(&arguments, "").json().remove(0);
        let rows = results["rows"].as_array().unwrap();
        assert!(rows.iter().all(|row| row["won"] == true), "{defender}");
        assert!(results["players"][0]["precise_share"].as_f64().unwrap() > 0.0);
    }
}

#[test]
#[ignore = "needs Python 3.11"]
fn the_starter_bot_asks_for_the_rules_and_plays_under_each_set() {
    for rules in ["v2", "russian", "draft-medium"] {
        let arguments = format!("arena --duel --rules {rules} --games 2 --json --players");
        let results = run_with(root(), &arguments, &format!("{},sweep", starter_bot()));
        assert_eq!(results.matches(r#""forfeits":0"#).count(), 2);
    }
    let files = folder(&[]);
    let arguments = "play --rules classic --a random --save game.txt --b";
    let game = run_with(files.path(), arguments, &starter_bot());
    assert!(game.ends_with("wins!\n") && !game.contains("forfeits"));
    run_in(files.path(), "play --resume game.txt", "")
        .expect(2, "")
        .says("--b computer");
}

#[cfg(unix)]
#[test]
fn a_silent_bot_is_told_to_flush() {
    let arguments = "play --rules classic --a random --move-time 0.1 --b";
    let game = run_with(root(), arguments, "cmd:sleep 30");
    assert!(
        game.contains("flush") && game.ends_with("Player A wins!\n"),
        "{game}"
    );
}
