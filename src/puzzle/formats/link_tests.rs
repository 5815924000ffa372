//! Bent ships, and the links and saved files that people share.

use base64::Engine;
use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec;

use super::{Format, Reader};
use crate::Budget;
use crate::puzzle::{BentShips, Caveat, GridReader, Puzzle, Verdict, minizinc_model};
use crate::solver::{Method, Solver};

const BENT: &str = "https://puzz.link/p?battleship/5/4/2112243017y/3/22s/22u/11g";
const PLAIN: &str = "4 1 1 1\n2 1 2 0 2\n2 1 1\n<0000\n00000\n00000\n.0S00\n";
const ID: &str = "5x4f3,2,1,1:2,1,2,0,2,4,1,1,1,LnWaS";

fn read(text: &str) -> Result<Puzzle, String> {
    text.parse()
        .map_err(|error: crate::text::ReadError| error.to_string())
}

fn solutions(puzzle: &Puzzle) -> Vec<String> {
    let (layouts, _) = Solver::default().all(&puzzle.problem()).unwrap();
    let by_sat = Solver::new(Method::Sat).count(&puzzle.problem()).unwrap();
    assert_eq!(by_sat.solutions, layouts.len() as u128);
    let grids = layouts
        .iter()
        .map(|it| puzzle.alphabet().write(&puzzle.draw(it)));
    grids
        .map(|grid| grid.trim_end().replace('\n', "/"))
        .sorted()
        .collect()
}

fn penpa(drawing: &str) -> String {
    let text = format!("square,4,3,38,0,1,1\n[0,1,0,1]\n{{}}\n{drawing}\n\n[18,1,1,6,1,1]");
    let payload =
        base64::engine::general_purpose::STANDARD.encode(compress_to_vec(text.as_bytes(), 6));
    format!("https://example.org/penpa/#m=solve&p={payload}&a=x")
}

#[test]
fn every_form_of_a_link_or_a_saved_game_reads_as_the_same_puzzle() {
    let path = "5/4/2120241113t0g6h/4/11g/11g/21o/31s";
    for text in [
        format!("https://puzz.link/p?battleship_edit/{path}"),
        format!("https://puzz.link/p?lang=en&battleship_play/{path}&x=1"),
        format!("https://puzz.link/p?battleship/t/{path}"),
        "https://puzz.link/p?battleship/5/4/2120241113t0g6h/4/1:1/11g/1:11/3:111".to_owned(),
        format!("https://example.org/boats.html#{ID}"),
        format!("https://example.org/boats.html#{}", ID.replace(':', "%3A")),
        format!(
            "http://localhost:8080/puzzle#{}",
            PLAIN.replace('\n', "%0A").replace(' ', "%20")
        ),
        format!(
            "https://example.org/class/?page=puzzle#{}",
            PLAIN.replace('\n', "%0A").replace(' ', "%20")
        ),
        include_str!("../../../fuzz/seeds/saved/boats").to_owned(),
        include_str!("../../../fuzz/seeds/saved/pzprv3").to_owned(),
        include_str!("../../../fuzz/seeds/saved/pzprv3")
            .replace("\n4 3", "\nc4 3")
            .replace("pzprv3", "pzprv3.1"),
        include_str!("../../../fuzz/seeds/links/pzprv3").to_owned(),
    ] {
        let puzzle = read(&text).unwrap();
        assert_eq!(puzzle.to_string(), PLAIN, "{text}");
        assert_eq!(
            read(&Format::Puzzlink.write(&puzzle).unwrap()).as_ref(),
            Ok(&puzzle)
        );
        assert!(puzzle.caveats().is_empty());
    }
}

#[test]
fn a_variant_is_refused_unless_its_rules_are_ignored_and_stays_a_variant() {
    let link = "https://puzz.link/p?battleship/v:odd/5/4/2120241113t0g6h/4/11g/11g/21o/31s";
    assert!(read(link).unwrap_err().contains("`v:odd`"));
    let reader = Reader::new(link.as_bytes()).ignore_extra_rules(true);
    let puzzle = reader.only().unwrap();
    assert_eq!(puzzle.to_string(), PLAIN);
    assert!(matches!(puzzle.caveats(), [Caveat::ExtraRules(_)]));
    assert!(Format::Puzzlink.write(&puzzle).unwrap().contains("/v:/"));
}

