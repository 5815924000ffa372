//! Two people act, leave and return at random, while their server is killed and restored.
//!
//! A referee who knows nothing of the service keeps what must be so. Each run is also played twice,
//! with other secrets for B, and A must hear the same both times.

use std::collections::BTreeSet;

use rand::{Rng, RngExt};
use serde_json::{Value, json};

use super::{Client, Host, PATIENCE, Reply};
use crate::game::Seat;
use crate::seed::stream_rng;
use crate::service::{Input, MemoryArchive, RequestId};

const RUNS: u64 = 150;
const STEPS: usize = 120;
/// No shot comes near either. In a pair of runs, B has each, and moves in one where it scans in
/// the other.
const FLEETS: [&str; 2] = [
    "fleet A0H B0H C0H D0H E0H F0U H0U J0U L0U L4U",
    "fleet A5H B5H C5H D5H E5H F5U H5U J5U L2U L6U",
];
/// The seconds that a restart may give back or take.
const SLACK: u64 = 2;

/// What must be so. A restore takes it back too.
#[derive(Clone, Default)]
struct Truth {
    /// Each acknowledged action's seat, and the line that its own seat is shown.
    log: Vec<(Seat, String)>,
    is_joined: bool,
    /// Whether the two have been in the game within a few seconds of each other.
    may_have_met: bool,
    /// The seconds that the server has run since the last action.
    waited: u64,
    restarts_since: u64,
    is_over: bool,
}

impl Truth {
    fn step(&self, seat: Seat) -> usize {
        self.log.iter().filter(|it| it.0 == seat).count()
    }

    fn due(&self) -> Option<Seat> {
        let [a, b] = Seat::BOTH.map(|it| self.step(it));
        (a > 0 && b > 0).then_some(if a > b { Seat::B } else { Seat::A })
    }
}

/// What a page keeps.
#[derive(Default)]
struct Page {
    client: Client,
    latest: Value,
    log: Vec<String>,
    listening: Option<RequestId>,
    /// In seconds of the server's running.
    last_seen: Option<u64>,
}

struct World {
    host: Host,
    clock: Option<u64>,
    /// Which of its secrets B has.
    variant: usize,
    pages: [Page; 2],
    truth: Truth,
    backup: Option<(MemoryArchive, Truth)>,
    running: u64,
    heard_by_a: Vec<String>,
    /// The kinds of thing that have happened.
    seen: BTreeSet<String>,
}

impl World {
    fn new(clock: Option<u64>, variant: usize) -> Self {
        let mut host = Host::new();
        let mut pages = <[Page; 2]>::default();
        pages[0].client = host.invite("v2", clock);
        Self {
            host,
            clock,
            variant,
            pages,
            truth: Truth::default(),
            backup: None,
            running: 0,
            heard_by_a: Vec::new(),
            seen: BTreeSet::new(),
        }
    }

    fn step(&mut self, rng: &mut dyn Rng) {
        let seat = if rng.random() { Seat::A } else { Seat::B };
        let (choice, seconds) = (rng.random_range(0..100), 1 << rng.random_range(0..9));
        match choice {
            _ if seat == Seat::B && !self.truth.is_joined => self.join(),
            0..30 => self.play(seat, choice % 5 == 0),
            30..45 => self.request(seat, "", None),
            45..55 => self.listen(seat),
            55..65 => self.leave(seat),
            65..75 => self.end(seat, "claim"),
            75 => self.end(seat, "call-off"),
            76..90 => self.wait(seconds),
            90..94 => self.restart(seconds),
            94..97 => self.backup = Some((self.host.archive.clone(), self.truth.clone())),
            _ => self.restore(),
        }
        self.collect();
    }

    fn join(&mut self) {
        let path = format!("/api/games/{}/seats", self.pages[0].client.game);
        // The same token as before any restore.
        let guest = json!({ "token": "b".repeat(32) });
        if self
            .host
            .post(&Client::default(), &path, guest.clone())
            .is_ok()
        {
            self.pages[1].client = self.host.sit(&Client::default(), &path, guest);
            self.truth.is_joined = true;
            self.note_presence(Seat::B);
        }
    }

    fn play(&mut self, seat: Seat, is_special: bool) {
        let step = self.pages[seat as usize].latest["step"]
            .as_u64()
            .unwrap_or(0);
        let variant = if seat == Seat::B { self.variant } else { 0 };
        let specials = self
            .truth
            .log
            .iter()
            .filter(|it| it.0 == seat && !it.1.starts_with('f'))
            .count();
        let action = match (step, is_special && specials < 3, variant) {
            (0, ..) => FLEETS[variant].to_owned(),
            (_, true, 0) => "move A0 A0H".to_owned(),
            (_, true, _) => "sonar C3".to_owned(),
            _ => format!("fire T{}", step % 10),
        };
        let reply = self.ask(
            seat,
            "/actions",
            Some(json!({ "step": step, "action": action })),
        );
        if reply.is_ok() && step as usize == self.truth.step(seat) {
            assert!(!self.truth.is_over);
            self.truth.log.push((seat, action));
            (self.truth.waited, self.truth.restarts_since) = (0, 0);
        }
        self.hear(seat, reply);
    }

    fn end(&mut self, seat: Seat, action: &str) {
        self.request(
            seat,
            "/actions",
            Some(json!({ "step": 0, "action": action })),
        );
    }

    fn request(&mut self, seat: Seat, path: &str, body: Option<Value>) {
        let reply = self.ask(seat, path, body);
        self.hear(seat, reply);
    }

