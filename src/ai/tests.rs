//! What every strategy must do, and the rule that each simple one follows.

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;

use super::table::stream_rng;
use super::*;
use crate::board::CellSet;
use crate::game::tests::{CLASSIC_FLEET, RULE_SETS, V2_FLEET, play, started};
use crate::game::{Coordinate, Game, Observation, Pose, Rules, Seat, Stage};

/// Moves a damaged ship wholly onto cells that have been shot, if it can.
pub(super) fn hide_a_ship(view: &View, rng: &mut dyn rand::Rng) -> Option<Action> {
    let misses: CellSet = view
        .revealed()
        .iter()
        .filter(|seen| matches!(seen, Observation::Miss(_)))
        .filter_map(Observation::cell)
        .collect();
    let mut moves = Vec::new();
    for (index, vessel) in view.ocean().vessels().iter().enumerate().filter(|(_, it)| it.damage() > 0 && !it.is_sunk())
    {
        let (rules, kind) = (view.rules(), vessel.ship().kind);
        let shape = &rules.ships()[kind].shape;
        let hidden = shape.placements(rules.size()).filter(|&at| shape.cells(at).all(|cell| misses.contains(cell)));
        let legal = hidden
            .map(|at| Pose::of(shape, at))
            .filter(|&pose| view.ocean().find_berth(rules, kind, pose, Some(index)).is_ok());
        moves.extend(legal.map(|pose| Action::Move(vessel.cells()[0], pose)));
    }
    moves.choose(rng).cloned().filter(|_| view.moves_left() > 0)
}

/// The turns that `builtin` takes against an opponent who hides ships and never hits.
pub(super) fn turns_against_a_hider(builtin: Builtin, rules: &Rules, seed: u64, most: usize) -> Option<usize> {
    let mut table = Table::new(Game::new(rules.clone()), seed, [Who::Computer(builtin), Who::Human]);
    let mut turns = 0;
    while let Some(seat) = table.game().next_to_act().filter(|_| turns <= most) {
        let view = table.game().view(seat);
        if view.stage() != Stage::Ready {
            table.set_up(seat).unwrap();
        } else if seat == Seat::A {
            table.play_computer(seat).unwrap();
            turns += 1;
        } else {
            let theirs = table.game().view(Seat::A).ocean();
            let harmless = rules
                .size()
                .cells()
                .find(|&cell| theirs.vessel_at(cell).is_none() && !theirs.barrels().contains(&cell));
            table.apply(seat, hide_a_ship(view, &mut table.rng()).unwrap_or(Action::Fire(harmless.unwrap()))).unwrap();
        }
    }
    (table.game().winner() == Some(Seat::A)).then_some(turns)
}

#[test]
fn every_strategy_finishes_under_every_rule_set() {
    for (builtin, rules) in iproduct!(Builtin::all(), RULE_SETS.iter()) {
        let most = (rules.moves() + 2) * rules.size().area();
        assert!(turns_against_a_hider(builtin, rules, 1, most).is_some(), "{} under {}", builtin.name(), rules.name());
    }
}

#[test]
fn random_fleets_are_whole_and_reach_every_cell() {
    for rules in RULE_SETS.iter().filter(|rules| rules.draft_budget().is_none()) {
        let mut covered = CellSet::new();
        for seed in 0..200 {
            let mut table = Table::new(Game::new(rules.clone()), seed, [Who::Human; 2]);
            table.set_up(Seat::A).unwrap();
            let vessels = table.game().view(Seat::A).ocean().vessels();
            assert_eq!(vessels.len(), rules.ships().iter().map(|class| class.count).sum::<usize>());
            covered.extend(vessels.iter().flat_map(|vessel| vessel.cells()).copied());
        }
        assert_eq!(covered.len(), rules.size().area(), "{}", rules.name());
    }
}

/// Every cell that `name` fires at next, over many seeds, after A has fired `shots`.
fn choices(name: &str, mut game: Game, shots: &str) -> Vec<String> {
    shots.split_whitespace().for_each(|shot| _ = play(&mut game, &format!("fire {shot}, fire J9")));
    let mut player = Builtin::named(name).unwrap().player();
    let actions = (0..1500).map(|seed| player.act(game.view(Seat::A), &mut stream_rng(seed, 0)));
    let cells = actions.map(|action| if let Action::Fire(cell) = action { cell } else { panic!("{action}") });
    cells.sorted().dedup().map(|cell| Coordinate(cell).to_string()).collect()
}

#[test]
fn each_simple_strategy_follows_its_rule() {
    let classic = |name, shots| choices(name, started("classic", CLASSIC_FLEET), shots);
    assert_eq!(classic("random", "A0").len(), 99);
    assert_eq!(classic("sweep", "A0 A2"), ["A1"]);
    assert_eq!(classic("neighbour", "E2 E3"), ["E1", "E4"]);
    assert_eq!(classic("hunt-target", "A0 A1"), ["A2", "B0", "B1"]);
    assert_eq!(classic("density", ""), ["E4", "E5", "F4", "F5"]);
    assert_eq!(classic("density", "E1 E2"), ["E3"]);
    assert_eq!(classic("weighted-density", "E1 E2"), ["E3"]);
    for name in ["parity", "density-parity"] {
        let cells = classic(name, "J0");
        assert!(cells.len() == 49 && cells.contains(&"A1".to_owned()), "{name}: {cells:?}");
    }
}

#[test]
fn hits_that_fill_a_shape_are_taken_for_a_sunk_ship() {
    let v2 = |shots| choices("density", started("v2", V2_FLEET), shots);
    assert_eq!(v2("A0"), ["B0"]);
    assert!(v2("A0 A1").iter().all(|cell| cell.as_str() > "D"));
}
