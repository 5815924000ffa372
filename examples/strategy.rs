//! A strategy of one's own, under every rule set: `cargo run --release --example strategy`.

#![allow(clippy::print_stdout)]

use battleship::ai::{Belief, Builtin, Driver, Effort, Played, Strategy};
use battleship::board::Cell;
use battleship::game::{Action, Game, Record, Rules, View};
use rand::Rng;
use rand::seq::IteratorRandom;

/// Fires at the likeliest cell, but favours those of one colour of a checkerboard.
///
/// Drafting and placing are left to the trait, which does both at random.
struct Checkers;

impl Strategy for Checkers {
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Action {
        let cells = view.rules().size().cells();
        let belief = Belief::infer(view.rules(), view.observations(), Effort::Fast, rng);
        let target = match belief {
            Ok(belief) => {
                let favour = |cell: Cell| [1.1, 1.0][usize::from(cell.row + cell.col) % 2];
                // Not the chance of a ship: that is highest where one has been hit already.
                let score = |&cell: &Cell| favour(cell) * belief.damage_chances()[cell];
                cells.max_by(|a, b| score(a).total_cmp(&score(b)))
            }
            Err(_) => cells.choose(rng),
        };
        target.map_or(Action::Resign, Action::Fire)
    }
}

fn duel(rules: Rules, seed: u64) -> Option<Played> {
    let mut rival = Builtin::named("hunt-target")?.player(Effort::Fast);
    let names = ["checkers", "hunt-target"].map(String::from);
    let record = Record::new(Game::new(rules), seed, names);
    Some(Driver::new(record).play([&mut Checkers, &mut rival]))
}

fn main() {
    for name in Rules::preset_names() {
        let played = Rules::preset(name).and_then(|rules| duel(rules, 1));
        if let Some(winner) = played.and_then(|played| played.record.game.winner()) {
            println!("{name:10} won by {winner}");
        }
    }
}

#[test]
fn it_finishes_a_game_under_every_rule_set() {
    for name in Rules::preset_names() {
        let played = duel(Rules::preset(name).unwrap(), 1).unwrap();
        assert!(played.forfeit.is_none(), "{name}");
        assert!(played.record.game.winner().is_some(), "{name}");
    }
}
