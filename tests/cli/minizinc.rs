use std::collections::BTreeSet;
use std::process::Command;

use crate::harness::*;

#[test]
#[ignore = "needs minizinc on the PATH"]
fn the_model_has_the_solutions_of_its_puzzle() {
    let bundled = ["6x6/expert", "ladder/08x08-hard", "10x10/medium"];
    let bundled = bundled.map(|name| read(root().join(format!("puzzles/{name}.txt"))));
    let made_up = [
        PUZZLE,
        AMBIGUOUS,
        IMPOSSIBLE,
        "?1??\n??2??\n2 0 1\n00000\n000*0\n00000\n.0000\n",
        "????\n????\n1 0 1\n0000\n0M00\n0000\n0000\n",
        "????\n????\n0 2\n^000\n0000\n0000\n000>\n",
        "3\n?????\n1 1\n00000\n",
        "0 0\n0 0\n0 0\n00\n00\n",
    ];
    for puzzle in bundled.iter().map(String::as_str).chain(made_up) {
        let model = run("convert --to minizinc-model", puzzle);
        let files = folder(&[("model.mzn", &model.out)]);
        let mut minizinc = Command::new("minizinc");
        let output = minizinc
            .args(["-a", "model.mzn"])
            .current_dir(files.path())
            .output()
            .unwrap();
        assert!(
            model.code == 0 && output.status.success(),
            "{puzzle}{model:?}{output:?}"
        );
        let theirs = String::from_utf8(output.stdout).unwrap();
        let ours = run("solve --all", puzzle).out;
        let grids = |text: &str, separator| {
            let grids = text.split(separator).map(|it| it.trim().to_owned());
            BTreeSet::from_iter(grids.filter(|it| !it.is_empty() && !it.starts_with('=')))
        };
        assert_eq!(
            grids(&theirs, "----------"),
            grids(&ours, "\n\n"),
            "{puzzle}"
        );
    }
}
