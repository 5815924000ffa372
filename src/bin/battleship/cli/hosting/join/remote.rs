//! A game that a server keeps. The seat's view is rebuilt here from the log that the server sends.

use rand::Rng;

use super::client::{Client, refused};
use super::listener::{Listener, bookmark};
use crate::cli::games::play::host::{Answer, Host, history_line};
use crate::cli::games::talk::{Countdown, Dialogue, Stop, Talk};
use crate::cli::printing::exit::Failure;
use crate::words::printable;
use battleship::ai::{Player, RemoteSeat};
use battleship::game::{Action, Illegal, Record, Rules, Seat, Stage, View, write_fleet};
use battleship::seeded_rng;
use battleship::service::protocol::{
    ActionRequest, EntrySnapshot, ErrorCode, LoggedAction, Mode, Phase, Presence, Snapshot,
};

pub(super) struct Remote {
    pub client: Client,
    pub latest: Snapshot,
    seat: RemoteSeat,
    seed: u64,
    /// How many entries of the log the view holds.
    followed: usize,
    /// What the opponent has done, and the player hasn't been told.
    pub news: Vec<String>,
    /// Counts local steps too, so that each `random` draws afresh.
    decisions: u64,
    history: Vec<String>,
    public_url: Option<String>,
    /// What was last said of the opponent.
    told: Option<String>,
    _listener: Listener,
}

/// As much of the server's catalogue as a client needs.
#[derive(serde::Deserialize)]
struct Catalogue {
    rules: Vec<Listed>,
    public_url: Option<String>,
}

#[derive(serde::Deserialize)]
struct Listed {
    name: String,
    text: String,
}

impl Remote {
    pub fn new(client: Client, seed: u64, dialogue: &mut Dialogue) -> Talk<Self> {
        let mut latest: Snapshot = client.get(&client.game_path(""), dialogue)?;
        let catalogue: Catalogue =
            client.get(&format!("/api/rules?game={}", latest.game), dialogue)?;
        let listed = catalogue.rules.iter().find(|it| it.name == latest.rules);
        let rules: Rules = listed
            .map_or("", |it| &it.text)
            .parse()
            .map_err(inconsistent)?;
        let log = std::mem::take(&mut latest.log);
        let mut remote = Self {
            _listener: Listener::start(client.clone(), &latest, dialogue.has_news.clone()),
            history: Vec::new(),
            public_url: catalogue.public_url,
            told: None,
            client,
            latest,
            seat: RemoteSeat::new(rules),
            seed,
            followed: 0,
            news: Vec::new(),
            decisions: 0,
        };
        remote.follow(log)?;
        remote.keep_in_view(dialogue);
        Ok(remote)
    }

    pub fn is_over(&self) -> bool {
        self.latest.phase == Phase::Over
    }

    fn invitation(&self) -> String {
        printable(&self.client.invitation(self.public_url.as_deref()))
    }

    /// Returns once something has happened. With `claims`, it takes the win from an opponent who has
    /// stayed away.
    pub fn wait(&mut self, claims: bool, dialogue: &mut Dialogue) -> Talk {
        let version = self.latest.version;
        self.latest.rewound = false;
        while self.latest.version == version && !self.latest.rewound {
            if claims && self.latest.timing.claim_in == Some(0) {
                return self.send("claim".to_owned(), dialogue).map(drop);
            }
            let path = format!("{}&after={version}", self.path(""));
            self.update(self.client.get(&path, dialogue)?, dialogue)?;
        }
        Ok(())
    }

    /// Says who the opponent is, and on a terminal whatever else has changed about them.
    pub fn tell_of_opponent(&mut self, dialogue: &mut Dialogue) -> Talk {
        let Some(opponent) = &self.latest.opponent else {
            return Ok(());
        };
        let name = printable(&opponent.name);
        let timing = self.latest.timing;
        let state = match timing.presence {
            _ if opponent.declines_rematch => "doesn't want a rematch",
            _ if opponent.wants_rematch => "offers a rematch",
            Presence::Gone => "has left",
            Presence::Idle => "is taking long",
            Presence::Here => "is here",
        };
        let remedy = match (timing.claim_in, timing.presence) {
            (Some(0), _) => " Type claim to win, or call-off.",
            (Some(_), _) => " If that lasts, you may claim the win.",
            (None, Presence::Gone) if !timing.under_way && !self.is_over() => {
                " Type call-off to end the game with no winner."
            }
            _ => "",
        };
        let news = format!("{name} {state}.{remedy}");
        match self.told.replace(news.clone()) {
            None => {
                let clock = self.latest.clock.filter(|_| dialogue.is_interactive);
                let clock = clock.map(|seconds| format!(" Each turn may take {seconds} s."));
                dialogue.say_verbatim(&format!(
                    "Your opponent is {name}.{}",
                    clock.unwrap_or_default()
                ))
            }
            Some(told) if told != news && dialogue.is_interactive => dialogue.say_verbatim(&news),
            Some(_) => Ok(()),
        }
    }