#[test]
fn a_run_of_missing_counts_ends_before_the_cells() {
    let puzzle = read("https://puzz.link/p?battleship/2/2/1z6i/1/11g").unwrap();
    assert_eq!(puzzle.to_string(), "? ?\n1 ?\n1\nS0\n00\n");
}

#[test]
fn a_link_to_another_puzzle_is_named_unless_it_is_a_remark() {
    let link = "http://pzv.jp/p.html?nurikabe_edit/2/2/1i";
    assert!(
        read(link)
            .unwrap_err()
            .contains("`nurikabe`, not Battleships")
    );
    assert!(!Format::is_one_liner(&format!("After {link}")));
}

#[test]
fn whatever_follows_a_saved_game_is_read_too() {
    let file = include_str!("../../../fuzz/seeds/saved/pzprv3");
    let history = "history:{\n \"datas\": [\n  [\"CS,1,1,0,1\"]\n ]\n}\n";
    let boats = include_str!("../../../fuzz/seeds/saved/boats");
    let text = format!("{file}{PLAIN}{file}{history}{ID}\n{file}{boats}{file}{file}");
    let puzzles = Reader::new(text.as_bytes()).map(|it| it.unwrap().to_string());
    assert_eq!(puzzles.collect_vec(), [PLAIN; 8]);
}

#[test]
fn a_seed_is_no_puzzle_and_a_cut_file_is_noticed() {
    for text in [
        "6x6f3dn#12345",
        "https://example.org/boats.html#6x6%2312345",
    ] {
        assert!(
            read(text)
                .unwrap_err()
                .contains("random seed and not a puzzle")
        );
    }
    assert!(read(&format!("5x4#12\n{PLAIN}")).is_ok());
    let saved = include_str!("../../../fuzz/seeds/saved/boats");
    assert!(
        read(&saved[..saved.find("WaS").unwrap()])
            .unwrap_err()
            .contains("expected 23 characters")
    );
    assert!(
        read(&saved.replace("5:Boats", "5:Mines"))
            .unwrap_err()
            .contains("not of Boats")
    );
}

