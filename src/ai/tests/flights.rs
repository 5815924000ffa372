//! The hunt for a ship that has fled.

use itertools::Itertools;

use super::builtin;
use crate::ai::defence::Doctrine;
use crate::ai::{Belief, Effort, Memory, Reason, Strategy};
use crate::game::{Action, Game, Position, Rules, Seat};
use crate::seed::stream_rng;

#[test]
fn when_an_opponent_scans_and_moves_tells_nothing_of_where_it_hides() {
    let rules = Rules::preset("v2").unwrap();
    let misses = ('A'..='T').map(|row| format!("miss {row}{}", row as usize * 3 % 10));
    for scans_at in [vec![], vec![1, 2, 3], vec![2], vec![9, 15]] {
        let mut lines = misses.clone().collect_vec();
        for &turn in scans_at.iter().rev() {
            lines.insert(turn, "special".to_owned());
        }
        let text = format!("rules v2\n{}\nhit K0 submarine\nspecial", lines.join("\n"));
        let view = text.parse::<Position>().unwrap().view(&rules).unwrap();
        let rng = &mut stream_rng(1, 0);
        let belief = Belief::infer(&rules, view.observations(), Effort::Fast, rng).unwrap();
        let [still, first, _, second, _] = belief.suspects;
        let on_shot = (first + second) / (1.0 - still);
        let prior = Doctrine::fitted().hideouts[0].chance;
        assert!((on_shot - prior).abs() < 0.1, "{scans_at:?}: {on_shot}");
    }
}

#[test]
fn some_shots_after_it_are_drawn_by_chance_and_the_review_finds_no_fault_with_them() {
    let rng = &mut stream_rng(1, 0);
    let mut game = Game::new(Rules::preset("v2").unwrap());
    let mut fugitive = Doctrine::fitted().own.clone();
    for seat in Seat::BOTH {
        for action in builtin("random").place(game.view(seat), rng).unwrap() {
            game.apply(seat, action).unwrap();
        }
    }
    let memory = Memory::default();
    let mut drawn = 0;
    while game.winner().is_none() && drawn < 5 {
        let view = game.view(Seat::A);
        let belief = Belief::infer(view.rules(), view.observations(), Effort::Fast, rng).unwrap();
        let advice = memory.advise(view, &belief, rng).unwrap();
        if let (Action::Fire(cell), Some(Reason::Surprise)) = (&advice.action, advice.reason) {
            assert!(memory.approves(view, &belief, *cell));
            drawn += 1;
        }
        game.apply(Seat::A, advice.action).unwrap();
        if game.winner().is_none() {
            let action = fugitive.act(game.view(Seat::B), rng);
            game.apply(Seat::B, action).unwrap();
        }
    }
    assert_eq!(drawn, 5);
}
