//! What holds for every command.

use std::io::Read;

use crate::harness::{PUZZLE, command, read, root, run};

fn commands() -> Vec<String> {
    let help = run("--help", "").out;
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names
        .filter(|name| !["", "help"].contains(name))
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_command_has_an_example_a_manual_section_and_completions() {
    let (manual, completions) = (run("man", "").out, run("completions fish", "").out);
    assert!(commands().len() >= 15);
    for name in commands() {
        let help = run(&format!("{name} --help"), "").out;
        assert!(
            help.split_once("Example")
                .unwrap()
                .1
                .contains(&format!("battleship {name}")),
            "{name}"
        );
        assert!(
            manual.contains(&format!(".SH \"{}\"", name.to_uppercase())),
            "{name}"
        );
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
    }
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    for arguments in [
        "solve puzzles",
        "count puzzles",
        "explain puzzles",
        "convert --to janko puzzles",
        "generate --count 100000",
        "play --a easy --b easy",
        "replay --boards tests/fixtures/record-1.txt",
        "arena --players random --games 2",
        "completions zsh",
        "man",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(root(), arguments).stdout(writer).spawn().unwrap();
        let mut errors = String::new();
        child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut errors)
            .unwrap();
        assert_eq!(
            (child.wait().unwrap().code(), errors.as_str()),
            (Some(0), ""),
            "{arguments}"
        );
    }
}

#[test]
fn the_readme_examples_print_what_they_show() {
    trycmd::TestCases::new().case("README.md");
}

#[test]
fn stated_limits_hold_from_both_sides() {
    let puzzle = |side: usize| {
        format!("1{}\n", " 0".repeat(side - 1)).repeat(2)
            + "1\n"
            + &("0".repeat(side) + "\n").repeat(side)
    };
    let padded =
        |bytes: usize, text: &str| format!("#{}\n{text}", "x".repeat(bytes - text.len() - 2));
    let scans =
        |count: usize| "rules v2\n".to_owned() + &"sonar A0 s=0 d=0 b=0 c=0\n".repeat(count);
    let record = read(root().join("tests/fixtures/record-1.txt"));
    for (arguments, within, past, message) in [
        ("solve", puzzle(64), puzzle(65), "more than 64"),
        (
            "solve",
            padded(1_040_000, PUZZLE),
            padded(1_050_000, PUZZLE),
            "1 MB",
        ),
        (
            "analyze --effort fast -",
            scans(100),
            scans(101),
            "at most 100 scans",
        ),
        (
            "analyze --effort fast -",
            padded(262_000, "rules v1"),
            padded(263_000, "rules v1"),
            "256 kB",
        ),
        (
            "replay -",
            record.clone() + &"#\n".repeat(2_090_000),
            record + &"#\n".repeat(2_100_000),
            "4096 kB",
        ),
    ] {
        assert_eq!(run(arguments, within).code, 0, "{message}");
        assert_eq!(run(arguments, past).says(message).code, 2);
    }
}
