//! The presets, the errors in rule files, and the table of placements.

use itertools::Itertools;

use super::Rules;

const SMALL: &str = "height = 4\nwidth = 4\n[[ship]]\nname = 'tug'\nletter = 't'\nlength = 2\n";

#[test]
fn every_preset_passes_as_a_rule_file() {
    for name in Rules::preset_names() {
        let preset = Rules::preset(name).unwrap();
        assert_eq!(preset.name(), name);
        assert_eq!(preset.text().parse::<Rules>().unwrap(), preset);
    }
}

#[test]
fn each_error_points_at_its_cause() {
    for (from, to, expected) in [
        (
            "height = 4",
            "height = 27",
            "line 1, column 10: height must be from 1 to 26",
        ),
        (
            "width = 4",
            "width = 4\nversion = 2\nwarp = 1",
            "line 3, column 11: this rule file has version 2",
        ),
        (
            "width = 4",
            "width = 4\nmove = 1",
            "line 3, column 1: unknown field `move`",
        ),
        (
            "width = 4",
            "width = 4\nbarrels = [2, 1]",
            "line 3, column 15: the most barrels must be from 2 to 99",
        ),
        (
            "width = 4",
            "width = 4\nbarrels = [1, 15]",
            "line 1, column 10: the fleet and the barrels take 17 cells",
        ),
        ("'t'", "'X'", "line 5, column 10: a ship's letter is"),
        ("'tug'", "\"\\u001b[2J\"", "line 4, column 8: a name is"),
        (
            "length = 2",
            "length = 5",
            "line 4, column 8: this ship doesn't fit on a 4x4 board",
        ),
        (
            "length = 2",
            "shape = ['t.', '.t']",
            "line 6, column 9: a ship's cells must join edge to edge",
        ),
        (
            "length = 2",
            "length = 2\n[[ship]]\nname = 'b'\nletter = 'T'",
            "line 9, column 10: another ship already has this letter",
        ),
        (
            "length = 2",
            "length = 2\ncount = 9",
            "line 1, column 10: the fleet takes 18 cells, but the board has 16",
        ),
        (
            "length = 2",
            "shape = ['.t.', 'ttt', '.t.']\ncount = 3",
            "line 1, column 10: the fleet can't fit on the board",
        ),
    ] {
        let error = SMALL
            .replace(from, to)
            .parse::<Rules>()
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn each_type_has_all_its_placements_in_order_even_if_it_is_drafted() {
    for rules in Rules::preset_names().filter_map(Rules::preset) {
        for (kind, class) in rules.ships().iter().enumerate() {
            let listed = rules.placements(kind).iter().map(|it| it.ship.placement);
            assert_eq!(
                listed.collect_vec(),
                class.shape.placements(rules.size()).collect_vec()
            );
        }
    }
}
