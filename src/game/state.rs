//! The game: whose turn it is, and what each action tells whom.

use super::{Action, Coordinate, Effect, Illegal, Observation, Rules, Seat, Stage, Strike, Vessel, View};
use crate::board::Cell;

/// What came of an action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A ship was drafted or placed, or barrels landed.
    SetUp,
    /// A shot struck these cells: its target, and then those of any blasts.
    Shot(Vec<Strike>),
    /// A ship moved.
    Moved,
    /// A scan found this many cells of each type.
    Scanned(Vec<usize>),
    /// The player gave up.
    Resigned,
}

/// A game between two players. Both may set up at the same time; then turns alternate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    views: [View; 2],
    turn: Seat,
    winner: Option<Seat>,
    history: Vec<(Seat, Action)>,
}

impl Game {
    /// A game with both oceans empty.
    pub fn new(rules: Rules) -> Self {
        Self { views: [View::new(rules.clone()), View::new(rules)], turn: Seat::A, winner: None, history: Vec::new() }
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
        self.winner.is_none().then(|| self.first_unready().unwrap_or(self.turn))
    }

    /// Every action so far. Applying them to a new game gives this one.
    pub fn history(&self) -> &[(Seat, Action)] {
        &self.history
    }

    /// Takes `action` for `seat`. An illegal action changes nothing.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<Event, Illegal> {
        let is_ready = self.view(seat).stage() == Stage::Ready;
        let event = match action {
            _ if self.winner.is_some() => return Err(Illegal::GameOver),
            Action::Resign => {
                self.winner = Some(seat.other());
                Event::Resigned
            }
            _ if is_ready && self.next_to_act() != Some(seat) => return Err(Illegal::NotYourTurn),
            Action::Fire(cell) if is_ready => self.fire(seat, cell)?,
            Action::Sonar(centre) if is_ready => self.scan(seat, centre)?,
            Action::Move(cell, pose) if is_ready => {
                self.views[seat as usize].move_ship(cell, pose)?;
                self.end_special(seat, Event::Moved)
            }
            _ => self.views[seat as usize].set_up(&action).map(|()| Event::SetUp)?,
        };
        self.history.push((seat, action));
        Ok(event)
    }

    fn first_unready(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.view(seat).stage() != Stage::Ready)
    }

    fn fire(&mut self, seat: Seat, cell: Cell) -> Result<Event, Illegal> {
        let strikes = self.views[seat.other() as usize].take_shot(cell)?;
        strikes.iter().for_each(|strike| self.views[seat as usize].observe(strike.report().clone()));
        if self.view(seat.other()).ocean().vessels().iter().all(Vessel::is_sunk) {
            self.winner = Some(seat);
        }
        // Only new damage earns another shot, or a player could keep the turn for ever.
        let did_damage = strikes.iter().any(|strike| matches!(strike.effect, Effect::Damage(_) | Effect::Sinking(_)));
        if !(did_damage && self.rules().hit_earns_shot()) {
            self.turn = seat.other();
        }
        Ok(Event::Shot(strikes))
    }

    fn scan(&mut self, seat: Seat, centre: Cell) -> Result<Event, Illegal> {
        if self.view(seat).scans_left() == 0 {
            return Err(Illegal::UsedUp("sonar scans"));
        }
        let counts = self.view(seat.other()).ocean().echo(self.rules(), Coordinate(centre).on(self.rules().size())?);
        self.views[seat as usize].observe(Observation::Sonar { centre, counts: counts.clone() });
        Ok(self.end_special(seat, Event::Scanned(counts)))
    }

    fn end_special(&mut self, seat: Seat, event: Event) -> Event {
        self.views[seat.other() as usize].observe(Observation::Special);
        self.turn = seat.other();
        event
    }
}
