use crate::harness::*;

fn analysis(arguments: &str, position: &str) -> serde_json::Value {
    let answer = run(
        &format!("analyze --json --effort fast {arguments}"),
        position,
    );
    assert_eq!(answer.code, 0, "{answer:?}");
    answer.json().remove(0)
}

#[test]
fn a_volleys_results_on_one_line_are_the_same_as_on_several() {
    let files = folder(&[]);
    let saved = |name, results| {
        let typed = format!("{results}\nsave {name}\n");
        run_in(files.path(), "advise --rules salvo --effort fast", &typed);
        read(files.path().join(name))
    };
    let one_by_one = saved("several", "miss\nhit E5\nmiss");
    assert_eq!(one_by_one.lines().count(), 5, "{one_by_one}");
    assert_eq!(saved("one", "miss hit E5 miss"), one_by_one);
    assert_eq!(saved("slip", "miss hit E5 miss hit Z9 miss"), one_by_one);
}

#[test]
fn results_are_taken_refused_undone_and_saved() {
    let files = folder(&[("notes", "keep me")]);
    let typed = "hit A1\nmiss a2\nB1 miss\nundo\nmiss A0\nmiss A2\nhit\nsunk\nsave notes\nsave game\nquit\n";
    let arguments = "advise --rules classic --effort fast --columns-from 1";
    let session = run_in(files.path(), arguments, typed);
    assert_eq!(session.code, 0);
    for expected in [
        "Not taken. These entries can't all be true: hit A1; miss A2; miss B1.",
        "Taken back: miss A2",
        "`A0` is off the board, whose first column is 1",
        "Result at B1?",
        "    9   10\n",
    ] {
        assert!(
            session.out.contains(expected),
            "{expected} in {}",
            session.out
        );
    }
    session.says("it holds something else");
    assert_eq!(read(files.path().join("notes")), "keep me");
    let saved = read(files.path().join("game"));
    let entries = "hit A0\nmiss A1\nhit B0\nsunk C0\n";
    assert_eq!(saved, format!("rules classic\n# columns from 0\n{entries}"));
    let chances = |arguments| analysis(arguments, &saved)["probabilities"].clone();
    assert_eq!(chances(""), chances("--columns-from 1"));
    assert!(
        run_in(files.path(), "advise game --effort fast", "undo\n")
            .out
            .contains("back: sunk C0")
    );
}

#[test]
fn columns_from_one_are_read_and_shown_and_never_stored() {
    let from_zero = analysis("", "rules classic\nhit J9\nmiss I9");
    let from_one = analysis("--columns-from 1", "rules classic\nhit J10\nmiss I10");
    assert_eq!(from_zero["probabilities"], from_one["probabilities"]);
    assert_eq!(
        [&from_zero["best"], &from_one["best"]],
        ["fire J8", "fire J9"]
    );

    let files = folder(&[]);
    let arguments =
        "play --rules classic --a human --b sweep --seed 1 --columns-from 1 --save game";
    let game = run_in(
        files.path(),
        arguments,
        "A1H\nrandom\nA11\nfire j10\nquit\n",
    );
    assert!(game.out.contains("columns 1 to 10") && game.out.contains("your destroyer at A1!"));
    let record = read(files.path().join("game"));
    assert!(record.contains("A place A0H\n") && record.ends_with("A fire J9\nB fire A0\n"));
}

#[test]
fn a_sinking_needs_no_more_than_the_rules_leave_in_doubt() {
    for (rules, whole) in [
        ("classic", "sunk C4 destroyer"),
        ("russian", "sunk C4 destroyer"),
        ("sea-battle-8", "sunk C4 cells C3 C4"),
    ] {
        let chances =
            |line| analysis("", &format!("rules {rules}\nhit C3\n{line}"))["probabilities"].clone();
        assert_eq!(chances("sunk C4"), chances(whole), "{rules}");
    }
    run("analyze", "rules v2\nsunk C4")
        .expect(2, "")
        .says("don't announce");
}

#[test]
fn a_saved_game_is_analysed_from_a_seat_and_a_turn_and_reviewed() {
    let files = folder(&[]);
    let arguments = "play --rules classic --a sweep --b sweep --seed 1 --save game";
    run_in(files.path(), arguments, "");
    let record = read(files.path().join("game"));
    let known = |arguments| {
        let chances = analysis(arguments, &record)["probabilities"][0].clone();
        let chances = chances
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_f64().unwrap());
        chances.take_while(|&it| it == 0.0 || it == 1.0).count()
    };
    assert_eq!(
        [
            known("--turn 1"),
            known("--turn 2 --seat A"),
            known("--turn 2")
        ],
        [0, 1, 0]
    );
    run("analyze --turn 999", &record)
        .expect(2, "")
        .says("lower --turn");
    let review = run("replay --review -", &record).out;
    assert!(
        review.contains("Player B: ") && review.contains("sinking"),
        "{review}"
    );
}

#[test]
fn a_scan_is_asked_for_and_taken_by_its_counts_alone() {
    let files = folder(&[]);
    let typed = "s=1 d=0 c=0 b=0\nscan A1 s=0 d=0 c=0 b=0\nsave game\n";
    let session = run_in(files.path(), "advise --effort fast --columns-from 1", typed);
    for expected in ["Scan at ", "hit TYPE)", "advise game --columns-from 1"] {
        assert!(session.out.contains(expected), "{}", session.out);
    }
    let saved = read(files.path().join("game"));
    assert_eq!(saved.matches("sonar ").count(), 2, "{}", session.out);
}

#[test]
fn what_a_blast_did_not_hit_is_entered_at_once() {
    let files = folder(&[]);
    let typed = "barrel A0\nhit C2\ndone\nsave game\n";
    let session = run_in(
        files.path(),
        "advise --rules draft-easy --effort fast",
        typed,
    );
    assert_eq!(session.out.matches("the blast hit?").count(), 2);
    assert_eq!(read(files.path().join("game")).matches("miss").count(), 7);
}
