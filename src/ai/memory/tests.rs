//! What a memory learns, and the reweighing against a true weighted count.

use itertools::Itertools;

use super::{Habits, Memory};
use crate::ai::arena::{Entrant, duel};
use crate::ai::defence::{Defence, Doctrine, Placing};
use crate::ai::{Belief, Effort, Strategy};
use crate::board::{Cell, Grid};
use crate::game::{Action, Illegal, Observation, Rules, Seat, View};
use crate::model::Ship;
use crate::seed::stream_rng;
use crate::solver::testing::brute_force;

/// Takes its fleets in turn from so many, and never fires to any effect.
struct Rota {
    fleets: u64,
    games: u64,
}

impl Strategy for Rota {
    fn act(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Action {
        Defence::default().act(view, rng)
    }

    fn place(&mut self, view: &View, _: &mut dyn rand::Rng) -> Result<Vec<Action>, Illegal> {
        self.games += 1;
        view.random_placements(&mut stream_rng(self.games % self.fleets, 9))
    }
}

/// The AI's shots in each game, and its memory at the end.
fn play_match(rival: &mut dyn Strategy, games: u64) -> (Vec<usize>, Memory) {
    struct Seated<'a>(&'a mut dyn Strategy);
    impl Strategy for Seated<'_> {
        fn act(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Action {
            self.0.act(view, rng)
        }
        fn place(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Result<Vec<Action>, Illegal> {
            self.0.place(view, rng)
        }
    }
    let rules = Rules::preset("classic").unwrap();
    let mut memory = Memory::default();
    let play = |seed| {
        // Each game has a new player, which knows only what the text holds.
        let mut player = Doctrine::fitted().player(Effort::Fast);
        player.remember(memory.to_string().parse().unwrap());
        let entrants = [
            Entrant {
                name: "a",
                player: &mut player,
            },
            Entrant {
                name: "b",
                player: &mut Seated(rival),
            },
        ];
        let game = duel(&rules, entrants, seed).record.game;
        memory = player.memory().unwrap().clone();
        assert_eq!(memory.to_string().parse(), Ok(memory.clone()));
        game.view(Seat::A).observations().len()
    };
    ((0..games).map(play).collect(), memory)
}

#[test]
fn fleets_that_come_again_are_sunk_almost_without_a_miss() {
    for fleets in 1..=3 {
        let (shots, memory) = play_match(&mut Rota { fleets, games: 0 }, 4 * fleets + 1);
        assert!(
            shots.iter().tail(fleets as usize).all(|&it| it <= 25),
            "{shots:?}"
        );
        assert!(
            memory.noticed().contains("same places"),
            "{}",
            memory.noticed()
        );
    }
}

#[test]
fn a_habit_is_named_and_uniform_fleets_show_none() {
    let noticed = |placing| {
        play_match(
            &mut Defence {
                placing,
                ..Defence::default()
            },
            6,
        )
        .1
        .noticed()
    };
    let inland = Placing {
        reaches_edge: -9.0,
        ..Placing::UNIFORM
    };
    let apart = Placing {
        touching: -9.0,
        reaches_edge: 9.0,
        ..Placing::UNIFORM
    };
    assert!(
        noticed(inland).contains("off the edge"),
        "{}",
        noticed(inland)
    );
    assert!(noticed(apart).contains("at the edge"), "{}", noticed(apart));
    assert!(
        !noticed(Placing::UNIFORM).contains("ships"),
        "{}",
        noticed(Placing::UNIFORM)
    );
}

#[test]
fn reweighing_is_close_to_the_weighted_count() {
    let ships =
        "{ name = 'a', letter = 'a', length = 2 }, { name = 'b', letter = 'b', length = 3 }";
    let rules: Rules = format!("height = 6\nwidth = 6\nship = [{ships}]")
        .parse()
        .unwrap();
    let hit = Observation::Hit {
        cell: Cell::new(0, 1),
        kind: None,
    };
    let seen = [hit, Observation::Miss(Cell::new(3, 3))];
    let belief = Belief::infer(&rules, &seen, Effort::Fast, &mut stream_rng(0, 0)).unwrap();
    let habits = Habits::new(&rules, &Memory::of_person(), Doctrine::fitted());

    let problem = Belief::problem(&rules, &seen).unwrap();
    let mut exact = Grid::filled(rules.size(), 0.0);
    let mut total = 0.0;
    for layout in brute_force(&problem) {
        let of_theory = |(theory, &(_, chance)): (usize, &(_, f64))| {
            chance
                * layout
                    .ships()
                    .iter()
                    .map(|it| habits.weights[it][theory])
                    .product::<f64>()
        };
        let weight: f64 = habits.places.iter().enumerate().map(of_theory).sum();
        total += weight;
        layout
            .ships()
            .iter()
            .flat_map(|&it| problem.cells(it))
            .for_each(|cell| exact[cell] += weight);
    }
    let worst_error = |ships: Vec<(Ship, f64)>| {
        let error = |(cell, weight): (Cell, &f64)| {
            let covering = ships
                .iter()
                .filter(|it| problem.cells(it.0).contains(&cell));
            (covering.map(|it| it.1).sum::<f64>() - weight / total).abs()
        };
        exact.iter().map(error).fold(0.0, f64::max)
    };
    let reweighed = habits.reweighed(&belief).unwrap();
    assert!(worst_error(belief.placements().collect()) > 0.1);
    assert!(worst_error(reweighed.iter().map(|it| (it.ship, it.chance)).collect()) < 0.04);
}

#[test]
fn a_memory_that_was_edited_or_is_of_another_board_is_harmless() {
    let (_, memory) = play_match(
        &mut Rota {
            fleets: 1,
            games: 0,
        },
        1,
    );
    let text = memory.to_string();
    assert!(
        text.replace("\"version\":1", "\"version\":2")
            .parse::<Memory>()
            .is_err()
    );
    for (rules, text) in [
        ("v1", text.clone()),
        ("classic", text.replace("\"fleets\":[\"", "\"fleets\":[\"é")),
        ("classic", text.replace(":0.", ":-7e30,\"x\":0.")),
    ] {
        let mut player = Doctrine::fitted().player(Effort::Fast);
        player.remember(text.parse().unwrap());
        let entrants = [
            Entrant {
                name: "a",
                player: &mut player,
            },
            Entrant {
                name: "b",
                player: &mut Defence::default(),
            },
        ];
        assert!(
            duel(&Rules::preset(rules).unwrap(), entrants, 0)
                .forfeit
                .is_none()
        );
    }
}
