//! What a command may write over, and what it must leave whole.

use std::fs::{self, File};

use crate::harness::*;

const GAME: &str = "play --rules classic --a parity --b random";

#[test]
fn an_input_is_never_replaced_however_it_is_reached() {
    let files = folder(&[("a.txt", PUZZLE), ("b.txt", AMBIGUOUS)]);
    let path = files.path();
    fs::hard_link(path.join("a.txt"), path.join(".twin")).unwrap();
    for arguments in [
        "convert --to boats a.txt -o ./a.txt --force",
        "convert --to boats a.txt -o .twin --force",
        "convert --to boats . -o a.txt --force",
        "solve . -o a.txt --force",
        "convert --to pdf a.txt -o a.txt --force",
        "compare a.txt --plot a.txt --force",
    ] {
        run_in(path, arguments, "")
            .expect(2, "")
            .says("is an input");
    }
    let mut redirected = command(path, "convert --to boats -o a.txt");
    let output = redirected
        .stdin(File::open(path.join("a.txt")).unwrap())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(read(path.join("a.txt")), PUZZLE);
}

#[test]
fn a_folder_may_take_its_own_output_again_and_again() {
    let many = PUZZLE.repeat(3000);
    let files = folder(&[("many.txt", &many)]);
    for _ in 0..2 {
        run_in(files.path(), "convert --to boats . -o all.txt", "").expect(0, "");
        assert_eq!(read(files.path().join("all.txt")).lines().count(), 3000);
    }
    fs::write(files.path().join("added.txt"), AMBIGUOUS).unwrap();
    run_in(files.path(), "convert --to boats . -o all.txt", "").expect(0, "");
    assert_eq!(read(files.path().join("all.txt")).lines().count(), 3001);
    // Now it has the only copy of a puzzle.
    fs::remove_file(files.path().join("added.txt")).unwrap();
    run_in(files.path(), "convert --to boats . -o all.txt", "")
        .expect(2, "")
        .says("is an input");
}

#[test]
fn every_result_may_replace_its_own_earlier_one() {
    let files = folder(&[("puzzle", "101\n101\n2\nS00\n000\n000\n")]);
    let targets = "native csplib minizinc janko boats puzzlink minizinc-model dimacs svg pdf";
    let conversions = targets.split(' ').map(|it| format!("convert --to {it}"));
    let solves = [
        "solve",
        "solve --json",
        "solve --alphabet bimaru",
        "solve puzzle",
    ]
    .map(String::from);
    for (index, arguments) in conversions.chain(solves).enumerate() {
        for _ in 0..2 {
            run_in(
                files.path(),
                &format!("{arguments} puzzle -o out{index}"),
                "",
            )
            .expect(0, "");
        }
    }
}

#[test]
fn what_cannot_be_made_again_takes_force() {
    let record = read(root().join("tests/fixtures/record-1.txt"));
    let rules = read(root().join("tests/fixtures/rules-1.toml"));
    let mistyped = PUZZLE.replace("1110", "1x10");
    for held in [
        AMBIGUOUS,
        &mistyped,
        &record,
        &rules,
        "rules classic\nmiss A0\n",
        "SQLite format 3\0",
    ] {
        let files = folder(&[("old", held)]);
        run_in(files.path(), "solve -o old", PUZZLE)
            .expect(2, "")
            .says("--force");
        assert_eq!(read(files.path().join("old")), held);
        run_in(files.path(), "solve -o old --force", PUZZLE).expect(0, "");
        assert_eq!(read(files.path().join("old")), SOLUTION);
    }
}

