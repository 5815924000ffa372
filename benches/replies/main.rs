//! Looks for the AI's weaknesses under `v2`, and fits its doctrine by answering them.
//!
//! ```sh
//! cargo bench --bench replies -- defence    # the best defence against the AI
//! cargo bench --bench replies -- shooter    # the best shooter against the AI's defence
//! cargo bench --bench replies -- fit > doctrine.json && mv doctrine.json src/ai/defence/
//! ```
//!
//! In place of `fit`, `round` goes on with one more round, `placing` fits only how the AI places,
//! `hiding` only where it flees, and `shooting` only what it expects and when it scans. A seed may
//! follow, and then a doctrine's file to use in place of the built-in one. After those, `trial` takes
//! a file with a defence, as `defence` prints it, and measures the turns against that.

#![allow(clippy::print_stdout, clippy::print_stderr)]

mod search;

use std::error::Error;

use battleship::ai::arena::{Entrant, duel};
use battleship::ai::defence::{Defence, Doctrine, Hiding, Timing};
use battleship::ai::{Builtin, Effort, Player};
use battleship::game::{Action, Game, Rules, Seat};
use battleship::seeded_rng;
use battleship::stats::Summary;
use rand::Rng;
use rayon::prelude::*;
use search::{HIDING, PLACES, SHOOTING, Search, TIMING};

const ROUNDS: usize = 3;
/// For each figure: the turns against a defence, and the wins in duels.
const SIEGES: u64 = 240;
const DUELS: u64 = 400;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1).filter(|it| it != "--bench");
    let task = args.next();
    let seed = args.next().map_or(Ok(0), |it| it.parse())?;
    let mut doctrine = match args.next() {
        Some(path) => serde_json::from_slice(&std::fs::read(path)?)?,
        None => Doctrine::fitted().clone(),
    };
    match task.as_deref() {
        Some("defence") => report_defence(&doctrine, seed)?,
        Some("trial") => {
            let path = args.next().ok_or("give a defence's file last")?;
            let defence = serde_json::from_slice(&std::fs::read(path)?)?;
            println!("{} turns", turns_against(&doctrine, &defence, seed));
        }
        Some("shooter") => report_shooters(&doctrine, seed)?,
        Some("fit") => write(&fit(doctrine, seed))?,
        Some("round") => {
            play_round(&mut doctrine, seed);
            write(&doctrine)?;
        }
        Some("placing") => {
            doctrine.own.placing = best_placing(&doctrine, &Defence::default(), seed).placing;
            write(&doctrine)?;
        }
        Some("hiding") => {
            doctrine.own = best_hiding(&doctrine, seed);
            write(&doctrine)?;
        }
        Some("shooting") => write(&best_prior(&doctrine, seed))?,
        _ => eprintln!(
            "give a task: defence, shooter, trial, fit, round, placing, hiding or shooting"
        ),
    }
    Ok(())
}

fn write(doctrine: &Doctrine) -> Result<(), Box<dyn Error>> {
    println!("{}", serde_json::to_string_pretty(doctrine)?);
    Ok(())
}

/// Fictitious play: each round finds the best reply to the AI, and the AI then expects that too.
fn fit(mut doctrine: Doctrine, seed: u64) -> Doctrine {
    let seeds = &mut seeded_rng(seed, 0);
    let mut plain = Defence::default();
    // A small ship flees when it is hit, and again after a long hunt. A search can only tune what
    // sometimes happens.
    plain.moving.just_hit = 2.0;
    plain.moving.found = -4.0;
    plain.moving.unfound = -16.0;
    plain.moving.hunted = 10.0;
    plain.moving.large = -8.0;
    let search = Search {
        weights: &[TIMING, HIDING].concat(),
        generations: 20,
        pairs: 50,
        seed: seeds.next_u64(),
    };
    let naive = Builtin::named("density").expect("it is built in");
    let hider = search.run(&plain, |_, trial, seed| {
        worth(&siege("v2", &mut naive.player(Effort::Fast), trial, seed))
    });
    doctrine.timings = [&Defence::default(), &hider, &plain].map(|it| timing_of(it, 1.0 / 3.0));
    doctrine.own = best_placing(&doctrine, &plain, seeds.next_u64());
    eprintln!("{hider:?}\n{:?}", doctrine.own.placing);
    (0..ROUNDS).for_each(|_| play_round(&mut doctrine, seeds.next_u64()));
    doctrine.own = best_hiding(&doctrine, seeds.next_u64());
    best_prior(&doctrine, seeds.next_u64())
}

