//! Players under the driver, in the arena, in a remote seat and behind the bot protocol.

use std::sync::mpsc::{Sender, channel};

use rand::Rng;

use super::{builtin, drive};
use crate::ai::arena::{self, Entrant};
use crate::ai::{Bot, News, Player, PlayerError, RemoteSeat};
use crate::board::{Cell, CellSet};
use crate::game::tests::{CLASSIC_FLEET, RULE_SETS, at, place, started};
use crate::game::{Action, Game, Habit, Illegal, Observation, Record, Rules, Seat, View};
use crate::seed::stream_rng;

const PLACE_CLASSIC: &str = "place A0H, place B0H, place C0H, place D0H, place E0H";

/// Gives the same answers whenever it is asked.
struct Scripted {
    /// Actions separated by commas.
    deployment: String,
    turn: &'static str,
    listener: Option<Sender<News>>,
}

impl Scripted {
    fn new(deployment: &str, turn: &'static str) -> Self {
        Self {
            deployment: deployment.to_owned(),
            turn,
            listener: None,
        }
    }
}

impl Player for Scripted {
    fn deploy(&mut self, _: &View, _: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        let actions = self.deployment.split_terminator(',');
        actions
            .map(|action| action.parse().map_err(PlayerError::failed))
            .collect()
    }

    fn take_turn(&mut self, _: &View, _: &mut dyn Rng) -> Result<Action, PlayerError> {
        self.turn.parse().map_err(PlayerError::failed)
    }

    fn hear(&mut self, _: &View, news: News) {
        if let Some(listener) = &self.listener {
            listener.send(news).unwrap();
        }
    }
}

fn classic() -> Rules {
    Rules::preset("classic").unwrap()
}

#[test]
fn every_arena_game_leaves_a_record_that_reads_back() {
    for rules in RULE_SETS.iter() {
        let density = || builtin("density");
        let entrant = Entrant {
            name: "density",
            player: &mut density(),
        };
        let solo = arena::solo(rules, Habit::Uniform, entrant, 1).unwrap();
        assert_eq!(solo.record.game.winner(), Some(Seat::A));
        let entrants = [
            Entrant {
                name: "density",
                player: &mut density(),
            },
            Entrant {
                name: "random",
                player: &mut builtin("random"),
            },
        ];
        for played in [solo, arena::duel(rules, entrants, 1)] {
            assert!(played.forfeit.is_none() && played.record.game.winner().is_some());
            assert_eq!(
                played.record.to_string().parse::<Record>().unwrap(),
                played.record
            );
        }
    }
}

#[test]
fn a_player_that_fails_cheats_or_stalls_forfeits() {
    for (deployment, turn, reason) in [
        ("", "fire J9", "too few ships"),
        ("place A0H", "fire J9", "too few ships"),
        (
            "place A0H, place A0H",
            "fire J9",
            "the submarine overlaps your destroyer",
        ),
        (PLACE_CLASSIC, "dance", "not an action"),
        (PLACE_CLASSIC, "sonar A0", "no scans"),
        (PLACE_CLASSIC, "fire J9", "after 200 turns"),
    ] {
        let mut player = Scripted::new(deployment, turn);
        let mut opponent = Scripted::new(PLACE_CLASSIC, "fire J9");
        let played = drive(Game::new(classic()), 0).play([&mut player, &mut opponent]);
        assert!(
            played.forfeit.unwrap().to_string().contains(reason),
            "{reason}"
        );
        assert_eq!(
            played.record.game.history().last(),
            Some(&(Seat::A, Action::Resign))
        );
    }
}

#[test]
fn a_player_cannot_slip_in_a_shot_after_its_last_ship() {
    let mut game = Game::new(classic());
    place(&mut game, Seat::B, CLASSIC_FLEET);
    let mut driver = drive(game, 0);
    let mut player = Scripted::new(&format!("{PLACE_CLASSIC}, fire A0"), "");
    let result = driver.step(Seat::A, &mut player);
    assert!(matches!(result, Err(PlayerError::Illegal { .. })));
    assert_eq!(driver.game().view(Seat::A).observations(), []);
}

#[test]
fn a_player_is_not_asked_out_of_turn_or_after_the_end() {
    let mut driver = drive(started("classic", CLASSIC_FLEET), 0);
    let player = &mut Scripted::new("", "dance");
    assert_eq!(
        driver.step(Seat::B, player),
        Err(PlayerError::failed(Illegal::NotYourTurn))
    );
    driver.apply(Seat::B, Action::Resign).unwrap();
    assert_eq!(
        driver.step(Seat::A, player),
        Err(PlayerError::failed(Illegal::GameOver))
    );
}

#[test]
fn a_remote_seat_refuses_reports_that_the_rules_could_not_give() {
    let mut seat = RemoteSeat::new(classic());
    for report in [
        Observation::Miss(Cell::new(10, 0)),
        Observation::Hit {
            cell: Cell::new(0, 0),
            kind: Some(5),
        },
        Observation::Sunk {
            cell: Cell::new(0, 0),
            kind: None,
            hull: Some(CellSet::from_iter([Cell::new(0, 10)])),
        },
        Observation::Sonar {
            centre: Cell::new(0, 0),
            counts: vec![1],
        },
    ] {
        assert!(seat.observe(report).is_err() && seat.view().observations().is_empty());
    }
}

#[test]
fn a_remote_seat_refuses_a_scan_that_the_rules_do_not_allow() {
    let scan = Action::Sonar(at("Z0"));
    assert_eq!(
        RemoteSeat::new(classic()).apply(&scan),
        Err(Illegal::UsedUp("scans"))
    );
    let mut seat = RemoteSeat::new(Rules::preset("v2").unwrap());
    assert!(matches!(seat.apply(&scan), Err(Illegal::OffBoard(_))));
}

#[test]
fn a_remote_seat_takes_no_turn_until_its_barrels_land() {
    let mut seat = RemoteSeat::new(Rules::preset("draft-medium").unwrap());
    let player = &mut builtin("random");
    let rng = &mut stream_rng(0, 0);
    while seat.view().stage().is_deploying() {
        seat.step(player, rng).unwrap();
    }
    assert!(seat.step(player, rng).is_err());
    seat.apply(&seat.view().random_barrels(rng)).unwrap();
    assert!(matches!(
        seat.step(player, rng).unwrap()[..],
        [Action::Fire(_)]
    ));
}

/// The bot's answers to `lines`, under the classic rules.
fn answers(player: Scripted, lines: &[&str]) -> Vec<String> {
    let mut bot = Bot::new("scripted", player, 0);
    let mut answers = Vec::new();
    for line in ["rules classic"].iter().chain(lines) {
        answers.extend(bot.hear(line, |_| Ok(classic())));
    }
    answers
}

#[test]
fn a_bot_passes_news_on_to_its_player() {
    let (sender, heard) = channel();
    let player = Scripted {
        listener: Some(sender),
        ..Scripted::new(PLACE_CLASSIC, "fire J9")
    };
    let lines = ["place", "go", "miss J9", "incoming B1", "over lost"];
    assert_eq!(
        answers(player, &lines),
        ["fleet A0H B0H C0H D0H E0H", "fire J9"]
    );
    assert_eq!(
        Vec::from_iter(heard),
        [
            News::Acted,
            News::Acted,
            News::Incoming(at("B1")),
            News::Over { has_won: false }
        ]
    );
}

#[test]
fn a_bot_whose_player_resigns_half_way_through_placing_says_so() {
    let player = Scripted::new("clear, place A0H, resign", "");
    assert_eq!(answers(player, &["place"]), ["error the player resigned"]);
}
