use crate::harness::*;

#[test]
fn runs_on_the_bundled_puzzles_from_any_folder() {
    let empty = folder(&[]);
    let report = run_in(
        empty.path(),
        "compare --methods auto,sat --timeout 60 --json --plot solved.svg",
        "",
    )
    .json()
    .remove(0);
    assert_eq!(
        report["puzzles"],
        run("solve --json puzzles", "").json().len()
    );
    assert_eq!(report["agree"], true);
    assert!(
        report["methods"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["solved"] == report["puzzles"])
    );
    let plot = read(empty.path().join("solved.svg"));
    assert!(plot.starts_with("<svg") && plot.contains("\nsat\n"));
}

#[test]
fn each_setting_gets_a_row() {
    let arguments = "compare - --csv --methods ac3,sat --model ships,cells --heuristics none --heuristics mrv,lcv --timeout 60";
    let csv = run(arguments, format!("{PUZZLE}{IMPOSSIBLE}")).out;
    let rows: Vec<_> = csv
        .lines()
        .map(|row| row.split(',').take(6).collect::<Vec<_>>().join(","))
        .collect();
    let expected = [
        "method,model,heuristics,solved,unsolvable,timed_out",
        "ac3,ships,none,1,1,0",
        "ac3,ships,mrv+lcv,1,1,0",
        "ac3,cells,none,1,1,0",
        "ac3,cells,mrv+lcv,1,1,0",
        "sat,,,1,1,0",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_run_that_times_out_is_not_given_a_time() {
    let table = run(
        "compare - --methods min-conflicts --timeout 0.05",
        IMPOSSIBLE,
    )
    .out;
    let row: Vec<_> = table.lines().nth(3).unwrap().split_whitespace().collect();
    assert_eq!(
        row,
        [
            "min-conflicts",
            "0",
            "0",
            "1",
            "timeout",
            "timeout",
            "timeout"
        ]
    );
}

#[test]
fn a_name_is_not_a_formula_in_csv() {
    assert!(
        run(
            "compare - --csv --runs --methods auto",
            format!("# =1+1,x\n{PUZZLE}")
        )
        .out
        .contains("\"'=1+1,x\"")
    );
}

#[test]
fn a_plot_never_replaces_a_puzzle() {
    let files = folder(&[("a.txt", PUZZLE), ("b.txt", PUZZLE)]);
    run_in(files.path(), "compare --plot a.txt b.txt", "")
        .expect(2, "")
        .says("choose another name");
    assert_eq!(read(files.path().join("a.txt")), PUZZLE);
}
