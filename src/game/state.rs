//! The game: whose turn it is, and what each action tells whom.

use super::{Action, Effect, Illegal, Rules, Seat, Stage, Strike, View};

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
            _ if !is_ready => self.views[seat as usize].set_up(&action).map(|()| Event::SetUp)?,
            _ if self.next_to_act() != Some(seat) => return Err(Illegal::NotYourTurn),
            _ => self.take_turn(seat, &action)?,
        };
        self.history.push((seat, action));
        Ok(event)
    }

    fn first_unready(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.view(seat).stage() != Stage::Ready)
    }

    fn take_turn(&mut self, seat: Seat, action: &Action) -> Result<Event, Illegal> {
        let [a, b] = &mut self.views;
        let (own, other) = if seat == Seat::A { (a, b) } else { (b, a) };
        let event = own.attack(other, action)?;
        self.winner = other.is_defeated().then_some(seat);
        // Only new damage earns another shot, or a player could keep the turn for ever.
        let is_new_damage = |strike: &Strike| matches!(strike.effect, Effect::Damage(_) | Effect::Sinking(_));
        if !(self.rules().hit_earns_shot()
            && matches!(&event, Event::Shot(strikes) if strikes.iter().any(is_new_damage)))
        {
            self.turn = seat.other();
        }
        Ok(event)
    }
}
