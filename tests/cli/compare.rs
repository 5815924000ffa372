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
        run("solve --json puzzles/6x6 puzzles/ladder", "")
            .json()
            .len()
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

fn rows(arguments: &str, input: &str) -> Vec<serde_json::Value> {
    let report = run(&format!("compare --json {arguments}"), input)
        .json()
        .remove(0);
    let rows = report.get("methods").unwrap_or(&report["runs"]);
    rows.as_array().unwrap().clone()
}

#[test]
fn work_is_compared_only_on_what_every_row_finished() {
    let arguments = "- --methods backtracking,min-conflicts --timeout 0.5";
    let alone = rows(arguments, PUZZLE);
    let with_a_timeout = rows(arguments, &format!("{PUZZLE}{IMPOSSIBLE}"));
    for (alone, both) in alone.iter().zip(&with_a_timeout) {
        assert_eq!([&both["puzzles"], &both["compared"]], [2, 1]);
        assert_eq!(
            [&both["nodes"], &both["checks"]],
            [&alone["nodes"], &alone["checks"]]
        );
    }
    assert_eq!(with_a_timeout[1]["success_rate"], 0.5);
    let table = run(
        &format!("compare {arguments}"),
        format!("{PUZZLE}{IMPOSSIBLE}"),
    );
    assert!(
        table
            .out
            .contains("on the 1 of 2 puzzles that every row finished")
    );
}

#[test]
fn the_defaults_and_more_inference_each_save_nodes() {
    for model in ["ships", "cells"] {
        let arguments = format!(
            "puzzles/6x6 --methods backtracking,forward-checking,ac3 --model {model} --timeout 60 \
             --heuristics none --heuristics mrv,degree,longest,symmetry"
        );
        let nodes: Vec<_> = rows(&arguments, "")
            .iter()
            .map(|it| it["nodes"].as_u64())
            .collect();
        assert!(
            nodes.chunks(2).all(|method| method[1] < method[0]),
            "{nodes:?}"
        );
        assert!(nodes[0] > nodes[2] && nodes[2] > nodes[4], "{nodes:?}");
    }
}

#[test]
fn without_a_heuristic_ships_go_in_the_order_of_the_fleet() {
    let first_ship = |heuristics| {
        let arguments = format!("solve --method backtracking --trace --heuristics {heuristics}");
        let trace = run(&arguments, PUZZLE).err;
        trace.split_whitespace().nth(1).unwrap().to_owned()
    };
    assert_eq!(first_ship("none"), "ship1.1");
    assert_eq!(first_ship("longest"), "ship2.1");
    assert_eq!(first_ship("longest-first"), "ship2.1");
}

#[test]
fn repeats_take_seeds_in_turn_and_give_intervals_and_ratios() {
    let arguments = "puzzles/6x6/easy.txt --methods ac3,min-conflicts --noise 0.1,0.3 \
                     --repeat 6 --seed 7 --timeout 60";
    let runs = rows(&format!("{arguments} --runs"), "");
    assert_eq!(runs.len(), 18);
    assert_eq!([&runs[0]["seed"], &runs[5]["seed"]], [7, 12]);
    assert_eq!([&runs[0]["size"], &runs[0]["grade"]], ["6x6", "easy"]);
    let moves = |row: usize| Vec::from_iter(runs[6 * row..][..6].iter().map(|it| &it["nodes"]));
    assert!(moves(1).iter().any(|it| *it != moves(1)[0]));
    assert_ne!(moves(1), moves(2));

    let summary = rows(&format!("{arguments} --baseline 2"), "");
    assert_eq!(
        [&summary[1]["time_ratio"], &summary[1]["node_ratio"]],
        [1.0, 1.0]
    );
    let [low, ratio, high] = ["node_ratio_low", "node_ratio", "node_ratio_high"]
        .map(|key| summary[0][key].as_f64().unwrap());
    assert!(low <= ratio && ratio <= high && high < 1.0);
    run("compare --baseline dfs", "")
        .expect(2, "")
        .says("2  backtracking");
}

#[test]
fn sizes_are_grouped_smallest_first_and_the_ladder_fills_one_share() {
    let groups = rows("--methods auto --by size --timeout 60", "");
    let sizes: Vec<_> = groups.iter().map(|it| &it["size"]).collect();
    assert_eq!(
        sizes,
        ["6x6", "7x7", "8x8", "9x9", "10x10", "11x11", "12x12"]
    );
    assert!(groups[0]["puzzles"].as_u64() >= Some(40));
    for answer in run("solve --unique --json puzzles/6x6 puzzles/ladder", "").json() {
        let rows = answer["grid"].as_array().unwrap().iter();
        let cells: String = rows.map(|row| row.as_str().unwrap()).collect();
        let share = cells.replace('.', "").len() as f64 / cells.len() as f64;
        assert!(
            answer["unique"] == true && (0.27..0.29).contains(&share),
            "{answer}"
        );
    }
}

#[test]
fn the_report_is_one_page_in_which_names_stay_text() {
    let larger = read(root().join("puzzles/ladder/07x07-easy.txt"));
    let files = folder(&[
        ("a.txt", &format!("# <script>x</script>\n{PUZZLE}")),
        ("b.txt", &larger),
    ]);
    let arguments = "compare . --methods ac3,min-conflicts --timeout 60 --report r.html --markdown";
    let printed = run_in(files.path(), arguments, "");
    assert!(
        printed.out.contains("\n| ac3 | 2 | 0 | 0 | "),
        "{printed:?}"
    );
    let page = read(files.path().join("r.html"));
    assert_eq!(page.matches("<svg").count(), 4);
    for part in [
        "1 of 3x4, 1 of 7x7",
        "ac3 on ships: 1 puzzle",
        "&lt;script&gt;x",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
    run_in(files.path(), "compare --report a.txt b.txt", "").expect(2, "");
}
