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
    assert!(plot.starts_with("<svg") && plot.contains(">sat<"));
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
fn a_run_that_times_out_counts_at_its_limit_at_least() {
    let arguments = "- --methods min-conflicts --timeout 0.05";
    let table = run(&format!("compare {arguments}"), IMPOSSIBLE).out;
    let row = table.lines().nth(3).unwrap();
    assert_eq!(row.matches('≥').count(), 3, "{table}");
    assert!(table.contains("≥ is \"at least\""), "{table}");
    let row = rows(arguments, IMPOSSIBLE).remove(0);
    assert!(row["median_seconds"].is_null() && row["timed_out"] == 1);
    assert!(row["median_seconds_at_least"].as_f64() >= Some(0.05));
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
fn every_method_is_cut_off_by_work_at_the_same_point_each_time() {
    let methods = "auto,backtracking,forward-checking,ac3,min-conflicts,sat,learning";
    let open_sea = format!("????????\n????????\n321\n{}", "00000000\n".repeat(8));
    let runs = || {
        let mut runs = rows(
            &format!("- --all --methods {methods} --work 1e3 --runs"),
            &open_sea,
        );
        runs.iter_mut().for_each(|it| it["seconds"] = 0.into());
        runs
    };
    let first = runs();
    assert_eq!(first, runs());
    assert_eq!(first.len(), 7);
    assert!(first.iter().all(|it| it["status"] == "unknown"));
    for run in first.iter().filter(|it| it["checks"].is_u64()) {
        let [nodes, checks] = ["nodes", "checks"].map(|key| run[key].as_u64().unwrap());
        assert!((1000..1010).contains(&nodes.max(checks / 100)), "{run}");
    }
}

#[test]
fn only_work_is_limited_by_default() {
    let limits = |flags: &str| {
        let report = run(&format!("compare - --methods ac3 --json {flags}"), PUZZLE).json();
        (report[0]["work"].as_u64(), report[0]["timeout"].as_f64())
    };
    assert_eq!(limits(""), (Some(2_000_000), None));
    assert_eq!(limits("--timeout 9"), (None, Some(9.0)));
}

#[test]
fn cut_off_runs_count_in_means_and_ratios_and_change_no_other_row() {
    let under = |work| {
        rows(
            &format!("puzzles/6x6 --methods backtracking,ac3 --heuristics none --work {work}"),
            "",
        )
    };
    let (tight, loose) = (under("3e3"), under("1e7"));
    assert!(tight[0]["timed_out"] != 0 && tight[1]["timed_out"] == 0);
    assert_eq!(tight[1]["nodes"], loose[1]["nodes"]);
    assert_eq!(tight[0]["counters_bound"], "at-least");
    assert_eq!(tight[1]["paired"], 40);
    assert_eq!(tight[1]["node_ratio_bound"], "at-most");
    assert_eq!(loose[1]["node_ratio_bound"], "exact");
    assert!(tight[1]["node_ratio_low"].is_null());
    assert!(tight[1]["node_ratio"].as_f64() > loose[1]["node_ratio"].as_f64());
}

#[test]
fn the_findings_speak_for_every_table_of_the_report() {
    let files = folder(&[]);
    let puzzles = run("convert --to native puzzles/6x6", "").out;
    let page = |flags: &str| {
        run_in(
            files.path(),
            &format!("compare - --report r.html {flags}"),
            puzzles.as_str(),
        );
        read(files.path().join("r.html"))
    };
    let only_the_study = page("--methods backtracking --work 3e3");
    assert!(only_the_study.contains("<li>In the study of heuristics, the limit cut off"));
    assert!(!only_the_study.contains("No run was cut off"));
    let both = page("--methods backtracking,ac3 --heuristics none --work 7e3");
    assert!(both.contains("takes fewer nodes (at most "));
    assert!(both.contains("The mean nodes of degree are higher than those of none, yet its ratio"));
}

#[test]
fn a_flag_without_effect_is_an_error() {
    for (command, flag) in [
        ("compare --methods ac3", "--noise 0.2"),
        ("compare --all", "--restart-after 9"),
        ("compare --methods sat,auto", "--model cells"),
        ("compare --methods min-conflicts", "--heuristics mrv"),
        ("compare --methods ac3,sat", "--seed 1"),
        ("compare --methods ac3", "--baseline 1"),
        ("compare --csv --runs", "--baseline 1"),
        ("compare --csv --runs", "--by size"),
        ("compare --model cells", "--heuristics symmetry"),
        ("compare", "--runs"),
        ("compare", "--force"),
        ("solve --method sat", "--noise 0.2"),
        ("count --method auto", "--heuristics mrv"),
    ] {
        let name = flag.split(' ').next().unwrap();
        run(&format!("{command} {flag}"), "")
            .expect(2, "")
            .says(&format!("{name} has no effect"));
    }
    run("compare --columns-first", "")
        .expect(2, "")
        .says("<PUZZLE>");
}

#[test]
fn the_defaults_and_more_inference_each_save_nodes() {
    for (model, more) in [("ships", ",symmetry"), ("cells", "")] {
        let arguments = format!(
            "puzzles/6x6 --methods backtracking,forward-checking,ac3 --model {model} --timeout 60 \
             --heuristics none --heuristics mrv,degree,longest{more}"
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
fn repeats_take_seeds_in_turn_and_give_no_interval_on_one_puzzle() {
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
    assert!(summary[0]["node_ratio"].as_f64().unwrap() < 1.0);
    assert!(summary[0]["node_ratio_high"].is_null() && summary[0]["median_seconds_low"].is_null());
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
    assert_eq!(page.matches("<svg").count(), 5);
    for part in [
        "The puzzle, and a solution.",
        "<h3>A variable for each ship, with equal ships in order</h3>",
        "their placements keep the spacing.</td><td>1</td><td>2</td></tr>",
        "1 of 3x4, 1 of 7x7",
        "ac3 on ships: 1 puzzle",
        "&lt;script&gt;x",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
    run_in(files.path(), "compare --report a.txt b.txt", "").expect(2, "");
}