#[test]
fn incomplete_results_leave_earlier_ones_whole() {
    let files = folder(&[("out", SOLUTION)]);
    for (input, code) in [
        (IMPOSSIBLE.to_owned(), 1),
        (format!("{AMBIGUOUS}# cut\n201\n1110\n"), 2),
    ] {
        run_in(files.path(), "solve -o out", input)
            .expect(code, "")
            .says("left as it was");
        assert_eq!(read(files.path().join("out")), SOLUTION);
    }
    assert_eq!(fs::read_dir(files.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_a_device_or_a_pipe_is_written_through_and_a_failed_write_loses_nothing() {
    let files = folder(&[("many", &PUZZLE.repeat(1000))]);
    let path = files.path();
    std::os::unix::fs::symlink("real", path.join("link")).unwrap();
    for _ in 0..2 {
        run_in(path, "solve -o link", PUZZLE).expect(0, "");
        assert!(path.join("link").is_symlink() && read(path.join("real")) == SOLUTION);
    }
    run_in(path, "solve -o /dev/null", PUZZLE).expect(0, "");
    run_in(path, "solve -o /dev/stdout", PUZZLE).expect(0, SOLUTION);
    run_in(path, "solve -o /dev/full", PUZZLE)
        .expect(2, "")
        .says("/dev/full");

    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" solve many -o real";
    let mut shell = std::process::Command::new("sh");
    let shell = shell
        .current_dir(path)
        .args(["-c", script, env!("CARGO_BIN_EXE_battleship")]);
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(read(path.join("real")), SOLUTION);
}

#[test]
fn a_finished_game_gives_way_only_to_itself_or_to_force() {
    let files = folder(&[]);
    let play = |flags: &str| run_in(files.path(), &format!("{GAME} --save game {flags}"), "");
    assert_eq!(play("--seed 1").code, 0);
    let first = read(files.path().join("game"));
    assert_eq!(play("--seed 1").code, 0);
    assert_eq!(play("--seed 2").says("another game's record").code, 2);
    assert_eq!(read(files.path().join("game")), first);
    assert_eq!(play("--seed 2 --force").code, 0);
    assert_ne!(read(files.path().join("game")), first);
}

#[test]
fn advice_is_saved_over_its_own_position_and_no_other() {
    let other = "rules classic\nmiss J9\n";
    let files = folder(&[("other", other)]);
    let advise = |arguments: &str, input: &str| {
        run_in(
            files.path(),
            &format!("advise --effort fast {arguments}"),
            input,
        )
    };
    let script = "miss A0\nsave other\nsave own\nmiss A1\nundo\nundo\nmiss B5\nsave own\n";
    for _ in 0..2 {
        advise("--rules classic", "miss A0\nsave again\n");
    }
    let said = advise("--rules classic", script);
    assert!(format!("{}{}", said.out, said.err).contains("another game's position"));
    assert_eq!(read(files.path().join("other")), other);
    assert!(read(files.path().join("own")).ends_with("miss B5\n"));
    advise("--rules classic --force", "miss A0\nsave other\n");
    assert_eq!(
        read(files.path().join("other")),
        read(files.path().join("again"))
    );
}

#[test]
fn notes_in_a_position_are_not_saved_over_unasked() {
    let noted = "rules classic\n# Against Sam\nmiss J9\n";
    let files = folder(&[("game", noted)]);
    let said = run_in(
        files.path(),
        "advise --effort fast game",
        "miss A0\nsave game\n",
    );
    assert!(format!("{}{}", said.out, said.err).contains("comments"));
    assert_eq!(read(files.path().join("game")), noted);
}

#[test]
fn a_name_that_cannot_be_meant_is_refused() {
    let files = folder(&[("puzzle", PUZZLE), ("mine", PUZZLE)]);
    fs::write(files.path().join("log"), b"\x37\x7f\x06\x82\0\0").unwrap();
    for (arguments, reason) in [
        ("solve puzzle -o missing/", "names a folder"),
        ("solve puzzle -o log", "a database"),
        ("convert --to minizinc-model puzzle -o mine", "--force"),
        ("compare puzzle --plot both --report both", "a file each"),
        ("arena --players a=parity,a=random", "its own name"),
    ] {
        run_in(files.path(), arguments, "")
            .expect(2, "")
            .says(reason);
    }
}

#[test]
fn a_file_that_takes_the_output_is_not_read() {
    let files = folder(&[("mine", PUZZLE)]);
    let mine = files.path().join("mine");
    let appended = File::options().append(true).open(&mine).unwrap();
    let mut convert = command(files.path(), "convert --to boats mine");
    assert_eq!(
        convert.stdout(appended).output().unwrap().status.code(),
        Some(2)
    );
    assert_eq!(read(mine), PUZZLE);
}
