//! Players and advice under salvo rules.

use itertools::Itertools;

use crate::ai::adviser::Adviser;
use crate::ai::arena::{Entrant, duel};
use crate::ai::review::Review;
use crate::ai::{Belief, Builtin, Effort, Reason, best_action};
use crate::game::{Coordinate, Game, Numbering, Rules, Seat};
use crate::seeded_rng;

#[test]
fn a_volley_covers_the_layouts_and_not_just_the_likeliest_cells() {
    let tugs = "{ name = 'tug', letter = 't', length = 2, count = 2 }";
    let rules: Rules = format!("height = 1\nwidth = 12\nsalvo = true\nship = [{tugs}]")
        .parse()
        .unwrap();
    let game = Game::new(rules.clone());
    for seed in 0..10 {
        let rng = &mut seeded_rng(seed, 0);
        let belief = Belief::infer(&rules, &[], Effort::Fast, rng).unwrap();
        let volley = best_action(game.view(Seat::A), &belief, rng).unwrap();
        let &[one, other] = volley.targets() else {
            panic!("{volley}")
        };
        assert!(one.steps_to(other) > 1, "{volley}");
    }
}

#[test]
fn every_strategy_finishes_with_moves_and_scans_too_and_is_reviewed_by_the_shot() {
    let ships = "{ name = 'tug', letter = 't', length = 2, count = 3 }";
    let text =
        format!("height = 4\nwidth = 4\nsalvo = true\nmoves = 1\nscans = 1\nship = [{ships}]");
    let rules: Rules = text.parse().unwrap();
    for (strategy, seed) in Builtin::all().cartesian_product(0..3) {
        let mut players =
            [strategy, Builtin::named("exact").unwrap()].map(|it| it.player(Effort::Fast));
        let played = duel(
            &rules,
            players.each_mut().map(|player| Entrant {
                name: "any",
                player,
            }),
            seed,
        );
        assert_eq!(played.forfeit, None, "{strategy}");
        let game = &played.record.game;
        let turns = game.history().iter().filter(|it| it.0 == Seat::A);
        let shots: usize = turns.map(|it| it.1.targets().len()).sum();
        assert_eq!(Review::of(game).luck(Seat::A).shots, shots);
    }
}

#[test]
fn advice_stands_until_the_volley_is_whole() {
    let rules = Rules::preset("salvo").unwrap();
    let advised = |entries: &[String]| {
        let adviser = Adviser::new(&rules, entries, Numbering::FromZero, Effort::Fast);
        adviser
            .ok()
            .unwrap()
            .best
            .unwrap()
            .action
            .targets()
            .to_vec()
    };
    let mut entries = vec!["afloat 3".to_owned()];
    let volley = advised(&entries);
    for (index, &cell) in volley.iter().enumerate() {
        assert_eq!(advised(&entries), volley[index..]);
        entries.push(format!("hit {}", Coordinate(cell)));
    }
    assert_eq!((volley.len(), advised(&entries).len()), (3, 3));
}

#[test]
fn advice_says_why_a_volley_is_not_at_the_likeliest_cells() {
    let rules = Rules::preset("salvo").unwrap();
    let adviser = Adviser::new(&rules, &[], Numbering::FromZero, Effort::Fast);
    let reason = adviser.ok().unwrap().best.unwrap().reason;
    assert_eq!(reason, Some(Reason::Volley));
}
