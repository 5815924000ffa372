//! A game with its seats, and the rules for what a seat may ask of it. Nothing here does any I/O.

use std::sync::Arc;

use super::limits;
use super::protocol::{Mode, Order, Phase};
use super::refusal::Refusal;
use super::secret::{self, Digest};
use battleship::ai::{Builtin, Driver, Effort, PlayerKind, RemoteSeat};
use battleship::game::{
    Action, Event, Game, Illegal, Record, Rules, Seat, Stage, read_fleet, write_fleet,
};
use battleship::text::first_word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Occupant {
    pub name: String,
    /// `None` for a person.
    pub strategy: Option<Builtin>,
    pub token: Option<Digest>,
    pub wants_rematch: bool,
}

/// A whole fleet, or a turn of the battle. Setting up shows as one deed, as the number of its
/// actions would tell the other side how many ships were drafted.
pub(super) struct Deed {
    pub seat: Seat,
    /// The action or the `fleet` line, as we would write it.
    pub text: String,
    pub event: Event,
    /// For a fleet, the barrels that landed.
    pub barrels: Option<Action>,
}

#[derive(Clone)]
pub(super) struct Room {
    pub id: String,
    pub mode: Mode,
    pub seed: u64,
    pub seats: [Option<Occupant>; 2],
    pub rematch: Option<String>,
    game: Game,
    deeds: Vec<Arc<Deed>>,
    /// How many of the deeds are each seat's.
    steps: [usize; 2],
}

impl Room {
    pub fn new(
        id: String,
        mode: Mode,
        rules: Rules,
        seed: u64,
        seats: [Option<Occupant>; 2],
    ) -> Self {
        Self {
            id,
            mode,
            seed,
            seats,
            rematch: None,
            game: Game::new(rules),
            deeds: Vec::new(),
            steps: [0; 2],
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn deeds(&self) -> &[Arc<Deed>] {
        &self.deeds
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats[seat as usize].as_ref()
    }

    pub fn seat_of(&self, token: &Digest) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| {
            self.occupant(seat)
                .is_some_and(|it| it.token.as_ref() == Some(token))
        })
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        self.game.view(seat).stage() == Stage::Ready
    }

    pub fn phase(&self) -> Phase {
        match self.game.winner() {
            Some(_) => Phase::Over,
            None if self.seats.contains(&None) => Phase::Waiting,
            None if Seat::BOTH.iter().all(|&seat| self.is_ready(seat)) => Phase::Battle,
            None => Phase::Setup,
        }
    }

    /// Rises with everything that either seat can see, and with nothing else.
    pub fn version(&self) -> usize {
        self.deeds.len()
            + self
                .seats
                .iter()
                .flatten()
                .map(|it| 1 + usize::from(it.wants_rematch))
                .sum::<usize>()
    }

    /// The number that `seat`'s next order must carry. A watcher gives the orders for both sides.
    pub fn step(&self, seat: Seat) -> usize {
        if self.mode == Mode::Watch {
            self.deeds.len()
        } else {
            self.steps[seat as usize]
        }
    }

    pub fn play(&mut self, seat: Seat, action: Action) -> Result<(), Illegal> {
        let event = self.game.apply(seat, action.clone())?;
        let text = match event {
            Event::SetUp if !self.is_ready(seat) => return Ok(()),
            Event::SetUp => write_fleet(self.game.view(seat)),
            _ => action.to_string(),
        };
        let barrels = matches!(action, Action::Barrels(_)).then_some(action);
        self.deeds.push(Arc::new(Deed {
            seat,
            text,
            event,
            barrels,
        }));
        self.steps[seat as usize] += 1;
        Ok(())
    }

    /// Plays a person's order, unless it repeats one that was played already.
    pub fn obey(&mut self, seat: Seat, order: &Order) -> Result<(), Refusal> {
        let (text, actions) = read_order(self.game.rules(), &order.action)?;
        let is_resigning = actions == [Action::Resign];
        if is_resigning || order.step < self.step(seat) {
            let mut earlier = self.deeds.iter().filter(|deed| deed.seat == seat);
            let repeated = if is_resigning {
                earlier.next_back()
            } else {
                earlier.nth(order.step)
            };
            if repeated.is_some_and(|deed| deed.text == text) {
                return Ok(());
            }
        }
        if !is_resigning {
            self.expect_step(seat, order.step)?;
        }
        if !text.starts_with("fleet") {
            return actions
                .into_iter()
                .try_for_each(|action| self.play(seat, action))
                .map_err(Refusal::illegal);
        }
        if self.is_ready(seat) {
            return Err(Refusal::illegal("the fleet is already placed"));
        }
        // The driver drops the barrels.
        let mut driver = Driver::new(self.record());
        actions
            .into_iter()
            .try_for_each(|action| driver.apply(seat, action).map(drop))
            .map_err(Refusal::illegal)?;
        self.catch_up(driver.game())
    }

