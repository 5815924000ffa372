use std::io::{BufRead, BufReader, Write};

use crate::harness::*;

const V2_FLEET: &str = "A0V b3h C0H D0H E0H F0U F3R F6D J0U J3L";
const TINY: &str = "height = 2\nwidth = 3\n[[ship]]\nname = 'tug'\nletter = 't'\nlength = 2\n";

/// A line for each word; `_` is a space and `~` nothing.
fn typed(words: &str) -> String {
    words
        .split(' ')
        .map(|word| word.replace('_', " ").replace('~', "") + "\n")
        .collect()
}

fn assert_shows(run: &Run, text: &str) {
    assert!(
        run.out.contains(text),
        "expected:\n{text}\nin:\n{}\n{}",
        run.out,
        run.err
    );
}

#[test]
fn a_whole_game_reads_as_its_transcript() {
    let files = folder(&[("tiny.toml", TINY)]);
    let input = typed("x h sweep B2H A0U ~ B1H B é Z9 A0 A1 A2 B0 B1 B2");
    run_in(files.path(), "play --rules tiny.toml --seed 1", input)
        .expect(0, &read(root().join("tests/fixtures/tiny-game.txt")));
}

#[test]
fn the_v2_screens_are_as_specified() {
    let game = run(
        "play --a human --b human",
        typed(&format!(
            "{V2_FLEET} {V2_FLEET} A7 f B0 J0 M A0 T8H S G1 quit"
        )),
    );
    assert_eq!(game.code, 0);
    for text in [
        "      U  .b.    R  b.     D  bbb    L  .b\n         bbb       bb        .b.       bb\n                   b.                  .b\n",
        "Player A where do you want to place a Submarine?\nCurrent ocean:\n  0|1|2|3|4|5|6|7|8|9\nA s| | | | | | | | |  A\n",
        "Player A's turn:
     Your ocean                           Player B's ocean
  0|1|2|3|4|5|6|7|8|9                    0|1|2|3|4|5|6|7|8|9
A s| | | | | | | | |  A                A  | | | | | | |X| |  A
B *| | |s|s| | | | |  B                B  | | | | | | | | |  B\n",
        "F  |b| |b| | |b|b|b|  F",
        "J c| | | | |c|c|c| |  J                J c| | | | | | | | |  J\nK c| | |c|c|c|c| | |  K",
        "T  | | | | | | | |s|s T",
        "Possible actions for Player B:

 F Fire at a square
 M Move a ship to another square (2 remaining)
 S Sonar scan (3 remaining)

Player B, what would you like to do?\n",
        "You missed!\n",
        "You hit a carrier!\n",
        "Submarines occupy 0 squares\nDestroyers occupy 4 squares\nBattleships occupy 8 squares\nCarriers occupy 0 squares\n",
    ] {
        assert_shows(&game, text);
    }
}

#[test]
fn bad_answers_cost_neither_the_turn_nor_a_use() {
    let mistakes = "B ~ é U0 A10 M T9 M A0 C0H M A0 nonsense F B ~ 海 U0";
    let game = run(
        "play --a human --b sweep --seed 1",
        typed(&format!("{V2_FLEET} {mistakes} quit")),
    );
    assert_eq!((game.code, game.out.matches("'s turn").count()), (0, 1));
    assert!(!game.out.contains("missed") && !game.out.contains("2 remaining"));
    assert_shows(
        &game,
        "That placement is invalid: the submarine overlaps your destroyer at C0.\nPossible actions",
    );
}

#[test]
fn a_used_up_action_leaves_the_menu() {
    let game = run(
        "play --a human --b sweep --seed 1",
        typed(&format!("{V2_FLEET} S A0 S A0 S A0 S quit")),
    );
    assert_shows(
        &game,
        "You have no scans left.\nPossible actions for Player A:\n\n F Fire at a square\n M Move a ship to another square (3 remaining)\n\n",
    );
    assert_shows(&game, "Player B hit your submarine at A0!\n");
    assert_shows(&game, "Player B missed at A1!\n");
}

#[test]
fn a_person_can_finish_under_every_preset() {
    for (rules, height, width) in [
        ("v1", 20, 10),
        ("v2", 20, 10),
        ("classic", 10, 10),
        ("russian", 10, 10),
        ("sea-battle-8", 8, 8),
        ("sea-battle-9", 9, 9),
        ("draft-easy", 8, 8),
        ("draft-hard", 12, 12),
    ] {
        let shots: String = ('A'..)
            .take(height)
            .flat_map(|row| (0..width).map(move |col| format!("{row}{col}\n")))
            .collect();
        for players in [
            "--a human --b easy",
            "--a medium --b human",
            "--a parity --b density",
        ] {
            let game = run(
                &format!("play --rules {rules} --seed 2 {players}"),
                format!("random\nrandom\n{shots}"),
            );
            assert!(
                game.code == 0 && game.out.ends_with(" wins!\n"),
                "{rules} {players}: {}",
                game.err
            );
            assert_eq!(game.out.contains("ocean"), players.contains("human"));
        }
    }
}