fn timing_of(defence: &Defence, chance: f64) -> Timing {
    Timing {
        chance,
        moving: defence.moving.clone(),
        scanning: defence.scanning.clone(),
    }
}

/// The best shooter against the suspects and its own defence, who take turns.
fn best_prior(doctrine: &Doctrine, seed: u64) -> Doctrine {
    let suspects = doctrine.suspects();
    let defences = suspects.iter().map(|it| &it.defence);
    let defences = Vec::from_iter(defences.chain([&doctrine.own]));
    best_shooter(doctrine, &defences, seed)
}

fn best_shooter(start: &Doctrine, defences: &[&Defence], seed: u64) -> Doctrine {
    let search = Search {
        weights: SHOOTING,
        generations: 12,
        pairs: 30,
        seed,
    };
    let shooter = search.run(start, |_, trial, seed| {
        let defence = defences[seed as usize % defences.len()];
        let mut shooter = with_whole_prior(trial.clone()).player(Effort::Fast);
        -turns(&siege("v2", &mut shooter, defence, seed))
    });
    with_whole_prior(shooter)
}

/// Scales the chances of the timings, and of the hideouts, to a sum of 1.
fn with_whole_prior(mut doctrine: Doctrine) -> Doctrine {
    let scale = |chances: Vec<&mut f64>| {
        let sum: f64 = chances.iter().map(|it| **it).sum();
        for chance in chances {
            *chance = (1000.0 * *chance / sum).round() / 1000.0;
        }
    };
    scale(Vec::from_iter(
        doctrine.timings.iter_mut().map(|it| &mut it.chance),
    ));
    scale(Vec::from_iter(
        doctrine.hideouts.iter_mut().map(|it| &mut it.chance),
    ));
    doctrine
}

/// The best reply becomes the AI's own defence, and the last of the timings that it expects.
fn play_round(doctrine: &mut Doctrine, seed: u64) {
    let reply = best_reply(doctrine, &[TIMING, HIDING].concat(), seed);
    eprintln!("{reply:?}");
    let [.., latest] = &mut doctrine.timings;
    *latest = timing_of(&reply, latest.chance);
    doctrine.own = reply;
}

fn best_reply(doctrine: &Doctrine, weights: &[search::Weight], seed: u64) -> Defence {
    let search = Search {
        weights,
        generations: 12,
        pairs: 20,
        seed,
    };
    search.run(&doctrine.own, |_, trial, seed| {
        worth(&siege(
            "v2",
            &mut doctrine.player(Effort::Fast),
            trial,
            seed,
        ))
    })
}

/// The best reply to the AI is itself easily answered. So in two games of five, the shooter here knows
/// each generation's weights: a place that they favour is searched first, and loses favour. The other
/// shooter has only been fooled before, by a ship on an old miss, and looks there first.
fn best_hiding(doctrine: &Doctrine, seed: u64) -> Defence {
    let search = Search {
        weights: HIDING,
        generations: 16,
        pairs: 100,
        seed,
    };
    // Any lean can be used against it, so each has to earn its place.
    let mut start = doctrine.own.clone();
    start.hiding = Hiding::default();
    let mut wary = doctrine.clone();
    let [on_shot, unshot] = &mut wary.hideouts;
    (on_shot.chance, unshot.chance) = (1.0, 0.0);
    search.run(&start, |present, trial, seed| {
        let mut shooter = match seed % 5 {
            0 | 1 => knowing(doctrine, present).player(Effort::Fast),
            _ => wary.player(Effort::Fast),
        };
        worth(&siege("v2", &mut shooter, trial, seed))
    })
}

/// A shooter who knows all of `defence`: how it places, when it moves and scans, and where it hides.
fn knowing(doctrine: &Doctrine, defence: &Defence) -> Doctrine {
    let mut shooter = doctrine.clone();
    shooter.own = defence.clone();
    shooter.mirror_chance = 100.0;
    for timing in &mut shooter.timings {
        *timing = timing_of(defence, timing.chance);
    }
    for hideout in &mut shooter.hideouts {
        hideout.hiding = defence.hiding.clone();
    }
    shooter
}