#[test]
fn a_penpa_link_takes_the_given_fleet_or_a_usual_one() {
    let counts = r#""21":["2",1,"1"],"29":["2",1,"1"],"34":["?",1,"1"],"35":["0",1,"1"]"#;
    let link = penpa(&format!(
        r#"{{zS:{{}},zN:{{{counts},"46":["a,]\"",1]}},zY:{{"18":[4,"battleship_G",1]}}}}"#
    ));
    let usual: Puzzle = link.parse().unwrap();
    assert_eq!(usual.to_string(), "2 2\n? 0 ?\n2 1\n^00\n000\n");
    assert_eq!(usual.caveats(), [Caveat::UsualFleet(vec![2, 1])]);
    let given = Reader::new(link.as_bytes())
        .fleet(vec![0, 2])
        .only()
        .unwrap();
    assert!(given.fleet() == [0, 2] && given.caveats().is_empty());
    assert!(
        read(&penpa(r#"{zN:{"21":["3",1,"1"]}}"#))
            .unwrap_err()
            .contains("has no fleet")
    );
    assert!(
        read(&link[..link.len() - 12])
            .unwrap_err()
            .contains("cut short")
    );
}

#[test]
fn each_limit_is_tried_from_both_sides() {
    let padded = |bytes: usize| {
        let drawing = r#"{zN:{"21":["1"],"29":["0"]}}"#;
        let padding = " ".repeat(bytes - drawing.len() - 49);
        read(&penpa(&format!("{drawing}{padding}")))
    };
    assert!(padded(1 << 20).is_ok());
    assert!(padded((1 << 20) + 1).unwrap_err().contains("1 MB"));

    let pieces = |total: usize| {
        read(&format!(
            "?battleship/2/2/j/{total}{}",
            "/11g".repeat(total)
        ))
    };
    assert!(pieces(1024).is_ok() && pieces(1025).unwrap_err().contains("up to 1024"));

    let block = ["*".repeat(16).as_str(); 16].join("/");
    let with_fleet = |fleet: &str| read(&format!("? ?\n? ?\n{fleet}\n00\n00"));
    assert!(with_fleet(&format!("{block} {block}")).is_ok());
    assert!(
        with_fleet(&format!("{block}/*"))
            .unwrap_err()
            .contains("256 cells")
    );
    assert!(
        with_fleet(&format!("{block} **/*."))
            .unwrap_err()
            .contains("256 cells")
    );

    let saved = |side: usize| {
        let row = format!("{}\n", ". ".repeat(side + 1));
        read(&format!(
            "pzprv3\nbattleship\n{side}\n{side}\nc\n{}",
            row.repeat(side + 1)
        ))
    };
    assert!(saved(64).is_ok() && saved(65).unwrap_err().contains("65x65"));

    let moves = |count: usize| {
        read(
            &(include_str!("../../../fuzz/seeds/saved/boats").to_owned()
                + &"MOVE    :4:P0,0\n".repeat(count)),
        )
    };
    assert!(moves(65_000).is_ok() && moves(66_000).unwrap_err().contains("1 MB"));
}

#[test]
fn bent_ships_survive_both_formats_and_are_no_straight_puzzle() {
    let native = "4 3 0 1\n2 1 1 2 2\n1 **/*. **/**\nF0000\n00000\n00000\n00000\n";
    assert_eq!(read(BENT).unwrap().to_string(), native);
    let pentominoes = "https://puzz.link/p?battleship/3/3/l789a5j//p";
    for text in [
        native,
        pentominoes,
        "https://puzz.link/p?battleship/3/3/lo//t",
    ] {
        let puzzle = read(text).unwrap();
        for format in [Format::Native, Format::Puzzlink] {
            assert_eq!(read(&format.write(&puzzle).unwrap()), Ok(puzzle.clone()));
        }
        assert!(Format::Boats.write(&puzzle).is_err());
        assert_eq!(minizinc_model(&puzzle), Err(BentShips));
    }
    let fleet = read(pentominoes).unwrap().problem().fleet().to_vec();
    let turns = fleet
        .iter()
        .filter(|it| it.count > 0)
        .map(|it| it.shape.turns());
    assert_eq!(turns.sum::<u8>(), 63);
}

#[test]
fn a_ship_may_be_mirrored_and_a_middle_is_no_corner() {
    let solve = |fleet: &str, grid: &str| {
        solutions(&read(&format!("? ?\n? ? ?\n{fleet}\n{}", grid.replace('/', "\n"))).unwrap())
    };
    assert_eq!(solve("***/*..", "000/000").len(), 4);
    assert_eq!(solve("***/*..", "007/000"), ["<M*/..v"]);
    assert_eq!(solve("**/*.", "0M0/000").len(), 0);
    assert_eq!(solve("***/.*.", "0M0/000"), ["<M>/.v."]);
    assert_eq!(solve("**/*.", "J00/000").len(), 0);
}

#[test]
fn a_grid_with_bent_ships_is_told_the_rule_that_it_breaks() {
    let puzzle = read(BENT).unwrap();
    let verdict = |grid: &str| {
        let grid = GridReader::new(grid.replace('/', "\n").as_bytes()).read_for(&puzzle);
        match puzzle
            .judge(&grid.unwrap().unwrap(), &Budget::default())
            .unwrap()
        {
            Verdict::Wrong { reason, .. } => reason,
            other => format!("{other:?}"),
        }
    };
    assert_eq!(verdict("**.**/*..**/...../..*.."), "Solved");
    assert_eq!(verdict("F>.F7/v..LJ/...../..S.."), "Solved");
    assert_eq!(verdict("M>.MM/v..MM/...../..S.."), "Solved");
    assert_eq!(
        verdict("**000/*0000/00000/00000"),
        "RightSoFar { blanks: 17 }"
    );
    assert!(verdict("**.**/*..**/..*../.....").starts_with("ships touch"));
    assert!(verdict("**.**/*..**/...../.**..").contains("no ship of the fleet has"));
    assert!(verdict("**.**/.*.**/...../..*..").contains("given as a corner"));
    assert!(verdict("<>.**/v..**/...../..*..").contains("make it a corner"));
}