#[test]
fn every_board_size_lines_up_within_80_columns() {
    for (side, last_pose, last_cell, row_end) in [
        (8, "H6H", "H7", "|t|* H"),
        (12, "L10H", "L11", "| t| * L"),
        (26, "Z24H", "Z25", "| t| * "),
    ] {
        let rules = TINY.replace(
            "height = 2\nwidth = 3",
            &format!("height = {side}\nwidth = {side}"),
        );
        let input = typed(&format!("{last_pose} {last_pose} {last_cell} quit"));
        let game = run_in(
            folder(&[("r.toml", &rules)]).path(),
            "play --rules r.toml --a h --b h",
            input,
        );
        assert_shows(&game, row_end);
        let bars = |line: &str| {
            line.match_indices('|')
                .map(|(at, _)| at)
                .take(side - 1)
                .collect::<Vec<_>>()
        };
        let rows: Vec<_> = game.out.lines().filter(|line| line.contains('|')).collect();
        assert!(
            rows.iter()
                .all(|row| row.len() <= 80 && bars(row) == bars(rows[0]))
        );
    }
}

#[test]
fn a_draft_takes_letters_and_names_and_shows_the_computers_shot() {
    let game = run(
        "play --rules draft-easy --a h --b c --seed 1",
        typed("carrier c Z B d A0H B0H C0H H7 quit"),
    );
    assert_shows(
        &game,
        "That pick is invalid: a battleship takes 4 cells, and you have 2 cells left.",
    );
    assert_shows(&game, "place a Destroyer?");
    assert_shows(&game, "Before the shot");
    assert_eq!(
        game.out
            .split("'s turn")
            .nth(1)
            .unwrap()
            .split("where")
            .next()
            .unwrap()
            .matches('*')
            .count(),
        1
    );
}

#[test]
fn a_ship_with_no_room_clears_the_board() {
    let rules = format!("{TINY}[[ship]]\nname = 'barge'\nletter = 'b'\nlength = 3\n");
    let game = run_in(
        folder(&[("r.toml", &rules)]).path(),
        "play --rules r.toml --a h --b h",
        typed("A1V A0H B0H quit"),
    );
    assert_shows(&game, "There is no room left for a barge");
    assert_shows(&game, "A t|t|  A\nB b|b|b B");
}

#[test]
fn input_that_ends_early_and_rules_that_cannot_work_exit_2() {
    assert_eq!(run("play", "h\nh\nA0H\n").says("the input ended").code, 2);
    run("play --rules chess", "").expect(2, "").says("classic");
    run("play --a nobody", "").expect(2, "").says("hunt-target");
    run_in(
        folder(&[("r.toml", &format!("{TINY}count = 4"))]).path(),
        "play --rules r.toml",
        "",
    )
    .expect(2, "")
    .says("the board has 6");
}

#[test]
fn a_killed_game_resumes_exactly_as_it_would_have_gone_on() {
    let files = folder(&[]);
    let shots: Vec<_> = ('A'..='J')
        .flat_map(|row| (0..10).map(move |col| format!("{row}{col}\n")))
        .collect();
    let start = "play --rules draft-medium --a human --b computer --seed 5 --save";
    let whole = run_in(
        files.path(),
        &format!("{start} whole"),
        format!("random\nrandom\n{}", shots.concat()),
    );

    let mut child = command(files.path(), &format!("{start} killed"))
        .spawn()
        .unwrap();
    write!(
        child.stdin.as_mut().unwrap(),
        "random\nrandom\n{}",
        shots[..3].concat()
    )
    .unwrap();
    let results = BufReader::new(child.stdout.as_mut().unwrap())
        .lines()
        .map(Result::unwrap);
    assert_eq!(
        results
            .filter(|line| line.starts_with("You "))
            .take(3)
            .count(),
        3
    );
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = run_in(files.path(), "play --resume killed", shots[3..].concat());
    assert!(resumed.code == 0 && whole.out.ends_with(&resumed.out));
    assert_eq!(
        read(files.path().join("killed")),
        read(files.path().join("whole"))
    );
}

#[test]
fn stored_files_of_every_version_still_open() {
    let replayed = run("replay tests/fixtures/record-1.txt", "");
    for text in [
        "Player A moved the ship at A0 to F2R\n",
        "Player B scanned around C2\n",
        "hit your barrel at E6",
        "Player A wins!\n",
    ] {
        assert_shows(&replayed, text);
    }
    assert_eq!(
        run(
            "play --rules tests/fixtures/rules-1.toml --a easy --b easy --seed 1",
            ""
        )
        .code,
        0
    );
}