    /// So that an offer isn't left hanging.
    pub fn decline_rematch(&self) {
        self.client
            .try_post(&format!("{}&wish=decline", self.path("/rematch")));
    }

    /// The game that followed this one.
    pub fn rematch(&self, dialogue: &mut Dialogue) -> Talk<Self> {
        let game = self.latest.rematch.as_deref().unwrap_or_default();
        let client = self.client.seated(game, Some(self.latest.seat.other()));
        Self::new(client, self.seed.wrapping_add(1), dialogue)
    }

    /// Has `player` set up or take a turn.
    pub fn let_play(
        &mut self,
        player: &mut dyn Player,
        dialogue: &mut Dialogue,
    ) -> Talk<Vec<String>> {
        // On a copy, as the seat takes a turn only once the server's log has it.
        let actions = self.seat.clone().step(player, &mut self.rng());
        let mut results = Vec::new();
        for action in actions.map_err(Failure::bad_input)? {
            if self.seat.view().stage() == Stage::Ready {
                results.push(format!("You play: {action}"));
            }
            let answer = self.act(action, dialogue)?;
            results.extend(answer.map_err(Failure::bad_input)?);
        }
        Ok(results)
    }

    /// Asks for no more than the view lacks.
    fn path(&self, ending: &str) -> String {
        let game = self.client.game_path(ending);
        format!("{game}&since={}&{}", self.followed, bookmark(&self.latest))
    }

    fn send(&mut self, action: String, dialogue: &mut Dialogue) -> Talk<Answer> {
        let path = self.path("/actions");
        let step = self.latest.step;
        let request = ActionRequest { step, action };
        let refusal = match self.client.retry(&path, Some(&request), dialogue)? {
            Ok(snapshot) => return self.update(snapshot, dialogue).map(Ok),
            Err(refusal) => refusal,
        };
        // The opponent may have resigned meanwhile, or this seat have been played from elsewhere.
        self.refresh(dialogue)?;
        match refusal.code {
            _ if self.is_over() || self.latest.step != step || self.latest.rewound => {
                Ok(Ok(Vec::new()))
            }
            ErrorCode::Illegal | ErrorCode::Conflict => Ok(Err(printable(&refusal.message))),
            _ => Err(refused(refusal).into()),
        }
    }

    /// What befell the seat meanwhile, such as running out of time, becomes news too.
    fn refresh(&mut self, dialogue: &mut Dialogue) -> Talk {
        let own = self.update(self.client.get(&self.path(""), dialogue)?, dialogue)?;
        self.news.splice(..0, own);
        Ok(())
    }

    /// Returns what the player is told of their own latest action.
    fn update(&mut self, mut snapshot: Snapshot, dialogue: &mut Dialogue) -> Talk<Vec<String>> {
        let log = std::mem::take(&mut snapshot.log);
        let has_moved = snapshot.game != self.latest.game;
        self.latest = snapshot;
        self.keep_in_view(dialogue);
        if !self.latest.rewound {
            return self.follow(log);
        }
        // Ships that are being placed aren't in the log yet, and stay.
        if !self.seat.view().stage().is_deploying() {
            self.seat = RemoteSeat::new(self.seat.view().rules().clone());
        }
        self.followed = 0;
        self.history.clear();
        dialogue.messages.clear();
        self.follow(log)?;
        self.news.clear();
        if !has_moved {
            self.news
                .push("The server has gone back to an earlier point of the game.".to_owned());
        }
        Ok(Vec::new())
    }

