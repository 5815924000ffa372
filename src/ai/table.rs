//! A game with its players and its source of chance: what the terminal and the tests drive.

use std::fmt;

use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Builtin, Effort, Strategy};
use crate::game::{Action, Event, Game, Illegal, Record, Rules, Seat, Stage};
use crate::seed::stream_rng;
use crate::text::{first_word, quote};

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Human,
    Computer(Builtin, Effort),
}

impl Who {
    /// Reads a name, and the effort after it that a record has. A given `effort` overrides that.
    pub fn read(text: &str, rules: &Rules, effort: Option<Effort>) -> Result<Self, String> {
        let lower_case = text.to_ascii_lowercase();
        let (name, setting) = first_word(&lower_case);
        let recorded = if setting.is_empty() {
            Some(Effort::default())
        } else {
            Effort::ALL.iter().copied().find(|it| it.name() == setting)
        };
        let computer = |builtin| Some(Self::Computer(builtin, effort.unwrap_or(recorded?)));
        let who = match name {
            "h" | "human" if setting.is_empty() => Some(Self::Human),
            "c" | "computer" => Builtin::computer(rules).and_then(computer),
            name => Builtin::named(name).and_then(computer),
        };
        who.ok_or_else(|| {
            let strategies = Builtin::all().map(Builtin::name).join(", ");
            format!(
                "{} is not a player: choose human, computer, easy, medium, hard, or a strategy ({strategies})",
                quote(text.trim())
            )
        })
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(builtin, Effort::Normal) => f.write_str(builtin.name()),
            Self::Computer(builtin, effort) => write!(f, "{} {}", builtin.name(), effort.name()),
        }
    }
}

pub(crate) struct Table {
    record: Record,
    strategies: [Option<Box<dyn Strategy + Send>>; 2],
}

impl Table {
    pub fn new(game: Game, seed: u64, players: [Who; 2]) -> Self {
        let strategy = |who| if let Who::Computer(builtin, effort) = who { Some(builtin.player(effort)) } else { None };
        Self { record: Record::new(game, seed, players.map(|who| who.to_string())), strategies: players.map(strategy) }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn is_human(&self, seat: Seat) -> bool {
        self.strategies[seat as usize].is_none()
    }

    /// Chance depends on the seed and the number of actions so far, and so on nothing that a record lacks.
    pub fn rng(&self) -> Xoshiro256PlusPlus {
        stream_rng(self.record.seed, self.game().history().len() as u64)
    }

    /// Takes an action for `seat`. Barrels land as soon as the last ship is placed.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<Event, Illegal> {
        let event = self.record.game.apply(seat, action)?;
        self.land_barrels(seat)?;
        Ok(event)
    }

    /// Drafts or places the rest of a fleet, by the seat's strategy, or for a person at random.
    pub fn set_up(&mut self, seat: Seat) -> Result<(), Illegal> {
        let rng = &mut self.rng();
        let view = self.record.game.view(seat);
        let actions = match (view.stage(), &mut self.strategies[seat as usize]) {
            (Stage::Drafting(_), Some(strategy)) => strategy.draft(view, rng),
            (Stage::Drafting(_), None) => view.random_picks(rng),
            (Stage::Placing(_), Some(strategy)) => strategy.place(view, rng)?,
            (Stage::Placing(_), None) => view.random_placements(rng)?,
            _ => return self.land_barrels(seat),
        };
        actions.into_iter().try_for_each(|action| self.apply(seat, action).map(drop))
    }

    /// Lets the computer in `seat` take its next step.
    pub fn play_computer(&mut self, seat: Seat) -> Result<Event, Illegal> {
        let rng = &mut self.rng();
        let view = self.record.game.view(seat);
        if view.stage() != Stage::Ready {
            return self.set_up(seat).map(|()| Event::SetUp);
        }
        let action = self.strategies[seat as usize].as_mut().ok_or(Illegal::NotYourTurn)?.act(view, rng);
        self.apply(seat, action)
    }

    fn land_barrels(&mut self, seat: Seat) -> Result<(), Illegal> {
        let view = self.game().view(seat);
        if view.stage() == Stage::AwaitingBarrels && self.game().winner().is_none() {
            let barrels = view.random_barrels(&mut self.rng());
            self.record.game.apply(seat, barrels)?;
        }
        Ok(())
    }
}