#[test]
fn a_damaged_or_newer_record_is_explained_and_left_untouched() {
    let good = read(root().join("tests/fixtures/record-1.txt"));
    for (text, reason) in [
        (good.replace("record 1", "record 4"), "version 4"),
        (
            good.replace("B sonar C2", "A sonar C2"),
            "it is not your turn",
        ),
        (good.replace("B sonar C2", "B son"), "is not an action"),
        (
            good[..good.find("B sonar").unwrap()].to_owned(),
            "the record should have",
        ),
        (good.replace("height = 8", "height = "), "line 8"),
        ("hello".to_owned(), "not a game record"),
    ] {
        let files = folder(&[("game", &text)]);
        for arguments in ["play --resume game", "replay game"] {
            run_in(files.path(), arguments, "")
                .expect(2, "")
                .says(reason);
        }
        run_in(files.path(), "play --a h --b h --save game", "")
            .expect(2, "")
            .says("choose another name");
        assert_eq!(read(files.path().join("game")), text);
    }
}

#[test]
fn save_works_at_any_prompt_and_never_overwrites_another_unfinished_game() {
    let files = folder(&[]);
    assert_shows(
        &run_in(
            files.path(),
            "play --a h --b h",
            typed("A0H save_no/where save_My_Game quit"),
        ),
        "Saved.",
    );
    assert!(read(files.path().join("My Game")).ends_with("actions 1\nA place A0H\n"));
    run_in(
        files.path(),
        "play --a h --b h",
        typed("B0H save_My_Game quit"),
    )
    .says("unfinished game");
}

#[test]
fn a_record_cut_anywhere_is_refused_or_replays_the_same() {
    let whole = read(root().join("tests/fixtures/cases/record-cut.txt")) + "1\n";
    let to_barrels = whole[..whole.find("B draft").unwrap()].replace("actions 29", "actions 13");
    let narrow = read(root().join("tests/fixtures/record-1.txt"));
    for text in [&whole, &to_barrels, &narrow] {
        let record = battleship::game::Record::read(text.as_bytes()).unwrap();
        for end in 0..text.len() {
            assert!(
                battleship::game::Record::read(&text.as_bytes()[..end])
                    .ok()
                    .is_none_or(|cut| cut == record),
                "{end}"
            );
        }
        // An editor may drop the last line end.
        assert_eq!(
            battleship::game::Record::read(text.trim_end().as_bytes()).unwrap(),
            record
        );
    }
    run("replay tests/fixtures/cases/record-cut.txt", "")
        .expect(2, "")
        .says("cut short")
        .says("`actions 28`");
}

#[cfg(unix)]
#[test]
fn saving_keeps_the_permissions_and_leaves_no_other_file() {
    use std::os::unix::fs::PermissionsExt;

    let files = folder(&[("game", "")]);
    let path = files.path().join("game");
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(
        run_in(
            files.path(),
            "play --rules classic --a easy --b easy --save game",
            ""
        )
        .code,
        0
    );
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(std::fs::read_dir(files.path()).unwrap().count(), 1);
}

#[test]
fn a_replay_can_number_columns_from_one() {
    let replayed = run("replay tests/fixtures/record-1.txt --columns-from 1", "");
    assert_shows(&replayed, "Player A moved the ship at A1 to F3R\n");
}

#[test]
fn a_salvo_game_goes_on_saving_where_it_was_told_to_and_is_replayed() {
    let files = folder(&[]);
    let input = typed("random A0_A1 save_game.txt A0_B1_C2_D3_E4 quit");
    let play = "play --rules salvo --a human --b sweep --seed 1";
    assert_shows(&run_in(files.path(), play, input), "name 5 cells");
    let record = read(files.path().join("game.txt"));
    assert!(record.ends_with("A fire A0 B1 C2 D3 E4\nB fire A0 A1 A2 A3 A4\n"));
    assert_shows(
        &run_in(files.path(), "replay --review game.txt", ""),
        "volley",
    );
    let position = run_in(
        files.path(),
        "analyze --json --seat A --turn 3 game.txt",
        "",
    );
    let best = position.json()[0]["best"].as_str().unwrap().to_owned();
    assert_eq!(best.split(' ').count(), 6, "{best}");
}

#[test]
fn enter_seats_a_person_against_the_computer() {
    let files = folder(&[]);
    run_in(
        files.path(),
        "play --rules classic --save game.txt",
        typed("~ ~ random quit"),
    );
    assert!(read(files.path().join("game.txt")).contains("player A human\nplayer B exact\n"));
}