    /// What stays on the screen from one question to the next.
    fn keep_in_view(&self, dialogue: &mut Dialogue) {
        let Snapshot {
            phase,
            timing,
            turn,
            seat,
            ..
        } = &self.latest;
        dialogue.notice = (*phase == Phase::Waiting)
            .then(|| format!("Your opponent can join at {}", self.invitation()));
        let whose_time = if *turn == Some(*seat) {
            "your time"
        } else {
            "their time"
        };
        let countdowns = [
            (timing.claim_in, "you may claim in"),
            (timing.at_risk_in, "at risk in"),
            (timing.time_left, whose_time),
        ];
        let running = countdowns
            .into_iter()
            .find_map(|(seconds, label)| Some((seconds?, label)));
        dialogue.countdown = running.map(|(seconds, label)| Countdown::new(label, seconds));
    }

    fn follow(&mut self, log: Vec<EntrySnapshot>) -> Talk<Vec<String>> {
        let mut results = Vec::new();
        for entry in log {
            battleship::service::follow(&mut self.seat, self.latest.seat, &entry)
                .map_err(inconsistent)?;
            let text: Vec<_> = entry.text.iter().map(|line| printable(line)).collect();
            let is_own = entry.seat == self.latest.seat;
            if !text.is_empty() {
                let own = match &entry.action {
                    LoggedAction::Plain(action) if is_own => Some(action),
                    _ => None,
                };
                self.history.push(history_line(own, &text));
            }
            if is_own {
                results = text;
                self.news.clear();
            } else {
                self.news.extend(text);
            }
            self.followed += 1;
        }
        Ok(results)
    }
}

impl Host for Remote {
    fn seat(&self) -> Seat {
        self.latest.seat
    }

    fn view(&self) -> &View {
        self.seat.view()
    }

    fn rng(&self) -> impl Rng {
        seeded_rng(self.seed, self.decisions)
    }

    fn record(&self) -> Option<&Record> {
        None
    }

    fn allows_advice(&self) -> bool {
        self.latest.mode == Mode::Computer
    }

    fn history(&self) -> Vec<String> {
        self.history.clone()
    }

    fn catch_up(&mut self, dialogue: &mut Dialogue) -> Talk {
        let progress = |it: &Snapshot| {
            let is_over = it.phase == Phase::Over;
            (it.step, it.turn, is_over, it.rematch.is_some())
        };
        let before = progress(&self.latest);
        let was_told = self.news.len();
        self.refresh(dialogue)?;
        self.tell_of_opponent(dialogue)?;
        if progress(&self.latest) != before || self.latest.rewound || self.news.len() > was_told {
            return Err(Stop::Overtaken);
        }
        Ok(())
    }

    fn command(&mut self, word: &str, dialogue: &mut Dialogue) -> Talk<bool> {
        match word {
            "claim" | "call-off" if !self.is_over() => {
                match self.send(word.to_owned(), dialogue)? {
                    Ok(_) => return Err(Stop::Overtaken),
                    Err(reason) => dialogue.explain(&reason)?,
                }
            }
            "rematch" if self.is_over() => {
                let answer = self
                    .client
                    .retry(&self.path("/rematch"), Some(&()), dialogue)?;
                self.update(answer.map_err(refused)?, dialogue)?;
                if self.latest.rematch.is_some() {
                    return Err(Stop::Overtaken);
                }
                dialogue.say("A rematch is offered. Quitting takes the offer back.")?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Ships are placed here, and sent when the fleet is whole.
    fn act(&mut self, action: Action, dialogue: &mut Dialogue) -> Talk<Answer> {
        self.decisions += 1;
        if action == Action::Resign || self.seat.view().stage() == Stage::Ready {
            return self.send(action.to_string(), dialogue);
        }
        match self.seat.apply(&action).map(|()| self.seat.view().stage()) {
            Err(error) => Ok(Err(error.to_string())),
            Ok(Stage::Drafting(_) | Stage::Placing(_)) => Ok(Ok(Vec::new())),
            Ok(_) => self.send(write_fleet(self.seat.view()), dialogue),
        }
    }

    fn leave_to_chance(&mut self, dialogue: &mut Dialogue) -> Talk<Result<(), Illegal>> {
        let view = self.seat.view();
        // The server drops the barrels.
        let actions = if view.stage().is_deploying() {
            view.random_stage(&mut self.rng())
        } else {
            Ok(Vec::new())
        };
        for action in actions.iter().flatten() {
            self.act(action.clone(), dialogue)?
                .map_err(Failure::bad_input)?;
        }
        Ok(actions.map(drop))
    }
}

fn inconsistent(reason: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format!(
        "the server's account of the game makes no sense: {reason}"
    ))
}
