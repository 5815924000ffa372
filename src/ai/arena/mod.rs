//! Games for measuring players: one firing at a fleet that stays put, or two in a duel.

mod statistics;

use std::time::{Duration, Instant};

use rand::Rng;
pub(crate) use statistics::{Summary, wilson_interval};

use super::Strategy;
use crate::game::{Action, Game, Habit, Rules, Seat, Stage, View};
use crate::seed::stream_rng;

/// A player that may be outside this program, and so may fail. An error forfeits the game.
pub(crate) trait Entrant {
    /// The picks and placements of a whole fleet.
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, String>;
    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, String>;
    fn was_exact(&self) -> bool {
        false
    }
    /// The entrant's view may have changed.
    fn learn(&mut self, _view: &View) {}
    /// The opponent fired at this entrant.
    fn incoming(&mut self, _shot: crate::board::Cell) {}
    fn finish(&mut self, _view: &View, _has_won: bool) {}
}

impl Entrant for Box<dyn Strategy + Send> {
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, String> {
        let (mut view, mut actions) = (view.clone(), self.draft(view, rng));
        actions.iter().try_for_each(|pick| view.set_up(pick)).map_err(|error| error.to_string())?;
        actions.extend(self.place(&view, rng).map_err(|error| error.to_string())?);
        Ok(actions)
    }

    fn act(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, String> {
        Ok(self.as_mut().act(view, rng))
    }

    fn was_exact(&self) -> bool {
        self.as_ref().was_exact()
    }
}

/// One player's part in one game.
#[derive(Clone, Default)]
pub(crate) struct Performance {
    /// How long each turn took.
    pub times: Vec<Duration>,
    pub exact_turns: usize,
    pub has_won: bool,
    /// Why the player forfeited.
    pub forfeit: Option<String>,
}

impl Performance {
    fn take_turn(&mut self, entrant: &mut dyn Entrant, view: &View, rng: &mut dyn Rng) -> Result<Action, String> {
        // Enough to shoot every cell again after each of the opponent's moves, and once more.
        let most_turns =
            (view.rules().moves() + 2) * view.rules().size().area() + view.rules().moves() + view.rules().scans();
        if self.times.len() >= most_turns {
            return Err(format!("it had not won after {most_turns} turns"));
        }
        let start = Instant::now();
        let action = entrant.act(view, rng)?;
        self.times.push(start.elapsed());
        self.exact_turns += usize::from(entrant.was_exact());
        Ok(action)
    }
}

/// `entrant` fires at the fleet that `seed` gives, which never fires back.
pub(crate) fn solo(rules: &Rules, habit: Habit, entrant: &mut dyn Entrant, seed: u64) -> Performance {
    let (mut shooter, mut performance) = (View::new(rules.clone()), Performance::default());
    let mut play = || {
        let mut target =
            View::at_random(rules.clone(), habit, &mut stream_rng(seed, 0)).map_err(|error| error.to_string())?;
        let rng = &mut stream_rng(seed, 1);
        while !target.is_defeated() {
            let action = performance.take_turn(entrant, &shooter, rng)?;
            shooter.attack(&mut target, &action).map_err(|error| format!("`{action}` is illegal: {error}"))?;
        }
        Ok(())
    };
    let forfeit = play().err();
    entrant.finish(&shooter, forfeit.is_none());
    Performance { has_won: forfeit.is_none(), forfeit, ..performance }
}

/// A full game, in which the first of `entrants` starts.
pub(crate) fn duel(rules: &Rules, entrants: [&mut dyn Entrant; 2], seed: u64) -> [Performance; 2] {
    let (mut game, mut performances) = (Game::new(rules.clone()), <[Performance; 2]>::default());
    let mut rngs = [1, 2].map(|stream| stream_rng(seed, stream));
    while let Some(seat) = game.next_to_act() {
        let (index, view) = (seat as usize, game.view(seat));
        let is_deploying = matches!(view.stage(), Stage::Drafting(_) | Stage::Placing(_));
        let actions = match view.stage() {
            Stage::Ready => {
                performances[index].take_turn(entrants[index], view, &mut rngs[index]).map(|action| vec![action])
            }
            Stage::AwaitingBarrels => Ok(vec![view.random_barrels(&mut stream_rng(seed, 3 + index as u64))]),
            _ => entrants[index].deploy(view, &mut rngs[index]),
        };
        let result = actions.and_then(|actions| {
            for action in actions {
                game.apply(seat, action.clone()).map_err(|error| format!("`{action}` is illegal: {error}"))?;
                entrants[index].learn(game.view(seat));
                if let Action::Fire(cell) = action {
                    entrants[1 - index].incoming(cell);
                }
            }
            let is_short = is_deploying && matches!(game.view(seat).stage(), Stage::Drafting(_) | Stage::Placing(_));
            if is_short { Err("its fleet has too few ships".to_owned()) } else { Ok(()) }
        });
        if let Err(reason) = result {
            performances[index].forfeit = Some(reason);
            _ = game.apply(seat, Action::Resign);
        }
    }
    for seat in Seat::BOTH {
        performances[seat as usize].has_won = game.winner() == Some(seat);
        entrants[seat as usize].finish(game.view(seat), game.winner() == Some(seat));
    }
    performances
}
