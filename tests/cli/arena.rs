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
        "still", "evader", "survivor", "sentinel", "skittish", "burrower", "wanderer", "fugitive",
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

/// Plays as `sweep` does under `classic`, but exits when asked for its 86th shot.
#[cfg(unix)]
const QUITTER: &str = r#"n=0
while read -r line; do
  case $line in
    place) echo fleet A0H B0H C0H D0H J5H ;;
    go) [ $n = 85 ] && exit
        set -- A B C D E F G H I J; shift $((n / 10))
        echo "fire $1$((n % 10))"; n=$((n + 1)) ;;
    quit) exit ;;
  esac
done
"#;

#[cfg(unix)]
#[test]
fn a_forfeit_improves_no_figure() {
    let files = folder(&[("bot.sh", QUITTER)]);
    let arena = |flags: &str| {
        let mut arena = command(
            files.path(),
            &format!("arena --rules classic --games 40 {flags}"),
        );
        let output = arena
            .args(["--players", "<quitter>=cmd:sh bot.sh,sweep"])
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let json = |flags| serde_json::from_str::<serde_json::Value>(&arena(flags)).unwrap();

    let results = json("--json --plot turns.svg");
    let turns_of = |player: &str| {
        let rows = results["rows"].as_array().unwrap().iter();
        let own = rows.filter(|row| row["player"] == player);
        Vec::from_iter(own.map(|row| row["turns"].as_u64().unwrap()))
    };
    let charge = |turns| if turns > 85 { 200 } else { turns };
    let charged = Vec::from_iter(turns_of("sweep").into_iter().map(charge));
    assert_eq!(turns_of("<quitter>"), charged);
    let forfeits = charged.iter().filter(|&&turns| turns == 200).count();
    assert!((21..40).contains(&forfeits));
    let quitter = &results["players"][0];
    assert_eq!(quitter["forfeits"], forfeits);
    assert_eq!(quitter["mean"], charged.iter().sum::<u64>() as f64 / 40.0);
    assert!(quitter["median"] == 200 && quitter["worst_move_seconds"].is_null());
    assert!(results["lead"]["high"].as_f64().unwrap() < 0.0);
    let legend = format!("&lt;quitter&gt; ({forfeits} forfeits, at 200 turns)");
    assert!(read(files.path().join("turns.svg")).contains(&legend));

    let text = arena("");
    let column = |line| text.lines().nth(line).unwrap().split_whitespace().nth(6);
    assert_eq!(
        [column(2), column(3)],
        [Some("forfeits"), Some(&*forfeits.to_string())]
    );
    assert!(text.contains("sweep saves") && text.ends_with("is more than chance.\n"));

    // Nor does the winner of a duel gain a short game by it.
    let duels = json("--json --duel");
    assert!(duels["players"][0]["forfeits"] != 0 && duels["players"][0]["worst"] == 200);
    assert!(duels["players"][1]["mean"].is_null());
}

#[test]
fn a_duels_table_and_verdict_have_one_interval() {
    for flags in ["", "--until-clear"] {
        let arguments = format!(
            "arena --duel --rules classic --players parity,random --games 12 --json {flags}"
        );
        let results = run(&arguments, "").json().remove(0);
        let low = results["players"][0]["win_rate_low"].as_f64().unwrap();
        assert_eq!(results["players"][0]["wins"], 12);
        assert_eq!(results["lead"]["is_clear"], flags.is_empty());
        assert_eq!(results["lead"]["is_clear"], low > 0.5);
    }
}

fn names_in(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn records_replace_only_their_own_earlier_run_unless_forced() {
    let files = folder(&[("notes-1.txt", "mine")]);
    let arena = |flags: &str| {
        run_in(
            files.path(),
            &format!("arena --rules classic --records . {flags}"),
            "",
        )
    };
    for _ in 0..2 {
        assert_eq!(arena("--players sweep --games 2").code, 0);
    }
    let first_run = [
        ".arena.json",
        "1-sweep-1.txt",
        "1-sweep-2.txt",
        "games.csv",
        "notes-1.txt",
    ];
    arena("--players sweep --games 1")
        .expect(2, "")
        .says("--force");
    arena("--players cmd:./missing --force")
        .expect(2, "")
        .says("cannot start");
    assert_eq!(names_in(files.path()), first_run);
    assert_eq!(read(files.path().join("games.csv")).lines().count(), 3);

    assert_eq!(arena("--players hunt-target --games 1 --force").code, 0);
    assert_eq!(
        names_in(files.path()),
        [
            ".arena.json",
            "1-hunt-target-1.txt",
            "games.csv",
            "notes-1.txt"
        ]
    );
}

/// The bot sends the signal in its fourth game, and then keeps the arena waiting.
#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_games_so_far_and_any_earlier_run() {
    use std::os::unix::process::ExitStatusExt;

    let bot =
        "echo >> starts\nif [ $(wc -l < starts) = 4 ]; then kill -s INT $PPID; sleep 600; fi\n";
    let files = folder(&[("bot.sh", bot)]);
    for kept in ["games", "games/unfinished"] {
        let arguments = "arena --rules classic --threads 1 --move-time 600 --records games";
        let mut arena = command(files.path(), arguments);
        let output = arena
            .args(["--players", "sweep,cmd:sh bot.sh"])
            .output()
            .unwrap();
        assert_eq!(output.status.signal(), Some(2));
        assert!(output.stdout.starts_with(b"classic, 3 games"));
        for folder in ["games", kept] {
            let table = read(files.path().join(folder).join("games.csv"));
            assert_eq!(table.lines().count(), 1 + 6);
        }
        assert_eq!(names_in(&files.path().join(kept)).len(), 2 + 6);
        std::fs::remove_file(files.path().join("starts")).unwrap();
    }
}
