//! How the AI learns over matches of the classic game.
//!
//! ```sh
//! cargo bench --bench matches -- [learners|forgetful|repeat|people|uniform|all] [MATCHES] [SEED]
//! ```

#![allow(clippy::print_stdout)]

mod learners;

use std::error::Error;

use battleship::ai::arena::{Entrant, duel, solo};
use battleship::ai::defence::{Defence, Doctrine, Placing};
use battleship::ai::{Effort, Memory, Player, Strategy};
use battleship::game::{Habit, Rules, Seat};
use battleship::seeded_rng;
use battleship::stats::Summary;
use learners::{Chaser, Tallier};
use rand::Rng;
use rayon::prelude::*;

const GAMES: usize = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1).filter(|it| it != "--bench");
    let task = args.next().unwrap_or("all".to_owned());
    let matches: u64 = args.next().map_or(Ok(40), |it| it.parse())?;
    let seed = args.next().map_or(Ok(0), |it| it.parse())?;
    let rules = &Rules::preset("classic").ok_or("no classic rules")?;
    let is_asked = |name| task == name || task == "all";
    let report = |what: &str, result: &(dyn Fn(&mut dyn Rng) -> f64 + Sync)| {
        let results = (0..matches)
            .into_par_iter()
            .map(|it| result(&mut seeded_rng(seed, it)));
        let summary = Summary::from_frequencies(results.map(|it| (it, 1)).collect::<Vec<_>>());
        let [mean, error] =
            [summary.mean(), summary.standard_error()].map(|it| it.unwrap_or(f64::NAN));
        println!("{what}: {mean:.2} ± {error:.2}");
    };
    if is_asked("learners") {
        report("% of games won against the tallier", &|seeds| {
            wins(rules, true, &mut Tallier::new(rules), seeds)
        });
        report("% of games won against the chaser", &|seeds| {
            wins(rules, true, &mut Chaser::new(rules), seeds)
        });
    }
    if is_asked("forgetful") {
        report("% against the tallier, with no memory", &|seeds| {
            wins(rules, false, &mut Tallier::new(rules), seeds)
        });
        report("% against the chaser, with no memory", &|seeds| {
            wins(rules, false, &mut Chaser::new(rules), seeds)
        });
    }
    if is_asked("repeat") {
        report("shots at one fleet, in games 4 to 10", &|seeds| {
            let (mut player, fleet) = (exact(Memory::default()), seeds.next_u64());
            let shots = (0..10).map(|_| {
                let played = solo(rules, Habit::Uniform, entrant(&mut player), fleet);
                played.map_or(0, |it| it.record.game.view(Seat::A).observations().len())
            });
            Vec::from_iter(shots)[3..].iter().sum::<usize>() as f64 / 7.0
        });
    }
    if is_asked("people") {
        let mut people = Defence::default();
        people.placing = Placing::PEOPLE;
        for (what, memory) in [
            ("a person", Memory::of_person()),
            ("a program", Memory::default()),
        ] {
            let what = format!("shots at fleets like people's, taken for {what}");
            report(&what, &|seeds| {
                mean_shots(rules, &people, || exact(memory.clone()), seeds)
            });
        }
    }
    if is_asked("uniform") {
        let fresh = || exact(Memory::default());
        report("shots at uniform fleets", &|seeds| {
            mean_shots(rules, &Defence::default(), fresh, seeds)
        });
    }
    Ok(())
}

fn exact(memory: Memory) -> Box<dyn Strategy + Send> {
    let mut player = Doctrine::fitted().player(Effort::Fast);
    player.remember(memory);
    player
}

fn entrant(player: &mut dyn Player) -> Entrant<'_> {
    Entrant { name: "", player }
}

/// The percentage of a match's games that the AI wins. The two take turns to start.
fn wins(rules: &Rules, remembers: bool, rival: &mut dyn Player, seeds: &mut dyn Rng) -> f64 {
    let mut player = exact(Memory::default());
    let has_won = |&seat: &Seat| {
        if !remembers {
            player.remember(Memory::default());
        }
        let mut entrants = [entrant(&mut player), entrant(rival)];
        entrants.rotate_left(seat as usize);
        duel(rules, entrants, seeds.next_u64()).record.game.winner() == Some(seat)
    };
    let won = Seat::BOTH
        .into_iter()
        .cycle()
        .take(GAMES)
        .filter(has_won)
        .count();
    100.0 * won as f64 / GAMES as f64
}

/// With a new player for each game.
fn mean_shots(
    rules: &Rules,
    defence: &Defence,
    player: impl Fn() -> Box<dyn Strategy + Send>,
    seeds: &mut dyn Rng,
) -> f64 {
    let shots = (0..GAMES).map(|_| {
        let played = duel(
            rules,
            [entrant(&mut player()), entrant(&mut defence.clone())],
            seeds.next_u64(),
        );
        played.record.game.view(Seat::A).observations().len()
    });
    shots.sum::<usize>() as f64 / GAMES as f64
}
