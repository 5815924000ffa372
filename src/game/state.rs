//! The game, which is the referee: whose turn it is, and what each action tells whom.

use super::action::{Action, Seat};
use super::error::Illegal;
use super::event::{Event, Strike};
use super::observation::Observation;
use super::rules::Rules;
use super::vessel::Vessel;
use super::view::{Stage, View};

/// A game between two players. Both may set up at the same time; then turns alternate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    views: [View; 2],
    is_solo: bool,
    turn: Seat,
    winner: Option<Seat>,
    history: Vec<(Seat, Action)>,
}

impl Game {
    /// A game with both oceans empty.
    pub fn new(rules: Rules) -> Self {
        Self::start(rules, false)
    }

    /// A game in which A has no fleet and takes every turn, and B only sets up.
    pub fn solo(rules: Rules) -> Self {
        Self::start(rules, true)
    }

    pub(super) fn start(rules: Rules, is_solo: bool) -> Self {
        let first_view = if is_solo {
            View::without_fleet
        } else {
            View::new
        };
        Self {
            views: [first_view(rules.clone()), View::new(rules)],
            is_solo,
            turn: Seat::A,
            winner: None,
            history: Vec::new(),
        }
    }

    /// Whether it began as [`Game::solo`].
    pub fn is_solo(&self) -> bool {
        self.is_solo
    }

    /// The same game before its first action, for playing its [history](Game::history) again.
    pub fn restarted(&self) -> Self {
        Self::start(self.rules().clone(), self.is_solo)
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.views[0].rules()
    }

    /// All that `seat` may see.
    pub fn view(&self, seat: Seat) -> &View {
        &self.views[seat as usize]
    }

    /// Who has won, once the game is over.
    pub fn winner(&self) -> Option<Seat> {
        self.winner
    }

    /// Who is waited for: the first who is still setting up, or else whose turn it is.
    pub fn next_to_act(&self) -> Option<Seat> {
        if self.winner.is_some() {
            return None;
        }
        let is_setting_up = |&seat: &Seat| self.view(seat).stage() != Stage::Ready;
        Seat::BOTH
            .into_iter()
            .find(is_setting_up)
            .or(Some(self.turn))
    }

    /// Every action so far. Applying them to [`Game::restarted`] gives this one.
    pub fn history(&self) -> &[(Seat, Action)] {
        &self.history
    }

    /// Takes `action` for `seat`. An illegal action changes nothing.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<Event, Illegal> {
        if self.winner.is_some() {
            return Err(Illegal::GameOver);
        }
        let event = if action == Action::Resign {
            self.winner = Some(seat.other());
            Event::Resigned
        } else if self.view(seat).stage() == Stage::Ready {
            self.check_turn(seat)?;
            self.take_turn(seat, &action)?
        } else {
            self.views[seat as usize].set_up(&action)?;
            Event::SetUp
        };
        self.history.push((seat, action));
        Ok(event)
    }

    /// Whether `seat` may set up or take a turn now, and if not, why.
    pub(crate) fn check_turn(&self, seat: Seat) -> Result<(), Illegal> {
        let next = self.next_to_act().ok_or(Illegal::GameOver)?;
        if next != seat && self.view(seat).stage() == Stage::Ready {
            return Err(Illegal::NotYourTurn);
        }
        Ok(())
    }

    fn take_turn(&mut self, seat: Seat, action: &Action) -> Result<Event, Illegal> {
        let [a, b] = &mut self.views;
        let event = match seat {
            Seat::A => Self::resolve(a, b, action)?,
            Seat::B => Self::resolve(b, a, action)?,
        };
        let other_fleet = self.view(seat.other()).ocean().vessels();
        if other_fleet.iter().all(Vessel::is_sunk) {
            self.winner = Some(seat);
        }
        // Only new damage earns another shot, or a player could keep the turn for ever.
        let did_damage =
            matches!(&event, Event::Shot(strikes) if strikes.iter().any(Strike::did_damage));
        let keeps_turn = self.is_solo || (did_damage && self.rules().hit_earns_shot());
        if !keeps_turn {
            self.turn = seat.other();
        }
        Ok(event)
    }

    /// Carries out an action of the battle, and tells each side what the rules say.
    pub(crate) fn resolve(
        own: &mut View,
        other: &mut View,
        action: &Action,
    ) -> Result<Event, Illegal> {
        match *action {
            Action::Fire(_) | Action::Volley(_) => {
                own.aim(action.targets())?;
                let strikes = other.take_shots(action.targets())?;
                for strike in &strikes {
                    own.observe(strike.report().clone());
                }
                Ok(Event::Shot(strikes))
            }
            Action::Sonar(centre) => {
                own.check_scan(centre)?;
                let counts = other.ocean().scan(centre);
                own.observe(Observation::Sonar {
                    centre,
                    counts: counts.clone(),
                });
                other.observe(Observation::Special);
                Ok(Event::Scanned(counts))
            }
            Action::Move(cell, pose) => {
                own.move_ship(cell, pose)?;
                other.observe(Observation::Special);
                Ok(Event::Moved)
            }
            _ => Err(Illegal::WrongStage("the battle has begun")),
        }
    }
}