    pub fn expect_step(&self, seat: Seat, step: usize) -> Result<(), Refusal> {
        match self.step(seat) {
            next if next != step => Err(Refusal::Conflict(format!(
                "this order is for step {step}, but the next is step {next}; fetch the game again"
            ))),
            _ if self.deeds.len() >= limits::TURNS => Err(Refusal::illegal(format!(
                "a game may last {} turns; all that is left is to resign",
                limits::TURNS
            ))),
            _ => Ok(()),
        }
    }

    pub fn record(&self) -> Record {
        let kind = |seat| match self.occupant(seat).and_then(|occupant| occupant.strategy) {
            Some(strategy) => PlayerKind::Computer(strategy, Effort::default()),
            None => PlayerKind::Human,
        };
        Record::new(
            self.game.clone(),
            self.seed,
            Seat::BOTH.map(|seat| kind(seat).to_string()),
        )
    }

    /// Plays what `later` has beyond this game, if it is a continuation of it.
    pub fn catch_up(&mut self, later: &Game) -> Result<(), Refusal> {
        let further = later
            .history()
            .strip_prefix(self.game.history())
            .unwrap_or_default();
        further
            .iter()
            .try_for_each(|(seat, action)| self.play(*seat, action.clone()))
            .map_err(Refusal::illegal)
    }

    pub fn admit(&mut self, guest: Occupant) -> Result<(), Refusal> {
        match self.phase() {
            Phase::Waiting => self.seats[Seat::B as usize] = Some(guest),
            Phase::Over => return Err(Refusal::Conflict("this game is over".to_owned())),
            _ => {
                return Err(Refusal::Conflict(
                    "both seats in this game are taken".to_owned(),
                ));
            }
        }
        Ok(())
    }

    /// The new game, once both want it. The sides change places and keep their tokens.
    pub fn ask_rematch(&mut self, seat: Seat) -> Result<Option<Self>, Refusal> {
        if self.phase() != Phase::Over || self.seats.contains(&None) {
            return Err(Refusal::Conflict(
                "a rematch follows a finished game".to_owned(),
            ));
        }
        let needs_consent = matches!(self.mode, Mode::Invite | Mode::Quick);
        for (occupant, side) in self.seats.iter_mut().flatten().zip(Seat::BOTH) {
            occupant.wants_rematch |= side == seat || !needs_consent;
        }
        if self.rematch.is_some() || !self.seats.iter().flatten().all(|it| it.wants_rematch) {
            return Ok(None);
        }
        let swapped = |seat: Seat| {
            self.occupant(seat.other()).map(|it| Occupant {
                wants_rematch: false,
                ..it.clone()
            })
        };
        let (rules, seats) = (self.game.rules().clone(), Seat::BOTH.map(swapped));
        let next = Self::new(secret::game_id()?, self.mode, rules, secret::seed()?, seats);
        self.rematch = Some(next.id.clone());
        Ok(Some(next))
    }
}

/// An order as we would write it, and its actions. A fleet is known to be whole and legal.
fn read_order(rules: &Rules, text: &str) -> Result<(String, Vec<Action>), Refusal> {
    if !first_word(text).0.eq_ignore_ascii_case("fleet") {
        return match text.parse().map_err(Refusal::malformed)? {
            action @ (Action::Fire(_) | Action::Move(..) | Action::Sonar(_) | Action::Resign) => {
                Ok((action.to_string(), vec![action]))
            }
            _ => Err(Refusal::illegal(
                "send the whole fleet at once, as in `fleet A0H B0H`",
            )),
        };
    }
    let actions = read_fleet(rules, text).map_err(Refusal::malformed)?;
    let mut trial = RemoteSeat::new(rules.clone());
    actions
        .iter()
        .try_for_each(|action| trial.apply(action))
        .map_err(Refusal::illegal)?;
    match trial.view().stage() {
        Stage::Drafting(_) | Stage::Placing(_) => {
            Err(Refusal::illegal("the fleet lacks some of its ships"))
        }
        _ => Ok((write_fleet(trial.view()), actions)),
    }
}