/// Against shooters of whom half go by density alone, and a quarter know how it places. The classic
/// game is quick, and what is learned there carries over.
fn best_placing(doctrine: &Doctrine, start: &Defence, seed: u64) -> Defence {
    let search = Search {
        weights: PLACES,
        generations: 25,
        pairs: 80,
        seed,
    };
    let naive = Builtin::named("density").expect("it is built in");
    search.run(start, |present, trial, seed| {
        let mut doctrine = doctrine.clone();
        doctrine.own = present.clone();
        if seed % 4 == 0 {
            doctrine.mirror_chance = 100.0;
        }
        let mut shooter = match seed % 4 {
            0 | 1 => doctrine.player(Effort::Fast),
            _ => naive.player(Effort::Fast),
        };
        turns(&siege("classic", &mut shooter, trial, seed))
    })
}

fn report_defence(doctrine: &Doctrine, seed: u64) -> Result<(), Box<dyn Error>> {
    let reply = best_reply(doctrine, &[TIMING, HIDING, PLACES].concat(), seed);
    println!("{}", serde_json::to_string_pretty(&reply)?);
    for (name, defence) in [("its own defence", &doctrine.own), ("the reply", &reply)] {
        println!(
            "turns against {name}: {}",
            turns_against(doctrine, defence, seed)
        );
    }
    let mut rival = doctrine.clone();
    rival.own = reply;
    let wins = |seed| {
        let mut players = [&rival, doctrine].map(|it| it.player(Effort::Fast));
        let seat = (seed % 2) as usize;
        players.rotate_left(seat);
        let [a, b] = &mut players;
        100.0 * f64::from(play("v2", [a, b], seed).winner() == Some(Seat::BOTH[seat]))
    };
    println!(
        "the reply, behind the AI's shooter, wins: {}%",
        measure(seed, DUELS, wins)
    );
    Ok(())
}

/// The search starts from a shooter who knows the defence.
fn report_shooters(doctrine: &Doctrine, seed: u64) -> Result<(), Box<dyn Error>> {
    let knowing = knowing(doctrine, &doctrine.own);
    let found = best_shooter(&knowing, &[&doctrine.own], seed);
    write(&found)?;
    let shooters = [
        ("the AI", doctrine),
        ("one who knows the defence", &knowing),
        ("the best found", &found),
    ];
    for (name, shooter) in shooters {
        println!(
            "{name}: {} turns",
            turns_against(shooter, &doctrine.own, seed)
        );
    }
    Ok(())
}

fn turns_against(shooter: &Doctrine, defence: &Defence, seed: u64) -> String {
    let game = |seed| {
        turns(&siege(
            "v2",
            &mut shooter.player(Effort::Fast),
            defence,
            seed,
        ))
    };
    measure(seed, SIEGES, game)
}

/// The mean of `game` and its standard error, on seeds that no search has had.
fn measure(seed: u64, games: u64, game: impl Fn(u64) -> f64 + Sync) -> String {
    let seeded = |index| game(seeded_rng(seed, 1 + index).next_u64());
    let results: Vec<f64> = (0..games).into_par_iter().map(seeded).collect();
    let summary = Summary::from_frequencies(results.into_iter().map(|it| (it, 1)));
    let [mean, error] = [summary.mean(), summary.standard_error()].map(|it| it.unwrap_or(f64::NAN));
    format!("{mean:.1} ± {error:.1}")
}

fn siege(rules: &str, shooter: &mut dyn Player, defence: &Defence, seed: u64) -> Game {
    play(rules, [shooter, &mut defence.clone()], seed)
}

fn play(rules: &str, players: [&mut dyn Player; 2], seed: u64) -> Game {
    let rules = Rules::preset(rules).expect("it is a preset");
    duel(
        &rules,
        players.map(|player| Entrant { name: "", player }),
        seed,
    )
    .record
    .game
}

fn turns(game: &Game) -> f64 {
    let is_turn = |action: &Action| {
        matches!(
            action,
            Action::Fire(_) | Action::Sonar(_) | Action::Move(..)
        )
    };
    game.history()
        .iter()
        .filter(|(seat, action)| *seat == Seat::A && is_turn(action))
        .count() as f64
}

/// The turns that the defence held out, less those that it spent on moves.
fn worth(game: &Game) -> f64 {
    turns(game) - (game.rules().moves() - game.view(Seat::B).moves_left()) as f64
}