    fn ask(&mut self, seat: Seat, path: &str, body: Option<Value>) -> Reply {
        let id = self.send(seat, &format!("{path}?"), body);
        self.host.answers.remove(&id).unwrap()
    }

    fn listen(&mut self, seat: Seat) {
        let page = &self.pages[seat as usize];
        if page.listening.is_none() {
            let path = format!("?after={}&", page.latest["version"].as_u64().unwrap_or(0));
            self.pages[seat as usize].listening = Some(self.send(seat, &path, None));
        }
    }

    fn send(&mut self, seat: Seat, path: &str, body: Option<Value>) -> RequestId {
        self.note_presence(seat);
        let page = &self.pages[seat as usize];
        let bookmark = page.latest["bookmark"]
            .as_str()
            .map(|it| format!("&bookmark={it}"));
        let path = format!(
            "{path}since={}{}",
            page.log.len(),
            bookmark.unwrap_or_default()
        );
        self.host.send(&page.client, &path, body)
    }

    fn leave(&mut self, seat: Seat) {
        if let Some(id) = self.pages[seat as usize].listening.take() {
            self.host.handle(Input::HangUp(id));
        }
    }

    fn note_presence(&mut self, seat: Seat) {
        self.pages[seat as usize].last_seen = Some(self.running);
        let other = &self.pages[seat.other() as usize];
        let is_recent = other.last_seen.is_some_and(|it| self.running - it < 10);
        self.truth.may_have_met |= self.truth.is_joined && (is_recent || other.listening.is_some());
    }

    fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.running += 1;
            self.truth.waited += 1;
            self.host.wait(1);
            self.collect();
        }
    }

    fn restart(&mut self, seconds: u64) {
        self.pages.iter_mut().for_each(|it| it.listening = None);
        self.truth.restarts_since += 1;
        self.host.restart(seconds);
    }

    fn restore(&mut self) {
        if let Some((archive, truth)) = self.backup.clone() {
            (self.host.archive, self.truth) = (archive, truth);
            self.restart(60);
        }
    }

    /// Takes the answers to those who listen, and holds what is stored against the truth.
    fn collect(&mut self) {
        for seat in Seat::BOTH {
            if let Some(reply) = self.pages[seat as usize]
                .listening
                .and_then(|id| self.host.answers.remove(&id))
            {
                self.pages[seat as usize].listening = None;
                self.note_presence(seat);
                self.hear(seat, reply);
            }
        }
        self.judge();
    }

    fn hear(&mut self, seat: Seat, reply: Reply) {
        self.judge();
        // The end of a game shows both fleets.
        if seat == Seat::A && !self.truth.is_over {
            self.heard_by_a.push(format!("{reply:?}"));
        }
        let (Ok(snapshot), page) = (reply, &mut self.pages[seat as usize]) else {
            return;
        };
        if snapshot["rewound"] == true {
            self.seen.insert("rewound".to_owned());
            page.log.clear();
        }
        for entry in snapshot["log"].as_array().unwrap() {
            page.log
                .truncate(entry["number"].as_u64().unwrap() as usize);
            page.log.push(entry["action"].as_str().unwrap().to_owned());
        }
        let shown = |(actor, action): &(Seat, String)| match action.split(' ').next().unwrap() {
            "fleet" if *actor != seat => "fleet".to_owned(),
            "move" | "sonar" if *actor != seat => "special".to_owned(),
            _ => action.clone(),
        };
        let played = page.log.iter().filter(|it| *it != "resign").cloned();
        assert_eq!(
            Vec::from_iter(played),
            Vec::from_iter(self.truth.log.iter().map(shown))
        );
        page.latest = snapshot;
    }

    fn judge(&mut self) {
        let header =
            crate::service::Archive::header(&self.host.archive, &self.pages[0].client.game);
        let header = header.unwrap().unwrap();
        let truth = &mut self.truth;
        let slack = SLACK * truth.restarts_since;
        let Some(ending) = header.standing.ending.filter(|_| !truth.is_over) else {
            let is_running = header.waits.is_some() && !truth.is_over;
            let since_start = header
                .waits
                .map(|it| (self.host.service.uptime.saturating_sub(it.turn_began)).as_secs());
            assert!(
                !is_running || self.clock.is_none() || since_start < self.clock,
                "a deadline was passed"
            );
            return;
        };
        truth.is_over = true;
        self.seen.insert(ending.to_string());
        if let Some(winner) = header.standing.winner {
            assert_eq!(truth.due(), Some(winner.other()), "{ending}");
            assert!(truth.may_have_met, "{ending}");
            let least = if ending.to_string() == "claimed" {
                PATIENCE
            } else {
                self.clock.unwrap()
            };
            assert!(
                truth.waited + slack >= least,
                "{ending} after {} s",
                truth.waited
            );
        }
    }
}

#[test]
fn nobody_wins_while_waited_for_nothing_acknowledged_is_lost_and_no_secret_shows() {
    let mut seen = BTreeSet::new();
    for seed in 0..RUNS {
        let clock = [None, Some(30), Some(300)][seed as usize % 3];
        let [one, other] = [0, 1].map(|variant| {
            let (mut world, rng) = (World::new(clock, variant), &mut stream_rng(seed, 0));
            (0..STEPS).for_each(|_| world.step(rng));
            world
        });
        assert_eq!(one.heard_by_a, other.heard_by_a, "seed {seed}");
        seen.extend(one.seen);
    }
    assert_eq!(
        Vec::from_iter(seen),
        ["called-off", "claimed", "out-of-time", "rewound"]
    );
}
