//! The game, which is the referee: whose turn it is, and what each action tells whom.

use super::{
    Action, Coordinate, Event, Illegal, Observation, Rules, Seat, Stage, Strike, Vessel, View,
};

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
        Self {
            views: [View::new(rules.clone()), View::new(rules)],
            is_solo: false,
            turn: Seat::A,
            winner: None,
            history: Vec::new(),
        }
    }

    /// A game in which A has no fleet and takes every turn, and B only sets up.
    pub fn solo(rules: Rules) -> Self {
        let views = [View::without_fleet(rules.clone()), View::new(rules.clone())];
        Self {
            views,
            is_solo: true,
            ..Self::new(rules)
        }
    }

    /// Whether it began as [`Game::solo`].
    pub fn is_solo(&self) -> bool {
        self.is_solo
    }

    /// The same game before its first action, for playing its [history](Game::history) again.
    pub fn restarted(&self) -> Self {
        let rules = self.rules().clone();
        if self.is_solo {
            Self::solo(rules)
        } else {
            Self::new(rules)
        }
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
        self.winner
            .is_none()
            .then(|| self.first_unready().unwrap_or(self.turn))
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
            _ if !is_ready => self.views[seat as usize]
                .set_up(&action)
                .map(|()| Event::SetUp)?,
            _ if self.next_to_act() != Some(seat) => return Err(Illegal::NotYourTurn),
            _ => self.take_turn(seat, &action)?,
        };
        self.history.push((seat, action));
        Ok(event)
    }

    fn first_unready(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.view(seat).stage() != Stage::Ready)
    }

    fn take_turn(&mut self, seat: Seat, action: &Action) -> Result<Event, Illegal> {
        let [a, b] = &mut self.views;
        let (own, other) = if seat == Seat::A { (a, b) } else { (b, a) };
        let event = Self::resolve(own, other, action)?;
        if other.ocean().vessels().iter().all(Vessel::is_sunk) {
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
            Action::Fire(cell) => {
                own.aim(cell)?;
                let strikes = other.take_shot(cell)?;
                for strike in &strikes {
                    own.observe(strike.report().clone());
                }
                Ok(Event::Shot(strikes))
            }
            Action::Sonar(_) if own.scans_left() == 0 => Err(Illegal::UsedUp("sonar scans")),
            Action::Sonar(centre) => {
                let counts = other
                    .ocean()
                    .echo(Coordinate(centre).on(own.rules().size())?);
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
