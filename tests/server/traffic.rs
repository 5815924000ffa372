//! Games that are played as fast as the server takes them.

use std::sync::mpsc;
use std::thread::JoinHandle;

use serde_json::json;

use crate::battle;
use crate::harness::{Client, Server};

const GAMES: usize = 8;

/// Plays until the server goes away.
pub struct Traffic {
    seats: Vec<Client>,
    players: Vec<JoinHandle<()>>,
    /// Carries a game's index for each of its turns that the server acknowledged.
    acknowledgements: mpsc::Receiver<usize>,
    turns: [usize; GAMES],
}

impl Traffic {
    pub fn start(server: &Server) -> Self {
        let (sender, acknowledgements) = mpsc::channel();
        let mut traffic = Self {
            seats: Vec::new(),
            players: Vec::new(),
            acknowledgements,
            turns: [0; GAMES],
        };
        for (index, pair) in [(); GAMES].map(|()| battle(server)).into_iter().enumerate() {
            let sender = sender.clone();
            traffic.seats.push(pair[0].clone());
            traffic.players.push(std::thread::spawn(move || {
                for turn in 0.. {
                    let request = json!({ "step": 1 + turn / 2, "action": "fire J9" }).to_string();
                    let answer = pair[turn % 2].send("/actions?since=9999", &[], Some(request));
                    if !answer.is_ok_and(|answer| answer.status == 200)
                        || sender.send(index).is_err()
                    {
                        break;
                    }
                }
            }));
        }
        traffic
    }

    /// Each game's acknowledged turns so far, after waiting for `count` new ones.
    pub fn after(&mut self, count: usize) -> [usize; GAMES] {
        for _ in 0..count {
            self.turns[self.acknowledgements.recv().unwrap()] += 1;
        }
        for index in self.acknowledgements.try_iter() {
            self.turns[index] += 1;
        }
        self.turns
    }

    /// Each game's acknowledged turns, once the server is gone.
    pub fn finish(&mut self) -> [usize; GAMES] {
        for player in self.players.drain(..) {
            player.join().unwrap();
        }
        self.after(0)
    }

    /// Each game's turns, as `server` has them.
    pub fn stored(&self, server: &Server) -> [usize; GAMES] {
        std::array::from_fn(|index| {
            let seat = &self.seats[index];
            let seat = server
                .client()
                .seated(&json!({ "game": seat.game, "tokens": [seat.token] }));
            let fleets = 2;
            seat.get("").ok()["log"].as_array().unwrap().len() - fleets
        })
    }
}
